#pragma once

#include "sql/catalog.h"
#include "sql/features.h"
#include "sql/parts/comparison.h"
#include "sql/parts/joins.h"
#include "sql/parts/locks.h"
#include "sql/parts/queries.h"
#include "sql/parts/temp_tables.h"
#include "sql/parts/transactions.h"
#include "sql/parts/types.h"
#include "sql/parts/writes.h"
#include "values/error_code.h"

#include <memory>

namespace mergedesk {

class ScriptClient;

/// What a server's error means for a run.
enum class Cause : std::uint8_t {
    Row,       ///< Some row's values: a constraint, a conversion, a trigger's refusal.
    Statement, ///< The SQL itself: syntax, an unknown name, types that do not go together.
    Transient, ///< A deadlock, a lock timeout, a serialisation failure.
    Disconnected,
    Other,
};

/// Writes one server's SQL. It quotes names and text itself, and has a part for each other concern. It does no I/O.
class Dialect {
public:
    virtual ~Dialect() = default;
    Dialect(const Dialect&) = delete;
    Dialect& operator=(const Dialect&) = delete;

    /// The product's name, for messages.
    QString name() const { return m_name; }
    const Features& features() const { return m_features; }
    virtual Cause causeOf(const QString& sqlState, int nativeCode) const = 0;
    /// The class of an error by the server's own number, where that says more than its SQLSTATE. Otherwise None.
    ErrorCode errorCodeOf(int nativeCode) const;

    virtual QString quote(const QString& name) const;
    QStringList quoted(const QStringList& names) const;
    virtual QString qualified(const TableName& table) const;
    /// The table as a statement names it to read, update or delete its rows.
    QString relation(const Table& table) const;
    /// A table or bracketed SELECT with its alias, for a FROM clause.
    virtual QString aliased(const QString& from, const QString& alias) const;
    virtual QString textLiteral(const QString& text) const;
    QString createIndex(const QString& name, const TableName& table, const QStringList& columns, bool unique) const;

    const SqlTypes& types() const { return *m_parts.types; }
    const SqlComparison& comparison() const { return *m_parts.comparison; }
    const SqlQueries& queries() const { return *m_parts.queries; }
    const SqlJoins& joins() const { return *m_parts.joins; }
    const SqlTempTables& tempTables() const { return *m_parts.tempTables; }
    const SqlTransactions& transactions() const { return *m_parts.transactions; }
    const SqlLocks& locks() const { return *m_parts.locks; }
    const SqlWrites& writes() const { return *m_parts.writes; }
    const Catalog& catalog() const { return *m_parts.catalog; }
    /// Writes scripts for the server's own client. It must not outlive the dialect.
    virtual std::unique_ptr<ScriptClient> scriptClient() const = 0;

protected:
    explicit Dialect(QString name) : m_name(std::move(name)) {}

    // A server's constructor sets the features, the error numbers that it knows, and every part.
    Features m_features;
    std::vector<std::pair<ErrorCode, QList<int>>> m_errorNumbers;
    struct {
        std::unique_ptr<const SqlTypes> types;
        std::unique_ptr<const SqlComparison> comparison;
        std::unique_ptr<const SqlQueries> queries;
        std::unique_ptr<const SqlJoins> joins;
        std::unique_ptr<const SqlTempTables> tempTables;
        std::unique_ptr<const SqlTransactions> transactions;
        std::unique_ptr<const SqlLocks> locks;
        std::unique_ptr<const SqlWrites> writes;
        std::unique_ptr<const Catalog> catalog;
    } m_parts;

private:
    QString m_name;
};

} // namespace mergedesk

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

    // BEGIN forwarders, for callers that do not name the parts yet
    // clang-format off
    QString literal(const Value& value, const ColumnType& type) const { return types().literal(value, type); }
    ColumnType parseType(const QString& declared) const { return types().parseType(declared); }
    QString typeName(const ColumnType& type) const { return types().typeName(type); }
    QString declaredType(const ColumnType& type) const { return types().declaredType(type); }
    ColumnType looseType(const ColumnType& type) const { return types().looseType(type); }
    QString misfit(const QString& sql, const ColumnType& type) const { return types().misfit(sql, type); }
    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const { return types().fitted(sql, type, fit); }
    QString selectable(const QString& sql, const ColumnType& type) const { return types().selectable(sql, type); }
    QString unrestorable(const QString& sql, const Column& column) const { return types().unrestorable(sql, column); }
    QString assignable(const QString& sql, const ColumnType& type) const { return types().assignable(sql, type); }
    QString movesInJoin(const QString& sql, const ColumnType& type) const { return types().movesInJoin(sql, type); }
    QString copying(const QString& statement) const { return types().copying(statement); }
    QString loadStatement(const TempTable& table) const { return types().loadStatement(table); }
    QString meaning(const QString& sql, const ColumnType& type) const { return comparison().meaning(sql, type); }
    QStringList groupingKey(const QString& sql, const Column& column) const { return comparison().groupingKey(sql, column); }
    QStringList foldedKey(const QString& sql, const Column& column) const { return comparison().foldedKey(sql, column); }
    QString unmatchable(const QString& sql, const ColumnType& type) const { return comparison().unmatchable(sql, type); }
    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column, bool nullSafe) const { return comparison().keyEquals(targetSql, sourceSql, column, nullSafe); }
    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const { return comparison().differs(targetSql, sourceSql, column); }
    QString collated(const QString& sql, const Column& column) const { return comparison().collated(sql, column); }
    QString characterAt(const QString& sql, int position) const { return queries().characterAt(sql, position); }
    QString firstRows(const QString& select, int count) const { return queries().firstRows(select, count); }
    NestedQuery nested(const QString& select) const { return queries().nested(select); }
    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const { return queries().rowsTable(columns, rows); }
    QString rowNumber() const { return queries().rowNumber(); }
    QStringList preferLookups(bool prefer) const { return joins().preferLookups(prefer); }
    QString tempName(const QString& name, const QString& shape) const { return tempTables().name(name, shape); }
    QStringList beforeStaging() const { return tempTables().beforeStaging(); }
    QStringList createTemp(const TempTable& table) const { return tempTables().create(table); }
    QStringList afterFilling(const TempTable& table) const { return tempTables().afterFilling(table); }
    QStringList indexRows(const TempTable& table) const { return tempTables().indexRows(table); }
    QStringList dropTemp(const TempTable& table) const { return tempTables().drop(table); }
    QStringList startSession(double lockTimeoutSeconds) const { return transactions().startSession(lockTimeoutSeconds); }
    QStringList readOnlySession(bool readOnly) const { return transactions().readOnlySession(readOnly); }
    QStringList begin(Access access) const { return transactions().begin(access); }
    QStringList savepoint(const QString& name, bool readOnly) const { return transactions().savepoint(name, readOnly); }
    QStringList releaseSavepoint(const QString& name) const { return transactions().releaseSavepoint(name); }
    QStringList rollbackToSavepoint(const QString& name) const { return transactions().rollbackToSavepoint(name); }
    QStringList checkDeferred(const QList<TableName>& constraints) const { return transactions().checkDeferred(constraints); }
    QString commitReceipt() const { return transactions().commitReceipt(); }
    QString commitFate(const QString& receipt) const { return transactions().commitOutcome(receipt); }
    QStringList commit() const { return transactions().commit(); }
    QStringList rollback() const { return transactions().rollback(); }
    QString targetRead(const Table& table, bool locking) const { return locks().targetRead(table, locking); }
    QString lockingSuffix() const { return locks().lockingSuffix(); }
    QStringList lock(const Table& table) const { return locks().lock(table); }
    QStringList lockNote(const Table& table, bool batched) const { return locks().lockNote(table, batched); }
    QStringList takeTurn(const Table& table) const { return locks().takeTurn(table); }
    QStringList lockParents(const QString& select) const { return locks().lockParents(select); }
    QString merge(const Write& write) const { return writes().merge(write); }
    QString update(const Write& write) const { return writes().update(write); }
    QString insert(const Write& write) const { return writes().insert(write); }
    QString remove(const Write& write) const { return writes().remove(write); }
    QStringList allowIdentity(const Table& table, bool allow) const { return writes().allowIdentity(table, allow); }
    QStringList advanceIdentity(const Table& table, const Column& column) const { return writes().advanceIdentity(table, column); }
    // clang-format on
    // END forwarders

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

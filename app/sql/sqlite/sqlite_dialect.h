#pragma once

#include "sql/dialect.h"

namespace mergedesk {

/// SQLite 3.40 and later. It enforces little, so the types say what their declarations promise.
class SqliteDialect : public Dialect {
public:
    SqliteDialect();

    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;
    QString qualified(const TableName& table) const override;
    QString textLiteral(const QString& text) const override;

    /// Whether a column of the type turns text that looks like a number into that number.
    static bool convertsNumbers(const ColumnType& type);
};

std::unique_ptr<SqlTypes> sqliteTypes(const Dialect& dialect);
std::unique_ptr<SqlComparison> sqliteComparison(const Dialect& dialect);
std::unique_ptr<SqlQueries> sqliteQueries(const Dialect& dialect);
std::unique_ptr<SqlTempTables> sqliteTempTables(const Dialect& dialect);
std::unique_ptr<SqlTransactions> sqliteTransactions(const Dialect& dialect);
std::unique_ptr<SqlLocks> sqliteLocks(const Dialect& dialect);
std::unique_ptr<SqlWrites> sqliteWrites(const Dialect& dialect);

} // namespace mergedesk

#pragma once

#include "sql/dialect.h"

namespace mergedesk {

/// SQL Server 2008 and later, and Azure SQL.
class SqlServerDialect : public Dialect {
public:
    SqlServerDialect();

    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;
    QString quote(const QString& name) const override;
    QString qualified(const TableName& table) const override;
    QString textLiteral(const QString& text) const override;
};

std::unique_ptr<SqlTypes> sqlServerTypes(const Dialect& dialect);
std::unique_ptr<SqlComparison> sqlServerComparison(const Dialect& dialect);
std::unique_ptr<SqlQueries> sqlServerQueries(const Dialect& dialect);
std::unique_ptr<SqlTempTables> sqlServerTempTables(const Dialect& dialect);
std::unique_ptr<SqlTransactions> sqlServerTransactions(const Dialect& dialect);
std::unique_ptr<SqlLocks> sqlServerLocks(const Dialect& dialect);
std::unique_ptr<SqlWrites> sqlServerWrites(const Dialect& dialect);

} // namespace mergedesk

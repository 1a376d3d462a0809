#pragma once

#include "sql/dialect.h"

namespace mergedesk {

/// Snowflake, which has no savepoints and enforces no key.
class SnowflakeDialect : public Dialect {
public:
    SnowflakeDialect();

    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;
    QString qualified(const TableName& table) const override;
};

std::unique_ptr<SqlTypes> snowflakeTypes(const Dialect& dialect);
std::unique_ptr<SqlComparison> snowflakeComparison(const Dialect& dialect);
std::unique_ptr<SqlQueries> snowflakeQueries(const Dialect& dialect);
std::unique_ptr<SqlTempTables> snowflakeTempTables(const Dialect& dialect);
std::unique_ptr<SqlTransactions> snowflakeTransactions(const Dialect& dialect);
std::unique_ptr<SqlLocks> snowflakeLocks(const Dialect& dialect);

} // namespace mergedesk

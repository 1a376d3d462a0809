#include "sql/layout.h"
#include "sql/snowflake/snowflake_dialect.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

class SnowflakeTransactions final : public SqlTransactions {
public:
    using SqlTransactions::SqlTransactions;

    QStringList startSession(double lockTimeoutSeconds) const override
    {
        const auto seconds = std::llround(std::ceil(std::clamp(lockTimeoutSeconds, 0.0, 2e9)));
        return {"ALTER SESSION SET" +
                layout::lines({"AUTOCOMMIT = TRUE", "TRANSACTION_ABORT_ON_ERROR = FALSE", "ABORT_DETACHED_QUERY = TRUE",
                               "ERROR_ON_NONDETERMINISTIC_MERGE = TRUE", "ERROR_ON_NONDETERMINISTIC_UPDATE = TRUE",
                               // A table that logs errors would skip bad rows and report success.
                               "OPT_OUT_ERROR_LOGGING = TRUE", "QUOTED_IDENTIFIERS_IGNORE_CASE = FALSE",
                               // Without this, the driver cannot tell the three kinds of timestamp apart.
                               "ODBC_USE_CUSTOM_SQL_DATA_TYPES = TRUE", "DATE_INPUT_FORMAT = 'AUTO'",
                               "TIME_INPUT_FORMAT = 'AUTO'", "TIMESTAMP_INPUT_FORMAT = 'AUTO'",
                               "LOCK_TIMEOUT = " + QString::number(seconds)},
                              1)};
    }

    QStringList begin(Access /*access*/) const override { return {"BEGIN TRANSACTION"}; }
};

class SnowflakeLocks final : public SqlLocks {
public:
    using SqlLocks::SqlLocks;

    QStringList lockTable(const Table& table, bool /*waits*/) const override
    {
        // There is no LOCK TABLE, but an update holds the table until the commit even if it finds no row.
        const auto column = std::ranges::find(table.columns, false, &Column::computed);
        if (column == table.columns.end())
            return {};
        const QString name = dialect.quote(column->name);
        return {"UPDATE " + dialect.qualified(table.name) + " SET " + name + " = " + name + " WHERE 1 = 0"};
    }
};

} // namespace

std::unique_ptr<SqlTransactions> snowflakeTransactions(const Dialect& dialect)
{
    return std::make_unique<SnowflakeTransactions>(dialect);
}

std::unique_ptr<SqlLocks> snowflakeLocks(const Dialect& dialect)
{
    return std::make_unique<SnowflakeLocks>(dialect);
}

} // namespace mergedesk

#include "sql/sqlite/sqlite_dialect.h"
#include "values/error.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

class SqliteTransactions final : public SqlTransactions {
public:
    using SqlTransactions::SqlTransactions;

    QStringList startSession(double lockTimeoutSeconds) const override
    {
        return {"PRAGMA busy_timeout = " +
                    QString::number(std::llround(std::clamp(lockTimeoutSeconds * 1000, 0.0, 2e9))),
                "PRAGMA foreign_keys = ON", "PRAGMA analysis_limit = 1000", "PRAGMA cache_size = -98304",
                "PRAGMA temp.cache_size = -32768"};
    }

    QStringList begin(Access access) const override { return {access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN"}; }
};

class SqliteLocks final : public SqlLocks {
public:
    using SqlLocks::SqlLocks;

    QStringList lockNote(const Table& /*table*/, bool batched) const override
    {
        return {batched
                    ? Tr::tr("Locks: the whole file against other writers, while comparing and then during each batch.")
                    : Tr::tr("Locks: the whole file against other writers, until the commit."),
                Tr::tr("Unless it is in WAL mode, readers also wait while it is written.")};
    }
};

} // namespace

std::unique_ptr<SqlTransactions> sqliteTransactions(const Dialect& dialect)
{
    return std::make_unique<SqliteTransactions>(dialect);
}

std::unique_ptr<SqlLocks> sqliteLocks(const Dialect& dialect)
{
    return std::make_unique<SqliteLocks>(dialect);
}

} // namespace mergedesk

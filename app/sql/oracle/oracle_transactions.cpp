#include "sql/oracle/oracle_dialect.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

class OracleTransactions final : public SqlTransactions {
public:
    using SqlTransactions::SqlTransactions;

    QStringList startSession(double /*lockTimeoutSeconds*/) const override
    {
        return {"ALTER SESSION SET TIME_ZONE = DBTIMEZONE", // The client's library would bring its machine's zone.
                "ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,'",
                "ALTER SESSION SET NLS_CALENDAR = 'GREGORIAN'",
                "ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS'",
                "ALTER SESSION SET NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'",
                "ALTER SESSION SET NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FFTZH:TZM'",
                "ALTER SESSION SET NLS_COMP = 'BINARY'",
                "ALTER SESSION SET NLS_NCHAR_CONV_EXCP = 'TRUE'"};
    }

    QStringList begin(Access access) const override
    {
        if (access == Access::Read)
            return {"SET TRANSACTION READ ONLY"};
        return {"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"};
    }

    QStringList releaseSavepoint(const QString& /*name*/) const override { return {}; }
};

class OracleLocks final : public SqlLocks {
public:
    OracleLocks(const Dialect& dialect, double timeoutSeconds)
        : SqlLocks(dialect), m_lockSeconds(int(std::ceil(std::clamp(timeoutSeconds, 0.0, 100'000.0))))
    {
    }

    QStringList lockTable(const Table& table, bool waits) const override
    {
        return {"LOCK TABLE " + dialect.qualified(table.name) + " IN SHARE ROW EXCLUSIVE MODE " +
                (waits ? "WAIT " + QString::number(m_lockSeconds) : u"NOWAIT"_s)};
    }

    bool locksRows(const Table& table) const override { return !(table.isView && table.hasTriggers); }

    QString rowLockSuffix(const Table& table, const RowLock& lock) const override
    {
        // Any column stands for its table.
        const QString clause = "\nFOR UPDATE OF target." + dialect.quote(table.columns.front().name);
        if (lock.mode == RowLock::Wait)
            return clause + " WAIT " + QString::number(std::llround(std::ceil(std::min(lock.seconds, 100'000.0))));
        return clause + standardWait(lock);
    }

    QString sessionId() const override { return "SELECT TO_NUMBER(SYS_CONTEXT('USERENV', 'SID')) FROM dual"; }

    QString blocker(std::int64_t session, const Table* /*table*/) const override
    {
        return "SELECT holder.sid, holder.username, holder.status, latest.sql_text FROM v$session waiter JOIN "
               "v$session holder ON holder.sid = waiter.blocking_session LEFT JOIN v$sqlarea latest ON latest.sql_id = "
               "COALESCE(holder.sql_id, holder.prev_sql_id) WHERE waiter.sid = " +
               QString::number(session);
    }

private:
    int m_lockSeconds;
};

} // namespace

std::unique_ptr<SqlTransactions> oracleTransactions(const Dialect& dialect)
{
    return std::make_unique<OracleTransactions>(dialect);
}

std::unique_ptr<SqlLocks> oracleLocks(const Dialect& dialect, double timeoutSeconds)
{
    return std::make_unique<OracleLocks>(dialect, timeoutSeconds);
}

} // namespace mergedesk

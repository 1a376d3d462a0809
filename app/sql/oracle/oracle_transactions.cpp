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

    QStringList lock(const Table& table) const override
    {
        return {"LOCK TABLE " + dialect.qualified(table.name) + " IN SHARE ROW EXCLUSIVE MODE WAIT " +
                QString::number(m_lockSeconds)};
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

#include "sql/layout.h"
#include "sql/sqlserver/sqlserver_dialect.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

QString milliseconds(double seconds)
{
    return QString::number(std::llround(std::clamp(seconds * 1000, 0.0, 2e9)));
}

class SqlServerTransactions final : public SqlTransactions {
public:
    using SqlTransactions::SqlTransactions;

    QStringList startSession(double lockTimeoutSeconds) const override
    {
        // FreeTDS would leave a TEXTSIZE that cuts long values.
        return {
            "SET ANSI_NULLS, ANSI_PADDING, ANSI_WARNINGS, ARITHABORT, CONCAT_NULL_YIELDS_NULL, QUOTED_IDENTIFIER ON;\n"
            "SET IMPLICIT_TRANSACTIONS, NOCOUNT, NUMERIC_ROUNDABORT, XACT_ABORT OFF;\n"
            "SET TEXTSIZE 2147483647;\n"
            "SET LOCK_TIMEOUT " +
            milliseconds(lockTimeoutSeconds)};
    }

    QStringList begin(Access access) const override
    {
        QStringList statements{"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"};
        // A snapshot fails in a database that does not allow it, and a job may name any that its user can reach.
        if (access == Access::Read)
            statements << "IF NOT EXISTS (SELECT 1 FROM sys.databases WHERE snapshot_isolation_state <> 1\n"
                          "    AND (name = DB_NAME() OR database_id > 4 AND HAS_DBACCESS(name) = 1))\n"
                          "    SET TRANSACTION ISOLATION LEVEL SNAPSHOT";
        if (access >= Access::WriteRows)
            statements << "SET DEADLOCK_PRIORITY LOW";
        return statements << "BEGIN TRANSACTION";
    }

    QStringList savepoint(const QString& name, bool /*readOnly*/) const override
    {
        return {"SAVE TRANSACTION " + name};
    }

    QStringList releaseSavepoint(const QString& /*name*/) const override { return {}; }

    QStringList rollbackToSavepoint(const QString& name) const override { return {"ROLLBACK TRANSACTION " + name}; }

    QStringList commit() const override { return {"COMMIT TRANSACTION"}; }

    QStringList rollback() const override { return {"IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION"}; }
};

class SqlServerLocks final : public SqlLocks {
public:
    using SqlLocks::SqlLocks;

    QString targetRead(const Table& table, bool locking) const override
    {
        // UPDLOCK would grow into a lock that keeps readers out.
        return SqlLocks::targetRead(table, locking) + (locking && table.lockable ? " WITH (HOLDLOCK)" : "");
    }

    QStringList lockTable(const Table& table, bool waits) const override
    {
        if (!table.lockable)
            return {};
        // A shared lock keeps writers out and lets readers in. Two runs that both held it would deadlock, so they take
        // turns first.
        return {"SELECT TOP (1) 1 AS locked FROM " + dialect.qualified(table.name) + " WITH (TABLOCK, HOLDLOCK" +
                (waits ? ")" : ", NOWAIT)")};
    }

    QStringList takeTurn(const Table& table) const override { return turn(table, "'Transaction'", {}); }

    QStringList holdTurn(const Table& table, double seconds) const override
    {
        return turn(table, "'Session'", ", 'Session', " + milliseconds(seconds));
    }

    QStringList endTurn(const Table& table) const override
    {
        return {"EXEC sys.sp_releaseapplock " + resourceOf(table) + ", 'Session'"};
    }

    bool locksRows(const Table& table) const override { return table.lockable; }

    QString rowLockHint(const RowLock& lock) const override
    {
        // An update lock would let a new child find its parent.
        return QString(lock.removes ? " WITH (XLOCK" : " WITH (UPDLOCK") + (lock.gaps ? ", HOLDLOCK" : ", ROWLOCK") +
               (lock.mode == RowLock::Skip     ? ", READPAST)"
                : lock.mode == RowLock::NoWait ? ", NOWAIT)"
                                               : ")");
    }

    QStringList limitWaits(double seconds) const override { return {"SET LOCK_TIMEOUT " + milliseconds(seconds)}; }

    QString sessionId() const override { return "SELECT @@SPID"; }

    QString blocker(std::int64_t session, const Table* /*table*/) const override
    {
        return "SELECT holder.session_id, holder.login_name, holder.status, latest.text FROM sys.dm_exec_requests AS "
               "waiter JOIN sys.dm_exec_sessions AS holder ON holder.session_id = waiter.blocking_session_id LEFT JOIN "
               "sys.dm_exec_connections AS link ON link.session_id = holder.session_id OUTER APPLY "
               "sys.dm_exec_sql_text(link.most_recent_sql_handle) AS latest WHERE waiter.session_id = " +
               QString::number(session);
    }

private:
    QString resourceOf(const Table& table) const
    {
        constexpr qsizetype longestResource = 255;
        return dialect.textLiteral(("MergeDesk " + table.name.display()).left(longestResource));
    }

    QStringList turn(const Table& table, const QString& owner, const QString& options) const
    {
        const QString resource = resourceOf(table);
        return {"EXEC sys.sp_getapplock " + resource + ", 'Exclusive'" + options,
                "IF APPLOCK_MODE('public', " + resource + ", " + owner + ") <> 'Exclusive'" + layout::newLine(1) +
                    "RAISERROR('Lock request time out period exceeded.', 16, 1)"};
    }
};

} // namespace

std::unique_ptr<SqlTransactions> sqlServerTransactions(const Dialect& dialect)
{
    return std::make_unique<SqlServerTransactions>(dialect);
}

std::unique_ptr<SqlLocks> sqlServerLocks(const Dialect& dialect)
{
    return std::make_unique<SqlServerLocks>(dialect);
}

} // namespace mergedesk

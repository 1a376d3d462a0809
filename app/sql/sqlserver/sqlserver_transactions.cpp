#include "sql/layout.h"
#include "sql/sqlserver/sqlserver_dialect.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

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
            QString::number(std::llround(std::clamp(lockTimeoutSeconds * 1000, 0.0, 2e9)))};
    }

    QStringList begin(Access access) const override
    {
        QStringList statements{"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"};
        // A snapshot fails in a database that does not allow it, and a job may name any that its user can reach.
        if (access == Access::Read)
            statements << "IF NOT EXISTS (SELECT 1 FROM sys.databases WHERE snapshot_isolation_state <> 1\n"
                          "    AND (name = DB_NAME() OR database_id > 4 AND HAS_DBACCESS(name) = 1))\n"
                          "    SET TRANSACTION ISOLATION LEVEL SNAPSHOT";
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

    QStringList lock(const Table& table) const override
    {
        // A shared lock keeps writers out and lets readers in. Two runs that both held it would deadlock, so they
        // queue.
        QStringList statements = takeTurn(table);
        if (table.lockable)
            statements << "SELECT TOP (1) 1 AS locked FROM " + dialect.qualified(table.name) +
                              " WITH (TABLOCK, HOLDLOCK)";
        return statements;
    }

    QStringList takeTurn(const Table& table) const override
    {
        constexpr qsizetype longestResource = 255;
        const QString resource = dialect.textLiteral(("MergeDesk " + table.name.display()).left(longestResource));
        return {"EXEC sys.sp_getapplock " + resource + ", 'Exclusive'",
                "IF APPLOCK_MODE('public', " + resource + ", 'Transaction') <> 'Exclusive'" + layout::newLine(1) +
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

#include "sql/postgresql/postgresql_dialect.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

/// Changes after a crash or a failover, since a crash resets the statistics and each server has its own.
constexpr auto serverEra = "(SELECT coalesce(extract(epoch FROM stats_reset)::text, '') FROM pg_stat_bgwriter)";

QString waitSetting(double seconds)
{
    return QString::number(std::llround(std::clamp(seconds * 1000, 1.0, 2e9))); // The server reads 0 as no limit.
}

class PostgreSqlTransactions final : public SqlTransactions {
public:
    using SqlTransactions::SqlTransactions;

    QStringList startSession(double lockTimeoutSeconds) const override
    {
        return {"SET client_encoding = 'UTF8'", "SET client_min_messages = error",
                // A script's literals depend on how backslashes are read, so pin that. On a live connection this
                // changes nothing.
                u"SET standard_conforming_strings = "_s + (dialect.features().lexicon.backslashEscapes ? "off" : "on"),
                "SET extra_float_digits = 3", "SET jit = off", "SET work_mem = '256MB'",
                "SET lock_timeout = " + waitSetting(lockTimeoutSeconds)};
    }

    QStringList readOnlySession(bool readOnly) const override
    {
        return {readOnly ? "SET default_transaction_read_only = on" : "SET default_transaction_read_only = off"};
    }

    QStringList begin(Access access) const override
    {
        if (access == Access::Read)
            return {"BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"};
        // READ ONLY would forbid an index on a temporary table.
        if (access == Access::Compare)
            return {"BEGIN ISOLATION LEVEL REPEATABLE READ, READ WRITE"};
        // Under READ COMMITTED, what is read after the lock includes all that its last holder committed.
        return {"BEGIN ISOLATION LEVEL READ COMMITTED"};
    }

    QStringList savepoint(const QString& name, bool readOnly) const override
    {
        QStringList statements = SqlTransactions::savepoint(name, readOnly);
        if (readOnly)
            statements << "SET LOCAL transaction_read_only = on";
        return statements;
    }

    QString commitReceipt() const override
    {
        return "SELECT pg_current_xact_id()::text || ' ' || " + QString(serverEra);
    }

    QString commitOutcome(const QString& receipt) const override
    {
        // After a crash or a failover, the number of a transaction that was lost may have gone to another that
        // committed.
        return "SELECT outcome FROM pg_xact_status(" + dialect.textLiteral(receipt.section(u' ', 0, 0)) +
               "::xid8) AS outcome WHERE NOT pg_is_in_recovery() AND (outcome = 'aborted' OR " + serverEra + " = " +
               dialect.textLiteral(receipt.section(u' ', 1)) + u')';
    }
};

class PostgreSqlLocks final : public SqlLocks {
public:
    using SqlLocks::SqlLocks;

    QStringList takeTurn(const Table& table) const override { return {"SELECT pg_advisory_xact_lock" + turnOf(table)}; }

    QStringList holdTurn(const Table& table, double seconds) const override
    {
        return {"SELECT set_config('lock_timeout', '" + waitSetting(seconds) + "', true), pg_advisory_lock" +
                turnOf(table)};
    }

    QStringList endTurn(const Table& table) const override { return {"SELECT pg_advisory_unlock" + turnOf(table)}; }

    QStringList lockTable(const Table& table, bool waits) const override
    {
        if (!table.lockable)
            return {};
        return {"LOCK TABLE " + dialect.relation(table) + " IN SHARE ROW EXCLUSIVE MODE" + (waits ? "" : " NOWAIT")};
    }

    QStringList lockParents(const QString& select) const override
    {
        return {"SELECT count(*) FROM (" + select + " FOR UPDATE OF target) AS locked"};
    }

    bool locksRows(const Table& table) const override
    {
        // A view that needs a trigger or a rule to be written may have no rows of its own to lock.
        return std::ranges::any_of(table.columns, &Column::mayUpdate) && table.updatable &&
               !(table.isView && table.hasRules);
    }

    QString rowLockSuffix(const Table& /*table*/, const RowLock& lock) const override
    {
        return QString(lock.removes ? "\nFOR UPDATE" : "\nFOR NO KEY UPDATE") + " OF target" + standardWait(lock);
    }

    QStringList limitWaits(double seconds) const override { return {"SET lock_timeout = " + waitSetting(seconds)}; }

    QString sessionId() const override { return "SELECT pg_backend_pid()"; }

    QString blocker(std::int64_t session, const Table* /*table*/) const override
    {
        return "SELECT pid, usename, state, query FROM pg_stat_activity WHERE pid = ANY (pg_blocking_pids(" +
               QString::number(session) + ")) ORDER BY xact_start";
    }

    QString tableWriters(const Table& table) const override
    {
        return "SELECT pid, usename, state, query, virtualtransaction, (mode = 'ShareUpdateExclusiveLock')::int FROM "
               "pg_locks LEFT JOIN pg_stat_activity "
               "USING (pid) WHERE granted AND mode NOT IN ('AccessShareLock', 'RowShareLock') AND pid IS DISTINCT FROM "
               "pg_backend_pid() AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND "
               "relation = " +
               dialect.textLiteral(dialect.qualified(table.name)) + "::regclass ORDER BY xact_start";
    }

    QStringList lockAgainstMaintenance(const Table& table) const override
    {
        return {"LOCK TABLE " + dialect.relation(table) + " IN SHARE UPDATE EXCLUSIVE MODE"};
    }

private:
    QString turnOf(const Table& table) const
    {
        return "(hashtext('mergedesk'), hashtext(" + dialect.textLiteral(dialect.qualified(table.name)) + "))";
    }
};

} // namespace

std::unique_ptr<SqlTransactions> postgreSqlTransactions(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlTransactions>(dialect);
}

std::unique_ptr<SqlLocks> postgreSqlLocks(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlLocks>(dialect);
}

} // namespace mergedesk

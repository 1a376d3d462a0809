#include "sql/postgresql/postgresql_dialect.h"

#include "sql/layout.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

/// A crash resets the statistics, and another server has its own.
constexpr auto serverEra = "(SELECT coalesce(stats_reset::text, '') FROM pg_stat_bgwriter)";

} // namespace

PostgreSqlDialect::PostgreSqlDialect(int version)
{
    m_features.lexicon.escapeStrings = true;
    m_features.lexicon.dollarStrings = true;
    m_features.lexicon.nestedComments = true;
    m_features.parsedJsonType = "jsonb";
    m_features.merge = version == 0 || version >= 1500;
}

Cause PostgreSqlDialect::causeOf(const QString& sqlState, int /*nativeCode*/) const
{
    const auto among = [&](std::initializer_list<QStringView> starts) {
        return std::ranges::any_of(starts, [&](QStringView start) { return sqlState.startsWith(start); });
    };
    if (among({u"40001", u"40P01", u"55P03"}))
        return Cause::Transient;
    if (among({u"08", u"57P"}))
        return Cause::Disconnected;
    // Data, constraints, a view's check option, what triggers and functions raise, a value too large for its index.
    if (among({u"21", u"22", u"23", u"27", u"44", u"09", u"2F", u"38", u"39", u"P0", u"54000"}))
        return Cause::Row;
    if (among({u"42", u"0A", u"3F"}) && sqlState != u"42501") // A missing privilege is no fault of the SQL.
        return Cause::Statement;
    return Cause::Other;
}

QString PostgreSqlDialect::qualified(const TableName& table) const
{
    return Dialect::qualified({{}, table.schema, table.name});
}

QString PostgreSqlDialect::rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const
{
    return layout::valuesTable(columns, rows); // A long UNION takes far longer to plan than to run.
}

QStringList PostgreSqlDialect::preferLookups(bool prefer) const
{
    const QString setting = prefer ? " = off" : " TO DEFAULT";
    return {"SET LOCAL enable_hashjoin" + setting, "SET LOCAL enable_mergejoin" + setting};
}

QString PostgreSqlDialect::tempName(const QString& name, const QString& /*shape*/) const
{
    return quote(name);
}

QStringList PostgreSqlDialect::createTemp(const TempTable& table) const
{
    return {"CREATE TEMPORARY TABLE " + table.name + " (" + layout::lines(tempColumns(table), 1) + "\n)"};
}

QStringList PostgreSqlDialect::afterFilling(const TempTable& table) const
{
    QStringList columns = table.joinColumns + QStringList{table.rowColumn, table.kindColumn};
    columns.removeAll(QString());
    columns.removeDuplicates();
    // A tenth of the usual sample tells the planner enough about a key.
    return {"SET LOCAL default_statistics_target = 10",
            "ANALYZE " + table.name + (columns.isEmpty() ? QString() : " (" + quoted(columns).join(u", ") + u')'),
            "SET LOCAL default_statistics_target TO DEFAULT"};
}

QStringList PostgreSqlDialect::indexRows(const TempTable& table) const
{
    return {"CREATE INDEX ON " + table.name + " (" + quote(table.rowColumn) + u')'};
}

QStringList PostgreSqlDialect::dropTemp(const TempTable& table) const
{
    return {"DROP TABLE IF EXISTS pg_temp." + table.name};
}

QStringList PostgreSqlDialect::startSession(double lockTimeoutSeconds) const
{
    // The server reads 0 as no limit.
    const auto milliseconds = std::llround(std::clamp(lockTimeoutSeconds * 1000, 1.0, 2e9));
    return {"SET client_encoding = 'UTF8'",
            "SET client_min_messages = error",
            "SET standard_conforming_strings = on",
            "SET TimeZone = 'UTC'",
            "SET DateStyle = 'ISO'",
            "SET IntervalStyle = 'postgres'",
            "SET extra_float_digits = 3",
            "SET bytea_output = 'hex'",
            "SET jit = off",
            "SET work_mem = '256MB'",
            "SET temp_buffers = '256MB'",
            "SET lock_timeout = " + QString::number(milliseconds)};
}

QStringList PostgreSqlDialect::readOnlySession(bool readOnly) const
{
    return {readOnly ? "SET default_transaction_read_only = on" : "SET default_transaction_read_only = off"};
}

QStringList PostgreSqlDialect::begin(Access access) const
{
    if (access == Access::Read)
        return {"BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"};
    // READ ONLY would forbid an index on a temporary table.
    if (access == Access::Compare)
        return {"BEGIN ISOLATION LEVEL REPEATABLE READ, READ WRITE"};
    // At this level, what is read after the lock includes all that its last holder committed.
    return {"BEGIN ISOLATION LEVEL READ COMMITTED", "SET CONSTRAINTS ALL IMMEDIATE"};
}

QStringList PostgreSqlDialect::lock(const Table& table) const
{
    QStringList statements = takeTurn(table);
    if (table.lockable)
        statements << "LOCK TABLE " + qualified(table.name) + " IN SHARE ROW EXCLUSIVE MODE";
    return statements;
}

QStringList PostgreSqlDialect::takeTurn(const Table& table) const
{
    return {"SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext(" + textLiteral(qualified(table.name)) +
            "))"};
}

QString PostgreSqlDialect::commitReceipt() const
{
    return "SELECT pg_current_xact_id()::text || ' ' || " + QString(serverEra);
}

QString PostgreSqlDialect::commitFate(const QString& receipt) const
{
    // After a crash or a failover, the number of a transaction that was lost may have gone to another that committed.
    return "SELECT fate FROM pg_xact_status(" + textLiteral(receipt.section(u' ', 0, 0)) +
           "::xid8) AS fate WHERE NOT pg_is_in_recovery() AND (fate = 'aborted' OR " + serverEra + " = " +
           textLiteral(receipt.section(u' ', 1)) + u')';
}

QStringList PostgreSqlDialect::lockParents(const QString& select) const
{
    return {"SELECT count(*) FROM (" + select + " FOR UPDATE OF target) AS locked"};
}

QStringList PostgreSqlDialect::savepoint(const QString& name, bool readOnly) const
{
    QStringList statements = Dialect::savepoint(name, readOnly);
    if (readOnly)
        statements << "SET LOCAL transaction_read_only = on";
    return statements;
}

QStringList PostgreSqlDialect::defer(const ForeignKey& key) const
{
    return {"SET CONSTRAINTS " + qualified({{}, key.child.schema, key.name}) + " DEFERRED"};
}

QString PostgreSqlDialect::update(const Write& write) const
{
    return "UPDATE " + updateFrom(write);
}

QString PostgreSqlDialect::remove(const Write& write) const
{
    return "DELETE FROM " + aliased(writeTarget(write), "target") + "\nUSING " + aliased(write.source, "source") +
           layout::where(write.match + write.updateWhen);
}

QStringList PostgreSqlDialect::advanceIdentity(const Table& table, const Column& column) const
{
    const QString target = qualified(table.name);
    const QString highest =
        "\nFROM (SELECT max(" + quote(column.name) + ")::bigint AS highest FROM " + target + ") AS ids";
    if (column.sequence.isEmpty()) {
        const QString sequence =
            layout::call("pg_get_serial_sequence", {textLiteral(target), textLiteral(column.name)});
        return {"SELECT setval(" + sequence + ", highest)" + highest + "\nWHERE highest >= nextval(" + sequence + u')'};
    }
    const QString sequence = textLiteral(column.sequence);
    return {
        "SELECT setval(" + sequence + ", least(highest, seqmax))" + highest + ", " + column.sequence +
        " AS counter, pg_sequence" +
        layout::where({"seqrelid = " + sequence + "::regclass", "seqincrement > 0", "highest >= counter.last_value"})};
}

QString PostgreSqlDialect::insertOption(const Write& write) const
{
    return write.identityInsert ? "OVERRIDING SYSTEM VALUE" : "";
}

} // namespace mergedesk

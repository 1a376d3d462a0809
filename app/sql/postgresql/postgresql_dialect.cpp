#include "sql/postgresql/postgresql_dialect.h"

#include "sql/layout.h"
#include "values/error.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

/// A crash resets the statistics, and another server has its own.
constexpr auto serverEra = "(SELECT coalesce(extract(epoch FROM stats_reset)::text, '') FROM pg_stat_bgwriter)";

} // namespace

PostgreSqlDialect::PostgreSqlDialect(int version, bool backslashEscapes)
{
    m_features.lexicon.backslashEscapes = backslashEscapes;
    m_features.inherits = true;
    m_features.defersConstraints = true;
    m_features.hasSessionZone = true;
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
    if (among({u"42", u"0A", u"3F", u"54"}) && sqlState != u"42501") // A missing privilege is no fault of the SQL.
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

QStringList PostgreSqlDialect::beforeStaging() const
{
    return {"SET temp_buffers = '256MB'"}; // Refused once any client of a pooled session has used a temporary table.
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
    return {"SET client_encoding = 'UTF8'", "SET client_min_messages = error",
            // A script is written for one way of reading backslashes. A connection has this value already.
            u"SET standard_conforming_strings = "_s + (m_features.lexicon.backslashEscapes ? "off" : "on"),
            "SET extra_float_digits = 3", "SET jit = off", "SET work_mem = '256MB'",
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
    return {"BEGIN ISOLATION LEVEL READ COMMITTED"};
}

QStringList PostgreSqlDialect::lock(const Table& table) const
{
    QStringList statements = takeTurn(table);
    if (table.lockable)
        statements << "LOCK TABLE " + relation(table) + " IN SHARE ROW EXCLUSIVE MODE";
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
    const bool named = !column.sequence.isEmpty();
    const QString sequence =
        named ? textLiteral(column.sequence)
              : layout::call("pg_get_serial_sequence", {textLiteral(target), textLiteral(column.name)});
    const auto extreme = [&](const QString& function) {
        return "(SELECT " + function + u'(' + quote(column.name) + ") FROM " + target + u')';
    };
    const QString drawn = named ? "(SELECT last_value FROM " + column.sequence + u')' : "nextval(" + sequence + u')';
    // Sites that share a table may each number its rows with the same step and another offset.
    return {"SELECT setval(" + sequence + ", (drawn + div(used - drawn, step) * step)::bigint)\nFROM (" +
            layout::newLine(1) + "SELECT seqincrement AS step, " + drawn + "::numeric AS drawn," + layout::newLine(2) +
            "CASE WHEN seqincrement > 0 THEN " + extreme("max") + " ELSE " + extreme("min") + " END AS furthest," +
            layout::newLine(2) + "seqmin, seqmax" + layout::newLine(1) + "FROM pg_sequence WHERE seqrelid = " +
            sequence + "::regclass\n) AS counter, least(greatest(furthest, seqmin), seqmax) AS used" +
            layout::where({"sign(furthest - drawn) IN (0, sign(step))"})};
}

QString PostgreSqlDialect::insertOption(const Write& write) const
{
    return write.identityInsert ? "OVERRIDING SYSTEM VALUE" : "";
}

} // namespace mergedesk

#include "sql/snowflake/snowflake_dialect.h"

#include "sql/layout.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {

SnowflakeDialect::SnowflakeDialect()
{
    m_features.lexicon.backslashEscapes = true;
    m_features.lexicon.dollarStrings = true;
    m_features.longestName = 255;
    m_features.merge = true;
    m_features.savepoints = false;
    m_features.ddlCommits = true;
    m_features.tempTablesCommit = true;
    m_features.ignoresKeys = true;
    m_features.hasSessionZone = true;
    m_features.advancesIdentity = false;
    m_features.identity.clear();
}

Cause SnowflakeDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    constexpr int lockTimeout = 625;
    constexpr int noPrivilege = 3001;
    if (nativeCode == lockTimeout)
        return Cause::Transient;
    // The session, or its token, has expired.
    if (sqlState.startsWith(u"08") || (nativeCode >= 390111 && nativeCode <= 390114))
        return Cause::Disconnected;
    // A warehouse over its quota, a session without a database or a stage that fails has the state of a bad value.
    if ((nativeCode >= 90000 && nativeCode < 100000) || sqlState == u"42501")
        return Cause::Other;
    // Errors in compiling have four digits and any state; those about values start at 100000.
    if (nativeCode / 1000 == 100 || sqlState.startsWith(u"23"))
        return Cause::Row;
    if (nativeCode != noPrivilege && (sqlState.startsWith(u"42") || (nativeCode >= 900 && nativeCode < 3000)))
        return Cause::Statement;
    return sqlState.startsWith(u"22") ? Cause::Row : Cause::Other;
}

QString SnowflakeDialect::qualified(const TableName& table) const
{
    const bool implied = !table.database.isEmpty() && table.schema.isEmpty();
    return Dialect::qualified({table.database, implied ? "PUBLIC" : table.schema, table.name});
}

QString SnowflakeDialect::collated(const QString& sql, const Column& column) const
{
    return column.collation.isEmpty() ? sql : layout::call("COLLATE", {sql, column.collation});
}

QString SnowflakeDialect::rowNumber() const
{
    return "ROW_NUMBER() OVER (ORDER BY NULL)";
}

QString SnowflakeDialect::tempName(const QString& name, const QString& /*shape*/) const
{
    return name.toUpper();
}

QStringList SnowflakeDialect::createTemp(const TempTable& table) const
{
    return {"CREATE TEMPORARY TABLE " + table.name + " (" + layout::lines(tempColumns(table), 1) + "\n)"};
}

QStringList SnowflakeDialect::dropTemp(const TempTable& /*table*/) const
{
    // They go with the session. DROP cannot say "temporary", so it could meet a lasting table of the same name.
    return {};
}

QStringList SnowflakeDialect::startSession(double lockTimeoutSeconds) const
{
    const auto seconds = std::llround(std::ceil(std::clamp(lockTimeoutSeconds, 0.0, 2e9)));
    return {"ALTER SESSION SET" +
            layout::lines({"AUTOCOMMIT = TRUE", "TRANSACTION_ABORT_ON_ERROR = FALSE", "ABORT_DETACHED_QUERY = TRUE",
                           "ERROR_ON_NONDETERMINISTIC_MERGE = TRUE", "ERROR_ON_NONDETERMINISTIC_UPDATE = TRUE",
                           // A table that logs errors would skip bad rows and report success.
                           "OPT_OUT_ERROR_LOGGING = TRUE", "QUOTED_IDENTIFIERS_IGNORE_CASE = FALSE",
                           // Only so does the driver tell the three kinds of timestamp apart.
                           "ODBC_USE_CUSTOM_SQL_DATA_TYPES = TRUE", "DATE_INPUT_FORMAT = 'AUTO'",
                           "TIME_INPUT_FORMAT = 'AUTO'", "TIMESTAMP_INPUT_FORMAT = 'AUTO'",
                           "LOCK_TIMEOUT = " + QString::number(seconds)},
                          1)};
}

QStringList SnowflakeDialect::begin(Access /*access*/) const
{
    return {"BEGIN TRANSACTION"};
}

QStringList SnowflakeDialect::lock(const Table& table) const
{
    // There is no LOCK TABLE, but an update holds the table until the commit even if it finds no row.
    const auto column = std::ranges::find(table.columns, false, &Column::computed);
    if (column == table.columns.end())
        return {};
    const QString name = quote(column->name);
    return {"UPDATE " + qualified(table.name) + " SET " + name + " = " + name + " WHERE 1 = 0"};
}

QString SnowflakeDialect::update(const Write& write) const
{
    return "UPDATE " + updateFrom(write);
}

QString SnowflakeDialect::remove(const Write& write) const
{
    const QString tables = aliased(writeTarget(write), "target") + "\nUSING " + aliased(write.source, "source");
    return "DELETE FROM " + tables + layout::where(write.match + write.updateWhen);
}

} // namespace mergedesk

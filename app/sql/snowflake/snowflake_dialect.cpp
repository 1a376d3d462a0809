#include "sql/snowflake/snowflake_dialect.h"

#include "sql/snowflake/snowflake_catalog.h"

namespace mergedesk {

SnowflakeDialect::SnowflakeDialect() : Dialect("Snowflake")
{
    m_features.lexicon.backslashEscapes = true;
    m_features.lexicon.dollarStrings = true;
    m_features.longestName = 255;
    m_features.merge = true;
    m_features.rowLocks = false;
    m_features.savepoints = false;
    m_features.ddlCommits = true;
    m_features.tempTablesCommit = true;
    m_features.ignoresKeys = true;
    m_features.hasSessionZone = true;
    m_features.advancesIdentity = false;
    m_features.identity.clear();
    m_errorNumbers = {{ErrorCode::NotNull, {100072}}, {ErrorCode::PermissionDenied, {3001}}};
    m_parts = {.types = snowflakeTypes(*this),
               .comparison = snowflakeComparison(*this),
               .queries = snowflakeQueries(*this),
               .joins = std::make_unique<SqlJoins>(*this),
               .tempTables = snowflakeTempTables(*this),
               .transactions = snowflakeTransactions(*this),
               .locks = snowflakeLocks(*this),
               .writes = std::make_unique<SqlWrites>(*this),
               .catalog = std::make_unique<SnowflakeCatalog>(*this)};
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

} // namespace mergedesk

#include "sql/mysql/mysql_dialect.h"

#include "sql/mysql/mysql_catalog.h"

#include <algorithm>

namespace mergedesk {

MySqlDialect::MySqlDialect(bool mariaDb, MySqlSession session)
    : Dialect(mariaDb ? "MariaDB" : "MySQL"), m_mariaDb(mariaDb), m_session(std::move(session))
{
    m_features.lexicon.backtickNames = true;
    m_features.lexicon.doubleQuotedStrings = !m_session.has(u"ANSI_QUOTES");
    m_features.lexicon.backslashEscapes = !m_session.has(u"NO_BACKSLASH_ESCAPES");
    m_features.lexicon.hashComments = true;
    m_features.longestName = 64;
    m_features.rereadsTempTables = mariaDb;
    m_features.parsedJsonType = mariaDb ? "" : "json";
    m_features.ddlCommits = true;
    m_features.identity = "AUTO_INCREMENT";
    m_features.mayKeepWrites = true;
    m_features.gapLocks = true;
    m_features.deadlocksAtOnce = true;
    m_features.writesSeeSnapshot = true;
    m_features.checksKeysPerRow = true;
    m_features.hasSessionZone = true;
    m_features.localTimestamps = !m_session.inUtc;
    m_errorNumbers = {{ErrorCode::NotNull, {1048, 1364}},
                      {ErrorCode::UniqueViolation, {1062, 1586}},
                      {ErrorCode::ForeignKeyViolation, {1216, 1217, 1451, 1452}},
                      {ErrorCode::CheckViolation, {3819, 4025}},
                      {ErrorCode::TooLong, {1406}},
                      {ErrorCode::OutOfRange, {1264}},
                      {ErrorCode::InvalidValue, {1292, 1366}},
                      {ErrorCode::PermissionDenied, {1044, 1142, 1143, 1227, 1370}},
                      {ErrorCode::LockTimeout, {1205, 3572}},
                      {ErrorCode::Deadlock, {1213}}};
    m_parts = {.types = mySqlTypes(*this),
               .comparison = mySqlComparison(*this),
               .queries = mySqlQueries(*this),
               .joins = mySqlJoins(*this),
               .tempTables = mySqlTempTables(*this),
               .transactions = mySqlTransactions(*this),
               .locks = mySqlLocks(*this),
               .writes = mySqlWrites(*this),
               .catalog = std::make_unique<MySqlCatalog>(*this, mariaDb)};
}

Cause MySqlDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    const auto among = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, nativeCode) > 0; };
    // A row changed since it was read, a lock timeout, a deadlock, a lock that NOWAIT did not get.
    if (among({1020, 1205, 1213, 3572}))
        return Cause::Transient;
    // The client library has codes of its own for a failure of TLS, and of a read or write on its socket.
    if (among({1053, 1927, 2002, 2003, 2005, 2006, 2013, 2026, 2055, 4031, 5013, 5014}) || sqlState.startsWith(u"08"))
        return Cause::Disconnected;
    // Missing privileges, whose state is that of a syntax error.
    if (among({1044, 1142, 1143, 1227, 1370}))
        return Cause::Other;
    // No database, an ambiguous name, too many columns, an operand's width, collations that do not mix.
    if (among({1046, 1052, 1117, 1241, 1267, 1270, 1271}))
        return Cause::Statement;
    // Bad values that have only a general state: a subquery's second row, truncation, no default, a wrong character, a
    // view's check, no partition, SIGNAL, CHECK.
    if (among({1242, 1265, 1300, 1364, 1366, 1369, 1411, 1423, 1526, 1643, 1644, 1977, 3819, 3854, 3988}) ||
        sqlState.startsWith(u"22") || sqlState.startsWith(u"23") || sqlState.startsWith(u"45"))
        return Cause::Row;
    return sqlState.startsWith(u"42") ? Cause::Statement : Cause::Other;
}

QString MySqlDialect::quote(const QString& name) const
{
    return u'`' + QString(name).replace(u'`', "``") + u'`';
}

QString MySqlDialect::textLiteral(const QString& text) const
{
    if (!m_features.lexicon.backslashEscapes)
        return Dialect::textLiteral(text);
    // The mysql and mariadb clients drop a NUL or a carriage return from a script.
    return Dialect::textLiteral(text).replace(QChar(), "\\0").replace(u'\r', "\\r");
}

bool MySqlDialect::isHeldAsLocalTime(const ColumnType& type)
{
    return type.kind == Kind::TimestampTz && !type.sql.startsWith(u"timestamp", Qt::CaseInsensitive);
}

bool MySqlDialect::confusesInstants(const ColumnType& type) const
{
    return !m_mariaDb && !m_session.inUtc && type.kind == Kind::TimestampTz && !isHeldAsLocalTime(type);
}

QString MySqlDialect::startLoading(bool backslashEscapes, bool inUtc)
{
    return "SET @mergedesk_modes = @@sql_mode, @mergedesk_zone = @@time_zone, sql_mode = '" +
           QString(MySqlSession::strictModes) + ",ALLOW_INVALID_DATES" +
           (backslashEscapes ? "'" : ",NO_BACKSLASH_ESCAPES'") + (inUtc ? ", time_zone = '+00:00'" : "");
}

QString MySqlDialect::endLoading()
{
    return "SET sql_mode = @mergedesk_modes, time_zone = @mergedesk_zone";
}

bool MySqlDialect::misreadsRows(const TempTable& table) const
{
    return !m_features.lexicon.backslashEscapes || m_session.has(u"EMPTY_STRING_IS_NULL") ||
           std::ranges::any_of(table.columns, [&](const Column& column) {
               return (column.type.kind == Kind::TimestampTz && !m_session.inUtc) ||
                      (column.verbatim && column.type.isTime());
           });
}

} // namespace mergedesk

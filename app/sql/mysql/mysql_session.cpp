#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"

#include <QRegularExpression>

#include <cmath>

// The part of the dialect that knows the session: its settings and its transactions.
namespace mergedesk {
namespace {

constexpr auto releaseLocks = "DO RELEASE_ALL_LOCKS()";
constexpr auto strictModes = "STRICT_ALL_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION";

} // namespace

QStringList MySqlDialect::startSession(double lockTimeoutSeconds) const
{
    const QString seconds = QString::number(std::llround(std::ceil(std::clamp(lockTimeoutSeconds, 1.0, 3e7))));
    // A script is written for one way of reading backslashes. A connection has that way already.
    const QString modes = m_features.lexicon.backslashEscapes
                              ? "REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', 'STRICT_ALL_TABLES')"
                              : "@@sql_mode, 'NO_BACKSLASH_ESCAPES'";
    QStringList settings{"sql_mode = CONCAT_WS(',', '" + QString(strictModes) + "', " + modes + u')',
                         "autocommit = 1",
                         "completion_type = 0",
                         "foreign_key_checks = 1",
                         "unique_checks = 1",
                         "sql_notes = 1",
                         "sql_safe_updates = 0",
                         "sql_auto_is_null = 0",
                         "sql_big_selects = 1",
                         "sql_select_limit = 18446744073709551615",
                         "innodb_lock_wait_timeout = " + seconds,
                         "lock_wait_timeout = " + seconds,
                         "net_write_timeout = 3600",
                         "max_sort_length = 16384",
                         "sort_buffer_size = 16777216",
                         "join_buffer_size = 134217728",
                         "tmp_table_size = 268435456",
                         "max_heap_table_size = 268435456"};
    // Higher levels hash a join by its keys' bytes, and so miss rows: padded text under a binary collation, and NULL in
    // many types. This is the server's default.
    if (m_mariaDb)
        settings << "join_cache_level = LEAST(@@join_cache_level, 2)";
    return {"SET NAMES utf8mb4", "SET SESSION" + layout::lines(settings, 1)};
}

QStringList MySqlDialect::readOnlySession(bool readOnly) const
{
    return {readOnly ? "SET SESSION TRANSACTION READ ONLY" : "SET SESSION TRANSACTION READ WRITE"};
}

QStringList MySqlDialect::beforeStaging() const
{
    // MariaDB would log temporary tables, and the statements that read them. A function that cannot be replayed turns
    // the session to logging rows, and it stays so for as long as it has a temporary table.
    if (!m_mariaDb || !m_session.logsMixed)
        return {};
    return {"CREATE TEMPORARY TABLE mergedesk_unlogged (n bigint unsigned PRIMARY KEY) SELECT UUID_SHORT() AS n"};
}

QString MySqlDialect::startLoading(bool backslashEscapes, bool inUtc)
{
    return "SET @mergedesk_modes = @@sql_mode, @mergedesk_zone = @@time_zone, sql_mode = '" + QString(strictModes) +
           ",ALLOW_INVALID_DATES" + (backslashEscapes ? "'" : ",NO_BACKSLASH_ESCAPES'") +
           (inUtc ? ", time_zone = '+00:00'" : "");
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

QString MySqlDialect::copying(const QString& statement) const
{
    QStringList settings;
    // Under these modes MySQL also copies a TIMESTAMP by way of local time.
    if (m_session.refusesZeroDates()) {
        QStringList modes = m_session.modes;
        modes.removeIf([](const QString& mode) { return mode.startsWith(u"NO_ZERO_") || mode == u"TRADITIONAL"; });
        modes << QString(strictModes).split(u',') << "NO_AUTO_VALUE_ON_ZERO";
        modes.removeDuplicates();
        settings << "sql_mode = '" + modes.join(u',') + u'\'';
    }
    // So it does where a function reads the column of a view or subquery that it has merged into the statement.
    if (!m_mariaDb && !m_session.inUtc && statement.contains(u"UNIX_TIMESTAMP("))
        settings << "optimizer_switch = 'derived_merge=off'";
    if (settings.isEmpty())
        return statement;
    if (m_mariaDb)
        return "SET STATEMENT " + settings.join(u", ") + " FOR " + statement;
    static const QRegularExpression verb(R"(\A(SELECT|INSERT|UPDATE|DELETE)\b)");
    return QString(statement).replace(verb, "\\1 /*+ SET_VAR(" + settings.join(u") SET_VAR(") + ") */");
}

QStringList MySqlDialect::allowIdentity(const Table& /*table*/, bool allow) const
{
    return {allow ? "SET @mergedesk_own_modes = @@sql_mode, sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')"
                  : "SET sql_mode = @mergedesk_own_modes"};
}

QStringList MySqlDialect::begin(Access access) const
{
    // At any higher level, INSERT … SELECT locks what it reads. At this one it cannot be logged as a statement.
    if (access == Access::Compare && !m_session.logsStatements)
        return {"SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "START TRANSACTION READ ONLY"};
    // At any lower level, a locking read leaves the gaps between rows open to inserts.
    return {"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
            access == Access::Write ? "START TRANSACTION" : "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT"};
}

QStringList MySqlDialect::commit() const
{
    return Dialect::commit() << releaseLocks;
}

QStringList MySqlDialect::rollback() const
{
    return Dialect::rollback() << releaseLocks;
}

} // namespace mergedesk

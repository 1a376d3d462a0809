#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"
#include "values/error.h"

#include <QCryptographicHash>

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

constexpr auto releaseLocks = "DO RELEASE_ALL_LOCKS()";

/// The server's limits on a wait are in whole seconds.
QString wholeSeconds(double seconds)
{
    return QString::number(std::llround(std::ceil(std::clamp(seconds, 1.0, 3e7))));
}

class MySqlTransactions final : public MySqlPart<SqlTransactions> {
public:
    using MySqlPart::MySqlPart;

    QStringList startSession(double lockTimeoutSeconds) const override
    {
        const QString seconds = wholeSeconds(lockTimeoutSeconds);
        // A script's literals depend on how backslashes are read, so pin that. On a live connection this changes
        // nothing.
        const QString modes = dialect.features().lexicon.backslashEscapes
                                  ? "REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', 'STRICT_ALL_TABLES')"
                                  : "@@sql_mode, 'NO_BACKSLASH_ESCAPES'";
        QStringList settings{"sql_mode = CONCAT_WS(',', '" + QString(MySqlSession::strictModes) + "', " + modes + u')',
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
        // Higher levels hash a join by its keys' bytes, and so miss rows: padded text under a binary collation, and
        // NULL in many types. This is the server's default.
        if (mySql.isMariaDb())
            settings << "join_cache_level = LEAST(@@join_cache_level, 2)";
        return {"SET NAMES utf8mb4", "SET SESSION" + layout::lines(settings, 1)};
    }

    QStringList readOnlySession(bool readOnly) const override
    {
        return {readOnly ? "SET SESSION TRANSACTION READ ONLY" : "SET SESSION TRANSACTION READ WRITE"};
    }

    QStringList begin(Access access) const override
    {
        // Below REPEATABLE READ, a locking read leaves the gaps between rows open to inserts.
        const bool repeatable = copyingLocks(access);
        return {u"SET TRANSACTION ISOLATION LEVEL "_s + (repeatable ? "REPEATABLE READ" : "READ COMMITTED"),
                access >= Access::WriteRows ? "START TRANSACTION"
                : repeatable                ? "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT"
                                            : "START TRANSACTION READ ONLY"};
    }

    bool copyingLocks(Access access) const override
    {
        // It does above READ COMMITTED, and binlog_format STATEMENT rules that level out.
        return (access != Access::Compare && access != Access::WriteRows) || mySql.session().logsStatements;
    }

    QStringList commit() const override { return SqlTransactions::commit() << releaseLocks; }

    QStringList rollback() const override { return SqlTransactions::rollback() << releaseLocks; }
};

class MySqlLocks final : public MySqlPart<SqlLocks> {
public:
    using MySqlPart::MySqlPart;

    // LOCK TABLES would commit, and block readers. So there is no lockTable(), and locking reads hold off writers.
    QString lockingSuffix() const override { return "\nFOR UPDATE"; }

    QStringList takeTurn(const Table& table) const override
    {
        return {MySqlDialect::lockQuery.toString() + turnOf(table) + ", @@innodb_lock_wait_timeout)"};
    }

    QStringList holdTurn(const Table& table, double seconds) const override
    {
        return {MySqlDialect::lockQuery.toString() + turnOf(table) + ", " + wholeSeconds(seconds) + u')'};
    }

    QStringList endTurn(const Table& table) const override { return {"DO RELEASE_LOCK(" + turnOf(table) + u')'}; }

    QStringList lockNote(const Table& /*table*/, bool /*batched*/) const override
    {
        return {Tr::tr("Locks: the rows that are compared and the gaps between them, until the commit."),
                Tr::tr("That can be the whole table. Writers and other runs wait; plain readers do not.")};
    }

    bool locksRows(const Table& table) const override
    {
        return table.transactional && (table.mayDelete || std::ranges::any_of(table.columns, &Column::mayUpdate));
    }

    QString rowLockSuffix(const Table& /*table*/, const RowLock& lock) const override
    {
        return lockingSuffix() + standardWait(lock);
    }

    QStringList limitWaits(double seconds) const override
    {
        return {"SET SESSION innodb_lock_wait_timeout = " + wholeSeconds(seconds) +
                ", lock_wait_timeout = " + wholeSeconds(seconds)};
    }

    QString sessionId() const override { return "SELECT CONNECTION_ID()"; }

    QString blocker(std::int64_t session, const Table* table) const override
    {
        const QString waiter = QString::number(session);
        if (mySql.isMariaDb())
            return "SELECT id, user, command, info FROM information_schema.processlist WHERE id " +
                   (table != nullptr
                        ? QString("= IS_USED_LOCK(" + turnOf(*table) + u')')
                        : "IN (SELECT holder.trx_mysql_thread_id FROM information_schema.innodb_lock_waits AS waits "
                          "JOIN information_schema.innodb_trx AS holder ON holder.trx_id = waits.blocking_trx_id "
                          "JOIN information_schema.innodb_trx AS waiter ON waiter.trx_id = waits.requesting_trx_id "
                          "WHERE waiter.trx_mysql_thread_id = " +
                              waiter + u')') +
                   " ORDER BY time DESC";
        return "SELECT processlist_id, processlist_user, processlist_command, sql_text FROM performance_schema.threads "
               "LEFT JOIN performance_schema.events_statements_current USING (thread_id) WHERE " +
               (table != nullptr ? QString("processlist_id = IS_USED_LOCK(" + turnOf(*table) + u')')
                                 : "thread_id IN (SELECT blocking_thread_id FROM performance_schema.data_lock_waits "
                                   "WHERE requesting_thread_id = PS_THREAD_ID(" +
                                       waiter + "))") +
               " ORDER BY processlist_time DESC";
    }

private:
    QString turnOf(const Table& table) const
    {
        QString name = table.name.display();
        if (name.toUtf8().size() > 54)
            name = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha1).toHex();
        return dialect.textLiteral("mergedesk " + name);
    }
};

} // namespace

std::unique_ptr<SqlTransactions> mySqlTransactions(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlTransactions>(dialect);
}

std::unique_ptr<SqlLocks> mySqlLocks(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlLocks>(dialect);
}

} // namespace mergedesk

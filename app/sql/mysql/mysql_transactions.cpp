#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"

#include <QCryptographicHash>

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

constexpr auto releaseLocks = "DO RELEASE_ALL_LOCKS()";

class MySqlTransactions final : public MySqlPart<SqlTransactions> {
public:
    using MySqlPart::MySqlPart;

    QStringList startSession(double lockTimeoutSeconds) const override
    {
        const QString seconds = QString::number(std::llround(std::ceil(std::clamp(lockTimeoutSeconds, 1.0, 3e7))));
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
        // Above READ COMMITTED, INSERT … SELECT locks what it reads. But binlog_format STATEMENT rules that level out.
        if (access == Access::Compare && !mySql.session().logsStatements)
            return {"SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "START TRANSACTION READ ONLY"};
        // Below REPEATABLE READ, a locking read leaves the gaps between rows open to inserts.
        return {"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
                access == Access::Write ? "START TRANSACTION"
                                        : "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT"};
    }

    QStringList commit() const override { return SqlTransactions::commit() << releaseLocks; }

    QStringList rollback() const override { return SqlTransactions::rollback() << releaseLocks; }
};

class MySqlLocks final : public SqlLocks {
public:
    using SqlLocks::SqlLocks;

    QString lockingSuffix() const override { return "\nFOR UPDATE"; }

    QStringList takeTurn(const Table& table) const override
    {
        // LOCK TABLES would commit, and block readers. Locking reads hold off writers; this keeps two runs from
        // deadlocking in them.
        QString name = table.name.display();
        if (name.toUtf8().size() > 54)
            name = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha1).toHex();
        return {MySqlDialect::lockQuery.toString() + dialect.textLiteral("mergedesk " + name) +
                ", @@innodb_lock_wait_timeout)"};
    }

    QStringList lockNote(const Table& /*table*/, bool batched) const override
    {
        return {batched ? "Locks: the rows that each batch reads and the gaps between them, until that batch commits."
                        : "Locks: the rows that are compared and the gaps between them, until the commit.",
                "That can be the whole table. Writers and other runs wait; plain readers do not."};
    }
};

} // namespace

std::unique_ptr<SqlTransactions> mySqlTransactions(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlTransactions>(dialect);
}

std::unique_ptr<SqlLocks> mySqlLocks(const Dialect& dialect)
{
    return std::make_unique<MySqlLocks>(dialect);
}

} // namespace mergedesk

#include "history/history_index.h"

#include "history/private_files.h"
#include "values/error.h"

#include <QSqlError>
#include <QSqlRecord>

#include <array>

namespace mergedesk {
namespace {

struct Migration {
    int toFormat;
    const char* sql;
};

/// The index keeps its format in SQLite's user_version. To change the schema, append statements with the next format;
/// never edit a released one. Format 1 had no index.
constexpr std::array migrations{Migration{2, R"(CREATE TABLE run (
    id TEXT NOT NULL PRIMARY KEY,
    title TEXT,
    time TEXT NOT NULL,
    targets TEXT,
    status TEXT,
    error TEXT,
    inserted INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    sql TEXT))"}};
constexpr int historyFormat = migrations.back().toFormat;

QString idOf(const PastRun& run)
{
    return QFileInfo(run.folder).fileName();
}

} // namespace

HistoryIndex::HistoryIndex(const QString& folder) : m_folder(folder), m_database("QSQLITE", "libqt6sql6-sqlite")
{
    makePrivateFolder(folder);
    m_database->setDatabaseName(path());
    m_database->setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
    if (!m_database->open())
        fail(m_database->lastError().databaseText());
    // Before the first write, because SQLite gives its journal the permissions of the database.
    QFile::setPermissions(path(), QFile::ReadOwner | QFile::WriteOwner);
    execute("PRAGMA secure_delete = ON"); // A removed run's SQL and error may quote data.
    if (checkedFormat() < historyFormat)
        upgrade();
}

void HistoryIndex::fail(const QString& reason, ErrorCode code) const
{
    throw Error(code, Tr::tr("The history in %1 cannot be used: %2").arg(QDir::toNativeSeparators(path()), reason));
}

QSqlQuery HistoryIndex::execute(const QString& sql, const QVariantList& values)
{
    QSqlQuery query(m_database->driver()->createResult());
    query.setForwardOnly(true);
    const bool prepared = query.prepare(sql);
    for (const QVariant& value : values)
        query.addBindValue(value);
    if (!prepared || !query.exec()) {
        const QString reason = query.lastError().databaseText();
        m_database->rollback();
        fail(reason);
    }
    return query;
}

int HistoryIndex::checkedFormat()
{
    QSqlQuery query = execute("PRAGMA user_version");
    const int format = query.next() ? query.value(0).toInt() : 0;
    if (format > historyFormat)
        fail(Tr::tr("The file has format %1, from a newer MergeDesk; this one reads format %2.")
                 .arg(QString::number(format), QString::number(historyFormat)),
             ErrorCode::NewerFormat);
    return format;
}

void HistoryIndex::upgrade()
{
    execute("BEGIN IMMEDIATE");
    // Another process may have upgraded the index while this one waited for the lock.
    const int format = checkedFormat();
    for (const Migration& migration : migrations) {
        if (migration.toFormat > format)
            execute(migration.sql);
    }
    execute("PRAGMA user_version = " + QString::number(historyFormat));
    execute("COMMIT");
}

std::vector<PastRun> HistoryIndex::runs()
{
    // An id names a folder that may be deleted, so it must be a plain name.
    QSqlQuery query = execute(R"(SELECT * FROM run WHERE id NOT IN ('', '.', '..') AND id NOT GLOB '*[/\]*'
                                 ORDER BY id DESC)");
    std::vector<PastRun> runs;
    while (query.next()) {
        const QSqlRecord record = query.record();
        QVariantMap columns;
        for (int column = 0; column < record.count(); ++column)
            columns.insert(record.fieldName(column), record.value(column));
        runs.push_back(runFromColumns(m_folder.filePath(columns["id"].toString()), columns));
    }
    if (query.lastError().isValid())
        fail(query.lastError().databaseText());
    return runs;
}

QSet<QString> HistoryIndex::endedRuns()
{
    QSet<QString> ids;
    for (QSqlQuery query = execute("SELECT id FROM run WHERE status <> ''"); query.next();)
        ids.insert(query.value(0).toString());
    return ids;
}

void HistoryIndex::store(const std::vector<PastRun>& runs)
{
    if (runs.empty())
        return;
    execute("BEGIN IMMEDIATE");
    for (const PastRun& run : runs) {
        execute(R"(INSERT OR REPLACE INTO run
                       (id, title, time, targets, status, error, inserted, updated, deleted, failed, sql)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                {idOf(run), run.title, run.time.toUTC().toString(Qt::ISODate), run.targets, run.status, run.error,
                 qint64(run.inserted), qint64(run.updated), qint64(run.deleted), qint64(run.failed), run.sql});
    }
    execute("COMMIT");
}

void HistoryIndex::remove(const std::vector<PastRun>& runs)
{
    if (runs.empty())
        return;
    execute("BEGIN IMMEDIATE");
    for (const PastRun& run : runs)
        execute("DELETE FROM run WHERE id = ?", {idOf(run)});
    execute("COMMIT");
}

PastRun runFromColumns(const QString& folder, const QVariantMap& columns)
{
    return {.folder = folder,
            .title = columns["title"].toString(),
            .time = QDateTime::fromString(columns["time"].toString(), Qt::ISODate),
            .targets = columns["targets"].toString(),
            .status = columns["status"].toString(),
            .error = columns["error"].toString(),
            .inserted = columns["inserted"].toLongLong(),
            .updated = columns["updated"].toLongLong(),
            .deleted = columns["deleted"].toLongLong(),
            .failed = columns["failed"].toLongLong(),
            .sql = columns["sql"].toString()};
}

} // namespace mergedesk

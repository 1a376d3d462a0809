#include "history/history.h"

#include "values/error.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUuid>

#include <optional>

namespace mergedesk {
namespace {

constexpr int historyFormat = 1;

QJsonObject objectIn(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

std::optional<PastRun> readPastRun(const QDir& folder)
{
    const QJsonObject json = objectIn(folder.filePath("run.json"));
    PastRun run{folder.path(),
                json[u"title"].toString(),
                QDateTime::fromString(json[u"time"].toString(), Qt::ISODate),
                json[u"targets"].toString(),
                json[u"status"].toString(),
                json[u"error"].toString(),
                json[u"inserted"].toInteger(),
                json[u"updated"].toInteger(),
                json[u"deleted"].toInteger(),
                json[u"failed"].toInteger(),
                json[u"sql"].toString()};
    if (const int format = json[u"format"].toInt(); format > historyFormat)
        return PastRun{
            .folder = run.folder,
            .title = run.title,
            .time = run.time,
            .status = PastRun::newer,
            .error =
                Tr::tr("This run is recorded in format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.")
                    .arg(QString::number(format), QString::number(historyFormat))};
    if (json[u"format"].toInt() != historyFormat || !run.time.isValid())
        return std::nullopt;
    run.hasUndo = QFile::exists(run.undoFile());
    for (QDirIterator parts(folder.path(), QDir::Files, QDirIterator::Subdirectories); parts.hasNext();)
        run.bytes += parts.nextFileInfo().size();
    return run;
}

} // namespace

QString dataFolder(const QString& part)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/mergedesk/" + part;
}

void makePrivateFolder(const QString& folder)
{
    if (!QDir().mkpath(folder) ||
        !QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throw Error(Tr::tr("Cannot make the folder %1.").arg(folder));
}

void writePrivateFile(const QString& path, const QByteArray& bytes)
{
    writePrivateFile(path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
}

void writePrivateFile(const QString& path, const std::function<bool(QIODevice&)>& write)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        !write(file) || !file.flush() || !file.commit())
        throw Error(Tr::tr("Cannot write %1: %2").arg(path, file.errorString()));
}

HistoryLimits historyLimits()
{
    const QJsonObject json = objectIn(dataFolder("history-limits.json"));
    const HistoryLimits usual;
    const int days = json[u"days"].toInt();
    const int megabytes = json[u"megabytes"].toInt();
    return {days > 0 ? days : usual.days, megabytes > 0 ? megabytes : usual.megabytes};
}

void setHistoryLimits(const HistoryLimits& limits)
{
    makePrivateFolder(dataFolder("history"));
    writePrivateFile(dataFolder("history-limits.json"),
                     QJsonDocument(QJsonObject{{"days", limits.days}, {"megabytes", limits.megabytes}}).toJson());
}

PastRun newRun(const QString& title)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QString name = now.toString(u"yyyyMMdd-HHmmss-zzz-") + QUuid::createUuid().toString(QUuid::Id128).left(8);
    return {.folder = dataFolder("history/" + name), .title = title, .time = now};
}

void recordRun(const PastRun& run)
{
    makePrivateFolder(run.folder);
    const QJsonObject json{{"format", historyFormat},
                           {"title", run.title},
                           {"time", run.time.toUTC().toString(Qt::ISODate)},
                           {"targets", run.targets},
                           {"status", run.status},
                           {"error", run.error},
                           {"inserted", qint64(run.inserted)},
                           {"updated", qint64(run.updated)},
                           {"deleted", qint64(run.deleted)},
                           {"failed", qint64(run.failed)},
                           {"sql", run.sql}};
    writePrivateFile(run.folder + "/run.json", QJsonDocument(json).toJson());
}

std::vector<PastRun> pastRuns()
{
    const HistoryLimits limits = historyLimits();
    const QDateTime oldest = QDateTime::currentDateTimeUtc().addDays(-limits.days);
    std::vector<PastRun> runs;
    std::int64_t bytes = 0;
    bool keptAnUndo = false;
    const QDir history(dataFolder("history"));
    for (const QString& name :
         history.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Name | QDir::Reversed)) {
        QDir folder(history.filePath(name));
        const std::optional<PastRun> run = readPastRun(folder);
        if (!run)
            continue;
        // One without a status may still be running.
        const bool tooMuch =
            keptAnUndo && !run->status.isEmpty() && bytes + run->bytes > std::int64_t(limits.megabytes) << 20;
        if (run->status != PastRun::newer && (run->time < oldest || tooMuch)) {
            folder.removeRecursively();
            continue;
        }
        bytes += run->bytes;
        keptAnUndo = keptAnUndo || run->hasUndo;
        runs.push_back(*run);
    }
    return runs;
}

} // namespace mergedesk

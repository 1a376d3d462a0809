#include "history/history.h"

#include "history/history_index.h"
#include "history/private_files.h"
#include "values/json_variant.h"

#include <QDirIterator>
#include <QSet>
#include <QUuid>

#include <optional>

namespace mergedesk {
namespace {

QVariantMap objectIn(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? variantFromJson(file.readAll()).toMap() : QVariantMap();
}

/// Format 1 had no index, but a run.json in each run's folder.
std::optional<PastRun> readFormat1Run(const QString& folder)
{
    const QVariantMap json = objectIn(folder + "/run.json");
    const PastRun run = runFromColumns(folder, json);
    return json["format"].toInt() == 1 && run.time.isValid() ? std::optional(run) : std::nullopt;
}

/// Indexes the format 1 runs that have no row yet, or that had not ended when they got it. Their files are only read,
/// so an interrupted migration is simply done again, and so is one for runs that an older MergeDesk adds later.
void importFormat1Runs(const QDir& history, HistoryIndex& index)
{
    const QSet<QString> ended = index.endedRuns();
    std::vector<PastRun> runs;
    for (const QString& name : history.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        if (ended.contains(name))
            continue;
        if (const std::optional<PastRun> run = readFormat1Run(history.filePath(name)))
            runs.push_back(*run);
    }
    index.store(runs);
}

std::int64_t folderBytes(const QString& folder)
{
    std::int64_t bytes = 0;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        bytes += files.nextFileInfo().size();
    return bytes;
}

} // namespace

HistoryLimits historyLimits()
{
    const QVariantMap json = objectIn(dataFolder("history-limits.json"));
    const HistoryLimits usual;
    const int days = json["days"].toInt();
    const int megabytes = json["megabytes"].toInt();
    return {days > 0 ? days : usual.days, megabytes > 0 ? megabytes : usual.megabytes};
}

void setHistoryLimits(const HistoryLimits& limits)
{
    makePrivateFolder(dataFolder("history"));
    writePrivateFile(dataFolder("history-limits.json"),
                     indentedJson(QVariantMap{{"days", limits.days}, {"megabytes", limits.megabytes}}));
}

PastRun newRun(const QString& title)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QString name = now.toString(u"yyyyMMdd-HHmmss-zzz-") + QUuid::createUuid().toString(QUuid::Id128).left(8);
    return {.folder = dataFolder("history/" + name), .title = title, .time = now};
}

void recordRun(const PastRun& run)
{
    HistoryIndex index(dataFolder("history"));
    makePrivateFolder(run.folder); // First, because pastRuns() drops a row that has no folder.
    index.store({run});
}

std::vector<PastRun> pastRuns()
{
    const QDir history(dataFolder("history"));
    if (!history.exists())
        return {};
    HistoryIndex index(history.path());
    importFormat1Runs(history, index);

    const HistoryLimits limits = historyLimits();
    const QDateTime oldest = QDateTime::currentDateTimeUtc().addDays(-limits.days);
    std::vector<PastRun> kept;
    std::vector<PastRun> removed;
    std::int64_t bytes = 0;
    bool keptAnUndo = false;
    for (PastRun& run : index.runs()) {
        run.hasUndo = QFile::exists(run.undoFile());
        run.bytes = folderBytes(run.folder) + run.sql.size();
        // A run without a status may still be running.
        const bool overLimit =
            keptAnUndo && !run.status.isEmpty() && bytes + run.bytes > std::int64_t(limits.megabytes) << 20;
        if (QDir folder(run.folder); run.time < oldest || overLimit || !folder.exists()) {
            // The row outlives the files, so that a removal that fails is tried again.
            if (folder.removeRecursively())
                removed.push_back(run);
            continue;
        }
        bytes += run.bytes;
        keptAnUndo = keptAnUndo || run.hasUndo;
        kept.push_back(run);
    }
    index.remove(removed);
    return kept;
}

} // namespace mergedesk

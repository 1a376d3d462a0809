#pragma once

#include <QDateTime>
#include <QString>

#include <cstdint>
#include <functional>
#include <vector>

class QIODevice;

// Past runs, each in a folder that only its owner can read. These calls wait on files, and throw Error.
namespace mergedesk {

struct HistoryLimits {
    int days = 30;
    int megabytes = 1024;
};

struct PastRun {
    /// The status of a run that is recorded in a later format. Its error names that format.
    static constexpr QLatin1String newer{"newer"};

    QString folder;
    QString title;
    QDateTime time;
    QString targets;
    /// As statusKey() has it. Empty while it runs, and for good if the program died meanwhile.
    QString status;
    QString error;
    std::int64_t inserted = 0;
    std::int64_t updated = 0;
    std::int64_t deleted = 0;
    std::int64_t failed = 0;
    QString sql;
    /// These two are as pastRuns() finds the folder.
    bool hasUndo = false;
    std::int64_t bytes = 0;

    QString undoFile() const { return folder + QStringLiteral("/undo.zip"); }
    QString resultsFile() const { return folder + QStringLiteral("/results"); }
    QString reportFile() const { return folder + QStringLiteral("/report.html"); }
};

/// The folder of the window's own data, or of this part of it. Nothing is made.
QString dataFolder(const QString& part);
/// Makes it, for its owner alone.
void makePrivateFolder(const QString& folder);
/// Writes the file whole or not at all, for its owner alone.
void writePrivateFile(const QString& path, const QByteArray& bytes);
/// The same, with what `write` gives the device. It returns whether it could.
void writePrivateFile(const QString& path, const std::function<bool(QIODevice&)>& write);

HistoryLimits historyLimits();
/// They apply from the next pastRuns().
void setHistoryLimits(const HistoryLimits& limits);

/// A run that starts now, with a folder that does not exist yet.
PastRun newRun(const QString& title);
void recordRun(const PastRun& run);
/// The latest first. It removes those past the limits on age and size, though never the latest undo for its size.
/// Runs that a newer MergeDesk recorded are listed without an undo, and never removed.
std::vector<PastRun> pastRuns();

} // namespace mergedesk

#pragma once

#include <QDateTime>
#include <QString>

#include <cstdint>
#include <vector>

// Past runs: a row each in the history's index, and a private folder each for the results and the undo file.
// Several processes may use the history at once. These calls wait on the disk, and throw Error.
namespace mergedesk {

struct HistoryLimits {
    int days = 30;
    int megabytes = 1024;
};

struct PastRun {
    QString folder;
    QString title;
    QDateTime time;
    QString targets;
    /// A statusKey(). Empty while the run lasts, and stays empty if the program is killed.
    QString status;
    QString error;
    std::int64_t inserted = 0;
    std::int64_t updated = 0;
    std::int64_t deleted = 0;
    std::int64_t failed = 0;
    QString sql;
    /// Not stored: pastRuns() reads `hasUndo` and `bytes` from the folder.
    bool hasUndo = false;
    std::int64_t bytes = 0;

    QString undoFile() const { return folder + QStringLiteral("/undo.zip"); }
    QString resultsFile() const { return folder + QStringLiteral("/results"); }
    QString reportFile() const { return folder + QStringLiteral("/report.html"); }
};

HistoryLimits historyLimits();
/// The new limits apply from the next pastRuns().
void setHistoryLimits(const HistoryLimits& limits);

/// A run that starts now, with a folder that does not exist yet.
PastRun newRun(const QString& title);
/// Creates the run's folder, and adds or updates its row.
void recordRun(const PastRun& run);
/// The latest first. Removes the runs past the limits on age and size, but keeps the latest undo whatever its size.
std::vector<PastRun> pastRuns();

} // namespace mergedesk

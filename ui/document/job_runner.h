#pragma once

#include "diff/latest_progress.h"
#include "document/job_document.h"
#include "document/review_state.h"

#include <QDateTime>
#include <QTimer>

namespace mergedesk {

/// Compares and executes a job. Execute only ever follows a Compare of the job as it now stands.
class JobRunner : public QObject {
    Q_OBJECT
public:
    explicit JobRunner(JobDocument& document);
    ~JobRunner() override;

    /// If isReviewed(), checks the reviewed rows again instead of reading the source.
    void compare();
    /// Does nothing while there is an obstacle.
    void execute();
    void cancel();
    /// Pauses before the next batch, or resumes.
    void togglePause();

    bool isRunning() const { return m_canceller != nullptr; }
    bool isCancelling() const { return isRunning() && m_canceller->cancelled(); }
    /// An Execute is running, and some step of it commits in batches.
    bool canPause() const;
    /// The user has asked for a pause, which may not have begun yet.
    bool isPaused() const { return isRunning() && m_canceller->paused(); }
    /// Whether the current run, or else the last one, is a Compare.
    bool isDryRun() const { return m_dryRun; }
    /// Null before the first run and during each.
    const std::shared_ptr<const Report>& report() const { return m_report; }
    const QDateTime& endTime() const { return m_endTime; }
    /// The job as the report's run had it.
    const Job& ranJob() const { return m_ran.job; }
    /// The report is a Compare of something other than the job as it now stands.
    bool isStale() const;
    /// Why Execute is not possible now; empty when it is.
    QString obstacle() const;

    ReviewState& review() { return m_review; }
    const ReviewState& review() const { return m_review; }
    /// The review has changes, and the job still has the sources and targets that they apply to.
    bool isReviewed() const;
    /// The reviews that a run would follow now. Empty unless isReviewed().
    std::map<std::size_t, Review> reviews() const;
    /// Discards the review's changes, and compares the source again.
    void discardReview();

    /// Makes this the undo of a past run. `files` holds its rows.
    void markAsUndo(const QString& title, const QStringList& cautions, std::shared_ptr<void> files);
    bool isUndo() const { return m_undoFiles != nullptr; }
    /// Warnings about changes that the undo cannot revert.
    const QStringList& cautions() const { return m_cautions; }
    QString title() const { return isUndo() ? m_undoTitle : m_document.title(); }

signals:
    void changed();
    void progressed(const QString& text, double fraction);
    void finished();

private:
    /// All that decides what a run does, apart from the data.
    struct Subject {
        Job job;
        QMap<QString, QString> values;
        std::vector<ConnectionSpec> connections;

        bool operator==(const Subject&) const = default;
    };

    Subject subject() const;
    void start(bool dryRun);
    void showProgress();

    JobDocument& m_document;
    Subject m_ran;
    bool m_dryRun = true;
    bool m_inBatches = false;
    QDateTime m_endTime;
    std::shared_ptr<const Report> m_report;
    ReviewState m_review;
    QString m_undoTitle;
    QStringList m_cautions;
    std::shared_ptr<void> m_undoFiles;
    std::shared_ptr<Canceller> m_canceller;
    /// The run leaves its progress here and the timer fetches it, so that no flood of events can build up.
    std::shared_ptr<LatestProgress> m_progress;
    QTimer m_timer;
    Worker m_worker;
};

/// Where a step writes, if it does and that is known.
std::optional<ConnectionSpec> writtenConnection(const JobDocument& document, const Step& step);
bool writesToProduction(const JobDocument& document, const Step& step);
/// Whether any step does.
bool writesToProduction(const JobDocument& document);

} // namespace mergedesk

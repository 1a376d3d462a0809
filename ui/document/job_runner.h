#pragma once

#include "document/job_document.h"

#include <QDateTime>
#include <QTimer>

namespace mergedesk {

/// Compares and executes a job. Execute only ever follows a Compare of the job as it now stands.
class JobRunner : public QObject {
    Q_OBJECT
public:
    /// Of all steps together.
    struct ReviewEdits {
        std::int64_t rows = 0;
        std::int64_t values = 0;

        bool any() const { return rows > 0 || values > 0; }
    };

    explicit JobRunner(JobDocument& document);
    ~JobRunner() override;

    /// Where rows have been left out or mended, it checks those same rows again instead of reading the source.
    void compare();
    /// Does nothing while there is an obstacle.
    void execute();
    void cancel();

    bool isRunning() const { return m_canceller != nullptr; }
    bool isCancelling() const { return isRunning() && m_canceller->cancelled(); }
    /// Of the run under way, or else the last one.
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

    /// What has been made of these results so far. Null unless they are of the last Compare, and can be changed.
    const Review* reviewOf(const StepResults* results) const;
    void leaveOut(const StepResults* results, const std::vector<std::int64_t>& ids, bool out);
    void mend(const StepResults* results, std::int64_t row, int field, const Value& value);
    /// Rows have been left out or mended, and the next Compare keeps that.
    bool isReviewed() const;
    /// Empty unless isReviewed().
    std::map<std::size_t, Review> reviews() const { return isReviewed() ? m_reviews : decltype(m_reviews)(); }
    /// The rows excluded and the values edited, whether or not the next Compare can keep them.
    ReviewEdits reviewEdits() const;
    bool isUnchecked() const { return m_unchecked; }
    /// Forgets what was left out and mended, and compares the source afresh.
    void discardReview();

    /// Makes this the undo of a past run. `files` holds its rows.
    void markAsUndo(const QString& title, const QStringList& cautions, std::shared_ptr<void> files);
    bool isUndo() const { return m_undoFiles != nullptr; }
    /// What the undo cannot reach.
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
    struct LatestProgress {
        std::mutex mutex;
        Progress progress;
        std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
    };

    Subject subject() const;
    void start(bool dryRun);
    void adoptReport();
    void dropReviews();
    void showProgress();

    JobDocument& m_document;
    Subject m_ran;
    bool m_dryRun = true;
    QDateTime m_endTime;
    std::shared_ptr<const Report> m_report;
    /// By step. Execute is held to these.
    std::map<std::size_t, Review> m_reviews;
    bool m_edited = false;
    /// The report does not show the latest of those edits.
    bool m_unchecked = false;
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

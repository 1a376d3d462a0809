#include "document/job_runner.h"

#include "document/job_parts.h"
#include "history/recorded_run.h"
#include "system/language.h"
#include "widgets/parts.h"

namespace mergedesk {

JobRunner::JobRunner(JobDocument& document) : m_document(document)
{
    constexpr int progressMilliseconds = 100;
    m_timer.setInterval(progressMilliseconds);
    connect(&m_timer, &QTimer::timeout, this, &JobRunner::showProgress);
    connect(&document, &JobDocument::changed, this, &JobRunner::changed);
}

JobRunner::~JobRunner()
{
    if (m_canceller)
        m_canceller->cancel();
    dropReviews();
    m_worker.post([files = std::move(m_undoFiles), report = std::move(m_report)] {});
}

JobRunner::Subject JobRunner::subject() const
{
    return {m_document.job(), m_document.values(), m_document.locatedConnections()};
}

bool JobRunner::isStale() const
{
    return m_report && m_dryRun && m_ran != subject();
}

QString JobRunner::obstacle() const
{
    if (!m_report || !m_dryRun)
        return tr("Compare first, to see what would change.");
    if (isStale())
        return tr("The job has changed. Compare again first.");
    if (m_unchecked)
        return tr("Check again first, to see what your changes to the rows come to.");
    if (m_report->status != Status::DryRun || !m_report->error.isEmpty())
        return tr("The Compare found that the run would stop.");
    for (const Step& step : m_ran.job.steps) {
        if (const auto spec = writtenConnection(m_document, step); spec && spec->readOnly)
            return tr("%1 is marked read-only.").arg(spec->name);
    }
    return {};
}

void JobRunner::compare()
{
    if (isRunning())
        return;
    m_document.trust();
    if (!isReviewed())
        dropReviews();
    start(true);
}

void JobRunner::execute()
{
    if (obstacle().isEmpty())
        start(false);
}

const Review* JobRunner::reviewOf(const StepResults* results) const
{
    for (const auto& [step, review] : m_reviews) {
        if (m_report && m_dryRun && review.compared.source && review.compared.rows.get() == results)
            return &review;
    }
    return nullptr;
}

void JobRunner::leaveOut(const StepResults* results, const std::vector<std::int64_t>& ids, bool out)
{
    auto* review = const_cast<Review*>(reviewOf(results));
    if (!review)
        return;
    const std::size_t before = review->leftOut.size();
    for (const std::int64_t id : ids) {
        if (out)
            review->leftOut.insert(review->leftOut.end(), id);
        else
            review->leftOut.erase(id);
    }
    if (review->leftOut.size() == before)
        return;
    m_edited = m_unchecked = true;
    emit changed();
}

void JobRunner::mend(const StepResults* results, std::int64_t row, int field, const Value& value)
{
    if (auto* review = const_cast<Review*>(reviewOf(results))) {
        review->mends[{row, field}] = value;
        m_edited = m_unchecked = true;
        emit changed();
    }
}

bool JobRunner::isReviewed() const
{
    if (!m_edited)
        return false;
    const Subject now = subject();
    return now.values == m_ran.values && now.connections == m_ran.connections &&
           now.job.parameters == m_ran.job.parameters &&
           std::ranges::equal(now.job.steps, m_ran.job.steps, [](const Step& one, const Step& other) {
               return one.type == other.type && one.source == other.source && one.target == other.target &&
                      one.lookups == other.lookups;
           });
}

JobRunner::ReviewEdits JobRunner::reviewEdits() const
{
    ReviewEdits edits;
    for (const auto& [step, review] : m_reviews) {
        edits.rows += std::ssize(review.leftOut);
        edits.values += std::ssize(review.mends);
    }
    return edits;
}

void JobRunner::discardReview()
{
    if (isRunning())
        return;
    dropReviews();
    compare();
}

void JobRunner::dropReviews()
{
    m_edited = m_unchecked = false;
    m_worker.post([last = std::exchange(m_reviews, {})] {});
}

void JobRunner::adoptReport()
{
    if (!m_dryRun) {
        // Until all is written, the review is still of use.
        if (m_report->status == Status::Committed)
            dropReviews();
        return;
    }
    const bool whole = m_report->status == Status::DryRun;
    m_unchecked = m_unchecked && !whole;
    for (std::size_t index = 0; index < m_report->steps.size() && !m_report->cancelled; ++index) {
        const StepReport& step = m_report->steps[index];
        if (!step.rows || m_ran.job.steps[index].type != StepType::Merge)
            continue;
        Review& review = m_reviews[index];
        // A check that broke off may not have seen every row that was left out or mended.
        if (!whole &&
            (step.counts.read < review.compared.counts.read || step.rows->leftOut().size() < review.leftOut.size()))
            continue;
        // The edits stay, since each run looks its fields up again.
        m_worker.post([last = std::exchange(review, {step, step.rows->leftOut(), review.mends})] {});
        m_unchecked = false;
    }
}

void JobRunner::markAsUndo(const QString& title, const QStringList& cautions, std::shared_ptr<void> files)
{
    m_undoTitle = title;
    m_cautions = cautions;
    m_undoFiles = std::move(files);
    emit changed();
}

void JobRunner::cancel()
{
    if (!isRunning())
        return;
    m_canceller->cancel();
    emit changed();
}

void JobRunner::start(bool dryRun)
{
    RunOptions options{.dryRun = dryRun, .keepRows = true, .reviews = m_reviews};
    m_ran = subject();
    m_dryRun = options.dryRun;
    m_canceller = std::make_shared<Canceller>();
    m_progress = std::make_shared<LatestProgress>();
    options.progress = [latest = m_progress](const Progress& progress) {
        const std::scoped_lock lock(latest->mutex);
        latest->progress = progress;
        latest->time = std::chrono::steady_clock::now();
    };
    auto last = std::exchange(m_report, nullptr);
    emit changed();
    showProgress();
    m_timer.start();
    // Its rows are files, which the worker removes.
    m_worker.post([last = std::move(last)] {});

    m_worker.ask(
        this,
        [job = m_ran.job, environment = m_document.environment(), options, title = title(), canceller = m_canceller] {
            return runAndRecord(job, environment, options, *canceller, title);
        },
        [this](const Answer<Report>& answer) {
            const Report lost{.status = m_dryRun ? Status::RolledBack : Status::Unknown, .error = answer.error};
            m_report = std::make_shared<const Report>(answer.value.value_or(lost));
            m_canceller.reset();
            m_endTime = QDateTime::currentDateTime();
            adoptReport();
            m_timer.stop();
            emit changed();
            emit finished();
        });
}

void JobRunner::showProgress()
{
    const auto [progress, time] = [this] {
        const std::scoped_lock lock(m_progress->mutex);
        return std::pair(m_progress->progress, m_progress->time);
    }();
    const std::vector<Step>& steps = m_ran.job.steps;
    const bool several = steps.size() > 1 && progress.step < steps.size();
    QString text = several ? steps[progress.step].title() + " · " + progress.text() : progress.text();
    // A server does not say when a statement meets a locked row.
    const auto silence = std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - time).count();
    if (silence >= 2)
        text = (progress.phase >= Progress::Comparing ? tr("%1 · working, or waiting for a lock, for %2 s")
                                                      : tr("%1 · %2 s"))
                   .arg(text, numberText(silence));
    emit progressed(text, progress.fraction);
}

std::optional<ConnectionSpec> writtenConnection(const JobDocument& document, const Step& step)
{
    const QString& name = writtenName(step);
    if (step.mode == StepMode::Disabled || name.isEmpty())
        return std::nullopt;
    return document.locate(name).value;
}

bool writesToProduction(const JobDocument& document, const Step& step)
{
    // The job's own mark holds even while its URL leads nowhere.
    const QString name = filledIn(writtenName(step), document.parameters());
    return step.mode != StepMode::Disabled && (document.job().connections.value(name).production ||
                                               writtenConnection(document, step).value_or(ConnectionSpec()).production);
}

bool writesToProduction(const JobDocument& document)
{
    return std::ranges::any_of(document.job().steps,
                               [&](const Step& step) { return writesToProduction(document, step); });
}

} // namespace mergedesk

#include "document/job_runner.h"

#include "document/job_parts.h"
#include "history/recorded_run.h"
#include "system/language.h"
#include "widgets/parts.h"
#include "work/owned_report.h"

namespace mergedesk {

JobRunner::JobRunner(JobDocument& document) : m_document(document)
{
    constexpr int progressMilliseconds = 100;
    m_timer.setInterval(progressMilliseconds);
    connect(&m_timer, &QTimer::timeout, this, &JobRunner::showProgress);
    connect(&document, &JobDocument::changed, this, &JobRunner::changed);
    connect(&m_review, &ReviewState::edited, this, &JobRunner::changed);
}

JobRunner::~JobRunner()
{
    if (m_canceller)
        m_canceller->cancel();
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
    if (m_review.isUnchecked())
        return tr("Check again first, to see the effect of your changes to the rows.");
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
        m_review.clear();
    start(true);
}

void JobRunner::execute()
{
    if (obstacle().isEmpty())
        start(false);
}

bool JobRunner::isReviewed() const
{
    if (!m_review.isEdited())
        return false;
    const Subject now = subject();
    return now.values == m_ran.values && now.connections == m_ran.connections &&
           now.job.parameters == m_ran.job.parameters &&
           std::ranges::equal(now.job.steps, m_ran.job.steps, [](const Step& one, const Step& other) {
               return one.type == other.type && one.source == other.source && one.target == other.target &&
                      one.lookups == other.lookups;
           });
}

std::map<std::size_t, Review> JobRunner::reviews() const
{
    return isReviewed() ? m_review.steps() : std::map<std::size_t, Review>();
}

void JobRunner::discardReview()
{
    if (isRunning())
        return;
    m_review.clear();
    compare();
}

void JobRunner::markAsUndo(const QString& title, const QStringList& cautions, std::shared_ptr<void> files)
{
    m_undoTitle = title;
    m_cautions = cautions;
    m_undoFiles = m_worker.owner().own(std::move(files));
    emit changed();
}

void JobRunner::cancel()
{
    if (!isRunning())
        return;
    m_canceller->cancel();
    emit changed();
}

bool JobRunner::canPause() const
{
    return isRunning() && !m_dryRun && m_inBatches && !isCancelling();
}

void JobRunner::togglePause()
{
    if (!canPause())
        return;
    m_canceller->setPaused(!isPaused());
    emit changed();
}

void JobRunner::start(bool dryRun)
{
    RunOptions options{.dryRun = dryRun, .keepRows = true, .reviews = m_review.steps()};
    m_ran = subject();
    m_dryRun = options.dryRun;
    m_canceller = std::make_shared<Canceller>();
    m_progress = std::make_shared<LatestProgress>();
    options.progress = [latest = m_progress](const Progress& progress) { latest->note(progress); };
    m_inBatches = std::ranges::any_of(m_ran.job.steps, [known = m_document.parameters()](const Step& step) {
        const Step filled = attempt([&] { return resolved(step, known); }).value.value_or(step);
        return filled.mode != StepMode::Disabled &&
               (filled.commitsInBatches() || filled.placeholders.contains("/commitSize"));
    });
    m_report.reset();
    m_review.close();
    emit changed();
    showProgress();
    m_timer.start();

    m_worker.ask(
        this,
        [job = m_ran.job, environment = m_document.environment(), options = std::move(options), title = title(),
         canceller = m_canceller, owner = m_worker.owner()] {
            return ownedBy(owner, runAndRecord(job, environment, options, *canceller, title));
        },
        [this](const Answer<Report>& answer) {
            const Report lost{.status = m_dryRun ? Status::RolledBack : Status::Unknown, .error = answer.error};
            m_report = std::make_shared<const Report>(answer.value.value_or(lost));
            m_canceller.reset();
            m_endTime = QDateTime::currentDateTime();
            if (m_dryRun)
                m_review.adopt(*m_report, m_ran.job);
            else if (m_report->status == Status::Committed) // After a failure, the review serves the next attempt.
                m_review.clear();
            m_timer.stop();
            emit changed();
            emit finished();
        });
}

void JobRunner::showProgress()
{
    const auto [progress, silence] = m_progress->shown();
    const std::vector<Step>& steps = m_ran.job.steps;
    const bool several = steps.size() > 1 && progress.step < steps.size();
    QString text = several ? steps[progress.step].title() + " · " + progress.text() : progress.text();
    // A server does not say when a statement meets a locked row.
    const bool mayMeetLock = progress.phase >= Progress::Comparing && progress.phase <= Progress::Committing;
    if (silence >= 2)
        text = (mayMeetLock ? tr("%1 · working, or waiting for a lock, for %2 s") : tr("%1 · %2 s"))
                   .arg(text, numberText(silence));
    if (isPaused() && progress.phase != Progress::Paused)
        text = tr("%1 · pausing before the next batch").arg(text);
    if (!progress.blocker.isEmpty())
        text += u'\n' + progress.blocker.simplified();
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
    // The job's own production mark counts even if its URL cannot be resolved.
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

#include "run/job_run.h"

#include "apply/apply.h"
#include "diff/executor.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// A brief wait for a lock has failed while the job held others, so it must start again.
class GaveWay : public TransactionLost {
public:
    using TransactionLost::TransactionLost;
};

std::vector<ChangeSet*> changeSetsOf(const std::vector<MergeStep*>& merges)
{
    std::vector<ChangeSet*> sets;
    for (MergeStep* merge : merges)
        std::ranges::copy(merge->changeSets(), std::back_inserter(sets));
    return sets;
}

} // namespace

JobRun::JobRun(const Job& job, const Environment& environment, const RunOptions& options, Canceller& canceller,
               std::vector<ReplayMemory> memories, int retriesUsed, LockWait& wait)
    : m_context(job, environment, options, canceller), m_retriesUsed(retriesUsed), m_wait(wait)
{
    m_context.memories = std::move(memories);
    m_report.dryRun = options.dryRun;
    m_report.status = options.dryRun ? Status::DryRun : Status::Committed;
}

Step JobRun::lastStep() const
{
    if (m_context.step < m_runs.size())
        return m_runs[m_context.step]->step;
    return m_context.job.steps.empty() ? Step() : m_context.job.steps.front();
}

Report JobRun::run()
{
    try {
        runSteps();
        givingWay([this] { commit(); });
        if (m_halfDone) {
            m_report.setError(m_halfDone);
            m_report.status = Status::Partial;
        }
    } catch (const StartAgain& error) {
        m_hope = Hope::Replay;
        stop(error.diagnostic(), Status::RolledBack);
    } catch (const GaveWay& error) {
        m_hope = Hope::GiveWay;
        stop(error.diagnostic(), Status::RolledBack);
    } catch (const CommitUnknown& error) {
        stop(error.diagnostic(), Status::Unknown);
    } catch (const ServerError& error) {
        stop(error);
    } catch (const InvalidError& error) {
        stop(error.diagnostic(), Status::Invalid);
    } catch (const std::exception& error) {
        stop(diagnosticOf(error), Status::RolledBack);
    }
    finishReport();
    return m_report;
}

void JobRun::runSteps()
{
    if (m_context.job.steps.empty())
        throw InvalidError(Tr::tr("The job has no steps."));
    if (!m_context.options.undoFile.isEmpty())
        m_undo.emplace(
            m_context.job,
            UndoOptions{m_context.options.undoFile, m_context.options.undoRequired, m_context.options.dryRun},
            m_context);
    m_context.readParameters();
    m_runs = makeStepRuns(m_context, true);
    prepareEarly();

    const auto run = [this](SimpleStep& step) {
        if (m_doomed)
            return;
        guarded(step, [&] {
            m_context.workOn(step.index);
            step.run();
            finished(step);
        });
    };
    takeTurns(m_runs, {[this](StepRun& step) { return prepareLate(step); },
                       [this](MergeGroups groups) { runGroups(groups); }, run});
}

void JobRun::prepareEarly()
{
    // A transaction is opened for what the whole job will do on its connection, so every writer is known first.
    for (const auto& run : m_runs) {
        const QString& connection = writtenConnectionName(run->step);
        m_context.workOn(run->index);
        if (!run->disabled && !connection.isEmpty())
            m_context.writingSession(substitute(connection, m_context.parameters));
    }
    for (const auto& run : m_runs) {
        if (!run->disabled && !readsOutput(m_runs, run->index) && !followsDdl(m_runs, run->index))
            guarded(*run, [&] { prepare(*run); });
        else if (!run->disabled && run->step.type == StepType::Merge && !run->step.target.connection.isEmpty())
            m_context.session(substitute(run->step.target.connection, m_context.parameters)).requireGapLocks();
    }
}

void JobRun::prepare(StepRun& run)
{
    run.prepare();
    if (!m_undo || run.writesTo() == nullptr)
        return;
    run.writesTo()->beforeCommit = [this] { m_undo->save(); };
    if (const auto* merge = dynamic_cast<const MergeStep*>(&run)) {
        // Names with one URL share a session, so its spec may be another name's and lack the mark.
        for (const Merge& each : merge->merges())
            m_undo->prepare(each, m_context.locate(run.step.target.connection).production);
    } else {
        m_undo->caution(
            Tr::tr("An undo does not reverse the statements of step %1.").arg(quotedValue(run.step.title())));
    }
}

bool JobRun::prepareLate(StepRun& run)
{
    if (run.error || (run.prepared && run.resultsUsed.isEmpty()))
        return !run.error;
    if (m_doomed)
        return false;
    try {
        guarded(run, [&] { prepare(run); });
    } catch (const InvalidError& error) {
        if (!m_context.options.dryRun || !followsDdl(m_runs, run.index))
            throw;
        m_context.notice({Tr::tr("A comparison cannot check step %1, which may depend on earlier statements: %2")
                              .arg(quotedValue(run.step.title()), error.message())});
        return false;
    }
    return !run.error;
}

bool JobRun::noticeUnwrittenSources(const std::vector<MergeStep*>& merges)
{
    for (const MergeStep* merge : merges) {
        const auto dependsOn = [&](const StepRun* run) {
            const auto* earlier = dynamic_cast<const MergeStep*>(run);
            return earlier != nullptr && !m_context.earlier.unwritten[earlier->writesTo()].empty() &&
                   (merge->reads(*earlier, false) ||
                    (earlier->writesTo() == merge->writesTo() && earlier->target == merge->target));
        };
        if (merge->isCompared() || std::ranges::none_of(m_finished, dependsOn))
            continue;
        if (m_doomed) // Its rows would fail, since the earlier step's were not written.
            return false;
        m_context.notice(
            {Tr::tr("Step %1 reads what an earlier step writes. A comparison shows it the tables as they are "
                    "now, so the real run's outcomes may differ.")
                 .arg(quotedValue(merge->step.title()))});
    }

    return true;
}

void JobRun::runGroups(MergeGroups groups)
{
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const std::vector<MergeStep*>& group = groups[i];
        if (!m_context.options.dryRun && !m_doomed && (i == 0 || groups[i - 1].front()->step.commitsInBatches()))
            compareAhead(groups.subspan(i));
        std::erase_if(m_ahead, [&](const MergeStep* merge) { return std::ranges::count(group, merge) > 0; });
        if (group.front()->step.continueOnError && group.front()->error) // It has failed ahead of its turn.
            m_context.publish(group.front()->report());
        else
            guarded(*group.front(), [&] { runMerges(group); });
    }
    for (Session* session : m_context.sessions())
        session->endComparing();
}

void JobRun::compareAhead(MergeGroups groups)
{
    const std::vector<MergeStep*> ahead = comparableAhead(groups);
    std::vector<const Merge*> tables;
    for (const auto& group : groups) {
        if (group.front()->step.commitsInBatches())
            break;
        for (const MergeStep* merge : group) {
            for (const Merge& table : merge->merges()) {
                if (!merge->step.continueOnError)
                    tables.push_back(&table);
            }
        }
    }
    givingWay([&] { takeTurnsAt(tables); });

    std::vector<const StepRun*> earlier = m_finished;
    for (const auto& group : groups) {
        std::vector<MergeStep*> due = group;
        std::erase_if(due, [&](const MergeStep* merge) { return std::ranges::count(ahead, merge) == 0; });
        if (!due.empty())
            guarded(*due.front(), [&] { compare(due, earlier); });
        earlier.insert(earlier.end(), group.begin(), group.end());
        // A step that may fail alone takes its locks at its turn, and its bad rows stop no other.
        std::erase_if(due, [](const MergeStep* merge) { return merge->step.continueOnError; });
        m_ahead.insert(m_ahead.end(), due.begin(), due.end());
    }
    for (MergeStep* merge : m_ahead) {
        try {
            merge->requireNoFailures();
        } catch (const RowsFailed& failure) {
            merge->error = failure.diagnostic();
            m_doomed = true;
        }
    }
}

void JobRun::compare(const std::vector<MergeStep*>& merges, const std::vector<const StepRun*>& earlier)
{
    std::vector<MergeStep*> due = merges;
    std::erase_if(due, std::mem_fn(&MergeStep::isCompared));
    std::vector<const Merge*> tables;
    for (MergeStep* merge : due) {
        if (const auto review = m_context.options.reviews.find(merge->index); review != m_context.options.reviews.end())
            merge->follow(review->second, earlier);
        for (const Merge& table : merge->merges())
            tables.push_back(&table);
    }
    takeTurnsAt(tables);
    for (MergeStep* merge : due)
        merge->compare();
    try {
        findDeletes(changeSetsOf(due));
    } catch (const GuardError&) {
        countOutcomes(changeSetsOf(merges)); // What is known by now is reported all the same.
        throw;
    }
    for (ChangeSet* changes : changeSetsOf(due))
        m_locks.add(*changes, m_undo ? &*m_undo : nullptr);
}

void JobRun::runMerges(const std::vector<MergeStep*>& merges)
{
    if (!noticeUnwrittenSources(merges))
        return;
    const auto requireNoFailures = [&] {
        for (const MergeStep* merge : merges) {
            m_context.workOn(merge->index);
            merge->requireNoFailures();
        }
    };

    compare(merges, m_finished);
    const std::vector<ChangeSet*> sets = changeSetsOf(merges);
    const bool stops =
        m_doomed || std::ranges::any_of(merges, &StepRun::hasStoppingFailures) ||
        std::ranges::any_of(sets, [](const ChangeSet* changes) { return bool(changes->unknownDeletes); });
    if (!stops)
        m_locks.lock(sets, merges.front()->step.continueOnError ? std::vector<ChangeSet*>() : changeSetsOf(m_ahead),
                     m_context.sessions());
    const std::vector<Writes> validated = validate(sets, m_context.earlier);
    for (MergeStep* merge : m_context.options.dryRun ? merges : std::vector<MergeStep*>()) {
        for (const ChangeSet* changes : merge->changeSets())
            merge->locks += m_locks.notes(*changes);
    }
    try {
        requireNoFailures();
    } catch (const RowsFailed& failure) {
        if (merges.front()->step.continueOnError)
            throw;
        m_runs[m_context.step]->error = failure.diagnostic();
        m_doomed = true;
    }
    for (const ChangeSet* changes : m_undo && !m_doomed ? sets : std::vector<ChangeSet*>())
        m_undo->checkValues(changes->merge());
    const bool writes = !m_context.options.dryRun && !m_doomed;
    if (writes)
        apply(validated, {m_context.earlier, m_context.memories, m_undo ? &*m_undo : nullptr, requireNoFailures,
                          merges.front()->pacer()});

    m_context.earlier.add(sets, writes);
    for (MergeStep* merge : merges)
        finished(*merge);
}

void JobRun::finished(StepRun& run)
{
    m_finished.push_back(&run);
    m_context.publish(run.report());
    Session* session = run.writesTo();
    if (session == nullptr || !run.results || m_context.options.dryRun || m_doomed)
        return;
    if (!session->isOpen()) {
        run.results->commitAll();
        return;
    }
    session->afterCommit(
        [results = run.results](bool certain) { certain ? results->commitAll() : results->doubtAll(); });
}

void JobRun::givingWay(const std::function<void()>& work)
{
    m_locks.limitWaits(m_context.sessions());
    try {
        work();
    } catch (const LockTimeout&) {
        throw;
    } catch (const ServerError& error) {
        if (error.cause() != Cause::Transient || std::ranges::none_of(m_context.sessions(), &Session::givesWay))
            throw;
        m_wait.noteConflict(error, m_context.job.lockTimeout, m_context);
        throw GaveWay(error.diagnostic());
    }
}

void JobRun::guarded(StepRun& run, const std::function<void()>& work)
{
    if (!run.step.continueOnError && !run.step.placeholders.contains(u"/continueOnError"_s)) {
        givingWay(work);
        return;
    }
    Session* session = run.writesTo();
    const std::optional<Session::Mark> mark = session ? std::optional(session->mark()) : std::nullopt;
    const int landings = session != nullptr ? session->landings() : 0;
    try {
        givingWay(work);
    } catch (const Error& error) {
        const auto* fromServer = dynamic_cast<const ServerError*>(&error);
        const bool mayRetry = fromServer && fromServer->cause() == Cause::Transient && m_retriesUsed < run.step.retries;
        const bool endsRun =
            dynamic_cast<const InvalidError*>(&error) || dynamic_cast<const TransactionLost*>(&error) ||
            dynamic_cast<const CommitUnknown*>(&error) || (fromServer && fromServer->cause() == Cause::Disconnected);
        if (endsRun || mayRetry || m_context.canceller.cancelled() || !run.step.continueOnError ||
            (mark && !session->returnTo(*mark)))
            throw;
        run.error = error.diagnostic();
        if (run.results)
            run.results->abandon();
        if (run.results && m_undo)
            m_undo->discard(*run.results);
        m_context.publish(run.report());
        const bool landed = session != nullptr && session->landings() > landings &&
                            (run.step.type != StepType::Merge || (run.results && run.results->counts().merged() > 0));
        if (landed)
            m_halfDone = run.error.withText(Tr::tr("Step %1 failed after it had committed some of its work: %2")
                                                .arg(quotedValue(run.step.title()), run.error.text));
        else
            m_context.notice(
                {Tr::tr("Step %1 failed and was undone: %2").arg(quotedValue(run.step.title()), run.error.message())});
    }
}

void JobRun::commit()
{
    if (m_doomed) {
        const auto first =
            std::ranges::find_if(m_runs, [](const auto& run) { return run->error && !run->step.continueOnError; });
        m_context.workOn((*first)->index);
        throw RowsFailed((*first)->error);
    }
    m_context.canceller.check();
    if (m_context.options.dryRun)
        return;
    m_context.stopClock();
    m_context.progress(Progress::Committing);
    if (m_undo)
        m_undo->save();
    // After the first of several commits the job cannot start again, so the others must wait for their locks.
    if (std::ranges::count_if(m_context.sessions(), &Session::hasUncommittedWrites) > 1) {
        for (Session* session : m_context.sessions()) {
            session->giveWayAfter(std::nullopt);
            session->connection();
        }
    }
    m_context.canceller.check();
    for (Session* session : m_context.sessions()) {
        if (session->access() == Access::Write)
            session->commit();
    }
}

void JobRun::stop(const Diagnostic& error, Status status)
{
    m_report.cancelled = m_context.canceller.cancelled() && status != Status::Unknown;
    const Diagnostic why = m_report.cancelled ? Cancelled().diagnostic() : error;
    m_report.setError(why);
    m_report.status = m_report.cancelled ? Status::RolledBack : status;
    if (m_context.step < m_runs.size() && !m_runs[m_context.step]->error)
        m_runs[m_context.step]->error = why;
}

void JobRun::stop(const ServerError& error)
{
    Diagnostic why = error.diagnostic();
    if (error.cause() == Cause::Transient || error.cause() == Cause::Disconnected)
        m_hope = Hope::Retry;
    if (error.cause() == Cause::Transient) {
        why.text +=
            u'\n' + Tr::tr("Another session was in the way. The lock timeout is %1 s.").arg(m_context.job.lockTimeout);
        why.remedy = Remedy::LockTimeout;
    }
    stop(why, error.cause() == Cause::Statement ? Status::Invalid : Status::RolledBack);
}

void JobRun::finishReport()
{
    QStringList landed;
    for (Session* session : m_context.sessions()) {
        session->rollback();
        if (session->landings() > 0)
            landed << session->name();
        if (session->confirmedLater())
            m_context.notice({Tr::tr("The connection %1 was lost during a commit, and the server has confirmed that "
                                     "it went through.")
                                  .arg(session->name())});
    }
    const bool stopped = !m_report.error.isEmpty();
    bool routed = false;
    std::int64_t written = 0;
    for (const auto& run : m_runs) {
        if (run->results && !m_context.options.dryRun)
            run->results->abandon();
        m_report.steps.push_back(run->report());
        const Counts& counts = m_report.steps.back().counts;
        written += run->step.type == StepType::Execute ? counts.done : counts.merged();
        routed =
            routed || run->error || (run->step.onError == OnError::Route && m_report.steps.back().counts.failed > 0);
    }
    if (stopped && !landed.isEmpty()) {
        m_report.status = m_report.status == Status::Unknown ? Status::Unknown : Status::Partial;
        m_report.error +=
            u' ' + Tr::tr("Earlier work on %1 is committed. Rows written: %2; rows not written: %3.")
                       .arg(landed.join(u", "), QString::number(written), QString::number(m_report.total().notWritten));
    }
    if (m_undo && (!stopped || !landed.isEmpty() || m_report.status == Status::Unknown))
        m_report.undoFile = m_undo->keep();
    if (m_report.cancelled || !landed.isEmpty())
        m_hope = Hope::None;
    m_report.notices = m_context.notices;
    const Status status = m_report.status;
    m_report.exitCode = !stopped                       ? (routed ? 3 : 0)
                        : status == Status::RolledBack ? 1
                        : status == Status::Invalid    ? 2
                                                       : 4;
}

} // namespace mergedesk

#pragma once

#include "apply/job_locks.h"
#include "apply/undo_recorder.h"
#include "run/schedule.h"

namespace mergedesk {

/// One try at a job: its steps in order, then the commit, or a rollback.
class JobRun {
public:
    /// Why another try might succeed: it would know of a row that ends the transaction (Replay), it has given
    /// way to another session (GiveWay), or the cause was a lock timeout or a lost connection (Retry).
    enum class Hope : std::uint8_t { None, Replay, GiveWay, Retry };

    /// `memories` are from the try before, or empty. `wait` spans the tries that give way.
    JobRun(const Job& job, const Environment& environment, const RunOptions& options, Canceller& canceller,
           std::vector<ReplayMemory> memories, int retriesUsed, LockWait& wait);

    Report run();
    Hope hope() const { return m_hope; }
    const std::vector<ReplayMemory>& memories() const { return m_context.memories; }
    /// The step that was at work last, with its parameters filled in where they can be.
    Step lastStep() const;

private:
    void runSteps();
    void prepareEarly();
    void prepare(StepRun& run);
    /// Prepares a step at its turn, where that is needed. False if it cannot run.
    bool prepareLate(StepRun& run);
    void runGroups(MergeGroups groups);
    /// Compares what it can of these groups before any of them is written.
    void compareAhead(MergeGroups groups);
    /// Compares those of the merges that have not been, and finds their rows to delete.
    void compare(const std::vector<MergeStep*>& merges, const std::vector<const StepRun*>& earlier);
    void runMerges(const std::vector<MergeStep*>& merges);
    /// Says so where a merge reads what an earlier step would have written. False if that rules out comparing it.
    bool noticeUnwrittenSources(const std::vector<MergeStep*>& merges);
    /// Runs work that belongs to one step, applying its continueOnError.
    void guarded(StepRun& run, const std::function<void()>& work);
    /// Runs work in which a brief wait for a lock may fail. Then the job starts again, until the lock timeout.
    void givingWay(const std::function<void()>& work);
    void finished(StepRun& run);
    void commit();
    void stop(const Diagnostic& error, Status status);
    void stop(const ServerError& error);
    void finishReport();

    RunContext m_context;
    int m_retriesUsed;
    StepRuns m_runs;
    std::optional<UndoRecorder> m_undo;
    LockWait& m_wait;
    JobLocks m_locks{m_wait};
    /// The merges that are compared, and whose turn is still to come.
    std::vector<MergeStep*> m_ahead;
    /// The steps that have had their turn.
    std::vector<const StepRun*> m_finished;
    /// Some step has bad rows that stop the run. Later merges are only checked, so that all bad rows are named.
    bool m_doomed = false;
    /// Says which step with continueOnError could not be undone.
    Diagnostic m_halfDone;
    Hope m_hope = Hope::None;
    Report m_report;
};

} // namespace mergedesk

#pragma once

#include "apply/row_locks.h"

namespace mergedesk {

class UndoRecorder;

/// Opens the transaction in which a table is compared. Where the plan locks the table, it does that first.
void beginComparing(const Merge& merge);
/// Waits until no other run is writing these tables. Batches take their own turns.
void takeTurnsAt(std::vector<const Merge*> merges);

/// The locks of a job's change sets that are written in one transaction.
class JobLocks {
public:
    /// `wait` spans the job's tries.
    explicit JobLocks(LockWait& wait) : m_wait(wait) {}
    ~JobLocks() { m_wait.stopWatching(); }
    Q_DISABLE_COPY_MOVE(JobLocks)

    /// Call it once a set's deletes are known. `undo` may be null.
    void add(ChangeSet& changes, const UndoRecorder* undo);
    /// For people: what writing the set locks. Empty where it has nothing to write.
    QStringList notes(const ChangeSet& changes) const;

    /// Locks the rows of `due`, and compares again those that have changed. If that is any row at all, it also locks
    /// those of `later`, while giving way still costs nothing. `sessions` are all of the job's.
    void lock(const std::vector<ChangeSet*>& due, const std::vector<ChangeSet*>& later,
              const std::vector<Session*>& sessions);
    /// Has the sessions that hold locks give way, as long as the job can start again; after a commit it must wait.
    void limitWaits(const std::vector<Session*>& sessions);

private:
    LockWait& m_wait;
    std::map<const ChangeSet*, RowLocks> m_locks;
    /// The transaction of each session that has locked rows.
    std::map<const Session*, int> m_locking;
};

} // namespace mergedesk

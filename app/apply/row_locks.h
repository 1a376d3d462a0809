#pragma once

#include "apply/lock_wait.h"
#include "diff/change_set.h"
#include "plan/sql/locking.h"

namespace mergedesk {

/// Locks the target rows of a change set, and finds those that are no longer as they were compared.
class RowLocks {
public:
    using Rows = std::vector<std::int64_t>;
    /// Which of the set's rows: its chosen inserts and updates, and these of its deletes.
    struct Scope {
        bool writes = true;
        std::optional<RowChoice> deletes;
    };

    /// `numberedByRange` are the actions whose rows call for LockNeeds::numbers.
    RowLocks(ChangeSet& changes, RowActions numberedByRange);

    ChangeSet& changes() const { return m_changes; }
    /// Empty where nothing is to be written.
    std::optional<LockNeeds> needs(const Scope& scope) const;
    bool areHeld() const { return m_transaction != 0 && m_transaction == m_session.transaction(); }

    /// Waits for rows that earlier tries did not get, since a busy row may never be free for a try that does not queue.
    /// With `holdsNothing` that is safe, so it waits even for a row that was locked only once.
    void queueForContested(LockWait& wait, bool holdsNothing);
    /// It changes nothing but locks, so after a conflict it is enough to roll back and call it again.
    void take(const Scope& scope, LockWait& wait);
    /// Brings the change set and its results up to date with the locked rows.
    void compareAgain();

    /// Those of these new rows whose key the table has by now, locked.
    Rows lockMatchesOf(const Rows& inserts);

private:
    /// By row number: the target rows that it matches, and whether one of them is stale.
    struct Match {
        std::int64_t row = 0;
        int count = 1;
        bool stale = false;
    };
    using Matches = std::vector<Match>;

    Matches read(RowAction action, const RowChoice& rows, std::optional<RowLock::Mode> mode, bool gaps = false);
    /// Locks all the rows, or throws before the wait can harm whoever holds one. `busy` of them may be locked.
    Matches insist(RowAction action, const RowChoice& rows, std::size_t busy = 1, bool gaps = false);
    /// `expected` is how many rows are due, where that is known.
    void lock(RowAction action, const RowChoice& rows, std::optional<std::int64_t> expected, Contention& met);
    void lockNewKeys(bool gaps);
    void lockTable(LockWait& wait);
    void stopMaintenance();
    void noteStale(const Matches& matches);

    ChangeSet& m_changes;
    const MergePlan& m_plan;
    Session& m_session;
    RowActions m_numberedByRange;
    /// The transactions that hold the rows, and the table.
    int m_transaction = 0;
    int m_tableTransaction = 0;

    Rows m_stale;
    /// Rows to update whose target row has gone, and rows that match several by now.
    Rows m_gone;
    Rows m_ambiguous;
    /// The results show values of updated rows that were read before the locks.
    bool m_valuesAreOld = false;
};

} // namespace mergedesk

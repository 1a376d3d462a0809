#pragma once

#include "diff/change_set.h"

#include <map>

namespace mergedesk {

/// A guard stops the run. The transaction is still usable.
class GuardError : public Error {
public:
    using Error::Error;
};

/// Runs programs on the change sets of their tables. Throws GuardError where one aborts.
class Executor {
public:
    /// Only `write` changes a target. A program without op::Write needs none.
    using Writing = std::function<void(ChangeSet&, const op::Write&)>;

    explicit Executor(std::vector<ChangeSet*> sets, Writing write = {});

    void run(const Program& program);
    std::int64_t sum(const std::vector<op::Term>& terms);

private:
    ChangeSet& setOf(const MergePlan* plan) const;
    static bool isNeeded(const Instruction& instruction, ChangeSet& changes);
    bool isCleared(const RowCheck& check, ChangeSet& changes);

    void run(const op::Heading& /*heading*/, ChangeSet& /*changes*/) {}
    static void run(const op::Run& run, ChangeSet& changes);
    static void run(const op::Analyse& analyse, ChangeSet& changes);
    static void run(const op::Classify& classify, ChangeSet& changes);
    static void run(const op::FindDeletes& find, ChangeSet& changes);
    static void run(const op::Record& record, ChangeSet& changes);
    static void run(const op::KeepWrites& keep, ChangeSet& changes);
    void run(const op::Reject& reject, ChangeSet& changes);
    void run(const op::RejectSwaps& swaps, ChangeSet& changes);
    static void run(const op::AbortIf& abort, ChangeSet& changes);
    void run(const op::Repeat& repeat, ChangeSet& changes);
    static void run(const op::EndChecks& end, ChangeSet& changes);
    void run(const op::Write& write, ChangeSet& changes) { m_write(changes, write); }
    void run(const op::Apply& apply, ChangeSet& changes);

    std::vector<ChangeSet*> m_sets;
    Writing m_write;
    /// By RowCheck::suspects: it found no row. That stays true for as long as rows only leave the changes table.
    QHash<QString, bool> m_cleared;
    /// Of the op::Repeat that is running.
    int m_pass = 0;
    bool m_passHasRejected = false;
};

} // namespace mergedesk

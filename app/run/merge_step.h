#pragma once

#include "apply/pacer.h"
#include "diff/diff.h"
#include "run/step_run.h"

#include <deque>

namespace mergedesk {

/// Plans a merge, or throws InvalidError with every problem.
MergePlan requirePlan(const Step& step, const PlanInput& input);

/// A merge step: its source, and its table, or with `tableFrom` each of its tables.
class MergeStep final : public StepRun {
public:
    /// Without `creates`, preparing it only plans.
    MergeStep(RunContext& context, std::size_t index, bool creates) : StepRun(context, index), m_creates(creates) {}

    Session* writesTo() const override { return m_session; }
    const std::deque<Merge>& merges() const { return m_merges; }
    /// Null unless it commits in batches.
    Pacer* pacer() { return m_pacer ? &*m_pacer : nullptr; }
    /// Whether its source or lookups read a table that the other step writes.
    bool reads(const MergeStep& other, bool withLookups = true) const;
    /// Whether the other step's writes may change the result of its diff, directly or through what the server does
    /// with them.
    bool mayDependOn(const MergeStep& other) const;
    /// Makes it run the reviewed rows, and fail those whose writes would now differ. `earlier` are the steps that have
    /// run, whose writes the comparison could not see.
    void follow(const Review& review, const std::vector<const StepRun*>& earlier);

    /// Its source, for each of its tables. Call it once, at the step's turn.
    std::vector<DiffSource> sources();
    /// Compares its tables. The step owns the change sets.
    void compare();
    bool isCompared() const { return m_compared; }
    std::vector<ChangeSet*> changeSets();

    /// A compare step of this job has set the source's flags.
    bool flagsAreMissing = false;

private:
    void plan() override;
    void findTables();
    /// Empty where the row names none of the step's tables.
    QString tableOf(const Batch& rows, std::size_t row) const;
    /// Fails the rows that name no table, and returns the number of the first, or 0.
    std::int64_t rejectStrays();

    bool m_creates;
    bool m_compared = false;
    Session* m_session = nullptr;
    std::deque<Merge> m_merges;
    std::deque<ChangeSet> m_changes;
    std::vector<Table> m_tables;
    std::size_t m_tableField = 0;
    /// With `tableFrom`: the table that each value of the field names, or an empty name.
    QHash<QString, QString> m_tableOf;
    std::shared_ptr<Recording> m_recording;
    std::optional<Reviewer> m_reviewer;
    std::optional<Pacer> m_pacer;
};

} // namespace mergedesk

#pragma once

#include "run/schedule.h"

// What a script cannot do. Each call that refuses throws InvalidError.
namespace mergedesk {

[[noreturn]] void refuseStep(const StepRun& run, const QString& why, Remedy remedy = Remedy::None);

/// Refuses what is plain from a step's settings. Its parameters must be filled in.
void requireScriptable(const StepRuns& runs, const StepRun& run);

/// Refuses a merge whose result depends on what a saved definition does not say.
void requireEnoughDefinition(const MergeStep& merge);

/// The steps that a script has run by some point, and that the export has not.
class EarlierWrites {
public:
    void add(const StepRun& run) { m_runs.push_back(&run); }
    /// Whether they may have changed what the source gives.
    bool reach(const StepRun& reader, const SourceSpec& source) const;
    /// Refuses a step that needs, at the time of the export, rows that they may change.
    void requireUnreached(const StepRun& reader) const;

private:
    std::vector<const StepRun*> m_runs;
};

} // namespace mergedesk

#pragma once

#include "run/merge_step.h"

// Which steps run, when they can be prepared, and in what order.
namespace mergedesk {

using StepRuns = std::vector<std::unique_ptr<StepRun>>;

/// A run for each of the job's steps. Those that are switched off, or use the output of one that is, are disabled.
/// Without `creates`, preparing a merge only plans it.
StepRuns makeStepRuns(RunContext& context, bool creates);

/// Its source file is an earlier step's output.
bool readsOutput(const StepRuns& runs, std::size_t index);
/// An earlier step may create or change its tables.
bool followsDdl(const StepRuns& runs, std::size_t index);

/// Merges that follow each other. Those of a group can be checked and written together, parents first.
using MergeGroups = std::span<const std::vector<MergeStep*>>;

/// The merges that can be compared before any of these groups is written, since no earlier one of them can change
/// what they read. It looks no further than a step that commits in batches.
std::vector<MergeStep*> comparableAhead(MergeGroups groups);

/// What to do with the steps as their turns come.
struct Turns {
    /// Prepares the step, where that is still needed. False if it cannot run.
    std::function<bool(StepRun&)> prepare;
    std::function<void(MergeGroups)> merge;
    std::function<void(SimpleStep&)> run;
};

/// Gives each step that is not disabled its turn: as listed, or each stretch of merges in foreign-key order.
void takeTurns(const StepRuns& runs, const Turns& turns);

} // namespace mergedesk

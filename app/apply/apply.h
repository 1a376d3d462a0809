#pragma once

#include "apply/replay.h"
#include "apply/validation.h"

namespace mergedesk {

class Pacer;
class UndoRecorder;

/// What writing needs besides the rows.
struct ApplyContext {
    /// The merges before these.
    const EarlierMerges& earlier;
    /// By step.
    std::vector<ReplayMemory>& memories;
    /// Null where no undo is recorded.
    UndoRecorder* undo = nullptr;
    /// Throws if the step's failed rows are to stop the run.
    std::function<void()> requireNoFailures;
    /// Null unless the step commits in batches.
    Pacer* pacer = nullptr;
};

/// Keeps other writers off a table from before its diff until the commit. Batches take their own locks instead.
void lockTarget(const Merge& merge);

/// Writes validated change sets. A row that the server refuses fails alone. Only a step with `commitSize` is committed
/// here; it must be the only step among them.
void apply(const std::vector<Writes>& validated, const ApplyContext& context);

} // namespace mergedesk

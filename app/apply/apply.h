#pragma once

#include "apply/replay.h"
#include "apply/validation.h"

namespace mergedesk {

class Pacer;
class UndoRecorder;
class Writer;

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

/// Writes validated change sets, whose rows are locked. A row that the server refuses fails alone. Only a step with
/// `commitSize` takes its locks and is committed here; it must be the only step among them.
void apply(const std::vector<Writes>& validated, const ApplyContext& context);

/// Ends a table's writes, or a batch's. A new row whose key another session has inserted meanwhile is compared again
/// and written; the other refused rows fail.
void finishWrites(Writer& writer, const ApplyContext& context);

} // namespace mergedesk

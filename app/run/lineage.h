#pragma once

#include "run/writer.h"

namespace mergedesk {

/// Whether the statement must take its rows a generation at a time, because the table refers to itself and the server
/// checks after every row.
bool needsGenerations(const MergePlan& plan, const WriteStatement& statement);

/// Calls `visit` with the numbers of a child and its parent, among the rows to write or, with `deletes`, to delete.
void forEachLink(MergeWork& work, bool deletes, const std::function<void(std::int64_t, std::int64_t)>& visit);

/// The rows in groups that can each be written at once: parents first, or for a delete children first.
std::vector<std::vector<PendingRow>> generations(MergeWork& work, const WriteStatement& statement,
                                                 std::vector<PendingRow> rows);

/// Fails at once all that descend from the rows which `check` has just failed, and which are not yet purged.
void failDescendants(MergeWork& work, const RowCheck& check);

} // namespace mergedesk

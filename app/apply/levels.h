#pragma once

#include "apply/writer.h"

// The order of writes in a table that refers to itself.

namespace mergedesk {

/// Calls `visit` with the numbers of a child and its parent, among the rows to write or, with `deletes`, to delete.
void forEachLink(ChangeSet& changes, bool deletes, const std::function<void(std::int64_t, std::int64_t)>& visit);

/// The rows in groups that can each be written at once: parents first, or with `deletes` children first.
std::vector<std::vector<PendingRow>> levels(ChangeSet& changes, bool deletes, std::vector<PendingRow> rows);

} // namespace mergedesk

#pragma once

#include "diff/change_set.h"

// From the actions in a change set to the outcomes and values in its results.

namespace mergedesk {

struct Meaning {
    Outcome outcome = Outcome::Unchanged;
    bool matched = false;
};

Meaning meaningOf(RowAction action, const MergePlan& plan);

/// Lists the chosen rows of the changes table, and fails those that are not as they were reviewed.
void recordChanges(ChangeSet& changes);

/// The same for the rows to delete.
void recordDeletes(ChangeSet& changes);

/// Counts rows in the results, unless they are listed there.
void recordCounts(const Merge& merge, const ActionCounts& counts);

} // namespace mergedesk

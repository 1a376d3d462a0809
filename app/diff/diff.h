#pragma once

#include "diff/change_set.h"

namespace mergedesk {

/// Compares a source with its target, inside the session's open transaction. Writes only to temporary tables.
/// Throws GuardError where a guard stops the run.
ChangeSet diff(const Merge& merge, const DiffSource& source);

/// The first half of diff(): chooses a strategy and stages the rows, with those of one key combined where the plan
/// asks for that.
ChangeSet stage(const Merge& merge, const DiffSource& source);

/// Replaces the staged rows of each repeated key with what they would leave if they were applied in order.
void combineDuplicates(ChangeSet& changes);

} // namespace mergedesk

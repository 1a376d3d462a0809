#pragma once

#include "diff/change_set.h"

// Rows that fail because of other rows of the same table. SQL gives the links, and they are followed here.

namespace mergedesk {

/// Fails the updates that wait in a cycle for each other's unique values. Their end state is valid, but a server that
/// checks each row takes them in no order. Going by way of another value would fire triggers and cascades with it.
/// `checks` are from waitChecks().
void failSwaps(ChangeSet& changes, const std::vector<RowCheck>& checks);

/// Fails at once all that descend from the rows which `check` has just failed, and which are not yet purged.
void failDescendants(ChangeSet& changes, const RowCheck& check);

} // namespace mergedesk

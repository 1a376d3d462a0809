#pragma once

#include "run/merge_work.h"

namespace mergedesk {

/// Fails the updates that wait in a ring for each other's unique values. Their end state is valid, but a server that
/// checks each row takes them in no order. Going by way of another value would fire triggers and cascades with it.
/// `checks` are from waitChecks().
void failSwaps(MergeWork& work, const std::vector<RowCheck>& checks);

} // namespace mergedesk

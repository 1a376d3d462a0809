#pragma once

#include "diff/change_set.h"

namespace mergedesk {

/// Replaces the staged rows of each repeated key with what they would leave if they were
/// applied in order.
void combineDuplicates(ChangeSet& changes);

} // namespace mergedesk

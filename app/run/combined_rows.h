#pragma once

#include "run/merge_work.h"

namespace mergedesk {

/// Where the plan combines rows: replaces the staged rows of each repeated key with what they would leave if they were
/// applied in order.
void combineDuplicates(MergeWork& work);

} // namespace mergedesk

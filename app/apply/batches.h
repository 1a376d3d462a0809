#pragma once

#include "apply/apply.h"
#include "apply/writer.h"

namespace mergedesk {

/// Writes a table `commitSize` rows at a time, and commits each batch once it has been compared and checked again.
void applyInBatches(Writer& writer, const ApplyContext& context);

} // namespace mergedesk

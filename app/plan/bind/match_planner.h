#pragma once

#include "plan/bind/operands.h"

namespace mergedesk {

/// Fills in the plan's match and locator from its step's `key` or `condition`. A key's field is added to the mapping.
void planMatch(MergePlan& plan, Operands& operands);

} // namespace mergedesk

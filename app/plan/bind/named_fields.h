#pragma once

#include "job/job.h"

namespace mergedesk {

/// Every source field and path that a step's settings name, in its SQL too, less those that its lookups add.
QStringList namedFields(const Step& step);

} // namespace mergedesk

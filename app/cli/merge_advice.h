#pragma once

#include "values/remedy.h"

namespace mergedesk {

/// Words a remedy with the flags of `merge`, which has no job file.
QString mergeAdvice(Remedy remedy);

} // namespace mergedesk

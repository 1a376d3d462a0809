#pragma once

#include "values/remedy.h"

namespace mergedesk {

/// Words a remedy with the names of the window's controls.
QString windowAdvice(Remedy remedy);

} // namespace mergedesk

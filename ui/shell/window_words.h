#pragma once

#include "system/language.h"

namespace mergedesk {

/// Names the window's controls in place of a job file's settings.
const Wording& windowWords();

} // namespace mergedesk

#pragma once

#include "job/job.h"

#include <functional>

namespace mergedesk {

/// Passes each path in the job through `change`: sources, outputs, SQLite databases, certificates and keys.
void changePaths(Job& job, const std::function<QString(const QString&)>& change);

} // namespace mergedesk

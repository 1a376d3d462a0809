#pragma once

#include "run/run.h"

namespace mergedesk {

/// Passes each path in the job through `change`: sources, outputs, SQLite databases, certificates and keys.
void changePaths(Job& job, const std::function<QString(const QString&)>& change);

/// The absolute paths of a job's source files and SQLite databases, as far as they are known before it runs.
QStringList filesReadBy(const Job& job, const Environment& environment);

/// Throws InvalidError if writing `path` would replace one of `inputs`, by whatever name.
void refuseOverwriting(const QString& path, const QStringList& inputs);

} // namespace mergedesk

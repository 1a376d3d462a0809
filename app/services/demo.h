#pragma once

#include <QString>

namespace mergedesk {

/// Writes a sample SQLite database, a source file and a job into `folder`, and returns the job's path.
/// Throws InvalidError rather than overwrite a file.
QString writeDemo(const QString& folder);

} // namespace mergedesk

#pragma once

#include "bundle/bundle.h"

namespace mergedesk {

/// A folder beside the bundle, named after it, that does not exist yet.
QString unpackingFolder(const QString& bundle);
/// Makes the folder, with the bundle's files and its job, so that the job can be edited and saved like any other.
/// Its databases and outputs stay beside the bundle. Returns the job's path. Throws Error.
QString unpackInto(const OpenedJob& bundle, const QString& folder);

} // namespace mergedesk

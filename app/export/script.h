#pragma once

#include "services/inspect.h"

// A job as a script for its server's own client: its data, its guards and its writes, in one transaction.
namespace mergedesk {

/// By step, as RunOptions has them.
using Reviews = std::map<std::size_t, Review>;

/// Reads the job's sources and writes to no target. `out` gets the script in parts, and only once all of it is known.
/// Returns notices. Throws InvalidError for what a script cannot do, and Error for bad rows under "stop".
QStringList writeScript(const Job& job, const Environment& environment, const SqlOptions& options, Canceller& canceller,
                        const std::function<void(const QByteArray&)>& out, const Reviews& reviews = {});

/// The same into a file, which appears whole or not at all.
QStringList saveScript(const Job& job, const Environment& environment, const SqlOptions& options, Canceller& canceller,
                       const QString& path, const Reviews& reviews = {});

} // namespace mergedesk

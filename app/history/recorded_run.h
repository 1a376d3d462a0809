#pragma once

#include "run/run.h"

namespace mergedesk {

/// As runJob(), and keeps a real run in the history with its results and, where it can have one, its undo.
Report runAndRecord(const Job& job, const Environment& environment, RunOptions options, Canceller& canceller,
                    const QString& title);

} // namespace mergedesk

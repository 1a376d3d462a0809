#pragma once

#include "results/report.h"
#include "widgets/banner.h"

namespace mergedesk {

/// What a Compare or an Execute came to, for a banner. `merging` says that the job has no other steps than merges.
std::pair<Banner::Kind, QString> verdictOf(const Report& report, bool dryRun, bool merging);

/// How many rows a review excludes, and how many values it edits.
QString reviewText(std::int64_t rows, std::int64_t values);

} // namespace mergedesk

#pragma once

#include "results/report.h"
#include "widgets/banner.h"

namespace mergedesk {

/// The result of a Compare or an Execute, for a banner. `merging` means that all of the job's steps are merges.
std::pair<Banner::Kind, QString> runStatusOf(const Report& report, bool dryRun, bool merging);

/// How many rows a review excludes, and how many values it edits.
QString reviewText(std::int64_t rows, std::int64_t values);

} // namespace mergedesk

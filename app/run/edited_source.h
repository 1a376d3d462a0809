#pragma once

#include "diff/reviewer.h"
#include "source/source.h"

namespace mergedesk {

/// The source as it was compared, with the review's edits and only its own `fields`, for lookups to add theirs again.
std::unique_ptr<Source> reviewedSource(const Review& review, const std::vector<Field>& fields);

/// A source whose last `results` fields a lookup has just added, with the review's edits to them.
std::unique_ptr<Source> reviewedLookup(const Review& review, std::unique_ptr<Source> source, std::size_t results);

} // namespace mergedesk

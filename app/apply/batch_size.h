#pragma once

#include <cstdint>

namespace mergedesk {

/// The size of the first batch under "commitSize": "auto".
constexpr std::int64_t firstBatchSize = 100;

/// A size that brings batches closer to half a second, after one that was to have `size` rows took `seconds` for
/// `rows`.
std::int64_t nextBatchSize(std::int64_t size, std::int64_t rows, double seconds);

} // namespace mergedesk

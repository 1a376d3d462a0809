#include "apply/batch_size.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {

std::int64_t nextBatchSize(std::int64_t size, std::int64_t rows, double seconds)
{
    constexpr double wantedSeconds = 0.5;
    // Over a slow link the round trips alone can take that long, and smaller batches would only add more of them.
    constexpr std::int64_t smallest = 50;
    constexpr std::int64_t largest = 1'000'000;
    // A batch that ran out of rows is mostly overhead, and tells little about a full one.
    if (rows < size && seconds <= wantedSeconds)
        return size;
    const double ideal = double(rows) * wantedSeconds / std::max(seconds, 1e-6);
    // Going half the way, one odd batch at most halves or doubles the size.
    const double next = std::min((double(size) + ideal) / 2, double(size) * 2);
    return std::clamp<std::int64_t>(std::llround(next), smallest, largest);
}

} // namespace mergedesk

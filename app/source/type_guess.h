#pragma once

#include "source/source.h"

#include <functional>

namespace mergedesk {

/// How a server stores the types that are proposed for new columns.
struct TypeLimits {
    /// The type that a column really gets when it is declared with this one.
    std::function<ColumnType(const ColumnType&)> stored = [](const ColumnType& type) { return type; };
    /// Otherwise a decimal is kept as a float, which is sure to hold only 15 digits.
    bool exactDecimals = true;
};

/// Reads the source to its end, and gives for each field a column type that holds all of its values unchanged, with
/// room to grow. A typed field keeps its type. `betweenBatches` may throw to stop the reading.
std::vector<ColumnType> guessTypes(Source& source, const std::function<void()>& betweenBatches,
                                   const TypeLimits& limits = {});

} // namespace mergedesk

#pragma once

#include "values/batch.h"

#include <algorithm>

namespace mergedesk {

struct RowHash {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    bool operator==(const RowHash&) const = default;

    struct Hasher {
        std::size_t operator()(const RowHash& hash) const { return hash.low; }
    };
};

std::uint64_t hashBytes(std::string_view bytes);

/// 0, 1, 2 and so on.
std::vector<std::size_t> firstColumns(std::size_t count);

/// Hashes chosen cells of rows. NULL and absent are alike, and unlike any text.
class RowHasher {
public:
    explicit RowHasher(std::vector<std::size_t> columns);
    /// The first columns.
    explicit RowHasher(std::size_t count) : RowHasher(firstColumns(count)) {}
    RowHash operator()(const Batch& rows, std::size_t row);
    std::uint64_t shortHash(const Batch& rows, std::size_t row);
    bool allGiven(const Batch& rows, std::size_t row) const
    {
        return std::ranges::all_of(m_columns, [&](std::size_t column) { return rows.at(row, column).given(); });
    }

private:
    /// With the seed to hash them by.
    std::pair<std::string_view, std::uint64_t> bytesOf(const Batch& rows, std::size_t row);

    std::vector<std::size_t> m_columns;
    /// The columns again, as the first and the number of each stretch.
    std::vector<std::pair<std::size_t, std::size_t>> m_runs;
    std::string m_bytes;
};

} // namespace mergedesk

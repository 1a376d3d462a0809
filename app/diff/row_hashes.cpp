#include "diff/row_hashes.h"

#include <QRandomGenerator>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <numeric>

namespace mergedesk {

namespace {

/// New for each process, so that no data can be made to collide.
const std::uint64_t processSeed = QRandomGenerator::system()->generate64();

} // namespace

RowHasher::RowHasher(std::vector<std::size_t> columns) : m_columns(std::move(columns))
{
    for (const std::size_t column : m_columns) {
        if (m_runs.empty() || m_runs.back().first + m_runs.back().second != column)
            m_runs.emplace_back(column, 0);
        ++m_runs.back().second;
    }
}

std::pair<std::string_view, std::uint64_t> RowHasher::bytesOf(const Batch& rows, std::size_t row)
{
    // The lengths go into the seed, so that cells which lie side by side in the batch are hashed where they are.
    constexpr std::uint64_t scatter = 0x9e3779b97f4a7c15;
    std::uint64_t seed = processSeed;
    for (const std::size_t column : m_columns) {
        const Cell cell = rows.at(row, column);
        seed = (seed ^ (seed >> 32) ^ (cell.text.size() + std::size_t(cell.given()))) * scatter;
    }
    if (m_runs.size() == 1)
        return {rows.bytes(row, m_runs[0].first, m_runs[0].second), seed};
    m_bytes.clear();
    for (const auto& [first, count] : m_runs)
        m_bytes += rows.bytes(row, first, count);
    return {m_bytes, seed};
}

RowHash RowHasher::operator()(const Batch& rows, std::size_t row)
{
    const auto [bytes, seed] = bytesOf(rows, row);
    const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
    return {hash.low64, hash.high64};
}

std::uint64_t RowHasher::shortHash(const Batch& rows, std::size_t row)
{
    const auto [bytes, seed] = bytesOf(rows, row);
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hashBytes(std::string_view bytes)
{
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), processSeed);
}

std::vector<std::size_t> firstColumns(std::size_t count)
{
    std::vector<std::size_t> columns(count);
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

} // namespace mergedesk

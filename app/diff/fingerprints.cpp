#include "diff/fingerprints.h"

#include "diff/json_hash.h"

#include <algorithm>

namespace mergedesk {

Fingerprinter::Fingerprinter(const SievePlan& plan, const std::vector<std::size_t>& columns, bool apart)
    : m_keys(columns.begin(), columns.begin() + std::ptrdiff_t(plan.keyFields)), m_hashKey(m_keys), m_hashValues(0)
{
    std::vector<std::size_t> together;
    for (std::size_t place = plan.keyFields; place < columns.size(); ++place) {
        if (apart && std::ranges::binary_search(plan.unsure, place))
            m_apart.push_back({columns[place], std::ranges::binary_search(plan.parsedJson, place)});
        else
            together.push_back(columns[place]);
    }
    m_hashValues = RowHasher(together);
}

std::uint64_t Fingerprinter::hashOf(const Cell& cell, bool byMeaning)
{
    if (!cell.given())
        return cell.state == Cell::Absent ? 0 : 2;
    return (byMeaning ? hashJson(cell.text) : hashBytes(cell.text)) | 1;
}

Fingerprint Fingerprinter::operator()(const Batch& rows, std::size_t row, bool withValues)
{
    if (!std::ranges::all_of(m_keys, [&](std::size_t key) { return rows.at(row, key).given(); }))
        return {};
    return Fingerprint::of(m_hashKey(rows, row), withValues ? m_hashValues.shortHash(rows, row) : 0);
}

} // namespace mergedesk

#include "diff/fingerprints.h"

#include "values/json_text.h"

#include <algorithm>
#include <array>

namespace mergedesk {
namespace {

std::uint64_t hashInOrder(std::uint64_t first, std::uint64_t second)
{
    const std::array both{first, second};
    return hashBytes({reinterpret_cast<const char*>(both.data()), sizeof(both)});
}

/// Takes one value off the front of valid JSON, and hashes it without regard to white space or to the order of an
/// object's members.
std::uint64_t takeJsonHash(std::string_view& json, int depth)
{
    const auto skipSeparators = [&] { json.remove_prefix(std::min(json.find_first_not_of(" \t\r\n,:"), json.size())); };
    skipSeparators();
    const char opener = json.empty() ? '\0' : json.front();
    if ((opener == '{' || opener == '[') && depth <= deepestJson) {
        std::uint64_t hash = hashBytes(json.substr(0, 1));
        json.remove_prefix(1);
        for (skipSeparators(); !json.empty() && json.front() != '}' && json.front() != ']'; skipSeparators()) {
            const std::uint64_t item = takeJsonHash(json, depth + 1);
            hash = opener == '[' ? hashInOrder(hash, item) : hash + hashInOrder(item, takeJsonHash(json, depth + 1));
        }
        json.remove_prefix(json.empty() ? 0 : 1);
        return hash;
    }
    std::size_t end = 1;
    if (opener == '"') {
        while (end < json.size() && json[end] != '"')
            end += json[end] == '\\' ? 2 : 1;
        ++end;
    } else { // What nests too deeply is taken as it is, with all that follows.
        end = depth > deepestJson ? json.size() : json.find_first_of(" \t\r\n,]}", 1);
    }
    const std::string_view token = json.substr(0, end);
    json.remove_prefix(token.size());
    return hashBytes(token);
}

} // namespace

Fingerprinter::Fingerprinter(const SievePlan& plan, const std::vector<std::size_t>& columns, bool apart)
    : m_hashKey(std::vector(columns.begin(), columns.begin() + std::ptrdiff_t(plan.keyFields))), m_hashValues(0)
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

std::uint64_t Fingerprinter::hashOf(Cell cell, bool byMeaning)
{
    if (!cell.given())
        return cell.state == Cell::Absent ? 0 : 2;
    return (byMeaning ? takeJsonHash(cell.text, 0) : hashBytes(cell.text)) | 1;
}

Fingerprint Fingerprinter::operator()(const Batch& rows, std::size_t row, bool withValues)
{
    Fingerprint print = Fingerprint::ofKey(m_hashKey, rows, row);
    print.values = withValues && print.key != 0 ? m_hashValues.shortHash(rows, row) : 0;
    return print;
}

} // namespace mergedesk

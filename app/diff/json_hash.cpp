#include "diff/json_hash.h"

#include "diff/row_hashes.h"
#include "values/json_text.h"

#include <array>

namespace mergedesk {
namespace {

std::uint64_t hashInOrder(std::uint64_t first, std::uint64_t second)
{
    const std::array both{first, second};
    return hashBytes({reinterpret_cast<const char*>(both.data()), sizeof(both)});
}

/// Takes one value off the front, with the marks before it.
std::uint64_t takeHashed(std::string_view& json, int depth)
{
    const auto skipMarks = [&] { json.remove_prefix(std::min(json.find_first_not_of(" \t\r\n,:"), json.size())); };
    skipMarks();
    const char opener = json.empty() ? '\0' : json.front();
    if ((opener == '{' || opener == '[') && depth <= deepestJson) {
        std::uint64_t hash = hashBytes(json.substr(0, 1));
        json.remove_prefix(1);
        for (skipMarks(); !json.empty() && json.front() != '}' && json.front() != ']'; skipMarks()) {
            const std::uint64_t item = takeHashed(json, depth + 1);
            hash = opener == '[' ? hashInOrder(hash, item) : hash + hashInOrder(item, takeHashed(json, depth + 1));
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

std::uint64_t hashJson(std::string_view json)
{
    return takeHashed(json, 0);
}

} // namespace mergedesk

#pragma once

#include <algorithm>
#include <vector>

namespace mergedesk {

/// The items in their order, except that each follows those that it `waitsFor`. In a ring, the first goes first.
template <typename Item, typename WaitsFor>
std::vector<Item> inDependencyOrder(std::vector<Item> waiting, WaitsFor waitsFor)
{
    std::vector<Item> ordered;
    while (!waiting.empty()) {
        auto next = std::ranges::find_if(waiting, [&](const Item& item) {
            return std::ranges::none_of(waiting, [&](const Item& other) { return waitsFor(item, other); });
        });
        next = next == waiting.end() ? waiting.begin() : next;
        ordered.push_back(std::move(*next));
        waiting.erase(next);
    }
    return ordered;
}

} // namespace mergedesk

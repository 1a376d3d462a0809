#include "run/ordering.h"

#include "sql/table.h"

#include <algorithm>
#include <map>
#include <set>

namespace mergedesk {
namespace {

/// For each item that is still to be placed, those of the others that it depends on.
using Waiting = std::map<std::size_t, std::map<std::size_t, Dependency>>;

std::set<std::size_t> reachedFrom(std::size_t item, const Waiting& waiting)
{
    std::set<std::size_t> reached;
    for (std::vector<std::size_t> open{item}; !open.empty();) {
        const auto& awaited = waiting.at(open.back());
        open.pop_back();
        for (const auto& [other, dependency] : awaited) {
            if (reached.insert(other).second)
                open.push_back(other);
        }
    }
    return reached;
}

/// Where every item waits: one of a cycle that waits for nothing outside itself.
std::size_t startOfCycle(const Waiting& waiting)
{
    // The smallest set that any item reaches is such a cycle.
    std::set<std::size_t> cycle;
    for (const auto& [item, awaited] : waiting) {
        if (std::set<std::size_t> reached = reachedFrom(item, waiting); cycle.empty() || reached.size() < cycle.size())
            cycle = std::move(reached);
    }
    return std::ranges::min(cycle, {}, [&](std::size_t item) {
        return std::ranges::max_element(waiting.at(item), {}, [](const auto& entry) { return entry.second; })->second;
    });
}

} // namespace

Dependency dependencyOn(const Table& child, const Table& parent)
{
    const auto isNullable = [&](const QString& name) { return child.column(name) && child.column(name)->nullable; };
    Dependency firmest = Dependency::None;
    for (const ForeignKey& key : child.foreignKeys) {
        if (key.parent == parent.name && key.parent != child.name)
            firmest = std::max(firmest, key.deferred                                   ? Dependency::Deferred
                                        : std::ranges::any_of(key.columns, isNullable) ? Dependency::Optional
                                                                                       : Dependency::Required);
    }
    return firmest;
}

std::vector<std::size_t> dependencyOrder(std::size_t count,
                                         const std::function<Dependency(std::size_t, std::size_t)>& dependency)
{
    Waiting waiting;
    for (std::size_t item = 0; item < count; ++item) {
        auto& awaited = waiting[item];
        for (std::size_t other = 0; other < count; ++other) {
            if (const Dependency found = other == item ? Dependency::None : dependency(item, other);
                found != Dependency::None)
                awaited[other] = found;
        }
    }
    std::vector<std::size_t> order;
    while (!waiting.empty()) {
        const auto ready = std::ranges::find_if(waiting, [](const auto& entry) { return entry.second.empty(); });
        order.push_back(ready != waiting.end() ? ready->first : startOfCycle(waiting));
        waiting.erase(order.back());
        for (auto& [item, awaited] : waiting)
            awaited.erase(order.back());
    }
    return order;
}

} // namespace mergedesk

#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace mergedesk {

struct Table;

/// How firmly one item must follow another. A cycle is broken where that matters least.
enum class Dependency : std::uint8_t { None, Deferred, Optional, Required };

/// By the firmest of the foreign keys that lead from one table to another.
Dependency dependencyOn(const Table& child, const Table& parent);

/// The places from 0 to `count` in their order, except that each follows those that it depends on.
std::vector<std::size_t> dependencyOrder(std::size_t count,
                                         const std::function<Dependency(std::size_t, std::size_t)>& dependency);

} // namespace mergedesk

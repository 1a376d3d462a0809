#pragma once

#include <cstdint>
#include <string_view>

namespace mergedesk {

/// A hash of valid JSON that takes no notice of white space, nor of the order of an object's members.
std::uint64_t hashJson(std::string_view json);

} // namespace mergedesk

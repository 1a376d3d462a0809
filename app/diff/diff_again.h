#pragma once

#include "diff/change_set.h"

namespace mergedesk {

/// Compares some rows of a change set again, now that their target rows are locked, and leaves them chosen. Each gets
/// the action and the outcome that it has now, or leaves the set. `rows` are in order. With `alone`, the set's other
/// rows may be written already.
void diffAgain(ChangeSet& changes, std::span<const std::int64_t> rows, bool alone);

} // namespace mergedesk

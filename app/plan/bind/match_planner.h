#pragma once

#include "plan/bind/operands.h"

namespace mergedesk {

/// A `condition`, split at its ANDs.
struct Condition {
    /// The terms that compare one column with fields.
    std::vector<KeyPart> parts;
    /// The other terms, in which each column is written as target.name.
    std::vector<UserSql> others;
};

Condition parseCondition(const UserSql& condition, const Table& table);

/// Fills in the plan's match and locator from its step's `key` or `condition`. A key's field is added to the mapping.
void planMatch(MergePlan& plan, Operands& operands);

} // namespace mergedesk

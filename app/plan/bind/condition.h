#pragma once

#include "plan/bind/user_sql.h"

namespace mergedesk {

/// A `condition`, split at its ANDs.
struct Condition {
    /// The terms that compare one column with fields.
    std::vector<KeyPart> parts;
    /// The others, in which each column is written as target.name.
    std::vector<UserSql> others;
};

Condition parseCondition(const UserSql& condition, const Table& table);

} // namespace mergedesk

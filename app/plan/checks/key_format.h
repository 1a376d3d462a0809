#pragma once

#include "plan/bind/merge_plan.h"

namespace mergedesk {

/// Looks for a stored key that no source value could match, so that its row would be inserted a second time.
struct KeyFormatCheck {
    QString column;
    /// Where there is any such value, they give 1, and one of them.
    QString anySql;
    QString valueSql;
    QString complaint;
};

std::vector<KeyFormatCheck> keyFormatChecks(const MergePlan& plan);

} // namespace mergedesk

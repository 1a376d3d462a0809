#pragma once

#include "plan/bind/merge_plan.h"

namespace mergedesk {

/// The source fields that the plan reads, for any purpose.
QStringList usedFields(const MergePlan& plan);

/// What is worth knowing about a plan, though it does not stop it.
QStringList noticesOf(const MergePlan& plan);

/// What a dry run of the plan cannot predict; empty where it predicts everything.
QString unpredictedNotice(const MergePlan& plan);

} // namespace mergedesk

#pragma once

#include "run/step_source.h"

namespace mergedesk {

/// Throws InvalidError if this user would read a mask in place of one of these columns.
void requireUnmasked(const Table& table, const QStringList& columns);
/// Checks these fields of a source table, and those that the step's lookups match on.
void requireUnmasked(const StepSource& source, const Step& step, const QStringList& fields);
/// Checks the fields that a merge uses, and the target's columns that it reads.
void requireUnmasked(const StepSource& source, const MergePlan& plan);

} // namespace mergedesk

#pragma once

#include "plan/merge_plan.h"

namespace mergedesk {

/// Lays out the plan's temporary tables. The step's index keeps their names apart from other steps'.
void planWorkingTables(MergePlan& plan, const PlanInput& input);

/// Names a table. Its columns must be final, since the name may depend on them.
void nameWorkingTable(TempTable& table, const Dialect& dialect, const QString& name);

Column workingColumn(const QString& name, const ColumnType& type, const QString& collation = {});

} // namespace mergedesk

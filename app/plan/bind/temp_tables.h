#pragma once

#include "plan/bind/merge_plan.h"

namespace mergedesk {

/// Lays out the plan's temporary tables. The step's index keeps their names apart from other steps'.
void planTempTables(MergePlan& plan, const PlanInput& input);

/// Names a table. Its columns must be final, since the name may depend on them.
void nameTempTable(TempTable& table, const Dialect& dialect, const QString& name);

Column tempColumn(const QString& name, const ColumnType& type, const QString& collation = {});

} // namespace mergedesk

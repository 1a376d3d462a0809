#pragma once

#include "plan/bind/merge_plan.h"

// Decides for which rows a constraint can be checked before the write.
namespace mergedesk {

/// Whether the value that a write leaves in the column is known beforehand.
bool knownOnInsert(const PlannedColumn& planned);
bool knownOnUpdate(const PlannedColumn& planned);

/// The actions of the rows that could break a rule on these columns, and whose values in them are known.
RowActions actionsToCheck(const MergePlan& plan, const QStringList& columns);

/// Whether a plain unique index lets no two rows agree in all of these columns, NULLs aside.
bool isUniqueIn(const Table& table, const QStringList& columns);

/// False for an index that is not unique, and for one that distinct merge keys already satisfy.
bool needsUniqueCheck(const MergePlan& plan, const Index& index);

/// The type that holds the column's value after the write, before it is known to fit.
ColumnType endType(const MergePlan& plan, const PlannedColumn& planned);

} // namespace mergedesk

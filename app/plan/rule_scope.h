#pragma once

#include "plan/merge_plan.h"

// Decides for which rows a constraint can be checked before the write.
namespace mergedesk {

/// What classification finds for a source row. The changes table holds these words.
namespace verdict {
inline const QString insert = u"insert"_s;
/// An insert that leaves its identity to the server.
inline const QString generate = u"generate"_s;
inline const QString update = u"update"_s;
inline const QString remove = u"delete"_s;
inline const QString same = u"same"_s;
/// It differs from its target row, but a filter or a switch excludes it.
inline const QString skip = u"skip"_s;
/// It is new, but a filter or a switch excludes it.
inline const QString pass = u"pass"_s;
/// It is flagged as new, and is not.
inline const QString exists = u"exists"_s;
/// It is flagged as changed or deleted, and has no target row.
inline const QString absent = u"absent"_s;
/// Its target row does not hold what it expects.
inline const QString conflict = u"conflict"_s;
/// The server has staged it, and one of its values may not fit.
inline const QString doubtful = u"doubtful"_s;
} // namespace verdict

/// An action as SQL.
QString word(const QString& verdict);

/// Whether the value that a write leaves in the column is known beforehand.
bool knownOnInsert(const PlannedColumn& planned);
bool knownOnUpdate(const PlannedColumn& planned);

/// The actions of the rows that could break a rule on these columns, and whose values in them are known.
QStringList actionsToCheck(const MergePlan& plan, const QStringList& columns);

/// Whether a plain unique index lets no two rows agree in all of these columns, NULLs aside.
bool isUniqueIn(const Table& table, const QStringList& columns);

/// False for an index that is not unique, and for one that distinct merge keys already satisfy.
bool needsUniqueCheck(const MergePlan& plan, const Index& index);

/// The type that holds the column's value after the write, before it is known to fit.
ColumnType endType(const MergePlan& plan, const PlannedColumn& planned);

} // namespace mergedesk

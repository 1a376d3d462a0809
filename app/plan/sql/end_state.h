#pragma once

#include "plan/checks/checks.h"

// The table as the writes would leave it: which of its values are known beforehand, and SQL for them.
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

/// The alias of the rows that a check judges.
inline const QString incoming = u"incoming"_s;

/// A SELECT of the rows to write as the table will hold them: the bookkeeping columns, then `columns` under their own
/// names. `changes` is the plan's changes table or its copy.
QString endStateSql(const MergePlan& plan, const TempTable& changes, const QStringList& columns,
                    const RowActions& actions, const RowChoice& rows = {});

/// endStateSql() aliased with the target's name, so that a constraint's SQL resolves its columns against it.
QString endStateTable(const MergePlan& plan, const QStringList& columns, const RowActions& actions,
                      const RowChoice& rows);

/// The row number, the rule and the columns' values of a check's result, from the rows called `alias`.
QStringList checkResult(const MergePlan& plan, const QString& alias, const QString& rule, const QStringList& columns);

/// A rule whose columns' values stand in the result as checkResult() puts those of `all`.
Rule ruleOn(const Diagnostic& violation, const QStringList& all);

bool updatesAny(const MergePlan& plan, const QStringList& columns);
/// Whether a missing row gives up its values in these columns, by being deleted or marked in one of them.
bool deleteFrees(const MergePlan& plan, const QStringList& columns);
Peers peersOn(const Peers& peers, const TableName& table);
/// A predicate: the peer does not delete the row called `target`.
QString survives(const MergePlan& peer, const TempTable& missing);
/// A predicate: the peer does not update the row called `target`; with `changing`, not in a way that changes those
/// columns.
QString staysPut(const MergePlan& peer, const TempTable& changes, const QStringList& changing = {});

} // namespace mergedesk

#pragma once

#include "plan/sql/sql_text.h"

// The statements that find out what is to be done with each row. They write to temporary tables only.
namespace mergedesk {

/// Fills the changes table with the staged rows that are not equal to their target rows. With `asNew` they are taken
/// to have none.
QString classifySql(const MergePlan& plan, const RowChoice& rows, bool locking, bool asNew = false);

/// Evaluates one operand for one staged row, to find out whether it is the one that fails.
QString probeSql(const MergePlan& plan, const QString& operandSql, std::int64_t row);

/// Adds to the missing table the target rows in scope that no staged row matches. With `amongCandidates`, only
/// rows whose keys are in the candidates table. Their numbers run downwards from below `-numbered`.
QString findMissingSql(const MergePlan& plan, bool locking, bool amongCandidates, std::int64_t numbered = 0);
/// Adds to the missing table the target rows of the source rows that are flagged as deleted.
QString findFlaggedSql(const MergePlan& plan, const RowChoice& rows, bool locking);
/// Copies the chosen rows of the changes table back to the staging table, for a strategy that may not have staged them.
QStringList restageSql(const MergePlan& plan, const RowChoice& rows);
/// Makes the keys of the chosen rows of the missing table the only candidates.
QStringList relistCandidatesSql(const MergePlan& plan, const RowChoice& rows);

/// Deletes the chosen rows of a temporary table that meet the conditions.
QString deleteRowsSql(const MergePlan& plan, const TempTable& table, const RowChoice& rows,
                      const QStringList& conditions = {});
/// A condition for deleteRowsSql(): the row's number is among the chosen rows of another table.
QString isListedIn(const MergePlan& plan, const TempTable& numbers, const RowChoice& rows = {});
/// Leaves only the inserts and updates among the chosen rows of the changes table.
QString keepWritesSql(const MergePlan& plan, const RowChoice& rows);
/// Brings MergePlan::changesAgain and missingAgain up to date, where they are copies.
QStringList refreshCopiesSql(const MergePlan& plan, const RowChoice& rows);

/// Counts the target rows that could be deleted as missing. With `most` above 0, it stops there.
QString countScopeSql(const MergePlan& plan, int most = 0);
/// Counts the missing rows whose marks would not be stored exactly. Empty where there can be none.
QString countMisfitMarksSql(const MergePlan& plan);
/// Counts the chosen changes with these actions that the target does not hold. With `shared`, it counts every insert,
/// since another session may have added the very same row.
QString countUnwrittenSql(const MergePlan& plan, const RowActions& actions, const RowChoice& rows, bool shared);
/// Counts the rows of the missing table that the target still has.
QString countRemainingSql(const MergePlan& plan, const RowChoice& rows);
/// Counts the rows to insert that the target still lacks. Empty where a new row need not match its source row.
QString countUninsertedSql(const MergePlan& plan, const RowChoice& rows);
/// Counts the rows to update that the target holds with other values than their update leaves. Empty where none of
/// those is known beforehand. With `zonedOnly`, it looks only at the zoned columns that no trigger rewrites.
QString countAlteredSql(const MergePlan& plan, const RowChoice& rows, bool zonedOnly = false);
/// Each written row that the target does not hold as its fields have it: its number; for each column of the table, 1 if
/// it holds another value; then the key's values.
QString listAlteredSql(const MergePlan& plan, const RowChoice& rows);

/// Indexes of the columns whose values the results show.
std::vector<std::size_t> shownColumns(const MergePlan& plan);
/// Each change's row number and action; with `values`, then the shown columns before and after.
/// A PlannedColumn::keptByUpdate column is listed only among the values before.
QString listChangesSql(const MergePlan& plan, const RowChoice& rows, bool values, bool locking);
/// Each conflict's row number; 0; for each column with an expected value, 1 if it holds another; then the key's values.
QString listConflictsSql(const MergePlan& plan, const RowChoice& rows);
/// Each missing row's number, then the shown columns.
QString listMissingSql(const MergePlan& plan, const RowChoice& rows);
/// Per action: the action, its source rows, its target rows.
QString tallySql(const MergePlan& plan, const RowChoice& rows);
/// The target rows that a statement is to write, in order: the row number, the action and, with `keys`, the key.
QString listWritesSql(const MergePlan& plan, const RowActions& actions, const RowChoice& rows, bool keys);

} // namespace mergedesk

#pragma once

#include "plan/sql/sql_text.h"

// Queries for source rows that share a key or a target row, or match several.
namespace mergedesk {

/// Whether rows with one key may have no order. A file's have that of its lines.
bool duplicatesMayTie(const MergePlan& plan);

/// Gives a row if any two staged rows have one key.
QString anyDuplicateSql(const MergePlan& plan);
/// The columns of duplicatesSql() and overlapsSql(); the key's values follow.
enum DuplicateColumn : std::uint8_t { DuplicateRow, DuplicatePlace, DuplicateLowest, DuplicateHighest, DuplicateKey };
/// Each staged row that shares its key, with 0 for its place, or 1 if it ties for first. A winner is not given.
QString duplicatesSql(const MergePlan& plan);
/// Each staged row that shares its key, with its place from 1, and all the staging table's columns in place of the
/// key's values. Each key's rows come together, in the order in which they are to be applied.
QString duplicateRowsSql(const MergePlan& plan);
/// Each staged row whose key the collation calls equal to another, though they differ by more than case, accents and
/// padding: its number, 0, its rank, and the key's values. Rank 1 is not given. Empty where no key can be such.
QString falseDuplicatesSql(const MergePlan& plan, const RowChoice& rows);
/// Each staged row that shares its target row, excluding those in the rejected table.
QString overlapsSql(const MergePlan& plan);
/// The numbers of the rows flagged as new whose keys belong to target rows that other source rows are to delete.
QString successorsSql(const MergePlan& plan);
/// The names of the key's values, in the order in which these queries give them.
QStringList keyLabels(const MergePlan& plan);
/// The key's values of the row called `source`.
QStringList keyValuesSql(const MergePlan& plan);
/// Gives the first row whose key is NULL where it may not be. Empty where the key has no such part.
QString nullKeySql(const MergePlan& plan);
/// Each staged row that matches several target rows: its number, 0, how many, and its key's values.
QString multipleMatchesSql(const MergePlan& plan);

} // namespace mergedesk

#pragma once

#include "plan/merge_plan.h"

// Queries for source rows that share a key or a target row, or match several.
namespace mergedesk {

/// Gives a row if any two staged rows have one key.
QString anyDuplicateSql(const MergePlan& plan);
/// The columns of duplicatesSql() and overlapsSql(); the key's values follow.
enum DuplicateColumn : std::uint8_t { DuplicateRow, DuplicatePlace, DuplicateLowest, DuplicateHighest, DuplicateKey };
/// Each staged row that shares its key, with its place among those that do.
QString duplicatesSql(const MergePlan& plan);
/// Each staged row that shares its target row, leaving out those in the rejected table.
QString overlapsSql(const MergePlan& plan);
/// The numbers of the rows flagged as new whose keys belong to target rows that other source rows are to delete.
QString successorsSql(const MergePlan& plan);
/// The names of the key's values in the three.
QStringList keyLabels(const MergePlan& plan);
/// Those values, of the row called `source`.
QStringList keyValuesSql(const MergePlan& plan);
/// Gives the first row for which an expression makes a key NULL that cannot be. Empty where the key has no such part.
QString nullKeySql(const MergePlan& plan);
/// Each staged row that matches several target rows: its number, how many, and its key's values.
QString multipleMatchesSql(const MergePlan& plan);

} // namespace mergedesk

#pragma once

#include "plan/sql/sql_text.h"

// What a merge locks in order to write, and the queries that lock its rows.
namespace mergedesk {

/// What the rows that are due call for, where the table is not locked from the start.
struct LockNeeds {
    /// Some rows are updated or deleted.
    bool rows = false;
    /// No unique index protects the key of some new row.
    bool newKeys = false;
    /// An undo can tell the new rows only by their being numbered above all others.
    bool numbers = false;
};

/// Whether the write takes SqlLocks::lockTable(), for want of a smaller lock.
bool locksTableToWrite(const MergePlan& plan, const LockNeeds& needs);
/// For people: what is locked, and why.
QStringList lockNotes(const MergePlan& plan, const LockNeeds& needs);
/// The head of the preview: all that the merge may lock.
QString lockPreview(const MergePlan& plan);

/// Counts the chosen new rows that have a NULL in their key, where a unique index protects the others.
QString countNullKeysSql(const MergePlan& plan, const RowChoice& rows);

/// Whether lockRowsSql() can tell which rows are no longer as compared. Otherwise any may not be.
bool tellsStaleRows(const MergePlan& plan, RowAction action);
/// Locks the target rows that the chosen updates, deletes or inserts match now, in key order. For each it gives the
/// row's number, and 1 if the row is stale. Without `lock` it only reads.
QString lockRowsSql(const MergePlan& plan, RowAction action, const RowChoice& rows, const std::optional<RowLock>& lock);

} // namespace mergedesk

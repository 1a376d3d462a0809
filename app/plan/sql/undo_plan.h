#pragma once

#include "plan/sql/sql_text.h"

namespace mergedesk {

/// A SELECT of a row's number and values.
struct UndoQuery {
    QString sql;
    /// For each of the undo's fields but the flag, its column in the result, or 0 for NULL.
    std::vector<std::size_t> places;
};

/// How to record what a merge changes, and the step that reverses it.
///
/// That step's source has a flag, then a value for each writable column as it was, then one as it is now.
struct UndoPlan {
    /// Why the merge cannot be undone; if there is a reason, the rest is empty.
    QString obstacle;
    /// What an undo would not reach.
    QStringList cautions;

    std::vector<Field> fields;
    Step step;

    /// Each gives a line for each row to be written that holds a value which an undo would alter: its column's index.
    QStringList inexactSql;
    /// Gives a row if one to delete or mark shares its key with a row that stays. Empty where none can.
    QString ambiguousSql;
    /// Holds the keys and old values of the rows to update, from before the write until after it.
    TempTable before;
    /// Run before the writes.
    QStringList rememberSql;
    UndoQuery deleted;
    /// The actions of the new rows that can be found again only by the numbers that the server gives them.
    RowActions numbered;
    /// Where the server can, their statements return this column, and `numbers` takes its values.
    QString returning;
    TempTable numbers;
    /// Otherwise they are the rows above this number, and no other session's new rows may be seen meanwhile.
    QString highestIdSql;
    /// Run after the writes.
    UndoQuery updated;
    UndoQuery inserted;
    /// The numbered rows, given the result of any highestIdSql. Their row number is 0.
    std::function<UndoQuery(const QString&)> generated;
};

/// The writes to record: all of a merge's, or those of one of its batches.
struct UndoScope {
    bool removals = true;
    bool writes = true;
    RowChoice rows;
};

/// The step's connection and source file are left for the caller.
UndoPlan planUndo(const MergePlan& plan, const UndoScope& scope = {});

} // namespace mergedesk

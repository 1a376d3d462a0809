#pragma once

#include "plan/checks/checks.h"
#include "plan/sql/writes.h"

#include <variant>

// A merge as a list of operations. diff/executor.h runs them, and export/script_renderer.h prints them.

namespace mergedesk {

struct Instruction;
using Program = std::vector<Instruction>;

namespace op {

/// Says, in a script, what the next operations are for.
struct Heading {
    QString text;
};

/// Statements whose results do not matter.
struct Run {
    QStringList statements;
};

/// Readies a filled temporary table for joins.
struct Analyse {
    const TempTable* table = nullptr;
};

/// Joins the staged rows with the target, and fills the changes table.
struct Classify {
    RowSql sql;
    /// The rows have been classified before, so their old changes must go first.
    bool again = false;
    /// A SELECT of the numbers of the rows to classify. By default, all are.
    QString only;
};

/// Fills the missing table.
struct FindDeletes {
    QString sql;
    /// The rows are target rows that the source lacks, and not source rows that are flagged as deleted.
    bool targetOnly = false;
};

/// Puts the rows of the changes table, or of the missing table, into the results, and holds them to a review.
struct Record {
    bool deletes = false;
};

/// Takes the rows that are neither to be inserted nor updated out of the changes table.
struct KeepWrites {
    RowSql sql;
};

/// Fails or skips the rows that a query gives, and takes them out of the changes and missing tables.
struct Reject {
    RowCheck check;
};

/// Fails the updates that wait in a cycle for each other's unique values. A script leaves those to the server.
struct RejectSwaps {
    std::vector<RowCheck> waits;
};

/// Stops the merge if a query's number is above 0.
struct AbortIf {
    /// Without a query, the merge always stops.
    QString sql;
    Diagnostic why;
    /// Where set, it gives a fuller text from the number and from the row of `detailSql`.
    std::function<QString(std::int64_t, const Batch&)> describe;
    QString detailSql;
    /// It says that no row can be known to be missing. A run still names its bad rows, and stops at EndChecks.
    bool deletesAreUnknown = false;
};

/// Runs its body until a pass rejects no row.
struct Repeat {
    Program body;
};

/// Every row has its outcome. A script lists the bad rows here, and stops if that is the step's policy.
struct EndChecks {};

/// Writes the rows that are due, and proves by the server's count that it wrote no more and no fewer.
struct Write {
    WriteStatement statement;
    /// They switch explicit identity values on and off.
    QStringList before;
    QStringList after;
    /// The table refers to itself and the server checks each row, so parents must be written before their children.
    bool byLevel = false;
    /// The sum of these counts must not fall: they count the source rows that a cascade could take.
    QStringList held;
    /// Where set, a short count is accepted if this counts no row that is still to be written.
    RowSql unfinished;
};

/// A SELECT of a number, which is added to a sum or taken from it.
struct Term {
    const MergePlan* plan = nullptr;
    QString sql;
    bool negative = false;
};

/// Deletes and then writes, or the other way round if the sum of the terms is above 0.
struct Apply {
    std::vector<Term> deletesWait;
    Program deletes;
    Program writes;
};

} // namespace op

/// One operation on one table. The other members let the executor skip or speed it up, and change no result.
struct Instruction {
    const MergePlan* plan = nullptr;
    std::variant<op::Heading, op::Run, op::Analyse, op::Classify, op::FindDeletes, op::Record, op::KeepWrites,
                 op::Reject, op::RejectSwaps, op::AbortIf, op::Repeat, op::EndChecks, op::Write, op::Apply>
        operation;
    /// It does nothing unless the changes table has a row with one of these actions.
    RowActions needsActions;
    /// It does nothing unless there are rows to delete.
    bool needsDeletes = false;
    /// It would mislead where the rows to delete are not known.
    bool needsKnownDeletes = false;
    /// It reads MergePlan::changesAgain or missingAgain, which must be brought up to date first.
    bool readsCopies = false;
    /// It joins staged rows with the target.
    bool joinsTarget = false;
};

} // namespace mergedesk

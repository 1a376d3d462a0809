#pragma once

#include "results/step_results.h"

#include <map>

// A step's results as a table that people search, sort and count. The calls that take StepResults read the disk.
namespace mergedesk {

/// The results' own columns, then the source fields that those do not show. A `place` counts these.
std::vector<ResultColumn> shownColumns(const StepResults& results);
/// Absent where the row has no such cell.
Cell cellIn(const Batch& row, int column);
bool changes(const ResultRow& row, const ResultColumn& column, int place);
/// What the column is to hold, or else what the source gave. Absent where only the server knows.
Cell shownCell(const ResultRow& row, const ResultColumn& column, int place);

struct RowQuery {
    OutcomeSet outcomes = OutcomeSet::all();
    /// A part of an old or new value or of the reason, in any case.
    QString search;
    /// Only updates that change the column at this place.
    std::optional<int> changed;
    /// Only failures with this cause, from Tally.
    std::optional<QString> cause;
    enum Order : std::uint8_t { ByRow, ByOutcome, ByReason, ByValue } order = ByRow;
    int orderPlace = 0;
    bool descending = false;

    bool narrows() const { return !search.isEmpty() || changed || cause; }
    /// StepResults::page() answers it without a pass over the rows.
    bool isPlain() const { return !narrows() && order == ByRow && !descending; }
    bool operator==(const RowQuery&) const = default;
};

/// Returns true to cancel a call, whose result must then be ignored.
using GivenUp = std::function<bool()>;

/// The ResultRow::id of each row that is found, in order.
std::vector<std::int64_t> findRows(const StepResults& results, const RowQuery& query, const GivenUp& givenUp);

struct Tally {
    /// Updated rows by the place of each column that they change.
    std::map<int, std::int64_t> changes;
    /// Faults with the same code and columns.
    struct Cause {
        std::int64_t rows = 0;
        Diagnostic example;
        bool textsDiffer = false;
    };
    /// Failed rows, by a key for RowQuery::cause. A row with two faults counts for both.
    std::map<QString, Cause> causes;
};

Tally tallyRows(const StepResults& results, const GivenUp& givenUp);

enum class CopyFormat : std::uint8_t { Range, Csv, Markdown };

/// Cells as text to paste. A spreadsheet range has no headings.
QString copiedText(const std::vector<Field>& fields, const Batch& rows, CopyFormat format);

} // namespace mergedesk

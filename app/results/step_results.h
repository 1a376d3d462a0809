#pragma once

#include "results/outcome.h"
#include "values/batch.h"
#include "values/column_type.h"
#include "values/diagnostic.h"
#include "values/field_format.h"

#include <functional>
#include <set>

namespace mergedesk {

/// A target column whose values the results show.
struct ResultColumn {
    QString name;
    ColumnType type;
    /// The source field that is mapped straight onto it, or -1.
    int field = -1;
    bool key = false;
    /// An update sets it.
    bool updated = false;
};

/// The target rows that one source row matches, where it may match several.
struct Matches {
    std::int64_t rows = 0;
    /// Of their values, in any order.
    std::uint64_t digest = 0;

    bool operator==(const Matches&) const = default;
};

/// One row's outcome. Each batch holds one row, or none where there is nothing to show.
struct ResultRow {
    /// Names it among its step's results: `row`, or a negative number.
    std::int64_t id = 0;
    /// Counts source rows from 1. It is 0 for a target row that the source lacks.
    std::int64_t row = 0;
    /// 0 where the source has no lines.
    std::int64_t line = 0;
    Outcome outcome = Outcome::Unchanged;
    /// Why it failed or was skipped: one for each fault.
    Diagnostics diagnostics;
    /// A cell per source field, as the source has it.
    Batch original;
    /// A cell per result column: the target's values before the run, for rows that were to be updated or deleted.
    Batch before;
    /// A cell per result column: the values to be written, for rows that were to be inserted or updated. A cell is
    /// absent where only the server knows it.
    Batch after;
    /// Set where it matches more target rows than the one in `before`.
    Matches several;

    /// For people: all the diagnostics' messages.
    QString reason() const;
    /// Whether a diagnostic names this column.
    bool concerns(const QString& column) const;
};

/// What happened to each row of a step, read from disk as it is asked for. Source rows come first, in their order.
/// Any thread may read it once the run has ended.
class StepResults {
public:
    virtual ~StepResults() = default;

    virtual const std::vector<Field>& fields() const = 0;
    virtual const std::vector<ResultColumn>& columns() const = 0;
    virtual SourceLayout layout() const = 0;
    virtual std::int64_t count(OutcomeSet outcomes) const = 0;
    /// Up to `limit` of the rows with these outcomes, after skipping `offset` of them.
    virtual std::vector<ResultRow> page(OutcomeSet outcomes, std::int64_t offset, std::int64_t limit) const = 0;
    /// The ResultRow::id of each row with these outcomes, in order.
    virtual std::vector<std::int64_t> ids(OutcomeSet outcomes) const = 0;
    virtual ResultRow entry(std::int64_t id) const = 0;
    /// The rows that were skipped because a review excluded them.
    virtual const std::set<std::int64_t>& excluded() const = 0;
    virtual void forEach(OutcomeSet outcomes, const std::function<void(const ResultRow&)>& visit) const = 0;
};

} // namespace mergedesk

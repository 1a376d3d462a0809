#pragma once

#include "diff/row_hashes.h"
#include "results/report.h"

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace mergedesk {

/// What a person has made of one merge step's comparison.
struct Review {
    /// From a dry run with `keepRows`. Its rows are run again, whatever has become of the source since.
    StepReport compared;
    /// The ResultRow::id of each row to skip. After another comparison, start again from StepResults::excluded().
    std::set<std::int64_t> excluded;
    /// New values by row and field. Compare again before executing: the results' originals then hold them.
    std::map<std::pair<std::int64_t, int>, Value> edits;
};

/// Holds a run to what a person has reviewed.
class Reviewer {
public:
    /// With `binding`, a write that is not the one reviewed is a conflict.
    Reviewer(const Review& review, bool binding);

    const std::set<std::int64_t>& excluded() const { return m_review.excluded; }
    bool isExcluded(std::int64_t row) const { return m_review.excluded.contains(row); }
    /// Whether a source row's write is not the one that was reviewed. `volatileColumns` are not compared in `after`.
    bool conflicts(std::int64_t row, Outcome outcome, const Batch& before, const Batch& after,
                   const std::vector<bool>& volatileColumns) const;
    /// Whether the target rows that it matches are other than they were. `several` is empty for one row.
    bool conflicts(std::int64_t row, const Matches& several) const;

    enum class Missing : std::uint8_t { Approved, Excluded, Conflict };
    /// What to do with a target row that the source lacks.
    Missing judgeMissing(const Batch& before);
    /// Takes back the judgement of an approved row, which is to be judged again.
    void restoreMissing(const Batch& before) { ++m_approved[m_hashRow(before, 0)]; }

    static Diagnostic exclusion();
    static Diagnostic conflict();

private:
    const Review& m_review;
    bool m_binding;
    RowHasher m_hashRow;
    RowHasher m_hashKey;
    /// The missing rows of the comparison, which come in another order each time: how many have these values.
    std::unordered_map<RowHash, std::int64_t, RowHash::Hasher> m_approved;
    std::unordered_set<RowHash, RowHash::Hasher> m_excludedKeys;
};

} // namespace mergedesk

#pragma once

#include "run/row_hashes.h"
#include "run/run.h"
#include "source/source.h"

#include <unordered_map>

namespace mergedesk {

/// The source as it was compared, with the review's mends and only its own `fields`, for lookups to add theirs again.
std::unique_ptr<Source> reviewedSource(const Review& review, const std::vector<Field>& fields);

/// A source whose last `results` fields a lookup has just added, with the review's edits to them.
std::unique_ptr<Source> reviewedLookup(const Review& review, std::unique_ptr<Source> source, std::size_t results);

/// Holds a run to what a person has reviewed.
class Reviewer {
public:
    /// With `binding`, a write that is not the one reviewed is a conflict.
    Reviewer(const Review& review, bool binding);

    const std::set<std::int64_t>& leftOut() const { return m_review.leftOut; }
    bool isLeftOut(std::int64_t row) const { return m_review.leftOut.contains(row); }
    /// Whether a source row's write is not the one that was reviewed. `volatileColumns` are not compared in `after`.
    bool conflicts(std::int64_t row, Outcome outcome, const Batch& before, const Batch& after,
                   const std::vector<bool>& volatileColumns) const;
    /// Whether the target rows that it matches are other than they were. `several` is empty for one row.
    bool conflicts(std::int64_t row, const Matches& several) const;

    enum class Missing : std::uint8_t { Approved, LeftOut, Conflict };
    /// What to do with a target row that the source lacks.
    Missing judgeMissing(const Batch& before);

    static Diagnostic excluded();
    static Diagnostic conflict();

private:
    struct Hash {
        std::size_t operator()(const RowHash& hash) const { return hash.low; }
    };

    const Review& m_review;
    bool m_binding;
    RowHasher m_hashRow;
    RowHasher m_hashKey;
    /// The missing rows of the comparison, which come in another order each time: how many have these values.
    std::unordered_map<RowHash, std::int64_t, Hash> m_approved;
    std::unordered_map<RowHash, std::int64_t, Hash> m_leftOutKeys;
};

} // namespace mergedesk

#pragma once

#include "diff/staging.h"

#include <span>
#include <unordered_map>

namespace mergedesk {

/// The first and the last of some source rows' numbers.
using RowRange = std::pair<std::int64_t, std::int64_t>;

/// The rows of one table that are not equal. Their actions, keys and values are in the server, in the plan's changes
/// and missing tables; their diagnostics are in the merge's results. Rows are known here by their numbers in those
/// tables. Once the diff has made the set, rows only leave it or are compared again.
class ChangeSet {
public:
    /// `reviewer` is null where the step was not reviewed.
    ChangeSet(const Merge& merge, Staging staging, Reviewer* reviewer);

    const Merge& merge() const { return m_merge; }
    const MergePlan& plan() const { return m_merge.plan; }
    Session& session() const { return m_merge.session; }
    const Staging& staging() const { return m_staging; }
    Reviewer* reviewer() const { return m_reviewer; }
    /// The set as a program sees it, with no peer but itself.
    ProgramTable forProgram() const;

    /// The row's number in the results.
    std::int64_t resultRow(std::int64_t row) const;
    Outcome outcome(std::int64_t row) const { return m_merge.results.outcome(resultRow(row)); }
    bool isRejected(std::int64_t row) const { return m_merge.results.isRejected(resultRow(row)); }
    /// Fails or skips a row. It leaves the server's tables at the next purge().
    void reject(std::int64_t row, Outcome outcome, const Diagnostics& why);
    void fail(std::int64_t row, const Diagnostic& why) { reject(row, Outcome::Failed, {why}); }
    /// If `row` fails, so does `other`.
    void link(std::int64_t row, std::int64_t other) { m_linked.emplace(row, other); }
    /// Takes a row whose key cannot be evaluated out of the staging table.
    void unstage(std::int64_t row);
    /// Returns whether any row had been rejected.
    bool purge();
    /// The same for every row that has ever been rejected, since classifying a batch again brings such rows back.
    void purgeAgain();

    /// Runs a statement that adds to the changes table or takes from it.
    void alter(const QString& sql);
    /// Of the chosen rows of the changes table.
    ActionCounts counts();
    /// Runs a statement that adds to the missing table.
    void addDeletes(const op::FindDeletes& deletes);
    bool hasDeletes() const { return m_hasDeletes; }
    /// Takes a row of the missing table out of the results, before its key is looked for again.
    void forget(std::int64_t row);
    bool isForgotten(std::int64_t row) const { return m_merge.results.isForgotten(resultRow(row)); }
    /// The rows that have taken the place of forgotten ones, in this batch.
    const std::vector<std::int64_t>& foundAgain() const { return m_foundInBatch; }
    /// Why no row can be known to be missing, where that is so.
    Diagnostic unknownDeletes;
    /// Its rows have been locked since the diff.
    bool rowsAreLocked = false;
    /// The numbers that the chosen rows of one of the plan's tables lie between.
    RowRange bounds(const TempTable& table) const;
    /// Where a statement cannot name a temporary table twice, brings the copies of the two tables up to date.
    void refreshCopies();
    /// Runs joins of staged rows with the target, by index where that is quicker.
    void joining(const std::function<void()>& run) const;

    /// From now on only these rows are chosen, or all again.
    void chooseBatch(std::optional<RowRange> batch);
    const std::optional<RowRange>& batch() const { return m_batch; }
    /// From now on only these of them, which are in order, or with none all again.
    void chooseStale(std::span<const std::int64_t> rows);
    RowChoice chosen() const { return narrowed(batchRows()); }
    /// Those of the rows that chooseStale() leaves.
    RowChoice narrowed(const RowChoice& rows) const;
    /// A batch's transaction has ended. If it was rolled back, so was all that it did to the temporary tables.
    void endBatch(bool committed);

private:
    RowChoice batchRows() const { return m_batch ? RowChoice::range(m_batch->first, m_batch->second) : RowChoice(); }
    /// Adds numbers to a table that holds nothing else.
    void load(const TempTable& table, std::span<const std::int64_t> rows);

    const Merge& m_merge;
    Staging m_staging;
    Reviewer* m_reviewer;
    std::optional<RowRange> m_batch;
    /// The lowest and the highest of the stale rows.
    std::optional<RowRange> m_stale;
    std::unordered_multimap<std::int64_t, std::int64_t> m_linked;
    /// Of the whole changes table. Empty where the server must be asked.
    std::optional<ActionCounts> m_counts;
    std::int64_t m_targetOnlyRows = 0;
    /// Those that the results had from the step's other tables.
    std::int64_t m_targetOnlyBefore = 0;
    bool m_hasDeletes = false;
    std::vector<std::int64_t> m_toPurge;
    std::vector<std::int64_t> m_purgedInBatch;
    std::vector<std::int64_t> m_forgottenInBatch;
    std::vector<std::int64_t> m_foundInBatch;
    bool m_hasPurged = false;
    bool m_copiesAreFresh = false;
};

/// Asks the server how many of the chosen rows of the changes table have each action.
ActionCounts countActions(const Merge& merge, const RowChoice& rows);

} // namespace mergedesk

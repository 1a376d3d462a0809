#pragma once

#include "results/source_rows.h"
#include "results/step_results.h"

#include <memory>
#include <span>
#include <unordered_map>

namespace mergedesk {

/// Where a run records each row's outcome. Source rows are numbered from 1; target rows that the source lacks, from -1
/// downwards. A row costs a byte of memory once it has an outcome, and its diagnostics and values go to disk.
class ResultStore final : public StepResults {
public:
    /// Without `keepRows`, only the failed rows can be read back.
    ResultStore(std::vector<Field> fields, bool keepRows);

    /// Returns its index among columns(). A name that is there already keeps its place. Add all before any values.
    std::size_t addColumn(const ResultColumn& column);
    void setLayout(const SourceLayout& layout) { m_layout = layout; }
    void setSourceRows(std::shared_ptr<const SourceRows> rows) { m_source = std::move(rows); }
    void setRead(std::int64_t rows) { m_read = rows; }
    std::int64_t read() const { return m_read; }
    /// Adds rows to delete, and returns how many there were before.
    std::int64_t addTargetRows(std::int64_t rows);

    std::int64_t targetRows() const { return std::ssize(m_targetSide.states); }
    /// Takes such a row out of the results, until mark() gives it an outcome again.
    void forget(std::int64_t row);
    /// Sets the outcome of every row that has none of its own. Before this call, that is NotWritten.
    void presume(Outcome outcome) { m_presumed = outcome; }
    /// Gives a row its outcome, unless it has been rejected.
    void mark(std::int64_t row, Outcome outcome, bool matched);
    /// Fails or skips a row for good, with a diagnostic for each fault. Only the first call for a row counts; returns
    /// whether this is the first.
    bool reject(std::int64_t row, Outcome outcome, std::span<const Diagnostic> diagnostics);
    bool reject(std::int64_t row, Outcome outcome, const Diagnostic& why)
    {
        return reject(row, outcome, std::span(&why, 1));
    }
    /// Lets a skipped row be rejected anew.
    void unskip(std::int64_t row)
    {
        if (outcome(row) == Outcome::Skipped)
            state(row) = 0;
    }
    void noteExcluded(std::int64_t row) { m_excluded.insert(row); }
    /// Counts rows that the server classified without listing their numbers. A negative count subtracts.
    void countUnlisted(Outcome outcome, bool matched, std::int64_t rows);
    /// Each batch has one row with a cell per column, or is empty.
    void setValues(std::int64_t row, const Batch& before, const Batch& after);
    void setSeveral(std::int64_t row, const Matches& matches) { m_several[row] = matches; }

    Outcome outcome(std::int64_t row) const { return outcomeOf(stateOf(row)); }
    bool isRejected(std::int64_t row) const { return (stateOf(row) & Rejected) != 0; }
    bool isForgotten(std::int64_t row) const { return stateOf(row) == Forgotten; }
    std::int64_t failures() const { return m_failures; }
    Counts counts() const;

    void commit(std::int64_t row) { state(row) |= Committed; }
    void commitAll() { m_allCommitted = true; }
    /// A commit was sent, and it is not known whether it succeeded.
    void doubt(std::int64_t row) { state(row) |= InDoubt; }
    void doubtAll() { m_allInDoubt = true; }
    /// The run has ended: what was to be written and is not committed becomes not-written, or unknown.
    void abandon() { m_abandoned = true; }

    const std::vector<Field>& fields() const override { return m_fields; }
    const std::vector<ResultColumn>& columns() const override { return m_columns; }
    SourceLayout layout() const override { return m_layout; }
    std::int64_t count(OutcomeSet outcomes) const override;
    std::vector<ResultRow> page(OutcomeSet outcomes, std::int64_t offset, std::int64_t limit) const override;
    std::vector<std::int64_t> ids(OutcomeSet outcomes) const override;
    ResultRow entry(std::int64_t row) const override;
    const std::set<std::int64_t>& excluded() const override { return m_excluded; }
    void forEach(OutcomeSet outcomes, const std::function<void(const ResultRow&)>& visit) const override;

private:
    /// A row's byte: its outcome plus one, or 0 for none, and these flags.
    enum Flag : std::uint8_t {
        OutcomeBits = 15,
        Forgotten = OutcomeBits,
        Matched = 16,
        Rejected = 32,
        Committed = 64,
        InDoubt = 128
    };

    /// What is known of the source rows, or of the target rows, by index.
    struct Side {
        std::vector<std::uint8_t> states;
        /// The row's place in a spool plus one, or 0.
        std::vector<std::uint32_t> notes;
        std::vector<std::uint32_t> values;
    };

    Side& side(std::int64_t row) { return row > 0 ? m_sourceSide : m_targetSide; }
    const Side& side(std::int64_t row) const { return row > 0 ? m_sourceSide : m_targetSide; }
    std::uint8_t& state(std::int64_t row);
    std::uint8_t stateOf(std::int64_t row) const;
    Outcome outcomeOf(std::uint8_t state) const;
    /// Calls `visit` with each listed row's number until it returns false.
    template <typename Visit>
    void scan(OutcomeSet outcomes, Visit visit) const;

    std::vector<Field> m_fields;
    std::vector<ResultColumn> m_columns;
    SourceLayout m_layout;
    bool m_keepRows;
    std::shared_ptr<const SourceRows> m_source;
    std::int64_t m_read = 0;
    std::int64_t m_failures = 0;
    Side m_sourceSide;
    Side m_targetSide;
    std::set<std::int64_t> m_excluded;
    std::unordered_map<std::int64_t, Matches> m_several;
    Counts m_unlisted;
    Outcome m_presumed = Outcome::NotWritten;
    bool m_allCommitted = false;
    bool m_allInDoubt = false;
    bool m_abandoned = false;
    Spool m_notes{1};
    std::optional<Spool> m_values;
    Batch m_scratch;
};

} // namespace mergedesk

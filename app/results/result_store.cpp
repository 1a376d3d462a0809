#include "results/result_store.h"

#include "results/stored_diagnostics.h"

#include <algorithm>
#include <array>

namespace mergedesk {
namespace {

std::size_t indexOf(std::int64_t row)
{
    return std::size_t(std::abs(row) - 1);
}

template <typename Item>
Item& grownTo(std::vector<Item>& items, std::int64_t row)
{
    if (indexOf(row) >= items.size())
        items.resize(indexOf(row) + 1);
    return items[indexOf(row)];
}

template <typename Item>
Item itemOf(const std::vector<Item>& items, std::int64_t row)
{
    return indexOf(row) < items.size() ? items[indexOf(row)] : Item();
}

bool isWrite(Outcome outcome)
{
    return outcome == Outcome::Inserted || outcome == Outcome::Updated || outcome == Outcome::Deleted ||
           outcome == Outcome::Done;
}

} // namespace

ResultStore::ResultStore(std::vector<Field> fields, bool keepRows) : m_fields(std::move(fields)), m_keepRows(keepRows)
{
}

std::size_t ResultStore::addColumn(const ResultColumn& column)
{
    const auto index = std::size_t(std::ranges::find(m_columns, column.name, &ResultColumn::name) - m_columns.begin());
    if (index == m_columns.size())
        m_columns.push_back(column);
    return index;
}

std::int64_t ResultStore::addTargetRows(std::int64_t rows)
{
    const auto before = std::ssize(m_targetSide.states);
    m_targetSide.states.resize(before + rows, std::uint8_t(Outcome::Deleted) + 1);
    return before;
}

void ResultStore::forget(std::int64_t row)
{
    m_failures -= outcome(row) == Outcome::Failed ? 1 : 0;
    state(row) = Forgotten;
}

std::uint8_t& ResultStore::state(std::int64_t row)
{
    return grownTo(side(row).states, row);
}

std::uint8_t ResultStore::stateOf(std::int64_t row) const
{
    return itemOf(side(row).states, row);
}

Outcome ResultStore::outcomeOf(std::uint8_t state) const
{
    const int bits = state & OutcomeBits;
    const Outcome outcome = bits == 0 || bits == Forgotten ? m_presumed : Outcome(bits - 1);
    const bool lost = m_abandoned && !m_allCommitted && (state & Committed) == 0;
    if (!lost || !isWrite(outcome))
        return outcome;
    return m_allInDoubt || (state & InDoubt) != 0 ? Outcome::Unknown : Outcome::NotWritten;
}

void ResultStore::mark(std::int64_t row, Outcome outcome, bool matched)
{
    if (!isRejected(row))
        state(row) = (std::uint8_t(outcome) + 1) | (matched ? Matched : 0);
}

bool ResultStore::reject(std::int64_t row, Outcome outcome, std::span<const Diagnostic> diagnostics)
{
    if (isRejected(row))
        return false;
    state(row) = (std::uint8_t(outcome) + 1) | Rejected;
    m_failures += outcome == Outcome::Failed ? 1 : 0;
    if (m_keepRows || outcome == Outcome::Failed) {
        m_scratch.reset(1);
        addDiagnostics(diagnostics, m_scratch);
        m_notes.append(m_scratch);
        grownTo(side(row).notes, row) = std::uint32_t(m_notes.rows());
    }
    return true;
}

void ResultStore::countUnlisted(Outcome outcome, bool matched, std::int64_t rows)
{
    m_unlisted.read += rows;
    m_unlisted.of(outcome) += rows;
    m_unlisted.matched += matched ? rows : 0;
}

void ResultStore::setValues(std::int64_t row, const Batch& before, const Batch& after)
{
    // The values before and after each start with a cell that says whether they are present.
    if (!m_values)
        m_values.emplace(2 * (m_columns.size() + 1));
    m_scratch.reset(m_values->width());
    for (const Batch* half : {&before, &after}) {
        m_scratch.endCell(half->empty() ? Cell::Null : Cell::Given);
        for (std::size_t column = 0; column < m_columns.size(); ++column)
            m_scratch.add(half->empty() ? Cell() : half->at(0, column));
    }
    m_values->append(m_scratch);
    grownTo(side(row).values, row) = std::uint32_t(m_values->rows());
}

Counts ResultStore::counts() const
{
    std::array<std::int64_t, 256> tally{};
    for (const Side* each : {&m_sourceSide, &m_targetSide}) {
        for (const std::uint8_t state : each->states)
            ++tally[state];
    }
    tally[Forgotten] = 0;
    tally[0] += m_read - std::ssize(m_sourceSide.states) - m_unlisted.read;
    for (std::size_t outcome = 0; outcome < outcomeCount; ++outcome)
        tally[outcome + 1] += m_unlisted.of(Outcome(outcome));

    Counts counts;
    counts.read = m_read;
    counts.matched = m_unlisted.matched + (m_presumed == Outcome::Unchanged ? tally[0] : 0);
    for (std::size_t state = 0; state < tally.size(); ++state) {
        if (tally[state] != 0)
            counts.of(outcomeOf(std::uint8_t(state))) += tally[state];
        counts.matched += (state & Matched) != 0 ? tally[state] : 0;
    }
    return counts;
}

ResultRow ResultStore::entry(std::int64_t row) const
{
    ResultRow result;
    result.id = row;
    result.row = std::max<std::int64_t>(row, 0);
    result.outcome = outcome(row);
    if (row > 0 && m_source && row <= m_source->count()) {
        result.line = m_source->line(row);
        result.original.reset(m_fields.size());
        if (m_source->hasValues())
            m_source->read(row, result.original);
    }
    if (const auto several = m_several.find(row); several != m_several.end())
        result.several = several->second;
    if (const std::uint32_t place = itemOf(side(row).notes, row)) {
        Batch note(1);
        m_notes.read(place - 1, note);
        result.diagnostics = readDiagnostics(note.at(0, 0));
    }
    if (const std::uint32_t place = itemOf(side(row).values, row); place != 0 && m_values) {
        Batch halves(m_columns.size() + 1);
        m_values->read(place - 1, halves);
        for (std::size_t half = 0; half < 2; ++half) {
            Batch& values = half == 0 ? result.before : result.after;
            values.reset(m_columns.size());
            for (std::size_t column = 0; halves.at(half, 0).given() && column < m_columns.size(); ++column)
                values.add(halves.at(half, column + 1));
        }
    }
    return result;
}

template <typename Visit>
void ResultStore::scan(OutcomeSet outcomes, Visit visit) const
{
    std::array<bool, 256> wanted{};
    for (std::size_t state = 0; state < wanted.size(); ++state) {
        const Outcome outcome = outcomeOf(std::uint8_t(state));
        wanted[state] = state != Forgotten && outcomes.has(outcome) && (m_keepRows || outcome == Outcome::Failed);
    }
    const std::int64_t last = wanted[0] ? m_read : std::ssize(m_sourceSide.states);
    for (std::int64_t row = 1; row <= last; ++row) {
        if (wanted[itemOf(m_sourceSide.states, row)] && !visit(row))
            return;
    }
    for (std::int64_t row = 1; row <= std::ssize(m_targetSide.states); ++row) {
        if (wanted[m_targetSide.states[row - 1]] && !visit(-row))
            return;
    }
}

std::int64_t ResultStore::count(OutcomeSet outcomes) const
{
    std::int64_t rows = 0;
    scan(outcomes, [&](std::int64_t /*row*/) { return ++rows > 0; });
    return rows;
}

std::vector<ResultRow> ResultStore::page(OutcomeSet outcomes, std::int64_t offset, std::int64_t limit) const
{
    std::vector<ResultRow> rows;
    scan(outcomes, [&](std::int64_t row) {
        if (offset-- <= 0 && std::ssize(rows) < limit)
            rows.push_back(entry(row));
        return std::ssize(rows) < limit;
    });
    return rows;
}

std::vector<std::int64_t> ResultStore::ids(OutcomeSet outcomes) const
{
    std::vector<std::int64_t> rows;
    scan(outcomes, [&](std::int64_t row) {
        rows.push_back(row);
        return true;
    });
    return rows;
}

void ResultStore::forEach(OutcomeSet outcomes, const std::function<void(const ResultRow&)>& visit) const
{
    scan(outcomes, [&](std::int64_t row) {
        visit(entry(row));
        return true;
    });
}

} // namespace mergedesk

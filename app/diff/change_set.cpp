#include "diff/change_set.h"

#include "diff/reviewer.h"
#include "plan/sql/classification.h"

#include <algorithm>

#include <numeric>

namespace mergedesk {

ActionCounts countActions(const Merge& merge, const RowChoice& rows)
{
    ActionCounts counts;
    merge.session.forEachRow(tallySql(merge.plan, rows), [&](const Batch& found, std::size_t at) {
        counts[actionOfWord(found.at(at, 0).text)] = {found.integerAt(at, 1), found.integerAt(at, 2)};
    });
    return counts;
}

ChangeSet::ChangeSet(const Merge& merge, Staging staging, Reviewer* reviewer)
    : m_merge(merge), m_staging(std::move(staging)), m_reviewer(reviewer), m_counts(m_staging.counts),
      m_toPurge(m_staging.failedRows)
{
}

ProgramTable ChangeSet::forProgram() const
{
    return {.plan = &plan(),
            .facts = m_staging.facts,
            .locking = m_merge.locksReads() || (rowsAreLocked && plan().dialect->features().writesSeeSnapshot),
            .rowsAreLocked = rowsAreLocked,
            .targetOnlyRows = m_hasDeletes ? m_merge.results.targetRows() - m_targetOnlyBefore : 0,
            .rows = chosen(),
            .inBatch = m_batch.has_value(),
            .peers = {&plan()}};
}

std::int64_t ChangeSet::resultRow(std::int64_t row) const
{
    if (row < 0)
        return row - m_targetOnlyBefore;
    return m_staging.sourceRows.empty() ? row : m_staging.sourceRows.at(row - 1);
}

void ChangeSet::reject(std::int64_t row, Outcome outcome, const Diagnostics& why)
{
    if (!m_merge.results.reject(resultRow(row), outcome, why))
        return;
    m_toPurge.push_back(row);
    for (auto [other, end] = m_linked.equal_range(row); outcome == Outcome::Failed && other != end; ++other) {
        m_merge.results.unskip(other->second);
        fail(other->second, why.at(0).withText(Tr::tr("Source row %1 has the same key, and has failed: %2")
                                                   .arg(QString::number(row), why.at(0).text)));
    }
}

void ChangeSet::unstage(std::int64_t row)
{
    session().execute(deleteRowsSql(plan(), plan().stage, RowChoice::range(row, row)));
    if (m_staging.facts.unreadableKey == 0)
        m_staging.facts.unreadableKey = resultRow(row);
}

void ChangeSet::load(const TempTable& table, std::span<const std::int64_t> rows)
{
    Batch numbers(1);
    for (const std::int64_t& row : rows) {
        numbers.addInteger(row);
        if (numbers.full() || &row == &rows.back())
            session().connection().load(table, std::exchange(numbers, Batch(1)));
    }
}

bool ChangeSet::purge()
{
    const std::vector<std::int64_t> rows = std::exchange(m_toPurge, {});
    if (rows.empty())
        return false;
    if (rowsAreLocked)
        m_purgedInBatch.insert(m_purgedInBatch.end(), rows.begin(), rows.end());
    load(plan().rejected, rows);
    m_hasPurged = true;
    purgeAgain();
    return true;
}

void ChangeSet::purgeAgain()
{
    m_copiesAreFresh = false;
    if (!m_hasPurged)
        return;
    session().analyse(plan().rejected);
    alter(deleteRowsSql(plan(), plan().changes, chosen(), {isListedIn(plan(), plan().rejected, batchRows())}));
    if (m_hasDeletes && !m_batch)
        session().execute(deleteRowsSql(plan(), plan().missing, chosen(), {isListedIn(plan(), plan().rejected)}));
}

void ChangeSet::chooseBatch(std::optional<RowRange> batch)
{
    m_batch = batch;
    m_copiesAreFresh = false;
}

void ChangeSet::chooseStale(std::span<const std::int64_t> rows)
{
    m_stale.reset();
    if (rows.empty())
        return;
    session().execute(plan().dialect->tempTables().clear(plan().stale));
    load(plan().stale, rows);
    session().analyse(plan().stale);
    m_stale.emplace(rows.front(), rows.back());
}

RowChoice ChangeSet::narrowed(const RowChoice& rows) const
{
    if (!m_stale)
        return rows;
    const QString listed = selectSql({plan().dialect->quote(bookkeeping::row)}, plan().stale.name);
    return rows & RowChoice::range(m_stale->first, m_stale->second) & RowChoice::among(listed);
}

void ChangeSet::forget(std::int64_t row)
{
    if (m_reviewer != nullptr)
        m_reviewer->restoreMissing(m_merge.results.entry(resultRow(row)).before);
    m_merge.results.forget(resultRow(row));
    m_forgottenInBatch.push_back(row);
}

void ChangeSet::endBatch(bool committed)
{
    if (!committed) {
        m_copiesAreFresh = false;
        m_toPurge.insert(m_toPurge.end(), m_purgedInBatch.begin(), m_purgedInBatch.end());
        for (const std::int64_t row : m_forgottenInBatch)
            m_merge.results.mark(resultRow(row), Outcome::Deleted, false);
        for (const std::int64_t row : m_foundInBatch)
            m_merge.results.forget(resultRow(row));
    }
    m_purgedInBatch.clear();
    m_forgottenInBatch.clear();
    m_foundInBatch.clear();
    m_counts.reset();
}

void ChangeSet::alter(const QString& sql)
{
    if (session().execute(sql) != 0)
        m_counts.reset();
}

ActionCounts ChangeSet::counts()
{
    if (!chosen().isAll())
        return countActions(m_merge, chosen());
    if (!m_counts)
        m_counts = countActions(m_merge, {});
    return *m_counts;
}

void ChangeSet::addDeletes(const op::FindDeletes& deletes)
{
    const std::int64_t rows = session().execute(deletes.sql);
    m_hasDeletes = m_hasDeletes || rows > 0;
    m_copiesAreFresh = false;
    if (!deletes.targetOnly)
        return;
    const std::int64_t before = m_merge.results.addTargetRows(rows);
    if (!m_stale)
        m_targetOnlyBefore = before;
    m_targetOnlyRows = before - m_targetOnlyBefore + rows;
    if (m_stale && rows > 0) { // They take the place of stale rows.
        std::vector<std::int64_t> found(rows);
        std::iota(found.begin(), found.end(), -m_targetOnlyRows);
        load(plan().stale, found);
        m_stale->first = found.front();
        m_foundInBatch.insert(m_foundInBatch.end(), found.begin(), found.end());
    }
}

RowRange ChangeSet::bounds(const TempTable& table) const
{
    return m_batch.value_or(RowRange(&table == &plan().missing ? -m_targetOnlyRows : 1, m_merge.results.read()));
}

void ChangeSet::refreshCopies()
{
    if (std::exchange(m_copiesAreFresh, true))
        return;
    for (const QString& statement : refreshCopiesSql(plan(), batchRows()))
        session().execute(statement);
}

void ChangeSet::joining(const std::function<void()>& run) const
{
    constexpr std::int64_t fewPerRow = 8;
    const MergePlan& plan = m_merge.plan;
    const StagingFacts& facts = m_staging.facts;
    // Triggers and the job's own SQL may need other kinds of join.
    const bool hasOwnSql = !plan.insertFilter.isEmpty() || !plan.updateFilter.isEmpty() || !plan.templates.isEmpty() ||
                           std::ranges::any_of(plan.columns, &PlannedColumn::hasExpression) || plan.table.hasTriggers;
    const bool prefers = m_staging.prefersIndex && !hasOwnSql &&
                         (facts.stagedRows + facts.classifiedRows) * fewPerRow < plan.table.estimatedRows;
    if (prefers)
        session().executeSoon(session().dialect().joins().preferLookups(true));
    run();
    if (prefers)
        session().executeSoon(session().dialect().joins().preferLookups(false));
}

} // namespace mergedesk

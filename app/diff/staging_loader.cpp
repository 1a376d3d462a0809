#include "diff/staging_loader.h"

#include "diff/read_ahead.h"

namespace mergedesk {
namespace {

/// A row of the staging or changes table as an inert staged one, with only the chosen fields.
Batch reducedTo(const MergePlan& plan, const Batch& rows, std::size_t row,
                const std::function<bool(std::size_t)>& keeps)
{
    Batch reduced(plan.stage.columns.size());
    for (std::size_t column = 0; column + 1 < reduced.width(); ++column)
        reduced.add(column >= plan.staged.size() || keeps(column) ? rows.at(row, column) : Cell{{}, Cell::Null});
    reduced.addInteger(int(RowState::Inert));
    return reduced;
}

} // namespace

StagingLoader::StagingLoader(const Merge& merge, const DiffSource& source, Staging staging)
    : m_merge(merge), m_source(source), m_feed(source.open()), m_stager(merge, source, m_feed),
      m_staging(std::move(staging))
{
    merge.results.setSourceRows(m_feed.recording->rows());
    m_staging.recording = m_feed.recording;
    m_staging.facts.partial = m_feed.source->isFailedRows();
    m_staging.facts.neverNull.assign(merge.plan.staged.size(), true);
}

void StagingLoader::noteUnreadableKey(std::int64_t row)
{
    if (m_staging.facts.unreadableKey == 0)
        m_staging.facts.unreadableKey = row;
}

void StagingLoader::noteRejections(const StagedBatch& batch)
{
    ResultStore& results = m_merge.results;
    results.setRead(std::max(batch.read, results.read()));
    for (const StagedBatch::Rejection& rejection : batch.rejections) {
        results.reject(rejection.row, rejection.outcome, rejection.why);
        if (rejection.excluded)
            results.noteExcluded(rejection.row);
        if (rejection.keyIsUnreadable)
            noteUnreadableKey(rejection.row);
    }
    m_merge.monitor.progress(Progress::Reading, batch.read, batch.progress);
    m_merge.monitor.canceller.check();
}

bool StagingLoader::load(const TempTable& table, const Batch& rows)
{
    const MergePlan& plan = m_merge.plan;
    StagingFacts& facts = m_staging.facts;
    if (&table != &plan.expected) {
        const bool staged = &table == &plan.stage;
        (staged ? facts.stagedRows : facts.classifiedRows) += std::int64_t(rows.rows());
        for (std::size_t row = 0, count = rows.rows(); row < count; ++row) {
            for (std::size_t field = 0, fields = plan.staged.size(); field < fields; ++field) {
                if (!rows.at(row, field).given() && facts.neverNull[field] &&
                    (!staged || rows.integerAt(row, rows.width() - 1) < int(RowState::Inert)))
                    facts.neverNull[field] = false;
            }
        }
    }
    const std::optional<Diagnostic> refusal = rows.empty() ? std::nullopt : tryLoad(table, rows);
    if (!refusal)
        return true;
    if (!plan.dialect->features().savepoints) // Some of the rows may be in, and would be loaded twice.
        throw Error(*refusal);
    splitFailures(
        0, std::int64_t(rows.rows()) - 1, *refusal,
        [&](std::int64_t first, std::int64_t last) { return tryLoad(table, rows.slice(first, last + 1)); },
        [&](std::int64_t row, const Diagnostic& why) { fail(table, rows, row, why); });
    return false;
}

std::optional<Diagnostic> StagingLoader::tryLoad(const TempTable& table, const Batch& rows)
{
    return m_merge.session.attempt(false, [&] {
        m_merge.session.connection().load(table, rows);
        if (m_source.onLoad)
            m_source.onLoad(table, rows);
    });
}

std::optional<Diagnostic> StagingLoader::trial(const Batch& rows)
{
    return m_merge.session.rehearse([&] { m_merge.session.connection().load(m_merge.plan.stage, rows); });
}

/// Finds the value that the server refuses. The row is staged by its key, so that it still protects its target row.
void StagingLoader::fail(const TempTable& table, const Batch& rows, std::size_t row, Diagnostic refusal)
{
    const MergePlan& plan = m_merge.plan;
    if (&table == &plan.expected) {
        if (const std::int64_t number = rows.integerAt(row, rows.width() - 1);
            m_merge.results.reject(number, Outcome::Failed, refusal))
            m_staging.failedRows.push_back(number);
        return;
    }
    for (std::size_t column = 0; column < plan.staged.size(); ++column) {
        const Kind kind = plan.staged[column].column.type.kind;
        if (!rows.at(row, column).given() || (kind != Kind::Other && kind != Kind::Json && kind != Kind::Text))
            continue;
        if (const auto alone = trial(reducedTo(plan, rows, row, [&](auto each) { return each == column; }))) {
            const QString& name = plan.staged[column].conversion.column;
            refusal =
                alone->withText(name + ": " + quotedValue(toQString(rows.at(row, column).text)) + ": " + alone->text);
            refusal.columns = {name};
            break;
        }
    }
    const std::int64_t number = rows.integerAt(row, plan.stage.columns.size() - 2);
    m_merge.results.reject(number, Outcome::Failed, refusal);
    const Batch key = reducedTo(plan, rows, row, [&](std::size_t each) { return plan.staged[each].key; });
    if (&table == &plan.stage ? tryLoad(table, key) : trial(key))
        noteUnreadableKey(number);
}

Staging StagingLoader::finish()
{
    m_merge.monitor.notice(m_feed.source->notices() + m_stager.converter().notices());
    if (m_merge.plan.step.remove.enabled && m_staging.facts.partial)
        m_merge.monitor.notice({Tr::tr("The source holds only the failed rows of an earlier run, so no row of %1 is "
                                       "deleted as missing.")
                                    .arg(m_merge.plan.table.name.display())});
    m_merge.results.setLayout(m_stager.converter().layout());
    return std::move(m_staging);
}

StagingResult stageAllRows(const Merge& merge, const DiffSource& source, Staging staging)
{
    StagingLoader loader(merge, source, std::move(staging));
    for (ReadAhead<StagedBatch> batches([&](StagedBatch& batch) { return loader.stager().next(batch); });
         const StagedBatch* batch = batches.take();) {
        loader.noteRejections(*batch);
        loader.load(merge.plan.stage, batch->rows);
        loader.load(merge.plan.expected, batch->expected);
    }
    return loader.finish();
}

} // namespace mergedesk

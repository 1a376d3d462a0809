#include "run/batches.h"

#include "run/classifier.h"
#include "run/lineage.h"
#include "run/verdicts.h"

#include <QScopeGuard>

#include <unordered_map>

namespace mergedesk {
namespace {

class Batches {
public:
    Batches(MergeWork& work, const StepRun& step, UndoRecorder* undo)
        : m_work(work), m_step(step), m_undo(undo), m_size(step.step.commitSize)
    {
    }

    void run()
    {
        Writer writer(m_work);
        std::vector<PendingRow> removals;
        if (const WriteStatement remove{WriteStatement::Delete, {}}; m_work.missingRows + m_work.flaggedRows > 0) {
            for (const std::vector<PendingRow>& generation : generations(m_work, remove, writer.list(remove)))
                removals.insert(removals.end(), generation.begin(), generation.end());
        }
        forEachLink(m_work, false, [this](std::int64_t child, std::int64_t parent) {
            if (parent > child)
                m_lastParent[child] = std::max(m_lastParent[child], parent);
        });
        const std::vector<PendingRow> writes = writer.list({WriteStatement::Template, {}});
        const bool deletesWait = deletesMustWait(m_work, {&m_work.plan});
        m_total = std::ssize(removals) + std::ssize(writes);
        m_work.session.indexRows(m_work.plan.stage);
        // The working tables must outlive a batch that is rolled back.
        m_work.session.commit();
        if (m_undo != nullptr)
            m_undo->beforeBatches(m_work);
        if (!deletesWait)
            inBatches(removals, &Batches::remove);
        inBatches(writes, &Batches::write);
        m_work.batch.reset();
        if (deletesWait)
            inBatches(removals, &Batches::remove);
    }

private:
    using Rows = std::span<const PendingRow>;

    void inBatches(Rows rows, void (Batches::*apply)(Writer&, Rows))
    {
        for (Rows batch; !(rows = rows.subspan(batch.size())).empty();) {
            if (m_done > 0)
                m_work.context.canceller.sleep(m_step.step.pause);
            batch = rows.first(batchSize(rows));
            for (int tries = 0; !tryBatch(batch, apply, tries < m_step.step.retries); ++tries)
                m_work.context.canceller.sleep(m_step.step.retryInterval);
            m_done += std::ssize(batch);
            m_work.context.progress(Progress::Writing, m_done, double(m_done) / double(m_total));
        }
    }

    /// A batch runs on until it holds the new rows that its own refer to.
    std::size_t batchSize(Rows rows) const
    {
        std::size_t size = 0;
        for (std::int64_t needed = 0; size < rows.size() && (size < m_size || (needed > 0 && rows[size].row <= needed));
             ++size) {
            if (const auto parent = m_lastParent.find(rows[size].row); parent != m_lastParent.end())
                needed = std::max(needed, parent->second);
        }
        return size;
    }

    bool tryBatch(Rows batch, void (Batches::*apply)(Writer&, Rows), bool mayRetry)
    {
        try {
            m_work.session.begin();
            m_work.session.connection().executeAll(m_work.session.dialect().takeTurn(m_work.plan.table));
            if (m_undo != nullptr)
                m_undo->startBatch(m_work);
            Writer writer(m_work);
            (this->*apply)(writer, batch);
            while (writer.retry()) {
            }
            writer.finish();
            m_step.requireNoFailures();
            m_work.context.canceller.check();
            if (m_undo != nullptr)
                m_undo->commitBatch(m_work);
            else
                m_work.session.commit();
        } catch (const CommitUnknown&) {
            noteRows(batch, &Ledger::doubt);
            throw;
        } catch (const ServerError& error) {
            if (error.cause() != Cause::Transient || !mayRetry)
                throw;
            m_work.session.rollback();
            m_work.forgetPurges();
            return false;
        }
        noteRows(batch, &Ledger::commit);
        return true;
    }

    void noteRows(Rows batch, void (Ledger::*note)(std::int64_t))
    {
        // Rows between the listed ones may have come to differ, and been written too.
        for (std::int64_t row = batch.front().row; m_work.batch && row <= batch.back().row; ++row)
            (m_work.ledger.*note)(row);
        for (const PendingRow& row : batch)
            (m_work.ledger.*note)(m_work.entryOf(row.row));
    }

    void remove(Writer& writer, Rows batch)
    {
        guardCascades(m_work, {&m_work.plan}, false);
        for (Rows part; !(batch = batch.subspan(part.size())).empty();) {
            part = batch.first(std::min(batch.size(), RowChoice::longestList));
            std::vector<std::int64_t> numbers(part.size());
            std::ranges::transform(part, numbers.begin(), &PendingRow::row);
            if (m_undo != nullptr)
                m_undo->beforeWriting(m_work, {.writes = false, .rows = RowChoice::list(numbers)});
            writer.remove(part);
        }
    }

    void write(Writer& writer, Rows batch)
    {
        m_work.batch = {batch.front().row, batch.back().row};
        for (const PendingRow& row : batch)
            m_work.ledger.mark(row.row, Outcome::Unchanged, true);
        QScopeGuard restore([&] { // If it is broken off, the rows are still to be written.
            for (const PendingRow& row : batch) {
                const Meaning meaning = meaningOf(row.verdict, m_work.plan);
                m_work.ledger.mark(row.row, meaning.outcome, meaning.matched);
            }
        });
        reclassifyBatch(m_work);
        restore.dismiss();
        const Peers peers{&m_work.plan};
        while (checkRelations(m_work, peers) && failuresSpread(m_work.plan, peers)) {
        }
        m_step.requireNoFailures();
        countWrites(m_work);
        if (m_undo != nullptr)
            m_undo->beforeWriting(m_work, {.removals = false, .rows = m_work.chosen()});
        writer.write();
    }

    MergeWork& m_work;
    const StepRun& m_step;
    UndoRecorder* m_undo;
    std::size_t m_size;
    /// By row: the last row that it refers to, where that comes after it.
    std::unordered_map<std::int64_t, std::int64_t> m_lastParent;
    std::int64_t m_total = 0;
    std::int64_t m_done = 0;
};

} // namespace

void writeInBatches(MergeWork& work, const StepRun& step, UndoRecorder* undo)
{
    Batches(work, step, undo).run();
}

} // namespace mergedesk

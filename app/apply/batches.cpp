#include "apply/batches.h"

#include "apply/pacer.h"
#include "apply/undo_recorder.h"
#include "diff/change_results.h"
#include "diff/dependent_rows.h"
#include "diff/executor.h"

#include <QElapsedTimer>
#include <QScopeGuard>

#include <algorithm>

namespace mergedesk {
namespace {

class Batches {
public:
    Batches(Writer& writer, const ApplyContext& context)
        : m_writer(writer), m_context(context), m_changes(*writer.writes().changes), m_merge(m_changes.merge()),
          m_step(m_merge.plan.step), m_table(context.earlier.beside({&m_changes}).front())
    {
    }

    void run()
    {
        m_merge.monitor.workOn(m_merge.step);
        std::vector<PendingRow> removals;
        if (m_changes.hasDeletes()) {
            for (const std::vector<PendingRow>& level : m_writer.levels({WriteStatement::Delete, {}}))
                removals.insert(removals.end(), level.begin(), level.end());
        }
        forEachLink(m_changes, false, [this](std::int64_t child, std::int64_t parent) {
            if (parent > child)
                m_lastParent[child] = std::max(m_lastParent[child], parent);
        });
        const std::vector<PendingRow> writes = m_writer.list({WriteStatement::Template, {}});
        m_program = applyProgram({&m_table, 1});
        const bool deletesWait = Executor({&m_changes}).sum(m_program.deletesWait) > 0;
        m_context.pacer->start(std::ssize(removals) + std::ssize(writes));
        m_merge.session.indexRows(m_merge.plan.stage);
        // The temporary tables' rows must outlive a batch that is rolled back.
        m_merge.session.commit();
        if (m_context.undo != nullptr)
            m_context.undo->beforeBatches(m_merge);

        if (!deletesWait)
            inBatches(removals, &Batches::remove);
        inBatches(writes, &Batches::write);
        m_changes.chooseBatch({});
        if (deletesWait)
            inBatches(removals, &Batches::remove);
    }

private:
    using Rows = std::span<const PendingRow>;

    void inBatches(Rows rows, void (Batches::*apply)(Rows))
    {
        Canceller& canceller = m_merge.monitor.canceller;
        for (Rows batch; !(rows = rows.subspan(batch.size())).empty();) {
            batch = rows.first(batchSize(rows, m_context.pacer->nextBatch()));
            QElapsedTimer timer;
            for (int tries = 0; timer.start(), !tryBatch(batch, apply, tries < m_step.retries); ++tries)
                canceller.sleep(m_step.retryInterval);
            m_context.pacer->committed(std::ssize(batch), double(timer.nsecsElapsed()) / 1e9);
        }
    }

    /// A batch runs on until it holds the new rows that its own refer to.
    std::size_t batchSize(Rows rows, std::int64_t wanted) const
    {
        std::size_t size = 0;
        for (std::int64_t needed = 0;
             size < rows.size() && (std::int64_t(size) < wanted || (needed > 0 && rows[size].row <= needed)); ++size) {
            if (const auto parent = m_lastParent.find(rows[size].row); parent != m_lastParent.end())
                needed = std::max(needed, parent->second);
        }
        return size;
    }

    bool tryBatch(Rows batch, void (Batches::*apply)(Rows), bool mayRetry)
    {
        Session& session = m_merge.session;
        UndoRecorder* undo = m_context.undo;
        try {
            session.begin();
            session.connection().executeAll(session.dialect().locks().takeTurn(m_merge.plan.table));
            if (undo != nullptr)
                undo->startBatch(m_merge);
            (this->*apply)(batch);
            while (m_writer.retry()) {
            }
            m_writer.finish();
            m_context.requireNoFailures();
            m_merge.monitor.canceller.check();
            if (undo != nullptr)
                undo->commitBatch(m_writer.writes());
            else
                session.commit();
        } catch (const CommitUnknown&) {
            noteRows(batch, &ResultStore::doubt);
            throw;
        } catch (const ServerError& error) {
            if (error.cause() != Cause::Transient || !mayRetry)
                throw;
            session.rollback();
            m_changes.endBatch(false);
            return false;
        }
        m_changes.endBatch(true);
        noteRows(batch, &ResultStore::commit);
        return true;
    }

    void noteRows(Rows batch, void (ResultStore::*note)(std::int64_t))
    {
        // Rows between the listed ones may have come to differ, and been written too.
        for (std::int64_t row = batch.front().row; m_changes.batch() && row <= batch.back().row; ++row)
            (m_merge.results.*note)(m_changes.resultRow(row));
        for (const PendingRow& row : batch)
            (m_merge.results.*note)(m_changes.resultRow(row.row));
    }

    void remove(Rows batch)
    {
        Executor({&m_changes}).run(cascadeProgram(m_table, {&m_merge.plan}, false));
        m_writer.restart({&m_changes, {}});
        for (Rows part; !(batch = batch.subspan(part.size())).empty();) {
            part = batch.first(std::min(batch.size(), RowChoice::longestList));
            std::vector<std::int64_t> numbers(part.size());
            std::ranges::transform(part, numbers.begin(), &PendingRow::row);
            if (m_context.undo != nullptr)
                m_context.undo->beforeWriting(m_writer.writes(), {.writes = false, .rows = RowChoice::list(numbers)});
            m_writer.write(deleteOperation(m_table), part);
        }
    }

    void write(Rows batch)
    {
        const auto mark = [&](bool asDue) {
            for (const PendingRow& row : batch) {
                const Meaning meaning = asDue ? meaningOf(row.action, m_merge.plan) : Meaning{Outcome::Unchanged, true};
                m_merge.results.mark(m_changes.resultRow(row.row), meaning.outcome, meaning.matched);
            }
        };
        m_changes.chooseBatch(RowRange(batch.front().row, batch.back().row));
        Executor executor({&m_changes},
                          [this](ChangeSet& /*changes*/, const op::Write& write) { m_writer.write(write); });
        mark(false);
        QScopeGuard restore([&] { mark(true); }); // If the check is broken off, the rows are still to be written.
        executor.run(batchProgram(m_changes.forProgram()));
        restore.dismiss();
        m_context.requireNoFailures();
        m_writer.restart(writesIn(m_changes));
        if (m_context.undo != nullptr)
            m_context.undo->beforeWriting(m_writer.writes(), {.removals = false, .rows = m_changes.chosen()});
        executor.run(m_program.writes);
    }

    Writer& m_writer;
    const ApplyContext& m_context;
    ChangeSet& m_changes;
    const Merge& m_merge;
    const Step& m_step;
    const ProgramTable m_table;
    op::Apply m_program;
    /// By row: the last row that it refers to, where that comes after it.
    std::unordered_map<std::int64_t, std::int64_t> m_lastParent;
};

} // namespace

void applyInBatches(Writer& writer, const ApplyContext& context)
{
    Batches(writer, context).run();
}

} // namespace mergedesk

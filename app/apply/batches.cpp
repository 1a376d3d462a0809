#include "apply/batches.h"

#include "apply/pacer.h"
#include "apply/row_locks.h"
#include "apply/undo_recorder.h"
#include "diff/change_results.h"
#include "diff/dependent_rows.h"
#include "diff/executor.h"

#include <QElapsedTimer>

#include <algorithm>

namespace mergedesk {
namespace {

class Batches {
public:
    Batches(Writer& writer, const ApplyContext& context)
        : m_writer(writer), m_context(context), m_changes(*writer.writes().changes), m_merge(m_changes.merge()),
          m_step(m_merge.plan.step), m_table(context.earlier.beside({&m_changes}).front()),
          m_locks(m_changes, context.undo != nullptr ? context.undo->numberedByRange(m_merge) : RowActions())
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
        m_table.locking = true;
        m_table.rowsAreLocked = m_changes.rowsAreLocked = true;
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

    using Apply = void (Batches::*)(Rows, LockWait&);

    void inBatches(Rows rows, Apply apply)
    {
        for (Rows batch; !(rows = rows.subspan(batch.size())).empty();) {
            batch = rows.first(batchSize(rows, m_context.pacer->nextBatch()));
            QElapsedTimer timer;
            for (int tries = 0; !tryBatch(batch, apply, timer, tries < m_step.retries); ++tries)
                m_merge.monitor.canceller.sleep(m_step.retryInterval);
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

    /// Gives way to other sessions until the lock timeout. `timer` starts with each try.
    bool tryBatch(Rows batch, Apply apply, QElapsedTimer& timer, bool mayRetry)
    {
        Session& session = m_merge.session;
        LockWait wait;
        const auto attempt = [&] {
            timer.start();
            writeAndCommit(batch, apply, wait);
        };
        const auto release = [&] {
            session.rollback();
            m_changes.endBatch(false);
            for (const PendingRow& row : batch) {
                const Meaning due = meaningOf(row.action, m_merge.plan);
                m_merge.results.mark(m_changes.resultRow(row.row), due.outcome, due.matched && row.row > 0);
            }
        };
        try {
            wait.persist(session.lockTimeout(), m_merge.monitor, attempt, release);
        } catch (const LockTimeout&) {
            if (!mayRetry)
                throw;
            return false;
        }
        return true;
    }

    void writeAndCommit(Rows batch, Apply apply, LockWait& wait)
    {
        Session& session = m_merge.session;
        UndoRecorder* undo = m_context.undo;
        wait.watch(session);
        session.beginWriting();
        if (session.dialect().features().rowLocks)
            session.giveWayAfter(wait.brief(session.lockTimeout()));
        session.connection().executeAll(session.dialect().locks().takeTurn(m_merge.plan.table));
        if (undo != nullptr)
            undo->startBatch(m_merge);
        (this->*apply)(batch, wait);
        while (m_writer.retry()) {
        }
        finishWrites(m_writer, m_context);
        m_context.requireNoFailures();
        m_merge.monitor.canceller.check();
        try {
            if (undo != nullptr)
                undo->commitBatch(m_writer.writes());
            else
                session.commit();
        } catch (const CommitUnknown&) {
            noteRows(batch, &ResultStore::doubt);
            throw;
        }
        noteRows(batch, &ResultStore::commit);
        m_changes.endBatch(true);
    }

    /// The batch's rows, where those that were found again stand in for the ones that were stale.
    std::vector<PendingRow> currentRows(Rows batch) const
    {
        std::vector<PendingRow> rows(batch.begin(), batch.end());
        for (const std::int64_t row : m_changes.foundAgain())
            rows.push_back({.row = row, .action = RowAction::Delete});
        std::erase_if(rows, [this](const PendingRow& row) { return m_changes.isForgotten(row.row); });
        return rows;
    }

    void noteRows(Rows batch, void (ResultStore::*note)(std::int64_t))
    {
        for (const PendingRow& row : currentRows(batch))
            (m_merge.results.*note)(m_changes.resultRow(row.row));
    }

    /// Calls `visit` with a few rows at a time, and with a choice of them.
    static void inParts(Rows rows, const std::function<void(Rows, const RowChoice&)>& visit)
    {
        for (Rows part; !(rows = rows.subspan(part.size())).empty();) {
            part = rows.first(std::min(rows.size(), RowChoice::longestList));
            std::vector<std::int64_t> numbers(part.size());
            std::ranges::transform(part, numbers.begin(), &PendingRow::row);
            visit(part, RowChoice::list(numbers));
        }
    }

    void lock(const RowLocks::Scope& scope, LockWait& wait)
    {
        m_locks.queueForContested(wait, true);
        m_locks.take(scope, wait);
        m_locks.compareAgain();
    }

    void remove(Rows batch, LockWait& wait)
    {
        std::vector<std::int64_t> numbers(batch.size());
        std::ranges::transform(batch, numbers.begin(), &PendingRow::row);
        std::ranges::sort(numbers);
        m_changes.chooseStale({});
        m_changes.purge(); // A row whose delete has failed stays, so no cascade may count on its going.
        m_changes.chooseStale(numbers);
        lock({.writes = false, .deletes = m_changes.chosen()}, wait);

        std::vector<PendingRow> due = currentRows(batch);
        std::erase_if(due, [this](const PendingRow& row) { return m_changes.outcome(row.row) != Outcome::Deleted; });
        m_context.requireNoFailures();
        m_writer.restart({&m_changes, {}});
        inParts(due, [this](Rows part, const RowChoice& rows) {
            m_table.rows = rows;
            Executor({&m_changes}).run(cascadeProgram(m_table, {&m_merge.plan}, false));
            if (m_context.undo != nullptr)
                m_context.undo->beforeWriting(m_writer.writes(), {.writes = false, .rows = rows});
            m_writer.write(deleteOperation(m_table), part);
        });
    }

    void write(Rows batch, LockWait& wait)
    {
        m_changes.chooseBatch(RowRange(batch.front().row, batch.back().row));
        m_changes.purge();
        lock({}, wait);
        Executor executor({&m_changes},
                          [this](ChangeSet& /*changes*/, const op::Write& write) { m_writer.write(write); });
        executor.run(batchProgram(m_changes.forProgram()));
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
    ProgramTable m_table;
    RowLocks m_locks;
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

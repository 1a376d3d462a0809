#include "run/merge_group.h"

#include "plan/rule_scope.h"
#include "run/batches.h"
#include "run/classifier.h"
#include "run/rights.h"
#include "run/writer.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Gives each table the deferred constraints to check after each of its writes, which names the rows that break them.
void chooseEarlyChecks(const std::vector<MergeWork*>& works)
{
    const auto placeOf = [&](const MergeWork& work, const TableName& table) {
        return std::ranges::find_if(works, [&](const MergeWork* other) {
            return &other->session == &work.session && other->plan.table.name == table;
        });
    };
    // Where tables refer to each other in a cycle, no order of writes keeps every key whole until the last of them.
    const bool cycle = std::ranges::any_of(works, [&](const MergeWork* work) {
        return std::ranges::any_of(work->plan.table.foreignKeys, [&](const ForeignKey& key) {
            return placeOf(*work, key.parent) != works.end() && placeOf(*work, key.parent) > placeOf(*work, key.child);
        });
    });
    for (MergeWork* work : works) {
        const Table& table = work->plan.table;
        QList<TableName> constraints;
        for (const QString& name : table.deferredConstraints)
            constraints.append({{}, table.name.schema, name});
        for (const auto* keys : {&table.foreignKeys, &table.referencedBy}) {
            for (const ForeignKey& key : *keys) {
                const bool inCycle = cycle && !work->plan.isSelf(key) && placeOf(*work, key.child) != works.end() &&
                                     placeOf(*work, key.parent) != works.end();
                if (key.deferred && !inCycle && (key.readable || key.child.schema == table.name.schema))
                    constraints.append({{}, key.child.schema, key.name});
            }
        }
        Session& session = work->session;
        work->earlyChecks = session.dialect().checkDeferred(constraints);
        const auto check = [&] {
            session.connection().executeAll(work->earlyChecks);
            return std::nullopt;
        };
        // An earlier step may have left one broken, for a later step to mend.
        if (!work->earlyChecks.isEmpty() && session.hasUncommittedWrites() && session.attempt(false, check))
            work->earlyChecks.clear();
    }
}

void requireAcceptedStatements(const MergeWork& work)
{
    for (const auto& [kind, rows] : {std::pair(WriteStatement::Update, work.writes.value(verdict::update)),
                                     std::pair(WriteStatement::Delete, work.missingRows + work.flaggedRows)}) {
        if (const QString refusal = rows > 0 ? refusalOf(work.plan, kind) : QString(); !refusal.isEmpty())
            throw GuardError(ErrorCode::Rejected, refusal);
    }
}

} // namespace

MergeGroup::MergeGroup(std::vector<MergeStep*> steps) : m_steps(std::move(steps))
{
    for (const MergeStep* step : m_steps) {
        for (const auto& work : step->works())
            m_works.push_back(work.get());
    }
}

Peers MergeGroup::peersOf(const MergeWork& work) const
{
    Peers peers = work.session.unwritten;
    for (const MergeWork* other : m_works) {
        if (&other->session == &work.session)
            peers.push_back(&other->plan);
    }
    return peers;
}

void MergeGroup::timed(const MergeWork& work, const std::function<void()>& action) const
{
    MergeStep& step =
        **std::ranges::find(m_steps, &work.ledger, [](const MergeStep* each) { return each->ledger.get(); });
    step.timed(action);
}

void MergeGroup::check()
{
    for (MergeStep* step : m_steps)
        step->timed([&] { step->classify(); });
    // What is known by now is reported, even if a guard stops the run.
    const auto count = [this] {
        for (MergeWork* work : m_works)
            timed(*work, [&] { countWrites(*work); });
        // Not sooner: a run that stops before the count knows nothing of the rows that are not listed.
        for (MergeStep* step : m_steps)
            step->ledger->presume(Outcome::Unchanged);
    };
    try {
        for (MergeWork* work : m_works)
            timed(*work, [&] { findMissing(*work); });
        for (bool again = true; std::exchange(again, false);) {
            for (MergeWork* work : m_works) {
                const Peers peers = peersOf(*work);
                timed(*work,
                      [&] { again = (checkRelations(*work, peers) && failuresSpread(work->plan, peers)) || again; });
            }
        }
        for (MergeWork* work : m_works)
            timed(*work, [&] { guardMissing(*work); });
        for (MergeWork* work : m_works)
            timed(*work, [&] { guardCascades(*work, peersOf(*work), true); });
    } catch (const GuardError&) {
        count();
        throw;
    }
    count();
    for (MergeWork* work : m_works) {
        timed(*work, [&] { requireRights(*work); });
        requireAcceptedStatements(*work);
        work->session.exposed.push_back(&work->plan);
    }
    for (MergeWork* work : m_works) {
        const bool deletes = work->missingRows + work->flaggedRows > 0;
        if (work->context.options.dryRun && deletes && !sourceRowsHeldSql(work->plan, work->session.exposed).isEmpty())
            work->context.notice(
                {Tr::tr("A comparison follows a cascade from %1 for one step only. A delete that would "
                        "reach a source's row by more steps fails in the real run.")
                     .arg(work->plan.table.name.display())});
    }
}

void MergeGroup::write(UndoRecorder* undo)
{
    chooseEarlyChecks(m_works);
    if (m_steps.front()->step.commitSize > 0) {
        for (MergeWork* work : m_works)
            timed(*work, [&] { writeInBatches(*work, *m_steps.front(), undo); });
        return;
    }
    std::vector<Writer> writers;
    writers.reserve(m_works.size());
    bool deletesWait = false;
    for (MergeWork* work : m_works) {
        writers.emplace_back(*work);
        deletesWait = deletesWait || deletesMustWait(*work, peersOf(*work));
    }
    const auto remove = [&] {
        for (std::size_t i = m_works.size(); i-- > 0;) {
            MergeWork& work = *m_works[i];
            timed(work, [&] {
                // The guard counted on other writes, which the server may have refused.
                if (deletesWait || m_works.size() > 1)
                    guardCascades(work, {&work.plan}, false);
                writers[i].remove();
            });
        }
    };
    if (!deletesWait)
        remove();
    for (std::size_t i = 0; i < m_works.size(); ++i)
        timed(*m_works[i], [&] { writers[i].write(); });
    if (deletesWait)
        remove();
    for (bool again = true; std::exchange(again, false);) {
        for (std::size_t i = 0; i < m_works.size(); ++i)
            timed(*m_works[i], [&] { again = writers[i].retry() || again; });
    }
    for (Writer& writer : writers)
        writer.finish();
}

} // namespace mergedesk

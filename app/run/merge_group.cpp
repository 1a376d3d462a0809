#include "run/merge_group.h"

#include "run/batches.h"
#include "run/classifier.h"
#include "run/rights.h"
#include "run/writer.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Where tables refer to each other in a ring, no order of writes keeps every key whole until the last of them.
void deferRings(const std::vector<MergeWork*>& works)
{
    std::vector<std::pair<MergeWork*, const ForeignKey*>> deferred;
    bool ring = false;
    for (auto child = works.begin(); child != works.end(); ++child) {
        for (const ForeignKey& key : (*child)->plan.table.foreignKeys) {
            const auto parent = std::ranges::find_if(works, [&](const MergeWork* work) {
                return &work->session == &(*child)->session && work->plan.table.name == key.parent;
            });
            if (parent == works.end() || (*child)->plan.isSelf(key))
                continue;
            ring = ring || parent > child;
            if (key.deferred)
                deferred.emplace_back(*child, &key);
        }
    }
    if (!ring)
        return;
    for (const auto& [work, key] : deferred)
        work->session.connection().executeAll(work->session.dialect().defer(*key));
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
        work->session.exposed.push_back(&work->plan);
    }
    for (MergeWork* work : m_works) {
        const bool deletes = work->missingRows + work->flaggedRows > 0;
        if (work->context.options.dryRun && deletes && !sourceRowsHeldSql(work->plan, work->session.exposed).isEmpty())
            work->context.notice({Tr::tr("A dry run follows a cascade from %1 for one step only. A delete that would "
                                         "reach a source's row by more steps fails in the real run.")
                                      .arg(work->plan.table.name.display())});
    }
}

void MergeGroup::write(UndoRecorder* undo)
{
    if (m_steps.front()->step.commitSize > 0) {
        for (MergeWork* work : m_works)
            timed(*work, [&] { writeInBatches(*work, *m_steps.front(), undo); });
        return;
    }
    deferRings(m_works);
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

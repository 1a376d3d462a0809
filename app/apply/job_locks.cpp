#include "apply/job_locks.h"

#include "apply/undo_recorder.h"

#include <algorithm>

namespace mergedesk {
namespace {

const RowLocks::Scope wholeSet{.deletes = RowChoice()};

bool locksRowsAtOnce(const Merge& merge)
{
    return !merge.options.dryRun && !merge.plan.locksTable() && !merge.plan.step.commitsInBatches();
}

} // namespace

void beginComparing(const Merge& merge)
{
    Session& session = merge.session;
    if (merge.locksReads() || !session.dialect().features().rowLocks)
        merge.monitor.progress(Progress::Locking);
    if (!merge.locksReads())
        return session.beginComparing();
    session.beginWriting();
    session.connection().executeAll(session.dialect().locks().lock(merge.plan.table));
}

void takeTurnsAt(std::vector<const Merge*> merges)
{
    std::erase_if(merges, [](const Merge* merge) { return !locksRowsAtOnce(*merge); });
    // In one order, so that two runs cannot wait for each other.
    std::ranges::sort(merges, {}, [](const Merge* merge) { return merge->plan.table.name.display(); });
    for (const Merge* merge : merges) {
        Session& session = merge->session;
        merge->monitor.workOn(merge->step);
        LockWait wait;
        const auto attempt = [&] {
            wait.watch(session, &merge->plan.table);
            session.takeTurn(merge->plan.table, std::min(wait.conflicts() == 0 ? 0.25 : 1, session.lockTimeout()));
        };
        if (session.isWriting()) // A conflict there may end the transaction.
            attempt();
        else
            wait.persist(session.lockTimeout(), merge->monitor, attempt);
    }
}

void JobLocks::add(ChangeSet& changes, const UndoRecorder* undo)
{
    m_locks.try_emplace(&changes, changes, undo != nullptr ? undo->numberedByRange(changes.merge()) : RowActions());
}

QStringList JobLocks::notes(const ChangeSet& changes) const
{
    const std::optional<LockNeeds> needs = m_locks.at(&changes).needs(wholeSet);
    return needs ? lockNotes(changes.plan(), *needs) : QStringList();
}

void JobLocks::limitWaits(const std::vector<Session*>& sessions)
{
    const bool mayStartAgain = std::ranges::none_of(sessions, &Session::landings);
    for (Session* session : sessions) {
        if (!session->isOpen() || m_locking[session] != session->transaction())
            continue;
        session->giveWayAfter(mayStartAgain ? std::optional(m_wait.brief(session->lockTimeout())) : std::nullopt);
        m_wait.watch(*session);
    }
}

void JobLocks::lock(const std::vector<ChangeSet*>& due, const std::vector<ChangeSet*>& later,
                    const std::vector<Session*>& sessions)
{
    std::vector<RowLocks*> wanted;
    const auto want = [&](const std::vector<ChangeSet*>& sets) {
        for (ChangeSet* changes : sets) {
            // A custom template runs even where no row differs.
            if (locksRowsAtOnce(changes->merge()) &&
                (changes->hasDeletes() || !changes->counts().isEmpty() || !changes->plan().templates.isEmpty()))
                wanted.push_back(&m_locks.at(changes));
        }
    };
    want(due);
    const std::vector<RowLocks*> own = wanted;
    if (own.empty())
        return;
    want(later);
    std::erase_if(wanted, std::mem_fn(&RowLocks::areHeld));

    const auto begin = [&] {
        for (const RowLocks* locks : wanted) {
            Session& session = locks->changes().session();
            session.beginWriting();
            m_locking[&session] = session.transaction();
        }
    };
    const ChangeSet& first = own.front()->changes();
    if (std::ranges::any_of(sessions, &Session::isWriting)) {
        begin();
        limitWaits(sessions);
        for (RowLocks* locks : wanted)
            locks->take(wholeSet, m_wait);
    } else {
        const double timeout = first.session().lockTimeout();
        LockWait wait;
        auto current = wanted.begin();
        const auto attempt = [&] {
            begin();
            for (RowLocks* locks : wanted) {
                wait.watch(locks->changes().session());
                locks->changes().session().giveWayAfter(wait.brief(timeout));
            }
            for (current = wanted.begin(); current != wanted.end(); ++current) {
                (*current)->queueForContested(wait, current == wanted.begin());
                (*current)->take(wholeSet, wait);
            }
        };
        wait.persist(timeout, first.merge().monitor, attempt, [&] {
            for (const RowLocks* locks : wanted)
                locks->changes().session().rollback();
            // Whoever held a row of this table may have been waiting for one of an earlier table. Taking this table
            // first leads to the application's own order.
            std::rotate(wanted.begin(), current, current + 1);
            current = wanted.begin();
        });
        limitWaits(sessions);
    }
    first.merge().monitor.progress(Progress::Checking);
    std::ranges::for_each(own, &RowLocks::compareAgain);
}

} // namespace mergedesk

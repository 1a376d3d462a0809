#pragma once

#include "db/blocker_watch.h"
#include "diff/monitor.h"
#include "plan/sql/action.h"

#include <QElapsedTimer>

#include <map>

namespace mergedesk {

/// Another session has been in the way for the whole lock timeout.
class LockTimeout : public ServerError {
public:
    explicit LockTimeout(const Diagnostic& last) : ServerError(last, Cause::Transient) {}
};

/// What the earlier tries of a wait have met in one table.
struct Contention {
    using Row = std::pair<RowAction, std::int64_t>;

    /// How many tries have found each row locked, and one that the last try did.
    std::map<Row, int> lockedRows;
    std::optional<Row> latest;
    std::size_t tries = 0;
    bool tableWasBusy = false;
    /// The transactions that were writing the table at the last try.
    std::optional<QStringList> tableWriters;
};

/// One wait for locks, made of brief tries. Between them the run holds nothing, so nobody queues behind it for long.
class LockWait {
public:
    /// `leastTries` are granted even where they outlast a timeout of a second or more.
    explicit LockWait(int leastTries = 1) : m_leastTries(leastTries) {}

    Contention& contentionIn(const Table& table) { return m_contention[table.name.display()]; }
    /// How long a try may wait. It grows with each conflict, and stays well under the second after which PostgreSQL
    /// looks for a deadlock.
    double brief(double timeout) const;
    int conflicts() const { return m_conflicts; }

    /// Once there has been a conflict, has the session's blockers named. `turn` is as for BlockerWatch.
    void watch(Session& session, const Table* turn = nullptr);
    /// Call it before a watched session ends.
    void stopWatching() { m_watches.clear(); }
    void noteBlocker(const QString& blocker) { m_blocker = blocker; }

    /// Counts a conflict, and shows the wait. Throws LockTimeout once the first is `timeout` seconds past.
    void noteConflict(const ServerError& conflict, double timeout, Monitor& monitor);
    /// How long to back off before the next try.
    double pause() const;

    /// Runs `attempt` until it meets no conflict, and `release` after each one. Without `release` nothing is held, so
    /// there is no pause either.
    void persist(double timeout, Monitor& monitor, const std::function<void()>& attempt,
                 const std::function<void()>& release = {});

private:
    int m_leastTries;
    int m_conflicts = 0;
    std::map<QString, Contention> m_contention;
    QElapsedTimer m_clock;
    QString m_blocker;
    std::map<const Session*, BlockerWatch> m_watches;
};

} // namespace mergedesk

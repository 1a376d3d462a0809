#include "apply/lock_wait.h"

#include <QRandomGenerator>

#include <algorithm>
#include <cmath>

namespace mergedesk {

double LockWait::brief(double timeout) const
{
    return std::min({0.1 * std::exp2(m_conflicts / 2.0), 0.4, timeout});
}

double LockWait::pause() const
{
    // Chance keeps the tries from falling into step with an application's own rhythm.
    return std::min(0.02 * std::exp2(m_conflicts), 1.0) * (0.5 + QRandomGenerator::global()->bounded(0.5));
}

void LockWait::watch(Session& session, const Table* turn)
{
    // Most conflicts are over by the next try, and are not worth a second connection.
    if (m_conflicts > 0 && m_clock.hasExpired(250))
        m_watches.try_emplace(&session, session, turn);
}

void LockWait::noteConflict(const ServerError& conflict, double timeout, Monitor& monitor)
{
    if (!m_clock.isValid())
        m_clock.start();
    for (const auto& [session, watch] : m_watches) {
        if (const QString blocker = watch.blocker(); !blocker.isEmpty())
            m_blocker = blocker;
    }
    qCInfo(runLog).noquote() << "giving way:" << conflict.message() << m_blocker;
    ++m_conflicts;
    if (double(m_clock.elapsed()) >= timeout * 1000 && (m_conflicts >= m_leastTries || timeout < 1)) {
        const Diagnostic& last = conflict.diagnostic();
        throw LockTimeout(last.withText(m_blocker.isEmpty() ? last.text : last.text + u'\n' + m_blocker));
    }
    monitor.report({.phase = Progress::Locking, .blocker = m_clock.hasExpired(1000) ? m_blocker : QString()});
}

void LockWait::persist(double timeout, Monitor& monitor, const std::function<void()>& attempt,
                       const std::function<void()>& release)
{
    for (m_clock.start();; monitor.canceller.sleep(release ? pause() : 0)) {
        try {
            return attempt();
        } catch (const ServerError& error) {
            if (error.cause() != Cause::Transient)
                throw;
            if (release)
                release();
            noteConflict(error, timeout, monitor);
        }
    }
}

} // namespace mergedesk

#include "apply/pacer.h"

#include "apply/batch_size.h"

#include <QDeadlineTimer>

#include <algorithm>

namespace mergedesk {

Pacer::Pacer(const Step& step, Monitor& monitor, const Connect& connect) : m_step(step), m_monitor(monitor)
{
    if (!step.throttle)
        return;
    const QString name = step.throttle->connection.isEmpty() ? step.target.connection : step.throttle->connection;
    m_gauge.emplace(*step.throttle, monitor.canceller, [connect, name] { return connect(name); });
}

void Pacer::start(std::int64_t totalRows)
{
    m_size = m_step.commitSize == Step::autoCommitSize ? firstBatchSize : m_step.commitSize;
    m_total = totalRows;
    m_done = 0;
    m_recentRows = 0;
    m_recentSeconds = 0;
    m_clock.start();
}

std::int64_t Pacer::nextBatch()
{
    awaitTurn();
    report(Progress::Writing);
    return m_size;
}

void Pacer::awaitTurn()
{
    constexpr double tickSeconds = 0.1;
    constexpr double throttleSeconds = 0.25;
    Canceller& canceller = m_monitor.canceller;
    const QDeadlineTimer rest(std::chrono::milliseconds(m_underWay ? qRound64(m_step.pause * 1000) : 0));
    for (;;) {
        canceller.check();
        if (canceller.paused()) {
            report(Progress::Paused);
            canceller.sleep(tickSeconds);
            m_clock.start();
        } else if (!rest.hasExpired()) {
            report(Progress::Writing); // A front takes silence for a wait for a lock.
            canceller.sleep(std::min(tickSeconds, double(rest.remainingTimeNSecs()) / 1e9));
        } else if (const QString obstacle = m_underWay && m_gauge ? m_gauge->obstacle() : QString();
                   !obstacle.isEmpty()) {
            report(Progress::Throttled, obstacle);
            canceller.sleep(throttleSeconds);
        } else {
            return;
        }
    }
}

void Pacer::committed(std::int64_t rows, double seconds)
{
    constexpr double fading = 0.8;
    m_underWay = true;
    m_done += rows;
    m_recentRows = m_recentRows * fading + double(rows);
    m_recentSeconds = m_recentSeconds * fading + double(m_clock.nsecsElapsed()) / 1e9;
    m_clock.start();
    if (m_step.commitSize == Step::autoCommitSize)
        m_size = nextBatchSize(m_size, rows, seconds);
    report(Progress::Writing);
}

void Pacer::report(Progress::Phase phase, const QString& throttle)
{
    Progress::Pace pace;
    if (m_recentRows > 0 && m_recentSeconds > 0) {
        pace.rowsPerSecond = m_recentRows / m_recentSeconds;
        pace.secondsLeft = double(m_total - m_done) / pace.rowsPerSecond;
    }
    const double fraction = m_done < m_total ? double(m_done) / double(m_total) : 1;
    m_monitor.report({.phase = phase, .rows = m_done, .fraction = fraction, .throttle = throttle, .pace = pace});
}

} // namespace mergedesk

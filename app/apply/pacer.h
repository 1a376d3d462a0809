#pragma once

#include "apply/throttle_gauge.h"
#include "diff/monitor.h"
#include "job/job.h"

#include <QElapsedTimer>

namespace mergedesk {

/// Decides how large a step's batches are and when each starts, and reports their progress.
class Pacer {
public:
    /// Opens a connection of the job by its name.
    using Connect = std::function<std::unique_ptr<Connection>(const QString&)>;

    /// Made before the job writes anything, in a dry run too. Throws where the throttle cannot be read.
    Pacer(const Step& step, Monitor& monitor, const Connect& connect);

    /// A table's batches begin.
    void start(std::int64_t totalRows);
    /// Waits until the next batch may start, and returns its size in rows. No transaction is open meanwhile.
    std::int64_t nextBatch();
    /// The batch's last try took `seconds`, without its waits for locks.
    void committed(std::int64_t rows, double seconds);

private:
    void awaitTurn();
    void report(Progress::Phase phase, const QString& throttle = {});

    const Step& m_step;
    Monitor& m_monitor;
    std::optional<ThrottleGauge> m_gauge;
    std::int64_t m_size = 0;
    std::int64_t m_total = 0;
    std::int64_t m_done = 0;
    /// Some batch has committed, in any of the step's tables.
    bool m_underWay = false;
    /// Since the last commit, or the end of the user's pause.
    QElapsedTimer m_clock;
    /// Sums over the batches, with their waits, in which older ones count for less.
    double m_recentRows = 0;
    double m_recentSeconds = 0;
};

} // namespace mergedesk

#pragma once

#include "db/connection.h"
#include "diff/monitor.h"
#include "job/job.h"

namespace mergedesk {

/// Decides how large a step's batches are and when each starts, and reports their progress.
class Pacer {
public:
    /// Opens a connection of the job by its name.
    using Connect = std::function<std::unique_ptr<Connection>(const QString&)>;

    /// Made before the job writes anything, in a dry run too.
    Pacer(const Step& step, Monitor& monitor, const Connect& connect);

    /// A table's batches begin.
    void start(std::int64_t totalRows);
    /// Waits until the next batch may start, and returns its size in rows. No transaction is open meanwhile.
    std::int64_t nextBatch();
    /// The batch's last try took `seconds`, without its waits for locks.
    void committed(std::int64_t rows, double seconds);

private:
    const Step& m_step;
    Monitor& m_monitor;
    std::int64_t m_total = 0;
    std::int64_t m_done = 0;
};

} // namespace mergedesk

#pragma once

#include "diff/monitor.h"

#include <chrono>
#include <mutex>

namespace mergedesk {

/// A run leaves its progress here, and a front's timer fetches what to show. Any thread may call it.
class LatestProgress {
public:
    struct Shown {
        Progress progress;
        /// Whole seconds since the run last got further.
        std::int64_t silence = 0;
    };

    void note(const Progress& progress);
    /// A step in batches shows as one steady phase, and not as the phases that each batch goes through.
    Shown shown() const;

private:
    mutable std::mutex m_mutex;
    Progress m_latest;
    /// The last report on a table's batches, while some are left.
    std::optional<Progress> m_batches;
    std::chrono::steady_clock::time_point m_time = std::chrono::steady_clock::now();
};

} // namespace mergedesk

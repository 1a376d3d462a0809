#include "diff/latest_progress.h"

#include <utility>

namespace mergedesk {

void LatestProgress::note(const Progress& progress)
{
    const std::scoped_lock lock(m_mutex);
    const Progress before = std::exchange(m_latest, progress);
    const bool sameStep = before.step == progress.step;
    // Each try for a lock is reported, and they are all one wait.
    if (!sameStep || before.phase != Progress::Locking || progress.phase != Progress::Locking)
        m_time = std::chrono::steady_clock::now();
    else if (progress.blocker.isEmpty())
        m_latest.blocker = before.blocker;

    if (progress.pace && progress.fraction < 1)
        m_batches = progress;
    else if (progress.pace || !sameStep || progress.phase == Progress::Connecting)
        m_batches.reset();
}

LatestProgress::Shown LatestProgress::shown() const
{
    const std::scoped_lock lock(m_mutex);
    const auto silence = std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - m_time).count();
    const bool heldUp = m_latest.phase == Progress::Locking && (silence > 0 || !m_latest.blocker.isEmpty());
    return {m_batches && !heldUp ? *m_batches : m_latest, silence};
}

} // namespace mergedesk

#include "db/late_threads.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace mergedesk {
namespace {

struct LateThreads {
    std::mutex mutex;
    std::vector<std::pair<std::future<void>, std::chrono::steady_clock::time_point>> threads;
};

LateThreads& lateThreads()
{
    static LateThreads late;
    return late;
}

} // namespace

void noteLateThread(std::future<void> done, std::chrono::steady_clock::time_point deadline)
{
    const std::scoped_lock lock(lateThreads().mutex);
    lateThreads().threads.emplace_back(std::move(done), deadline);
}

int afterLateThreads(int exitCode)
{
    const std::scoped_lock lock(lateThreads().mutex);
    bool ended = true;
    for (const auto& [done, deadline] : lateThreads().threads)
        ended = done.wait_until(deadline) == std::future_status::ready && ended;
    if (ended)
        return exitCode;
    static_cast<void>(std::fflush(nullptr));
    std::_Exit(exitCode);
}

} // namespace mergedesk

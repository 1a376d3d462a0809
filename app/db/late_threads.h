#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <thread>
#include <utility>

// Threads that were left inside a client library, waiting for a server.
namespace mergedesk {

/// Starts `work` on a thread that nobody has to wait for. What it holds is destroyed there, before the future is ready.
template <typename Work>
std::future<void> startDetached(Work work)
{
    std::packaged_task<void()> task(
        [held = std::optional(std::move(work))]() mutable { std::exchange(held, std::nullopt).value()(); });
    std::future<void> done = task.get_future();
    std::thread(std::move(task)).detach();
    return done;
}

/// Remembers such a thread, whose work is worth waiting for until `deadline`. Any thread may call it.
void noteLateThread(std::future<void> done, std::chrono::steady_clock::time_point deadline = {});

/// For the last line of main(): waits for those threads, and returns `exitCode`. If one is still at work it ends the
/// program itself, since a normal exit would take the libraries apart under that thread.
int afterLateThreads(int exitCode);

} // namespace mergedesk

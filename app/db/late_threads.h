#pragma once

#include <chrono>
#include <future>

// Threads that were left inside a client library, waiting for a server.
namespace mergedesk {

/// Remembers such a thread, whose work is worth waiting for until `deadline`. Any thread may call it.
void noteLateThread(std::future<void> done, std::chrono::steady_clock::time_point deadline = {});

/// For the last line of main(): waits for those threads, and returns `exitCode`. If one is still at work it ends the
/// program itself, since a normal exit would take the libraries apart under that thread.
int afterLateThreads(int exitCode);

} // namespace mergedesk

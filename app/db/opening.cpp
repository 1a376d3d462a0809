#include "db/opening.h"

#include "db/late_threads.h"
#include "db/server_descriptor.h"

#include <future>
#include <mutex>

namespace mergedesk {
namespace {

thread_local std::function<void()> openingCheck;

/// For all servers at once, since changing the environment is not safe while another thread connects.
void unsetIgnoredVariables()
{
    for (const ServerDescriptor& server : serverDescriptors()) {
        for (const QByteArray& name : server.ignoredVariables)
            qunsetenv(name.constData());
    }
}

} // namespace

OpeningWatch::OpeningWatch(std::function<void()> check) : m_outer(std::exchange(openingCheck, std::move(check))) {}

OpeningWatch::~OpeningWatch()
{
    openingCheck = std::move(m_outer);
}

std::unique_ptr<Connection> openConnection(const ConnectionSpec& spec, double lockTimeoutSeconds)
{
    spec.checkOptions();
    static std::once_flag once;
    std::call_once(once, unsetIgnoredVariables);
    const auto open = [spec, lockTimeoutSeconds] {
        std::unique_ptr<Connection> connection = serverDescriptor(spec.scheme).connect(spec, lockTimeoutSeconds);
        connection->startSession(lockTimeoutSeconds);
        return connection;
    };
    if (!openingCheck)
        return open();
    // No client library can be interrupted while it logs in, so that runs on a thread that can be abandoned. The grace
    // period lets a responsive server finish first.
    constexpr std::chrono::milliseconds grace(400);
    std::packaged_task<std::unique_ptr<Connection>()> task(open);
    std::future<std::unique_ptr<Connection>> opened = task.get_future();
    std::future<void> done = startDetached(std::move(task));
    try {
        while (done.wait_for(grace) != std::future_status::ready)
            openingCheck();
    } catch (...) {
        noteLateThread(std::move(done));
        throw;
    }
    return opened.get();
}

} // namespace mergedesk

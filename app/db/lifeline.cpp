#include "db/lifeline.h"

#include "system/platform.h"

#include <future>
#include <thread>

namespace mergedesk {

// The client library may close its own descriptor at any error, and the number then goes to another file.
Lifeline::Lifeline(int socket) : m_socket(platform::watchSocket(socket)) {}

Lifeline::~Lifeline()
{
    platform::releaseSocket(m_socket);
}

void Lifeline::cancel(std::function<void()> request)
{
    constexpr std::chrono::seconds patience(2);
    if (m_cut)
        return;
    std::packaged_task<void()> task(std::move(request));
    const std::future<void> sent = task.get_future();
    std::thread(std::move(task)).detach();
    if (sent.wait_for(patience) != std::future_status::ready)
        cut(); // Should it arrive after all, it must not meet a later call.
}

void Lifeline::cut()
{
    m_cut = true;
    platform::cutSocket(m_socket);
}

} // namespace mergedesk

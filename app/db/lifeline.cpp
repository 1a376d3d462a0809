#include "db/lifeline.h"

#include "db/late_threads.h"

#include "system/platform.h"

namespace mergedesk {

Lifeline::Lifeline(int socket) : m_socket(platform::watchSocket(socket)) {}

Lifeline::~Lifeline()
{
    if (m_socket >= 0)
        platform::releaseSocket(m_socket);
}

void Lifeline::cancel(std::function<void()> request)
{
    constexpr std::chrono::milliseconds glance(20);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    if (m_cut)
        return;
    std::future<void> sent = startDetached(std::move(request));
    while (sent.wait_for(glance) != std::future_status::ready) {
        if (m_cut || std::chrono::steady_clock::now() >= deadline) {
            cut(); // The cancel request may still arrive, and must not hit a later call.
            // Without the request, a server that is merely slow would go on with the statement and keep its locks.
            noteLateThread(std::move(sent), deadline);
            return;
        }
    }
}

void Lifeline::cut()
{
    m_cut = true;
    if (m_socket >= 0)
        platform::cutSocket(m_socket);
}

} // namespace mergedesk

#include "db/lifeline.h"

#include "system/platform.h"

#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace mergedesk {
namespace {

/// Keeps the program alive for the requests that are still on their way. Without its request, a server that is merely
/// slow would go on with the statement and keep its locks.
class LateRequests {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    LateRequests() = default;
    ~LateRequests()
    {
        for (const auto& [sent, deadline] : m_requests)
            sent.wait_until(deadline);
    }
    LateRequests(const LateRequests&) = delete;
    LateRequests& operator=(const LateRequests&) = delete;

    void add(std::future<void> sent, Deadline deadline)
    {
        const std::scoped_lock lock(m_mutex);
        m_requests.emplace_back(std::move(sent), deadline);
    }

private:
    std::mutex m_mutex;
    std::vector<std::pair<std::future<void>, Deadline>> m_requests;
};

} // namespace

// The client library may close its own descriptor at any error, and the number then goes to another file.
Lifeline::Lifeline(int socket) : m_socket(platform::watchSocket(socket)) {}

Lifeline::~Lifeline()
{
    platform::releaseSocket(m_socket);
}

void Lifeline::cancel(std::function<void()> request)
{
    constexpr std::chrono::milliseconds glance(20);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    if (m_cut)
        return;
    std::packaged_task<void()> task(std::move(request));
    std::future<void> sent = task.get_future();
    std::thread(std::move(task)).detach();
    while (sent.wait_for(glance) != std::future_status::ready) {
        if (m_cut || std::chrono::steady_clock::now() >= deadline) {
            cut(); // Should it arrive after all, it must not meet a later call.
            static LateRequests late;
            late.add(std::move(sent), deadline);
            return;
        }
    }
}

void Lifeline::cut()
{
    m_cut = true;
    platform::cutSocket(m_socket);
}

} // namespace mergedesk

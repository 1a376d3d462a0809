#pragma once

#include <atomic>
#include <mutex>

namespace mergedesk {

/// Lets another thread stop a connection's running call, and only that call.
class Interruption {
public:
    /// Marks a call as running. Calls may nest.
    class Call {
    public:
        explicit Call(Interruption& interruption) : m_interruption(interruption)
        {
            const std::scoped_lock lock(m_interruption.m_mutex);
            ++m_interruption.m_depth;
        }
        /// Waits for a request that is on its way to the server, so that it cannot hit the next call.
        ~Call()
        {
            const std::scoped_lock lock(m_interruption.m_mutex);
            if (--m_interruption.m_depth == 0)
                m_interruption.m_requested = false;
        }
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;

    private:
        Interruption& m_interruption;
    };

    /// Calls `stop` if a call is running.
    template <typename Stop>
    void request(Stop stop)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_depth == 0)
            return;
        m_requested = true;
        stop();
    }

    bool running() const { return m_depth > 0; }
    bool requested() const { return m_requested; }

private:
    std::mutex m_mutex;
    std::atomic<int> m_depth = 0;
    std::atomic<bool> m_requested = false;
};

} // namespace mergedesk

#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace mergedesk {

class Connection;

/// Lets any thread stop work that runs on another, on the server too, or pause it.
class Canceller {
    /// The connections that a thread keeps calling after a cancel, until the work has let go of them.
    struct Watched {
        /// Held during those calls, which can take a while.
        std::mutex mutex;
        std::vector<Connection*> connections;
        std::jthread caller;
    };

public:
    /// Returns at once.
    void cancel();
    bool cancelled() const { return m_cancelled; }
    /// Throws Cancelled once cancel() has been called.
    void check() const;
    /// Waits, unless cancel() comes first.
    void sleep(double seconds);

    /// Only a merge that commits in batches pauses, before its next batch.
    void setPaused(bool paused) { m_paused = paused; }
    bool paused() const { return m_paused; }

    /// While it lives, a cancel interrupts whatever the connection is doing; or hangs up, if the server still has not
    /// answered when most of a second has passed.
    class Watch {
    public:
        enum Measure : std::uint8_t { Interrupt, HangUp };

        Watch(Canceller& canceller, Connection& connection, Measure measure = Interrupt);
        ~Watch();
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;

    private:
        Watched& m_watched;
        Connection& m_connection;
    };

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<bool> m_paused = false;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    Watched m_toInterrupt;
    Watched m_toHangUp;
};

} // namespace mergedesk

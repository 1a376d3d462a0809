#pragma once

#include <atomic>
#include <functional>

namespace mergedesk {

/// A connection's socket, held so that no call waits for ever on a server that has fallen silent.
class Lifeline {
public:
    /// Has the system notice a dead peer within about a minute.
    explicit Lifeline(int socket);
    /// For a library that hides its socket. The caller must stop waiting once isCut().
    Lifeline() = default;
    ~Lifeline();
    Lifeline(const Lifeline&) = delete;
    Lifeline& operator=(const Lifeline&) = delete;

    /// Runs `request`, which asks the server to cancel and may outlive this object. Calls cut() if it does not return
    /// in time, and stops waiting for it after cut().
    void cancel(std::function<void()> request);
    /// Fails the running call and all later ones. The server rolls back. Any thread may call it.
    void cut();
    bool isCut() const { return m_cut; }

private:
    int m_socket = -1;
    std::atomic<bool> m_cut = false;
};

} // namespace mergedesk

#include "db/canceller.h"

#include "db/connection.h"

namespace mergedesk {

void Canceller::cancel()
{
    const std::scoped_lock lock(m_mutex);
    if (m_cancelled.exchange(true))
        return;
    m_changed.notify_all();
    using std::chrono::milliseconds;
    const auto keepCalling = [this](Watched& watched, void (Connection::*call)(), milliseconds delay,
                                    milliseconds interval) {
        watched.caller = std::jthread([this, &watched, call, delay, interval](const std::stop_token& stop) {
            std::unique_lock held(watched.mutex);
            for (milliseconds wait = delay;
                 !m_changed.wait_for(held, stop, wait, [&] { return stop.stop_requested(); }); wait = interval) {
                for (Connection* connection : watched.connections)
                    (connection->*call)();
            }
        });
    };
    // An interrupt that comes just before a statement starts is lost.
    keepCalling(m_toInterrupt, &Connection::interrupt, milliseconds(0), milliseconds(200));
    keepCalling(m_toHangUp, &Connection::hangUp, milliseconds(700), milliseconds(50));
}

void Canceller::check() const
{
    if (m_cancelled)
        throw Cancelled();
}

void Canceller::sleep(double seconds)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return cancelled(); });
}

Canceller::Watch::Watch(Canceller& canceller, Connection& connection, Measure measure)
    : m_watched(measure == Interrupt ? canceller.m_toInterrupt : canceller.m_toHangUp), m_connection(connection)
{
    const std::scoped_lock lock(m_watched.mutex);
    m_watched.connections.push_back(&connection);
}

Canceller::Watch::~Watch()
{
    const std::scoped_lock lock(m_watched.mutex);
    std::erase(m_watched.connections, &m_connection);
}

} // namespace mergedesk

#pragma once

#include "db/session.h"

namespace mergedesk {

/// For people: the session in a row of SqlLocks::blocker().
QString blockerText(const Batch& sessions, std::size_t row);

/// While it lives, a second connection keeps asking the server whom a session is waiting for. A user who may not ask
/// learns nothing.
class BlockerWatch {
public:
    /// `turn` is the table whose turn the session waits for, or null.
    BlockerWatch(Session& session, const Table* turn);
    ~BlockerWatch();
    Q_DISABLE_COPY_MOVE(BlockerWatch)

    /// The last one that was seen, or empty.
    QString blocker() const;

private:
    void watch(const ConnectionSpec& spec, const QString& sql);

    Canceller m_canceller;
    mutable std::mutex m_mutex;
    QString m_blocker;
    std::jthread m_thread;
};

} // namespace mergedesk

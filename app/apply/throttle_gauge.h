#pragma once

#include "db/session.h"
#include "job/job.h"

namespace mergedesk {

/// Reads a throttle's number, on a connection of its own.
class ThrottleGauge {
public:
    using Open = std::function<std::unique_ptr<Connection>()>;

    /// Reads it once, and throws InvalidError where that gives no number.
    ThrottleGauge(Throttle throttle, Canceller& canceller, Open open);

    /// Why the next batch must wait, for people. Empty where it may start.
    QString obstacle();

private:
    struct Reading {
        double number = 0;
        /// Why there is no number.
        QString problem;
    };

    Session& session();
    Reading read();
    Reading readLag();
    Reading readQuery();

    const Throttle m_throttle;
    Canceller& m_canceller;
    Open m_open;
    std::optional<Session> m_session;
};

} // namespace mergedesk

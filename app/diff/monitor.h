#pragma once

#include "db/canceller.h"

#include <QStringList>

#include <optional>

namespace mergedesk {

struct Progress {
    enum Phase : std::uint8_t {
        Connecting,
        Locking,
        Reading,
        Comparing,
        Checking,
        Writing,
        Committing,
        Throttled,
        Paused,
    };
    /// How fast a step's batches go. Both are 0 until one has committed.
    struct Pace {
        double rowsPerSecond = 0;
        double secondsLeft = 0;
    };

    Phase phase = Connecting;
    std::size_t step = 0;
    std::int64_t rows = 0;
    /// Of this phase, from 0 to 1; negative where it is not known.
    double fraction = -1;
    /// While Locking: the session that holds the lock, where the server tells. It may hold any text.
    QString blocker;
    /// While Throttled: what the next batch waits for. It may hold a server's message.
    QString throttle;
    /// Set where `rows` and `fraction` are those of all of a table's batches.
    std::optional<Pace> pace;

    /// For people, on one line and without the blocker: "Reading: 120,000 rows".
    QString text() const;
};

/// Hears what the phases of a job are doing, and can cancel them.
class Monitor {
public:
    explicit Monitor(Canceller& canceller) : canceller(canceller) {}
    virtual ~Monitor() = default;
    Q_DISABLE_COPY_MOVE(Monitor)

    /// From now on, time, progress and errors belong to this step.
    virtual void workOn(std::size_t step) = 0;
    /// The monitor fills in the step.
    virtual void report(Progress progress) = 0;
    void progress(Progress::Phase phase, std::int64_t rows = 0, double fraction = -1)
    {
        report({.phase = phase, .rows = rows, .fraction = fraction});
    }
    virtual void notice(const QStringList& messages) = 0;

    Canceller& canceller;
};

} // namespace mergedesk

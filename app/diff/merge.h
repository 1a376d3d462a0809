#pragma once

#include "db/session.h"
#include "diff/strategy.h"
#include "plan/bind/merge_plan.h"
#include "results/result_store.h"

namespace mergedesk {

struct Progress {
    enum Phase : std::uint8_t { Connecting, Locking, Reading, Comparing, Checking, Writing, Committing };

    Phase phase = Connecting;
    std::size_t step = 0;
    std::int64_t rows = 0;
    /// Of this phase, from 0 to 1; negative where it is not known.
    double fraction = -1;

    /// For people: "Reading: 120,000 rows".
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
    virtual void progress(Progress::Phase phase, std::int64_t rows = 0, double fraction = -1) = 0;
    virtual void notice(const QStringList& messages) = 0;

    Canceller& canceller;
};

struct MergeOptions {
    bool dryRun = false;
    /// Every row's outcome and values go into the results.
    bool keepRows = false;
    SieveUse sieve = SieveUse::WhereItPays;
    QString timeZone;
};

/// One table of a merge step, with its connection and its results. No phase changes it.
struct Merge {
    MergePlan plan;
    std::size_t step;
    Session& session;
    ResultStore& results;
    Monitor& monitor;
    MergeOptions options;

    /// Gives the results the table's columns, and creates the temporary tables. Call it outside a transaction.
    void prepare() const;
    /// Each change goes into the results by its row's number. Otherwise it is only counted.
    bool listsChanges() const { return options.keepRows || plan.step.commitSize > 0 || plan.actionsMayFail(); }
    /// What the diff reads must stay as it is until the commit. Batches read their rows again instead.
    bool locksReads() const { return !options.dryRun && plan.step.commitSize == 0; }
};

} // namespace mergedesk

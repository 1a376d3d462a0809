#pragma once

#include "db/session.h"
#include "diff/monitor.h"
#include "diff/strategy.h"
#include "plan/bind/merge_plan.h"
#include "results/result_store.h"

namespace mergedesk {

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
    bool listsChanges() const { return options.keepRows || plan.step.commitsInBatches() || plan.actionsMayFail(); }
    /// What the diff reads must stay as it is until the commit.
    bool locksReads() const { return !options.dryRun && plan.locksTable(); }
};

} // namespace mergedesk

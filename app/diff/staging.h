#pragma once

#include "diff/merge.h"
#include "diff/recording.h"
#include "plan/program/program.h"

#include <variant>

// The interface of the diff strategies. Each fills a merge's temporary tables, and may only prove rows equal.

namespace mergedesk {

class Reviewer;

/// A merge's source, as the strategies can reach it.
struct DiffSource {
    /// Starts reading its rows.
    std::function<Feed()> open;
    /// As in StrategyInput.
    QString select;
    const Table* table = nullptr;
    /// Where set, it says whether a row of a batch is for this table.
    std::function<bool(const Batch&, std::size_t)> filter;
    /// Null where the step was not reviewed.
    Reviewer* reviewer = nullptr;
    /// As in StagingFacts.
    std::int64_t unreadableKey = 0;
    bool flagsAreMissing = false;
    /// Where set, it is given the rows that a temporary table has taken from the client.
    std::function<void(const TempTable&, const Batch&)> onLoad;
};

/// The rows of one action in the changes table.
struct ActionCount {
    std::int64_t sourceRows = 0;
    std::int64_t targetRows = 0;
};

using ActionCounts = QMap<RowAction, ActionCount>;

/// What a strategy has left in the temporary tables.
struct Staging {
    StrategyChoice choice;
    StagingFacts facts;
    /// Of the changes table, where the server need not be asked.
    std::optional<ActionCounts> counts;
    /// The target is in the server's memory, and its key's index is the quick way to the few staged rows' matches.
    bool prefersIndex = false;
    /// Rows that have failed, and yet are staged to be written.
    std::vector<std::int64_t> failedRows;
    /// Where the temporary tables number their rows by themselves: each one's number in the source.
    std::vector<std::int64_t> sourceRows;
    /// The source as it was read, where its rows are kept.
    std::shared_ptr<const Recording> recording;
};

/// Or else the reason why the strategy has given up, and left the tables empty.
using StagingResult = std::variant<Staging, StrategyReason>;

/// `staging` holds the choice, and the facts that the source gives.
using DiffStrategy = StagingResult(const Merge& merge, const DiffSource& source, Staging staging);

DiffStrategy stageAllRows;
DiffStrategy stageUnlessHashesMatch;
DiffStrategy stageInServer;

} // namespace mergedesk

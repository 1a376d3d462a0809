#pragma once

#include <QString>

#include <optional>

// The choice of a way to find a merge's differences. It does no I/O, and changes no result.

namespace mergedesk {

struct MergePlan;
struct Table;

enum class Strategy : std::uint8_t {
    /// Loads every source row, and joins.
    Stage,
    /// Streams both sides, and loads the rows whose hashes do not prove them equal.
    Hash,
    /// Copies every source row inside the server, and joins.
    StageInServer,
    /// Joins inside the server, and copies the rows that differ.
    JoinInServer,
};

enum class StrategyReason : std::uint8_t {
    MostRowsMayBeEqual,
    SwitchedOff,
    FewRows,
    SmallSource,
    LargeTarget,
    NotProvable,
    RepeatedKeys,
    NeedsConverting,
};

/// Whether rows that are proved equal to the target's are dropped before staging.
enum class SieveUse : std::uint8_t { WhereItPays, Always, Never };

struct StrategyChoice {
    Strategy strategy = Strategy::Stage;
    StrategyReason reason = StrategyReason::NotProvable;

    /// For people: the strategy, and why.
    QString text() const;
    bool operator==(const StrategyChoice&) const = default;
};

/// What the choice rests on, besides the plan and its table's statistics.
struct StrategyInput {
    /// The source's SELECT, where it runs on the target's own connection.
    QString select;
    /// The table that this SELECT reads, where it is no more than that.
    const Table* table = nullptr;
    SieveUse sieve = SieveUse::WhereItPays;
    /// The results are to hold every source row's values.
    bool keepRows = false;
    /// Why the strategy that was chosen last has had to give up.
    std::optional<StrategyReason> setback;
};

StrategyChoice chooseStrategy(const MergePlan& plan, const StrategyInput& input);

/// The most keys whose hashes are held in memory.
constexpr std::size_t mostHashedKeys = 14'000'000;

/// Why reading the whole target would not pay. A file's size is only estimated as it is read, so Hash asks this anew.
std::optional<StrategyReason> reasonNotToHash(std::int64_t sourceRows, std::int64_t targetRows, SieveUse use);

} // namespace mergedesk

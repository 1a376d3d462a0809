#include "diff/strategy.h"

#include "plan/sql/in_server.h"
#include "plan/sql/sieve_plan.h"
#include "values/error.h"

namespace mergedesk {
namespace {

/// Where the source and the target both have fewer rows, staging everything takes no time to speak of.
constexpr std::int64_t fewRows = 2'000;
/// Reading the whole target pays once the source has this share of its rows.
constexpr double smallestShare = 0.15;

std::optional<StrategyReason> reasonNotToScan(std::int64_t sourceRows, std::int64_t targetRows, SieveUse use)
{
    if (use != SieveUse::WhereItPays)
        return use == SieveUse::Never ? std::optional(StrategyReason::SwitchedOff) : std::nullopt;
    if (std::max(sourceRows, targetRows) < fewRows)
        return StrategyReason::FewRows;
    if (double(sourceRows) < smallestShare * double(targetRows))
        return StrategyReason::SmallSource;
    return std::nullopt;
}

std::optional<StrategyReason> reasonNotToJoin(const MergePlan& plan, const StrategyInput& input)
{
    if (input.setback)
        return input.setback;
    if (input.table == nullptr || !planServerSieve(plan, *input.table, input.select, false))
        return StrategyReason::NotProvable;
    return reasonNotToScan(input.table->estimatedRows, plan.table.estimatedRows, input.sieve);
}

} // namespace

std::optional<StrategyReason> reasonNotToHash(std::int64_t sourceRows, std::int64_t targetRows, SieveUse use)
{
    return targetRows > std::int64_t(mostHashedKeys) ? StrategyReason::LargeTarget
                                                     : reasonNotToScan(sourceRows, targetRows, use);
}

StrategyChoice chooseStrategy(const MergePlan& plan, const StrategyInput& input)
{
    using enum StrategyReason;
    if (!input.select.isEmpty() && input.setback != NeedsConverting && canStayInServer(plan)) {
        const std::optional<StrategyReason> obstacle = reasonNotToJoin(plan, input);
        if (!obstacle)
            return {Strategy::JoinInServer, MostRowsMayBeEqual};
        // The results take the source's values from the staging table.
        if (!input.keepRows || !stagedPlaces(plan).empty())
            return {Strategy::StageInServer, *obstacle};
    }
    if (input.sieve == SieveUse::Never)
        return {Strategy::Stage, SwitchedOff};
    if (!planSieve(plan, false))
        return {Strategy::Stage, NotProvable};
    return {Strategy::Hash, input.setback.value_or(MostRowsMayBeEqual)};
}

QString StrategyChoice::text() const
{
    static const std::array strategies{
        QT_TRANSLATE_NOOP("mergedesk", "Every source row is staged and joined, since %1."),
        QT_TRANSLATE_NOOP("mergedesk", "Rows whose hashes are equal on both sides are not staged, since %1."),
        QT_TRANSLATE_NOOP("mergedesk", "Every source row is staged inside the server, since %1."),
        QT_TRANSLATE_NOOP("mergedesk", "The tables are joined inside the server, since %1.")};
    static const std::array reasons{QT_TRANSLATE_NOOP("mergedesk", "most rows may be equal"),
                                    QT_TRANSLATE_NOOP("mergedesk", "the hash pre-filter is switched off"),
                                    QT_TRANSLATE_NOOP("mergedesk", "both sides are small"),
                                    QT_TRANSLATE_NOOP("mergedesk", "the source is much smaller than the target"),
                                    QT_TRANSLATE_NOOP("mergedesk", "the target's hashes would not fit in memory"),
                                    QT_TRANSLATE_NOOP("mergedesk", "no shortcut can prove this step's rows equal"),
                                    QT_TRANSLATE_NOOP("mergedesk", "a key of the source is repeated or NULL"),
                                    QT_TRANSLATE_NOOP("mergedesk", "some value needs converting, or does not fit")};
    return Tr::tr(strategies.at(std::size_t(strategy))).arg(Tr::tr(reasons.at(std::size_t(reason))));
}

} // namespace mergedesk

#include "diff/diff.h"

#include "diff/executor.h"

namespace mergedesk {
namespace {

/// In the order of Strategy.
constexpr std::array<DiffStrategy*, 4> strategies{stageAllRows, stageUnlessHashesMatch, stageInServer, stageInServer};

Staging stageByBestStrategy(const Merge& merge, const DiffSource& source)
{
    for (StrategyInput input{source.select, source.table, merge.options.sieve, merge.options.keepRows};;) {
        const StrategyChoice choice = chooseStrategy(merge.plan, input);
        const StagingFacts facts{
            .stagedRows = 0, .unreadableKey = source.unreadableKey, .flagsAreMissing = source.flagsAreMissing};
        StagingResult result = strategies.at(std::size_t(choice.strategy))(merge, source, {choice, facts});
        if (Staging* staging = std::get_if<Staging>(&result))
            return std::move(*staging);
        input.setback = std::get<StrategyReason>(result);
    }
}

} // namespace

ChangeSet stage(const Merge& merge, const DiffSource& source)
{
    merge.monitor.progress(Progress::Reading);
    ChangeSet changes(merge, stageByBestStrategy(merge, source), source.reviewer);
    qCInfo(runLog).noquote() << merge.plan.table.name.display() + ": " + changes.staging().choice.text();
    merge.monitor.progress(Progress::Comparing, merge.results.read());
    if (merge.plan.combinesRows()) {
        Executor({&changes}).run(sourceKeyProgram(changes.forProgram()));
        combineDuplicates(changes);
    }
    return changes;
}

ChangeSet diff(const Merge& merge, const DiffSource& source)
{
    ChangeSet changes = stage(merge, source);
    Executor({&changes}).run(diffProgram(changes.forProgram()));
    return changes;
}

} // namespace mergedesk

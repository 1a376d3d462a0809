#include "run/schedule.h"

#include "run/compare_step.h"
#include "run/execute_step.h"
#include "run/lookup_step.h"
#include "run/ordering.h"

#include <algorithm>

namespace mergedesk {
namespace {

const Step& writtenStep(const StepRun& run)
{
    return run.context.job.steps[run.index];
}

bool usesResultsOf(const StepRun& user, const StepRun& maker)
{
    return user.resultsUsed.contains(writtenStep(maker).title()) ||
           (user.resultsUsed.contains(u"step") && maker.index + 1 == user.index);
}

bool readsOutputOf(const StepRun& reader, const StepRun& writer)
{
    const QString output = QDir::cleanPath(writtenStep(writer).output);
    return !output.isEmpty() && (QDir::cleanPath(writtenStep(reader).source.file) == output ||
                                 QDir::cleanPath(writtenStep(reader).reference.file) == output);
}

template <typename Holds>
bool anyEarlier(const StepRuns& runs, std::size_t index, Holds holds)
{
    return std::any_of(runs.begin(), runs.begin() + std::ptrdiff_t(index),
                       [&](const auto& earlier) { return holds(*earlier); });
}

Dependency byForeignKeys(const MergeStep& child, const MergeStep& parent)
{
    Dependency firmest = Dependency::None;
    for (const Merge& childMerge : child.merges()) {
        for (const Merge& parentMerge : parent.merges()) {
            if (&childMerge.session == &parentMerge.session)
                firmest = std::max(firmest, dependencyOn(childMerge.plan.table, parentMerge.plan.table));
        }
    }
    return firmest;
}

bool sharesTable(const MergeStep& one, const MergeStep& other)
{
    return one.writesTo() == other.writesTo() && one.target == other.target;
}

/// Parents first, and otherwise as listed.
std::vector<MergeStep*> parentsFirst(const std::vector<MergeStep*>& merges)
{
    const auto dependency = [&](std::size_t one, std::size_t other) {
        const MergeStep& step = *merges[one];
        const bool reads =
            other < one && step.reads(*merges[other]) && byForeignKeys(*merges[other], step) == Dependency::None;
        return std::max(byForeignKeys(step, *merges[other]), reads ? Dependency::Deferred : Dependency::None);
    };
    std::vector<MergeStep*> ordered;
    for (const std::size_t place : dependencyOrder(merges.size(), dependency))
        ordered.push_back(merges[place]);
    return ordered;
}

bool readsComparison(const StepRuns& runs, std::size_t index)
{
    return anyEarlier(runs, index, [&](const StepRun& earlier) {
        return earlier.step.type == StepType::Compare && readsOutputOf(*runs[index], earlier);
    });
}

std::vector<std::vector<MergeStep*>> groupByForeignKeys(const std::vector<MergeStep*>& merges)
{
    const auto standsAlone = [](const MergeStep* merge) {
        return merge->step.continueOnError || merge->step.commitsInBatches();
    };
    std::vector<std::vector<MergeStep*>> groups;
    for (MergeStep* merge : parentsFirst(merges)) {
        const auto mustPrecede = [&](const MergeStep* earlier) {
            return standsAlone(earlier) || standsAlone(merge) || merge->reads(*earlier) ||
                   sharesTable(*merge, *earlier);
        };
        if (groups.empty() || std::ranges::any_of(groups.back(), mustPrecede))
            groups.emplace_back();
        groups.back().push_back(merge);
    }
    return groups;
}

} // namespace

StepRuns makeStepRuns(RunContext& context, bool creates)
{
    StepRuns runs;
    context.memories.resize(context.job.steps.size());
    for (std::size_t index = 0; index < context.job.steps.size(); ++index) {
        const Step& step = context.job.steps[index];
        if (step.type == StepType::Merge)
            runs.push_back(std::make_unique<MergeStep>(context, index, creates));
        else if (step.type == StepType::Execute)
            runs.push_back(std::make_unique<ExecuteStep>(context, index));
        else if (step.type == StepType::Lookup)
            runs.push_back(std::make_unique<LookupStep>(context, index));
        else
            runs.push_back(std::make_unique<CompareStep>(context, index));
        StepRun& run = *runs.back();
        for (const QString& name : parametersUsed(step)) {
            if (name.contains(u'.') && !context.job.parameters.contains(name))
                run.resultsUsed << name.section(u'.', 0, -2);
        }
        StepMode mode = step.mode;
        if (step.placeholders.contains(u"/mode"_s)) { // The other settings of a disabled step need no values.
            Step modeAlone;
            modeAlone.placeholders[u"/mode"_s] = step.placeholders[u"/mode"_s];
            mode = resolved(modeAlone, context.parameters).mode;
        }
        run.disabled = mode == StepMode::Disabled || anyEarlier(runs, index, [&](const StepRun& earlier) {
                           return earlier.disabled && (readsOutputOf(run, earlier) || usesResultsOf(run, earlier));
                       });
        for (const QString& owner : run.disabled ? QStringList() : run.resultsUsed) {
            if (!anyEarlier(runs, index,
                            [&](const StepRun& earlier) {
                                return owner == u"step" || writtenStep(earlier).title() == owner;
                            }) &&
                context.parameters.contains(owner + ".merged"))
                throw InvalidError(Tr::tr("Step %1 uses the results of \"%2\", which does not come before it.")
                                       .arg(QString::number(index + 1), owner));
        }
    }
    return runs;
}

bool readsOutput(const StepRuns& runs, std::size_t index)
{
    return anyEarlier(runs, index, [&](const StepRun& earlier) { return readsOutputOf(*runs[index], earlier); });
}

bool followsDdl(const StepRuns& runs, std::size_t index)
{
    return anyEarlier(
        runs, index, [](const StepRun& earlier) { return !earlier.disabled && mayChangeTables(writtenStep(earlier)); });
}

std::vector<MergeStep*> comparableAhead(MergeGroups groups)
{
    std::vector<MergeStep*> ahead;
    std::vector<const MergeStep*> earlier;
    for (const std::vector<MergeStep*>& group : groups) {
        std::ranges::copy_if(group, std::back_inserter(ahead), [&](const MergeStep* merge) {
            return std::ranges::none_of(merge->merges(), &MergePlan::locksTable, &Merge::plan) &&
                   std::ranges::none_of(earlier, [&](const MergeStep* other) { return merge->mayDependOn(*other); });
        });
        if (group.front()->step.commitsInBatches())
            break;
        earlier.insert(earlier.end(), group.begin(), group.end());
    }
    return ahead;
}

void takeTurns(const StepRuns& runs, const Turns& turns)
{
    std::vector<MergeStep*> waiting;
    std::vector<std::vector<MergeStep*>> groups;
    const auto groupWaiting = [&] {
        std::ranges::move(groupByForeignKeys(std::exchange(waiting, {})), std::back_inserter(groups));
    };
    const auto runWaiting = [&] {
        groupWaiting();
        if (!groups.empty())
            turns.merge(std::exchange(groups, {}));
    };
    for (const auto& run : runs) {
        auto* merge = dynamic_cast<MergeStep*>(run.get());
        if (run->disabled)
            continue;
        const bool inOrder = !run->context.job.foreignKeyOrder;
        if (merge == nullptr || readsOutput(runs, run->index) || !run->resultsUsed.isEmpty() ||
            (inOrder && !run->prepared))
            runWaiting();
        if (!turns.prepare(*run))
            continue;
        if (merge != nullptr) {
            merge->flagsAreMissing = readsComparison(runs, merge->index);
            waiting.push_back(merge);
        } else {
            turns.run(dynamic_cast<SimpleStep&>(*run));
        }
        if (inOrder)
            groupWaiting();
    }
    runWaiting();
}

} // namespace mergedesk

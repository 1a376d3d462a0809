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

bool isChildOf(const MergeStep& child, const MergeStep& parent)
{
    for (const auto& childWork : child.works()) {
        for (const auto& parentWork : parent.works()) {
            const std::vector<ForeignKey>& keys = childWork->plan.table.foreignKeys;
            const TableName& table = parentWork->plan.table.name;
            if (&childWork->session == &parentWork->session && table != childWork->plan.table.name &&
                std::ranges::find(keys, table, &ForeignKey::parent) != keys.end())
                return true;
        }
    }
    return false;
}

bool sharesTable(const MergeStep& one, const MergeStep& other)
{
    return one.writesTo() == other.writesTo() && one.target == other.target;
}

/// Parents first, and otherwise as listed, as are tables that refer to each other.
std::vector<MergeStep*> parentsFirst(std::vector<MergeStep*> merges)
{
    return inDependencyOrder(std::move(merges), [](const MergeStep* step, const MergeStep* other) {
        return isChildOf(*step, *other) ||
               (other->index < step->index && step->reads(*other) && !isChildOf(*other, *step));
    });
}

} // namespace

StepRuns makeStepRuns(RunContext& context, std::vector<ReplayMemory>& memories, bool creates)
{
    StepRuns runs;
    memories.resize(context.job.steps.size());
    for (std::size_t index = 0; index < context.job.steps.size(); ++index) {
        const Step& step = context.job.steps[index];
        if (step.type == StepType::Merge)
            runs.push_back(std::make_unique<MergeStep>(context, index, memories[index], creates));
        else if (step.type == StepType::Execute)
            runs.push_back(std::make_unique<ExecuteStep>(context, index, memories[index]));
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

bool readsComparison(const StepRuns& runs, std::size_t index)
{
    return anyEarlier(runs, index, [&](const StepRun& earlier) {
        return earlier.step.type == StepType::Compare && readsOutputOf(*runs[index], earlier);
    });
}

bool followsDdl(const StepRuns& runs, std::size_t index)
{
    return anyEarlier(
        runs, index, [](const StepRun& earlier) { return !earlier.disabled && mayChangeTables(writtenStep(earlier)); });
}

std::vector<std::vector<MergeStep*>> groupByForeignKeys(const std::vector<MergeStep*>& merges)
{
    const auto standsAlone = [](const MergeStep* merge) {
        return merge->step.continueOnError || merge->step.commitSize > 0;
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

} // namespace mergedesk

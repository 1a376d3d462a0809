#include "plan/bind/preview.h"

#include "plan/sql/writes.h"

namespace mergedesk {

Preview previewMerge(const Step& step, const PlanInput& input)
{
    const MergePlan plan = planMerge(step, input);
    Preview preview{
        plan.problems.empty() ? previewSql(plan) : QString(), plan.problems, plan.notices, plan.mapping, {}};
    for (const std::size_t index : plan.locator)
        preview.key << plan.table.columns[index].name;
    return preview;
}

} // namespace mergedesk

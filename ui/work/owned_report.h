#pragma once

#include "results/report.h"
#include "work/worker.h"

namespace mergedesk {

/// The report, with the temporary files behind its rows given to `owner`.
inline Report ownedBy(const Owner& owner, Report report)
{
    for (StepReport& step : report.steps) {
        step.rows = owner.own(std::move(step.rows));
        step.source = owner.own(std::move(step.source));
        step.output = owner.own(std::move(step.output));
    }
    return report;
}

} // namespace mergedesk

#pragma once

#include "run/step_run.h"

namespace mergedesk {

/// Writes each source row's looked-up fields to a file, with the row itself.
class LookupStep final : public SimpleStep {
public:
    using SimpleStep::SimpleStep;
    void run() override;

private:
    void plan() override;
};

} // namespace mergedesk

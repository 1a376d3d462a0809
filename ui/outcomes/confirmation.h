#pragma once

#include "document/job_runner.h"

namespace mergedesk {

/// Shows what the last Compare would write and where, and executes if the user agrees.
void confirmAndExecute(QWidget* parent, const JobDocument& document, JobRunner& runner);

/// What writing will lock: each sentence once, after the tables that it concerns unless that is all of them.
QString locksText(const Report& report);

} // namespace mergedesk

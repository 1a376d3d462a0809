#pragma once

#include "services/inspect.h"

namespace mergedesk {

/// The statements that give merge steps the targets they need: a table, or its missing columns and an index on its key.
/// With `step` they are for that one, and for the other missing tables on its connection; otherwise for all.
/// Types come from the source, which is read whole if it is a file. No SQL means that nothing is lacking.
JobSql proposeTargets(const Job& job, std::optional<std::size_t> step, const Environment& environment,
                      Canceller& canceller);

/// Runs such statements, as a person may have edited them, on the step's target connection.
Report createTarget(const Job& job, std::size_t step, const QString& sql, const Environment& environment,
                    Canceller& canceller);

} // namespace mergedesk

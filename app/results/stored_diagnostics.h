#pragma once

#include "values/batch.h"
#include "values/diagnostic.h"

#include <span>

namespace mergedesk {

/// Adds a row's diagnostics as one cell, without the server's statement. Saved results hold these bytes.
void addDiagnostics(std::span<const Diagnostic> diagnostics, Batch& cells);
/// Reads such a cell. Damaged bytes give the diagnostics that come before the damage.
Diagnostics readDiagnostics(Cell cell);

} // namespace mergedesk

#pragma once

#include "run/merge_work.h"

// From the verdicts in the working tables to the outcomes in the ledger.
namespace mergedesk {

struct Meaning {
    Outcome outcome = Outcome::Unchanged;
    bool matched = false;
};

Meaning meaningOf(const QString& verdict, const MergePlan& plan);
/// The reason for a verdict that fails its row.
Diagnostic complaintAbout(const QString& verdict);

/// Writes the chosen changes into the ledger, and leaves only those to write in the changes table.
void recordVerdicts(MergeWork& work);

/// Writes the values of the rows to delete into the ledger.
void recordMissing(MergeWork& work);

} // namespace mergedesk

#pragma once

#include "run/merge_work.h"

// Finding out, before anything is written, what is to become of each row of a merge.
namespace mergedesk {

/// Compares the staged rows with the target, and fails those that are bad by themselves or share a key.
void classifyRows(MergeWork& work);
/// The same again for the work's batch, whose target rows may have changed meanwhile.
void reclassifyBatch(MergeWork& work);

/// Lists the target rows to delete, where they can be known. Throws GuardError where a guard stops the run.
void findMissing(MergeWork& work);
/// Throws GuardError where they cannot. It comes after the checks, so that a run which it stops names its bad rows.
void guardMissing(MergeWork& work);

/// Fails the rows that break a unique index or a foreign key. Returns whether any did, which can make others fail.
bool checkRelations(MergeWork& work, const Peers& peers);

/// Throws GuardError if deleting would reach rows that are not listed. `peers` are those whose writes are still to
/// come, and with `afterUpdates` their updates come first.
void guardCascades(MergeWork& work, const Peers& peers, bool afterUpdates);
/// Whether some row to delete is referred to by rows that an update has yet to point elsewhere.
bool deletesMustWait(MergeWork& work, const Peers& peers);

/// Counts what is left to write, once every check has run.
void countWrites(MergeWork& work);

/// The part of classifyRows() that judges and combines the staged rows by their keys alone.
void settleSourceKeys(MergeWork& work);

} // namespace mergedesk

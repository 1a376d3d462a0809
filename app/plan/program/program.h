#pragma once

#include "plan/program/operations.h"

#include <limits>
#include <span>

// The programs of a merge's phases. A rule that is added here holds in a run, a dry run and a script alike.

namespace mergedesk {

/// What is known of a merge's rows once they are staged. By default, nothing.
struct StagingFacts {
    std::int64_t stagedRows = std::numeric_limits<std::int64_t>::max();
    /// Rows that went straight into the changes table.
    std::int64_t classifiedRows = 0;
    /// By staged field: no row that may be written is NULL there.
    std::vector<bool> neverNull;
    bool keysAreDistinct = false;
    /// The first row whose key could not be read, or 0.
    std::int64_t unreadableKey = 0;
    /// Equal rows were not staged, so only the target rows in the candidates table can be missing.
    bool filtered = false;
    /// The source is the failed rows of an earlier run, and lacks the others for that reason alone.
    bool partial = false;
    /// A compare step set the flags, so the rows that are flagged as deleted are those that its source lacks.
    bool flagsAreMissing = false;
};

/// One table, as a program sees it. The plan must outlive the program.
struct ProgramTable {
    const MergePlan* plan = nullptr;
    StagingFacts facts;
    /// What is read must be the latest, and stay as it is until the commit.
    bool locking = true;
    /// Its rows were locked after the diff, and not the table before it.
    bool rowsAreLocked = false;
    /// How many numbers have gone to target rows that the source lacks.
    std::int64_t targetOnlyRows = 0;
    /// The rows that are worked on.
    RowChoice rows;
    /// Only one batch of its rows is worked on, and its deletes are not among them.
    bool inBatch = false;
    /// The plans on its connection whose writes are still to come, its own among them.
    Peers peers;
    /// The plans on its connection whose source rows no cascade may take.
    Peers exposed;
    /// The program is for a script, which can neither retry a refused row nor skip a statement that has no rows.
    bool scripted = false;
};

/// Judges the staged rows' keys among themselves. Run it before a plan combines its rows.
Program sourceKeyProgram(const ProgramTable& table);

/// Gives each staged row its action, and fails those that are bad by themselves or share a key.
Program diffProgram(const ProgramTable& table);

/// Finds the rows to delete, and stops if there are too many.
Program deletesProgram(std::span<const ProgramTable> tables);
/// Does for some stale source rows what diffProgram() did. With `alone`, the other rows may be written already.
Program diffAgainProgram(const ProgramTable& table, bool alone);
/// Replaces some stale rows to delete with those that have their keys now.
Program deletesAgainProgram(const ProgramTable& table);
/// Judges the rows of all the tables together, on their end state.
Program validationProgram(std::span<const ProgramTable> tables);
/// Judges one batch again, since the table may have changed meanwhile.
Program batchProgram(const ProgramTable& table);
/// Deletes from the last table to the first, and updates and inserts from the first to the last.
op::Apply applyProgram(std::span<const ProgramTable> tables);

/// Stops where a delete would cascade to rows that are not listed. With `afterUpdates`, the peers' updates come first.
Program cascadeProgram(const ProgramTable& table, const Peers& peers, bool afterUpdates);

op::Write deleteOperation(const ProgramTable& table);

} // namespace mergedesk

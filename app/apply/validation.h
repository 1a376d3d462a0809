#pragma once

#include "diff/change_set.h"

#include <map>

namespace mergedesk {

/// A change set that has passed its checks, with the number of target rows to insert or update, by action.
struct Writes {
    ChangeSet* changes = nullptr;
    QMap<RowAction, std::int64_t> rows;

    std::int64_t count(const RowActions& actions) const;
    /// Those of these actions that have rows.
    RowActions due(RowActions actions = insertsAndUpdates) const;
};

/// The merges that a job has validated so far, by their connections.
struct EarlierMerges {
    /// Those that will not be written, as in a dry run. Their rows count for later steps all the same.
    std::map<const Session*, Peers> unwritten;
    /// All of them. A later delete must not cascade to a row that their sources have.
    std::map<const Session*, Peers> validated;

    void add(const std::vector<ChangeSet*>& sets, bool written);
    /// Tables that are merged together, as their programs see them.
    std::vector<ProgramTable> beside(const std::vector<ChangeSet*>& sets) const;
};

/// Finds the target rows that the sources lack. Throws GuardError where a guard stops the run.
void findDeletes(const std::vector<ChangeSet*>& sets);
/// Judges the rows of tables that are merged together, parents first, on their end state. Every row then has its
/// outcome. Writes only to temporary tables. Throws GuardError too.
std::vector<Writes> validate(const std::vector<ChangeSet*>& sets, const EarlierMerges& earlier);

/// Puts the rows that are left into the results' counts. validate() does it, unless the run stops sooner.
void countOutcomes(const std::vector<ChangeSet*>& sets);
/// Counts the chosen rows that are left.
Writes writesIn(ChangeSet& changes);

} // namespace mergedesk

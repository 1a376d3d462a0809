#pragma once

#include "diff/change_set.h"

// Rows that depend on other rows of the same table. SQL gives the links, and they are followed here.

namespace mergedesk {

/// A row among rows that wait for each other.
struct Waiter {
    /// How many rows it still waits for.
    int awaited = 0;
    std::vector<Waiter*> followers;

    void waitFor(Waiter& other)
    {
        ++awaited;
        other.followers.push_back(this);
    }
};

/// One round of a topological sort: releases these rows, and returns those that have no other left to wait for.
std::vector<Waiter*> release(const std::vector<Waiter*>& rows);

/// Calls `visit` with the numbers of a child and its parent, among the rows to write or, with `deletes`, to delete.
void forEachLink(ChangeSet& changes, bool deletes, const std::function<void(std::int64_t, std::int64_t)>& visit);

/// Fails the updates that wait in a cycle for each other's unique values. Their end state is valid, but a server that
/// checks after each row accepts them in no order. A temporary value is not tried, as triggers and cascades would see
/// it. `checks` are from waitChecks().
void failSwaps(ChangeSet& changes, const std::vector<RowCheck>& checks);

/// Fails at once all that descend from the rows which `check` has just failed, and which are not yet purged.
void failDescendants(ChangeSet& changes, const RowCheck& check);

} // namespace mergedesk

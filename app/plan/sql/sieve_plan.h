#pragma once

#include "plan/bind/merge_plan.h"

namespace mergedesk {

/// How to prove, from their bytes alone, that a staged row is equal to its target row.
struct SievePlan {
    /// Indexes of the staged fields to hash: the key's, then the compared ones.
    std::vector<std::size_t> fields;
    std::size_t keyFields = 0;
    /// Equal keys have equal bytes.
    bool bytesDecide = true;
    /// The key's index can serve the match even though NULL matches NULL.
    bool indexFindsNulls = false;
    /// Gives each target row's values for `fields`. With `scanHasFlag` the next is 1 for a row that differs from a
    /// constant, 2 for one whose key could not be loaded again as it is stored, and otherwise 0.
    /// Empty where flags say what to do, and only the rows that are not to be written are dropped.
    QString scanSql;
    bool scanHasFlag = false;
    /// Adds the keys that could not be loaded again, which no source row can have, to the candidates table.
    QString oddKeysSql;
    /// Where the step deletes: for each locator column, its place in the scan.
    std::vector<std::size_t> locatorPlaces;
    /// The key values of the target rows that staged rows match, for keys that bytes do not decide.
    QString matchedKeysSql;

    /// Places in `fields` that are best hashed one by one: a row may lack them, or equal values may differ in bytes.
    std::vector<std::size_t> unsure;
    /// Those of them that hold JSON which the server keeps parsed, and formats in its own way.
    std::vector<std::size_t> parsedJson;
    /// The action of a row whose key is not in the scan, and of one that differs in a sure field, where that is known.
    /// Such a row of the changes table is the staged one, its action, the `locatorFields`, and NULL for what the server
    /// will fill in.
    std::optional<RowAction> newRow;
    std::optional<RowAction> changedRow;
    std::vector<std::size_t> locatorFields;
};

/// The action of a row that is known to be new, or to differ from its one target row, where it is a write whose end
/// state follows from the row's own fields.
std::optional<RowAction> predictWrite(const MergePlan& plan, bool isNew);

/// Nothing where the sieve cannot be used. With `locking`, the scan keeps the rows as they are until the commit.
std::optional<SievePlan> planSieve(const MergePlan& plan, bool locking);

} // namespace mergedesk

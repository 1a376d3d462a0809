#pragma once

#include "plan/sql/sql_text.h"
#include "values/batch.h"

// Queries that name the rows which the server would refuse, drawn from the table's definition.
namespace mergedesk {

struct Rule {
    /// Its text is a phrase that follows its columns and their values: "breaks the check …".
    Diagnostic violation;
    /// Where those values stand in the query's result.
    std::vector<std::size_t> values;
    /// The row is skipped, and does not fail.
    bool skips = false;
    /// Where set, it gives a run more than a script can say, such as another row's number. The text is a phrase again.
    std::function<Diagnostic(const Batch&, std::size_t)> detail;

    /// For a row of the query's result.
    Diagnostic diagnose(const Batch& found, std::size_t row) const;
};

/// Gives a row for each bad row: its number, the index of the rule that it breaks, and values.
struct RowCheck {
    RowSql sql;
    std::vector<Rule> rules;
    /// The temporary table whose rows it judges.
    const TempTable* table = nullptr;
    /// Where set, a row can break its rules only by a NULL in one of these staged fields.
    std::optional<std::vector<std::size_t>> nullsIn;
    /// Where set, a quicker SELECT of a number. If that is 0, `sql` gives no row.
    RowSql suspects;
    /// Where set, it gives the rows that pass only by another row of the table, with that one's number for the rule's.
    RowSql dependents;
    /// A delete may clear the way for its rows.
    bool awaitsDeletes = false;
    /// Its query reads the rejected table.
    bool readsRejected = false;
    /// The query has at least so many columns.
    std::size_t leastWidth = 2;
    /// Where it is not 0, the columns from here on have a bit for each rule that the row breaks.
    std::size_t brokenRules = 0;

    static constexpr std::size_t rulesPerColumn = 30;

    std::size_t width() const;
    /// For a row of the query's result: one for each rule that it is known to break.
    Diagnostics diagnose(const Batch& found, std::size_t row) const;
};

/// Columns with their values from `first` on, as a diagnostic shows them: name = "value".
QString namedValues(const QStringList& names, const Batch& rows, std::size_t row, std::size_t first);

/// Plans on one connection whose writes are classified and still to come, the plan at hand among them.
using Peers = std::vector<const MergePlan*>;

/// Rules for the staged rows' keys: among themselves, and beside those of the target rows that they match.
std::vector<RowCheck> sourceKeyChecks(const MergePlan& plan);
std::vector<RowCheck> targetKeyChecks(const MergePlan& plan);

/// A predicate: the target's key column holds a value in a format that no source value could match, so that its row
/// would be inserted a second time. Empty where it cannot.
QString isKeyInOtherFormat(const MergePlan& plan, const PlannedColumn& planned);

/// They apply `duplicates` to the source rows that share a key or a target row, and `multipleMatches`.
RowCheck duplicateKeyCheck(const MergePlan& plan);
RowCheck sharedTargetCheck(const MergePlan& plan);
RowCheck multipleMatchCheck(const MergePlan& plan);

/// They fail the rows whose action is a failure. Each comes with the actions that it looks for.
std::vector<std::pair<RowActions, RowCheck>> actionChecks(const MergePlan& plan);
/// Rules that a row keeps or breaks by itself: NOT NULL, fit and CHECK.
std::vector<RowCheck> valueChecks(const MergePlan& plan);
/// Whether valueChecks() fail every new row, because nothing fills a column that must have a value.
bool failsEveryInsert(const MergePlan& plan);
/// Rules between rows: unique indexes and foreign keys, judged on the end state. Dropping a row can make others fail.
std::vector<RowCheck> relationChecks(const MergePlan& plan, const Peers& peers);

/// The part of relationChecks() that is about unique indexes.
std::vector<RowCheck> uniqueChecks(const MergePlan& plan);

/// For each unique index that the server checks after each row: the updates that want a value which another update
/// gives up. That other's number stands in the place of the rule's, whose text is the index's name.
std::vector<RowCheck> waitChecks(const MergePlan& plan);

/// Whether dropping one of the plan's rows can make a row fail that has passed the relation checks.
bool failuresSpread(const MergePlan& plan, const Peers& peers);

/// Counts the rows of `key`'s child table that refer to a row to delete and are not to be deleted themselves.
/// With `afterUpdates`, those that an update will point elsewhere are not counted.
QString countOrphansSql(const MergePlan& plan, const ForeignKey& key, const Peers& peers, bool afterUpdates,
                        bool locking = false, const RowChoice& rows = {});
/// With a locking countOrphansSql(), keeps other sessions from adding children to the rows to delete.
QStringList lockMissingSql(const MergePlan& plan);

/// For each of the plans that a cascade from this one's deletes could reach, a SELECT of a number that falls if it
/// takes one of their source's rows from its table, or clears a reference that the source gives.
QStringList sourceRowsHeldSql(const MergePlan& plan, const Peers& exposed);

/// For each key of the table to itself: pairs of row numbers, a child's and its parent's, among the rows to write or,
/// with `deleted`, to delete.
QStringList lineageSql(const MergePlan& plan, bool deleted);

} // namespace mergedesk

#include "diff/dependent_rows.h"

#include <unordered_map>

namespace mergedesk {

std::vector<Waiter*> release(const std::vector<Waiter*>& rows)
{
    std::vector<Waiter*> next;
    for (Waiter* row : rows) {
        for (Waiter* follower : std::exchange(row->followers, {})) {
            if (--follower->awaited == 0)
                next.push_back(follower);
        }
    }
    return next;
}

void forEachLink(ChangeSet& changes, bool deletes, const std::function<void(std::int64_t, std::int64_t)>& visit)
{
    for (const QString& sql : lineageSql(changes.plan(), deletes)) {
        changes.refreshCopies();
        changes.session().forEachRow(
            sql, [&](const Batch& pairs, std::size_t at) { visit(pairs.integerAt(at, 0), pairs.integerAt(at, 1)); });
    }
}

void failSwaps(ChangeSet& changes, const std::vector<RowCheck>& checks)
{
    const auto forEachWait = [&](const auto& visit) {
        for (const RowCheck& check : checks) {
            changes.refreshCopies();
            changes.session().forEachRow(check.sql(changes.chosen()), [&](const Batch& found, std::size_t at) {
                visit(found.integerAt(at, 0), found.integerAt(at, 1), check.rules.front(), found, at);
            });
        }
    };
    std::unordered_map<std::int64_t, Waiter> rows;
    forEachWait(
        [&](std::int64_t row, std::int64_t holder, const auto&... /*rest*/) { rows[row].waitFor(rows[holder]); });

    // Each row that can be written clears the way for those that wait for it.
    std::vector<Waiter*> ready;
    for (auto& [number, row] : rows) {
        if (row.awaited == 0)
            ready.push_back(&row);
    }
    while (!ready.empty())
        ready = release(ready);
    if (std::ranges::all_of(rows, [](const auto& row) { return row.second.awaited == 0; }))
        return;
    forEachWait([&](std::int64_t row, std::int64_t holder, const Rule& rule, const Batch& found, std::size_t at) {
        if (rows[holder].awaited > 0)
            changes.fail(row,
                         rule.violation.withText(
                             Tr::tr("%1 needs a swap with source row %2, and the server checks the %3 after each row. "
                                    "Move one of them to a free value first")
                                 .arg(namedValues(rule.violation.columns, found, at, 2),
                                      QString::number(changes.resultRow(holder)), rule.violation.text)));
    });
}

void failDescendants(ChangeSet& changes, const RowCheck& check)
{
    const QString sql = check.dependents(changes.chosen());
    std::unordered_map<std::int64_t, Waiter> rows;
    std::vector<Waiter*> lost;
    changes.session().forEachRow(sql, [&](const Batch& found, std::size_t at) {
        const std::int64_t parent = found.integerAt(at, 1);
        rows[found.integerAt(at, 0)].waitFor(rows[parent]);
        if (changes.isRejected(parent))
            lost.push_back(&rows[parent]);
    });
    // A row is lost once all the rows that could be its parent are.
    while (!lost.empty())
        lost = release(lost);
    changes.session().forEachRow(sql, [&](const Batch& found, std::size_t at) {
        if (rows[found.integerAt(at, 0)].awaited == 0)
            changes.fail(found.integerAt(at, 0), check.rules.front().diagnose(found, at));
    });
}

} // namespace mergedesk

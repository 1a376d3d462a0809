#include "diff/dependent_rows.h"

#include <map>
#include <unordered_map>

namespace mergedesk {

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
    std::unordered_map<std::int64_t, int> awaited;
    std::multimap<std::int64_t, std::int64_t> waiters;
    forEachWait([&](std::int64_t row, std::int64_t holder, const auto&... /*rest*/) {
        ++awaited[row];
        waiters.emplace(holder, row);
    });

    // Each row that can be written clears the way for those that wait for it.
    std::vector<std::int64_t> ready;
    for (auto wait = waiters.begin(); wait != waiters.end(); wait = waiters.upper_bound(wait->first)) {
        if (!awaited.contains(wait->first))
            ready.push_back(wait->first);
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        for (auto [wait, end] = waiters.equal_range(ready[next]); wait != end; ++wait) {
            if (--awaited[wait->second] == 0) {
                awaited.erase(wait->second);
                ready.push_back(wait->second);
            }
        }
    }
    if (awaited.empty())
        return;
    forEachWait([&](std::int64_t row, std::int64_t holder, const Rule& rule, const Batch& found, std::size_t at) {
        if (awaited.contains(holder))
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
    std::unordered_map<std::int64_t, int> parentsLeft;
    std::unordered_multimap<std::int64_t, std::int64_t> children;
    std::vector<std::int64_t> lost;
    changes.session().forEachRow(sql, [&](const Batch& found, std::size_t at) {
        const std::int64_t child = found.integerAt(at, 0);
        const std::int64_t parent = found.integerAt(at, 1);
        if (changes.isRejected(parent) && !children.contains(parent))
            lost.push_back(parent);
        ++parentsLeft[child];
        children.emplace(parent, child);
    });
    for (std::size_t next = 0; next < lost.size(); ++next) {
        for (auto [link, end] = children.equal_range(lost[next]); link != end; ++link) {
            if (--parentsLeft[link->second] == 0 && !changes.isRejected(link->second))
                lost.push_back(link->second);
        }
    }
    changes.session().forEachRow(sql, [&](const Batch& found, std::size_t at) {
        if (parentsLeft[found.integerAt(at, 0)] == 0)
            changes.fail(found.integerAt(at, 0), check.rules.front().diagnose(found, at));
    });
}

} // namespace mergedesk

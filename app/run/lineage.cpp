#include "run/lineage.h"

#include <algorithm>
#include <unordered_map>

namespace mergedesk {

bool needsGenerations(const MergePlan& plan, const WriteStatement& statement)
{
    const bool reorders =
        statement.kind == WriteStatement::Insert || (statement.kind == WriteStatement::Delete && plan.marks.empty());
    return reorders && plan.dialect->features().checksKeysPerRow &&
           std::ranges::any_of(plan.table.foreignKeys, [&](const ForeignKey& key) { return plan.isSelf(key); });
}

void forEachLink(MergeWork& work, bool deletes, const std::function<void(std::int64_t, std::int64_t)>& visit)
{
    for (const ForeignKey& key : work.plan.table.foreignKeys) {
        const QString sql = work.plan.isSelf(key) ? lineageSql(work.plan, key, deletes) : QString();
        if (sql.isEmpty())
            continue;
        work.refreshCopies();
        work.session.forEachRow(
            sql, [&](const Batch& pairs, std::size_t at) { visit(pairs.integerAt(at, 0), pairs.integerAt(at, 1)); });
    }
}

void failDescendants(MergeWork& work, const RowCheck& check)
{
    const QString sql = check.dependents(work.chosen());
    std::unordered_map<std::int64_t, int> parentsLeft;
    std::unordered_multimap<std::int64_t, std::int64_t> children;
    std::vector<std::int64_t> lost;
    work.session.forEachRow(sql, [&](const Batch& found, std::size_t at) {
        const std::int64_t child = found.integerAt(at, 0);
        const std::int64_t parent = found.integerAt(at, 1);
        if (work.ledger.isRejected(parent) && !children.contains(parent))
            lost.push_back(parent);
        ++parentsLeft[child];
        children.emplace(parent, child);
    });
    for (std::size_t next = 0; next < lost.size(); ++next) {
        for (auto [link, end] = children.equal_range(lost[next]); link != end; ++link) {
            if (--parentsLeft[link->second] == 0 && !work.ledger.isRejected(link->second))
                lost.push_back(link->second);
        }
    }
    work.session.forEachRow(sql, [&](const Batch& found, std::size_t at) {
        if (parentsLeft[found.integerAt(at, 0)] == 0)
            work.fail(found.integerAt(at, 0), refusalBy(check.rules.front(), found, at));
    });
}

std::vector<std::vector<PendingRow>> generations(MergeWork& work, const WriteStatement& statement,
                                                 std::vector<PendingRow> rows)
{
    const bool deletes = statement.kind == WriteStatement::Delete;
    std::unordered_map<std::int64_t, std::size_t> places;
    for (std::size_t i = 0; i < rows.size(); ++i)
        places[rows[i].row] = i;
    std::vector<std::vector<std::size_t>> followers(rows.size());
    std::vector<int> awaited(rows.size());
    forEachLink(work, deletes, [&](std::int64_t child, std::int64_t parent) {
        const auto later = places.find(deletes ? parent : child);
        const auto sooner = places.find(deletes ? child : parent);
        if (later != places.end() && sooner != places.end() && later != sooner) {
            followers[sooner->second].push_back(later->second);
            ++awaited[later->second];
        }
    });

    std::vector<std::vector<PendingRow>> groups;
    std::vector<std::size_t> ready;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (awaited[i] == 0)
            ready.push_back(i);
    }
    while (!ready.empty()) {
        std::vector<PendingRow>& group = groups.emplace_back();
        for (const std::size_t place : std::exchange(ready, {})) {
            group.push_back(std::move(rows[place]));
            std::ranges::copy_if(followers[place], std::back_inserter(ready),
                                 [&](std::size_t next) { return --awaited[next] == 0; });
        }
    }
    // Rows in a cycle come last, and the server has its say on them.
    std::vector<PendingRow>& cyclic = groups.emplace_back();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (awaited[i] > 0)
            cyclic.push_back(std::move(rows[i]));
    }
    return groups;
}

} // namespace mergedesk

#include "apply/levels.h"

#include <algorithm>
#include <unordered_map>

namespace mergedesk {

void forEachLink(ChangeSet& changes, bool deletes, const std::function<void(std::int64_t, std::int64_t)>& visit)
{
    for (const QString& sql : lineageSql(changes.plan(), deletes)) {
        changes.refreshCopies();
        changes.session().forEachRow(
            sql, [&](const Batch& pairs, std::size_t at) { visit(pairs.integerAt(at, 0), pairs.integerAt(at, 1)); });
    }
}

std::vector<std::vector<PendingRow>> levels(ChangeSet& changes, bool deletes, std::vector<PendingRow> rows)
{
    std::unordered_map<std::int64_t, std::size_t> places;
    for (std::size_t i = 0; i < rows.size(); ++i)
        places[rows[i].row] = i;
    std::vector<std::vector<std::size_t>> followers(rows.size());
    std::vector<int> awaited(rows.size());
    forEachLink(changes, deletes, [&](std::int64_t child, std::int64_t parent) {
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

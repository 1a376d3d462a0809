#include "unit/model/other_writer.h"

#include <QRandomGenerator>

#include <algorithm>

namespace model {

std::vector<AppWrite> randomChanges(quint32 seed, const Case& given, const Result& merged)
{
    QRandomGenerator random(seed);
    const auto withKeyOf = [&](const std::vector<Row>& table, const Row& row) {
        std::vector<Row> rows;
        std::ranges::copy_if(table, std::back_inserter(rows),
                             [&](const Row& other) { return alike(given, keyColumns(given), row, other); });
        return rows;
    };
    const auto hasWholeKey = [&](const Row& row) {
        return std::all_of(row.begin(), row.begin() + std::ptrdiff_t(given.keys), std::mem_fn(&Text::has_value));
    };
    const auto varied = [&](Row row) {
        const std::vector<Row>& others = given.table.empty() ? merged.table : given.table;
        for (std::size_t at = given.keys; at < row.size(); ++at) {
            if (random.bounded(2) == 0)
                row[at] = others[random.bounded(int(others.size()))][at];
        }
        return row;
    };

    std::vector<AppWrite> changes;
    for (const Row& row : given.table) {
        const std::vector<Row> later = withKeyOf(merged.table, row);
        if (!hasWholeKey(row) || withKeyOf(given.table, row).size() > 1 || (later.size() == 1 && later[0] == row))
            continue;
        const int kind = random.bounded(4);
        if (kind == 0 && given.children.empty())
            changes.push_back({row, std::nullopt});
        else if (kind < 3)
            changes.push_back({row, kind == 1 && !later.empty() ? later[0] : varied(row)});
    }
    for (const Row& row : merged.table) {
        if (hasWholeKey(row) && withKeyOf(given.table, row).empty() && random.bounded(3) > 0)
            changes.push_back({std::nullopt, random.bounded(3) == 0 ? row : varied(row)});
    }
    return changes;
}

void apply(const AppWrite& change, std::vector<Row>& table)
{
    if (change.before)
        std::erase(table, *change.before);
    if (change.after)
        table.push_back(*change.after);
}

} // namespace model

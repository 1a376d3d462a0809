#include "diff/diff_again.h"

#include "diff/executor.h"

#include <algorithm>

namespace mergedesk {

void diffAgain(ChangeSet& changes, std::span<const std::int64_t> rows, bool alone)
{
    const Merge& merge = changes.merge();
    const auto targetOnly = rows.first(std::ranges::lower_bound(rows, 0) - rows.begin());
    const auto sourceRows = rows.subspan(targetOnly.size());
    const auto listed = merge.listsChanges() ? sourceRows : std::span<const std::int64_t>();
    changes.chooseStale(rows);

    if (!targetOnly.empty()) {
        for (const std::int64_t row : targetOnly)
            changes.forget(row);
        Executor({&changes}).run(deletesAgainProgram(changes.forProgram()));
    }
    for (const std::int64_t row : listed)
        merge.results.mark(changes.resultRow(row), Outcome::NotWritten, true);
    if (!sourceRows.empty())
        Executor({&changes}).run(diffAgainProgram(changes.forProgram(), alone));
    for (const std::int64_t row : listed) {
        if (changes.outcome(row) != Outcome::NotWritten)
            continue;
        merge.results.mark(changes.resultRow(row), Outcome::Unchanged, true);
        if (merge.options.keepRows)
            merge.results.setValues(changes.resultRow(row), Batch(), Batch());
    }
}

} // namespace mergedesk

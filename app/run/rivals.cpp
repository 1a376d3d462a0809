#include "run/rivals.h"

#include "plan/classification.h"
#include "plan/rivals_sql.h"
#include "plan/rule_scope.h"

#include <unordered_map>

namespace mergedesk {
namespace {

void rejectDuplicates(MergeWork& work, const QString& sql, bool shareTarget)
{
    const QStringList labels = keyLabels(work.plan);
    const Duplicates policy = work.plan.step.duplicates;
    // By the lowest row of its group: the row in first place, to find those that tie with it.
    std::unordered_map<std::int64_t, std::int64_t> winners;
    work.session.forEachRow(sql, [&](const Batch& found, std::size_t at) {
        const std::int64_t row = found.integerAt(at, DuplicateRow);
        const std::int64_t lowest = found.integerAt(at, DuplicateLowest);
        const auto complaint = [&] {
            const QString other = QString::number(row == lowest ? found.integerAt(at, DuplicateHighest) : lowest);
            const QString values = namedValues(labels, found, at, DuplicateKey);
            return shareTarget
                       ? Tr::tr("%1 is a duplicate: source row %2 matches the same target row").arg(values, other)
                       : Tr::tr("%1 is a duplicate key: source row %2 has it too").arg(values, other);
        };
        if (policy == Duplicates::Fail) {
            work.reject(row, Outcome::Failed, {ErrorCode::DuplicateKey, complaint(), labels});
        } else if (found.integerAt(at, DuplicatePlace) > 1) {
            work.reject(row, Outcome::Skipped,
                        {ErrorCode::DuplicateKey, work.context.options.keepRows ? complaint() : QString(), labels});
        } else if (const std::int64_t winner = winners.try_emplace(lowest, row).first->second;
                   winner != row && !shareTarget) {
            const Diagnostic tie{ErrorCode::DuplicateKey,
                                 Tr::tr("%1 is a duplicate key, and none of its rows is first in the order")
                                     .arg(namedValues(labels, found, at, DuplicateKey)),
                                 labels, Remedy::OrderBy};
            work.fail(winner, tie);
            work.fail(row, tie);
        }
    });
}

void rejectMultipleMatches(MergeWork& work)
{
    const QStringList labels = keyLabels(work.plan);
    work.session.forEachRow(multipleMatchesSql(work.plan), [&](const Batch& found, std::size_t at) {
        work.fail(found.integerAt(at, 0), {ErrorCode::MultipleMatches,
                                           Tr::tr("%1 matches %2 rows of the table")
                                               .arg(namedValues(labels, found, at, 2), toQString(found.at(at, 1).text)),
                                           labels, Remedy::MultipleMatches});
    });
}

/// A run may have given a deleted row's key to a new row. Its undo deletes the one, which makes room for the other.
void admitSuccessors(MergeWork& work)
{
    std::vector<std::int64_t> rows;
    work.session.forEachRow(successorsSql(work.plan),
                            [&](const Batch& found, std::size_t at) { rows.push_back(found.integerAt(at, 0)); });
    if (rows.empty())
        return;
    work.session.indexRows(work.plan.stage);
    work.session.indexRows(work.plan.changes);
    const QString number = work.session.dialect().quote(bookkeeping::row);
    for (auto first = rows.begin(), last = first; first != rows.end(); first = last) {
        last += std::min<std::ptrdiff_t>(RowChoice::longestList, rows.end() - first);
        const RowChoice chosen = RowChoice::list({first, last});
        work.alterChanges("DELETE FROM " + work.plan.changes.name + " WHERE " + allOf(chosen.conditions(number)));
        work.alterChanges(classifySql(work.plan, chosen, work.locksReads(), true));
    }
}

} // namespace

void settleRivals(MergeWork& work)
{
    const MergePlan& plan = work.plan;
    if (plan.step.verbatim && plan.step.operation && plan.matchesOneRow && work.tallied().contains(verdict::remove))
        admitSuccessors(work);
    // Naming duplicates takes a sort, so a cheaper query first asks whether there are any.
    if (work.stagedRows > 1 && !work.keysAreDistinct && !plan.step.verbatim &&
        work.session.fetchInteger(anyDuplicateSql(plan)) != 0)
        rejectDuplicates(work, duplicatesSql(plan), false);
    if (work.stagedRows > 0 && plan.mayMatchTooMany())
        work.joining([&] { rejectMultipleMatches(work); });
    if (!plan.matchesByEquality()) {
        work.purge();
        rejectDuplicates(work, overlapsSql(plan), true);
    }
}

} // namespace mergedesk

#include "diff/change_results.h"

#include "diff/reviewer.h"
#include "plan/sql/classification.h"
#include "plan/sql/end_state.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Lays the shown columns of a query's row out as the results' columns, which may also be those of other tables.
class ValueLayout {
public:
    explicit ValueLayout(const Merge& merge) : m_columns(merge.results.columns().size()), m_volatile(m_columns.size())
    {
        const std::vector<ResultColumn>& all = merge.results.columns();
        const std::vector<std::size_t> shown = shownColumns(merge.plan);
        std::size_t nextAfter = shown.size();
        for (std::size_t i = 0; i < shown.size(); ++i) {
            const PlannedColumn& planned = merge.plan.columns[shown[i]];
            const auto place = std::ranges::find(all, planned.column.name, &ResultColumn::name) - all.begin();
            m_columns[place] = {&planned, i, planned.keptByUpdate ? i : nextAfter++};
            m_volatile[place] =
                (planned.insert && planned.insert->readsClock) || (planned.update && planned.update->readsClock) ||
                (!planned.column.defaultSql.isEmpty() && (!planned.insert || !planned.insert->absent.isEmpty()));
        }
    }

    /// The columns whose new values may be others at another time, by their expression or their default.
    const std::vector<bool>& volatileColumns() const { return m_volatile; }

    /// The values before the write; or with `known`, which says which columns have one, those after it.
    void copy(const Batch& found, std::size_t row, std::size_t first, bool (*known)(const PlannedColumn&),
              Batch& out) const
    {
        out.reset(m_columns.size());
        for (const Place& place : m_columns) {
            const bool there = place.planned != nullptr && (known == nullptr || known(*place.planned));
            out.add(there ? found.at(row, first + (known == nullptr ? place.before : place.after))
                          : Cell{{}, Cell::Absent});
        }
    }

private:
    struct Place {
        const PlannedColumn* planned = nullptr;
        std::size_t before = 0;
        std::size_t after = 0;
    };

    std::vector<Place> m_columns;
    std::vector<bool> m_volatile;
};

bool knownOnGenerate(const PlannedColumn& planned)
{
    return knownOnInsert(planned) && !planned.column.identity;
}

} // namespace

Meaning meaningOf(RowAction action, const MergePlan& plan)
{
    using enum RowAction;
    switch (action) {
    case Insert:
    case Generate:
        return {Outcome::Inserted, false};
    case Update:
        return {Outcome::Updated, true};
    case Delete:
        return {Outcome::Deleted, true};
    case Skip:
    case Pass:
        return {Outcome::Skipped, action == Skip};
    case Absent:
        return {plan.step.operation && plan.step.operation->lookup ? Outcome::Failed : Outcome::Skipped, false};
    case Exists:
    case Conflict:
        return {Outcome::Failed, true};
    case Same:
    case Doubtful:
        break;
    }
    throw InternalError(Tr::tr("the server gave a row the unknown action %1").arg(word(action)));
}

void recordCounts(const Merge& merge, const ActionCounts& counts)
{
    for (const auto [action, count] : counts.asKeyValueRange()) {
        if (const Meaning meaning = meaningOf(action, merge.plan); !merge.listsChanges())
            merge.results.countUnlisted(meaning.outcome, meaning.matched, count.sourceRows);
    }
}

void recordChanges(ChangeSet& changes)
{
    const Merge& merge = changes.merge();
    const MergePlan& plan = merge.plan;
    const Reviewer* reviewer = changes.reviewer();
    const ValueLayout layout(merge);
    Batch before;
    Batch after;
    std::vector<std::int64_t> asReviewed;
    std::set<std::int64_t> differing;
    std::unordered_map<std::int64_t, Matches> matches;
    RowHasher hashRow(merge.results.columns().size());

    const auto record = [&](const Batch& found, std::size_t at) {
        const std::int64_t row = found.integerAt(at, 0);
        const std::int64_t result = changes.resultRow(row);
        const RowAction action = actionOfWord(found.at(at, 1).text);
        const auto [outcome, matched] = meaningOf(action, plan);
        if (outcome != Outcome::Failed) // A check fails the row, with a diagnostic.
            merge.results.mark(result, outcome, matched);
        if (!merge.options.keepRows)
            return;
        before.reset(0);
        after.reset(0);
        if (matched)
            layout.copy(found, at, 2, nullptr, before);
        if (insertsAndUpdates.contains(action) || action == RowAction::Conflict)
            layout.copy(found, at, 2,
                        matched                         ? knownOnUpdate
                        : action == RowAction::Generate ? knownOnGenerate
                                                        : knownOnInsert,
                        after);
        merge.results.setValues(result, before, after);
        if (outcome == Outcome::Skipped || outcome == Outcome::Failed)
            return;
        if (matched && plan.hasCopies()) {
            ++matches[row].rows;
            matches[row].digest += hashRow(before, 0).low;
        }
        if (reviewer != nullptr && reviewer->conflicts(result, outcome, before, after, layout.volatileColumns()))
            differing.insert(row);
        else if (reviewer != nullptr)
            asReviewed.push_back(row);
    };
    merge.session.forEachRow(
        listChangesSql(plan, changes.chosen(), merge.options.keepRows, changes.forProgram().locking), record);

    for (const auto& [row, found] : matches) {
        if (found.rows > 1)
            merge.results.setSeveral(changes.resultRow(row), found);
        if (reviewer != nullptr && reviewer->conflicts(changes.resultRow(row), found.rows > 1 ? found : Matches()))
            changes.fail(row, Reviewer::conflict());
    }
    // A row that updates several comes once for each, and the review showed one of them.
    std::ranges::sort(asReviewed);
    for (const std::int64_t row : differing) {
        if (!std::ranges::binary_search(asReviewed, row))
            changes.fail(row, Reviewer::conflict());
    }
}

void recordDeletes(ChangeSet& changes)
{
    const Merge& merge = changes.merge();
    const ValueLayout layout(merge);
    Batch before;
    merge.session.forEachRow(listMissingSql(merge.plan, changes.chosen()), [&](const Batch& found, std::size_t at) {
        layout.copy(found, at, 1, nullptr, before);
        const std::int64_t row = found.integerAt(at, 0);
        merge.results.setValues(changes.resultRow(row), before, Batch());
        const auto judged = row < 0 && changes.reviewer() != nullptr ? changes.reviewer()->judgeMissing(before)
                                                                     : Reviewer::Missing::Approved;
        if (judged == Reviewer::Missing::Conflict)
            changes.fail(row, Reviewer::conflict());
        if (judged == Reviewer::Missing::Excluded) {
            changes.reject(row, Outcome::Skipped, {Reviewer::exclusion()});
            merge.results.noteExcluded(changes.resultRow(row));
        }
    });
}

} // namespace mergedesk

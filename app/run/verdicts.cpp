#include "run/verdicts.h"

#include "plan/classification.h"
#include "plan/rivals_sql.h"
#include "plan/rule_scope.h"
#include "values/names.h"

namespace mergedesk {
namespace {

/// Lays the shown columns of a query's row out as the ledger's columns.
class ValueLayout {
public:
    explicit ValueLayout(const MergeWork& work) : m_places(work.ledger.columns().size(), -1)
    {
        const std::vector<std::size_t> shown = shownColumns(work.plan);
        m_columns.resize(m_places.size());
        m_clockColumns.resize(m_places.size());
        m_placesAfter = m_places;
        int nextAfter = int(shown.size());
        for (std::size_t i = 0; i < shown.size(); ++i) {
            m_places[work.ledgerColumns[i]] = int(i);
            const PlannedColumn& planned = work.plan.columns[shown[i]];
            m_placesAfter[work.ledgerColumns[i]] = planned.keptByUpdate ? int(i) : nextAfter++;
            m_columns[work.ledgerColumns[i]] = &planned;
            m_clockColumns[work.ledgerColumns[i]] =
                (planned.insert && planned.insert->readsClock) || (planned.update && planned.update->readsClock) ||
                (!planned.column.defaultSql.isEmpty() && (!planned.insert || !planned.insert->absent.isEmpty()));
        }
    }

    /// The columns whose new values may be others at another time, by their expression or their default.
    const std::vector<bool>& clockColumns() const { return m_clockColumns; }

    /// The values before the write; or with `known`, which says which columns have one, those after it.
    void copy(const Batch& found, std::size_t row, std::size_t first, bool (*known)(const PlannedColumn&),
              Batch& out) const
    {
        out.reset(m_places.size());
        for (std::size_t i = 0; i < m_places.size(); ++i) {
            const bool there = m_places[i] >= 0 && (known == nullptr || known(*m_columns[i]));
            out.add(there ? found.at(row, first + (known == nullptr ? m_places : m_placesAfter)[i])
                          : Cell{{}, Cell::Absent});
        }
    }

private:
    std::vector<bool> m_clockColumns;
    std::vector<int> m_places;
    std::vector<int> m_placesAfter;
    std::vector<const PlannedColumn*> m_columns;
};

bool knownOnGenerate(const PlannedColumn& planned)
{
    return knownOnInsert(planned) && !planned.column.identity;
}

/// Fails the rows whose targets do not hold what was expected, naming the columns.
void rejectSurprises(MergeWork& work)
{
    const QStringList labels = keyLabels(work.plan);
    work.session.forEachRow(listSurprisesSql(work.plan, work.chosen()), [&](const Batch& found, std::size_t at) {
        QStringList columns;
        std::size_t place = 1;
        for (const PlannedColumn& planned : work.plan.columns) {
            if (planned.expected && found.integerAt(at, place++) != 0)
                columns << planned.column.name;
        }
        if (columns.isEmpty())
            return;
        const QString names = columns.join(u", ");
        work.fail(found.integerAt(at, 0),
                  {ErrorCode::Conflict,
                   Tr::tr("Conflict: the target row has changed in %1, and no longer holds the values that were "
                          "expected (%2)")
                       .arg(names, namedValues(labels, found, at, place)),
                   columns});
    });
}

void listVerdicts(MergeWork& work)
{
    const MergePlan& plan = work.plan;
    const bool values = work.context.options.keepRows;
    const ValueLayout layout(work);
    const QStringList labels = keyLabels(plan);
    Batch before;
    Batch after;
    std::vector<std::int64_t> asReviewed;
    std::set<std::int64_t> differing;
    std::unordered_map<std::int64_t, Matches> matches;
    RowHasher hashRow(work.ledger.columns().size());
    std::string lastText;
    QString verdict;
    Meaning meaning;
    work.session.forEachRow(listChangesSql(plan, work.chosen(), values, work.locksReads()), [&](const Batch& found,
                                                                                                std::size_t at) {
        const std::int64_t row = found.integerAt(at, 0);
        if (found.at(at, 1).text != lastText) {
            lastText = found.at(at, 1).text;
            verdict = toQString(lastText);
            meaning = meaningOf(verdict, plan);
        }
        if (work.batch && work.ledger.outcome(row) == Outcome::Deleted) // An earlier batch has done that.
            return;
        if (meaning.outcome == Outcome::Failed) {
            const Diagnostic why = complaintAbout(verdict);
            work.fail(row,
                      {why.code, why.text + " (" + namedValues(labels, found, at, found.width() - labels.size()) + u')',
                       labels});
        } else {
            work.ledger.mark(row, meaning.outcome, meaning.matched);
        }
        if (!values)
            return;
        before.reset(0);
        after.reset(0);
        if (meaning.matched)
            layout.copy(found, at, 2, nullptr, before);
        if (meaning.outcome == Outcome::Updated || meaning.outcome == Outcome::Inserted ||
            verdict == verdict::conflict) {
            const auto known = meaning.matched                ? knownOnUpdate
                               : verdict == verdict::generate ? knownOnGenerate
                                                              : knownOnInsert;
            layout.copy(found, at, 2, known, after);
        }
        work.ledger.setValues(row, before, after);
        const bool writes = meaning.outcome != Outcome::Skipped && meaning.outcome != Outcome::Failed;
        if (writes && meaning.matched && plan.hasCopies()) {
            ++matches[row].rows;
            matches[row].digest += hashRow(before, 0).low;
        }
        if (writes && work.reviewer != nullptr) {
            if (work.reviewer->conflicts(row, meaning.outcome, before, after, layout.clockColumns()))
                differing.insert(row);
            else
                asReviewed.push_back(row);
        }
    });
    for (const auto& [row, found] : matches) {
        if (found.rows > 1)
            work.ledger.setSeveral(row, found);
        if (work.reviewer != nullptr && work.reviewer->conflicts(row, found.rows > 1 ? found : Matches()))
            work.reject(row, Outcome::Failed, Reviewer::conflict());
    }
    // A row that updates several comes once for each, and the review showed one of them.
    std::ranges::sort(asReviewed);
    for (const std::int64_t row : differing) {
        if (!std::ranges::binary_search(asReviewed, row))
            work.reject(row, Outcome::Failed, Reviewer::conflict());
    }
}

} // namespace

Diagnostic complaintAbout(const QString& verdict)
{
    if (verdict == verdict::exists)
        return {ErrorCode::RowExists, Tr::tr("The row is flagged as new, but the table has its key already")};
    if (verdict == verdict::absent)
        return {ErrorCode::RowNotFound,
                Tr::tr("The row is flagged as changed or deleted, but the table has no row with its key")};
    return {ErrorCode::Conflict,
            Tr::tr("Conflict: the target row has changed, and no longer holds the values that were expected")};
}

Meaning meaningOf(const QString& verdict, const MergePlan& plan)
{
    if (verdict == verdict::insert || verdict == verdict::generate)
        return {Outcome::Inserted, false};
    if (verdict == verdict::update)
        return {Outcome::Updated, true};
    if (verdict == verdict::remove)
        return {Outcome::Deleted, true};
    if (verdict == verdict::skip || verdict == verdict::pass)
        return {Outcome::Skipped, verdict == verdict::skip};
    if (verdict == verdict::absent)
        return {plan.step.operation && plan.step.operation->lookup ? Outcome::Failed : Outcome::Skipped, false};
    if (verdict == verdict::exists || verdict == verdict::conflict)
        return {Outcome::Failed, true};
    throw InternalError(Tr::tr("the server gave a row of %1 the unknown action %2")
                            .arg(plan.table.name.display(), quotedValue(verdict)));
}

void recordVerdicts(MergeWork& work)
{
    const MergePlan& plan = work.plan;
    const SqlText sql(plan);
    const QStringList written{verdict::insert, verdict::generate, verdict::update};
    bool holdsOthers = false;
    bool flagsDeletes = false;
    bool conflicts = false;
    const MergeWork::Tally tally = work.tallied();
    for (const auto [verdict, rows] : tally.asKeyValueRange()) {
        if (written.contains(verdict))
            continue;
        holdsOthers = true;
        flagsDeletes = flagsDeletes || verdict == verdict::remove;
        conflicts = conflicts || verdict == verdict::conflict;
        if (const Meaning meaning = meaningOf(verdict, plan); !work.listsChanges)
            work.ledger.countUnlisted(meaning.outcome, meaning.matched, rows.first);
    }
    if (conflicts)
        rejectSurprises(work);
    if (work.listsChanges)
        work.joining([&] { listVerdicts(work); });
    work.purge();
    if (flagsDeletes && !work.batch)
        work.flaggedRows = work.session.execute(findFlaggedSql(plan, {}));
    if (holdsOthers) {
        const QString others = sql.dialect.quote(bookkeeping::action) + " NOT IN ('" + written.join(u"', '") + "')";
        work.alterChanges("DELETE FROM " + plan.changes.name + " WHERE " +
                          allOf(work.chosen().conditions(sql.dialect.quote(bookkeeping::row)) << others));
    }
}

void recordMissing(MergeWork& work)
{
    const ValueLayout layout(work);
    Batch before;
    work.session.forEachRow(listMissingSql(work.plan, true), [&](const Batch& found, std::size_t at) {
        layout.copy(found, at, 1, nullptr, before);
        const std::int64_t row = found.integerAt(at, 0);
        work.ledger.setValues(work.entryOf(row), before, Batch());
        const auto verdict =
            row < 0 && work.reviewer != nullptr ? work.reviewer->judgeMissing(before) : Reviewer::Missing::Approved;
        if (verdict == Reviewer::Missing::Conflict)
            work.reject(row, Outcome::Failed, Reviewer::conflict());
        if (verdict == Reviewer::Missing::LeftOut) {
            work.reject(row, Outcome::Skipped, Reviewer::excluded());
            work.ledger.noteLeftOut(work.entryOf(row));
        }
    });
}

} // namespace mergedesk

#include "run/merge_work.h"

#include "plan/classification.h"
#include "values/names.h"

#include <numeric>

namespace mergedesk {

MergeWork::MergeWork(MergePlan mergePlan, Session& session, Ledger& ledger, RunContext& context, ReplayMemory& memory)
    : plan(std::move(mergePlan)), session(session), ledger(ledger), context(context), memory(memory),
      listsChanges(context.options.keepRows || plan.step.commitSize > 0 || plan.verdictsMayFail())
{
    for (const std::size_t index : shownColumns(plan)) {
        const PlannedColumn& planned = plan.columns[index];
        int field = -1;
        for (const std::optional<Operand>& operand : {planned.insert, planned.update, planned.key}) {
            if (operand && operand->staged >= 0)
                field = plan.staged[operand->staged].conversion.field;
        }
        const bool key = std::ranges::find(plan.locator, index) != plan.locator.end();
        ledgerColumns.push_back(
            ledger.addColumn({planned.column.name, planned.column.type, field, key, plan.updates() && planned.update}));
    }
    mayHoldNull.assign(plan.staged.size(), true);
    session.create(plan.tempTables());
    if (plan.dialect->features().mayKeepWrites && session.access() == Access::Write &&
        (plan.table.hasTriggers || plan.table.isView || !plan.templates.isEmpty()))
        session.awaitAnswers();
}

MergeWork::Tally MergeWork::tallied()
{
    if (tally && !batch)
        return *tally;
    Tally counted;
    session.forEachRow(tallySql(plan, chosen()), [&](const Batch& found, std::size_t at) {
        counted[toQString(found.at(at, 0).text)] = {found.integerAt(at, 1), found.integerAt(at, 2)};
    });
    return batch ? counted : tally.emplace(std::move(counted));
}

std::int64_t MergeWork::alterChanges(const QString& sql)
{
    const std::int64_t rows = session.execute(sql);
    if (rows != 0)
        tally.reset();
    return rows;
}

void MergeWork::reject(std::int64_t row, Outcome outcome, const Diagnostic& why)
{
    if (!ledger.reject(entryOf(row), outcome, why))
        return;
    m_toPurge.push_back(row);
    for (auto [other, end] = dependents.equal_range(row); outcome == Outcome::Failed && other != end; ++other) {
        ledger.unskip(other->second);
        reject(other->second, outcome,
               why.withText(
                   Tr::tr("Source row %1 has the same key, and has failed: %2").arg(QString::number(row), why.text)));
    }
}

bool MergeWork::purge()
{
    const bool any = !m_toPurge.empty();
    if (any && batch) {
        m_purged.insert(m_purged.end(), m_toPurge.begin(), m_toPurge.end());
        session.afterCommit([this] { m_purged.clear(); });
    }
    Batch numbers(1);
    for (const std::int64_t row : std::exchange(m_toPurge, {})) {
        numbers.addInteger(row);
        if (numbers.full())
            session.connection().load(plan.rejected, std::exchange(numbers, Batch(1)));
    }
    if (!numbers.empty())
        session.connection().load(plan.rejected, numbers);
    m_hasRejected = m_hasRejected || any;
    m_copiesAreFresh = m_copiesAreFresh && !any && !batch;
    if (!any && !(batch && m_hasRejected))
        return false;

    session.analyse(plan.rejected);
    const QString row = session.dialect().quote(bookkeeping::row);
    const QStringList rejected{row + " IN (" + selectSql({row}, plan.rejected.name, chosen().conditions(row)) + u')'};
    alterChanges("DELETE FROM " + plan.changes.name + " WHERE " + allOf(chosen().conditions(row) + rejected));
    if (missingRows + flaggedRows > 0 && !batch)
        session.execute("DELETE FROM " + plan.missing.name + " WHERE " + allOf(rejected));
    return any;
}

void MergeWork::forgetPurges()
{
    m_toPurge.insert(m_toPurge.end(), m_purged.begin(), m_purged.end());
    m_purged.clear();
}

void MergeWork::refreshCopies()
{
    if (std::exchange(m_copiesAreFresh, true))
        return;
    const QStringList conditions = chosen().conditions(session.dialect().quote(bookkeeping::row));
    const auto refresh = [&](const TempTable& copy, const TempTable& original) {
        if (copy.name == original.name)
            return;
        session.execute("DELETE FROM " + copy.name);
        session.execute(insertSql(session.dialect(), copy, selectSql({u"*"_s}, original.name, conditions)));
    };
    refresh(plan.changesAgain, plan.changes);
    if (plan.deletes() && !batch)
        refresh(plan.missingAgain, plan.missing);
}

void MergeWork::joining(const std::function<void()>& run)
{
    // The sieve has just read the target into memory. Triggers and the job's own SQL may need other kinds of join.
    constexpr std::int64_t fewPerRow = 8;
    const bool hasOwnSql = !plan.insertFilter.isEmpty() || !plan.updateFilter.isEmpty() || !plan.templates.isEmpty() ||
                           std::ranges::any_of(plan.columns, &PlannedColumn::hasExpression);
    const bool prefers = sieved && (plan.matchesOneRow || findsNullsQuickly) &&
                         (stagedRows + foreseenRows) * fewPerRow < plan.table.estimatedRows &&
                         !plan.table.hasTriggers && !hasOwnSql;
    if (prefers)
        session.executeSoon(session.dialect().preferLookups(true));
    run();
    if (prefers)
        session.executeSoon(session.dialect().preferLookups(false));
}

void MergeWork::overRows(const TempTable& table, bool onlyQueries, const std::function<void(const RowChoice&)>& run,
                         const std::function<void(std::int64_t, const Diagnostic&)>& onFailure)
{
    const auto attempt = [&](const RowChoice& rows) {
        const auto work = [&] {
            run(rows);
            return std::nullopt;
        };
        return onlyQueries ? session.attemptQueries(work) : session.attempt(true, work);
    };
    const std::optional<Diagnostic> refusal = attempt(chosen());
    if (!refusal)
        return;
    if (const std::optional<Diagnostic> anyway = attempt(RowChoice::range(0, 0)))
        throw InvalidError(*anyway); // It fails without any row.
    session.indexRows(table);
    const auto [first, last] = batch.value_or(std::pair(&table == &plan.missing ? -missingRows : 1, ledger.read()));
    if (first > last)
        throw Error(*refusal);
    splitFailures(
        first, last, *refusal, [&](std::int64_t from, std::int64_t to) { return attempt(RowChoice::range(from, to)); },
        onFailure);
}

QString namedValues(const QStringList& names, const Batch& rows, std::size_t row,
                    const std::vector<std::size_t>& places)
{
    QStringList pairs;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Value value = rows.at(row, places[i]).value();
        pairs << names[qsizetype(i)] + " = " + (value ? quotedValue(*value) : u"NULL"_s);
    }
    return pairs.isEmpty() ? Tr::tr("The row") : pairs.join(u", ");
}

QString namedValues(const QStringList& names, const Batch& rows, std::size_t row, std::size_t first)
{
    std::vector<std::size_t> places(names.size());
    std::iota(places.begin(), places.end(), first);
    return namedValues(names, rows, row, places);
}

Diagnostic refusalBy(const Rule& rule, const Batch& found, std::size_t row)
{
    const Diagnostic& violation = rule.violation;
    return violation.withText(namedValues(violation.columns, found, row, rule.values) + u' ' + violation.text);
}

} // namespace mergedesk

#include "export/merge_checks.h"

#include "plan/classification.h"
#include "plan/key_spelling.h"
#include "plan/rivals_sql.h"
#include "plan/rule_scope.h"
#include "plan/working_tables.h"
#include "plan/writes.h"
#include "run/verdicts.h"

#include <QLocale>

namespace mergedesk {
namespace {

const QString reasonColumn = u"reason"_s;
constexpr int longestReason = 400;

/// A column of MergeChecks::found().
QString foundColumn(std::size_t index)
{
    return "hit.c" + QString::number(index);
}

std::size_t widthOf(const RowCheck& check)
{
    std::size_t width = 2;
    for (const Rule& rule : check.rules) {
        for (const std::size_t place : rule.values)
            width = std::max(width, place + 1);
    }
    return width;
}

} // namespace

MergeChecks::MergeChecks(ScriptText& script, const MergeWork& work)
    : m_script(script), m_work(work), m_plan(work.plan), m_sql(m_plan)
{
    ColumnType text;
    text.length = longestReason;
    m_faults.columns = {workingColumn(bookkeeping::row, ColumnType::of(Kind::Integer)),
                        workingColumn(reasonColumn, text)};
    m_faults.rowColumn = bookkeeping::row;
    m_faults.rowsAreUnique = false;
    nameWorkingTable(m_faults, m_sql.dialect, "faults" + m_plan.suffix);
    for (const TempTable* table : m_plan.tempTables()) {
        if (table != &m_plan.candidates && (table != &m_plan.rejected || !m_plan.matchesByEquality()))
            script.create(*table);
    }
    script.create(m_faults);
}

QString MergeChecks::found(const QString& select, std::size_t width) const
{
    QStringList columns;
    for (std::size_t i = 0; i < width; ++i)
        columns << foundColumn(i).section(u'.', 1);
    return m_script.client().renamed(select, u"hit"_s, columns);
}

QString MergeChecks::reasonSql(const QString& reason) const
{
    return m_sql.dialect.textLiteral(reason.simplified().left(longestReason));
}

QString MergeChecks::faultyRow() const
{
    const QString row = m_sql.dialect.quote(bookkeeping::row);
    return row + " IN (" + selectSql({row}, m_faults.name) + u')';
}

void MergeChecks::purge()
{
    m_script.run(QString("DELETE FROM " + m_plan.changes.name + " WHERE " + faultyRow()));
    if (m_plan.deletes())
        m_script.run(QString("DELETE FROM " + m_plan.missing.name + " WHERE " + faultyRow()));
    m_copiesAreFresh = false;
}

void MergeChecks::refreshCopies()
{
    if (std::exchange(m_copiesAreFresh, true))
        return;
    const auto refresh = [&](const TempTable& copy, const TempTable& original) {
        if (copy.name == original.name)
            return;
        m_script.clear(copy);
        m_script.fill(copy, selectSql({u"*"_s}, original.name));
    };
    refresh(m_plan.changesAgain, m_plan.changes);
    if (m_plan.deletes())
        refresh(m_plan.missingAgain, m_plan.missing);
}

void MergeChecks::classify()
{
    m_script.heading(Tr::tr("Find the rows that are new or differ"));
    for (const KeySpelling& check : keySpellingChecks(m_plan))
        m_script.stopIf("EXISTS (" + check.sql + u')', withAdvice(check.complaint, Remedy::KeyExpression));
    m_script.analyse(m_plan.stage);
    m_script.run(classifySql(m_plan, {}, true));
    // The export has combined such rows, and has judged their keys on the way.
    for (const RowCheck& check : m_plan.combinesRows() ? std::vector<RowCheck>() : sourceKeyChecks(m_plan))
        runCheck(check);
    for (const RowCheck& check : targetKeyChecks(m_plan))
        runCheck(check);
    settleRivals();
    m_script.analyse(m_plan.changes);
    settleVerdicts();
    for (const RowCheck& check : valueChecks(m_plan))
        runCheck(check);
}

void MergeChecks::rejectDuplicates(const QString& select, bool shareTarget)
{
    const QStringList labels = keyLabels(m_plan);
    const QString from = found(select, DuplicateKey + labels.size());
    const QString row = foundColumn(DuplicateRow);
    const QString key = labels.join(u", ");
    if (m_plan.step.duplicates == Duplicates::Fail) {
        const QString reason = shareTarget ? Tr::tr("%1 is a duplicate: another source row matches the same target row")
                                           : Tr::tr("%1 is a duplicate key: another source row has it too");
        m_script.fill(m_faults, selectSql({row, reasonSql(reason.arg(key))}, from));
        return;
    }
    const QString place = foundColumn(DuplicatePlace);
    m_script.fill(m_faults, selectSql({row, m_sql.dialect.literal(std::nullopt, m_faults.columns[1].type)}, from,
                                      {place + " > 1"}));
    if (shareTarget || m_plan.step.orderBy.isEmpty())
        return;
    const QString winners = selectSql(
        {row, "COUNT(*) OVER (PARTITION BY " + foundColumn(DuplicateLowest) + ") AS winners"}, from, {place + " = 1"});
    const QString reason = withAdvice(
        Tr::tr("%1 is a duplicate key, and none of its rows is first in the order").arg(key), Remedy::OrderBy);
    m_script.fill(m_faults,
                  selectSql({row, reasonSql(reason)}, m_sql.subquery(winners, u"hit"_s), {u"hit.winners > 1"_s}));
}

void MergeChecks::settleRivals()
{
    const QString row = m_sql.dialect.quote(bookkeeping::row);
    m_script.heading(Tr::tr("Rows that share a key or a target row"));
    if (!m_plan.step.verbatim && !m_plan.combinesRows())
        rejectDuplicates(duplicatesSql(m_plan), false);
    if (const Counts counts = m_work.ledger.counts(); counts.failed + counts.skipped > 0) {
        const QString inert = m_sql.dialect.quote(bookkeeping::state) + " >= " + QString::number(int(RowState::Inert));
        m_script.run(QString("DELETE FROM " + m_faults.name + " WHERE " + row + " IN (" +
                             selectSql({row}, m_plan.stage.name, {inert}) + u')'));
    }
    if (m_plan.mayMatchTooMany()) {
        const QStringList labels = keyLabels(m_plan);
        const QString reason = Tr::tr("%1 matches several rows of the table").arg(labels.join(u", "));
        m_script.fill(m_faults, selectSql({foundColumn(0), reasonSql(reason)},
                                          found(multipleMatchesSql(m_plan), 2 + labels.size())));
    }
    if (!m_plan.matchesByEquality()) {
        m_script.fill(m_plan.rejected, selectSql({"DISTINCT " + row}, m_faults.name));
        rejectDuplicates(overlapsSql(m_plan), true);
    }
    if (dropsBadRows() || m_plan.step.duplicates != Duplicates::Fail)
        purge();
}

void MergeChecks::settleVerdicts()
{
    const bool flags = m_plan.step.operation.has_value();
    const bool expects =
        std::ranges::any_of(m_plan.columns, [](const auto& each) { return each.expected.has_value(); });
    m_script.heading(Tr::tr("Keep only the rows to write"));
    for (const auto& [word, possible] : {std::pair(verdict::exists, flags), std::pair(verdict::absent, flags),
                                         std::pair(verdict::conflict, expects)}) {
        if (possible && meaningOf(word, m_plan).outcome == Outcome::Failed)
            m_script.fill(m_faults, selectSql({m_sql.row(), reasonSql(complaintAbout(word).text)},
                                              m_sql.asSource(m_plan.changes.name), {m_sql.actionIn({word})}));
    }
    if (expects && dropsBadRows()) // A source row fails as a whole, however many target rows it has.
        purge();
    if (flags)
        m_script.run(findFlaggedSql(m_plan, {}));
    m_script.run(QString("DELETE FROM " + m_plan.changes.name + " WHERE NOT (" +
                         m_sql.actionIn(WriteStatement{WriteStatement::Template, {}}.actions(), m_plan.changes.name) +
                         u')'));
}

void MergeChecks::runCheck(const RowCheck& check)
{
    QStringList reasons;
    QString cases;
    for (const Rule& rule : check.rules) {
        reasons << rule.violation.columns.join(u", ") + u' ' + rule.violation.message();
        cases += "\n    WHEN " + QString::number(reasons.size() - 1) + " THEN " + reasonSql(reasons.back());
    }
    m_script.heading(Tr::tr("Check the table's rules"));
    m_script.fill(m_faults, selectSql({foundColumn(0), "CASE " + foundColumn(1) + cases + " END"},
                                      found(check.sql({}), widthOf(check))));
    if (dropsBadRows())
        purge();
}

void MergeChecks::findMissing()
{
    const DeleteAction& remove = m_plan.step.remove;
    if (remove.enabled && !m_work.mayLackRows) {
        m_script.heading(Tr::tr("Find the rows that the source lacks"));
        if (const QString keyless = nullKeySql(m_plan); !keyless.isEmpty())
            m_script.stopIf(u'(' + keyless + ") IS NOT NULL",
                            Tr::tr("A source row has no key, so no row of %1 can be known to be missing.")
                                .arg(m_plan.table.name.display()));
        m_script.run(findMissingSql(m_plan, true, false));
    }
    if (const QString misfits = countMisfitMarksSql(m_plan); !misfits.isEmpty())
        m_script.stopIf(u'(' + misfits + ") > 0",
                        Tr::tr("A value in \"set\" would not be stored exactly in its column of %1.")
                            .arg(m_plan.table.name.display()));
    if (m_plan.deletes())
        m_script.analyse(m_plan.missing);
    if (!(remove.enabled || m_work.flagsAreMissing) || remove.maxPercent >= 100)
        return;
    const QString going = selectSql({u"COUNT(*)"_s}, m_sql.asSource(m_plan.missing.name),
                                    m_work.flagsAreMissing ? QStringList() : QStringList{m_sql.row() + " < 0"});
    const QString limit = QString::number(remove.maxPercent, 'f', QLocale::FloatingPointShortest);
    m_script.stopIf(u'(' + going + ") * 100.0 > " + limit + " * 1.0 * (" + countScopeSql(m_plan) + u')',
                    withAdvice(Tr::tr("The source lacks more of the rows in scope of %1 than the limit of %2%.")
                                   .arg(m_plan.table.name.display(), limit),
                               Remedy::MaxPercent));
}

void MergeChecks::checkRelations(const Peers& peers, bool last)
{
    for (const RowCheck& check : relationChecks(m_plan, peers)) {
        refreshCopies();
        if (!last)
            runCheck(check);
        else
            m_script.stopIf(
                existsSql(found(check.sql({}), widthOf(check)), {}),
                Tr::tr("Each bad row of %1 that is excluded makes another bad. Use \"run\" for this source.")
                    .arg(m_plan.table.name.display()));
    }
}

void MergeChecks::guardCascades(const Peers& peers, bool afterUpdates, const QStringList& onlyIf)
{
    for (const ForeignKey& key : m_plan.table.referencedBy) {
        if (!key.deleteActs || m_plan.step.remove.cascade || !removesRows())
            continue;
        refreshCopies();
        if (key.readable)
            m_script.run(lockMissingSql(m_plan));
        const QString reaches = key.readable ? u'(' + countOrphansSql(m_plan, key, peers, afterUpdates, true) + ") > 0"
                                             : existsSql(m_plan.missing.name, {});
        m_script.stopIf(allOf(onlyIf + QStringList{reaches}),
                        withAdvice(Tr::tr("Deleting from %1 would cascade to rows of %2 that are not listed.")
                                       .arg(m_plan.table.name.display(), key.child.display()),
                                   Remedy::Cascade));
    }
}

void MergeChecks::settle()
{
    const QString fault = u"fault"_s;
    const QString row = m_sql.of(fault, bookkeeping::row);
    const QString from = m_sql.dialect.aliased(m_faults.name, fault);
    const QStringList bad{m_sql.of(fault, reasonColumn) + " IS NOT NULL"};
    QStringList values{m_sql.named(row, u"bad row"_s)};
    for (const QString& key : m_plan.stage.joinColumns)
        values << m_sql.source(key);
    values << m_sql.of(fault, reasonColumn);
    m_script.heading(dropsBadRows() ? Tr::tr("List the bad rows, which are excluded") : Tr::tr("Stop for any bad row"));
    m_script.run(QString(
        selectSql(values, from + " LEFT JOIN " + m_sql.asSource(m_plan.stage.name) + " ON " + m_sql.row() + " = " + row,
                  bad) +
        " ORDER BY " + row));
    if (!dropsBadRows())
        m_script.stopIf(existsSql(from, bad),
                        Tr::tr("There are bad rows for %1, which are listed above.").arg(m_plan.table.name.display()));
}

void MergeChecks::showCounts()
{
    const auto count = [&](const QStringList& actions, const QString& name) {
        return m_sql.named("COUNT(CASE WHEN " + m_sql.actionIn(actions) + " THEN 1 END)", name);
    };
    const QString written =
        selectSql({count({verdict::insert, verdict::generate}, u"inserted"_s), count({verdict::update}, u"updated"_s)},
                  m_sql.asSource(m_plan.changes.name));
    QStringList values{m_sql.named(m_sql.dialect.textLiteral(m_plan.table.name.display()), u"table"_s), u"written.*"_s};
    if (m_plan.deletes())
        values << m_sql.named(u'(' + selectSql({u"COUNT(*)"_s}, m_plan.missing.name) + u')', u"deleted"_s);
    m_script.run(selectSql(values, m_sql.subquery(written, u"written"_s)));
}

} // namespace mergedesk

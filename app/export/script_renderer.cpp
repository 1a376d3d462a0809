#include "export/script_renderer.h"

#include "diff/executor.h"
#include "plan/bind/temp_tables.h"
#include "plan/sql/classification.h"

#include <algorithm>

namespace mergedesk {
namespace {

const QString reasonColumn = u"reason"_s;
constexpr int longestReason = 400;
constexpr int relationPasses = 4;
constexpr int mostLevels = 16;

bool dropsBadRows(const MergePlan& plan)
{
    return plan.step.onError != OnError::Stop;
}

/// The check's query as the table `hit`, with the columns c0, c1 and so on.
QString hitsOf(const RowCheck& check, const ScriptClient& client)
{
    QStringList columns;
    for (std::size_t i = 0; i < check.width(); ++i)
        columns << u'c' + QString::number(i);
    return client.renamed(check.sql({}), u"hit"_s, columns);
}

} // namespace

void ScriptRenderer::addTable(const MergePlan& plan)
{
    for (const TempTable* table : plan.tempTables()) {
        if (table != &plan.candidates && table != &plan.stale && (table != &plan.rejected || !plan.matchesByEquality()))
            m_script.create(*table);
    }
    ColumnType text;
    text.length = longestReason;
    m_tables[&plan].faults = m_script.numbers("faults" + plan.suffix, {tempColumn(reasonColumn, text)});
}

TempTable ScriptRenderer::scratch(const QString& name, const std::vector<Column>& moreColumns)
{
    TempTable table = m_script.numbers(name, moreColumns);
    m_script.clear(table);
    return table;
}

void ScriptRenderer::addTo(const TempTable& sum, const QString& select, bool negative)
{
    m_script.fill(sum, negative ? selectSql({u"0 - term.n"_s}, m_script.client().renamed(select, u"term"_s, {u"n"_s}))
                                : select);
}

QString ScriptRenderer::sumOf(const TempTable& numbers) const
{
    return u'(' + selectSql({"SUM(" + m_script.client().dialect.quote(bookkeeping::row) + u')'}, numbers.name) + u')';
}

RowChoice ScriptRenderer::rowsIn(const TempTable& numbers) const
{
    return RowChoice::among(selectSql({m_script.client().dialect.quote(bookkeeping::row)}, numbers.name));
}

void ScriptRenderer::stopIf(const QStringList& predicates, const QString& message)
{
    m_script.stopIf(allOf(m_onlyIf + predicates), message);
}

void ScriptRenderer::refreshCopies(const MergePlan& plan)
{
    if (!std::exchange(m_tables.at(&plan).copiesAreFresh, true))
        m_script.run(refreshCopiesSql(plan, {}));
}

void ScriptRenderer::print(const Program& program)
{
    for (const Instruction& instruction : program) {
        if (instruction.readsCopies)
            refreshCopies(*instruction.plan);
        std::visit([&](const auto& operation) { this->print(operation, *instruction.plan); }, instruction.operation);
    }
}

void ScriptRenderer::print(const op::Classify& classify, const MergePlan& plan)
{
    RowChoice rows;
    if (!classify.only.isEmpty()) {
        const TempTable numbers = scratch(u"pending"_s);
        m_script.fill(numbers, classify.only);
        rows = rowsIn(numbers);
    }
    if (classify.again)
        m_script.run(deleteRowsSql(plan, plan.changes, rows));
    m_script.run(classify.sql(rows));
}

void ScriptRenderer::print(const op::Reject& reject, const MergePlan& plan)
{
    const RowCheck& check = reject.check;
    const Dialect& dialect = *plan.dialect;
    TableState& table = m_tables.at(&plan);
    if (m_lastPass)
        return stopIf({existsSql(hitsOf(check, m_script.client()), {})},
                      Tr::tr("Each bad row of %1 that is excluded makes another bad. Use \"run\" for this source.")
                          .arg(plan.table.name.display()));
    if (check.readsRejected)
        m_script.fill(plan.rejected, selectSql({"DISTINCT " + dialect.quote(bookkeeping::row)}, table.faults.name));

    QString reasons;
    for (std::size_t i = 0; i < check.rules.size(); ++i) {
        const Diagnostic& violation = check.rules[i].violation;
        const QString reason = violation.columns.join(u", ") + u' ' + violation.message();
        if (!check.rules[i].skips)
            reasons += "\n    WHEN " + QString::number(i) + " THEN " +
                       dialect.textLiteral(reason.simplified().left(longestReason));
    }
    const QString reason = reasons.isEmpty() ? dialect.types().literal(std::nullopt, table.faults.columns[1].type)
                                             : "CASE hit.c1" + reasons + " END";
    m_script.fill(table.faults, selectSql({u"hit.c0"_s, reason}, hitsOf(check, m_script.client())));
    if (table.hasInertRows && check.table == &plan.stage) {
        const QString inert = dialect.quote(bookkeeping::state) + " >= " + QString::number(int(RowState::Inert));
        const RowChoice rows = RowChoice::among(selectSql({dialect.quote(bookkeeping::row)}, plan.stage.name, {inert}));
        m_script.run(deleteRowsSql(plan, table.faults, rows));
    }
    m_script.run(deleteRowsSql(plan, plan.changes, rowsIn(table.faults)));
    if (plan.deletes())
        m_script.run(deleteRowsSql(plan, plan.missing, rowsIn(table.faults)));
    table.copiesAreFresh = false;
}

void ScriptRenderer::print(const op::AbortIf& abort, const MergePlan& /*plan*/)
{
    if (abort.sql.isEmpty())
        throw GuardError(abort.why);
    stopIf({u'(' + abort.sql + ") > 0"}, abort.why.message());
}

void ScriptRenderer::print(const op::Repeat& repeat, const MergePlan& /*plan*/)
{
    // Under "stop", the first bad row ends the script.
    if (std::ranges::none_of(repeat.body, [](const Instruction& each) { return dropsBadRows(*each.plan); }))
        return print(repeat.body);
    for (int pass = 0; pass <= relationPasses; ++pass) {
        m_lastPass = pass == relationPasses;
        print(repeat.body);
    }
    m_lastPass = false;
}

void ScriptRenderer::print(const op::EndChecks& /*end*/, const MergePlan& plan)
{
    const SqlText sql(plan);
    const QString fault = u"fault"_s;
    const QString row = sql.of(fault, bookkeeping::row);
    const QString from = sql.dialect.aliased(m_tables.at(&plan).faults.name, fault);
    const QStringList bad{sql.of(fault, reasonColumn) + " IS NOT NULL"};
    QStringList values{sql.named(row, u"bad row"_s)};
    for (const QString& key : plan.stage.joinColumns)
        values << sql.source(key);
    values << sql.of(fault, reasonColumn);

    m_script.heading(dropsBadRows(plan) ? Tr::tr("List the bad rows, which are excluded")
                                        : Tr::tr("Stop for any bad row"));
    const QString joined = from + " LEFT JOIN " + sql.asSource(plan.stage.name) + " ON " + sql.row() + " = " + row;
    m_script.run(QString(selectSql(values, joined, bad) + " ORDER BY " + row));
    if (!dropsBadRows(plan))
        stopIf({existsSql(from, bad)},
               Tr::tr("There are bad rows for %1, which are listed above.").arg(plan.table.name.display()));
}

void ScriptRenderer::print(const op::Apply& apply, const MergePlan& /*plan*/)
{
    if (apply.deletesWait.empty()) {
        print(apply.deletes);
        return print(apply.writes);
    }
    m_script.heading(Tr::tr("Deletes go first, unless an update must first point a row elsewhere"));
    const TempTable moving = scratch(u"moving"_s);
    for (const op::Term& term : apply.deletesWait) {
        refreshCopies(*term.plan);
        addTo(moving, term.sql, term.negative);
    }
    const auto printIf = [&](const Program& program, const QString& test) {
        m_onlyIf = {sumOf(moving) + test};
        print(program);
        m_onlyIf.clear();
    };
    printIf(apply.deletes, u" <= 0"_s);
    print(apply.writes);
    printIf(apply.deletes, u" > 0"_s);
}

void ScriptRenderer::print(const op::Write& write, const MergePlan& plan)
{
    const WriteStatement& statement = write.statement;
    const QString table = plan.table.name.display();
    m_script.heading(
        (statement.kind == WriteStatement::Delete ? Tr::tr("Delete from %1") : Tr::tr("Write to %1")).arg(table));
    const TempTable held = write.held.isEmpty() ? TempTable() : scratch(u"held"_s);
    for (const QString& count : write.held)
        addTo(held, count, false);
    m_script.run(write.before);
    if (statement.kind == WriteStatement::Template)
        m_script.run(writeSql(plan, statement));
    else
        printCounted(write, plan);
    m_script.run(write.after + advanceSequencesSql(plan, statement.actions()));
    for (const QString& count : write.held)
        addTo(held, count, true);
    if (!write.held.isEmpty())
        stopIf({sumOf(held) + " > 0"}, Tr::tr("Deleting from %1 has cascaded to a row that a source has.").arg(table));
}

void ScriptRenderer::printCounted(const op::Write& write, const MergePlan& plan)
{
    const SqlText sql(plan);
    const WriteStatement& statement = write.statement;
    const bool deletes = statement.kind == WriteStatement::Delete;
    const QString from = sql.asSource((deletes ? plan.missing : plan.changes).name);
    const QStringList due = deletes ? m_onlyIf : QStringList{sql.actionIn(statement.actions())};
    // It holds the rows due, as a negative number, and each count that the server gives.
    const TempTable tally = scratch(u"tally"_s);
    m_script.fill(tally, selectSql({u"0 - COUNT(*)"_s}, from, due));
    RowChoice rows;
    if (write.byLevel || !m_onlyIf.isEmpty()) {
        const TempTable pending = scratch(u"pending"_s);
        m_script.fill(pending, selectSql({"DISTINCT " + sql.row()}, from, due));
        if (write.byLevel)
            printLevels(write, plan, pending);
        rows = rowsIn(pending);
    }
    m_script.add(m_script.client().counted(writeSql(plan, statement, rows), tally.name));

    const QString message = Tr::tr("The server did not write the rows of %1 that were due. A trigger, rule or row "
                                   "policy may have swallowed the write.")
                                .arg(plan.table.name.display());
    const bool updates = deletes ? !plan.marks.empty() : statement.actions().contains(RowAction::Update);
    const bool counts = m_script.client().countsExactly(plan.table, updates);
    QStringList amiss = counts ? QStringList{sumOf(tally) + " <> 0"} : QStringList();
    // An update such as n + 1 still differs once it is written, so there it can only excuse a short count.
    if (write.unfinished && (counts || deletes))
        amiss << u'(' + write.unfinished({}) + ") > 0";
    if (!amiss.isEmpty())
        stopIf(amiss, message);
    if (const QString diverted = countDivertedSql(plan, statement); !diverted.isEmpty())
        stopIf({u'(' + diverted + ") > 0"}, message);
}

/// Writes the pending rows that wait for no other, again and again, and takes them off the list.
void ScriptRenderer::printLevels(const op::Write& write, const MergePlan& plan, const TempTable& pending)
{
    const bool deletes = write.statement.kind == WriteStatement::Delete;
    const QString row = plan.dialect->quote(bookkeeping::row);
    const QString awaited = u"awaited"_s;
    refreshCopies(plan);
    const TempTable waits = scratch(u"waits"_s, {tempColumn(awaited, ColumnType::of(Kind::Integer))});
    for (const QString& pairs : lineageSql(plan, deletes)) {
        const QString child = u"pair.child_row"_s;
        const QString parent = u"pair.parent_row"_s;
        m_script.fill(waits, selectSql({deletes ? parent : child, deletes ? child : parent},
                                       m_script.client().renamed(pairs, u"pair"_s, {"child_row", "parent_row"}),
                                       {child + " <> " + parent}));
    }
    for (int level = 1; level <= mostLevels; ++level) {
        m_script.heading(Tr::tr("The table refers to itself: level %1").arg(level));
        const TempTable ready = scratch(u"ready"_s);
        m_script.fill(ready, selectSql({row}, pending.name, {"NOT (" + allOf(rowsIn(waits).conditions(row)) + u')'}));
        m_script.add(m_script.client().counted(writeSql(plan, write.statement, rowsIn(ready)),
                                               m_script.numbers(u"tally"_s).name));
        m_script.run({deleteRowsSql(plan, pending, rowsIn(ready)),
                      deleteRowsSql(plan, waits, {}, rowsIn(ready).conditions(plan.dialect->quote(awaited)))});
    }
}

void ScriptRenderer::printCounts(const MergePlan& plan)
{
    const SqlText sql(plan);
    const auto count = [&](const RowActions& actions, const QString& name) {
        return sql.named("COUNT(CASE WHEN " + sql.actionIn(actions) + " THEN 1 END)", name);
    };
    const QString written = selectSql(
        {count({RowAction::Insert, RowAction::Generate}, u"inserted"_s), count({RowAction::Update}, u"updated"_s)},
        sql.asSource(plan.changes.name));
    QStringList values{sql.named(sql.dialect.textLiteral(plan.table.name.display()), u"table"_s), u"written.*"_s};
    if (plan.deletes())
        values << sql.named(u'(' + countDueSql(plan, {WriteStatement::Delete}) + u')', u"deleted"_s);
    m_script.run(selectSql(values, sql.subquery(written, u"written"_s)));
}

} // namespace mergedesk

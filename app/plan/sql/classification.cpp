#include "plan/sql/classification.h"

#include "plan/sql/duplicates.h"
#include "plan/sql/end_state.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// The column's value after the write, computed only for rows that will be written.
QString endValueSql(const SqlText& sql, const PlannedColumn& planned, const QString& unmatched)
{
    const MergePlan& plan = sql.plan;
    const QString null = sql.dialect.types().literal(std::nullopt, endType(plan, planned));
    const QString inserted = sql.insertValue(planned);
    const bool knowsInsert = plan.inserts() && knownOnInsert(planned) && !inserted.isEmpty();
    const bool knowsUpdate = plan.updates() && knownOnUpdate(planned);
    const QString fresh = knowsInsert ? either(plan.insertFilter, inserted, null) : null;
    const QString matched = knowsUpdate ? either(plan.updateFilter, sql.updateValue(planned), null) : null;
    const QString deleted = plan.step.operation ? sql.isFlaggedAsDeleted() : anyOf({});
    return "CASE WHEN " + deleted + " THEN " + null + " WHEN " + unmatched + " THEN " + fresh + " ELSE " + matched +
           " END";
}

QStringList missingValues(const SqlText& sql, const QString& row)
{
    QStringList values{row};
    for (const PlannedColumn& planned : sql.plan.columns) {
        if (!planned.missingName.isEmpty())
            values << sql.target(planned.column.name);
    }
    return values;
}

/// What joins the rows called `source` with their expected values.
QString expectedJoin(const SqlText& sql)
{
    const QString alias = u"expected"_s;
    return sql.plan.expectedFields.empty() ? QString()
                                           : " LEFT JOIN " + sql.dialect.aliased(sql.plan.expected.name, alias) +
                                                 " ON " + sql.of(alias, bookkeeping::row) + " = " + sql.row();
}

} // namespace

QString classifySql(const MergePlan& plan, const RowChoice& rows, bool locking, bool asNew)
{
    const SqlText sql(plan);
    OuterJoin join = sql.outerJoin(plan.stage.name, locking, rows.conditions(sql.row()));
    if (asNew)
        join.unmatched = allOf({});
    else if (plan.combinesRows() && plan.step.operation)
        join.unmatched = anyOf({join.unmatched, sql.stateIs(RowState::Reinsert)});
    const QString action = actionSql(plan, join.unmatched);
    QStringList values;
    for (const Column& column : plan.stage.columns)
        values << (column.name == bookkeeping::state ? action : sql.source(column.name));
    // Copy 1 stands for the source row in the counts, so a copy that is written sorts before a skipped one.
    if (plan.hasCopies())
        values << "ROW_NUMBER() OVER (PARTITION BY " + sql.row() + " ORDER BY " +
                      oneIf(action + " = " + word(RowAction::Skip)) + u')';
    values << sql.targetKey();
    for (const PlannedColumn& planned : plan.columns) {
        if (planned.derived)
            values << endValueSql(sql, planned, join.unmatched);
    }
    // A failed row is staged with NULLs. The CASE keeps the job's expressions from being evaluated on them.
    const QString differs = either(sql.isLive(), action, word(RowAction::Same)) + " <> " + word(RowAction::Same);
    const QString select = selectSql(values, join.from + expectedJoin(sql), rows.conditions(sql.row()) << differs);
    return insertSql(sql.dialect, plan.changes, select + sql.lockingSuffix(locking));
}

QString probeSql(const MergePlan& plan, const QString& operandSql, std::int64_t row)
{
    const SqlText sql(plan);
    const QStringList chosen = RowChoice::range(row, row).conditions(sql.row());
    return selectSql({either(operandSql + " IS NULL", u"0"_s, u"1"_s)},
                     sql.outerJoin(plan.stage.name, false, chosen).from, chosen);
}

QString findMissingSql(const MergePlan& plan, bool locking, bool amongCandidates, std::int64_t numbered)
{
    const SqlText sql(plan);
    QString from = sql.dialect.locks().targetRead(plan.table, locking);
    if (amongCandidates) {
        const QString alias = u"candidate"_s;
        const auto all = [](const QString& /*alias*/) { return QStringList(); };
        // A key with a NULL in it may be listed many times, and each copy would match all of its rows.
        const JoinedRows keys =
            plan.matchesOneRow ? JoinedRows{plan.candidates.name, {}}
                               : sql.dialect.joins().oncePerKey(plan.joinKey(), plan.candidates, alias, all, false);
        from = sql.dialect.aliased(keys.from, alias) + " JOIN " + from + sql.dialect.joins().keyHint(plan.joinKey()) +
               " ON " + allOf(sql.isMissing(alias) + keys.conditions);
    }
    const QString absent = "NOT " + existsSql(sql.asSource(plan.stage.name), sql.match());
    const QString number =
        "-1 * " + sql.dialect.queries().rowNumber() + (numbered == 0 ? QString() : " - " + QString::number(numbered));
    return insertSql(
        sql.dialect, plan.missing,
        sql.lookUp(missingValues(sql, number), from, nonEmpty({plan.deleteScope, plan.unmarked, absent}), locking));
}

QString findFlaggedSql(const MergePlan& plan, const RowChoice& rows, bool locking)
{
    const SqlText sql(plan);
    const QStringList conditions = rows.conditions(sql.row()) << sql.actionIn({RowAction::Delete}) << sql.isFirstCopy();
    const QString from = sql.asSource(plan.changes.name) + " JOIN " + sql.targetByKey() + " ON " + allOf(sql.match());
    return insertSql(sql.dialect, plan.missing, sql.lookUp(missingValues(sql, sql.row()), from, conditions, locking));
}

QStringList restageSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QStringList values = textsOf(plan.stage.columns, [&](const Column& column) {
        return column.name == bookkeeping::state ? QString::number(int(RowState::Merge)) : sql.source(column.name);
    });
    const QString select = selectSql(values, sql.asSource(plan.changes.name), rows.conditions(sql.row()));
    return {deleteRowsSql(plan, plan.stage, rows), insertSql(sql.dialect, plan.stage, select)};
}

QStringList relistCandidatesSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QStringList values =
        textsOf(plan.candidates.columns, [&](const Column& column) { return sql.source(column.name); });
    const QString select = selectSql(values, sql.asSource(plan.missing.name), rows.conditions(sql.row()));
    return {sql.dialect.tempTables().clear(plan.candidates), insertSql(sql.dialect, plan.candidates, select)};
}

QString deleteRowsSql(const MergePlan& plan, const TempTable& table, const RowChoice& rows,
                      const QStringList& conditions)
{
    return "DELETE FROM " + table.name + " WHERE " +
           allOf(rows.conditions(plan.dialect->quote(bookkeeping::row)) + conditions);
}

QString isListedIn(const MergePlan& plan, const TempTable& numbers, const RowChoice& rows)
{
    const QString row = plan.dialect->quote(bookkeeping::row);
    return allOf(RowChoice::among(selectSql({row}, numbers.name, rows.conditions(row))).conditions(row));
}

QString keepWritesSql(const MergePlan& plan, const RowChoice& rows)
{
    return deleteRowsSql(plan, plan.changes, rows,
                         {plan.dialect->quote(bookkeeping::action) + " NOT IN " + words(insertsAndUpdates)});
}

QStringList refreshCopiesSql(const MergePlan& plan, const RowChoice& rows)
{
    QStringList statements;
    const auto refresh = [&](const TempTable& copy, const TempTable& original) {
        const QString select =
            selectSql({u"*"_s}, original.name, rows.conditions(plan.dialect->quote(bookkeeping::row)));
        if (copy.name != original.name)
            statements << "DELETE FROM " + copy.name << insertSql(*plan.dialect, copy, select);
    };
    refresh(plan.changesAgain, plan.changes);
    if (plan.deletes() && rows.isAll())
        refresh(plan.missingAgain, plan.missing);
    return statements;
}

QString countScopeSql(const MergePlan& plan, int most)
{
    const SqlText sql(plan);
    const QStringList scope = nonEmpty({plan.deleteScope, plan.unmarked});
    if (most == 0)
        return countRowsSql(sql.targetTable(), scope);
    const QString rows = selectSql({sql.named(u"1"_s, u"n"_s)}, sql.targetTable(), scope);
    return countRowsSql(sql.subquery(sql.dialect.queries().firstRows(rows, most), u"scoped"_s));
}

QString countMisfitMarksSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    const SqlTypes& types = sql.dialect.types();
    QStringList misfits;
    for (const Assignment& mark : plan.marks) {
        const ColumnType& type = plan.column(mark.column).column.type;
        if (type.isNumber() || type.kind == Kind::Text)
            misfits << types.misfit(either(allOf({}), mark.value, types.literal(std::nullopt, types.looseType(type))),
                                    type);
    }
    const QString test = anyGiven(misfits);
    const QString from = sql.asSource(plan.missing.name) + ", " + sql.targetTable();
    return test.isEmpty() ? QString() : countRowsSql(from, sql.isMissing(u"source"_s) << test);
}

QString countUnwrittenSql(const MergePlan& plan, const RowActions& actions, const RowChoice& rows, bool shared)
{
    const SqlText sql(plan);
    QStringList chosen = rows.conditions(sql.row());
    const OuterJoin join = sql.outerJoin(plan.changes.name, false, chosen);
    QStringList unwritten = sql.differences() << join.unmatched;
    if (shared && actions.contains(RowAction::Insert))
        unwritten << sql.actionIn({RowAction::Insert});
    return countRowsSql(join.from, chosen << sql.actionIn(actions) << anyOf(unwritten));
}

QString countRemainingSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList conditions = rows.conditions(sql.row()) + nonEmpty({plan.unmarked});
    if (!plan.deleteScope.isEmpty())
        conditions << anyOf({sql.row() + " > 0", plan.deleteScope});
    return countRowsSql(sql.innerJoin(plan.missing.name, sql.isMissing(u"source"_s)), conditions);
}

QString countUninsertedSql(const MergePlan& plan, const RowChoice& rows)
{
    if (!plan.findsInsertsByMatch())
        return {};
    const SqlText sql(plan);
    return sql.countChanges(rows, RowAction::Insert, "NOT " + existsSql(sql.targetTable(), sql.match()));
}

QString countAlteredSql(const MergePlan& plan, const RowChoice& rows, bool zonedOnly)
{
    const SqlText sql(plan);
    QStringList unlike;
    for (const PlannedColumn& planned : plan.columns) {
        if (planned.update && knownOnUpdate(planned) && !planned.update->readsClock &&
            (zonedOnly ? planned.column.type.hasZone() && !planned.column.rewritten : !planned.compared.empty()))
            unlike << sql.differs(planned.column, sql.source(planned.endName));
    }
    if (!plan.updates() || unlike.isEmpty())
        return {};
    // The update filter may have excluded some of the target rows that share a key.
    const QStringList held = nonEmpty({plan.hasCopies() ? plan.updateFilter : QString(), anyOf(unlike)});
    return sql.countChanges(rows, RowAction::Update, existsSql(sql.targetTable(), sql.isChanged(u"source"_s) + held));
}

QString listAlteredSql(const MergePlan& plan, const RowChoice& rows)
{
    MergePlan written = plan;
    const SqlText sql(written);
    for (MatchTerm& term : written.match) {
        if (const PlannedColumn& planned = plan.columns[term.columns[0]]; term.equality && planned.update)
            term.sql = sql.equals(planned.column, planned.update->sql, term.nullSafe);
    }
    const auto differs = [&](const PlannedColumn& planned, const std::optional<Operand>& value, RowAction action) {
        if (!value || value->expression || !value->absent.isEmpty())
            return QString();
        return u'(' + sql.actionIn({action}) + " AND " + sql.differs(planned.column, value->sql) + u')';
    };
    const QStringList tests = textsOf(plan.columns, [&](const PlannedColumn& planned) {
        return anyOf(nonEmpty({differs(planned, planned.insert, RowAction::Insert),
                               differs(planned, planned.update, RowAction::Update)}));
    });
    const QStringList chosen = rows.conditions(sql.row());
    return selectSql(QStringList{sql.row()} + textsOf(tests, oneIf) + keyValuesSql(plan),
                     sql.outerJoin(plan.changes.name, false, chosen).from, chosen + QStringList{anyOf(tests)}) +
           " ORDER BY " + sql.row();
}

std::vector<std::size_t> shownColumns(const MergePlan& plan)
{
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < plan.columns.size(); ++i) {
        if (plan.columns[i].mapped() || plan.inLocator(i))
            shown.push_back(i);
    }
    return shown;
}

QString listChangesSql(const MergePlan& plan, const RowChoice& rows, bool values, bool locking)
{
    const SqlText sql(plan);
    QStringList listed{sql.row(), sql.source(bookkeeping::action)};
    const QStringList conditions = rows.conditions(sql.row()) + sql.isFirstCopy();
    if (!values)
        return selectSql(listed, sql.asSource(plan.changes.name), conditions);
    QStringList after;
    for (const std::size_t index : shownColumns(plan)) {
        const PlannedColumn& planned = plan.columns[index];
        listed << sql.selectable(sql.target(planned.column.name), planned.column.type);
        const QString end = planned.endName.isEmpty()
                                ? listed.back()
                                : sql.selectable(sql.source(planned.endName), endType(plan, planned));
        if (planned.keptByUpdate)
            listed.back() = either(sql.actionIn({RowAction::Insert, RowAction::Generate}), end, listed.back());
        else
            after << end;
    }
    return selectSql(listed + after, sql.outerJoin(plan.changes.name, locking, conditions).from, conditions) +
           sql.lockingSuffix(locking);
}

QString listConflictsSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList listed{sql.row(), u"0"_s};
    for (const PlannedColumn& planned : plan.columns) {
        if (planned.expected)
            listed << oneIf(conflictSql(plan, planned));
    }
    return selectSql(listed + keyValuesSql(plan), sql.innerJoin(plan.changes.name) + expectedJoin(sql),
                     rows.conditions(sql.row()) << sql.actionIn({RowAction::Conflict}));
}

QString listMissingSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList listed{sql.row()};
    for (const std::size_t index : shownColumns(plan))
        listed << sql.selectable(sql.source(plan.columns[index].missingName), plan.columns[index].column.type);
    return selectSql(listed, sql.asSource(plan.missing.name), rows.conditions(sql.row())) + " ORDER BY " + sql.row() +
           " DESC";
}

QString tallySql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QString action = sql.source(bookkeeping::action);
    const QString firsts = plan.hasCopies() ? "SUM(" + oneIf(allOf(sql.isFirstCopy())) + u')' : u"COUNT(*)"_s;
    return selectSql({action, firsts, u"COUNT(*)"_s}, sql.asSource(plan.changes.name), rows.conditions(sql.row())) +
           " GROUP BY " + action;
}

QString listWritesSql(const MergePlan& plan, const RowActions& actions, const RowChoice& rows, bool keys)
{
    const SqlText sql(plan);
    const bool deletes = actions.contains(RowAction::Delete);
    QStringList values{sql.row(), deletes ? word(RowAction::Delete) : sql.source(bookkeeping::action)};
    for (const std::size_t index : (keys && deletes) ? plan.locator : std::vector<std::size_t>())
        values << sql.selectable(sql.source(plan.columns[index].missingName), plan.table.columns[index].type);
    // A new row's key may be NULL, so all of its fields identify it.
    for (const StagedField& staged : keys && !deletes ? plan.staged : std::vector<StagedField>())
        values << sql.selectable(sql.source(staged.column.name), staged.column.type);
    const QStringList conditions =
        rows.conditions(sql.row()) + (deletes ? QStringList() : QStringList{sql.actionIn(actions)});
    return selectSql(values, sql.asSource(deletes ? plan.missing.name : plan.changes.name), conditions) + " ORDER BY " +
           sql.row();
}

} // namespace mergedesk

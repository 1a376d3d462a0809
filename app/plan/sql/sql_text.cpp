#include "plan/sql/sql_text.h"

#include "values/names.h"

namespace mergedesk {

RowChoice RowChoice::range(std::int64_t first, std::int64_t last)
{
    return RowChoice({" BETWEEN " + QString::number(first) + " AND " + QString::number(last)});
}

RowChoice RowChoice::list(const std::vector<std::int64_t>& rows)
{
    return among(textsOf(rows, [](std::int64_t row) { return QString::number(row); }).join(u", "));
}

RowChoice RowChoice::among(const QString& select)
{
    return RowChoice({" IN (" + select + u')'});
}

QStringList RowChoice::conditions(const QString& rowSql) const
{
    return textsOf(m_tests, [&](const QString& test) { return QString(rowSql + test); });
}

QStringList SqlText::targetLast(QStringList values) const
{
    if (plan.joinKey().isIndexed())
        values.front().prepend(dialect.joins().inListedOrder());
    return values;
}

QString SqlText::lookUp(const QStringList& values, const QString& from, const QStringList& conditions,
                        bool locking) const
{
    return selectSql(locking ? targetLast(values) : values, from, conditions) + lockingSuffix(locking);
}

QStringList SqlText::match() const
{
    return textsOf(plan.match, &MatchTerm::sql);
}

QStringList SqlText::targetKey() const
{
    return textsOf(plan.locatorNames(), [this](const QString& name) { return target(name); });
}

QString SqlText::differs(const Column& column, const QString& value) const
{
    return dialect.comparison().differs(target(column.name), value, column);
}

QString SqlText::equals(const Column& column, const QString& value, bool nullSafe) const
{
    return dialect.comparison().keyEquals(target(column.name), value, column, nullSafe);
}

QStringList SqlText::isFirstCopy(const QString& alias) const
{
    return plan.hasCopies() ? QStringList{of(alias, bookkeeping::copy) + " = 1"} : QStringList();
}

QString SqlText::actionIn(const RowActions& actions, const QString& alias) const
{
    // A test that every row passes would only slow a scan, and mislead the optimiser.
    if (plan.writesEveryChange() && actions.contains(RowAction::Insert) && actions.contains(RowAction::Update) &&
        (!plan.generates() || actions.contains(RowAction::Generate)))
        return allOf({});
    return of(alias, bookkeeping::action) +
           (actions.size() == 1 ? QString(" = " + word(actions[0])) : " IN " + words(actions));
}

QStringList SqlText::isChanged(const QString& alias) const
{
    return textsOf(plan.locator, [&](std::size_t index) {
        const Column& column = plan.table.columns[index];
        return equals(column, of(alias, bookkeeping::locator(index)), column.nullable);
    });
}

QStringList SqlText::isMissing(const QString& alias) const
{
    return textsOf(plan.locator, [&](std::size_t index) {
        const Column& column = plan.table.columns[index];
        return equals(column, of(alias, plan.columns[index].missingName),
                      column.nullable || !dialect.features().enforcesTypes);
    });
}

QStringList SqlText::differences() const
{
    QStringList tests;
    for (const PlannedColumn& planned : plan.columns) {
        for (const Operand& operand : planned.compared) {
            const QString test = differs(planned.column, operand.sql);
            tests << (operand.absent.isEmpty() ? test : "(NOT (" + operand.absent + ") AND " + test + u')');
        }
    }
    return tests;
}

QString SqlText::isAnotherKey() const
{
    QStringList tests;
    for (const MatchTerm& term : plan.match) {
        if (!term.equality)
            continue;
        const Column& column = plan.table.columns[term.columns[0]];
        tests << differsBeyondCase(dialect, target(column.name), term.operands[0].sql, column);
    }
    return anyGiven(tests);
}

QString SqlText::assigned(const Operand& operand, const Column& column) const
{
    return operand.staged >= 0 ? dialect.types().assignable(operand.sql, column.type) : operand.sql;
}

QString SqlText::insertValue(const PlannedColumn& planned) const
{
    const QString& standard = planned.column.defaultSql;
    if (!planned.insert)
        return standard;
    const QString value = assigned(*planned.insert, planned.column);
    return planned.insert->absent.isEmpty() || standard.isEmpty() ? value
                                                                  : either(planned.insert->absent, standard, value);
}

QString SqlText::updateValue(const PlannedColumn& planned) const
{
    QString current = dialect.types().assignable(target(planned.column.name), planned.column.type);
    if (!planned.update)
        return current;
    const QString value = assigned(*planned.update, planned.column);
    return planned.update->absent.isEmpty() ? value : either(planned.update->absent, current, value);
}

QString SqlText::stateIs(RowState state) const
{
    return source(bookkeeping::state) + " = " + QString::number(int(state));
}

QString SqlText::isLive() const
{
    return source(bookkeeping::state) + " < " + QString::number(int(RowState::Inert));
}

QString SqlText::isFlaggedAsDeleted() const
{
    const QString flagged = stateIs(RowState::Delete);
    return plan.combinesRows() ? anyOf({flagged, stateIs(RowState::DeleteIfThere)}) : flagged;
}

OuterJoin SqlText::outerJoin(const QString& from, bool locking, const QStringList& chosen) const
{
    return dialect.joins().outerJoin(plan.joinKey(), {from, row(), match(), chosen}, locking);
}

QString SqlText::innerJoin(const QString& from, const QStringList& on) const
{
    return asSource(from) + " JOIN " + targetTable() + " ON " + allOf(on);
}

QString SqlText::countChanges(const RowChoice& rows, RowAction action, const QString& test) const
{
    return countRowsSql(asSource(plan.changes.name), rows.conditions(row()) << actionIn({action}) << test);
}

QString SqlText::grouped(const QStringList& values, const QString& from, const QStringList& conditions,
                         const QStringList& keys) const
{
    return dialect.joins().grouped(plan.joinKey(), values, from, conditions, keys);
}

QString either(const QString& condition, const QString& then, const QString& otherwise)
{
    return condition.isEmpty() ? then : "CASE WHEN " + condition + " THEN " + then + " ELSE " + otherwise + " END";
}

QString oneIf(const QString& condition)
{
    return either(condition, u"1"_s, u"0"_s);
}

QString firstTrue(const QStringList& tests)
{
    QString sql = u"CASE"_s;
    for (qsizetype i = 0; i < tests.size(); ++i) {
        if (!tests[i].isEmpty())
            sql += " WHEN " + tests[i] + " THEN " + QString::number(i);
    }
    return sql + " END";
}

QStringList nonEmpty(QStringList conditions)
{
    conditions.removeAll(QString());
    return conditions;
}

QString allOf(const QStringList& conditions)
{
    return conditions.isEmpty() ? u"1 = 1"_s : conditions.join(u" AND ");
}

QString anyOf(const QStringList& conditions)
{
    if (conditions.size() <= 1)
        return conditions.value(0, u"1 = 0"_s);
    // Servers limit the depth of an expression, and a flat chain of ORs is as deep as it is long.
    constexpr qsizetype longestChain = 200;
    if (conditions.size() > longestChain)
        return anyOf({anyOf(conditions.first(conditions.size() / 2)), anyOf(conditions.sliced(conditions.size() / 2))});
    return u'(' + conditions.join(u"\n    OR ") + u')';
}

QString anyGiven(const QStringList& tests)
{
    const QStringList given = nonEmpty(tests);
    return given.isEmpty() ? QString() : anyOf(given);
}

QString countRowsSql(const QString& from, const QStringList& conditions)
{
    return selectSql({u"COUNT(*)"_s}, from, conditions);
}

QString existsSql(const QString& from, const QStringList& conditions)
{
    return "EXISTS (" + selectSql({u"1"_s}, from, conditions) + u')';
}

QString differsBeyondCase(const Dialect& dialect, const QString& one, const QString& other, const Column& column)
{
    const QStringList first = dialect.comparison().foldedKey(one, column);
    const QStringList second = dialect.comparison().foldedKey(other, column);
    QStringList tests;
    for (qsizetype i = 0; i < first.size(); ++i)
        tests << first[i] + " <> " + second[i];
    // The CASE skips the costly tests for keys that are equal byte for byte.
    const QString differs = dialect.comparison().differs(one, other, column);
    return tests.isEmpty() ? QString() : either(differs, oneIf(anyOf(tests)), u"0"_s) + " = 1";
}

QString insertSql(const Dialect& dialect, const TempTable& table, const QString& select)
{
    return dialect.types().copying(plainInsertSql(dialect, table, select));
}

QString plainInsertSql(const Dialect& dialect, const TempTable& table, const QString& select)
{
    return "INSERT INTO " + table.name + " (" + dialect.quoted(namesOf(table.columns)).join(u", ") + ")\n" + select;
}

} // namespace mergedesk

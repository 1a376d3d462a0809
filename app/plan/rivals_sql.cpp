#include "plan/rivals_sql.h"

#include "plan/rule_scope.h"
#include "plan/sql_text.h"

namespace mergedesk {
namespace {

struct KeyValue {
    QString label;
    QString sql;
    ColumnType type;
    /// NULL matches nothing, so rows that have it are not duplicates of each other.
    bool nullIsDistinct = false;
};

std::vector<KeyValue> keyValues(const MergePlan& plan)
{
    std::vector<KeyValue> values;
    for (const MatchTerm& term : plan.match) {
        for (const Operand& operand : term.operands) {
            const Column& column = plan.table.columns[term.columns[0]];
            if (operand.staged >= 0)
                values.push_back({plan.staged[operand.staged].conversion.column, operand.sql,
                                  plan.staged[operand.staged].column.type, term.equality && !term.nullSafe});
            else if (!operand.reads.empty())
                values.push_back({column.name, operand.sql, column.type, term.equality && !term.nullSafe});
        }
    }
    return values;
}

QStringList keySqls(const MergePlan& plan)
{
    QStringList sqls;
    for (const KeyValue& value : keyValues(plan))
        sqls << value.sql;
    return sqls;
}

QStringList canBeDuplicate(const MergePlan& plan)
{
    QStringList conditions{"NOT (" + SqlText(plan).stateIs(RowState::LeftOut) + u')'};
    for (const KeyValue& value : keyValues(plan)) {
        if (value.nullIsDistinct)
            conditions << value.sql + " IS NOT NULL";
    }
    return conditions;
}

/// Wraps window functions, whose results cannot be filtered where they are made.
QString windowed(const SqlText& sql, const QStringList& numbers, const QString& from, const QStringList& conditions,
                 const QString& filter)
{
    QStringList inner;
    QStringList outer;
    for (qsizetype i = 0; i < numbers.size(); ++i) {
        inner << sql.named(numbers[i], u'n' + QString::number(i));
        outer << sql.of(u"found"_s, u'n' + QString::number(i));
    }
    for (const KeyValue& value : keyValues(sql.plan)) {
        const QString name = u'k' + QString::number(inner.size());
        inner << sql.named(value.sql, name);
        outer << sql.dialect.selectable(sql.of(u"found"_s, name), value.type);
    }
    return selectSql(outer, sql.subquery(selectSql(inner, from, conditions), u"found"_s), {filter});
}

QString rivalsSql(const SqlText& sql, const QStringList& partition, const QString& from, const QStringList& conditions)
{
    const QString by = partition.isEmpty() ? QString() : "PARTITION BY " + partition.join(u", ");
    const bool byPlace = sql.dialect.features().rescansWindows;
    const QString frame = " ORDER BY " + sql.row() + " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
    const QString ofGroup = u'(' + sql.row() + ") OVER (" + by + (byPlace ? frame : QString()) + u')';
    const QStringList numbers{sql.row(),
                              "DENSE_RANK() OVER (" + by + " ORDER BY " + sql.plan.duplicateOrder.join(u", ") + u')',
                              (byPlace ? "FIRST_VALUE" : "MIN") + ofGroup, (byPlace ? "LAST_VALUE" : "MAX") + ofGroup};
    const auto found = [&](int column) { return sql.of(u"found"_s, u'n' + QString::number(column)); };
    return windowed(sql, numbers, from, conditions, found(DuplicateLowest) + " < " + found(DuplicateHighest));
}

} // namespace

QString anyDuplicateSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    const QString groups = sql.grouped({sql.named(u"COUNT(*)"_s, u"n"_s)}, sql.asSource(plan.stage.name),
                                       canBeDuplicate(plan), keySqls(plan));
    return sql.dialect.firstRows(groups + " HAVING COUNT(*) > 1", 1);
}

QString duplicatesSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    return rivalsSql(sql, keySqls(plan), sql.asSource(plan.stage.name), canBeDuplicate(plan));
}

QString successorsSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    const QString inserts = sql.stateIs(RowState::Insert);
    const QString change = u"going"_s;
    const RowChoice deleted =
        RowChoice::among(selectSql({sql.of(change, bookkeeping::row)}, sql.dialect.aliased(plan.changes.name, change),
                                   {sql.actionIn({verdict::remove}, change)}));
    const QString state = sql.source(bookkeeping::state);
    return selectSql({"MAX(" + either(inserts, sql.row(), u"0"_s) + u')'}, sql.asSource(plan.stage.name),
                     {anyOf(QStringList{inserts} + deleted.conditions(sql.row()))}) +
           " GROUP BY " + keySqls(plan).join(u", ") + " HAVING MIN(" + state + ") < MAX(" + state + u')';
}

QString overlapsSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    QStringList locator;
    for (const std::size_t index : plan.locator)
        locator << sql.target(plan.table.columns[index].name);
    const QString rejected = existsSql(sql.dialect.aliased(plan.rejected.name, u"rejected"_s),
                                       {sql.of(u"rejected"_s, bookkeeping::row) + " = " + sql.row()});
    return rivalsSql(sql, locator, sql.innerJoin(plan.stage.name), {sql.isLive(), "NOT " + rejected});
}

QStringList keyLabels(const MergePlan& plan)
{
    QStringList labels;
    for (const KeyValue& value : keyValues(plan))
        labels << value.label;
    return labels;
}

QStringList keyValuesSql(const MergePlan& plan)
{
    QStringList values;
    for (const KeyValue& value : keyValues(plan))
        values << plan.dialect->selectable(value.sql, value.type);
    return values;
}

QString nullKeySql(const MergePlan& plan)
{
    const SqlText sql(plan);
    QStringList nulls;
    for (const MatchTerm& term : plan.match) {
        if (term.equality && !term.nullSafe && !term.operands[0].reads.empty())
            nulls << term.operands[0].sql + " IS NULL";
    }
    return nulls.isEmpty() ? QString()
                           : selectSql({"MIN(" + sql.row() + u')'}, sql.asSource(plan.stage.name), {anyOf(nulls)});
}

QString multipleMatchesSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    const QStringList values = QStringList{sql.row(), u"COUNT(*)"_s} + keyValuesSql(plan);
    QStringList nulls;
    for (const MatchTerm& term : plan.match) {
        if (term.nullSafe)
            nulls << term.operands[0].sql + " IS NULL";
    }
    const QStringList conditions = nonEmpty({sql.isLive(), plan.keyIsUnique ? anyOf(nulls) : QString()});
    return sql.grouped(values, sql.innerJoin(plan.stage.name), conditions, QStringList{sql.row()} + keySqls(plan)) +
           " HAVING COUNT(*) > 1";
}

} // namespace mergedesk

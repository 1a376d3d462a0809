#include "plan/sql/duplicates.h"

namespace mergedesk {
namespace {

struct KeyValue {
    QString label;
    QString sql;
    Column column;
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
                                  plan.staged[operand.staged].column, term.equality && !term.nullSafe});
            else if (!operand.reads.empty())
                values.push_back({column.name, operand.sql, column, term.equality && !term.nullSafe});
        }
    }
    return values;
}

QStringList groupingKey(const MergePlan& plan)
{
    return textsOf(keyValues(plan), [&](const KeyValue& value) {
        return plan.dialect->comparison().groupingKey(value.sql, value.column);
    });
}

QStringList canBeDuplicate(const MergePlan& plan)
{
    QStringList conditions{"NOT (" + SqlText(plan).stateIs(RowState::Excluded) + u')'};
    for (const KeyValue& value : keyValues(plan)) {
        if (value.nullIsDistinct)
            conditions << value.sql + " IS NOT NULL";
    }
    if (!plan.keyIsNull.isEmpty())
        conditions << "NOT " + plan.keyIsNull;
    return conditions;
}

/// The n-th number of a windowed() query, for its filter.
QString foundNumber(const SqlText& sql, qsizetype n)
{
    return sql.of(u"found"_s, u'n' + QString::number(n));
}

/// Wraps window functions, whose results cannot be filtered where they are made.
QString windowed(const SqlText& sql, const QStringList& numbers, const QString& from, const QStringList& conditions,
                 const QStringList& filter, const std::vector<KeyValue>& values)
{
    QStringList inner;
    QStringList outer;
    for (qsizetype i = 0; i < numbers.size(); ++i) {
        inner << sql.named(numbers[i], u'n' + QString::number(i));
        outer << foundNumber(sql, i);
    }
    for (const KeyValue& value : values) {
        const QString name = u'k' + QString::number(inner.size());
        inner << sql.named(value.sql, name);
        outer << sql.selectable(sql.of(u"found"_s, name), value.column.type);
    }
    return selectSql(outer, sql.subquery(selectSql(inner, from, conditions), u"found"_s), filter);
}

QString partitionBy(const QStringList& values)
{
    return values.isEmpty() ? QString() : "PARTITION BY " + values.join(u", ");
}

QString rankIn(const QStringList& partition, const QStringList& order)
{
    return "DENSE_RANK() OVER (" + partitionBy(partition) + " ORDER BY " + order.join(u", ") + u')';
}

/// 0 for a duplicate that is not to be written, 1 for one that ties for first place, and NULL for the winner.
QString duplicateRule(const MergePlan& plan, const QStringList& partition, bool mayTie)
{
    if (plan.step.duplicates == Duplicates::Fail)
        return u"0"_s;
    QStringList peers = partition;
    for (const QString& term : plan.duplicateOrder)
        peers << (term.endsWith(u" DESC") ? term.chopped(5) : term);
    const QString tie = mayTie ? " WHEN COUNT(*) OVER (" + partitionBy(peers) + ") > 1 THEN 1" : QString();
    return "CASE WHEN " + rankIn(partition, plan.duplicateOrder) + " > 1 THEN 0" + tie + " END";
}

/// `second` is the query's second column. A row for which it is NULL is not given.
QString duplicateGroupsSql(const SqlText& sql, const QStringList& partition, const QString& second, const QString& from,
                           const QStringList& conditions, const std::vector<KeyValue>& values)
{
    const auto [lowest, highest] = sql.dialect.joins().windowRange(sql.row(), partitionBy(partition));
    const QStringList shared{foundNumber(sql, DuplicateLowest) + " < " + foundNumber(sql, DuplicateHighest),
                             foundNumber(sql, DuplicatePlace) + " IS NOT NULL"};
    return windowed(sql, {sql.row(), second, lowest, highest}, from, conditions, shared, values);
}

} // namespace

bool duplicatesMayTie(const MergePlan& plan)
{
    return plan.step.duplicates != Duplicates::Fail && !plan.step.source.isFile();
}

QString anyDuplicateSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    const QString groups = sql.grouped({sql.named(u"COUNT(*)"_s, u"n"_s)}, sql.asSource(plan.stage.name),
                                       canBeDuplicate(plan), textsOf(keyValues(plan), &KeyValue::sql));
    return sql.dialect.queries().firstRows(groups + " HAVING COUNT(*) > 1", 1);
}

QString duplicatesSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    return duplicateGroupsSql(sql, groupingKey(plan), duplicateRule(plan, groupingKey(plan), duplicatesMayTie(plan)),
                              sql.asSource(plan.stage.name), canBeDuplicate(plan), keyValues(plan));
}

QString duplicateRowsSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    std::vector<KeyValue> values;
    for (const Column& column : plan.stage.columns)
        values.push_back({column.name, sql.source(column.name), column});
    return duplicateGroupsSql(sql, groupingKey(plan), rankIn(groupingKey(plan), plan.duplicateOrder),
                              sql.asSource(plan.stage.name), canBeDuplicate(plan), values) +
           " ORDER BY " + QString::number(DuplicateLowest + 1) + ", " + QString::number(DuplicatePlace + 1) + " DESC";
}

QString falseDuplicatesSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList folded;
    for (const KeyValue& value : keyValues(plan))
        folded << sql.dialect.comparison().foldedKey(value.sql, value.column);
    if (folded.isEmpty())
        return {};
    const QString rank = rankIn(groupingKey(plan), folded);
    return windowed(sql, {sql.row(), u"0"_s, rank}, sql.asSource(plan.stage.name), canBeDuplicate(plan),
                    rows.conditions(foundNumber(sql, 0)) << foundNumber(sql, 2) + " > 1", keyValues(plan));
}

QString successorsSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    const QString inserts = sql.stateIs(RowState::Insert);
    const QString change = u"going"_s;
    const RowChoice deleted =
        RowChoice::among(selectSql({sql.of(change, bookkeeping::row)}, sql.dialect.aliased(plan.changes.name, change),
                                   {sql.actionIn({RowAction::Delete}, change)}));
    const QString state = sql.source(bookkeeping::state);
    return selectSql({"MAX(" + either(inserts, sql.row(), u"0"_s) + u')'}, sql.asSource(plan.stage.name),
                     {anyOf(QStringList{inserts} + deleted.conditions(sql.row()))}) +
           " GROUP BY " + groupingKey(plan).join(u", ") + " HAVING MIN(" + state + ") < MAX(" + state + u')';
}

QString overlapsSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    QStringList locator;
    for (const std::size_t index : plan.locator)
        locator << sql.dialect.comparison().groupingKey(sql.target(plan.table.columns[index].name),
                                                        plan.table.columns[index]);
    const QString rejected = existsSql(sql.dialect.aliased(plan.rejected.name, u"rejected"_s),
                                       {sql.of(u"rejected"_s, bookkeeping::row) + " = " + sql.row()});
    return duplicateGroupsSql(sql, locator, duplicateRule(plan, locator, false), sql.innerJoin(plan.stage.name),
                              {sql.isLive(), "NOT " + rejected}, keyValues(plan));
}

QStringList keyLabels(const MergePlan& plan)
{
    return textsOf(keyValues(plan), &KeyValue::label);
}

QStringList keyValuesSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    return textsOf(keyValues(plan),
                   [&](const KeyValue& value) { return sql.selectable(value.sql, value.column.type); });
}

QString nullKeySql(const MergePlan& plan)
{
    const SqlText sql(plan);
    QStringList nulls;
    for (const MatchTerm& term : plan.match) {
        if (term.equality && !term.nullSafe && !term.operands[0].reads.empty())
            nulls << term.operands[0].sql + " IS NULL";
    }
    if (plan.step.nullKey == NullKey::Fail && !plan.keyIsNull.isEmpty())
        nulls << plan.keyIsNull;
    return nulls.isEmpty() ? QString()
                           : selectSql({"MIN(" + sql.row() + u')'}, sql.asSource(plan.stage.name), {anyOf(nulls)});
}

QString multipleMatchesSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    QStringList nulls;
    for (const MatchTerm& term : plan.match) {
        if (term.nullSafe)
            nulls << term.operands[0].sql + " IS NULL";
    }
    const QStringList conditions = nonEmpty({sql.isLive(), plan.keyIsUnique ? anyOf(nulls) : QString()});
    // With ONLY_FULL_GROUP_BY, only a column can be both grouped by and selected.
    QStringList inner{sql.row()};
    QStringList groups{sql.row()};
    QStringList values{sql.row(), u"0"_s, u"COUNT(*)"_s};
    for (const KeyValue& value : keyValues(plan)) {
        const QString name = u'k' + QString::number(inner.size());
        inner << sql.named(value.sql, name);
        groups << sql.source(name);
        values << sql.selectable(groups.back(), value.column.type);
    }
    const QString pairs = sql.subquery(selectSql(inner, sql.innerJoin(plan.stage.name), conditions), u"source"_s);
    return sql.grouped(values, pairs, {}, groups) + " HAVING COUNT(*) > 1";
}

} // namespace mergedesk

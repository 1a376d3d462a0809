#include "plan/sql/end_state.h"

#include "plan/checks/rule_scope.h"

#include <algorithm>

namespace mergedesk {

QString endStateSql(const MergePlan& plan, const TempTable& changes, const QStringList& columns,
                    const RowActions& actions, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList values{sql.row(), sql.source(bookkeeping::action)};
    for (const std::size_t index : plan.locator)
        values << sql.source(bookkeeping::locator(index));
    for (const QString& name : columns)
        values << sql.named(sql.source(plan.column(name).endName), name);
    return selectSql(values, sql.asSource(changes.name), rows.conditions(sql.row()) << sql.actionIn(actions));
}

QString endStateTable(const MergePlan& plan, const QStringList& columns, const RowActions& actions,
                      const RowChoice& rows)
{
    return SqlText(plan).subquery(endStateSql(plan, plan.changes, columns, actions, rows),
                                  plan.dialect->quote(plan.table.name.name));
}

QStringList checkResult(const MergePlan& plan, const QString& alias, const QString& rule, const QStringList& columns)
{
    const SqlText sql(plan);
    QStringList values{sql.of(alias, bookkeeping::row), rule};
    for (const QString& name : columns)
        values << sql.dialect.types().selectable(sql.of(alias, name), endType(plan, plan.column(name)));
    return values;
}

Rule ruleOn(const Diagnostic& violation, const QStringList& all)
{
    Rule rule{violation, {}};
    for (const QString& name : violation.columns)
        rule.values.push_back(2 + all.indexOf(name));
    return rule;
}

bool updatesAny(const MergePlan& plan, const QStringList& columns)
{
    return plan.updates() &&
           std::ranges::any_of(columns, [&](const QString& name) { return plan.column(name).update.has_value(); });
}

bool removesRows(const MergePlan& plan)
{
    return plan.deletes() && plan.marks.empty();
}

bool deleteFrees(const MergePlan& plan, const QStringList& columns)
{
    return removesRows(plan) ||
           std::ranges::any_of(plan.marks, [&](const Assignment& mark) { return columns.contains(mark.column); });
}

Peers peersOn(const Peers& peers, const TableName& table)
{
    Peers found;
    std::ranges::copy_if(peers, std::back_inserter(found),
                         [&](const MergePlan* peer) { return peer->table.name == table; });
    return found;
}

QString survives(const MergePlan& peer, const TempTable& missing)
{
    return "NOT " + existsSql(peer.dialect->aliased(missing.name, u"gone"_s), SqlText(peer).isMissing(u"gone"_s));
}

QString staysPut(const MergePlan& peer, const TempTable& changes, const QStringList& changing)
{
    const SqlText sql(peer);
    QStringList conditions = sql.match() << sql.actionIn({RowAction::Update});
    QStringList changed;
    for (const QString& name : changing) {
        const PlannedColumn& planned = peer.column(name);
        if (planned.update)
            changed << sql.dialect.comparison().differs(sql.target(name), sql.source(planned.endName), planned.column);
    }
    if (!changing.isEmpty())
        conditions << anyOf(changed);
    return "NOT " + existsSql(sql.asSource(changes.name), conditions);
}

} // namespace mergedesk

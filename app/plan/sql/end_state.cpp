#include "plan/sql/end_state.h"

#include <algorithm>

namespace mergedesk {

bool knownOnInsert(const PlannedColumn& planned)
{
    const Column& column = planned.column;
    if (!planned.insert)
        return !column.identity && !column.computed && !column.volatileDefault;
    return !planned.insert->drawsSequence && (planned.insert->absent.isEmpty() || !column.volatileDefault);
}

bool knownOnUpdate(const PlannedColumn& planned)
{
    return !planned.column.computed && !(planned.update && planned.update->drawsSequence);
}

RowActions actionsToCheck(const MergePlan& plan, const QStringList& columns)
{
    bool inserts = plan.inserts();
    bool generates = plan.generates();
    bool updates = plan.updates();
    bool anyUpdated = false;
    for (const QString& name : columns) {
        const PlannedColumn& planned = plan.column(name);
        if (planned.column.rewritten)
            return {};
        inserts = inserts && knownOnInsert(planned);
        generates = generates && inserts && !planned.column.identity;
        updates = updates && knownOnUpdate(planned);
        anyUpdated = anyUpdated || planned.update;
    }
    RowActions actions;
    if (inserts)
        actions << RowAction::Insert;
    if (generates)
        actions << RowAction::Generate;
    if (updates && anyUpdated)
        actions << RowAction::Update;
    return actions;
}

bool isUniqueIn(const Table& table, const QStringList& columns)
{
    return std::ranges::any_of(table.indexes, [&](const Index& index) {
        return index.unique && index.isPlain() &&
               std::ranges::all_of(index.columns, [&](const QString& name) { return columns.contains(name); });
    });
}

bool needsUniqueCheck(const MergePlan& plan, const Index& index)
{
    const auto covers = [&](const MatchTerm& term) {
        const PlannedColumn& planned = plan.columns[term.columns[0]];
        return term.equality && (!plan.inserts() || plan.insertsKeyOf(term)) && !planned.update &&
               index.columns.contains(planned.column.name);
    };
    const bool coversKey = index.parts.isEmpty() && std::ranges::all_of(plan.match, covers);
    const bool implied =
        coversKey && index.where.isEmpty() && !plan.hasCopies() && !(index.nullsCollide && plan.insertsNullKeys());
    return index.unique && !implied && !actionsToCheck(plan, index.columns).isEmpty();
}

ColumnType endType(const MergePlan& plan, const PlannedColumn& planned)
{
    const ColumnType& type = planned.column.type;
    return planned.hasExpression() || type.kind == Kind::Other ? plan.dialect->types().looseType(type) : type;
}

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
        values << sql.selectable(sql.of(alias, name), endType(plan, plan.column(name)));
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

bool deleteFrees(const MergePlan& plan, const QStringList& columns)
{
    return plan.removesRows() ||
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
            changed << sql.differs(planned.column, sql.source(planned.endName));
    }
    if (!changing.isEmpty())
        conditions << anyOf(changed);
    return "NOT " + existsSql(sql.asSource(changes.name), conditions);
}

} // namespace mergedesk

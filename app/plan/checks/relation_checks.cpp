#include "plan/sql/end_state.h"

#include <algorithm>

namespace mergedesk {
namespace {

QStringList pairedUp(const SqlText& sql, const QString& leftAlias, const QStringList& left, const QString& rightAlias,
                     const QStringList& right)
{
    QStringList conditions;
    for (qsizetype i = 0; i < left.size(); ++i)
        conditions << sql.of(leftAlias, left[i]) + " = " + sql.of(rightAlias, right[i]);
    return conditions;
}

QStringList missingNames(const MergePlan& plan, const QStringList& columns)
{
    return textsOf(columns, [&](const QString& name) { return plan.column(name).missingName; });
}

QString tableAs(const SqlText& sql, const TableName& table, const QString& alias)
{
    return sql.dialect.aliased(sql.dialect.qualified(table), alias);
}

QString keyName(const ForeignKey& key)
{
    return key.name.isEmpty() ? Tr::tr("foreign key") : Tr::tr("foreign key %1").arg(key.name);
}

/// Rows whose foreign key would have no parent. With `dependent`, instead the rows whose parent is among the plan's own
/// changes, each beside that parent.
QString orphansSql(const MergePlan& plan, const ForeignKey& key, const Peers& peers, const RowChoice& rows,
                   bool dependent = false)
{
    const SqlText sql(plan);
    QStringList conditions;
    for (const QString& name : key.columns)
        conditions << sql.of(incoming, name) + " IS NOT NULL";

    const RowActions actions = actionsToCheck(plan, key.columns);
    QString from = sql.subquery(endStateSql(plan, plan.changes, key.columns, actions, rows), incoming);
    QStringList parentStays = pairedUp(sql, u"target"_s, key.parentColumns, incoming, key.columns);
    for (const MergePlan* peer : peersOn(peers, key.parent)) {
        if (peer->removesRows())
            parentStays << survives(*peer, peer->missing);
        const QString arriving =
            endStateSql(*peer, peer == &plan ? plan.changesAgain : peer->changes, key.parentColumns, insertsAndUpdates);
        // As a join, since a server may search a subquery without an index anew for each row.
        const bool supports = dependent && peer == &plan;
        const QString parent = supports ? u"parent"_s : "parent_" + QString::number(conditions.size());
        const bool indexed = peer->changes.joinColumns.value(0) == peer->column(key.parentColumns[0]).endName;
        from += (supports ? " JOIN " : " LEFT JOIN ") +
                (indexed ? sql.subquery(arriving, parent)
                         : sql.dialect.joins().searchable(u'(' + arriving + u')', parent)) +
                " ON " + allOf(pairedUp(sql, parent, key.parentColumns, incoming, key.columns));
        if (!supports)
            conditions << sql.of(parent, key.parentColumns[0]) + " IS NULL";
    }
    conditions.insert(key.columns.size(), "NOT " + existsSql(tableAs(sql, key.parent, u"target"_s), parentStays));

    // The server does not look again at a reference that an update leaves as it is.
    const QStringList keepsReference =
        sql.isChanged(incoming) + pairedUp(sql, u"target"_s, key.columns, incoming, key.columns)
        << sql.actionIn({RowAction::Update}, incoming);
    if (actions.contains(RowAction::Update))
        conditions << "NOT " + existsSql(sql.targetTable(), keepsReference);
    const QString second = dependent ? sql.of(u"parent"_s, bookkeeping::row) : u"0"_s;
    return selectSql(checkResult(plan, incoming, second, key.columns), from, conditions);
}

/// The rows called `target` in the key's child table that refer to the missing row called `parent`, and will remain.
QStringList remainingChildren(const MergePlan& plan, const ForeignKey& key, const Peers& peers, bool afterUpdates)
{
    QStringList conditions =
        pairedUp(SqlText(plan), u"parent"_s, missingNames(plan, key.parentColumns), u"target"_s, key.columns);
    for (const MergePlan* peer : peersOn(peers, key.child)) {
        if (peer->removesRows())
            conditions << survives(*peer, peer == &plan ? plan.missingAgain : peer->missing);
        if (afterUpdates && updatesAny(*peer, key.columns))
            conditions << staysPut(*peer, peer->changes, key.columns);
    }
    return conditions;
}

/// For each step on the key's child table, a predicate: its source has the row called `target`, which a cascade would
/// then remove or change although the source lists it.
QStringList inSomeSource(const ForeignKey& key, const Peers& peers)
{
    QStringList tests;
    for (const MergePlan* peer : peersOn(peers, key.child)) {
        const bool mayBeCleared = key.deleteClears && std::ranges::all_of(key.columns, [&](const QString& name) {
                                      return !peer->column(name).mapped() && peer->column(name).column.nullable;
                                  });
        if (const SqlText sql(*peer); !mayBeCleared)
            tests << existsSql(sql.asSource(peer->stage.name), sql.match());
    }
    return tests;
}

QString stillReferredToSql(const MergePlan& plan, const ForeignKey& key, const Peers& peers, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QString parent = u"parent"_s;
    QStringList children = remainingChildren(plan, key, peers, true);
    if (key.deleteActs)
        children << anyOf(inSomeSource(key, peers));
    QStringList values{sql.of(parent, bookkeeping::row), u"0"_s};
    for (const QString& name : key.parentColumns)
        values << sql.selectable(sql.of(parent, plan.column(name).missingName), plan.column(name).column.type);
    return selectSql(values, sql.dialect.aliased(plan.missing.name, parent),
                     rows.conditions(values[0]) << existsSql(tableAs(sql, key.child, u"target"_s), children));
}

/// Updates that would change a value that child rows still refer to.
QString movedParentsSql(const MergePlan& plan, const ForeignKey& key, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QString child = u"child"_s;
    QStringList changed;
    for (const QString& name : key.parentColumns)
        changed << sql.differs(plan.column(name).column, sql.of(incoming, name));
    const QString from =
        sql.subquery(endStateSql(plan, plan.changes, key.parentColumns, {RowAction::Update}, rows), incoming) +
        " JOIN " + sql.targetTable() + " ON " + allOf(sql.isChanged(incoming));
    const QString referred =
        existsSql(tableAs(sql, key.child, child), pairedUp(sql, u"target"_s, key.parentColumns, child, key.columns));
    return selectSql(checkResult(plan, incoming, u"0"_s, key.parentColumns), from, {anyOf(changed), referred});
}

QString linksSql(const MergePlan& plan, const ForeignKey& key, bool deleted)
{
    const SqlText sql(plan);
    const QString child = u"child"_s;
    const QString parent = u"parent"_s;
    const QStringList values{sql.of(child, bookkeeping::row), sql.of(parent, bookkeeping::row)};
    if (deleted) {
        return selectSql(
            values,
            sql.dialect.aliased(plan.missing.name, child) + ", " +
                sql.dialect.joins().searchable(plan.missingAgain.name, parent),
            pairedUp(sql, parent, missingNames(plan, key.parentColumns), child, missingNames(plan, key.columns)));
    }
    const RowActions actions = actionsToCheck(plan, key.columns);
    if (actions.isEmpty())
        return {};
    const QString children = sql.subquery(endStateSql(plan, plan.changes, key.columns, actions), child);
    const QString parents = sql.dialect.joins().searchable(
        u'(' + endStateSql(plan, plan.changesAgain, key.parentColumns, {RowAction::Insert}) + u')', parent);
    return selectSql(values, children + ", " + parents, pairedUp(sql, parent, key.parentColumns, child, key.columns));
}

} // namespace

std::vector<RowCheck> relationChecks(const MergePlan& plan, const Peers& peers)
{
    std::vector<RowCheck> checks;
    const auto add = [&](const TempTable& table, const QStringList& columns, const QString& complaint,
                         const auto& sql) {
        checks.push_back({sql, {ruleOn({ErrorCode::ForeignKeyViolation, complaint, columns}, columns)}, &table});
    };
    for (const ForeignKey& key : plan.table.foreignKeys) {
        if (!key.readable || actionsToCheck(plan, key.columns).isEmpty())
            continue;
        add(plan.changes, key.columns,
            Tr::tr("has no match in %1 (%2): %3")
                .arg(key.parent.display(), key.parentColumns.join(u", "), keyName(key)),
            [&plan, &key, peers](const RowChoice& rows) { return orphansSql(plan, key, peers, rows); });
        if (plan.isSelf(key))
            checks.back().dependents = [&plan, &key, peers](const RowChoice& rows) {
                return orphansSql(plan, key, peers, rows, true);
            };
    }
    for (const ForeignKey& key : plan.table.referencedBy) {
        const bool blocks = !key.deleteActs || (plan.step.remove.cascade && !inSomeSource(key, peers).isEmpty());
        if (key.readable && blocks && plan.removesRows())
            add(plan.missing, key.parentColumns,
                Tr::tr("cannot be deleted while rows of %1 refer to it: %2").arg(key.child.display(), keyName(key)),
                [&plan, &key, peers](const RowChoice& rows) { return stillReferredToSql(plan, key, peers, rows); });
        if (key.readable && !key.updateActs && peersOn(peers, key.child).empty() &&
            actionsToCheck(plan, key.parentColumns).contains(RowAction::Update))
            add(plan.changes, key.parentColumns,
                Tr::tr("would replace a value that rows of %1 refer to: %2").arg(key.child.display(), keyName(key)),
                [&plan, &key](const RowChoice& rows) { return movedParentsSql(plan, key, rows); });
    }
    std::ranges::move(uniqueChecks(plan), std::back_inserter(checks));
    return checks;
}

bool failuresSpread(const MergePlan& plan, const Peers& peers)
{
    const auto freesValues = [&](const Index& index) {
        return needsUniqueCheck(plan, index) && (updatesAny(plan, index.columns) || deleteFrees(plan, index.columns));
    };
    return std::ranges::any_of(plan.table.indexes, freesValues) ||
           std::ranges::any_of(plan.table.foreignKeys,
                               [&](const auto& key) { return !peersOn(peers, key.parent).empty(); }) ||
           std::ranges::any_of(plan.table.referencedBy,
                               [&](const auto& key) { return !peersOn(peers, key.child).empty(); });
}

QString countOrphansSql(const MergePlan& plan, const ForeignKey& key, const Peers& peers, bool afterUpdates,
                        bool locking, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QString parent = u"parent"_s;
    const QString from = sql.dialect.aliased(plan.missing.name, parent) + ", " +
                         sql.dialect.locks().targetRead({.name = key.child}, locking);
    const QString count = (locking ? sql.dialect.joins().inListedOrder() : QString()) + "COUNT(*)";
    const QStringList chosen = rows.conditions(sql.of(parent, bookkeeping::row));
    return selectSql({count}, from, chosen + remainingChildren(plan, key, peers, afterUpdates)) +
           sql.lockingSuffix(locking);
}

QStringList lockMissingSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    return sql.dialect.locks().lockParents(
        selectSql({u"1"_s}, sql.asSource(plan.missing.name) + ", " + sql.targetTable(), sql.isMissing(u"source"_s)));
}

QStringList sourceRowsHeldSql(const MergePlan& plan, const Peers& exposed)
{
    if (!plan.step.remove.cascade || !plan.removesRows() ||
        std::ranges::none_of(plan.table.referencedBy, &ForeignKey::deleteActs))
        return {};
    QStringList selects;
    for (const MergePlan* peer : exposed) {
        if (!peer->fearsCascades || (peer != &plan && peer->table.name == plan.table.name))
            continue;
        const SqlText sql(*peer);
        QStringList counts{u"COUNT(*)"_s};
        for (const ForeignKey& key : peer->table.foreignKeys) {
            for (const QString& name : key.deleteActs ? key.columns : QStringList()) {
                const PlannedColumn& planned = peer->column(name);
                const std::optional<Operand>& given = planned.update ? planned.update : planned.insert;
                if (given && !given->expression)
                    counts << "COUNT(CASE WHEN " + sql.target(name) + " = " + given->sql + " THEN 1 END)";
            }
        }
        selects << selectSql({counts.join(u" + ")}, sql.innerJoin(peer->stage.name),
                             peer->removesRows() ? QStringList{survives(*peer, peer->missing)} : QStringList());
    }
    return selects;
}

QStringList lineageSql(const MergePlan& plan, bool deleted)
{
    QStringList selects;
    for (const ForeignKey& key : plan.table.foreignKeys)
        selects << (plan.isSelf(key) ? linksSql(plan, key, deleted) : QString());
    return nonEmpty(selects);
}

} // namespace mergedesk

#include "plan/end_state.h"
#include "plan/rule_scope.h"

#include <algorithm>

namespace mergedesk {
namespace {

const QString incoming = u"incoming"_s;

const TempTable& changesOf(const MergePlan& peer, const MergePlan& plan)
{
    return &peer == &plan ? plan.changesAgain : peer.changes;
}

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
    QStringList names;
    for (const QString& name : columns)
        names << plan.column(name).missingName;
    return names;
}

QString keyName(const ForeignKey& key)
{
    return key.name.isEmpty() ? Tr::tr("foreign key") : Tr::tr("foreign key %1").arg(key.name);
}

QString indexName(const Index& index)
{
    return index.name.isEmpty() ? Tr::tr("unique index") : Tr::tr("unique index %1").arg(index.name);
}

/// The two sides of a unique index's check, each with the index's parts worked out.
class UniqueSql {
public:
    UniqueSql(const MergePlan& plan, const Index& index) : m_sql(plan), m_index(index)
    {
        for (const QString& name : index.columns)
            m_parts << m_sql.dialect.quote(name);
        if (!index.parts.isEmpty())
            m_parts = index.parts;
    }

    /// Counts the rows whose values another row of the target holds now.
    QString countTaken(const RowChoice& rows) const
    {
        const QString itself = allOf(m_sql.isChanged(incoming) << m_sql.actionIn({verdict::update}, incoming));
        const QString from = written(rows, false) + " JOIN " + held() + " ON " + allOf(sameParts());
        return selectSql({u"COUNT(*)"_s}, from, {either(itself, u"0"_s, u"1"_s) + " > 0"});
    }

    /// Counts the values that several rows bring.
    QString countRepeated(const RowChoice& rows) const
    {
        QStringList parts;
        for (qsizetype i = 0; i < m_parts.size(); ++i)
            parts << m_sql.of(incoming, partName(i));
        const QString groups =
            m_sql.grouped({m_sql.named(u"1"_s, u"n"_s)}, written(rows, false), {}, parts) + " HAVING COUNT(*) > 1";
        return selectSql({u"COUNT(*)"_s}, m_sql.subquery(groups, u"repeated"_s));
    }

    /// Rows whose values a row that stays as it is already holds.
    QString againstTarget(const RowChoice& rows) const
    {
        const MergePlan& plan = m_sql.plan;
        QStringList conditions = sameParts();
        if (updatesAny(plan, m_index.columns))
            conditions << staysPut(plan, plan.changesAgain);
        if (removesRows(plan))
            conditions << survives(plan, plan.missing);
        return result(written(rows, false), {existsSql(held(), conditions)});
    }

    /// Rows that bring one value, except the one that has it already.
    QString amongChanges(const RowChoice& rows) const
    {
        const QString holder =
            existsSql(held(), sameParts() + m_sql.isChanged(incoming) << m_sql.actionIn({verdict::update}, incoming));
        return result(written(rows, true), {m_sql.of(incoming, bookkeeping::copy) + " > 1", "NOT " + holder});
    }

    /// Updates whose values the row of another update holds now, with that one's number.
    QString waiting(const RowChoice& rows) const
    {
        const MergePlan& plan = m_sql.plan;
        return selectSql(checkResult(plan, incoming, m_sql.row(), m_index.columns),
                         written(rows, false) + ", " + held() + ", " + m_sql.asSource(plan.changesAgain.name),
                         sameParts() + m_sql.match()
                             << m_sql.actionIn({verdict::update}, incoming) << m_sql.actionIn({verdict::update})
                             << m_sql.row() + " <> " + m_sql.of(incoming, bookkeeping::row));
    }

private:
    static QString partName(qsizetype part) { return "mergedesk_part_" + QString::number(part + 1); }
    QString tableAlias() const { return m_sql.dialect.quote(m_sql.plan.table.name.name); }

    QString withParts(QStringList values, const QString& from, QStringList conditions, const QString& alias) const
    {
        for (qsizetype i = 0; i < m_parts.size(); ++i)
            values << m_sql.named(m_parts[i], partName(i));
        if (!m_index.where.isEmpty())
            conditions << u'(' + m_index.where + u')';
        return m_sql.subquery(selectSql(values, from, conditions), alias);
    }

    QString written(const RowChoice& rows, bool counted) const
    {
        QStringList values{tableAlias() + ".*"};
        if (counted)
            values << m_sql.named("COUNT(*) OVER (PARTITION BY " + m_parts.join(u", ") + u')', bookkeeping::copy);
        QStringList conditions;
        for (const QString& part : m_index.nullsCollide ? QStringList() : m_parts)
            conditions << u'(' + part + ") IS NOT NULL";
        const QStringList actions = actionsToCheck(m_sql.plan, m_index.columns);
        return withParts(values, endStateTable(m_sql.plan, m_index.columns, actions, rows), conditions, incoming);
    }

    QString held() const
    {
        QStringList locator;
        for (const std::size_t index : m_sql.plan.locator)
            locator << m_sql.dialect.quote(m_sql.plan.table.columns[index].name);
        return withParts(locator, m_sql.dialect.qualified(m_sql.plan.table.name), {}, u"target"_s);
    }

    QStringList sameParts() const
    {
        QStringList conditions;
        for (qsizetype i = 0; i < m_parts.size(); ++i) {
            const Column column = m_index.parts.isEmpty() ? m_sql.plan.column(m_index.columns[i]).column : Column();
            const QString left = m_sql.target(partName(i));
            const QString right = m_sql.of(incoming, partName(i));
            conditions << (m_index.nullsCollide && column.nullable ? m_sql.dialect.keyEquals(left, right, column, true)
                                                                   : left + " = " + right);
        }
        return conditions;
    }

    QString result(const QString& from, const QStringList& conditions) const
    {
        return selectSql(checkResult(m_sql.plan, incoming, u"0"_s, m_index.columns), from, conditions);
    }

    SqlText m_sql;
    const Index& m_index;
    QStringList m_parts;
};

/// With `dependent`, the rows that would be orphans without the plan's own changes, beside each that keeps them from
/// it.
QString orphansSql(const MergePlan& plan, const ForeignKey& key, const Peers& peers, const RowChoice& rows,
                   bool dependent = false)
{
    const SqlText sql(plan);
    QStringList conditions;
    for (const QString& name : key.columns)
        conditions << sql.of(incoming, name) + " IS NOT NULL";

    QString from =
        sql.subquery(endStateSql(plan, plan.changes, key.columns, actionsToCheck(plan, key.columns), rows), incoming);
    QStringList parentStays = pairedUp(sql, u"target"_s, key.parentColumns, incoming, key.columns);
    for (const MergePlan* peer : peersOn(peers, key.parent)) {
        if (removesRows(*peer))
            parentStays << survives(*peer, peer->missing);
        const QString arriving = endStateSql(*peer, changesOf(*peer, plan), key.parentColumns,
                                             {verdict::insert, verdict::generate, verdict::update});
        const QStringList refers = pairedUp(sql, u"parent"_s, key.parentColumns, incoming, key.columns);
        if (dependent && peer == &plan)
            from += " JOIN " + sql.subquery(arriving, u"parent"_s) + " ON " + allOf(refers);
        else
            conditions << "NOT " + existsSql(sql.subquery(arriving, u"parent"_s), refers);
    }
    conditions.insert(key.columns.size(),
                      "NOT " +
                          existsSql(sql.dialect.aliased(sql.dialect.qualified(key.parent), u"target"_s), parentStays));

    // The server does not look again at a reference that an update leaves as it is.
    if (actionsToCheck(plan, key.columns).contains(verdict::update))
        conditions << "NOT " +
                          existsSql(
                              sql.targetTable(),
                              sql.isChanged(incoming) + pairedUp(sql, u"target"_s, key.columns, incoming, key.columns)
                                  << sql.actionIn({verdict::update}, incoming));
    const QString second = dependent ? sql.of(u"parent"_s, bookkeeping::row) : u"0"_s;
    return selectSql(checkResult(plan, incoming, second, key.columns), from, conditions);
}

/// The rows called `target` in the key's child table that refer to the missing row called `parent`, and will remain.
QStringList remainingChildren(const MergePlan& plan, const ForeignKey& key, const Peers& peers, bool afterUpdates)
{
    QStringList conditions =
        pairedUp(SqlText(plan), u"parent"_s, missingNames(plan, key.parentColumns), u"target"_s, key.columns);
    for (const MergePlan* peer : peersOn(peers, key.child)) {
        if (removesRows(*peer))
            conditions << survives(*peer, peer == &plan ? plan.missingAgain : peer->missing);
        if (afterUpdates && updatesAny(*peer, key.columns))
            conditions << staysPut(*peer, peer->changes, key.columns);
    }
    return conditions;
}

QString childTable(const MergePlan& plan, const ForeignKey& key)
{
    return plan.dialect->aliased(plan.dialect->qualified(key.child), u"target"_s);
}

/// For each step on the key's child table, a predicate: its source has the row called `target`, which a cascade would
/// then remove or change against that source's word.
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
        values << sql.dialect.selectable(sql.of(parent, plan.column(name).missingName), plan.column(name).column.type);
    return selectSql(values, sql.dialect.aliased(plan.missing.name, parent),
                     rows.conditions(values[0]) << existsSql(childTable(plan, key), children));
}

/// Updates that would take from their children the value that those refer to.
QString movedParentsSql(const MergePlan& plan, const ForeignKey& key, const RowChoice& rows)
{
    const SqlText sql(plan);
    const QString child = u"child"_s;
    QStringList changed;
    for (const QString& name : key.parentColumns)
        changed << sql.dialect.differs(sql.target(name), sql.of(incoming, name), plan.column(name).column);
    const QString from =
        sql.subquery(endStateSql(plan, plan.changes, key.parentColumns, {verdict::update}, rows), incoming) + " JOIN " +
        sql.targetTable() + " ON " + allOf(sql.isChanged(incoming));
    const QString referred = existsSql(sql.dialect.aliased(sql.dialect.qualified(key.child), child),
                                       pairedUp(sql, u"target"_s, key.parentColumns, child, key.columns));
    return selectSql(checkResult(plan, incoming, u"0"_s, key.parentColumns), from, {anyOf(changed), referred});
}

} // namespace

std::vector<RowCheck> relationChecks(const MergePlan& plan, const Peers& peers)
{
    std::vector<RowCheck> checks;
    const auto add = [&](const TempTable& table, const QStringList& columns, const QString& complaint,
                         const auto& sql) {
        checks.push_back({sql, {ruleOn(columns, columns, complaint)}, &table});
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
        if (key.readable && blocks && removesRows(plan))
            add(plan.missing, key.parentColumns,
                Tr::tr("cannot be deleted while rows of %1 refer to it: %2").arg(key.child.display(), keyName(key)),
                [&plan, &key, peers](const RowChoice& rows) { return stillReferredToSql(plan, key, peers, rows); });
        if (key.readable && !key.updateActs && peersOn(peers, key.child).empty() &&
            actionsToCheck(plan, key.parentColumns).contains(verdict::update))
            add(plan.changes, key.parentColumns,
                Tr::tr("would replace a value that rows of %1 refer to: %2").arg(key.child.display(), keyName(key)),
                [&plan, &key](const RowChoice& rows) { return movedParentsSql(plan, key, rows); });
    }
    for (const Index& index : plan.table.indexes) {
        if (!needsUniqueCheck(plan, index))
            continue;
        const QString name = indexName(index);
        const UniqueSql sql(plan, index);
        add(plan.changes, index.columns, Tr::tr("is already in another row of the table: %1").arg(name),
            [sql](const RowChoice& rows) { return sql.againstTarget(rows); });
        checks.back().suspects = [sql](const RowChoice& rows) { return sql.countTaken(rows); };
        checks.back().awaitsDeletes = true;
        add(plan.changes, index.columns, Tr::tr("is also in another row of the source: %1").arg(name),
            [sql](const RowChoice& rows) { return sql.amongChanges(rows); });
        checks.back().suspects = [sql](const RowChoice& rows) { return sql.countRepeated(rows); };
    }
    return checks;
}

std::vector<RowCheck> waitChecks(const MergePlan& plan)
{
    // A trigger or a template may make way, and a source row that stands for several has no one place in the order.
    if (plan.table.hasTriggers || !plan.templates.isEmpty() || plan.hasCopies())
        return {};
    std::vector<RowCheck> checks;
    for (const Index& index : plan.table.indexes) {
        if (!index.checkedPerRow || !needsUniqueCheck(plan, index) ||
            !actionsToCheck(plan, index.columns).contains(verdict::update))
            continue;
        const UniqueSql sql(plan, index);
        checks.push_back({.sql = [sql](const RowChoice& rows) { return sql.waiting(rows); },
                          .rules = {ruleOn(index.columns, index.columns, indexName(index))},
                          .table = &plan.changes,
                          .suspects = [sql](const RowChoice& rows) { return sql.countTaken(rows); }});
    }
    return checks;
}

bool failuresSpread(const MergePlan& plan, const Peers& peers)
{
    const auto freesValues = [&](const Index& index) {
        return needsUniqueCheck(plan, index) && (updatesAny(plan, index.columns) || removesRows(plan));
    };
    return std::ranges::any_of(plan.table.indexes, freesValues) ||
           std::ranges::any_of(plan.table.foreignKeys,
                               [&](const auto& key) { return !peersOn(peers, key.parent).empty(); }) ||
           std::ranges::any_of(plan.table.referencedBy,
                               [&](const auto& key) { return !peersOn(peers, key.child).empty(); });
}

QString countOrphansSql(const MergePlan& plan, const ForeignKey& key, const Peers& peers, bool afterUpdates,
                        bool locking)
{
    const Dialect& dialect = *plan.dialect;
    const QString from =
        dialect.aliased(plan.missing.name, u"parent"_s) + ", " + dialect.targetRead({.name = key.child}, locking);
    return selectSql({u"COUNT(*)"_s}, from, remainingChildren(plan, key, peers, afterUpdates)) +
           (locking ? dialect.lockingSuffix() : QString());
}

QStringList lockMissingSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    return sql.dialect.lockParents(
        selectSql({u"1"_s}, sql.asSource(plan.missing.name) + ", " + sql.targetTable(), sql.isMissing(u"source"_s)));
}

QStringList sourceRowsHeldSql(const MergePlan& plan, const Peers& exposed)
{
    if (!plan.step.remove.cascade || !removesRows(plan) ||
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
                             removesRows(*peer) ? QStringList{survives(*peer, peer->missing)} : QStringList());
    }
    return selects;
}

QString lineageSql(const MergePlan& plan, const ForeignKey& key, bool deleted)
{
    const SqlText sql(plan);
    const QString child = u"child"_s;
    const QString parent = u"parent"_s;
    const QStringList values{sql.of(child, bookkeeping::row), sql.of(parent, bookkeeping::row)};
    if (deleted) {
        return selectSql(
            values,
            sql.dialect.aliased(plan.missing.name, child) + ", " + sql.searchable(plan.missingAgain.name, parent),
            pairedUp(sql, parent, missingNames(plan, key.parentColumns), child, missingNames(plan, key.columns)));
    }
    const QStringList actions = actionsToCheck(plan, key.columns);
    if (actions.isEmpty())
        return {};
    const QString children = sql.subquery(endStateSql(plan, plan.changes, key.columns, actions), child);
    const QString parents = sql.searchable(
        u'(' + endStateSql(plan, plan.changesAgain, key.parentColumns, {verdict::insert}) + u')', parent);
    return selectSql(values, children + ", " + parents, pairedUp(sql, parent, key.parentColumns, child, key.columns));
}

} // namespace mergedesk

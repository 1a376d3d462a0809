#include "plan/sql/end_state.h"

namespace mergedesk {
namespace {

QString indexName(const Index& index)
{
    return index.name.isEmpty() ? Tr::tr("unique index") : Tr::tr("unique index %1").arg(index.name);
}

/// Queries that compare the rows to write, and the rows of the target, on the parts of a unique index.
class UniqueSql {
public:
    UniqueSql(const MergePlan& plan, const Index& index)
        : m_sql(plan), m_index(index),
          m_parts(index.parts.isEmpty() ? plan.dialect->quoted(index.columns) : index.parts),
          m_prefix(plan.dialect->joins().searchPrefix(plan.table, index, m_parts.value(0)))
    {
    }

    /// Counts the rows whose values another row of the target holds now.
    QString countTaken(const RowChoice& rows) const
    {
        const QString itself = allOf(m_sql.isChanged(incoming) << m_sql.actionIn({RowAction::Update}, incoming));
        const QString from = written(rows, false) + " JOIN " + held() + " ON " + allOf(sameParts());
        return countRowsSql(from, {either(itself, u"0"_s, u"1"_s) + " > 0"});
    }

    /// Counts the values that several rows bring.
    QString countRepeated(const RowChoice& rows) const
    {
        QStringList parts;
        for (qsizetype i = 0; i < m_parts.size(); ++i)
            parts << m_sql.of(incoming, partName(i));
        const QString groups =
            m_sql.grouped({m_sql.named(u"1"_s, u"n"_s)}, written(rows, false), {}, parts) + " HAVING COUNT(*) > 1";
        return countRowsSql(m_sql.subquery(groups, u"repeated"_s));
    }

    /// Rows whose values a row that stays as it is already holds.
    QString againstTarget(const RowChoice& rows) const
    {
        const MergePlan& plan = m_sql.plan;
        QStringList conditions = sameParts();
        if (updatesAny(plan, m_index.columns))
            conditions << staysPut(plan, plan.changesAgain);
        if (deleteFrees(plan, m_index.columns))
            conditions << survives(plan, plan.missing);
        // The index lets no two rows hold one value, so the join repeats none.
        return m_prefix.isEmpty() ? result(written(rows, false), {existsSql(held(), conditions)})
                                  : result(written(rows, false) + ", " + held(), conditions);
    }

    /// Rows that bring one value, except the one that has it already.
    QString amongChanges(const RowChoice& rows) const
    {
        const QString holder =
            existsSql(held(), sameParts() + m_sql.isChanged(incoming) << m_sql.actionIn({RowAction::Update}, incoming));
        return result(written(rows, true), {m_sql.of(incoming, bookkeeping::copy) + " > 1", "NOT " + holder});
    }

    /// Updates whose values the row of another update holds now, with that one's number.
    QString waiting(const RowChoice& rows) const
    {
        const MergePlan& plan = m_sql.plan;
        return selectSql(checkResult(plan, incoming, m_sql.row(), m_index.columns),
                         written(rows, false) + ", " + held() + ", " + m_sql.asSource(plan.changesAgain.name),
                         sameParts() + m_sql.match()
                             << m_sql.actionIn({RowAction::Update}, incoming) << m_sql.actionIn({RowAction::Update})
                             << m_sql.row() + " <> " + m_sql.of(incoming, bookkeeping::row));
    }

private:
    static QString partName(qsizetype part) { return "mergedesk_part_" + QString::number(part + 1); }
    const Column& columnAt(qsizetype part) const { return m_sql.plan.column(m_index.columns[part]).column; }

    QString withParts(QStringList values, const QString& from, QStringList conditions, const QString& alias) const
    {
        for (qsizetype i = 0; i < m_parts.size(); ++i)
            values << m_sql.named(m_parts[i], partName(i));
        if (!m_prefix.isEmpty())
            values << m_sql.named(m_prefix, partName(m_parts.size()));
        if (!m_index.where.isEmpty())
            conditions << u'(' + m_index.where + u')';
        const QString select = selectSql(values, from, conditions);
        return m_sql.subquery(
            !m_prefix.isEmpty() && alias == incoming ? m_sql.dialect.joins().materialized(select) : select, alias);
    }

    QString written(const RowChoice& rows, bool counted) const
    {
        QStringList values{m_sql.dialect.quote(m_sql.plan.table.name.name) + ".*"};
        QStringList partition;
        for (qsizetype i = 0; i < m_parts.size(); ++i)
            partition << (m_index.parts.isEmpty() ? m_sql.dialect.comparison().groupingKey(m_parts[i], columnAt(i))
                                                  : QStringList{m_parts[i]});
        if (counted)
            values << m_sql.named("COUNT(*) OVER (PARTITION BY " + partition.join(u", ") + u')', bookkeeping::copy);
        QStringList conditions;
        for (const QString& part : m_index.nullsCollide ? QStringList() : m_parts)
            conditions << u'(' + part + ") IS NOT NULL";
        const RowActions actions = actionsToCheck(m_sql.plan, m_index.columns);
        return withParts(values, endStateTable(m_sql.plan, m_index.columns, actions, rows), conditions, incoming);
    }

    QString held() const
    {
        const QStringList locator = m_sql.dialect.quoted(m_sql.plan.locatorNames());
        return withParts(locator, m_sql.dialect.relation(m_sql.plan.table), {}, u"target"_s);
    }

    QStringList sameParts() const
    {
        QStringList conditions;
        for (qsizetype i = 0; i < m_parts.size(); ++i) {
            const Column column = m_index.parts.isEmpty() ? columnAt(i) : Column();
            const QString left = m_sql.target(partName(i));
            const QString right = m_sql.of(incoming, partName(i));
            const bool nullSafe = m_index.nullsCollide && column.nullable;
            conditions << (nullSafe || column.type.hasZone()
                               ? m_sql.dialect.comparison().keyEquals(left, right, column, nullSafe)
                               : left + " = " + right);
        }
        if (const QString start = partName(m_parts.size()); !m_prefix.isEmpty())
            conditions << m_sql.target(start) + " = " + m_sql.of(incoming, start);
        return conditions;
    }

    QString result(const QString& from, const QStringList& conditions) const
    {
        return selectSql(checkResult(m_sql.plan, incoming, u"0"_s, m_index.columns), from, conditions);
    }

    SqlText m_sql;
    const Index& m_index;
    QStringList m_parts;
    /// From SqlJoins::searchPrefix().
    QString m_prefix;
};

} // namespace

std::vector<RowCheck> uniqueChecks(const MergePlan& plan)
{
    std::vector<RowCheck> checks;
    for (const Index& index : plan.table.indexes) {
        if (!needsUniqueCheck(plan, index))
            continue;
        const auto rule = [&](const QString& complaint) {
            return ruleOn({ErrorCode::UniqueViolation, complaint.arg(indexName(index)), index.columns}, index.columns);
        };
        const UniqueSql sql(plan, index);
        checks.push_back({.sql = [sql](const RowChoice& rows) { return sql.againstTarget(rows); },
                          .rules = {rule(Tr::tr("is already in another row of the table: %1"))},
                          .table = &plan.changes,
                          .suspects = [sql](const RowChoice& rows) { return sql.countTaken(rows); },
                          .awaitsDeletes = true});
        checks.push_back({.sql = [sql](const RowChoice& rows) { return sql.amongChanges(rows); },
                          .rules = {rule(Tr::tr("is also in another row of the source: %1"))},
                          .table = &plan.changes,
                          .suspects = [sql](const RowChoice& rows) { return sql.countRepeated(rows); }});
    }
    return checks;
}

std::vector<RowCheck> waitChecks(const MergePlan& plan)
{
    // A trigger or a template may free the value itself, and a source row that updates several rows cannot be ordered.
    if (plan.table.hasTriggers || !plan.templates.isEmpty() || plan.hasCopies())
        return {};
    std::vector<RowCheck> checks;
    for (const Index& index : plan.table.indexes) {
        if (!index.checkedPerRow || !needsUniqueCheck(plan, index) ||
            !actionsToCheck(plan, index.columns).contains(RowAction::Update))
            continue;
        const UniqueSql sql(plan, index);
        checks.push_back(
            {.sql = [sql](const RowChoice& rows) { return sql.waiting(rows); },
             .rules = {ruleOn({ErrorCode::UniqueViolation, indexName(index), index.columns}, index.columns)},
             .table = &plan.changes,
             .suspects = [sql](const RowChoice& rows) { return sql.countTaken(rows); }});
    }
    return checks;
}

} // namespace mergedesk

#include "sql/parts/joins.h"

#include "sql/select.h"

namespace mergedesk {

bool JoinKey::isIndexed() const
{
    return unique || std::ranges::any_of(table.indexes, [this](const Index& index) {
               const auto first = std::ranges::find_if(
                   index.columns, [this](const QString& name) { return !constantColumns.contains(name); });
               return first != index.columns.end() && equalColumns.contains(*first);
           });
}

OuterJoin SqlJoins::outerJoin(const JoinKey& key, const JoinSource& source, bool locking) const
{
    QString target = dialect.locks().targetRead(key.table, locking);
    // Only a column that a matched row never has NULL in can tell that no row matched.
    QString witness = key.nonNullColumn;
    for (const Column& column : key.table.columns) {
        if (!column.nullable && witness.isEmpty())
            witness = column.name;
    }
    if (witness.isEmpty()) {
        witness = "mergedesk_found";
        const QStringList values = everyColumn(dialect, key.table, "target.") << "1 AS " + dialect.quote(witness);
        target = dialect.aliased(u'(' + selectSql(values, target) + u')', "target");
    }
    return {dialect.aliased(source.from, "source") + " LEFT JOIN " + target + " ON " + source.match.join(u" AND "),
            "target." + dialect.quote(witness) + " IS NULL"};
}

JoinedRows SqlJoins::narrowed(const TempTable& table, const RowFilter& filter) const
{
    const QStringList conditions = filter(chosen);
    if (conditions.isEmpty())
        return {table.name, {}};
    return {u'(' + selectSql({chosen + ".*"}, dialect.aliased(table.name, chosen), conditions) + u')', {}};
}

JoinedRows SqlJoins::updateSource(const JoinKey& /*key*/, const TempTable& table, const RowFilter& filter) const
{
    return narrowed(table, filter);
}

JoinedRows SqlJoins::oncePerKey(const JoinKey& key, const TempTable& table, const QString& /*alias*/,
                                const RowFilter& filter, bool numbered) const
{
    if (!numbered)
        return {u'(' + selectSql({"DISTINCT " + joinColumns(table, {}).join(u", ")}, table.name, filter(table.name)) +
                    u')',
                {}};
    const QStringList groups = joinColumns(table, chosen + u'.');
    const QStringList values = groups + QStringList{highestChosenRow(table) + " AS " + dialect.quote(table.rowColumn)};
    return {u'(' + grouped(key, values, dialect.aliased(table.name, chosen), filter(chosen), groups) + u')', {}};
}

SqlJoins::Searchable SqlJoins::searchableBy(const QString& from, const QString& alias,
                                            const QStringList& expressions) const
{
    return {dialect.aliased(from, alias), expressions};
}

QString SqlJoins::grouped(const JoinKey& /*key*/, const QStringList& values, const QString& from,
                          const QStringList& conditions, const QStringList& groups) const
{
    return selectSql(values, from, conditions) + (groups.isEmpty() ? QString() : " GROUP BY " + groups.join(u", "));
}

std::pair<QString, QString> SqlJoins::windowRange(const QString& sql, const QString& partitionBy) const
{
    const QString over = u'(' + sql + ") OVER (" + partitionBy + u')';
    return {"MIN" + over, "MAX" + over};
}

QStringList SqlJoins::joinColumns(const TempTable& table, const QString& prefix) const
{
    QStringList columns;
    for (const QString& name : table.joinColumns)
        columns << prefix + dialect.quote(name);
    return columns;
}

QString SqlJoins::highestChosenRow(const TempTable& table) const
{
    return "MAX(" + chosen + u'.' + dialect.quote(table.rowColumn) + u')';
}

} // namespace mergedesk

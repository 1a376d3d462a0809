#include "plan/bind/preview.h"
#include "values/error.h"

#include <algorithm>

namespace mergedesk {
namespace {

QString described(const DefinedColumn& column)
{
    return column.type + (column.nullable ? "" : " NOT NULL") + (column.identity ? " IDENTITY" : "") +
           (column.computed ? " COMPUTED" : "");
}

} // namespace

Definition definitionOf(const Table& table)
{
    Definition definition{{}, table.primaryKey};
    for (const Column& column : table.columns)
        definition.columns.push_back({column.name, column.type.sql, column.nullable, column.identity, column.computed});
    return definition;
}

Table tableFromDefinition(const TableName& name, const Definition& definition, const Dialect& dialect)
{
    Table table{.name = name, .primaryKey = definition.primaryKey};
    table.only = std::exchange(table.name.only, false) && dialect.features().inherits;
    for (const DefinedColumn& defined : definition.columns)
        table.columns.push_back({.name = defined.name,
                                 .type = dialect.types().parseType(defined.type),
                                 .nullable = defined.nullable && !definition.primaryKey.contains(defined.name),
                                 .identity = defined.identity,
                                 .computed = defined.computed});
    for (const QString& keyColumn : definition.primaryKey) {
        if (table.column(keyColumn) == nullptr)
            throw InvalidError(
                Tr::tr("The definition's primary key names a column %1 that it does not have.").arg(keyColumn));
    }
    if (!table.primaryKey.isEmpty())
        table.indexes.push_back({.columns = table.primaryKey, .unique = true});
    return table;
}

QStringList driftOf(const Definition& saved, const Table& live)
{
    const Definition now = definitionOf(live);
    const QString table = live.name.display();
    QStringList changes;
    for (DefinedColumn was : saved.columns) {
        const auto found = std::ranges::find(now.columns, was.name, &DefinedColumn::name);
        if (found == now.columns.end()) {
            changes << Tr::tr("Since the job was saved, %1 has lost the column %2.").arg(table, was.name);
            continue;
        }
        if (saved.primaryKey.contains(was.name))
            was.nullable = found->nullable;
        if (described(was).compare(described(*found), Qt::CaseInsensitive) != 0)
            changes << Tr::tr("Since the job was saved, %1.%2 has changed from %3 to %4.")
                           .arg(table, was.name, described(was), described(*found));
    }
    for (const DefinedColumn& column : now.columns) {
        if (std::ranges::find(saved.columns, column.name, &DefinedColumn::name) == saved.columns.end())
            changes << Tr::tr("Since the job was saved, %1 has gained the column %2 (%3).")
                           .arg(table, column.name, described(column));
    }
    if (saved.primaryKey != now.primaryKey)
        changes << Tr::tr("Since the job was saved, the primary key of %1 has changed from (%2) to (%3).")
                       .arg(table, saved.primaryKey.join(u", "), now.primaryKey.join(u", "));
    return changes;
}

} // namespace mergedesk

#include "sql/parts/temp_tables.h"

#include "sql/dialect.h"
#include "sql/layout.h"

namespace mergedesk {

QString SqlTempTables::name(const QString& name, const QString& /*shape*/) const
{
    return dialect.quote(name);
}

QStringList SqlTempTables::create(const TempTable& table) const
{
    return {"CREATE TEMPORARY TABLE " + table.name + " (" + layout::lines(columnDefinitions(table), 1) + "\n)"};
}

QString SqlTempTables::columnDefinition(const TempTable& /*table*/, const Column& column) const
{
    const QString collation = column.collation.isEmpty() ? QString() : " COLLATE " + column.collation;
    return (dialect.quote(column.name) + u' ' + dialect.types().typeName(column.type)).trimmed() + collation;
}

QStringList SqlTempTables::columnDefinitions(const TempTable& table) const
{
    QStringList columns;
    for (const Column& column : table.columns)
        columns << columnDefinition(table, column);
    return columns;
}

} // namespace mergedesk

#include "sql/dialect.h"

#include "sql/layout.h"
#include "sql/select.h"

namespace mergedesk {
namespace {

QStringList insertedValues(const Write& write)
{
    QStringList values;
    for (const Assignment& assignment : write.values)
        values << assignment.value;
    return values;
}

QString mergeBranch(const QString& when, const QStringList& conditions)
{
    if (conditions.size() > 1)
        return u'\n' + layout::allOf(QStringList(when) + conditions, 1) + "\nTHEN";
    return u'\n' + (QStringList(when) + conditions).join(u" AND ") + " THEN";
}

} // namespace

QString Dialect::quote(const QString& name) const
{
    return u'"' + QString(name).replace(u'"', "\"\"") + u'"';
}

QString Dialect::qualified(const TableName& table) const
{
    QStringList parts{table.database, table.schema, table.name};
    parts.removeAll(QString());
    return quoted(parts).join(u'.');
}

QString Dialect::relation(const Table& table) const
{
    return (table.only ? "ONLY " : "") + qualified(table.name);
}

QString Dialect::aliased(const QString& from, const QString& alias) const
{
    return from + " AS " + alias;
}

QString Dialect::textLiteral(const QString& text) const
{
    QString inside = text;
    if (features().lexicon.backslashEscapes)
        inside.replace(u'\\', "\\\\");
    return u'\'' + inside.replace(u'\'', "''") + u'\'';
}

QString Dialect::selectable(const QString& sql, const ColumnType& /*type*/) const
{
    return sql;
}

QString Dialect::collated(const QString& sql, const Column& column) const
{
    return column.collation.isEmpty() ? sql : u'(' + sql + " COLLATE " + column.collation + u')';
}

QString Dialect::characterAt(const QString& sql, int position) const
{
    return layout::call("substr", {sql, QString::number(position), "1"});
}

QString Dialect::firstRows(const QString& select, int count) const
{
    return "SELECT * FROM " + aliased(u'(' + soleSelect(select, features().lexicon) + u')', "first_rows") + " LIMIT " +
           QString::number(count);
}

NestedQuery Dialect::nested(const QString& select) const
{
    return {{}, u'(' + soleSelect(select, features().lexicon) + u')'};
}

QString Dialect::rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const
{
    QStringList selects;
    for (QStringList row : rows) {
        for (qsizetype i = 0; selects.isEmpty() && i < row.size(); ++i)
            row[i] += " AS " + columns[i];
        selects << "SELECT " + row.join(u", ");
    }
    return u'(' + selects.join(layout::newLine(1) + "UNION ALL ") + u')';
}

QString Dialect::rowNumber() const
{
    return "row_number() OVER ()";
}

QString Dialect::targetRead(const Table& table, bool /*locking*/) const
{
    return aliased(relation(table), "target");
}

QString Dialect::lockingSuffix() const
{
    return {};
}

QStringList Dialect::preferLookups(bool /*prefer*/) const
{
    return {};
}

QStringList Dialect::indexRows(const TempTable& /*table*/) const
{
    return {};
}

QStringList Dialect::dropTemp(const TempTable& table) const
{
    return {"DROP TABLE " + table.name};
}

QString Dialect::createIndex(const QString& name, const TableName& table, const QStringList& columns, bool unique) const
{
    return (unique ? "CREATE UNIQUE INDEX " : "CREATE INDEX ") + quote(name) + " ON " + qualified(table) + " (" +
           quoted(columns).join(u", ") + u')';
}

QString Dialect::loadStatement(const TempTable& table) const
{
    return "INSERT INTO " + table.name + " VALUES (" + QStringList(qsizetype(table.columns.size()), "?").join(u", ") +
           u')';
}

QStringList Dialect::readOnlySession(bool /*readOnly*/) const
{
    return {};
}

QStringList Dialect::lockNote(const Table& table, bool batched) const
{
    if (batched)
        return {"Locks: the rows that each batch writes, until that batch commits."};
    if (!table.lockable)
        return {"Locks: the rows that are written, until the commit. The table as a whole cannot be locked."};
    return {"Locks: the whole table against other writers, until the commit."};
}

QStringList Dialect::takeTurn(const Table& /*table*/) const
{
    return {};
}

QStringList Dialect::lockParents(const QString& /*select*/) const
{
    return {};
}

QStringList Dialect::savepoint(const QString& name, bool /*readOnly*/) const
{
    return {"SAVEPOINT " + name};
}

QStringList Dialect::releaseSavepoint(const QString& name) const
{
    return {"RELEASE SAVEPOINT " + name};
}

QStringList Dialect::rollbackToSavepoint(const QString& name) const
{
    return QStringList("ROLLBACK TO SAVEPOINT " + name) + releaseSavepoint(name);
}

QStringList Dialect::checkDeferred(const QList<TableName>& constraints) const
{
    QStringList names;
    for (const TableName& constraint : constraints)
        names << qualified(constraint);
    if (names.isEmpty() || !features().defersConstraints)
        return {};
    const QString set = "SET CONSTRAINTS " + names.join(u", ");
    return {set + " IMMEDIATE", set + " DEFERRED"};
}

QStringList Dialect::commit() const
{
    return {"COMMIT"};
}

QStringList Dialect::rollback() const
{
    return {"ROLLBACK"};
}

QString Dialect::merge(const Write& write) const
{
    using namespace layout;
    QString sql = "MERGE INTO " + aliased(writeTarget(write), "target") + "\nUSING " + aliased(write.source, "source") +
                  newLine(1) + "ON " + allOf(write.match, 1);
    if (!write.set.empty())
        sql += mergeBranch("WHEN MATCHED", write.updateWhen) + newLine(1) + "UPDATE SET" + lines(assignments(write), 2);
    if (!write.values.empty()) {
        const QString option = insertOption(write);
        sql += mergeBranch("WHEN NOT MATCHED", write.insertWhen) + newLine(1) + "INSERT " +
               bracketed(insertColumns(write), 1) + (option.isEmpty() ? QString() : newLine(1) + option) + newLine(1) +
               "VALUES " + bracketed(insertedValues(write), 1);
    }
    return sql;
}

QString Dialect::insert(const Write& write) const
{
    return "INSERT INTO " + (write.table->only ? qualified(write.table->name) : writeTarget(write)) + insertRows(write);
}

QStringList Dialect::allowIdentity(const Table& /*table*/, bool /*allow*/) const
{
    return {};
}

QStringList Dialect::advanceIdentity(const Table& /*table*/, const Column& /*column*/) const
{
    return {};
}

QString Dialect::writeTarget(const Write& write) const
{
    return relation(*write.table);
}

QString Dialect::insertOption(const Write& /*write*/) const
{
    return {};
}

QString Dialect::tempColumn(const TempTable& /*table*/, const Column& column) const
{
    const QString collation = column.collation.isEmpty() ? QString() : " COLLATE " + column.collation;
    return (quote(column.name) + u' ' + typeName(column.type)).trimmed() + collation;
}

QStringList Dialect::quoted(const QStringList& names) const
{
    QStringList result;
    for (const QString& name : names)
        result << quote(name);
    return result;
}

QStringList Dialect::tempColumns(const TempTable& table) const
{
    QStringList columns;
    for (const Column& column : table.columns)
        columns << tempColumn(table, column);
    return columns;
}

QStringList Dialect::assignments(const Write& write, const QString& prefix) const
{
    QStringList result;
    for (const Assignment& assignment : write.set)
        result << prefix + quote(assignment.column) + " = " + assignment.value;
    return result;
}

QStringList Dialect::insertColumns(const Write& write) const
{
    QStringList columns;
    for (const Assignment& assignment : write.values)
        columns << quote(assignment.column);
    return columns;
}

QString Dialect::updateFrom(const Write& write) const
{
    return aliased(writeTarget(write), "target") + "\nSET" + layout::lines(assignments(write), 1) + "\nFROM " +
           aliased(write.source, "source") + layout::where(write.match + write.updateWhen);
}

QString Dialect::insertRows(const Write& write) const
{
    const QString option = insertOption(write);
    return u' ' + layout::bracketed(insertColumns(write), 0) + (option.isEmpty() ? QString() : u'\n' + option) +
           "\nSELECT" + layout::lines(insertedValues(write), 1) + "\nFROM " + aliased(write.source, "source") +
           layout::where(write.insertWhen) + (write.order.isEmpty() ? QString() : "\nORDER BY " + write.order);
}

} // namespace mergedesk

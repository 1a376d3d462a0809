#include "sql/parts/writes.h"

#include "sql/dialect.h"
#include "sql/layout.h"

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

QString SqlWrites::merge(const Write& write) const
{
    using namespace layout;
    QString sql = "MERGE INTO " + dialect.aliased(writeTarget(write), "target") + "\nUSING " +
                  dialect.aliased(write.source, "source") + newLine(1) + "ON " + allOf(write.match, 1);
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

QString SqlWrites::update(const Write& write) const
{
    return "UPDATE " + updateFrom(write);
}

QString SqlWrites::remove(const Write& write) const
{
    return "DELETE FROM " + dialect.aliased(writeTarget(write), "target") + "\nUSING " +
           dialect.aliased(write.source, "source") + layout::where(write.match + write.updateWhen);
}

QString SqlWrites::insert(const Write& write) const
{
    return "INSERT INTO " + (write.table->only ? dialect.qualified(write.table->name) : writeTarget(write)) +
           insertRows(write) +
           (write.returning.isEmpty() ? QString() : "\nRETURNING " + dialect.quote(write.returning));
}

QString SqlWrites::writeTarget(const Write& write) const
{
    return dialect.relation(*write.table);
}

QStringList SqlWrites::assignments(const Write& write) const
{
    QStringList result;
    for (const Assignment& assignment : write.set)
        result << dialect.quote(assignment.column) + " = " + assignment.value;
    return result;
}

QStringList SqlWrites::insertColumns(const Write& write) const
{
    QStringList columns;
    for (const Assignment& assignment : write.values)
        columns << dialect.quote(assignment.column);
    return columns;
}

QString SqlWrites::updateFrom(const Write& write) const
{
    return dialect.aliased(writeTarget(write), "target") + "\nSET" + layout::lines(assignments(write), 1) + "\nFROM " +
           dialect.aliased(write.source, "source") + layout::where(write.match + write.updateWhen);
}

QString SqlWrites::insertRows(const Write& write) const
{
    const QString option = insertOption(write);
    return u' ' + layout::bracketed(insertColumns(write), 0) + (option.isEmpty() ? QString() : u'\n' + option) +
           "\nSELECT" + layout::lines(insertedValues(write), 1) + "\nFROM " + dialect.aliased(write.source, "source") +
           layout::where(write.insertWhen) + (write.order.isEmpty() ? QString() : "\nORDER BY " + write.order);
}

} // namespace mergedesk

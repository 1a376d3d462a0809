#include "sql/layout.h"

namespace mergedesk::layout {

QString newLine(int depth)
{
    return u'\n' + QString(qsizetype(4) * depth, u' ');
}

QString lines(const QStringList& items, int depth)
{
    return newLine(depth) + items.join(u',' + newLine(depth));
}

QString bracketed(const QStringList& items, int depth)
{
    constexpr qsizetype longestLine = 64;
    const QString line = items.join(u", ");
    return u'(' + (line.size() <= longestLine ? line : lines(items, depth + 1) + newLine(depth)) + u')';
}

QString allOf(const QStringList& predicates, int depth)
{
    return predicates.join(newLine(depth) + "AND ");
}

QString anyOf(QStringList predicates)
{
    predicates.removeAll(QString());
    return predicates.size() > 1 ? u'(' + predicates.join(u" OR ") + u')' : predicates.value(0);
}

QString where(const QStringList& predicates, int depth)
{
    return predicates.isEmpty() ? QString() : newLine(depth) + "WHERE " + allOf(predicates, depth + 1);
}

QString call(const QString& function, const QStringList& arguments)
{
    return function + u'(' + arguments.join(u", ") + u')';
}

QString cast(const QString& sql, const QString& type)
{
    return "CAST(" + sql + " AS " + type + u')';
}

QString valuesTable(const QStringList& columns, const std::vector<QStringList>& rows)
{
    QStringList tuples;
    for (const QStringList& row : rows)
        tuples << u'(' + row.join(u", ") + u')';
    return "(SELECT * FROM (VALUES" + lines(tuples, 1) + ") AS listed (" + columns.join(u", ") + "))";
}

} // namespace mergedesk::layout

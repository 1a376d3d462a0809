#include "sql/parts/queries.h"

#include "sql/dialect.h"
#include "sql/layout.h"
#include "sql/select.h"

namespace mergedesk {

QString SqlQueries::characterAt(const QString& sql, int position) const
{
    return layout::call("substr", {sql, QString::number(position), "1"});
}

QString SqlQueries::firstRows(const QString& select, int count) const
{
    return "SELECT * FROM " +
           dialect.aliased(u'(' + soleSelect(select, dialect.features().lexicon) + u')', "first_rows") + " LIMIT " +
           QString::number(count);
}

NestedQuery SqlQueries::nested(const QString& select) const
{
    return {{}, u'(' + soleSelect(select, dialect.features().lexicon) + u')'};
}

QString SqlQueries::rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const
{
    QStringList selects;
    for (QStringList row : rows) {
        for (qsizetype i = 0; selects.isEmpty() && i < row.size(); ++i)
            row[i] += " AS " + columns[i];
        selects << "SELECT " + row.join(u", ");
    }
    return u'(' + selects.join(layout::newLine(1) + "UNION ALL ") + u')';
}

} // namespace mergedesk

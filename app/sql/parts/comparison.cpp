#include "sql/parts/comparison.h"

#include "sql/dialect.h"

namespace mergedesk {

QString SqlComparison::collated(const QString& sql, const Column& column) const
{
    return column.collation.isEmpty() ? sql : u'(' + sql + " COLLATE " + column.collation + u')';
}

} // namespace mergedesk

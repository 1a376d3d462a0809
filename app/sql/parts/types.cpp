#include "sql/parts/types.h"

#include "sql/dialect.h"

namespace mergedesk {

QString SqlTypes::loadStatement(const TempTable& table) const
{
    return "INSERT INTO " + table.name + " VALUES (" + QStringList(qsizetype(table.columns.size()), "?").join(u", ") +
           u')';
}

} // namespace mergedesk

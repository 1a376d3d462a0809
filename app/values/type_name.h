#pragma once

#include "values/column_type.h"
#include "values/error.h"

namespace mergedesk {

/// A column's type as messages name it.
inline QString typeName(const ColumnType& type)
{
    return type.sql.isEmpty() ? Tr::tr("the column") : type.sql;
}

} // namespace mergedesk

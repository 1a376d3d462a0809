#pragma once

// Tests that several dialects write alike.

#include "sql/table.h"

namespace mergedesk {

/// `equal`, or both are NULL.
QString equalOrBothNull(const QString& equal, const QString& one, const QString& other);
/// A predicate that is never NULL: the two are neither `equal` nor both NULL.
QString neitherEqualNorNull(const QString& equal, const QString& one, const QString& other);
/// SqlTypes::misfit() for an Integer or a Decimal. Empty for any other type.
QString numberMisfit(const QString& sql, const ColumnType& type);

} // namespace mergedesk

#pragma once

#include "values/column_type.h"

// The PostgreSQL types that have no kind of their own, and drop what is finer than they can hold: money, an interval
// with fields or a precision, a zoned time with a precision, and a numeric that rounds to tens.
namespace mergedesk {

bool hasSmallestStep(const ColumnType& type);

/// Whether some part of the text is finer than such a type holds, and `fit` does not allow for it. Text that is
/// malformed is for the server to refuse.
bool isTooFine(const QString& text, const ColumnType& type, Fit fit);

} // namespace mergedesk

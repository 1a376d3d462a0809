#pragma once

// What dialects share whose numbers have at most 38 digits.

#include "sql/types.h"

namespace mergedesk {

constexpr int mostDigits = 38;

/// NUMBER(precision, scale): an Integer where it has no decimals and fits in 64 bits.
ColumnType digitsType(int precision, int scale);
/// "(precision,scale)" for an Integer or Decimal that has no name yet.
QString digitsFor(const ColumnType& type);
/// The loose type of an Integer or Decimal, under the server's word for it.
ColumnType looseDigits(const ColumnType& type, const QString& word);
/// Whether it is the canonical text of bytes, so that its digits can stand in SQL unquoted.
bool isHexText(const QString& text);
/// In nanoseconds, the step that a time type's values fall on.
std::int64_t stepOfTime(const ColumnType& type);

} // namespace mergedesk

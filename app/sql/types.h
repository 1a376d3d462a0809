#pragma once

#include "values/column_type.h"

// What the dialects share in reading and checking types.
namespace mergedesk {

/// A type's declaration taken apart: "TIMESTAMP(3) WITH TIME ZONE" is "timestamp with time zone" and 3.
struct DeclaredType {
    explicit DeclaredType(const QString& declared);

    /// A number in the brackets.
    int number(int index, int otherwise = ColumnType::unlimited) const;

    /// In lower case, with single spaces.
    QString name;
    /// As it was written, without the brackets.
    QString bare;
    QStringList arguments;
};

ColumnType integerType(int bits, bool isUnsigned = false);
ColumnType decimalType(int precision, int scale);
ColumnType floatType(int bits, bool allowsInfinity);
/// Text or Binary of a length, or a time with so many digits of a second.
ColumnType sizedType(Kind kind, std::int64_t size);
/// `type` under the name `sql`.
ColumnType named(ColumnType type, const QString& sql);

/// Whether equal values of the type always have equal texts, leaving collations aside.
bool hasOneRepresentation(const ColumnType& type);

/// The number as an operand. Empty for any other text, so that nothing else reaches SQL unquoted.
QString numberLiteral(const QString& text);
/// A predicate: the number `sql` is outside an Integer's range, or has too many digits before a Decimal's point. Empty
/// where the type has no bounds.
QString outOfRange(const QString& sql, const ColumnType& type);
/// Digits after the point that a number type keeps, or `unlimited`.
int decimalsOf(const ColumnType& type);

} // namespace mergedesk

#include "sql/sized_types.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

std::int64_t powerOfTen(int exponent)
{
    return exponent <= 0 ? 1 : 10 * powerOfTen(exponent - 1);
}

QString digitsText(int precision, int scale)
{
    return u'(' + QString::number(precision) + u',' + QString::number(scale) + u')';
}

} // namespace

ColumnType digitsType(int precision, int scale)
{
    if (scale != 0 || precision > 18)
        return decimalType(precision, scale);
    ColumnType type = ColumnType::of(Kind::Integer);
    type.minimum = 1 - powerOfTen(precision);
    type.maximum = powerOfTen(precision) - 1;
    return type;
}

QString digitsFor(const ColumnType& type)
{
    if (type.kind == Kind::Integer)
        return digitsText(int(QString::number(type.maximum).size()), 0);
    const bool fits = type.scale >= 0 && type.precision >= type.scale && type.precision <= mostDigits;
    return fits ? digitsText(type.precision, type.scale) : digitsText(mostDigits, 18);
}

ColumnType looseDigits(const ColumnType& type, const QString& word)
{
    const ColumnType unlimited = ColumnType::of(Kind::Decimal);
    if (type.kind == Kind::Decimal && type.scale == ColumnType::unlimited)
        return named(unlimited, type.sql.isEmpty() ? word + digitsFor(type) : type.sql);
    const int scale = decimalsOf(type);
    const int whole = type.kind == Kind::Integer ? 20 : type.precision - scale;
    // Without spare decimals a fraction would be rounded silently, whereas a number too large for them is an error.
    const int spare = std::clamp(mostDigits - whole - scale, whole >= 26 ? 6 : 0, 12);
    return named(unlimited, word + digitsText(mostDigits, scale + spare));
}

bool isHexText(const QString& text)
{
    static const QRegularExpression form(R"(\A\\x[0-9a-f]*+\z)");
    return form.match(text).hasMatch();
}

std::int64_t stepOfTime(const ColumnType& type)
{
    return type.isTime() && type.scale != ColumnType::unlimited ? powerOfTen(9 - type.scale) : 1;
}

} // namespace mergedesk

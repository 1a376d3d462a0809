#include "sql/types.h"

#include <QRegularExpression>

namespace mergedesk {

DeclaredType::DeclaredType(const QString& declared) : bare(declared.trimmed())
{
    const qsizetype open = bare.indexOf(u'(', std::max<qsizetype>(bare.lastIndexOf(u'"'), 0));
    const qsizetype close = bare.lastIndexOf(u')');
    if (open >= 0 && close > open) {
        arguments = bare.mid(open + 1, close - open - 1).split(u',');
        bare = bare.left(open).trimmed() + bare.mid(close + 1);
    }
    name = bare.simplified().toLower();
}

int DeclaredType::number(int index, int otherwise) const
{
    bool isNumber = false;
    const int value = arguments.value(index).trimmed().section(u' ', 0, 0).toInt(&isNumber);
    return isNumber ? value : otherwise;
}

ColumnType integerType(int bits, bool isUnsigned)
{
    ColumnType type = ColumnType::of(Kind::Integer);
    type.maximum = std::numeric_limits<std::uint64_t>::max() >> (64 - bits + (isUnsigned ? 0 : 1));
    type.minimum = isUnsigned ? 0 : -std::int64_t(type.maximum) - 1;
    return type;
}

ColumnType decimalType(int precision, int scale)
{
    ColumnType type = ColumnType::of(Kind::Decimal);
    type.precision = precision;
    type.scale = scale;
    return type;
}

ColumnType floatType(int bits, bool allowsInfinity)
{
    ColumnType type = ColumnType::of(Kind::Float);
    type.precision = bits;
    type.allowsInfinity = allowsInfinity;
    return type;
}

ColumnType sizedType(Kind kind, std::int64_t size)
{
    ColumnType type = ColumnType::of(kind);
    if (type.isTime())
        type.scale = int(size);
    else
        type.length = size;
    return type;
}

ColumnType named(ColumnType type, const QString& sql)
{
    type.sql = sql;
    return type;
}

bool hasOneRepresentation(const ColumnType& type)
{
    switch (type.kind) {
    case Kind::Decimal:
        return type.scale != ColumnType::unlimited && !type.approximate;
    case Kind::Float:
    case Kind::Json:
    case Kind::Any:
    case Kind::Other:
        return false;
    default:
        return !type.keepsOffset && !(type.advisory && (type.isTime() || type.kind == Kind::Boolean));
    }
}

QString numberLiteral(const QString& text)
{
    static const QRegularExpression number(R"(\A-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?\z)");
    if (!number.match(text).hasMatch())
        return {};
    // After a minus sign, a bare negative number would start a comment.
    return text.startsWith(u'-') ? u'(' + text + u')' : text;
}

QString outOfRange(const QString& sql, const ColumnType& type)
{
    if (type.kind == Kind::Integer)
        return sql + " NOT BETWEEN " + QString::number(type.minimum) + " AND " + QString::number(type.maximum);
    if (type.precision == ColumnType::unlimited)
        return {};
    const int digits = type.precision - std::max(type.scale, 0);
    const QString bound = digits >= 0 ? u'1' + QString(digits, u'0') : "0." + QString(-digits - 1, u'0') + u'1';
    return u'(' + sql + " >= " + bound + " OR " + sql + " <= -" + bound + u')';
}

int decimalsOf(const ColumnType& type)
{
    if (type.kind == Kind::Integer)
        return 0;
    return type.kind == Kind::Decimal ? type.scale : ColumnType::unlimited;
}

} // namespace mergedesk

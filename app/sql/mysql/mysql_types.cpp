#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"
#include "sql/types.h"

#include <QHash>
#include <QMap>

#include <algorithm>

// The part of the dialect that knows types: their limits, literals and comparisons.
namespace mergedesk {
namespace {

using layout::anyOf;
using layout::call;
using layout::cast;

constexpr int widestDecimal = 65;
constexpr int mostDecimals = 30;
constexpr int finestSecond = 6;

std::optional<ColumnType> mySqlNumber(const QString& name, const DeclaredType& declared)
{
    // boolean is only another name for tinyint(1), which holds up to 127.
    static const QHash<QString, int> integerBits{{"tinyint", 8},    {"boolean", 8}, {"bool", 8},     {"smallint", 16},
                                                 {"mediumint", 24}, {"int", 32},    {"integer", 32}, {"bigint", 64}};
    const bool isUnsigned = declared.name.contains(u"unsigned");
    const bool isFloat = name == u"float" || name == u"double" || name == u"real";
    if (const int bits = integerBits.value(name))
        return integerType(bits, isUnsigned);
    if (name == u"bit")
        return declared.number(0, 1) == 1 ? ColumnType::of(Kind::Boolean)
                                          : integerType(std::clamp(declared.number(0), 1, 64), true);
    ColumnType type = ColumnType::of(Kind::Integer);
    if (name == u"year") {
        type.minimum = 1901;
        type.maximum = 2155;
    } else if (name == u"decimal" || name == u"numeric" || (isFloat && declared.arguments.size() == 2)) {
        type = decimalType(declared.number(0, 10), declared.number(1, 0));
    } else if (isFloat) {
        type = floatType(name == u"float" && declared.number(0, 24) <= 24 ? 24 : 53, false);
    } else {
        return std::nullopt;
    }
    if (isUnsigned)
        type.minimum = 0;
    return type;
}

std::optional<ColumnType> mySqlString(const QString& name, const DeclaredType& declared)
{
    static const QHash<QString, int> lengthBits{{"tiny", 8}, {"", 16}, {"medium", 24}, {"long", 0}};
    const Kind kind = name.endsWith(u"binary") || name.endsWith(u"blob") ? Kind::Binary : Kind::Text;
    if (name == u"char" || name == u"varchar" || name == u"binary" || name == u"varbinary") {
        ColumnType type = sizedType(kind, declared.number(0, 1));
        type.padded = !name.startsWith(u"var");
        return type;
    }
    if (name.endsWith(u"text") || name.endsWith(u"blob")) {
        const int bits = lengthBits.value(name.chopped(4));
        ColumnType type = sizedType(kind, bits == 0 ? ColumnType::unlimited : (std::int64_t(1) << bits) - 1);
        type.unit = ColumnType::Unit::Utf8Bytes;
        return type;
    }
    // Shapes travel in the server's own binary form.
    if (name.startsWith(u"geom") || name.endsWith(u"point") || name.endsWith(u"linestring") ||
        name.endsWith(u"polygon"))
        return ColumnType::of(Kind::Binary);
    return std::nullopt;
}

ColumnType mySqlType(const DeclaredType& declared)
{
    static const QHash<QString, Kind> kinds{{"date", Kind::Date},          {"time", Kind::Time},
                                            {"datetime", Kind::Timestamp}, {"timestamp", Kind::TimestampTz},
                                            {"json", Kind::Json},          {"uuid", Kind::Uuid}};
    const QString name = declared.name.section(u' ', 0, 0);
    if (const auto type = mySqlNumber(name, declared))
        return *type;
    if (const auto type = mySqlString(name, declared))
        return *type;
    ColumnType type = ColumnType::of(kinds.value(name, Kind::Other));
    if (type.isTime() && type.kind != Kind::Date)
        type.scale = declared.number(0, 0);
    if (type.kind == Kind::TimestampTz) {
        type.earliest = "1970-01-01 00:00:01+00:00";
        type.latest = "2038-01-19 03:14:07+00:00";
    }
    return type;
}

/// None where the catalog may have garbled one; the server then judges the values.
QStringList enumLabels(const QString& declared, const Lexicon& lexicon)
{
    QStringList labels;
    for (const Token& token : tokenize(declared, lexicon)) {
        if (token.type == Token::String)
            labels << token.text.mid(1).chopped(1).replace("''", "'");
    }
    return declared.contains(u'?') || declared.contains(u'\\') ? QStringList() : labels;
}

QString inCharacterSet(const QString& sql, const QString& characterSet)
{
    return "CONVERT(" + sql + " USING " + characterSet + u')';
}

QString withoutZone(const QString& moment)
{
    return moment.endsWith(u"+00:00") ? moment.chopped(6) : moment;
}

/// In microseconds; 1 where the type keeps them all.
int timeStep(const ColumnType& type)
{
    int step = 1;
    for (int digits = type.scale; type.isTime() && digits >= 0 && digits < finestSecond; ++digits)
        step *= 10;
    return step;
}

QString lengthMisfit(const QString& sql, const ColumnType& type)
{
    if (type.length == ColumnType::unlimited)
        return {};
    const bool inBytes = type.kind == Kind::Binary || type.unit == ColumnType::Unit::Utf8Bytes;
    const QString value = type.padded && type.kind == Kind::Text ? call("rtrim", {sql}) : sql;
    return call(inBytes ? "octet_length" : "char_length", {value}) + " > " + QString::number(type.length);
}

} // namespace

ColumnType MySqlDialect::parseType(const QString& declared) const
{
    if (declared.startsWith(u"enum", Qt::CaseInsensitive)) {
        ColumnType type = named({}, declared);
        type.labels = enumLabels(declared, m_features.lexicon);
        return type;
    }
    const bool isSet = declared.startsWith(u"set", Qt::CaseInsensitive);
    return named(isSet ? ColumnType::of(Kind::Other) : mySqlType(DeclaredType(declared)), declared.trimmed());
}

QString MySqlDialect::typeName(const ColumnType& type) const
{
    static const QMap<Kind, QString> names{{Kind::Integer, "bigint"},
                                           {Kind::Float, "double"},
                                           {Kind::Boolean, "boolean"},
                                           {Kind::Date, "date"},
                                           {Kind::Time, "time(6)"},
                                           {Kind::Timestamp, "datetime(6)"},
                                           {Kind::TimestampTz, "datetime(6)"},
                                           {Kind::Binary, "longblob"},
                                           {Kind::Uuid, "char(36)"}};
    if (!type.sql.isEmpty())
        return type.sql;
    if (type.kind == Kind::Integer && type.maximum > ColumnType().maximum)
        return "decimal(20,0)";
    if (type.kind == Kind::Decimal) {
        const bool fits = type.precision > 0 && type.precision <= widestDecimal && type.scale >= 0 &&
                          type.scale <= std::min(type.precision, mostDecimals);
        return "decimal(" + QString::number(fits ? type.precision : widestDecimal) + u',' +
               QString::number(fits ? type.scale : mostDecimals) + u')';
    }
    if (type.kind == Kind::Text && type.length > 0 && type.length <= 255)
        return "varchar(" + QString::number(type.length) + u')';
    return names.value(type.kind, "longtext");
}

QString MySqlDialect::declaredType(const ColumnType& type) const
{
    constexpr int longestIndexed = 768;
    if (type.sql.isEmpty() && type.kind == Kind::Text && type.length > 0 && type.length <= longestIndexed)
        return "varchar(" + QString::number(type.length) + u')';
    return type.sql.isEmpty() && type.kind == Kind::Json ? "json" : typeName(type);
}

ColumnType MySqlDialect::looseType(const ColumnType& type) const
{
    if (type.kind == Kind::Other || type.kind == Kind::Json || type.kind == Kind::Uuid)
        return type;
    if (type.kind == Kind::Decimal && type.precision != ColumnType::unlimited) {
        // As many decimals as leave room for the column's own digits, and one more.
        const int decimals =
            std::max(std::min(mostDecimals, widestDecimal - 1 - (type.precision - type.scale)), type.scale);
        return named(ColumnType::of(Kind::Decimal), "decimal(65," + QString::number(decimals) + u')');
    }
    ColumnType loose = ColumnType::of(type.kind == Kind::Integer ? Kind::Decimal : type.kind);
    if (loose.isTime() && loose.kind != Kind::Date)
        loose.scale = finestSecond;
    return named(loose, typeName(loose));
}

QString MySqlDialect::misfit(const QString& sql, const ColumnType& type) const
{
    if (!type.labels.isEmpty()) {
        QStringList labels;
        for (const QString& label : type.labels)
            labels << textLiteral(label);
        return cast(inCharacterSet(sql, "utf8mb4"), "BINARY") + " NOT IN (" + labels.join(u", ") + u')';
    }
    QStringList faults{lengthMisfit(sql, type)};
    if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited)
        faults << sql + " <> " + call("round", {sql, QString::number(decimals)}) << outOfRange(sql, type);
    if (type.kind != Kind::Integer && type.minimum == 0)
        faults << sql + " < 0";
    if (type.kind == Kind::Float && type.precision == 24)
        faults << call("abs", {sql}) + " > 3.4028234663852886e38";
    if (type.kind == Kind::Boolean)
        faults << sql + " NOT IN (0, 1)";
    if (timeStep(type) > 1)
        faults << call("microsecond", {sql}) + " % " + QString::number(timeStep(type)) + " <> 0";
    if (!type.earliest.isEmpty())
        faults << sql + " NOT BETWEEN " + literal(type.earliest, type) + " AND " + literal(type.latest, type);
    return anyOf(faults);
}

QString MySqlDialect::fitted(const QString& sql, const ColumnType& type, Fit fit) const
{
    if (fit == Fit::Exact)
        return sql;
    if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited)
        return call(fit == Fit::Round ? "round" : "truncate", {sql, QString::number(decimals)});
    if (type.length != ColumnType::unlimited && fit == Fit::Truncate)
        return call("left", {sql, QString::number(type.length)});
    const int step = timeStep(type);
    if (step == 1)
        return sql;
    // A cast would round on MySQL and truncate on MariaDB.
    const QString moved = fit == Fit::Round ? sql + " + INTERVAL " + QString::number(step / 2) + " MICROSECOND" : sql;
    return u'(' + moved + " - INTERVAL " + call("microsecond", {moved}) + " % " + QString::number(step) +
           " MICROSECOND)";
}

QString MySqlDialect::unrestorable(const QString& sql, const Column& column) const
{
    // The year 0000 would be read as 2000, and an enumeration's error value is no label.
    const QString& type = column.type.sql;
    if (type.startsWith(u"year") || type.startsWith(u"enum"))
        return sql + " + 0 = 0";
    if (column.collation.isEmpty() || column.collation.startsWith(u"utf8") || column.collation.startsWith(u"latin1_"))
        return {};
    if (column.collation.startsWith(u"ascii_")) // Converting such a byte would fail a statement that writes.
        return "HEX(" + sql + ") REGEXP '^(..)*[89A-F]'";
    return cast(sql, "BINARY") + " <> " + cast(collated(inCharacterSet(sql, "utf8mb4"), column), "BINARY");
}

QString MySqlDialect::selectable(const QString& sql, const ColumnType& type) const
{
    const auto trimmed = [&] {
        return "TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM " + cast(sql, typeName(type)) + "))";
    };
    if (type.kind == Kind::Boolean)
        return "CASE " + sql + " + 0 WHEN 1 THEN 'true' WHEN 0 THEN 'false' END";
    if (type.sql.startsWith(u"bit"))
        return u'(' + sql + " + 0)";
    if (type.kind == Kind::Decimal && type.scale == ColumnType::unlimited && !type.sql.endsWith(u",0)"))
        return trimmed();
    if (type.kind == Kind::TimestampTz && typeName(type) == u"datetime(6)")
        return call("concat", {trimmed(), "'+00:00'"});
    return sql;
}

QString MySqlDialect::literal(const Value& value, const ColumnType& type) const
{
    if (!value)
        return "NULL";
    if (const QString number = numberLiteral(*value); type.isNumber() && !number.isEmpty())
        return type.kind != Kind::Float ? number : cast(number, type.precision == 24 ? "FLOAT" : "DOUBLE");
    if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
        return value->toUpper();
    if (type.kind == Kind::Binary && value->startsWith(u"\\x"))
        return u'X' + textLiteral(value->mid(2));
    if (type.isTime())
        return (type.kind == Kind::Date ? "DATE " : (type.kind == Kind::Time ? "TIME " : "TIMESTAMP ")) +
               textLiteral(withoutZone(*value));
    return textLiteral(*value);
}

QString MySqlDialect::keyEquals(const QString& targetSql, const QString& sourceSql, const Column& /*column*/,
                                bool nullSafe) const
{
    return targetSql + (nullSafe ? " <=> " : " = ") + sourceSql;
}

QString MySqlDialect::differs(const QString& targetSql, const QString& sourceSql, const Column& column) const
{
    const ColumnType& type = column.type;
    const auto inUtf8 = [&](const QString& sql) {
        const bool sameBytes =
            type.kind == Kind::Binary || column.collation.isEmpty() || column.collation.startsWith(u"utf8");
        return sameBytes ? sql : inCharacterSet(sql, "utf8mb4");
    };
    QString target = targetSql;
    QString source = sourceSql;
    if (type.kind == Kind::Float && type.precision == 24) {
        source = cast(source, "FLOAT");
    } else if (type.kind == Kind::Json && !m_mariaDb) {
        source = cast(source, "JSON");
    } else if (type.kind == Kind::Text || type.kind == Kind::Json || type.sql.startsWith(u"set")) {
        // Where one side is binary, so is the comparison.
        target = inUtf8(target);
        source = cast(inUtf8(type.padded ? call("rtrim", {source}) : source), "BINARY");
    }
    return "NOT (" + target + " <=> " + source + u')';
}

QString MySqlDialect::collated(const QString& sql, const Column& column) const
{
    return column.collation.isEmpty()
               ? sql
               : Dialect::collated(inCharacterSet(sql, column.collation.section(u'_', 0, 0)), column);
}

} // namespace mergedesk

#include "sql/layout.h"
#include "sql/predicates.h"
#include "sql/sized_types.h"
#include "sql/sqlserver/sqlserver_dialect.h"

#include <QHash>
#include <QMap>

#include <algorithm>

namespace mergedesk {
namespace {

using layout::anyOf;
using layout::call;
using layout::cast;

constexpr int finestFraction = 7;
constexpr std::int64_t longestNational = 4000;

std::optional<ColumnType> sqlServerString(const DeclaredType& declared)
{
    const QString& name = declared.name;
    const bool isLarge = name == u"text" || name == u"ntext" || name == u"image";
    if (name == u"timestamp" || name == u"rowversion")
        return sizedType(Kind::Binary, 8);
    if (!isLarge && !name.endsWith(u"char") && !name.endsWith(u"binary") && name != u"sysname")
        return std::nullopt;
    ColumnType type = ColumnType::of(name == u"image" || name.endsWith(u"binary") ? Kind::Binary : Kind::Text);
    if (!isLarge)
        type.length = name == u"sysname" ? 128 : (declared.arguments.isEmpty() ? 1 : declared.number(0));
    type.padded = name == u"char" || name == u"nchar" || name == u"binary";
    if (name.startsWith(u'n') || name == u"sysname")
        type.unit = ColumnType::Unit::Utf16Units;
    return type;
}

std::optional<ColumnType> sqlServerNumber(const DeclaredType& declared)
{
    static const QHash<QString, int> integerBits{
        {"tinyint", 8}, {"smallint", 16}, {"int", 32}, {"integer", 32}, {"bigint", 64}};
    const QString& name = declared.name;
    if (const int bits = integerBits.value(name))
        return integerType(bits, bits == 8);
    if (name == u"decimal" || name == u"numeric")
        return decimalType(declared.number(0, 18), declared.number(1, 0));
    if (name == u"money" || name == u"smallmoney")
        return decimalType(name == u"money" ? 19 : 10, 4);
    if (name == u"real" || name == u"float" || name == u"double precision")
        return floatType(name == u"real" || declared.number(0, 53) <= 24 ? 24 : 53, false);
    return std::nullopt;
}

ColumnType sqlServerType(const DeclaredType& declared)
{
    static const QHash<QString, Kind> kinds{{"bit", Kind::Boolean},
                                            {"date", Kind::Date},
                                            {"time", Kind::Time},
                                            {"datetime", Kind::Timestamp},
                                            {"datetime2", Kind::Timestamp},
                                            {"smalldatetime", Kind::Timestamp},
                                            {"datetimeoffset", Kind::TimestampTz},
                                            {"uniqueidentifier", Kind::Uuid},
                                            {"json", Kind::Json}};
    if (const auto type = sqlServerString(declared))
        return *type;
    if (const auto type = sqlServerNumber(declared))
        return *type;
    ColumnType type = ColumnType::of(kinds.value(declared.name, Kind::Other));
    type.keepsOffset = type.kind == Kind::TimestampTz;
    if (declared.name == u"datetime") {
        type.scale = 3;
        type.tick = ColumnType::Tick::ThreeHundredth;
        type.earliest = "1753-01-01 00:00:00";
        type.latest = "9999-12-31 23:59:59.997";
    } else if (declared.name == u"smalldatetime") {
        type.scale = 0;
        type.tick = ColumnType::Tick::Minute;
        type.earliest = "1900-01-01 00:00:00";
        type.latest = "2079-06-06 23:59:00";
    } else if (type.isTime() && type.kind != Kind::Date) {
        type.scale = declared.number(0, finestFraction);
    }
    return type;
}

bool isCalled(const ColumnType& type, QStringView name)
{
    return type.sql.compare(name, Qt::CaseInsensitive) == 0;
}

bool isSpatial(const ColumnType& type)
{
    return isCalled(type, u"geography") || isCalled(type, u"geometry");
}

QString usualSrid(const ColumnType& type)
{
    return isCalled(type, u"geography") ? "4326" : "0";
}

/// Reads well-known text, which may start with "SRID=n;".
QString shapeFrom(const QString& sql, const ColumnType& type)
{
    const QString end = call("CHARINDEX", {"';'", sql});
    const QString srid = "CASE WHEN " + end + " > 5 THEN " + cast(call("SUBSTRING", {sql, "6", end + " - 6"}), "int") +
                         " ELSE " + usualSrid(type) + " END";
    return type.sql.toLower() +
           "::" + call("STGeomFromText", {call("SUBSTRING", {sql, end + " + 1", "2147483647"}), srid});
}

/// The value's bytes, and one more at the end so that the server does not pad the shorter side.
QString exactBytes(const QString& sql, const ColumnType& type)
{
    // One longer than the column, so that a value which is cut still differs.
    const bool isShort = type.length > 0 && type.length < longestNational - 1;
    const auto size = [&](int unit) { return isShort ? QString::number((type.length + 1) * unit) : "max"; };
    if (type.kind == Kind::Binary)
        return cast(sql, "varbinary(" + size(1) + u')') + " + 0x01";
    const QString text = cast(type.padded ? call("RTRIM", {sql}) : sql, "nvarchar(" + size(1) + u')');
    return cast(text, "varbinary(" + size(2) + u')') + " + 0x01";
}

QString lengthFault(const QString& sql, const ColumnType& type)
{
    const QString wide = cast(type.padded && type.kind == Kind::Text ? call("RTRIM", {sql}) : sql, "nvarchar(max)");
    const bool national = type.unit == ColumnType::Unit::Utf16Units;
    const QString stored = type.kind == Kind::Binary ? sql : (national ? wide : cast(wide, "varchar(max)"));
    QStringList faults;
    if (type.length != ColumnType::unlimited)
        faults << call("DATALENGTH", {stored}) + " > " + QString::number(type.length * (national ? 2 : 1));
    if (!type.encoding.isEmpty()) // The cast uses the code page of the value's collation, which is the column's.
        faults << exactBytes(stored, {}) + " <> " + exactBytes(wide, {});
    return anyOf(faults);
}

/// For datetime and smalldatetime, whose cast raises an error beyond their range.
QString oldTimeFault(const QString& sql, const ColumnType& type)
{
    const QString value = cast(sql, "datetime2(7)");
    const QString stored = cast(sql, type.sql);
    // A datetime's .003 stands for .0033333, and either will do.
    return "CASE WHEN " + value + " NOT BETWEEN '" + type.earliest + "' AND '" + type.latest + "' THEN 1 WHEN " +
           value + " NOT IN (" + cast(stored, "datetime2(3)") + ", " + cast(stored, "datetime2(7)") +
           ") THEN 1 ELSE 0 END = 1";
}

class SqlServerTypes final : public SqlTypes {
public:
    using SqlTypes::SqlTypes;

    QString literal(const Value& value, const ColumnType& type) const override
    {
        // A CASE needs one branch with a type.
        if (!value)
            return cast("NULL",
                        typeName(type.kind == Kind::Text || type.kind == Kind::Binary ? looseType(type) : type));
        if (const QString number = numberLiteral(*value); type.isNumber() && !number.isEmpty())
            return type.kind == Kind::Float ? cast(number, type.precision == 24 ? "real" : "float") : number;
        if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
            return *value == u"true" ? "1" : "0";
        if (type.kind == Kind::Binary && isHexText(*value))
            return "0x" + value->mid(2);
        const QString text = dialect.textLiteral(*value);
        if (type.tick != ColumnType::Tick::Scale) // Otherwise the login's language says which number is the month.
            return call("CONVERT", {type.sql, text, "121"});
        if (isSpatial(type))
            return shapeFrom(text, type);
        if (type.kind != Kind::Text && type.kind != Kind::Any)
            return cast(text, typeName(looseType(type)));
        // Beside Unicode text, a varchar column is converted and its index is of no use.
        const bool narrow = !type.sql.isEmpty() && type.unit != ColumnType::Unit::Utf16Units &&
                            std::ranges::all_of(*value, [](QChar letter) { return letter.unicode() < 0x80; });
        return narrow ? text.mid(1) : text;
    }

    ColumnType parseType(const QString& declared) const override
    {
        return named(sqlServerType(DeclaredType(declared)), declared.trimmed());
    }

    QString typeName(const ColumnType& type) const override
    {
        static const QMap<Kind, QString> names{{Kind::Float, "float"},
                                               {Kind::Boolean, "bit"},
                                               {Kind::Date, "date"},
                                               {Kind::Time, "time(7)"},
                                               {Kind::Timestamp, "datetime2(7)"},
                                               {Kind::TimestampTz, "datetimeoffset(7)"},
                                               {Kind::Binary, "varbinary(max)"},
                                               {Kind::Uuid, "uniqueidentifier"}};
        if (!type.sql.isEmpty())
            return type.sql;
        if (type.kind == Kind::Integer && type.maximum <= ColumnType().maximum)
            return type.minimum >= integerType(32).minimum && type.maximum <= integerType(32).maximum ? "int"
                                                                                                      : "bigint";
        if (type.kind == Kind::Integer || type.kind == Kind::Decimal)
            return "decimal" + digitsFor(type);
        const std::int64_t units = type.length * (type.unit == ColumnType::Unit::Characters ? 2 : 1);
        if (type.kind == Kind::Text && units > 0 && units <= longestNational)
            return "nvarchar(" + QString::number(units) + u')';
        if (type.kind == Kind::Binary && type.length > 0 && type.length <= 2 * longestNational)
            return "varbinary(" + QString::number(type.length) + u')';
        return names.value(type.kind, "nvarchar(max)");
    }

    ColumnType looseType(const ColumnType& type) const override
    {
        if (type.kind == Kind::Integer || type.kind == Kind::Decimal)
            return looseDigits(type, "decimal");
        if (type.kind == Kind::Other || type.kind == Kind::Json)
            return type;
        ColumnType loose = parseType(typeName(ColumnType::of(type.kind)));
        loose.padded = type.padded && type.kind == Kind::Text;
        return loose;
    }

    QString misfit(const QString& sql, const ColumnType& type) const override
    {
        if (type.kind == Kind::Text || type.kind == Kind::Binary)
            return lengthFault(sql, type);
        if (type.tick != ColumnType::Tick::Scale)
            return oldTimeFault(sql, type);
        if (type.isTime() && type.scale != ColumnType::unlimited && type.scale < finestFraction)
            return call("DATEPART", {"NANOSECOND", cast(sql, typeName(looseType(type)))}) + " % " +
                   QString::number(stepOfTime(type)) + " <> 0";
        if (type.kind == Kind::Float && type.precision == 24)
            return call("ABS", {sql}) + " > 3.4028234663852886e38";
        if (type.sql.endsWith(u"money", Qt::CaseInsensitive)) {
            const QString bound = isCalled(type, u"money") ? "922337203685477.580" : "214748.364";
            return anyOf({numberMisfit(sql, type), sql + " NOT BETWEEN -" + bound + "8 AND " + bound + u'7'});
        }
        // The bound for 38 whole digits, 10^38, is too large for any number type.
        if (type.kind == Kind::Decimal && type.precision - type.scale == mostDigits)
            return numberMisfit(sql, decimalType(ColumnType::unlimited, 0));
        return numberMisfit(sql, type);
    }

    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override
    {
        if (fit == Fit::Exact)
            return sql;
        // ROUND keeps its operand's type, in which 9.9 cannot become 10.
        if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited)
            return call("ROUND", {cast(sql, typeName(looseType(type))), QString::number(decimals),
                                  fit == Fit::Round ? "0" : "1"});
        if (type.length != ColumnType::unlimited && fit == Fit::Truncate)
            return call("SUBSTRING", {sql, "1", QString::number(type.length)});
        if (!type.isTime() || type.kind == Kind::Date)
            return sql;
        const QString value = cast(sql, typeName(looseType(type)));
        if (fit == Fit::Round || type.tick == ColumnType::Tick::ThreeHundredth)
            return cast(value, typeName(type));
        const QString surplus = call("DATEPART", {"NANOSECOND", value}) + " % " + QString::number(stepOfTime(type));
        const QString cut = call("DATEADD", {"NANOSECOND", "-(" + surplus + u')', value});
        return type.tick == ColumnType::Tick::Minute
                   ? call("DATEADD", {"SECOND", u'-' + call("DATEPART", {"SECOND", value}), cut})
                   : cut;
    }

    QString selectable(const QString& sql, const ColumnType& type) const override
    {
        if (type.kind == Kind::Decimal && type.scale == ColumnType::unlimited) {
            const auto trimmed = [](const QString& text, const QString& letter) {
                return call("REPLACE", {call("RTRIM", {call("REPLACE", {text, letter, "' '"})}), "' '", letter});
            };
            return trimmed(trimmed(cast(cast(sql, typeName(type)), "varchar(48)"), "'0'"), "'.'");
        }
        // A driver converts by the client's code pages, and FreeTDS gives "?" for a byte that those leave undefined.
        if (type.kind == Kind::Text && !type.sql.isEmpty() && type.unit != ColumnType::Unit::Utf16Units) {
            const bool isShort = type.length > 0 && type.length <= longestNational;
            const QString wide = cast(sql, "nvarchar(" + (isShort ? QString::number(type.length) : "max") + u')');
            return type.padded ? call("RTRIM", {wide}) : wide;
        }
        if (isCalled(type, u"sql_variant"))
            return call("CONVERT", {"nvarchar(4000)", sql, "121"});
        if (!isSpatial(type))
            return type.kind == Kind::Other ? cast(sql, "nvarchar(max)") : sql;
        const QString srid = u'(' + sql + ").STSrid";
        return "CASE " + srid + " WHEN " + usualSrid(type) + " THEN '' ELSE 'SRID=' + " + cast(srid, "varchar(12)") +
               " + ';' END + " + cast(sql, "nvarchar(max)");
    }

    QString loadStatement(const TempTable& table) const override
    {
        QStringList names;
        QStringList values;
        for (const Column& column : table.columns) {
            const ColumnType& type = column.type;
            const QString name = u'c' + QString::number(names.size() + 1);
            names << name;
            if (type.tick != ColumnType::Tick::Scale)
                values << call("CONVERT", {type.sql, name, "121"});
            else if (type.sql.endsWith(u"money", Qt::CaseInsensitive)) // Too large a text would end the transaction.
                values << cast(name, "decimal(19,4)");
            else if (isSpatial(type))
                values << "CASE WHEN " + name + " IS NOT NULL THEN " + shapeFrom(name, type) + " END";
            else
                values << name;
        }
        if (values == names)
            return SqlTypes::loadStatement(table);
        return "INSERT INTO " + table.name + " SELECT " + values.join(u", ") + " FROM (VALUES (" +
               QStringList(names.size(), "?").join(u", ") + ")) AS given (" + names.join(u", ") + u')';
    }
};

class SqlServerComparison final : public SqlComparison {
public:
    using SqlComparison::SqlComparison;

    QStringList foldedKey(const QString& sql, const Column& column) const override
    {
        // Older collations give no weight to emoji and many scripts, and most overlook the width of a letter.
        if (column.type.kind != Kind::Text || column.collation.contains(u"_BIN"))
            return {};
        return {cast(sql, "nvarchar(max)") + " COLLATE Latin1_General_100_CI_AI_KS_WS"};
    }

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& /*column*/,
                      bool nullSafe) const override
    {
        // The optimiser knows this very form as one comparison, which it can seek and hash.
        const QString equal = targetSql + " = " + sourceSql;
        return nullSafe ? equalOrBothNull(equal, targetSql, sourceSql) : equal;
    }

    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override
    {
        const ColumnType& type = column.type;
        const auto both = [&](const auto& form) { return form(targetSql) + " = " + form(sourceSql); };
        QString equal = targetSql + " = " + sourceSql;
        if (type.kind == Kind::Text || type.kind == Kind::Binary)
            equal = both([&](const QString& sql) { return exactBytes(sql, type); });
        else if (isSpatial(type))
            equal = both([&](const QString& sql) { return cast(cast(sql, type.sql), "varbinary(max)"); });
        else if (type.kind == Kind::Json || (type.kind == Kind::Other && !isCalled(type, u"sql_variant")))
            equal = both([&](const QString& sql) { return exactBytes(cast(sql, dialect.types().typeName(type)), {}); });
        else if (type.kind == Kind::Other)
            equal = both([&](const QString& sql) { return exactBytes(dialect.types().selectable(sql, type), {}); });
        else if (type.tick == ColumnType::Tick::ThreeHundredth)
            equal = both([](const QString& sql) { return cast(sql, "datetime2(3)"); });
        else if (type.kind == Kind::Float && type.precision == 24)
            equal = targetSql + " = " + cast(sourceSql, "real");
        else if (type.keepsOffset)
            equal += " AND " + both([](const QString& sql) {
                         return call("DATEPART", {"TZOFFSET", cast(sql, "datetimeoffset")});
                     });
        return neitherEqualNorNull(equal, targetSql, sourceSql);
    }
};

} // namespace

std::unique_ptr<SqlTypes> sqlServerTypes(const Dialect& dialect)
{
    return std::make_unique<SqlServerTypes>(dialect);
}

std::unique_ptr<SqlComparison> sqlServerComparison(const Dialect& dialect)
{
    return std::make_unique<SqlServerComparison>(dialect);
}

} // namespace mergedesk

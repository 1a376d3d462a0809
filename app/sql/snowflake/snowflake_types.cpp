#include "sql/layout.h"
#include "sql/predicates.h"
#include "sql/sized_types.h"
#include "sql/snowflake/snowflake_dialect.h"

#include <QHash>
#include <QMap>

namespace mergedesk {
namespace {

using layout::call;
using layout::cast;

ColumnType snowflakeType(const DeclaredType& declared)
{
    static const QHash<QString, Kind> kinds = [] {
        const QMap<Kind, QString> typeNames{
            {Kind::Text, "varchar,char,character,string,text,nvarchar,nchar"},
            {Kind::Decimal, "number,decimal,numeric,int,integer,bigint,smallint,tinyint,byteint"},
            {Kind::Float, "float,float4,float8,double,double precision,real"},
            {Kind::Boolean, "boolean"},
            {Kind::Date, "date"},
            {Kind::Time, "time"},
            {Kind::Timestamp, "timestamp,timestamp_ntz,datetime"},
            {Kind::TimestampTz, "timestamp_tz,timestamp_ltz"},
            {Kind::Binary, "binary,varbinary"},
            {Kind::Json, "variant,object,array"}};
        QHash<QString, Kind> all;
        for (const auto& [kind, names] : typeNames.asKeyValueRange()) {
            for (const QString& name : names.split(u','))
                all.insert(name, kind);
        }
        return all;
    }();
    const Kind kind = kinds.value(declared.name, Kind::Other);
    if (kind == Kind::Decimal)
        return digitsType(declared.number(0, mostDigits), declared.number(1, 0));
    if (kind == Kind::Float)
        return floatType(53, true);
    if (kind == Kind::Text || kind == Kind::Binary) {
        const bool single = declared.name.startsWith(u"char") || declared.name == u"nchar";
        return sizedType(kind, declared.number(0, single ? 1 : ColumnType::unlimited));
    }
    ColumnType type = ColumnType::of(kind);
    if (type.isTime() && kind != Kind::Date)
        type.scale = declared.number(0, 9);
    type.keepsOffset = declared.name == u"timestamp_tz";
    return type;
}

bool isShape(const ColumnType& type)
{
    return type.sql.startsWith(u"GEO", Qt::CaseInsensitive);
}

QString zoneText(const QString& sql)
{
    return call("TO_CHAR", {cast(sql, "TIMESTAMP_TZ(9)"), "'TZH:TZM'"});
}

class SnowflakeTypes final : public SqlTypes {
public:
    using SqlTypes::SqlTypes;

    QString literal(const Value& value, const ColumnType& type) const override
    {
        if (!value)
            return "NULL";
        if (type.kind == Kind::Float)
            return cast(dialect.textLiteral(QString(*value).replace("Infinity", "inf")), "DOUBLE");
        if (const QString number = numberLiteral(*value); type.isNumber() && !number.isEmpty())
            return number;
        if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
            return value->toUpper();
        if (type.kind == Kind::Binary)
            return call("TO_BINARY", {dialect.textLiteral(value->mid(2)), "'HEX'"});
        const QString text = dialect.textLiteral(*value);
        if (const QString sql = parsed(text, type); !sql.isEmpty())
            return sql;
        return type.isTime() ? cast(text, typeName(looseType(type))) : text;
    }

    ColumnType parseType(const QString& declared) const override
    {
        return named(snowflakeType(DeclaredType(declared)), declared.trimmed());
    }

    QString typeName(const ColumnType& type) const override
    {
        static const QMap<Kind, QString> names{{Kind::Float, "DOUBLE"},
                                               {Kind::Boolean, "BOOLEAN"},
                                               {Kind::Date, "DATE"},
                                               {Kind::Time, "TIME(9)"},
                                               {Kind::Timestamp, "TIMESTAMP_NTZ(9)"},
                                               {Kind::TimestampTz, "TIMESTAMP_TZ(9)"},
                                               {Kind::Binary, "BINARY"},
                                               {Kind::Uuid, "VARCHAR(36)"}};
        if (!type.sql.isEmpty())
            return type.sql;
        if (type.kind == Kind::Integer || type.kind == Kind::Decimal)
            return "NUMBER" + digitsFor(type);
        const bool sized = type.kind == Kind::Text && type.length > 0 && type.length <= 1 << 24;
        return sized ? "VARCHAR(" + QString::number(type.length) + u')' : names.value(type.kind, "VARCHAR");
    }

    ColumnType looseType(const ColumnType& type) const override
    {
        if (type.kind == Kind::Integer || type.kind == Kind::Decimal)
            return looseDigits(type, "NUMBER");
        if (type.kind == Kind::Other || type.kind == Kind::Json || type.sql.isEmpty())
            return type;
        const DeclaredType declared(type.sql);
        return parseType(type.kind == Kind::Text ? "VARCHAR" : declared.bare);
    }

    QString misfit(const QString& sql, const ColumnType& type) const override
    {
        if (type.length != ColumnType::unlimited)
            return call("LENGTH", {sql}) + " > " + QString::number(type.length);
        if (stepOfTime(type) > 1)
            return sql + " <> " + cast(sql, typeName(type));
        // The bound for 38 whole digits, 10^38, is too large for any number type.
        const bool unbounded = type.kind == Kind::Decimal && type.precision - type.scale == mostDigits;
        return numberMisfit(sql, unbounded ? decimalType(ColumnType::unlimited, 0) : type);
    }

    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override
    {
        if (fit == Fit::Exact)
            return sql;
        if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited)
            return call(fit == Fit::Round ? "ROUND" : "TRUNC", {sql, QString::number(decimals)});
        if (type.length != ColumnType::unlimited && fit == Fit::Truncate)
            return call("LEFT", {sql, QString::number(type.length)});
        const std::int64_t step = stepOfTime(type);
        if (step == 1)
            return sql;
        // A cast cuts the fraction off.
        return cast(fit == Fit::Round ? call("DATEADD", {"NANOSECOND", QString::number(step / 2), sql}) : sql,
                    typeName(type));
    }

    QString selectable(const QString& sql, const ColumnType& type) const override
    {
        const auto trimmed = [](const QString& text) { return call("RTRIM", {call("RTRIM", {text, "'0'"}), "'.'"}); };
        if (type.kind == Kind::Decimal && type.scale == ColumnType::unlimited)
            return trimmed(cast(cast(sql, typeName(type)), "VARCHAR"));
        // The driver drops offsets, and the fractions of times. TZH:TZM writes Z for UTC.
        if (type.kind == Kind::TimestampTz) {
            const QString shown = type.keepsOffset ? sql : call("CONVERT_TIMEZONE", {"'UTC'", sql});
            return trimmed(call("TO_CHAR", {shown, "'YYYY-MM-DD HH24:MI:SS.FF9'"})) + " || " +
                   (type.keepsOffset ? call("REPLACE", {zoneText(sql), "'Z'", "'+00:00'"}) : "'+00:00'");
        }
        if (type.kind == Kind::Time)
            return trimmed(call("TO_CHAR", {sql, "'HH24:MI:SS.FF9'"}));
        if (type.kind == Kind::Json && !type.sql.isEmpty())
            return call("TO_JSON", {sql});
        return isShape(type) ? call("ST_ASEWKT", {sql}) : sql;
    }

    QString loadStatement(const TempTable& table) const override
    {
        QStringList values;
        bool plain = true;
        for (const Column& column : table.columns) {
            const QString name = "column" + QString::number(values.size() + 1);
            const QString value = parsed(name, column.type);
            plain = plain && value.isEmpty();
            values << (value.isEmpty() ? name : value);
        }
        // The driver uploads a large array for the plain form to a stage, and the server loads it from there.
        if (plain)
            return SqlTypes::loadStatement(table);
        return "INSERT INTO " + table.name + " SELECT " + values.join(u", ") + " FROM VALUES (" +
               QStringList(values.size(), "?").join(u", ") + u')';
    }

private:
    /// Canonical text, as a value of the type. Empty where the server converts it by itself.
    QString parsed(const QString& sql, const ColumnType& type) const
    {
        if (type.kind == Kind::Json && !type.sql.isEmpty())
            return cast(call("PARSE_JSON", {sql}), typeName(type));
        return isShape(type) ? call("TO_" + type.sql.toUpper(), {sql}) : QString();
    }
};

class SnowflakeComparison final : public SqlComparison {
public:
    using SqlComparison::SqlComparison;

    QStringList foldedKey(const QString& sql, const Column& column) const override
    {
        if (column.type.kind != Kind::Text || column.collation.isEmpty())
            return {};
        return {call("COLLATE", {call("TRIM", {sql}), "'en-ci-ai'"})};
    }

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& /*column*/,
                      bool nullSafe) const override
    {
        return nullSafe ? call("EQUAL_NULL", {targetSql, sourceSql}) : targetSql + " = " + sourceSql;
    }

    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override
    {
        const auto distinct = [&](const auto& form) {
            return "NOT " + call("EQUAL_NULL", {form(targetSql), form(sourceSql)});
        };
        if (!column.collation.isEmpty())
            return distinct([](const QString& sql) { return call("COLLATE", {sql, "'utf8'"}); });
        if (isShape(column.type))
            return distinct([](const QString& sql) { return call("ST_ASEWKB", {sql}); });
        const QString plain = distinct([](const QString& sql) { return sql; });
        return column.type.keepsOffset ? layout::anyOf({plain, distinct(zoneText)}) : plain;
    }

    QString collated(const QString& sql, const Column& column) const override
    {
        return column.collation.isEmpty() ? sql : layout::call("COLLATE", {sql, column.collation});
    }
};

} // namespace

std::unique_ptr<SqlTypes> snowflakeTypes(const Dialect& dialect)
{
    return std::make_unique<SnowflakeTypes>(dialect);
}

std::unique_ptr<SqlComparison> snowflakeComparison(const Dialect& dialect)
{
    return std::make_unique<SnowflakeComparison>(dialect);
}

} // namespace mergedesk

#include "sql/layout.h"
#include "sql/postgresql/postgresql_dialect.h"
#include "sql/types.h"

#include <QHash>
#include <QMap>

namespace mergedesk {
namespace {

using layout::anyOf;
using layout::call;
using layout::cast;

constexpr int microseconds = 6;

bool isCitext(const QString& name)
{
    return name == u"citext" || name.endsWith(u".citext");
}

/// Whether it is text, varchar or char, as opposed to an enumeration or an extension's type.
bool isPlainText(const ColumnType& type)
{
    return type.kind == Kind::Text && type.labels.isEmpty() && !isCitext(type.sql);
}

std::optional<ColumnType> postgreSqlText(const DeclaredType& declared)
{
    const QString& name = declared.name;
    ColumnType type = sizedType(Kind::Text, declared.number(0));
    if (name == u"character" || name == u"char" || name == u"bpchar") {
        type.length = declared.number(0, name == u"bpchar" ? ColumnType::unlimited : 1);
        type.padded = true;
    } else if (name == u"name" || name == u"\"char\"") {
        type.length = name == u"name" ? 63 : 1;
        type.unit = ColumnType::Unit::Utf8Bytes;
    } else if (name != u"text" && name != u"varchar" && name != u"character varying" && !isCitext(name)) {
        return std::nullopt;
    }
    return type;
}

std::optional<ColumnType> postgreSqlNumber(const DeclaredType& declared)
{
    static const QHash<QString, int> integerBits{
        {"smallint", 16}, {"int2", 16},   {"smallserial", 16}, {"integer", 32}, {"int", 32},
        {"int4", 32},     {"serial", 32}, {"bigint", 64},      {"int8", 64},    {"bigserial", 64}};
    const QString& name = declared.name;
    if (const int bits = integerBits.value(name))
        return integerType(bits);
    if (name == u"real" || name == u"float4")
        return floatType(24, true);
    if (name == u"double precision" || name == u"float8" || name == u"float")
        return floatType(declared.number(0, 53) <= 24 ? 24 : 53, true);
    if ((name != u"numeric" && name != u"decimal") || declared.number(1, 0) < 0)
        return std::nullopt;
    const bool unlimited = declared.arguments.isEmpty();
    ColumnType type = decimalType(declared.number(0), unlimited ? ColumnType::unlimited : declared.number(1, 0));
    type.allowsInfinity = unlimited;
    type.keepsScale = unlimited;
    return type;
}

ColumnType postgreSqlType(const DeclaredType& declared)
{
    static const QHash<QString, Kind> kinds{{"boolean", Kind::Boolean},
                                            {"bool", Kind::Boolean},
                                            {"date", Kind::Date},
                                            {"time", Kind::Time},
                                            {"time without time zone", Kind::Time},
                                            {"timestamp", Kind::Timestamp},
                                            {"timestamp without time zone", Kind::Timestamp},
                                            {"timestamptz", Kind::TimestampTz},
                                            {"timestamp with time zone", Kind::TimestampTz},
                                            {"bytea", Kind::Binary},
                                            {"uuid", Kind::Uuid},
                                            {"json", Kind::Json},
                                            {"jsonb", Kind::Json}};
    if (const auto type = postgreSqlText(declared))
        return *type;
    if (const auto type = postgreSqlNumber(declared))
        return *type;
    ColumnType type = ColumnType::of(kinds.value(declared.name, Kind::Other));
    if (type.isTime() && type.kind != Kind::Date)
        type.scale = declared.number(0, microseconds);
    type.allowsInfinity = type.isTime() && type.kind != Kind::Time;
    type.allowsWideYears = type.allowsInfinity;
    type.longestTime = type.kind == Kind::Time ? 24 * 60 * 60 : 0;
    static const QStringList mayBeEmpty{"bit varying", "varbit", "hstore", "ltree", "tsquery", "tsvector", "xml"};
    type.allowsEmpty = mayBeEmpty.contains(declared.name.section(u'.', -1));
    return type;
}

QString elementOf(const QString& arrayType)
{
    return arrayType.endsWith(u"[]") ? arrayType.chopped(2) : QString();
}

class PostgreSqlTypes final : public SqlTypes {
public:
    using SqlTypes::SqlTypes;

    QString literal(const Value& value, const ColumnType& type) const override
    {
        // An explicit cast would cut the value to a length or scale, so the type goes without them.
        const bool exact = type.kind == Kind::Integer || type.kind == Kind::Float;
        const QString sqlType = typeName(exact ? type : looseType(type));
        if (!value)
            return cast("NULL", sqlType);
        if (const QString number = numberLiteral(*value);
            type.isNumber() && type.kind != Kind::Float && !number.isEmpty())
            return number;
        if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
            return value->toUpper();
        return sqlType == u"text" ? dialect.textLiteral(*value) : cast(dialect.textLiteral(*value), sqlType);
    }

    ColumnType parseType(const QString& declared) const override
    {
        ColumnType type = named(postgreSqlType(DeclaredType(declared)), declared.trimmed());
        if (type.kind == Kind::Integer && type.sql.endsWith(u"serial", Qt::CaseInsensitive))
            type.sql = type.sql.size() > 6 ? type.sql.chopped(6) + "int" : "integer";
        type.allowsNul = type.kind == Kind::Binary;
        return type;
    }

    QString typeName(const ColumnType& type) const override
    {
        static const QMap<Kind, QString> names{{Kind::Integer, "bigint"},
                                               {Kind::Decimal, "numeric"},
                                               {Kind::Float, "double precision"},
                                               {Kind::Boolean, "boolean"},
                                               {Kind::Date, "date"},
                                               {Kind::Time, "time"},
                                               {Kind::Timestamp, "timestamp"},
                                               {Kind::TimestampTz, "timestamptz"},
                                               {Kind::Binary, "bytea"},
                                               {Kind::Uuid, "uuid"},
                                               {Kind::Json, "json"}};
        if (!type.sql.isEmpty())
            return type.sql;
        if (type.kind == Kind::Integer && type.maximum > ColumnType().maximum)
            return "numeric";
        return names.value(type.kind, "text");
    }

    QString declaredType(const ColumnType& type) const override
    {
        constexpr int mostDigits = 1000;
        constexpr int asGoodAsUnlimited = 65'535;
        const auto within = [&](int bits) {
            return type.minimum >= integerType(bits).minimum && type.maximum <= integerType(bits).maximum;
        };
        if (!type.sql.isEmpty())
            return type.sql;
        if (type.kind == Kind::Integer && within(32))
            return within(16) ? "smallint" : "integer";
        if (type.kind == Kind::Decimal && type.scale >= 0 && type.scale <= type.precision &&
            type.precision <= mostDigits)
            return "numeric(" + QString::number(type.precision) + u',' + QString::number(type.scale) + u')';
        if (type.kind == Kind::Float && type.precision == std::numeric_limits<float>::digits)
            return "real";
        if (type.kind == Kind::Text && type.length > 0 && type.length < asGoodAsUnlimited)
            return (type.padded ? "char(" : "varchar(") + QString::number(type.length) + u')';
        return typeName(type);
    }

    ColumnType looseType(const ColumnType& type) const override
    {
        if (type.kind == Kind::Float)
            return parseType("double precision");
        if (type.isNumber())
            return parseType("numeric");
        if (isPlainText(type))
            return parseType(type.padded ? "bpchar" : "text");
        if (type.kind == Kind::Text)
            return type;

        const DeclaredType declared(typeName(type));
        QString loose = declared.bare;
        if (const QString element = elementOf(type.sql); !element.isEmpty()) {
            // Integers and floats refuse what they cannot hold by themselves.
            const ColumnType inner = parseType(element);
            const bool strict = inner.kind == Kind::Integer || inner.kind == Kind::Float;
            loose = (strict ? element : typeName(looseType(inner))) + "[]";
        } else if (declared.name == u"bit") {
            loose = "bit varying";
        } else if (declared.name.startsWith(u"interval ")) {
            loose = "interval";
        } else if (declared.name == u"money") {
            loose = "numeric";
        }
        return type.kind == Kind::Other ? named(type, loose) : parseType(loose);
    }

    QString misfit(const QString& sql, const ColumnType& type) const override
    {
        if (!type.labels.isEmpty()) {
            QStringList labels;
            for (const QString& label : type.labels)
                labels << dialect.textLiteral(label);
            return cast(sql, "text") + " NOT IN (" + labels.join(u", ") + u')';
        }
        if (type.kind == Kind::Text && type.length != ColumnType::unlimited) {
            const QString text = type.padded ? call("rtrim", {cast(sql, "text")}) : cast(sql, "text");
            return call(type.unit == ColumnType::Unit::Characters ? "char_length" : "octet_length", {text}) + " > " +
                   QString::number(type.length);
        }
        if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited) {
            const QString number = cast(sql, "numeric");
            const QString breaks =
                anyOf({number + " <> " + call("round", {number, QString::number(decimals)}), outOfRange(sql, type)});
            return type.kind == Kind::Integer ? breaks : u'(' + breaks + " AND " + number + " <> 'NaN')";
        }
        if (type.kind == Kind::Float && type.precision == 24) {
            const QString size = call("abs", {cast(sql, "double precision")});
            return u'(' + size + " NOT BETWEEN 1e-45 AND 3.4028235e38 AND " + size + " NOT IN (0, 'Infinity', 'NaN'))";
        }
        if (type.isTime() && type.scale != ColumnType::unlimited && type.scale < microseconds)
            return sql + " <> " + cast(sql, typeName(type));
        return type.kind == Kind::Other ? otherMisfit(sql, type) : QString();
    }

    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override
    {
        if (fit == Fit::Exact)
            return sql;
        if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited)
            return call(fit == Fit::Round ? "round" : "trunc", {cast(sql, "numeric"), QString::number(decimals)});
        if (type.kind == Kind::Text && type.length != ColumnType::unlimited && fit == Fit::Truncate)
            return call("left", {cast(sql, "text"), QString::number(type.length)});
        if (!type.isTime() || type.scale == ColumnType::unlimited || type.scale >= microseconds)
            return sql;
        if (fit == Fit::Round)
            return cast(sql, typeName(type));
        const QString step = u'1' + QString(microseconds - type.scale, u'0');
        return u'(' + sql + " - " + cast("extract(microseconds FROM " + sql + u')', "integer") + " % " + step +
               " * interval '1 microsecond')";
    }

    QString selectable(const QString& sql, const ColumnType& type) const override
    {
        return type.sql == u"money" ? cast(sql, "numeric") : sql;
    }

    QString unrestorable(const QString& sql, const Column& column) const override
    {
        const ColumnType& type = column.type;
        if (type.kind == Kind::Float)
            return cast(sql, "text") + " = '-0'";
        if (type.padded && type.length == ColumnType::unlimited)
            return call("octet_length", {sql}) + " <> " + call("octet_length", {cast(sql, "text")});
        return {};
    }

private:
    /// misfit() for the types that only the server can read.
    QString otherMisfit(const QString& sql, const ColumnType& type) const
    {
        if (looseType(type).sql == type.sql && !type.sql.startsWith(u"bit"))
            return {};
        if (const QString element = elementOf(type.sql); !element.isEmpty()) {
            const QString inner = misfit("element", parseType(element));
            return inner.isEmpty()
                       ? inner
                       : "EXISTS (SELECT FROM unnest(" + sql + ") AS elements (element) WHERE " + inner + u')';
        }
        const DeclaredType declared(type.sql);
        if (declared.name == u"bit")
            return call("length", {sql}) + " <> " + QString::number(declared.number(0, 1));
        if (declared.name == u"bit varying" && !declared.arguments.isEmpty())
            return call("length", {sql}) + " > " + declared.arguments[0];
        if (declared.name.startsWith(u"interval") || declared.name.startsWith(u"time"))
            return sql + " <> " + cast(sql, type.sql);
        if (declared.name != u"money" && declared.name != u"numeric")
            return {};
        // Money, or a numeric that rounds to tens or hundreds. The cast would raise an error beyond the range.
        const int digits = declared.name == u"money" ? 16 : declared.number(0) - declared.number(1);
        const QString number = cast(sql, "numeric");
        const QString rounded = declared.name == u"money"
                                    ? cast(cast(number, "money"), "numeric")
                                    : call("round", {number, QString::number(declared.number(1))});
        return "CASE WHEN " + outOfRange(number, decimalType(digits, 0)) + " THEN true ELSE " + number + " <> " +
               rounded + " END";
    }
};

class PostgreSqlComparison final : public SqlComparison {
public:
    using SqlComparison::SqlComparison;

    QStringList foldedKey(const QString& sql, const Column& column) const override
    {
        // Only ICU's nondeterministic collations call different texts equal.
        if (column.type.kind != Kind::Text || column.bytesDecide || column.collation.isEmpty() ||
            !isPlainText(column.type))
            return {};
        const QString upper = "upper(rtrim(" + cast(sql, "text") + R"() COLLATE "und-x-icu"))";
        return {call("regexp_replace",
                     {"normalize(" + upper + ", NFD)", dialect.textLiteral(R"([\u0300-\u036f])"), "''", "'g'"})};
    }

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override
    {
        const ColumnType& type = column.type;
        const bool narrows = type.sql == u"money" || (type.kind == Kind::Float && type.precision == 24);
        const QString source = narrows ? cast(sourceSql, type.sql) : sourceSql;
        const QString equal = targetSql + " = " + source;
        if (!nullSafe)
            return equal;
        // An index can serve the first half and a hash the second. Arrays compare their NULLs as equal, but are slow.
        const QString element = type.kind == Kind::Integer
                                    ? "bigint"
                                    : (narrows ? type.sql : dialect.types().typeName(dialect.types().looseType(type)));
        const QString standIn = type.isNumber() ? "'0'" : isPlainText(type) ? "''" : "";
        const auto hashable = [&](const QString& sql) -> QString {
            return standIn.isEmpty() ? "ARRAY[" + cast(sql, element) + u']'
                                     : layout::call("COALESCE", {cast(sql, element), standIn});
        };
        return u'(' + equal + " OR " + targetSql + " IS NULL AND " + sourceSql + " IS NULL) AND " +
               hashable(targetSql) + " = " + hashable(source);
    }

    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override
    {
        const ColumnType& type = column.type;
        const auto distinct = [](const QString& one, const QString& other) {
            return one + " IS DISTINCT FROM " + other;
        };
        const auto distinctText = [&](const QString& source) {
            return distinct(cast(targetSql, "text") + " COLLATE \"C\"", cast(source, "text"));
        };
        if (type.kind == Kind::Other) {
            // Some types have no =, and for others it ignores a difference: two boxes are equal if their areas are. The
            // cast can truncate a value.
            const QString cut = dialect.types().misfit(sourceSql, type);
            const QString changed = distinctText(cast(sourceSql, dialect.types().typeName(type)));
            return cut.isEmpty() ? changed : "CASE WHEN " + cut + " THEN true ELSE " + changed + " END";
        }
        if (type.kind == Kind::Json)
            return dialect.types().typeName(type) == u"jsonb" ? distinct(targetSql, cast(sourceSql, "jsonb"))
                                                              : distinctText(sourceSql);
        if (type.kind == Kind::Float && type.precision == 24)
            return distinct(targetSql, cast(sourceSql, "real"));
        if (type.kind == Kind::Text && (type.padded || !isPlainText(type) || !column.collation.isEmpty()))
            return distinctText(type.padded ? cast(sourceSql, "bpchar") : sourceSql);
        return distinct(targetSql, sourceSql);
    }
};

} // namespace

std::unique_ptr<SqlTypes> postgreSqlTypes(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlTypes>(dialect);
}

std::unique_ptr<SqlComparison> postgreSqlComparison(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlComparison>(dialect);
}

} // namespace mergedesk

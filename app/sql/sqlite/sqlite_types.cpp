#include "sql/layout.h"
#include "sql/sqlite/sqlite_dialect.h"
#include "sql/types.h"
#include "values/error.h"

#include <QHash>
#include <QMap>
#include <QRegularExpression>

namespace mergedesk {
namespace {

bool hasTextAffinity(const QString& name)
{
    return !name.contains(u"int") && (name.contains(u"char") || name.contains(u"clob") || name.contains(u"text"));
}

std::optional<ColumnType> sqliteInteger(const QString& name)
{
    static const QRegularExpression integer(
        R"(\A(unsigned )?(tiny|small|medium|big ?)?int(eger|[248]|64)?( unsigned)?\z)");
    const QRegularExpressionMatch match = integer.match(name);
    if (!match.hasMatch())
        return std::nullopt;
    static const QHash<QString, int> widths{{"tiny", 8}, {"small", 16}, {"medium", 24}};
    const int bits = widths.value(match.captured(2), 64);
    const bool isUnsigned = name.contains(u"unsigned");
    ColumnType type = integerType(bits, isUnsigned && bits < 64);
    if (isUnsigned)
        type.minimum = 0;
    if (bits == 8)
        type.maximum = 255; // Some servers' tinyint is signed and others' is not.
    return type;
}

ColumnType sqliteType(const DeclaredType& declared)
{
    static const QHash<QString, Kind> kinds{{"boolean", Kind::Boolean},
                                            {"bool", Kind::Boolean},
                                            {"date", Kind::Date},
                                            {"time", Kind::Time},
                                            {"datetime", Kind::Timestamp},
                                            {"datetime2", Kind::Timestamp},
                                            {"timestamp", Kind::Timestamp},
                                            {"timestamp without time zone", Kind::Timestamp},
                                            {"timestamptz", Kind::TimestampTz},
                                            {"timestamp with time zone", Kind::TimestampTz},
                                            {"blob", Kind::Binary},
                                            {"binary", Kind::Binary},
                                            {"varbinary", Kind::Binary},
                                            {"bytea", Kind::Binary},
                                            {"json", Kind::Json}};
    const QString& name = declared.name;
    if (const auto type = sqliteInteger(name))
        return *type;
    if (hasTextAffinity(name))
        return sizedType(Kind::Text, declared.number(0));
    if (name == u"decimal" || name == u"numeric" || name == u"number" || name == u"money") {
        const bool limited = declared.number(0) > 0 && declared.number(1, 0) >= 0;
        return limited ? decimalType(declared.number(0), declared.number(1, 0)) : ColumnType::of(Kind::Decimal);
    }
    if (name == u"real" || name.startsWith(u"float") || name.startsWith(u"double"))
        return floatType(53, true);
    const Kind kind = kinds.value(name, Kind::Any);
    return kind == Kind::Any ? ColumnType::of(kind) : sizedType(kind, declared.number(0));
}

/// Numeric text as a number, or a number as text.
QString otherRepresentation(const QString& sql)
{
    const QString number = layout::cast(sql, "NUMERIC");
    return "CASE typeof(" + sql + ") WHEN 'text' THEN iif(" + layout::cast(number, "TEXT") + " = " + sql + ", " +
           number + ", " + sql + ") WHEN 'blob' THEN " + sql + " ELSE " + layout::cast(sql, "TEXT") + " END";
}

QString surplusDecimals(const QString& sql, int scale)
{
    const QString rounded = layout::call("round", {sql, QString::number(scale)});
    // From five decimals on, round() can be a last bit away from the nearest REAL.
    const QString moves = scale < 5 ? rounded + " <> " + sql : "abs(" + rounded + " / " + sql + " - 1) > 3e-16";
    return "(typeof(" + sql + ") = 'real' AND " + moves + u')';
}

/// SQLite computes times in milliseconds, so a value that needs finer rounding stays as it is, for misfit() to name.
QString fittedTime(const QString& sql, const ColumnType& type, Fit fit)
{
    using layout::call;
    if (fit == Fit::Round && type.scale >= 3)
        return sql;
    const QString format = type.kind == Kind::Time ? "'%H:%M:%f'" : "'%Y-%m-%d %H:%M:%f'";
    const QString half = "'+0." + QString(type.scale, u'0') + "5 seconds'";
    const QString time = fit == Fit::Round ? call("strftime", {format, sql, half}) : sql;
    const QString point = call("instr", {time, "'.'"});
    const QString cut = call("substr", {time, "1", point + " + " + QString::number(type.scale)});
    return call("iif", {point, "rtrim(rtrim(" + cut + ", '0'), '.')", time});
}

class SqliteTypes final : public SqlTypes {
public:
    using SqlTypes::SqlTypes;

    QString literal(const Value& value, const ColumnType& type) const override
    {
        if (!value)
            return "NULL";
        if (const QString number = numberLiteral(*value); type.isNumber() && !number.isEmpty())
            return number;
        if (type.kind == Kind::Float && *value == u"NaN")
            throw InvalidError(Tr::tr("SQLite cannot store NaN."));
        if (type.kind == Kind::Float && value->endsWith(u"Infinity"))
            return value->startsWith(u'-') ? "(-9e999)" : "9e999";
        if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
            return *value == u"true" ? "1" : "0";
        if (type.kind == Kind::Binary && value->startsWith(u"\\x"))
            return u'x' + dialect.textLiteral(value->mid(2));
        if (type.kind == Kind::Any && QString::number(value->toLongLong()) == *value)
            return numberLiteral(*value);
        return dialect.textLiteral(*value);
    }

    ColumnType parseType(const QString& declared) const override
    {
        // Outside a STRICT table the word ANY would convert numbers, so temporary tables must not repeat it.
        const DeclaredType parsed(declared);
        ColumnType type = named(sqliteType(parsed), parsed.name == u"any" ? QString() : declared.trimmed());
        type.advisory = true;
        return type;
    }

    QString typeName(const ColumnType& type) const override
    {
        static const QMap<Kind, QString> names{{Kind::Integer, "INTEGER"},    {Kind::Decimal, "NUMERIC"},
                                               {Kind::Float, "REAL"},         {Kind::Boolean, "BOOLEAN"},
                                               {Kind::Date, "DATE"},          {Kind::Time, "TIME"},
                                               {Kind::Timestamp, "DATETIME"}, {Kind::TimestampTz, "TIMESTAMPTZ"},
                                               {Kind::Binary, "BLOB"},        {Kind::Any, ""}};
        return type.sql.isEmpty() ? names.value(type.kind, "TEXT") : type.sql;
    }

    ColumnType looseType(const ColumnType& type) const override
    {
        return parseType(type.kind == Kind::Integer ? "NUMERIC" : DeclaredType(typeName(type)).bare);
    }

    QString misfit(const QString& sql, const ColumnType& type) const override
    {
        using namespace layout;
        const QString tooLong =
            type.length == ColumnType::unlimited ? QString() : "length(" + sql + ") > " + QString::number(type.length);
        const auto givenAnd = [&](const QString& predicate) {
            return u'(' + sql + " IS NOT NULL AND " + predicate + u')';
        };
        // Beside a CAST, numeric text is compared as that number.
        const QString number = cast(sql, "NUMERIC");
        switch (type.kind) {
        case Kind::Text:
        case Kind::Binary:
            return tooLong;
        case Kind::Integer:
            return anyOf({sql + " <> " + cast(sql, "INTEGER"), outOfRange(number, type)});
        case Kind::Decimal:
            if (type.scale == ColumnType::unlimited)
                return sql + " <> " + number;
            return anyOf({sql + " <> " + number, surplusDecimals(number, type.scale), outOfRange(number, type)});
        case Kind::Float:
            return sql + " <> " + number;
        case Kind::Boolean:
            return anyOf({sql + " <> " + number, number + " NOT IN (0, 1)"});
        case Kind::Date:
            return sql + " IS NOT date(" + sql + ", '+0 days')";
        case Kind::Time:
        case Kind::Timestamp:
        case Kind::TimestampTz:
            if (type.scale == ColumnType::unlimited)
                return givenAnd("julianday(" + sql + ") IS NULL");
            return anyOf({givenAnd("julianday(" + sql + ") IS NULL"),
                          sql + " GLOB '*:[0-9][0-9]." + QString("[0-9]").repeated(type.scale + 1) + "*'"});
        case Kind::Json:
            return givenAnd("NOT json_valid(" + sql + u')');
        default:
            return {};
        }
    }

    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override
    {
        using layout::call;
        if (fit == Fit::Truncate && type.kind == Kind::Text && type.length != ColumnType::unlimited)
            return call("substr", {sql, "1", QString::number(type.length)});
        if (fit != Fit::Exact && type.scale >= 0 && (type.kind == Kind::Time || type.kind == Kind::Timestamp))
            return fittedTime(sql, type, fit);
        if (fit == Fit::Exact || decimalsOf(type) == ColumnType::unlimited)
            return sql;
        const QString decimals = QString::number(decimalsOf(type));
        QString result = call("round", {sql, decimals});
        if (fit == Fit::Truncate) {
            // Scaling up and cutting would turn 1.15 into 1.14.
            const QString back = call("round", {result + " - sign(" + sql + ") * 1e-" + decimals, decimals});
            result = call("iif", {"abs(" + result + ") > abs(" + sql + u')', back, result});
        }
        return call("iif", {"typeof(" + sql + ") = 'real'", result, sql});
    }

    QString unrestorable(const QString& sql, const Column& column) const override
    {
        using layout::anyOf;
        const auto stored = [&](const QString& storage, const QString& condition = {}) -> QString {
            return "(typeof(" + sql + ") = '" + storage + u'\'' +
                   (condition.isEmpty() ? QString() : QString(" AND " + condition)) + u')';
        };
        const QString likeBytes = stored("text", sql + " GLOB '\\x*'");
        switch (column.type.kind) {
        case Kind::Text:
        case Kind::Json:
            return stored("blob");
        case Kind::Float:
            return anyOf({stored("blob"), stored("text", "lower(ltrim(" + sql + ", '-')) IN ('inf', 'infinity')")});
        case Kind::Integer:
        case Kind::Decimal:
            return anyOf({stored("blob"), stored("real", "abs(" + sql + ") = 9e999")});
        case Kind::Boolean:
            return anyOf({stored("blob"), stored("real"), sql + " IN ('true', 'false')"});
        case Kind::Binary:
            return anyOf({stored("integer"), stored("real"), likeBytes});
        case Kind::Any:
            return anyOf(
                {likeBytes, stored("real", sql + " = round(" + sql + u')'),
                 stored("text", sql + " = " + layout::cast(sql, "NUMERIC") + " AND " + sql + " NOT GLOB '0[0-9]*'")});
        default:
            return anyOf({stored("blob"), stored("real")});
        }
    }
};

class SqliteComparison final : public SqlComparison {
public:
    using SqlComparison::SqlComparison;

    QString meaning(const QString& sql, const ColumnType& type) const override
    {
        if (type.kind == Kind::Boolean)
            return "CASE WHEN lower(" + sql + ") IN ('t', 'true') THEN 1 WHEN lower(" + sql +
                   ") IN ('f', 'false') THEN 0 ELSE " + sql + " END";
        if (!type.isTime())
            return {};
        // SQLite's own functions keep only milliseconds, and would take a number for a Julian day.
        const QString fraction = layout::cast("substr(" + sql + ", instr(" + sql + " || '.', '.'))", "REAL");
        const QString shape = type.kind == Kind::Time ? "'[0-9][0-9]:*'" : "'[0-9][0-9][0-9][0-9]-*'";
        return "coalesce(CASE WHEN " + sql + " GLOB " + shape + " THEN datetime(" + sql + ") || '/' || " + fraction +
               " END, " + sql + u')';
    }

    QString unmatchable(const QString& sql, const ColumnType& type) const override
    {
        if (type.kind == Kind::Boolean)
            return sql + " NOT IN (0, 1)";
        if (!type.isTime())
            return {};
        const QString day = QStringList{"????", "??", "??"}.join(u'-');
        if (type.kind == Kind::Date)
            return sql + " NOT GLOB '" + day + u'\'';
        const QString start =
            sql + " NOT GLOB '" + (type.kind == Kind::Time ? QString() : QString(day + u' ')) + "??:??:??";
        const QString end = type.kind == Kind::TimestampTz ? "+00:00'" : "'";
        const QString other = start + end + " AND " + start + ".*[1-9]" + end;
        return type.kind == Kind::TimestampTz ? other : layout::anyOf({other, sql + " GLOB '*:*[-+]*'"});
    }

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override
    {
        if (column.type.kind != Kind::Any || SqliteDialect::convertsNumbers(column.type))
            return targetSql + (nullSafe ? " IS " : " = ") + sourceSql;
        // Written in both directions, so that an index on either side can serve it.
        const auto finds = [&](const QString& one, const QString& other) {
            return layout::anyOf({one + " IN (" + other + ", " + otherRepresentation(other) + u')',
                                  nullSafe ? one + " IS " + other : QString()});
        };
        return finds(targetSql, sourceSql) + " AND " + finds(sourceSql, targetSql);
    }

    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override
    {
        const QString target = column.collation.isEmpty() ? targetSql : targetSql + " COLLATE BINARY";
        if (const QString meant = meaning(targetSql, column.type); !meant.isEmpty())
            return u'(' + target + " IS NOT " + sourceSql + " AND " + meant + " IS NOT " +
                   meaning(sourceSql, column.type) + u')';
        if (column.type.kind != Kind::Any || SqliteDialect::convertsNumbers(column.type))
            return target + " IS NOT " + sourceSql;
        return u'(' + target + " IS NOT " + sourceSql + " AND " + target + " IS NOT " + otherRepresentation(sourceSql) +
               u')';
    }
};

} // namespace

bool SqliteDialect::convertsNumbers(const ColumnType& type)
{
    const QString name = type.sql.toLower();
    return !name.isEmpty() && !hasTextAffinity(name) && (name.contains(u"int") || !name.contains(u"blob"));
}

std::unique_ptr<SqlTypes> sqliteTypes(const Dialect& dialect)
{
    return std::make_unique<SqliteTypes>(dialect);
}

std::unique_ptr<SqlComparison> sqliteComparison(const Dialect& dialect)
{
    return std::make_unique<SqliteComparison>(dialect);
}

} // namespace mergedesk

#include "sql/layout.h"
#include "sql/oracle/oracle_dialect.h"
#include "sql/predicates.h"
#include "sql/sized_types.h"

#include <QMap>

namespace mergedesk {
namespace {

using layout::call;
using layout::cast;

constexpr std::int64_t longestVarchar = 4000;
constexpr auto secondsMask = "YYYY-MM-DD HH24:MI:SS";

std::optional<ColumnType> oracleString(const DeclaredType& declared)
{
    const QString& name = declared.name;
    const bool isBinary = name == u"blob" || name.endsWith(u"raw");
    const bool isLarge = name.endsWith(u"lob") || name.startsWith(u"long");
    if (!isBinary && !isLarge && !name.contains(u"char"))
        return std::nullopt;
    ColumnType type = ColumnType::of(isBinary ? Kind::Binary : Kind::Text);
    type.padded = name == u"char" || name == u"nchar";
    type.emptyIsNull = true;
    if (!isLarge)
        type.length = declared.number(0, type.padded ? 1 : int(longestVarchar));
    if (name.startsWith(u'n'))
        type.unit = ColumnType::Unit::Utf16Units;
    else if (!isBinary && !declared.arguments.value(0).contains(u"char", Qt::CaseInsensitive))
        type.unit = ColumnType::Unit::Utf8Bytes;
    return type;
}

std::optional<ColumnType> oracleNumber(const DeclaredType& declared)
{
    const QString& name = declared.name;
    if (name == u"binary_float" || name == u"binary_double")
        return floatType(name == u"binary_float" ? 24 : 53, true);
    if (name == u"integer" || name == u"int" || name == u"smallint")
        return digitsType(mostDigits, 0);
    // FLOAT is a NUMBER, too.
    if (name == u"float" || name == u"real" || name == u"double precision" ||
        (name == u"number" && declared.arguments.isEmpty()))
        return ColumnType::of(Kind::Decimal);
    if ((name == u"number" || name == u"decimal" || name == u"numeric") && declared.number(1, 0) >= 0)
        return digitsType(declared.number(0, mostDigits), declared.number(1, 0));
    return std::nullopt;
}

ColumnType oracleType(const DeclaredType& declared)
{
    const QString& name = declared.name;
    if (const auto type = oracleString(declared))
        return *type;
    if (const auto type = oracleNumber(declared))
        return *type;
    if (name == u"date")
        return sizedType(Kind::Timestamp, 0);
    if (!name.startsWith(u"timestamp"))
        return ColumnType::of(name == u"json" ? Kind::Json : (name == u"boolean" ? Kind::Boolean : Kind::Other));
    ColumnType type = sizedType(name.endsWith(u"zone") ? Kind::TimestampTz : Kind::Timestamp, declared.number(0, 6));
    type.keepsOffset = name.endsWith(u"with time zone");
    return type;
}

bool isLob(const QString& typeName)
{
    return typeName.endsWith(u"LOB", Qt::CaseInsensitive);
}

bool isXml(const ColumnType& type)
{
    return type.sql.endsWith(u"XMLTYPE", Qt::CaseInsensitive);
}

QString timestampName(const ColumnType& type, int digits)
{
    return "TIMESTAMP(" + QString::number(digits) + (type.kind == Kind::TimestampTz ? ") WITH TIME ZONE" : ")");
}

QString offsetOf(const QString& sql, const ColumnType& type)
{
    return call("TO_CHAR", {cast(sql, timestampName(type, 9)), "'TZH:TZM'"});
}

/// A plain literal passes through the database's character set, which may lack its letters.
QString nationalLiteral(const QString& text)
{
    QString escaped;
    for (const QChar letter : text) {
        const bool plain = letter.unicode() >= u' ' && letter.unicode() < 0x7f && letter != u'\\' && letter != u'\'';
        escaped += plain ? QString(letter) : u'\\' + QString::number(letter.unicode(), 16).rightJustified(4, u'0');
    }
    return "UNISTR('" + escaped + "')";
}

/// What a column holds in place of a shorter text, so that the two are equal whatever type the literal takes.
QString paddedOut(const QString& text, const ColumnType& type)
{
    const qsizetype size = type.unit == ColumnType::Unit::Utf8Bytes    ? text.toUtf8().size()
                           : type.unit == ColumnType::Unit::Utf16Units ? text.size()
                                                                       : text.toUcs4().size();
    return type.padded && type.length > size ? text + QString(type.length - size, u' ') : text;
}

class OracleTypes final : public SqlTypes {
public:
    using SqlTypes::SqlTypes;

    QString literal(const Value& value, const ColumnType& type) const override
    {
        if (!value)
            return "NULL";
        if (const QString number = numberLiteral(*value);
            type.isNumber() && type.kind != Kind::Float && !number.isEmpty())
            return number;
        if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
            return *value == u"true" ? "1" : "0";
        QString sql = fromText(dialect.textLiteral(paddedOut(*value, type)), type);
        if (type.kind == Kind::Binary)
            sql = call("HEXTORAW", {dialect.textLiteral(value->mid(2))});
        else if (type.unit == ColumnType::Unit::Utf16Units && value->size() <= longestVarchar / 5)
            sql = nationalLiteral(paddedOut(*value, type));
        return isLob(type.sql) ? call("TO_" + type.sql.toUpper(), {sql}) : sql;
    }

    ColumnType parseType(const QString& declared) const override
    {
        return named(oracleType(DeclaredType(declared)), declared.trimmed());
    }

    QString typeName(const ColumnType& type) const override
    {
        static const QMap<Kind, QString> names{{Kind::Float, "BINARY_DOUBLE"},
                                               {Kind::Boolean, "NUMBER(1)"},
                                               {Kind::Date, "DATE"},
                                               {Kind::Time, "VARCHAR2(18)"},
                                               {Kind::Timestamp, "TIMESTAMP(9)"},
                                               {Kind::TimestampTz, "TIMESTAMP(9) WITH TIME ZONE"},
                                               {Kind::Binary, "BLOB"},
                                               {Kind::Uuid, "VARCHAR2(36)"}};
        if (!type.sql.isEmpty())
            return type.sql;
        if (type.kind == Kind::Decimal && (type.scale < 0 || type.precision < 0 || type.precision > mostDigits))
            return "NUMBER";
        if (type.kind == Kind::Integer || type.kind == Kind::Decimal)
            return "NUMBER" + digitsFor(type);
        // However it is measured, a VARCHAR2 holds no more than 4,000 bytes.
        if (type.kind == Kind::Text && type.length > 0 && type.length <= longestVarchar / 4)
            return "VARCHAR2(" + QString::number(type.length) + " CHAR)";
        if (type.kind == Kind::Binary && type.length > 0 && type.length <= longestVarchar / 2)
            return "RAW(" + QString::number(type.length) + u')';
        return names.value(type.kind, "CLOB");
    }

    ColumnType looseType(const ColumnType& type) const override
    {
        if (type.kind == Kind::Float)
            return parseType("BINARY_DOUBLE");
        if (type.isNumber())
            return parseType("NUMBER");
        if (type.kind == Kind::Timestamp || type.kind == Kind::TimestampTz)
            return parseType(timestampName(type, 9));
        if (type.kind == Kind::Other && type.sql.startsWith(u"NUMBER"))
            return named(type, "NUMBER");
        if (type.kind == Kind::Other && type.sql.startsWith(u"INTERVAL DAY"))
            return named(type, "INTERVAL DAY(9) TO SECOND(9)");
        if (type.length == ColumnType::unlimited || type.length > longestVarchar / 2)
            return type;
        const bool national = type.unit == ColumnType::Unit::Utf16Units;
        ColumnType loose =
            parseType(type.kind == Kind::Binary ? "RAW(2000)" : (national ? "NVARCHAR2(2000)" : "VARCHAR2(4000)"));
        loose.padded = type.padded;
        return loose;
    }

    QString misfit(const QString& sql, const ColumnType& type) const override
    {
        if (type.length != ColumnType::unlimited) {
            static const QMap<ColumnType::Unit, QString> measures{{ColumnType::Unit::Characters, "LENGTH"},
                                                                  {ColumnType::Unit::Utf8Bytes, "LENGTHB"},
                                                                  {ColumnType::Unit::Utf16Units, "LENGTH2"}};
            return call(type.kind == Kind::Binary ? "UTL_RAW.LENGTH" : measures[type.unit],
                        {type.padded ? call("RTRIM", {sql}) : sql}) +
                   " > " + QString::number(type.length);
        }
        if (stepOfTime(type) > 1)
            return cast(sql, timestampName(type, 9)) + " <> " + cast(sql, timestampName(type, type.scale));
        if (type.kind == Kind::Float && type.precision == 24)
            return call("ABS", {sql}) + " BETWEEN 3.4028236e38d AND BINARY_DOUBLE_MAX_NORMAL";
        const DeclaredType declared(type.sql);
        // A number that is rounded to tens or hundreds.
        if (type.kind == Kind::Other && declared.name == u"number")
            return sql + " <> " + call("ROUND", {sql, QString::number(declared.number(1))});
        if (type.kind == Kind::Other && declared.name.startsWith(u"interval day"))
            return sql + " <> " + cast(sql, "INTERVAL DAY(9)" + type.sql.mid(type.sql.indexOf(u" TO ")));
        return numberMisfit(sql, type);
    }

    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override
    {
        if (fit == Fit::Exact)
            return sql;
        if (const int decimals = decimalsOf(type); decimals != ColumnType::unlimited)
            return call(fit == Fit::Round ? "ROUND" : "TRUNC", {sql, QString::number(decimals)});
        // By characters, since SUBSTRB would leave a space for half of one.
        if (type.kind == Kind::Text && type.length != ColumnType::unlimited && fit == Fit::Truncate)
            return call("SUBSTR", {sql, "1", QString::number(type.length)});
        if (stepOfTime(type) == 1)
            return sql;
        const QString value = cast(sql, timestampName(type, 9));
        const QString surplus =
            call("MOD", {"EXTRACT(SECOND FROM " + value + u')', "1e-" + QString::number(type.scale)});
        return cast(fit == Fit::Round ? sql : value + " - " + call("NUMTODSINTERVAL", {surplus, "'SECOND'"}),
                    timestampName(type, type.scale));
    }

    QString selectable(const QString& sql, const ColumnType& type) const override
    {
        if (type.kind == Kind::TimestampTz) {
            const QString zoned = cast(sql, timestampName(type, 9));
            const QString shown = type.keepsOffset ? zoned : u'(' + zoned + " AT TIME ZONE '+00:00')";
            const QString clock = call("TO_CHAR", {shown, u'\'' + QString(secondsMask) + ".FF9'"});
            return call("RTRIM", {call("RTRIM", {clock, "'0'"}), "'.'"}) + " || " +
                   (type.keepsOffset ? offsetOf(sql, type) : "'+00:00'");
        }
        if (type.kind == Kind::Date)
            return call("TO_CHAR", {sql, "'YYYY-MM-DD'"});
        if (type.kind == Kind::Boolean)
            return "CASE " + sql + " WHEN 1 THEN 'true' WHEN 0 THEN 'false' END";
        if (type.kind == Kind::Json && !type.sql.isEmpty())
            return "JSON_SERIALIZE(" + sql + " RETURNING CLOB)";
        if (isXml(type))
            return "XMLSERIALIZE(CONTENT " + sql + " AS CLOB)";
        return type.sql.startsWith(u"INTERVAL") ? call("TO_CHAR", {sql}) : sql;
    }

    QString loadStatement(const TempTable& table) const override
    {
        QStringList values;
        for (const Column& column : table.columns)
            values << fromText("?", column.type);
        return "INSERT INTO " + table.name + " VALUES (" + values.join(u", ") + u')';
    }

private:
    /// Canonical text, as a value of the type.
    QString fromText(const QString& sql, const ColumnType& type) const
    {
        const auto masked = [&](const QString& function, const QString& text, const QString& fraction) {
            return call(function, {text, u'\'' + QString(secondsMask) + fraction + u'\''});
        };
        const QString name = typeName(type).toUpper();
        if (name == u"DATE")
            return masked("TO_DATE", sql, {});
        if (type.kind == Kind::Timestamp)
            return masked("TO_TIMESTAMP", sql, ".FF");
        // Without a fraction, the format mask's point would consume the offset's minus sign.
        if (type.kind == Kind::TimestampTz)
            return masked("TO_TIMESTAMP_TZ", call("REGEXP_REPLACE", {sql, "'(:[0-9]{2})([-+])'", R"('\1.0\2')"}),
                          ".FFTZH:TZM");
        if (type.kind == Kind::Float)
            return call("TO_" + name, {call("REPLACE", {sql, "'Infinity'", "'INF'"})});
        if (type.kind == Kind::Boolean)
            return call("DECODE", {sql, "'true'", "1", "'false'", "0"});
        if (name == u"JSON")
            return call("JSON", {sql});
        if (name.startsWith(u"INTERVAL"))
            return call(name.contains(u"DAY") ? "TO_DSINTERVAL" : "TO_YMINTERVAL", {sql});
        return isXml(type) ? "XMLPARSE(DOCUMENT " + sql + u')' : sql;
    }
};

class OracleComparison final : public SqlComparison {
public:
    using SqlComparison::SqlComparison;

    QStringList foldedKey(const QString& sql, const Column& column) const override
    {
        if (column.type.kind != Kind::Text || column.collation.isEmpty())
            return {};
        return {call("NLSSORT", {call("RTRIM", {sql}), "'NLS_SORT=BINARY_AI'"})};
    }

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override
    {
        const QString equal = targetSql + " = " + sourceSql;
        if (!nullSafe)
            return equal;
        const ColumnType& type = column.type;
        const QString exact = equalOrBothNull(equal, targetSql, sourceSql);
        if (type.sql.isEmpty() || type.kind == Kind::Other || type.kind == Kind::Json)
            return exact;
        // The server cannot hash an OR, so it is given an equality that follows from it.
        const QString any =
            type.isTime() ? "DATE '2000-01-01'" : (type.kind == Kind::Binary ? "HEXTORAW('00')" : "'0'");
        const auto filled = [&](const QString& sql) {
            return call("NVL", {type.padded ? call("RTRIM", {sql}) : sql, any});
        };
        return exact + " AND " + filled(targetSql) + " = " + filled(sourceSql);
    }

    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override
    {
        const ColumnType& type = column.type;
        const auto sameLobs = [](const QString& one, const QString& other) {
            return call("DBMS_LOB.COMPARE", {one, other}) + " = 0";
        };
        const QString binary = column.collation.isEmpty() ? QString() : " COLLATE BINARY";
        QString equal = targetSql + binary + " = " + sourceSql;
        if (isLob(type.sql))
            equal = sameLobs(targetSql, call("TO_" + type.sql.toUpper(), {sourceSql}));
        else if (isXml(type) || type.kind == Kind::Json)
            equal = sameLobs(dialect.types().selectable(targetSql, type), dialect.types().selectable(sourceSql, type));
        else if (type.padded) // The first half is for a blank value, which RTRIM turns into NULL.
            equal += " OR " + call("RTRIM", {targetSql}) + binary + " = " + call("RTRIM", {sourceSql});
        else if (type.kind == Kind::Float && type.precision == 24)
            equal = targetSql + " = " + call("TO_BINARY_FLOAT", {sourceSql});
        else if (type.keepsOffset)
            equal += " AND " + offsetOf(targetSql, type) + " = " + offsetOf(sourceSql, type);
        return neitherEqualNorNull(equal, targetSql, sourceSql);
    }
};

} // namespace

std::unique_ptr<SqlTypes> oracleTypes(const Dialect& dialect)
{
    return std::make_unique<OracleTypes>(dialect);
}

std::unique_ptr<SqlComparison> oracleComparison(const Dialect& dialect)
{
    return std::make_unique<OracleComparison>(dialect);
}

} // namespace mergedesk

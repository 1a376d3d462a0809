#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"
#include "sql/types.h"

#include <QHash>
#include <QMap>
#include <QRegularExpression>

#include <algorithm>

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
    if (const int bits = integerBits.value(name)) {
        ColumnType type = integerType(bits, isUnsigned);
        type.takesBooleans = bits == 8 && (name != u"tinyint" || declared.number(0) == 1);
        return type;
    }
    if (name == u"bit")
        return declared.number(0, 1) == 1 ? ColumnType::of(Kind::Boolean)
                                          : integerType(std::clamp(declared.number(0), 1, 64), true);
    ColumnType type = ColumnType::of(Kind::Integer);
    if (name == u"year") {
        type.minimum = 1901;
        type.maximum = 2155;
        type.allowsZero = true;
    } else if (name == u"decimal" || name == u"numeric" || (isFloat && declared.arguments.size() == 2)) {
        type = decimalType(declared.number(0, 10), declared.number(1, 0));
        type.approximate = isFloat;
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
    // Spatial values travel in the server's own binary form.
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
    // In Oracle mode MariaDB calls its own DATE mariadb_schema.date.
    const QString name = declared.name.section(u' ', 0, 0).section(u'.', -1);
    if (const auto type = mySqlNumber(name, declared))
        return *type;
    if (const auto type = mySqlString(name, declared))
        return *type;
    ColumnType type = ColumnType::of(kinds.value(name, Kind::Other));
    if (type.isTime() && type.kind != Kind::Date)
        type.scale = declared.number(0, 0);
    if (type.kind == Kind::Time)
        type.longestTime = 839 * 60 * 60 - 1;
    if (type.kind == Kind::TimestampTz) {
        type.earliest = "1970-01-01 00:00:01+00:00";
        type.latest = "2038-01-19 03:14:07+00:00";
    }
    return type;
}

/// An enum's labels. None where the catalog may have garbled one; the server then checks the values.
QStringList enumLabels(const QString& declared)
{
    QStringList labels;
    for (const Token& token : tokenize(declared, {.backslashEscapes = true})) {
        if (token.type == Token::String)
            labels << token.text.mid(1).chopped(1).replace("''", "'");
    }
    return declared.contains(u'?') || declared.contains(u'\\') ? QStringList() : labels;
}

QString inCharacterSet(const QString& sql, const QString& characterSet)
{
    return "CONVERT(" + sql + " USING " + characterSet + u')';
}

/// A TIMESTAMP as canonical text in UTC. The server itself would return the session's local time.
QString utcText(const QString& sql)
{
    const QString clock = "TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(" + sql + ") SECOND";
    return "CASE WHEN " + sql + " IS NOT NULL THEN CONCAT(TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM " + clock +
           ")), '+00:00') END";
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

class MySqlTypes final : public MySqlPart<SqlTypes> {
public:
    using MySqlPart::MySqlPart;

    QString literal(const Value& value, const ColumnType& type) const override
    {
        if (!value)
            return "NULL";
        if (const QString number = numberLiteral(*value); type.isNumber() && !number.isEmpty())
            return type.kind != Kind::Float ? number : cast(number, type.precision == 24 ? "FLOAT" : "DOUBLE");
        if (type.kind == Kind::Boolean && (*value == u"true" || *value == u"false"))
            return value->toUpper();
        if (type.kind == Kind::Binary && value->startsWith(u"\\x"))
            return u'X' + dialect.textLiteral(value->mid(2));
        if (type.kind == Kind::TimestampTz && value->endsWith(u"+00:00")) {
            const QString utc = "TIMESTAMP " + dialect.textLiteral(value->chopped(6));
            return value->startsWith(u"0000") ? utc : call("CONVERT_TZ", {utc, "'+00:00'", "@@time_zone"});
        }
        if (type.isTime())
            return (type.kind == Kind::Date ? "DATE " : (type.kind == Kind::Time ? "TIME " : "TIMESTAMP ")) +
                   dialect.textLiteral(*value);
        return dialect.textLiteral(*value);
    }

    ColumnType parseType(const QString& declared) const override
    {
        if (declared.startsWith(u"enum", Qt::CaseInsensitive)) {
            ColumnType type = named({}, declared);
            type.labels = enumLabels(declared);
            return type;
        }
        const bool isSet = declared.startsWith(u"set", Qt::CaseInsensitive);
        ColumnType type =
            named(isSet ? ColumnType::of(Kind::Other) : mySqlType(DeclaredType(declared)), declared.trimmed());
        type.allowsEmpty = isSet;
        if (type.isTime() && type.kind != Kind::Time) {
            type.allowsZero = !mySql.session().has(u"NO_ZERO_DATE");
            type.allowsZeroParts = type.kind != Kind::TimestampTz && !mySql.session().has(u"NO_ZERO_IN_DATE");
            type.allowsInvalidDays = type.kind != Kind::TimestampTz && mySql.session().has(u"ALLOW_INVALID_DATES");
        }
        return type;
    }

    QString typeName(const ColumnType& type) const override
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

    QString declaredType(const ColumnType& type) const override
    {
        constexpr int longestIndexed = 768;
        if (type.sql.isEmpty() && type.kind == Kind::Text && type.length > 0 && type.length <= longestIndexed)
            return "varchar(" + QString::number(type.length) + u')';
        return type.sql.isEmpty() && type.kind == Kind::Json ? "json" : typeName(type);
    }

    ColumnType looseType(const ColumnType& type) const override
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

    QString misfit(const QString& sql, const ColumnType& type) const override
    {
        if (!type.labels.isEmpty()) {
            QStringList labels;
            for (const QString& label : type.labels)
                labels << dialect.textLiteral(label);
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
        if ((type.kind == Kind::Date || type.kind == Kind::Timestamp) && !type.allowsZero)
            faults << call("dayofmonth", {sql}) + " = 0";
        if (!type.earliest.isEmpty())
            faults << sql + " NOT BETWEEN " + literal(type.earliest, type) + " AND " + literal(type.latest, type);
        return type.allowsZero && !anyOf(faults).isEmpty() ? u'(' + anyOf(faults) + " AND " + sql + " <> 0)"
                                                           : anyOf(faults);
    }

    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override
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
        const QString moved =
            fit == Fit::Round ? sql + " + INTERVAL " + QString::number(step / 2) + " MICROSECOND" : sql;
        return u'(' + moved + " - INTERVAL " + call("microsecond", {moved}) + " % " + QString::number(step) +
               " MICROSECOND)";
    }

    QString selectable(const QString& sql, const ColumnType& type) const override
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
        if (type.approximate)
            return cast(sql, "decimal(65," + QString::number(type.scale) + u')');
        if (MySqlDialect::isHeldAsLocalTime(type)) {
            const QString utc = cast(call("CONVERT_TZ", {sql, "@@time_zone", "'+00:00'"}), "datetime(6)");
            return "CONCAT(TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM " + utc + ")), '+00:00')";
        }
        // The UNIX_TIMESTAMP of a zero date is 0 for a table's column, and NULL for a subquery's.
        if (type.kind == Kind::TimestampTz && !mySql.session().inUtc)
            return "CASE WHEN UNIX_TIMESTAMP(" + sql + ") > 0 THEN " + utcText(sql) + " WHEN " + sql +
                   " IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END";
        return sql;
    }

    QString unrestorable(const QString& sql, const Column& column) const override
    {
        if (column.type.sql.startsWith(u"enum")) // An enum's error value, '', cannot be loaded again.
            return sql + " + 0 = 0";
        if (column.collation.isEmpty() || column.collation.startsWith(u"utf8") ||
            column.collation.startsWith(u"latin1_"))
            return {};
        if (column.collation.startsWith(u"ascii_")) // Converting such a byte would fail a statement that writes.
            return "HEX(" + sql + ") REGEXP '^(..)*[89A-F]'";
        return cast(sql, "BINARY") + " <> " +
               cast(dialect.comparison().collated(inCharacterSet(sql, "utf8mb4"), column), "BINARY");
    }

    QString assignable(const QString& sql, const ColumnType& type) const override
    {
        // A zero date takes no offset.
        return mySql.confusesInstants(type) ? "IF(UNIX_TIMESTAMP(" + sql + ") = 0, '0000-00-00', " + utcText(sql) + u')'
                                            : sql;
    }

    QString movesInJoin(const QString& sql, const ColumnType& type) const override
    {
        // A multi-table UPDATE buffers the new values for every table but the first, and buffers timestamps as local
        // times.
        return mySql.confusesInstants(type)
                   ? call("UNIX_TIMESTAMP", {sql}) + " <> " + call("UNIX_TIMESTAMP", {cast(sql, "datetime(6)")})
                   : QString();
    }

    QString copying(const QString& statement) const override
    {
        QStringList settings;
        // Under these modes MySQL also copies a TIMESTAMP by way of local time.
        if (mySql.session().refusesZeroDates()) {
            QStringList modes = mySql.session().modes;
            modes.removeIf([](const QString& mode) { return mode.startsWith(u"NO_ZERO_") || mode == u"TRADITIONAL"; });
            modes << QString(MySqlSession::strictModes).split(u',') << "NO_AUTO_VALUE_ON_ZERO";
            modes.removeDuplicates();
            settings << "sql_mode = '" + modes.join(u',') + u'\'';
        }
        // It also does that where a function reads the column of a view or subquery that it has merged into the
        // statement.
        if (!mySql.isMariaDb() && !mySql.session().inUtc && statement.contains(u"UNIX_TIMESTAMP("))
            settings << "optimizer_switch = 'derived_merge=off'";
        if (settings.isEmpty())
            return statement;
        if (mySql.isMariaDb())
            return "SET STATEMENT " + settings.join(u", ") + " FOR " + statement;
        static const QRegularExpression verb(R"(\A(SELECT|INSERT|UPDATE|DELETE)\b)");
        return QString(statement).replace(verb, "\\1 /*+ SET_VAR(" + settings.join(u") SET_VAR(") + ") */");
    }
};

class MySqlComparison final : public MySqlPart<SqlComparison> {
public:
    using MySqlPart::MySqlPart;

    QStringList groupingKey(const QString& sql, const Column& column) const override
    {
        const ColumnType& type = column.type;
        if (mySql.confusesInstants(type))
            return {call("UNIX_TIMESTAMP", {sql})};
        // A sort looks at only the start of a long value.
        constexpr std::int64_t longestSorted = 1000;
        if ((type.kind != Kind::Text && type.kind != Kind::Binary) || !type.labels.isEmpty() ||
            (type.length != ColumnType::unlimited && type.length <= longestSorted))
            return {sql};
        return {sql,
                call("SHA2", {type.kind == Kind::Text ? call("WEIGHT_STRING", {call("rtrim", {sql})}) : sql, "256"})};
    }

    QStringList foldedKey(const QString& sql, const Column& column) const override
    {
        if (column.type.kind != Kind::Text || !column.type.labels.isEmpty() || column.collation.isEmpty() ||
            column.collation.endsWith(u"_bin"))
            return {};
        // The first collation confuses all characters beyond the Basic Multilingual Plane. The second ignores the width
        // of a letter, superscripts and invisible characters. Each sees the differences that the other overlooks.
        const QString text = call("REPLACE", {inCharacterSet(sql, "utf8mb4"), "_utf8mb4 X'C39F'", "'ss'"});
        const QString bare = call("REGEXP_REPLACE", {text, dialect.textLiteral(R"((\P{Mn})\p{Mn}+)"),
                                                     dialect.textLiteral(mySql.isMariaDb() ? R"(\1)" : "$1")});
        return {bare + " COLLATE utf8mb4_general_ci", text + " COLLATE utf8mb4_unicode_520_ci"};
    }

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override
    {
        const QString equals = nullSafe ? " <=> " : " = ";
        if (!mySql.confusesInstants(column.type))
            return targetSql + equals + sourceSql;
        return targetSql + equals + sourceSql + " AND " + call("UNIX_TIMESTAMP", {targetSql}) + equals +
               call("UNIX_TIMESTAMP", {sourceSql});
    }

    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override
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
        } else if (type.kind == Kind::Json && !mySql.isMariaDb()) {
            source = cast(source, "JSON");
        } else if (mySql.confusesInstants(type)) {
            target = call("UNIX_TIMESTAMP", {target});
            source = call("UNIX_TIMESTAMP", {source});
        } else if (type.kind == Kind::Text || type.kind == Kind::Json || type.sql.startsWith(u"set")) {
            // Where one side is binary, so is the comparison.
            const auto unpadded = [&](const QString&
                                          sql) { // In MariaDB's Oracle mode, rtrim gives NULL for empty text.
                const QString trimmed = call("rtrim", {sql});
                return mySql.session().has(u"ORACLE") ? call("IFNULL", {trimmed, call("LEFT", {sql, "0"})}) : trimmed;
            };
            target = inUtf8(type.padded && mySql.session().has(u"PAD_CHAR_TO_FULL_LENGTH") ? unpadded(target) : target);
            source = cast(inUtf8(type.padded ? unpadded(source) : source), "BINARY");
        }
        return "NOT (" + target + " <=> " + source + u')';
    }

    QString collated(const QString& sql, const Column& column) const override
    {
        return column.collation.isEmpty()
                   ? sql
                   : SqlComparison::collated(inCharacterSet(sql, column.collation.section(u'_', 0, 0)), column);
    }
};

} // namespace

std::unique_ptr<SqlTypes> mySqlTypes(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlTypes>(dialect);
}

std::unique_ptr<SqlComparison> mySqlComparison(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlComparison>(dialect);
}

} // namespace mergedesk

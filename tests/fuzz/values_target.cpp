#include "db/connection.h"
#include "fuzz/targets.h"
#include "values/field_converter.h"
#include "values/json_text.h"

#include <QRegularExpression>

namespace mergedesk::fuzz {
namespace {

const std::vector<ColumnType>& columnTypes()
{
    static const std::vector<ColumnType> all = [] {
        const QMap<QString, QString> declared{
            {"mariadb", "bigint unsigned;tinyint;decimal(30,10);float;datetime(3);timestamp;year;binary(4);tinytext"},
            {"oracle", "NUMBER(5,-2);NUMBER;VARCHAR2(5 BYTE);DATE"},
            {"postgresql", "bigint;numeric;numeric(6,2);double precision;boolean;date;time(3) without time zone;"
                           "timestamp with time zone;bytea;uuid;jsonb;character(3);character varying(5)"},
            {"sqlserver", "nvarchar(3);datetime;smalldatetime;datetimeoffset(7);money"}};
        std::vector<ColumnType> types;
        for (auto server = declared.begin(); server != declared.end(); ++server) {
            for (const QString& name : server->split(';'))
                types.push_back(makeDialect(server.key())->types().parseType(name));
        }
        return types;
    }();
    return all;
}

Value converted(FieldConverter& converter, std::string_view text)
{
    Batch out(1);
    const bool passes = converter.passes({text});
    const bool fits = !converter.convert({text}, out);
    promise(out.cells() == 1 && (fits || !out.at(0, 0).given()), "A value becomes one cell, or NULL", toQString(text));
    promise(!passes || (fits && out.at(0, 0).text == text), "The short cut changes nothing", toQString(text));
    promise(isUtf8(out.at(0, 0).text), "No character is cut in two", toQString(text));
    return out.at(0, 0).value();
}

/// A number's digits from the first to the last that is not 0.
QString significantDigits(QString number)
{
    static const QRegularExpression others("[eE].*|[^0-9]", QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression zeros(R"(\A0+|0+\z)");
    return number.remove(others).remove(zeros);
}

void checkStored(const QString& given, const QString& stored, const Conversion& conversion, Zone& zone)
{
    const ColumnType& type = conversion.type;
    const QString detail = type.sql + ": " + given + " became " + stored;
    FieldConverter again({.type = type}, {.type = type, .typed = true}, zone);
    promise(converted(again, stored.toStdString()) == stored, "A stored value is stored as itself", detail);
    if (conversion.fit != Fit::Exact)
        return;
    if (type.kind == Kind::Text && !type.padded)
        promise(stored == given, "Text is kept", detail);
    if ((type.kind == Kind::Integer || type.kind == Kind::Decimal) && !given.contains("true", Qt::CaseInsensitive))
        promise(significantDigits(stored) == significantDigits(given), "No digit is lost", detail);
}

} // namespace

/// The first line is a byte that picks the type, one that picks the settings, and a date format. Values follow.
void valuesTarget(const QByteArray& input)
{
    QByteArrayList values = input.split('\n');
    const QByteArray head = values.takeFirst();
    if (head.size() < 2)
        return;
    const unsigned settings = std::uint8_t(head[1]);
    const Conversion conversion{.column = "c",
                                .type = columnTypes()[std::uint8_t(head[0]) % columnTypes().size()],
                                .fit = Fit(settings % 3),
                                .format = QString::fromUtf8(head.mid(2))};
    static std::array zones{Zone(QString()), Zone("Europe/Oslo"), Zone("-09:30")};
    Zone& zone = zones.at(settings / 3 % 3);
    const Field field{.typed = settings / 9 % 2 == 1};
    // A file's reader gives nothing but valid text.
    values.removeIf([&](const QByteArray& value) { return !field.typed && !isUtf8(value.toStdString()); });
    const FormatRules rules{.known = {std::array{'\0', '.', ','}.at(settings / 18 % 3)},
                            .pointIsUsual = settings / 54 % 2 == 1,
                            .lookAhead = [&](const auto& visit) {
                                std::ignore = std::ranges::all_of(
                                    values, [&](const auto& value) { return visit(value.toStdString()); });
                            }};
    auto converter = accepted([&] { return FieldConverter(conversion, field, zone, rules); });
    for (const QByteArray& value : std::as_const(values)) {
        const std::string text = value.toStdString();
        const auto result = converter ? accepted([&] { return converted(*converter, text); }) : std::nullopt;
        if (!result)
            return;
        if (*result)
            checkStored(toQString(text), **result, conversion, zone);
    }
}

} // namespace mergedesk::fuzz

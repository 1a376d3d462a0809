#include "values/field_converter.h"

#include "values/ascii.h"
#include "values/dates/smallest_step.h"
#include "values/dates/special_moments.h"
#include "values/json_text.h"
#include "values/names.h"
#include "values/nested_text.h"
#include "values/text.h"
#include "values/type_name.h"

namespace mergedesk {
namespace {

/// Infinity or -Infinity for "inf" or "infinity" in any case, with any sign; otherwise empty.
std::string_view infinityOf(std::string_view text)
{
    const bool negative = takePrefix(text, "-");
    if (!negative)
        takePrefix(text, "+");
    if (!isWord(text, "infinity") && !isWord(text, "inf"))
        return {};
    return negative ? "-Infinity" : "Infinity";
}

/// Spreadsheets save a number of twelve digits or more to CSV as they show it, such as 4.00638E+12.
bool looksShortened(std::string_view text)
{
    if (takeDigits(text).size() != 1 || !(takePrefix(text, ".") || takePrefix(text, ",")))
        return false;
    const std::size_t decimals = takeDigits(text).size();
    return decimals >= 3 && decimals <= 5 && text.size() == 4 && text.starts_with("E+") && text >= "E+11";
}

/// A date, or a timestamp in whole seconds, in its kind's form and the type's range.
bool isPlainMoment(std::string_view text, const ColumnType& type)
{
    const std::string_view pattern = type.kind == Kind::Date ? "0000-00-00" : "0000-00-00 00:00:00";
    if (!std::ranges::equal(
            text, pattern, [](char letter, char wanted) { return wanted == '0' ? isDigit(letter) : letter == wanted; }))
        return false;
    const auto number = [&](std::size_t at, std::size_t size) { return digitsValue({text.data() + at, size}); };
    const QLatin1String written(text.data(), qsizetype(text.size()));
    Moment moment;
    return number(0, 4) > 0 && moment.setDate(number(0, 4), number(5, 2), number(8, 2)) &&
           (type.kind == Kind::Date || (number(11, 2) < 24 && number(14, 2) < 60 &&
                                        number(17, 2) < (type.tick == ColumnType::Tick::Minute ? 1 : 60))) &&
           (type.earliest.isEmpty() || type.earliest.compare(written) <= 0) &&
           (type.latest.isEmpty() || type.latest.compare(written) >= 0);
}

std::size_t safeDigits(const ColumnType& type)
{
    if (type.kind == Kind::Integer)
        return type.minimum > 0 ? 0 : std::to_string(type.maximum).size() - 1;
    if (type.kind != Kind::Decimal || type.scale < ColumnType::unlimited)
        return 0;
    if (type.precision == ColumnType::unlimited)
        return 100;
    return type.scale == ColumnType::unlimited ? 0 : std::max(type.precision - type.scale, 0);
}

/// Checks the values inside a record, an array or a range, which the server would silently round or truncate.
/// With `needsOffsets`, the server would read a zoneless time in another zone than the job's.
Misfit nestedMisfit(std::string_view text, const ColumnType& type, Fit fit, bool needsOffsets)
{
    if (type.members.empty())
        return {};
    Misfit misfit;
    Zone zone{QString()};
    forEachNestedValue(text, type, [&](std::string_view value, const ColumnType& member) {
        if (misfit || !mayBeRounded(member))
            return;
        if (Moment moment;
            needsOffsets && member.kind == Kind::TimestampTz && readWideMoment(value, moment) && !moment.offset) {
            misfit = {ErrorCode::AmbiguousValue,
                      Tr::tr("holds %1, to which the chosen time zone cannot apply; give it an offset")
                          .arg(quotedValue(toQString(value)))};
            return;
        }
        if (hasSmallestStep(member)) {
            if (isTooFine(toQString(value), member, fit))
                misfit = {
                    ErrorCode::PrecisionLoss,
                    Tr::tr("holds %1, which is finer than %2 can hold").arg(quotedValue(toQString(value)), member.sql)};
            return;
        }
        // The server rounds as `round` does, and has no way to truncate.
        const Conversion conversion{.type = member, .fit = fit == Fit::Round ? fit : Fit::Exact};
        Batch stored(1);
        misfit = FieldConverter(conversion, {.typed = true}, zone).convert({value}, stored);
        if (misfit)
            misfit.text.prepend(Tr::tr("holds a value that does not fit"));
    });
    return misfit;
}

} // namespace

FieldConverter::FieldConverter(Conversion conversion, Field field, Zone& zone, FormatRules rules, bool documents)
    : m_conversion(std::move(conversion)), m_field(std::move(field)), m_zone(&zone),
      m_evidence(m_conversion.column, std::move(rules)), m_documents(documents),
      m_safeDigits(safeDigits(m_conversion.type))
{
    const ColumnType& type = m_conversion.type;
    if (type.labels.isEmpty() && m_field.type.kind != Kind::Binary)
        m_safeBytes = type.length == ColumnType::unlimited ? std::numeric_limits<std::size_t>::max() : type.length;
    if (type.kind == Kind::TimestampTz && !zone.isNamed())
        m_sessionZone.emplace(m_conversion.zone);
    if (m_conversion.format.isEmpty())
        return;
    if (!m_conversion.type.isTime())
        throw InvalidError(Tr::tr("%1: format applies to dates and times, and %2 holds neither.")
                               .arg(m_conversion.column, typeName(m_conversion.type)));
    m_format.emplace(m_conversion.format, m_conversion.column);
}

bool FieldConverter::passes(const Cell& cell)
{
    const std::string_view text = cell.text;
    if (text.empty())
        return !cell.given();
    const ColumnType& type = m_conversion.type;
    switch (type.kind) {
    case Kind::Text:
        return text.size() <= m_safeBytes && trimmed(text).size() == text.size() &&
               (type.allowsNul || text.find('\0') == std::string_view::npos) && (!m_field.typed || isUtf8(text)) &&
               (type.encoding.isEmpty() || std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }));
    case Kind::Integer:
    case Kind::Decimal:
        return isCanonicalNumber(text, !m_field.typed && cell.state != Cell::Literal);
    case Kind::Boolean:
        return text == "true" || text == "false";
    case Kind::Date:
    case Kind::Timestamp:
        return !m_format && isPlainMoment(text, type);
    default:
        return false;
    }
}

Misfit FieldConverter::convert(const Cell& cell, Batch& out)
{
    if (!cell.given()) {
        out.endCell(cell.state);
        return {};
    }
    const ColumnType& type = m_conversion.type;
    const bool localized = !m_field.typed && cell.state != Cell::Literal;
    const bool keepsBlank = type.kind == Kind::Text || type.kind == Kind::Any ||
                            (type.kind == Kind::Json && m_documents) || (type.allowsEmpty && cell.text.empty());
    if (localized && !keepsBlank && trimmed(cell.text).empty()) {
        out.addNull();
        return {};
    }
    std::string& bytes = out.buffer();
    const std::size_t start = bytes.size();
    Misfit misfit = store(cell, localized, bytes);
    const std::size_t emptySize = type.kind == Kind::Binary ? 2 : 0;
    if (!misfit && !(type.emptyIsNull && bytes.size() == start + emptySize)) {
        out.endCell();
        return {};
    }
    bytes.resize(start);
    out.addNull();
    if (misfit)
        misfit.text.prepend(m_conversion.column + QStringLiteral(": ") +
                            quotedValue(toQString(cell.text.substr(0, 400))) + u' ');
    return misfit;
}

Misfit FieldConverter::store(Cell cell, bool localized, std::string& out)
{
    switch (m_conversion.type.kind) {
    case Kind::Integer:
    case Kind::Decimal:
    case Kind::Float:
        if (!isCanonicalNumber(cell.text, localized))
            return toNumber(trimmed(cell.text), localized, out);
        out += cell.text;
        return {};
    case Kind::Boolean:
        return toBoolean(trimmed(cell.text), out);
    case Kind::Date:
    case Kind::Time:
    case Kind::Timestamp:
    case Kind::TimestampTz:
        return toMoment(cell, localized, out);
    case Kind::Binary:
        return toBinary(trimmed(cell.text), out);
    case Kind::Uuid:
        return storeUuid(m_field.type.kind == Kind::Binary ? hexDigitsOf(cell.text).value_or("") : trimmed(cell.text),
                         out);
    case Kind::Json:
        if (localized && m_documents) {
            appendJsonString(cell.text, out);
            return {};
        }
        return isJson(cell.text) ? toText(cell.text, false, out)
                                 : Misfit{ErrorCode::InvalidValue, Tr::tr("is not valid JSON")};
    case Kind::Other:
        if (Misfit misfit = nestedMisfit(cell.text, m_conversion.type, m_conversion.fit,
                                         m_zone->isNamed() && m_zone->name() != m_conversion.zone.name))
            return misfit;
        break;
    case Kind::Text:
    case Kind::Any:
        break;
    }
    return toText(cell.text, localized, out);
}

Misfit FieldConverter::toText(std::string_view text, bool localized, std::string& out)
{
    const ColumnType& type = m_conversion.type;
    if (m_field.type.kind == Kind::Binary && type.kind == Kind::Text) {
        if (const std::optional<std::string_view> hex = hexDigitsOf(text)) {
            m_scratch = QByteArray::fromHex(QByteArray(hex->data(), qsizetype(hex->size()))).toStdString();
            text = m_scratch;
        }
    } else if (m_field.type.padded) {
        text = text.substr(0, text.find_last_not_of(' ') + 1);
    }
    if (m_field.typed && !isUtf8(text))
        return {ErrorCode::InvalidValue, Tr::tr("is not valid UTF-8 text")};
    if (localized && trimmed(text).size() != text.size() && (!type.padded || text.front() == ' '))
        ++m_paddedValues;
    return storeText(text, type, m_conversion.fit, out);
}

bool FieldConverter::isCanonicalNumber(std::string_view text, bool localized)
{
    const ColumnType& type = m_conversion.type;
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    const std::string_view whole = takeDigits(text);
    if (whole.empty() || whole.size() > m_safeDigits || (whole.front() == '0' && (whole.size() > 1 || negative)))
        return false;
    // m_safeDigits comes from the maximum, so it proves nothing for a negative number where the minimum is nearer to
    // zero.
    if (negative && (type.minimum >= 0 || 0 - std::uint64_t(type.minimum) < type.maximum))
        return false;
    if (text.empty())
        return type.kind == Kind::Integer || type.scale <= 0;
    if (type.kind == Kind::Integer || text.front() != '.')
        return false;
    text.remove_prefix(1);
    const std::string_view fraction = takeDigits(text, 100);
    if (!text.empty() || fraction.empty() || (localized && !m_evidence.takesPoint(fraction.size())))
        return false;
    return type.scale == ColumnType::unlimited ? fraction.back() != '0' || type.keepsScale
                                               : int(fraction.size()) == type.scale;
}

Misfit FieldConverter::toNumber(std::string_view text, bool localized, std::string& out)
{
    const ColumnType& type = m_conversion.type;
    if (!text.empty() && !isDigit(text.back())) {
        if (const std::string_view word = isWord(text, "nan") ? "NaN" : infinityOf(text); !word.empty()) {
            out += word;
            return type.allowsInfinity
                       ? Misfit()
                       : Misfit{ErrorCode::OutOfRange, Tr::tr("is not a number that %1 holds").arg(typeName(type))};
        }
        if (type.takesBooleans || isWord(text, "true") || isWord(text, "false")) {
            if (const std::optional<bool> truth = readBoolean(text))
                text = *truth ? "1" : "0";
        }
    }
    if (localized && type.kind != Kind::Float && m_conversion.fit == Fit::Exact && looksShortened(text))
        return {ErrorCode::PrecisionLoss,
                Tr::tr("looks like a long number that a spreadsheet has shortened; save it with all its digits, or set "
                       "the column's fit to take it as it is")};
    const std::size_t point = text.find('.');
    const bool plain =
        (!localized || point == std::string_view::npos || m_evidence.takesPoint(text.size() - point - 1)) &&
        m_number.read(text);
    if (!plain) {
        if (!localized)
            return {ErrorCode::InvalidValue, Tr::tr("is not a number")};
        if (Misfit misfit = m_evidence.readNumber(text, m_scratch))
            return misfit;
        text = m_scratch;
        m_number.read(text);
    }
    if (type.allowsZero && m_number.isZero()) {
        out += '0';
        return {};
    }
    return type.kind == Kind::Float ? storeFloat(text, type, out) : m_number.store(type, m_conversion.fit, out);
}

Misfit FieldConverter::toBoolean(std::string_view text, std::string& out)
{
    std::optional<bool> value = readBoolean(text);
    if (!value && m_number.read(text) && (m_number.isZero() || m_number.isOne()))
        value = m_number.isOne();
    if (!value)
        return {ErrorCode::InvalidValue, Tr::tr("is neither true nor false")};
    out += *value ? std::string_view("true") : std::string_view("false");
    return {};
}

Misfit FieldConverter::toMoment(Cell cell, bool localized, std::string& out)
{
    const ColumnType& type = m_conversion.type;
    const std::string_view text = trimmed(cell.text);
    Zone& zone = m_sessionZone ? *m_sessionZone : *m_zone;
    Moment moment;
    const auto iso = [&] { return readIsoMoment(text, moment = {}); };
    // A value that its source knows to be a date is in ISO form, whatever the format says of those that are text.
    const bool known = cell.state == Cell::Literal || m_field.type.isTime();
    const auto besideFormat = [&] {
        return (m_format->admitsIso() && iso()) || (localized && readNamedMonth(text, moment));
    };
    const bool read = m_format ? (known && iso()) || m_format->read(text, moment) || besideFormat() : iso();
    if (!read) {
        if (const std::string_view word = infinityOf(text); !word.empty() && type.allowsInfinity) {
            out += word.front() == '-' ? "-infinity" : "infinity";
            return {};
        }
        if (!m_format || known || m_format->admitsIso()) {
            if (const std::optional<Misfit> misfit = storeSpecialMoment(text, type, m_conversion.fit, zone, out))
                return *misfit;
        }
        if (m_format)
            return {ErrorCode::InvalidValue,
                    Tr::tr("is not a valid date or time in the format %1").arg(m_conversion.format)};
        if (!localized)
            return {ErrorCode::InvalidValue, Tr::tr("is not a valid date or time in ISO form"), Remedy::DateFormat};
        if (Misfit misfit = m_evidence.readMoment(text, moment))
            return misfit;
    }
    return storeMoment(moment, type, m_conversion.fit, zone, out);
}

Misfit FieldConverter::toBinary(std::string_view text, std::string& out)
{
    std::optional<std::string_view> hex = hexDigitsOf(text);
    if (m_scratch.clear(); !hex && text.size() == 36 && !storeUuid(text, m_scratch)) {
        std::erase(m_scratch, '-');
        hex = m_scratch;
    }
    if (!hex)
        return {ErrorCode::InvalidValue, Tr::tr("is not bytes in hexadecimal, such as \\x0a1f or 0x0a1f")};
    return storeBinary(*hex, m_conversion.type, m_conversion.fit, out);
}

std::optional<QString> convertConstant(const QString& text, const Conversion& conversion, const QString& timeZone)
{
    Zone zone(timeZone);
    Batch out(1);
    const std::string utf8 = text.toStdString();
    if (const Misfit misfit = FieldConverter(conversion, {{}, {}, true}, zone).convert({utf8}, out))
        throw InvalidError({misfit.code, misfit.text, {conversion.column}, misfit.remedy});
    return out.at(0, 0).value();
}

} // namespace mergedesk

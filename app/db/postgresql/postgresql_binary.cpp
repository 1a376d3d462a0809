#include "db/postgresql/postgresql_binary.h"

#include "db/forms.h"
#include "values/ascii.h"
#include "values/dates/date_format.h"

#include <QRegularExpression>
#include <QtEndian>

#include <charconv>
#include <cmath>

// An encoder takes a value's canonical text, writes it in binary at `out`, and advances `out`.
namespace mergedesk {
namespace {

/// No value takes more than this beyond the size of its text, with its length before it.
constexpr std::size_t mostGrowth = 20;

template <typename Number>
void put(char*& out, Number number)
{
    qToBigEndian(number, out);
    out += sizeof(Number);
}

bool encodeText(std::string_view text, char*& out)
{
    out = std::ranges::copy(text, out).out;
    return true;
}

bool encodeJsonb(std::string_view text, char*& out)
{
    *out++ = 1; // The format's version.
    return encodeText(text, out);
}

bool encodeBoolean(std::string_view text, char*& out)
{
    *out++ = char(text == "true");
    return text == "true" || text == "false";
}

template <typename Number>
bool encodeNumber(std::string_view text, char*& out)
{
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    put(out, number);
    return error == std::errc() && end == text.data() + text.size();
}

/// Groups of four digits either side of the point, after their number, the first one's weight, the sign and the scale.
bool encodeNumeric(std::string_view text, char*& out)
{
    constexpr std::size_t mostDigits = 1000;
    const bool negative = takePrefix(text, "-");
    std::string_view whole = takeDigits(text, mostDigits);
    takePrefix(text, ".");
    std::string_view fraction = takeDigits(text, mostDigits);
    const std::size_t wholeGroups = (whole.size() + 3) / 4;
    put(out, std::int16_t(wholeGroups + (fraction.size() + 3) / 4));
    put(out, std::int16_t(int(wholeGroups) - 1));
    put(out, std::int16_t(negative ? 0x4000 : 0));
    put(out, std::int16_t(fraction.size()));
    while (!whole.empty())
        put(out, std::int16_t(digitsValue(takeDigits(whole, (whole.size() - 1) % 4 + 1))));
    while (!fraction.empty()) {
        const std::string_view digits = takeDigits(fraction, 4);
        put(out, std::int16_t(digitsValue(digits) * std::array{1000, 100, 10, 1}[digits.size() - 1]));
    }
    return text.empty() && wholeGroups > 0;
}

/// Days, or microseconds, from the start of 2000.
template <Kind kind>
bool encodeMoment(std::string_view text, char*& out)
{
    constexpr std::int64_t epoch = 10'957;
    Moment moment;
    if (!readIsoMoment(text, moment) || !moment.days || moment.nanos.has_value() == (kind == Kind::Date) ||
        moment.offset.has_value() != (kind == Kind::TimestampTz) || moment.finer ||
        moment.nanos.value_or(0) % 1000 != 0)
        return false;
    const std::int64_t days = *moment.days - epoch;
    if (kind == Kind::Date)
        put(out, std::int32_t(days));
    else
        put(out, (days * secondsPerDay - moment.offset.value_or(0)) * 1'000'000 + *moment.nanos / 1000);
    return true;
}

bool encodeBytes(std::string_view text, char*& out)
{
    std::string bytes;
    return appendBytes(bytes, text) && encodeText(bytes, out);
}

bool encodeUuid(std::string_view text, char*& out)
{
    std::string digits = "\\x";
    std::ranges::remove_copy(text, std::back_inserter(digits), '-');
    return digits.size() == 34 && encodeBytes(digits, out);
}

} // namespace

std::optional<BinaryCopy> BinaryCopy::of(const TempTable& table, const Dialect& dialect)
{
    static const QHash<QString, Encoder> encoders{{"text", encodeText},
                                                  {"varchar", encodeText},
                                                  {"character varying", encodeText},
                                                  {"character", encodeText},
                                                  {"json", encodeText},
                                                  {"jsonb", encodeJsonb},
                                                  {"boolean", encodeBoolean},
                                                  {"smallint", encodeNumber<std::int16_t>},
                                                  {"integer", encodeNumber<std::int32_t>},
                                                  {"bigint", encodeNumber<std::int64_t>},
                                                  {"real", encodeNumber<float>},
                                                  {"double precision", encodeNumber<double>},
                                                  {"numeric", encodeNumeric},
                                                  {"date", encodeMoment<Kind::Date>},
                                                  {"timestamp without time zone", encodeMoment<Kind::Timestamp>},
                                                  {"timestamp with time zone", encodeMoment<Kind::TimestampTz>},
                                                  {"bytea", encodeBytes},
                                                  {"uuid", encodeUuid}};
    static const QRegularExpression sizes(R"(\([\d, ]+\))");
    BinaryCopy copy;
    for (const Column& column : table.columns) {
        const bool enumeration = column.type.kind == Kind::Text && !column.type.labels.isEmpty();
        const Encoder encoder =
            enumeration ? encodeText : encoders.value(dialect.types().typeName(column.type).remove(sizes));
        if (encoder == nullptr)
            return std::nullopt;
        copy.m_encoders.push_back(encoder);
    }
    return copy;
}

std::string BinaryCopy::header()
{
    return std::string("PGCOPY\n\xff\r\n").append(9, '\0'); // The signature's end, no flags and no extension.
}

bool BinaryCopy::appendRow(std::string& out, const Batch& rows, std::size_t row) const
{
    const std::size_t start = out.size();
    const std::size_t width = m_encoders.size();
    out.resize(start + sizeof(std::int16_t) + rows.bytes(row, 0, width).size() + width * mostGrowth);
    char* at = &out[start];
    put(at, std::int16_t(width));
    for (std::size_t column = 0; column < width; ++column) {
        const Cell cell = rows.at(row, column);
        char* length = std::exchange(at, at + sizeof(std::int32_t));
        const char* const value = at;
        if (cell.given() && !m_encoders[column](cell.text, at)) {
            out.resize(start);
            return false;
        }
        put(length, std::int32_t(cell.given() ? at - value : -1));
    }
    out.resize(at - out.data());
    return true;
}

} // namespace mergedesk

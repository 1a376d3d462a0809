#include "source/type_guess.h"

#include "source/row_converter.h"
#include "values/ascii.h"
#include "values/error.h"
#include "values/json_text.h"
#include "values/number.h"

#include <algorithm>
#include <list>

namespace mergedesk {
namespace {

/// Whether text can only be meant as a number. A postcode, a phone number, a price with its currency, a list such as
/// 2,2 and a code such as 12E3 would each lose something as one. `marks` may stand among the digits.
bool isPlainNumber(std::string_view text, std::string_view marks)
{
    takePrefix(text, "-");
    const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
    const std::string_view digits = text.substr(0, exponent);
    const auto isPart = [&](char letter) { return isDigit(letter) || marks.find(letter) != std::string_view::npos; };
    return !digits.empty() && isDigit(digits.back()) && isDigit(text.back()) && std::ranges::all_of(digits, isPart) &&
           !(digits.size() > 1 && digits[0] == '0' && isDigit(digits[1])) &&
           (exponent == text.size() || !std::ranges::all_of(digits, isDigit) || !isDigit(text[exponent + 1]));
}

std::string plainDigits(std::string_view text)
{
    Number number;
    std::string digits;
    if (number.read(text))
        number.write(digits);
    return digits;
}

/// The kinds that one field's values have not ruled out yet, the narrowest first.
class FieldGuess {
public:
    FieldGuess(const Source& source, int field, const TypeLimits& limits)
        : m_field(field), m_exactDecimals(limits.exactDecimals)
    {
        const FileSettings settings = source.recognised();
        if (!settings.decimal.isEmpty() || settings.separator == u";")
            m_marks = ".,";
        for (const Kind kind : {Kind::Integer, Kind::Decimal, Kind::Float, Kind::Boolean, Kind::Date, Kind::Timestamp,
                                Kind::TimestampTz, Kind::Time, Kind::Uuid}) {
            const ColumnType type = ColumnType::of(kind);
            // Servers differ in the fractions of a second that they hold, and in whether they take an offset.
            m_candidates.emplace_back(
                source, kind, Conversion{field, {}, type.isTime() ? limits.stored(type) : type, Fit::Exact, {}});
        }
    }

    void see(const Batch& rows, std::size_t row)
    {
        const Cell cell = rows.at(row, m_field);
        m_longest = std::max(m_longest, std::ssize(cell.text));
        if (!cell.given() || trimmed(cell.text).empty())
            return;
        m_hasValues = true;
        m_candidates.remove_if([&](Candidate& candidate) { return !takes(candidate, rows, row); });
    }

    ColumnType type() const
    {
        const auto found = std::ranges::find_if(m_candidates, [&](const Candidate& each) { return suits(each.kind); });
        ColumnType type = ColumnType::of(m_hasValues && found != m_candidates.end() ? found->kind : Kind::Text);
        if (type.kind == Kind::Decimal) {
            type.scale = m_scale;
            type.precision = std::clamp(m_whole + m_scale + 2, 15, mostDigits);
        } else if (type.kind == Kind::Text) {
            for (const int length : {4000, 1000, 255, 100})
                type.length = 2 * m_longest <= length ? length : type.length;
        }
        return type;
    }

private:
    static constexpr int mostDigits = 38;

    struct Candidate {
        Candidate(const Source& source, Kind proposed, const Conversion& conversion)
            : kind(proposed), converter(source, {conversion}, {})
        {
        }
        Kind kind;
        RowConverter converter;
    };

    /// What only all the values together can tell.
    bool suits(Kind kind) const
    {
        // A column with both 1.9 and 1.10 holds version or section numbers, which a decimal would change.
        const bool zerosCount = m_hasOneDecimal && m_hasTens;
        if (kind == Kind::Decimal)
            return m_whole + m_scale <= mostDigits && !zerosCount;
        if (kind == Kind::Float)
            return m_hasFractions && !zerosCount;
        // A field that only ever says NO may be Norway's code.
        return kind != Kind::Boolean || m_hasYes == m_hasNo;
    }

    /// Whether the text looks like the kind. The converter is more lenient, since there the column says what is meant.
    bool looksLike(Kind kind, Cell cell)
    {
        const std::string_view text = trimmed(cell.text);
        switch (kind) {
        case Kind::Integer:
            return isPlainNumber(text, {}) && text.find_first_of("eE") == std::string_view::npos;
        case Kind::Decimal:
        case Kind::Float:
            return (cell.state == Cell::Literal && isJsonNumber(text)) || isPlainNumber(text, m_marks);
        case Kind::Boolean:
            m_hasYes = m_hasYes || isWord(text, "yes");
            m_hasNo = m_hasNo || isWord(text, "no");
            return isWord(text, "true") || isWord(text, "false") || isWord(text, "yes") || isWord(text, "no");
        case Kind::Time: // 3:10 may be minutes and seconds, a score or a verse.
            return std::ranges::count(text, ':') > 1 || !isDigit(text.back());
        case Kind::Uuid:
            return true;
        default:
            return !std::ranges::all_of(text, isDigit);
        }
    }

    bool takes(Candidate& candidate, const Batch& rows, std::size_t row)
    {
        const Cell cell = rows.at(row, m_field);
        if (!looksLike(candidate.kind, cell))
            return false;
        m_out.reset(1);
        m_faults.clear();
        try {
            candidate.converter.convert(rows, row, m_out, m_faults);
        } catch (const Error&) {
            return false; // The values could be read in two ways, and text keeps them as they are.
        }
        if (!m_faults.empty())
            return false;
        const std::string_view stored = m_out.at(0, 0).text;
        switch (candidate.kind) {
        case Kind::Decimal:
            return takesDecimal(cell, stored);
        case Kind::Float:
            noteDecimals(cell);
            return stored == cell.text || plainDigits(stored) == plainDigits(trimmed(cell.text));
        case Kind::TimestampTz: // A time without an offset would be given one.
            return hasOffset(trimmed(cell.text));
        case Kind::Uuid: // An MD5 digest would gain hyphens.
            return stored == cell.text;
        default:
            return true;
        }
    }

    static bool hasOffset(std::string_view text)
    {
        const std::size_t clock = text.find(':');
        return clock != std::string_view::npos && text.find_first_of("+-ZzU", clock) != std::string_view::npos;
    }

    /// Returns how many digits follow the text's last mark.
    std::size_t noteDecimals(Cell cell)
    {
        const std::string_view text = trimmed(cell.text);
        const std::size_t mark = text.find_last_of(".,eE");
        m_hasFractions = m_hasFractions || mark != std::string_view::npos;
        if (mark == std::string_view::npos || lowerCase(text[mark]) == 'e')
            return 0;
        const std::string_view decimals = text.substr(mark + 1);
        m_hasOneDecimal = m_hasOneDecimal || (decimals.size() == 1 && cell.state != Cell::Literal);
        m_hasTens = m_hasTens || (decimals.size() == 2 && decimals[0] != '0' && decimals[1] == '0');
        return decimals.size();
    }

    bool takesDecimal(Cell cell, std::string_view digits)
    {
        constexpr std::ptrdiff_t floatDigits = 15;
        const std::size_t point = std::min(digits.find('.'), digits.size());
        // Trailing zeros are gone from the value, but say what the column is for.
        const bool cents = noteDecimals(cell) == 2;
        m_whole = std::max(m_whole, int(point));
        m_scale = std::max({m_scale, int(digits.size() - point) - 1, cents ? 2 : 0});
        digits.remove_prefix(std::min(digits.find_first_not_of("-0."), digits.size()));
        return m_exactDecimals || std::ranges::count_if(digits, isDigit) <= floatDigits;
    }

    int m_field;
    bool m_exactDecimals;
    /// A comma is a number's own only where the job, or a semicolon between the fields, says so.
    std::string_view m_marks = ".";
    std::list<Candidate> m_candidates;
    std::ptrdiff_t m_longest = 0;
    bool m_hasValues = false;
    bool m_hasYes = false;
    bool m_hasNo = false;
    int m_whole = 0;
    int m_scale = 0;
    bool m_hasFractions = false;
    bool m_hasOneDecimal = false;
    bool m_hasTens = false;
    Batch m_out;
    std::vector<ConversionFault> m_faults;
};

} // namespace

std::vector<ColumnType> guessTypes(Source& source, const std::function<void()>& betweenBatches,
                                   const TypeLimits& limits)
{
    const std::vector<Field>& fields = source.fields();
    std::vector<std::optional<FieldGuess>> guesses(fields.size());
    bool needsValues = false;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (!fields[field].typed || fields[field].type.kind == Kind::Any) {
            guesses[field].emplace(source, int(field), limits);
            needsValues = true;
        }
    }
    for (SourceBatch batch; needsValues && source.read(batch); betweenBatches()) {
        std::vector<bool> faulty(batch.rows.rows());
        for (const Fault& fault : batch.faults)
            faulty[fault.row] = true;
        for (std::optional<FieldGuess>& guess : guesses) {
            for (std::size_t row = 0; guess && row < faulty.size(); ++row) {
                if (!faulty[row])
                    guess->see(batch.rows, row);
            }
        }
    }
    std::vector<ColumnType> types;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const std::optional<FieldGuess>& guess = guesses[field];
        types.push_back(guess ? guess->type() : fields[field].type);
    }
    return types;
}

} // namespace mergedesk

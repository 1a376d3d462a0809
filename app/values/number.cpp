#include "values/number.h"

#include "values/ascii.h"
#include "values/error.h"
#include "values/type_name.h"

#include <array>
#include <charconv>

namespace mergedesk {
namespace {

// The widest number that any server stores, which also keeps 1e999999999 from filling the memory.
constexpr int mostWholeDigits = 131072;
constexpr int mostDecimals = 16383;

Misfit outOfRange(const ColumnType& type)
{
    return {ErrorCode::OutOfRange, Tr::tr("is outside the range of %1").arg(typeName(type))};
}

template <typename Float>
bool appendNearest(std::string_view plain, std::string& out)
{
    Float value = 0;
    if (std::from_chars(plain.data(), plain.data() + plain.size(), value).ec != std::errc())
        return false;
    std::array<char, 32> text{};
    out.append(text.data(), std::to_chars(text.begin(), text.end(), value == 0 ? Float(0) : value).ptr);
    return true;
}

void takeCurrency(std::string_view& text, std::string_view& currency)
{
    using Spelt = std::pair<std::string_view, std::string_view>;
    static constexpr std::array<Spelt, 6> currencies{
        {{"$", "USD"}, {"€", "EUR"}, {"£", "GBP"}, {"¥", "JPY"}, {"₹", "INR"}, {"CHF", "CHF"}}};
    if (!currency.empty() || text.empty() || (isDigit(text.front()) && isDigit(text.back())))
        return;
    for (const auto& [symbol, code] : currencies) {
        for (const std::string_view word : {symbol, code}) {
            const bool leads = text.starts_with(word);
            if (leads || text.ends_with(word)) {
                text = trimmed(text.substr(leads ? word.size() : 0, text.size() - word.size()));
                currency = symbol;
                return;
            }
        }
    }
}

/// Takes off whatever surrounds the digits. True where that makes the number negative.
bool takeSignAndCurrency(std::string_view& text, std::string_view& currency)
{
    takeCurrency(text, currency);
    bool negative = true;
    if (text.starts_with('(') && text.ends_with(')'))
        text = trimmed(text.substr(1, text.size() - 2));
    else if (!takePrefix(text, "-") && !takePrefix(text, "\u2212") && !takeSuffix(text, "-")) {
        negative = false;
        takePrefix(text, "+");
    }
    takeCurrency(text, currency);
    return negative;
}

/// Takes the groups that follow a number's first digits: threes, or twos and a last three as in India.
bool takeGroups(std::string_view& text, std::string_view first, char mark, std::string& plain)
{
    for (const std::string_view gap : {mark == '.' ? "," : ".", " ", "'", "\u2019", "\u00a0", "\u202f", "\u2009"}) {
        if (!text.starts_with(gap))
            continue;
        if (first.empty() || first.size() > 3 || first.front() == '0')
            return false;
        std::size_t inner = 0;
        std::string_view group;
        while (takePrefix(text, gap)) {
            if (inner != 0 && group.size() != inner)
                return false;
            inner = group.size();
            group = takeDigits(text);
            if (group.size() != 3 && (group.size() != 2 || gap != "," || first.size() > 2))
                return false;
            plain += group;
        }
        return group.size() == 3;
    }
    return true;
}

} // namespace

bool Number::read(std::string_view text)
{
    m_negative = text.starts_with('-');
    if (m_negative || text.starts_with('+'))
        text.remove_prefix(1);
    const std::string_view whole = takeDigits(text);
    const std::string_view fraction = takePrefix(text, ".") ? takeDigits(text) : std::string_view();
    if (whole.empty() && fraction.empty())
        return false;
    int exponent = 0;
    if (takePrefix(text, "e")) {
        const bool down = takePrefix(text, "-");
        if (!down)
            takePrefix(text, "+");
        const std::string_view digits = takeDigits(text, 9);
        if (digits.empty())
            return false;
        exponent = down ? -digitsValue(digits) : digitsValue(digits);
    }
    m_digits.assign(whole).append(fraction);
    const std::size_t zeros = std::min(m_digits.find_first_not_of('0'), m_digits.size());
    m_digits.erase(0, zeros);
    m_point = int(whole.size()) - int(zeros) + exponent;
    m_decimals = int(fraction.size()) - exponent;
    cut(int(m_digits.size()), Fit::Truncate);
    return text.empty();
}

void Number::cut(int digits, Fit fit)
{
    const bool up = fit == Fit::Round && digits >= 0 && digits < int(m_digits.size()) && m_digits[digits] >= '5';
    m_digits.resize(std::clamp(digits, 0, int(m_digits.size())));
    m_digits.resize(m_digits.find_last_not_of(up ? '9' : '0') + 1);
    if (up && m_digits.empty()) {
        m_digits.push_back('1');
        ++m_point;
    } else if (up) {
        ++m_digits.back();
    } else if (m_digits.empty()) {
        m_negative = false;
        m_point = 0;
    }
}

void Number::write(std::string& out, int scale) const
{
    const int size = int(m_digits.size());
    const int decimals = scale == ColumnType::unlimited ? size - m_point : scale;
    if (m_negative)
        out += '-';
    if (m_point <= 0)
        out += '0';
    for (int place = std::min(m_point, 0); place < m_point + std::max(decimals, 0); ++place) {
        if (place == m_point)
            out += '.';
        out += place >= 0 && place < size ? m_digits[place] : '0';
    }
}

bool Number::fitsInteger(const ColumnType& type) const
{
    std::uint64_t size = 0;
    for (int place = 0; place < m_point; ++place) {
        const unsigned digit = place < int(m_digits.size()) ? m_digits[place] - '0' : 0;
        if (size > (std::numeric_limits<std::uint64_t>::max() - digit) / 10)
            return false;
        size = size * 10 + digit;
    }
    if (m_negative)
        return type.minimum < 0 && size <= 0 - std::uint64_t(type.minimum);
    return size <= type.maximum && (type.minimum <= 0 || size >= std::uint64_t(type.minimum));
}

Misfit Number::store(const ColumnType& type, Fit fit, std::string& out)
{
    const bool integer = type.kind == Kind::Integer;
    const int scale = integer ? 0 : type.scale;
    const bool scaled = scale != ColumnType::unlimited;
    const bool limited = !integer && type.precision != ColumnType::unlimited;
    const int size = int(m_digits.size());
    const int room = scaled ? m_point + scale : limited ? type.precision : m_point + mostDecimals;
    if (!isZero() && size > room) {
        if (fit != Fit::Exact)
            cut(room, fit);
        else if (scale == 0)
            return {ErrorCode::PrecisionLoss,
                    Tr::tr("is not a whole number; %1 holds no decimals").arg(typeName(type))};
        else if (!scaled && limited)
            return {
                ErrorCode::PrecisionLoss,
                Tr::tr("has %n digits; %1 holds %2", nullptr, int(size)).arg(typeName(type), QString::number(room))};
        else if (scale < ColumnType::unlimited)
            return {ErrorCode::PrecisionLoss, Tr::tr("would be rounded by %1").arg(typeName(type))};
        else
            return {ErrorCode::PrecisionLoss, Tr::tr("has %n decimals; %1 holds %2", nullptr, int(size - m_point))
                                                  .arg(typeName(type), QString::number(room - m_point))};
    }
    if (integer && !fitsInteger(type))
        return {ErrorCode::OutOfRange,
                Tr::tr("is outside the range of %1, %2 to %3")
                    .arg(typeName(type), QString::number(type.minimum), QString::number(type.maximum))};
    if (!isZero() &&
        (m_point > (scaled && limited ? type.precision - scale : mostWholeDigits) || -m_point > mostDecimals))
        return outOfRange(type);
    if (m_negative && type.minimum >= 0)
        return outOfRange(type);
    write(out, type.keepsScale ? std::clamp(m_decimals, 0, mostDecimals) : scale);
    return {};
}

Misfit storeFloat(std::string_view plain, const ColumnType& type, std::string& out)
{
    takePrefix(plain, "+");
    const bool single = type.precision != ColumnType::unlimited && type.precision <= 24;
    return (single ? appendNearest<float>(plain, out) : appendNearest<double>(plain, out)) ? Misfit()
                                                                                           : outOfRange(type);
}

bool normalizeNumber(std::string_view text, char mark, std::string& plain, std::string_view& currency)
{
    currency = {};
    plain.assign(takeSignAndCurrency(text, currency) ? 1 : 0, '-');
    const std::string_view first = takeDigits(text);
    plain += first;
    const std::size_t ungrouped = plain.size();
    if (!text.empty() && text.front() != mark && !takeGroups(text, first, mark, plain))
        return false;
    const bool grouped = plain.size() != ungrouped;
    std::string_view fraction;
    if (takePrefix(text, {&mark, 1})) {
        fraction = takeDigits(text);
        plain.append(1, '.').append(fraction);
    }
    plain += text;
    if (!grouped && takePrefix(text, "e")) {
        if (!takePrefix(text, "-"))
            takePrefix(text, "+");
        if (takeDigits(text, 9).empty())
            return false;
    }
    return text.empty() && !(first.empty() && fraction.empty());
}

} // namespace mergedesk

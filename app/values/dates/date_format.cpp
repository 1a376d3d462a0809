#include "values/dates/date_format.h"

#include "values/ascii.h"
#include "values/batch.h"
#include "values/error.h"
#include "values/names.h"

#include <QHash>
#include <QLocale>

#include <array>

namespace mergedesk {
namespace {

constexpr int notCalendarWord = -1;
constexpr int fillerWord = 0;

/// A month's number, or fillerWord for a weekday and the like.
int calendarWord(std::string_view word)
{
    static const QHash<QString, int> words = [] {
        QHash<QString, int> all;
        for (const char* filler : {"st", "nd", "rd", "th", "er", "of", "at", "de", "年", "月", "日"})
            all.insert(QString::fromUtf8(filler), fillerWord);
        const auto key = [](const QString& name) { return name.toLower().remove(u'.'); };
        // No word means two different months in these languages.
        for (const QLocale::Language language : {QLocale::English, QLocale::German, QLocale::French, QLocale::Spanish,
                                                 QLocale::Italian, QLocale::Portuguese, QLocale::Dutch}) {
            const QLocale locale(language);
            for (const QLocale::FormatType length : {QLocale::LongFormat, QLocale::ShortFormat}) {
                for (int day = 1; day <= 7; ++day)
                    all[key(locale.dayName(day, length))] += fillerWord;
                for (int month = 1; month <= 12; ++month)
                    all[key(locale.monthName(month, length))] = month;
            }
        }
        all.insert({{QStringLiteral("sept"), 9}, {QStringLiteral("mrz"), 3}, {QStringLiteral("mär"), 3}});
        return all;
    }();
    return words.value(toQString(word).toLower(), notCalendarWord);
}

std::string_view takeLetters(std::string_view& text)
{
    const auto* end = std::ranges::find_if(text, [](char letter) {
        return static_cast<signed char>(letter) >= 0 && (lowerCase(letter) < 'a' || lowerCase(letter) > 'z');
    });
    const std::string_view word(text.data(), end);
    text.remove_prefix(word.size());
    return word;
}

/// Takes Z, UTC, +01, -0530 or +01:00.
bool takeOffset(std::string_view& text, Moment& moment)
{
    const bool named = takePrefix(text, "z") || takePrefix(text, "utc") || takePrefix(text, "gmt");
    const bool west = takePrefix(text, "-");
    moment.offset = 0;
    if (!west && !takePrefix(text, "+"))
        return named;
    const std::string_view hours = takeDigits(text, 2);
    const bool colon = takePrefix(text, ":");
    const std::string_view minutes = takeDigits(text, 2);
    const int seconds = colon && takePrefix(text, ":") ? digitsValue(takeDigits(text, 2)) : 0;
    moment.offset = (west ? -1 : 1) * (digitsValue(hours) * 3600 + digitsValue(minutes) * 60 + seconds);
    return !hours.empty() && digitsValue(hours) < 16 && digitsValue(minutes) < 60 && seconds < 60 &&
           (minutes.size() == 2 || (minutes.empty() && !colon));
}

/// Takes AM or PM, and gives the hours that it adds.
std::optional<int> takeHalfDay(std::string_view& text)
{
    if (takePrefix(text, "am") || takePrefix(text, "a.m."))
        return 0;
    if (takePrefix(text, "pm") || takePrefix(text, "p.m."))
        return 12;
    return std::nullopt;
}

/// The hour on a 24-hour clock, or an invalid one where `hour` is not on a 12-hour clock.
int hourOfDay(int hour, std::optional<int> halfDay)
{
    if (!halfDay)
        return hour;
    return hour > 12 ? 24 : hour % 12 + *halfDay;
}

/// Reads 13:45, 1:45:00.25 PM or 13:45:00+01:00.
bool readClock(std::string_view text, Moment& moment)
{
    const std::string_view hour = takeDigits(text, 2);
    if (hour.empty() || !takePrefix(text, ":"))
        return false;
    const std::string_view minute = takeDigits(text, 2);
    std::string_view second = "00";
    std::string_view fraction;
    if (takePrefix(text, ":")) {
        second = takeDigits(text, 2);
        if (takePrefix(text, ".") || takePrefix(text, ",")) {
            fraction = takeDigits(text);
            if (fraction.empty())
                return false;
        }
    }
    std::optional<int> halfDay;
    if (!text.empty()) {
        text = trimmed(text);
        halfDay = takeHalfDay(text);
        text = trimmed(text);
        if (!text.empty() && (!takeOffset(text, moment) || !text.empty()))
            return false;
    }
    return minute.size() == 2 && second.size() == 2 &&
           moment.setTime(hourOfDay(digitsValue(hour), halfDay), digitsValue(minute), digitsValue(second), fraction);
}

/// The numbers and the month's name in a date, in their order.
struct DateWords {
    std::array<std::string_view, 3> numbers;
    std::size_t count = 0;
    int month = 0;

    bool read(std::string_view text)
    {
        while (!(text = trimmed(text)).empty()) {
            if (isDigit(text.front())) {
                if (count == numbers.size())
                    return false;
                numbers.at(count++) = takeDigits(text);
            } else if (std::string_view("/.-,").find(text.front()) != std::string_view::npos) {
                text.remove_prefix(1);
            } else {
                const int meaning = calendarWord(trimmed(takeLetters(text)));
                if (meaning == notCalendarWord || (meaning != fillerWord && month != 0))
                    return false;
                month += meaning;
            }
        }
        return true;
    }
};

} // namespace

bool readIsoMoment(std::string_view text, Moment& moment)
{
    if (text.size() < 10 || text[4] != '-' || text[7] != '-')
        return readClock(text, moment);
    for (const int place : {0, 1, 2, 3, 5, 6, 8, 9}) {
        if (!isDigit(text[place]))
            return false;
    }
    const auto number = [&](std::size_t first, std::size_t size) { return digitsValue({text.data() + first, size}); };
    return moment.setDate(number(0, 4), number(5, 2), number(8, 2)) &&
           (text.size() == 10 ||
            ((text[10] == ' ' || lowerCase(text[10]) == 't') && readClock(text.substr(11), moment)));
}

DateOrder DateReadings::order() const
{
    if (dayFirst.has_value() == monthFirst.has_value())
        return DateOrder::Unknown;
    return dayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

DateReadings readLocalMoment(std::string_view text)
{
    Moment clock;
    if (std::size_t start = text.find(':'); start != std::string_view::npos) {
        while (start > 0 && isDigit(text[start - 1]))
            --start;
        if (!readClock(text.substr(start), clock))
            return {};
        text = text.substr(0, start);
        if (text.size() > 1 && isDigit(text[text.size() - 2]))
            takeSuffix(text, "T");
    }
    // A minus at either end belongs to a year before our era, or to an offset with no time before it.
    DateWords words;
    if (text.starts_with('-') || text.ends_with('-') || !words.read(text))
        return {};
    const auto on = [&](std::string_view year, int month, std::string_view day) {
        Moment moment = clock;
        return year.size() == 4 && day.size() <= 2 && moment.setDate(digitsValue(year), month, digitsValue(day))
                   ? std::optional(moment)
                   : std::nullopt;
    };
    const auto month = [](std::string_view digits) { return digits.size() <= 2 ? digitsValue(digits) : 0; };
    const auto [first, second, third] = words.numbers;
    std::optional<Moment> only;
    if (words.count == 1 && words.month == 0 && first.size() == 8 && first >= "1300")
        only = on(first.substr(0, 4), month(first.substr(4, 2)), first.substr(6));
    else if (words.count != (words.month == 0 ? 3 : 2))
        return {};
    else if (first.size() <= 2 && words.numbers.at(words.count - 1).size() <= 2)
        return {std::nullopt, std::nullopt, true};
    else if (words.month != 0)
        only = first.size() == 4 ? on(first, words.month, second) : on(second, words.month, first);
    else if (first.size() == 4)
        only = on(first, month(second), third);
    else
        return {on(third, month(second), first), on(third, month(first), second)};
    return {only, only};
}

bool readNamedMonth(std::string_view text, Moment& moment)
{
    DateWords words;
    const std::optional<Moment> read = readLocalMoment(text).dayFirst;
    if (!read || !words.read(text) || words.month == 0)
        return false;
    moment = *read;
    return true;
}

struct DateFormat::Values {
    int year = 0;
    int month = 0;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    std::string_view fraction;
    std::optional<int> halfDay;
    Moment moment;
};

DateFormat::DateFormat(const QString& pattern, const QString& column)
{
    const auto refuse = [&] {
        throw InvalidError(Tr::tr("%1: the format %2 is not a layout of dates or times, such as dd/MM/yyyy HH:mm:ss.")
                               .arg(column, quotedValue(pattern)));
    };
    // Java, Oracle and spreadsheets use different pattern letters for the same parts, so several are accepted.
    constexpr std::string_view written = "yYMdDEHhmsSzfaAPptXZ";
    constexpr std::string_view meaning = "yyMddEHHmsSffaaaattt";
    bool quoted = false;
    for (const char letter : pattern.toStdString()) {
        const std::size_t known = written.find(letter);
        if (letter == '\'')
            quoted = !quoted;
        else if (quoted || letter == 'T' || lowerCase(letter) < 'a' || lowerCase(letter) > 'z')
            m_parts.push_back({0, 1, lowerCase(letter)});
        else if (known == std::string_view::npos)
            refuse();
        else if (!m_parts.empty() && m_parts.back().letter == meaning[known])
            ++m_parts.back().count;
        else
            m_parts.push_back({meaning[known]});
    }
    char previous = 0;
    for (Part& part : m_parts) {
        if (part.letter == 'm' || (part.letter == 'M' && part.count <= 2))
            part.letter = previous == 'H' && (part.letter == 'm' || !has('m')) ? 'm' : 'M';
        else if (part.letter == 'S')
            part.letter = previous == 's' ? 'f' : 's';
        else if (part.letter == 'd' && part.count > 2)
            part.letter = 'E';
        else if (part.letter == 't' && part.count == 2)
            part.letter = 'a';
        previous = part.letter == 0 ? previous : part.letter;
    }
    const bool repeats = std::ranges::any_of(std::string_view("yMdHms"), [&](char letter) {
        return std::ranges::count(m_parts, letter, &Part::letter) > 1;
    });
    if (quoted || repeats || (has('y') || has('M') || has('d') ? !has('y') || !has('M') : !has('H')))
        refuse();
}

bool DateFormat::has(char letter) const
{
    return std::ranges::find(m_parts, letter, &Part::letter) != m_parts.end();
}

bool DateFormat::admitsIso() const
{
    const auto place = [&](char letter) { return std::ranges::find(m_parts, letter, &Part::letter); };
    return place('y') >= place('d') || place('d') >= place('M');
}

bool DateFormat::readPart(std::size_t index, std::string_view& text, Values& values) const
{
    const Part& part = m_parts[index];
    // Numbers that touch each other can only be told apart by their widths.
    const auto isNumber = [&](std::size_t other) { return other < m_parts.size() && m_parts[other].letter != 0; };
    const bool packed = part.count == 2 && (isNumber(index - 1) || isNumber(index + 1));
    const auto number = [&](int& value, std::size_t least, std::size_t most) {
        const std::string_view digits = takeDigits(text, most);
        value = digitsValue(digits);
        return digits.size() >= least;
    };
    switch (part.letter) {
    case 'y':
        if (part.count != 2)
            return number(values.year, 4, 4);
        if (!number(values.year, 2, 2))
            return false;
        values.year += values.year < 69 ? 2000 : 1900;
        return true;
    case 'M':
        if (part.count <= 2)
            return number(values.month, packed ? 2 : 1, 2);
        values.month = calendarWord(takeLetters(text));
        return values.month > 0;
    case 'd':
        return number(values.day, packed ? 2 : 1, 2);
    case 'E':
        return calendarWord(takeLetters(text)) != notCalendarWord;
    case 'H':
        return number(values.hour, packed && isNumber(index + 1) ? 2 : 1, 2);
    case 'm':
        return number(values.minute, std::min<std::size_t>(part.count, 2), 2);
    case 's':
        return number(values.second, std::min<std::size_t>(part.count, 2), 2);
    case 'f':
        values.fraction = takeDigits(text);
        return !values.fraction.empty();
    case 'a':
        values.halfDay = takeHalfDay(text);
        return values.halfDay.has_value();
    case 't':
        return takeOffset(text, values.moment);
    default:
        return takePrefix(text, {&part.text, 1});
    }
}

bool DateFormat::read(std::string_view text, Moment& moment) const
{
    Values values;
    for (std::size_t index = 0; index < m_parts.size(); ++index) {
        if (!readPart(index, text, values))
            return false;
    }
    moment = values.moment;
    if (has('y') && !moment.setDate(values.year, values.month, values.day))
        return false;
    if (!has('H'))
        return text.empty() || ((takePrefix(text, " ") || takePrefix(text, "t")) && readClock(trimmed(text), moment));
    return text.empty() &&
           moment.setTime(hourOfDay(values.hour, values.halfDay), values.minute, values.second, values.fraction);
}

} // namespace mergedesk

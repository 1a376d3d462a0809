#include "values/dates/smallest_step.h"

#include "values/error.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

// An interval's units, in microseconds.
constexpr std::uint64_t aSecond = 1'000'000;
constexpr std::uint64_t aMinute = 60 * aSecond;
constexpr std::uint64_t anHour = 60 * aMinute;
constexpr std::uint64_t aDay = 24 * anHour;
constexpr std::uint64_t aMonth = 30 * aDay;
constexpr std::uint64_t aYear = 12 * aMonth;

/// The last number in the type's brackets.
int stepArgument(const ColumnType& type)
{
    static const QRegularExpression last(uR"((-?\d+)\))"_s);
    const QRegularExpressionMatch found = last.match(type.sql);
    return found.hasMatch() ? found.captured(1).toInt() : 6;
}

/// 0 for a word that is no unit. In ISO 8601, an M before the T is a month.
std::uint64_t intervalUnit(const QString& word, bool isoDate)
{
    static const std::vector<std::pair<const char*, std::uint64_t>> starts{
        {"mic", 1},   {"u", 1},       {"millis", 1000}, {"ms", 1000}, {"mil", aYear}, {"c", aYear},   {"dec", aYear},
        {"y", aYear}, {"mo", aMonth}, {"w", 7 * aDay},  {"d", aDay},  {"h", anHour},  {"m", aMinute}, {"s", aSecond}};
    if (isoDate && word.startsWith(u'm'))
        return aMonth;
    const auto found = std::ranges::find_if(starts, [&](const auto& each) { return word.startsWith(each.first); });
    return found == starts.end() ? 0 : found->second;
}

/// Whether so many of a unit are a whole number of steps. Hours never add up to days, nor days to months.
bool isWholeSteps(const QString& number, std::uint64_t unit, std::uint64_t step)
{
    static const QRegularExpression nonZero(u"[1-9]"_s);
    if (unit == 0 || !number.contains(nonZero))
        return true;
    if (unit < std::min(step, aMonth) && step >= aDay)
        return false;
    std::uint64_t sum = (number.section(u'.', 0, 0).toULongLong() % step) * (unit % step) % step;
    for (const QChar digit : number.section(u'.', 1)) {
        if (digit != u'0' && unit % 10 != 0)
            return false;
        unit = unit % 10 == 0 ? unit / 10 : 1;
        sum += digit.digitValue() * unit;
    }
    return sum % step == 0;
}

bool intervalIsTooFine(const QString& text, const ColumnType& type, Fit fit)
{
    const std::uint64_t field = type.sql.contains(u' ') ? intervalUnit(type.sql.section(u' ', -1), false) : aSecond;
    if (field == aSecond && fit == Fit::Round) // Every other field is cut off.
        return false;
    std::uint64_t step = field;
    for (int digits = field == aSecond ? stepArgument(type) : 0; digits > 0; --digits)
        step /= 10;

    static const QRegularExpression term(uR"((\d+):([\d.]+)(?::([\d.]+))?|\d+-(\d+)(?:-(\d+))?|([\d.]+) *([a-z]*))"_s);
    const QString lower = text.trimmed().toLower();
    for (QRegularExpressionMatchIterator terms = term.globalMatch(lower); terms.hasNext();) {
        const QRegularExpressionMatch found = terms.next();
        const auto fits = [&](int group, std::uint64_t unit) {
            return isWholeSteps(found.captured(group), unit, step);
        };
        const bool lacksHours = found.captured(2).contains(u'.');
        const bool isoDate = lower.startsWith(u'p') && !lower.first(found.capturedStart()).contains(u't');
        // A bare number counts days before a time, and otherwise the type's last field.
        const std::uint64_t bare = terms.hasNext() ? aDay : field;
        const QString word = found.captured(7);
        if (!fits(1, lacksHours ? aMinute : anHour) || !fits(2, lacksHours ? aSecond : aMinute) || !fits(3, aSecond) ||
            !fits(4, aMonth) || !fits(5, aDay) || !fits(6, word.isEmpty() ? bare : intervalUnit(word, isoDate)))
            return true;
    }
    return false;
}

} // namespace

bool hasSmallestStep(const ColumnType& type)
{
    static const QRegularExpression names(uR"(\A(money\z|interval[ (]|time\(|numeric\())"_s);
    return type.kind == Kind::Other && type.sql.contains(names) && !type.sql.endsWith(u"[]");
}

bool isTooFine(const QString& text, const ColumnType& type, Fit fit)
{
    if (type.sql.startsWith(u"interval"))
        return intervalIsTooFine(text, type, fit);
    if (fit == Fit::Round)
        return false;
    const int scale = type.sql == u"money" ? type.scale : stepArgument(type);
    const QChar mark = type.decimalComma ? u',' : u'.';
    if (scale < 0 && text.contains(u'e', Qt::CaseInsensitive))
        return true;
    // Only digits count: those of the number, and no sign, symbol or offset around it.
    static const QRegularExpression lastDigits(uR"(\d*(?=\D*\z))"_s);
    static const QRegularExpression firstDigits(uR"(\A\d*)"_s);
    const QString whole = lastDigits.match(text.section(mark, 0, 0)).captured();
    const QString decimals = firstDigits.match(text.section(mark, 1)).captured();
    const QString surplus = scale < 0 ? whole.right(-scale) + decimals : decimals.mid(scale);
    return surplus.count(u'0') != surplus.size();
}

} // namespace mergedesk

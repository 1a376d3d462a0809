#include "values/dates/special_moments.h"

#include "values/ascii.h"
#include "values/dates/date_format.h"
#include "values/type_name.h"

namespace mergedesk {
namespace {

/// The time is converted under a valid stand-in date, which is then overwritten with the date as written.
std::optional<Misfit> storeIrregularDate(std::string_view text, const ColumnType& type, Fit fit, std::string& out)
{
    constexpr std::string_view ordinary = "2000-01-01";
    const std::string_view date = text.substr(0, ordinary.size());
    const auto hasShape = [](char letter, char model) { return model == '-' ? letter == '-' : isDigit(letter); };
    if (!std::ranges::equal(date, ordinary, hasShape))
        return std::nullopt;
    const int month = digitsValue(date.substr(5, 2));
    const int day = digitsValue(date.substr(8, 2));
    const bool isZero = date == "0000-00-00";
    const bool hasZero = date.starts_with("0000") || month == 0 || day == 0;
    Moment moment;
    if (!(isZero    ? type.allowsZero
          : hasZero ? type.allowsZeroParts
                    : type.allowsInvalidDays) ||
        month > 12 || day > 31 || !readIsoMoment(std::string(ordinary).append(text.substr(date.size())), moment))
        return std::nullopt;
    const bool zoned = type.kind == Kind::TimestampTz;
    if (moment.offset.value_or(0) != 0 || (zoned && moment.nanos.value_or(0) != 0))
        return std::nullopt;
    moment.offset = zoned ? std::optional(0) : std::nullopt;
    Zone utc{QString()};
    const std::size_t start = out.size();
    Misfit misfit = storeMoment(moment, type, fit == Fit::Exact ? fit : Fit::Truncate, utc, out);
    if (!misfit)
        out.replace(start, date.size(), date);
    return misfit;
}

/// The minutes and seconds are stored as a time of day, to which the hours are then added.
std::optional<Misfit> storeDuration(std::string_view text, const ColumnType& type, Fit fit, std::string& out)
{
    const bool negative = takePrefix(text, "-");
    const std::string_view hours = takeDigits(text, 3);
    Moment moment;
    if (hours.empty() || text.find_first_not_of("0123456789:.") != std::string_view::npos ||
        !readIsoMoment(std::string("00").append(text), moment))
        return std::nullopt;
    Zone utc{QString()};
    std::string clock;
    if (Misfit misfit = storeMoment(moment, type, fit, utc, clock))
        return misfit;
    const std::string_view stored = clock;
    const int whole = digitsValue(hours) + digitsValue(stored.substr(0, 2));
    const int seconds = (whole * 60 + digitsValue(stored.substr(3, 2))) * 60 + digitsValue(stored.substr(6, 2));
    const bool hasFraction = stored.size() > 8;
    if (seconds + int(hasFraction) > type.longestTime || (negative && type.longestTime <= secondsPerDay))
        return Misfit{ErrorCode::OutOfRange, Tr::tr("is outside the range of %1").arg(typeName(type))};
    out += negative && (seconds > 0 || hasFraction) ? "-" : "";
    out += whole < 10 ? "0" : "";
    out.append(std::to_string(whole)).append(stored.substr(2));
    return Misfit();
}

} // namespace

bool readWideMoment(std::string_view text, Moment& moment)
{
    if (readIsoMoment(text, moment = {}))
        return true;
    const bool beforeChrist = text.ends_with(" BC");
    text.remove_suffix(beforeChrist ? 3 : 0);
    const std::string_view digits = takeDigits(text, 7);
    if (digits.size() < 4 || digitsValue(digits) == 0)
        return false;
    // The Gregorian calendar repeats every 400 years, so a year in range can stand in for this one.
    const int year = beforeChrist ? 1 - digitsValue(digits) : digitsValue(digits);
    const int alike = 2000 + year % yearsPerEra;
    if (!readIsoMoment(std::to_string(alike).append(text), moment = {}) || !moment.days)
        return false;
    *moment.days += (year - alike) / yearsPerEra * daysPerEra;
    return true;
}

std::optional<Misfit> storeSpecialMoment(std::string_view text, const ColumnType& type, Fit fit, Zone& zone,
                                         std::string& out)
{
    if (type.kind == Kind::Time)
        return type.longestTime > 0 ? storeDuration(text, type, fit, out) : std::nullopt;
    if (Moment moment; type.allowsWideYears && readWideMoment(text, moment))
        return storeMoment(moment, type, fit, zone, out);
    return storeIrregularDate(text, type, fit, out);
}

} // namespace mergedesk

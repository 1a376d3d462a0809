#include "values/dates/moment.h"

#include "values/ascii.h"
#include "values/batch.h"
#include "values/type_name.h"

#include <array>
#include <chrono>

namespace mergedesk {
namespace {

std::int64_t floorDivide(std::int64_t value, std::int64_t by)
{
    return value / by - (value % by < 0 ? 1 : 0);
}

std::int64_t clockSeconds(const Moment& moment)
{
    return moment.days.value_or(0) * secondsPerDay + moment.nanos.value_or(0) / nanosPerSecond;
}

/// The time of day that the type would hold in place of `nanos`: the nearest, or the last before it.
std::int64_t onTick(std::int64_t nanos, const ColumnType& type, bool nearest)
{
    if (type.kind != Kind::Date && type.tick == ColumnType::Tick::ThreeHundredth) {
        // Such ticks are written to the nearest millisecond: .000, .003, .007.
        const auto written = [](std::int64_t ticks) { return (ticks * 10 + 1) / 3 * 1'000'000; };
        const std::int64_t ticks = (nanos * 3 + 5'000'000) / 10'000'000;
        return written(nearest || written(ticks) <= nanos ? ticks : ticks - 1);
    }
    std::int64_t step = 1;
    if (type.kind == Kind::Date)
        step = nanosPerDay;
    else if (type.tick == ColumnType::Tick::Minute)
        step = 60 * nanosPerSecond;
    else if (nanos % nanosPerSecond != 0 && type.scale != ColumnType::unlimited) {
        for (int digit = type.scale; digit < 9; ++digit)
            step *= 10;
    }
    return step == 1 ? nanos : (nanos + (nearest ? step / 2 : 0)) / step * step;
}

Misfit moveToColumnsZone(Moment& moment, const ColumnType& type, Zone& zone)
{
    if (type.kind == Kind::TimestampTz) {
        if (Misfit misfit = moment.offset ? Misfit() : zone.locate(moment))
            return misfit;
        if (!type.keepsOffset) {
            moment.advance(-moment.offset.value_or(0) * nanosPerSecond);
            moment.offset = 0;
        }
    } else if (moment.offset) {
        if (type.kind == Kind::Time || !zone.isNamed())
            return {ErrorCode::PrecisionLoss, Tr::tr("has an offset, which %1 does not hold").arg(typeName(type)),
                    type.kind == Kind::Time ? Remedy::None : Remedy::TimeZone};
        moment = zone.localTime(moment);
    }
    return {};
}

} // namespace

bool Moment::setDate(int year, int month, int day)
{
    const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month), std::chrono::day(day)};
    if (year < 1 || !date.ok())
        return false;
    days = std::chrono::sys_days(date).time_since_epoch().count();
    return true;
}

bool Moment::setTime(int hour, int minute, int second, std::string_view fraction)
{
    std::int64_t part = 0;
    if (!fraction.empty()) {
        part = digitsValue(fraction.substr(0, 9));
        for (std::size_t digit = fraction.size(); digit < 9; ++digit)
            part *= 10;
        finer = fraction.find_first_not_of('0', 9) != std::string_view::npos;
    }
    nanos = ((hour * 60 + minute) * 60 + second) * nanosPerSecond + part;
    return hour < 24 && minute < 60 && second < 60;
}

void Moment::advance(std::int64_t byNanos)
{
    const std::int64_t total = nanos.value_or(0) + byNanos;
    const std::int64_t carried = floorDivide(total, nanosPerDay);
    nanos = total - carried * nanosPerDay;
    if (carried != 0)
        days = days.value_or(0) + carried;
}

void Moment::write(std::string& out) const
{
    std::array<char, 48> text{};
    char* end = text.data();
    const auto put = [&end](char before, std::int64_t number, int digits) {
        if (before != 0)
            *end++ = before;
        auto rest = unsigned(number);
        for (int place = digits; place-- > 0; rest /= 10)
            end[place] = char('0' + rest % 10);
        end += digits;
    };
    std::int64_t year = 1;
    if (days) {
        // std::chrono::year has only 16 bits.
        const std::int64_t eras = floorDivide(*days, daysPerEra);
        const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(*days - eras * daysPerEra))};
        year = int(date.year()) + eras * yearsPerEra;
        const std::int64_t shown = year > 0 ? year : 1 - year;
        put(0, shown, shown > 9999 ? int(std::to_string(shown).size()) : 4);
        put('-', unsigned(date.month()), 2);
        put('-', unsigned(date.day()), 2);
    }
    if (nanos) {
        const std::int64_t seconds = *nanos / nanosPerSecond;
        put(days ? ' ' : 0, seconds / 3600, 2);
        put(':', seconds / 60 % 60, 2);
        put(':', seconds % 60, 2);
        if (*nanos % nanosPerSecond != 0) {
            put('.', *nanos % nanosPerSecond, 9);
            while (end[-1] == '0')
                --end;
        }
    }
    if (offset) {
        const int size = std::abs(*offset);
        put(*offset < 0 ? '-' : '+', size / 3600, 2);
        put(':', size / 60 % 60, 2);
        if (size % 60 != 0)
            put(':', size % 60, 2);
    }
    out.append(text.data(), end);
    if (year < 1)
        out += " BC";
}

Zone::Zone(const QString& name) : m_name(name)
{
    if (name.isEmpty() || name == u"UTC")
        return;
    m_zone = QTimeZone((name.startsWith(u'+') || name.startsWith(u'-') ? "UTC" : "") + name.toUtf8());
    if (!m_zone.isValid())
        throw InvalidError(Tr::tr("timeZone: \"%1\" is not a known zone, such as Europe/Oslo or UTC.").arg(name));
}

Zone::Zone(const SessionZone& session) : Zone(session.offsets.isEmpty() ? session.name : QString())
{
    m_name = session.name;
    m_session = session;
}

int Zone::ask(std::int64_t utcSeconds) const
{
    // No zone has rules of its own for the time after 2040, so its offsets then repeat with the calendar.
    constexpr std::int64_t lastTransition = 2'208'988'800;
    if (utcSeconds > lastTransition)
        utcSeconds = lastTransition + (utcSeconds - lastTransition) % (daysPerEra * secondsPerDay);
    if (m_zone.isValid())
        return m_zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(utcSeconds, QTimeZone::utc()));
    const auto& offsets = m_session.offsets;
    const auto next = std::ranges::upper_bound(offsets, utcSeconds, {}, &std::pair<std::int64_t, int>::first);
    return (next == offsets.begin() ? next : next - 1)->second;
}

int Zone::offsetAtStartOf(std::int64_t day)
{
    const auto [known, added] = m_dayStarts.try_emplace(day);
    if (added)
        known->second = ask(day * secondsPerDay);
    return known->second;
}

int Zone::offsetAt(std::int64_t utcSeconds)
{
    if (!m_zone.isValid() && m_session.offsets.isEmpty())
        return 0;
    const std::int64_t day = floorDivide(utcSeconds, secondsPerDay);
    const int offset = offsetAtStartOf(day);
    return offset == offsetAtStartOf(day + 1) ? offset : ask(utcSeconds);
}

Misfit Zone::locate(Moment& moment)
{
    if (!m_session.known)
        return {ErrorCode::AmbiguousValue,
                Tr::tr("has no offset, and without a connection the server's zone is not known"), Remedy::TimeZone};
    const std::int64_t local = clockSeconds(moment);
    const int before = offsetAt(local - secondsPerDay);
    const int after = offsetAt(local + secondsPerDay);
    moment.offset = before;
    if (before == after)
        return {};
    const bool fitsBefore = offsetAt(local - before) == before;
    const bool fitsAfter = offsetAt(local - after) == after;
    if (fitsBefore && fitsAfter)
        return {ErrorCode::AmbiguousValue,
                Tr::tr("occurs twice in %1, where the clocks go back; give it an offset").arg(m_name)};
    if (!fitsBefore && !fitsAfter)
        return {ErrorCode::InvalidValue, Tr::tr("does not exist in %1, where the clocks go forward").arg(m_name)};
    moment.offset = fitsBefore ? before : after;
    return {};
}

Moment Zone::localTime(Moment instant)
{
    const int offset = std::exchange(instant.offset, std::nullopt).value_or(0);
    instant.advance((offsetAt(clockSeconds(instant) - offset) - offset) * nanosPerSecond);
    return instant;
}

bool Zone::repeats(Moment instant)
{
    Moment local = localTime(instant);
    return m_session.known && locate(local);
}

Misfit storeMoment(Moment moment, const ColumnType& type, Fit fit, Zone& zone, std::string& out)
{
    const bool dated = type.kind != Kind::Time;
    if (moment.days.has_value() != dated)
        return {ErrorCode::InvalidValue,
                (dated ? Tr::tr("has no date, which %1 needs") : Tr::tr("has a date, which %1 does not hold"))
                    .arg(typeName(type))};
    if (Misfit misfit = moveToColumnsZone(moment, type, zone))
        return misfit;

    const std::int64_t nanos = moment.nanos.value_or(0);
    const std::int64_t held = nanos == 0 ? 0 : onTick(nanos, type, fit != Fit::Truncate);
    if (fit == Fit::Exact && (held != nanos || moment.finer))
        return {ErrorCode::PrecisionLoss, (type.kind == Kind::Date ? Tr::tr("has a time of day, which %1 does not hold")
                                                                   : Tr::tr("is more precise than %1 holds"))
                                              .arg(typeName(type))};
    moment.advance(held - nanos);
    if (type.kind == Kind::Date)
        moment.nanos.reset();
    if (moment.days && (!dated || (!type.allowsWideYears && (*moment.days < firstDay || *moment.days > lastDay))))
        return {ErrorCode::OutOfRange, Tr::tr("is outside the range of %1").arg(typeName(type))};

    const std::size_t start = out.size();
    moment.write(out);
    const QLatin1String written(out.data() + start, qsizetype(out.size() - start));
    if (!type.earliest.isEmpty() && type.earliest.compare(written) > 0)
        return {ErrorCode::OutOfRange,
                Tr::tr("is before %1, the earliest that %2 holds").arg(type.earliest, typeName(type))};
    if (!type.latest.isEmpty() && type.latest.compare(written) < 0)
        return {ErrorCode::OutOfRange,
                Tr::tr("is after %1, the latest that %2 holds").arg(type.latest, typeName(type))};
    return {};
}

} // namespace mergedesk

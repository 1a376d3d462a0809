#pragma once

#include "values/column_type.h"
#include "values/dates/session_zone.h"
#include "values/misfit.h"

#include <QTimeZone>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace mergedesk {

constexpr std::int64_t nanosPerSecond = 1'000'000'000;
constexpr std::int64_t secondsPerDay = 86'400;
constexpr std::int64_t nanosPerDay = secondsPerDay * nanosPerSecond;
// Days since 1970-01-01.
constexpr std::int64_t firstDay = -719'162;        // 0001-01-01
constexpr std::int64_t lastDay = 2'932'896;        // 9999-12-31
constexpr std::int64_t spreadsheetEpoch = -25'569; // 1899-12-30
/// The calendar repeats after so many years and days.
constexpr int yearsPerEra = 400;
constexpr std::int64_t daysPerEra = 146'097;

/// A date, a time of day or both, as it was written.
struct Moment {
    /// Since 1970-01-01.
    std::optional<std::int64_t> days;
    /// Since midnight.
    std::optional<std::int64_t> nanos;
    /// Seconds east of UTC.
    std::optional<int> offset;
    /// The fraction went on past nanoseconds.
    bool finer = false;

    /// setDate() and setTime() return false where the calendar or the clock has no such value.
    bool setDate(int year, int month, int day);
    bool setTime(int hour, int minute, int second, std::string_view fraction);
    /// Moves the clock, carrying into the date.
    void advance(std::int64_t byNanos);
    /// Appends the parts that it has, in their kinds' form.
    void write(std::string& out) const;
};

/// A job's or a session's time zone.
class Zone {
public:
    /// Empty is UTC. Throws InvalidError for an unknown name.
    explicit Zone(const QString& name);
    explicit Zone(const SessionZone& session);

    const QString& name() const { return m_name; }
    bool isNamed() const { return !m_name.isEmpty(); }
    int offsetAt(std::int64_t utcSeconds);
    /// Gives a local time its offset.
    Misfit locate(Moment& moment);
    /// Whether the clocks show this instant's time twice.
    bool repeats(Moment instant);
    /// The instant as the zone's clocks show it.
    Moment localTime(Moment instant);

private:
    int ask(std::int64_t utcSeconds) const;
    int offsetAtStartOf(std::int64_t day);

    QString m_name;
    QTimeZone m_zone;
    SessionZone m_session;
    /// Each day's first offset. A QTimeZone lookup takes microseconds, and the offset seldom changes within a day.
    std::unordered_map<std::int64_t, int> m_dayStarts;
};

/// Appends a moment in the form of a date or time type.
Misfit storeMoment(Moment moment, const ColumnType& type, Fit fit, Zone& zone, std::string& out);

} // namespace mergedesk

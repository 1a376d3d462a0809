#pragma once

#include <QList>
#include <QString>

#include <cstdint>
#include <utility>

namespace mergedesk {

/// The time zone in which a server reads a zoneless value for a zoned column. By default, UTC.
struct SessionZone {
    /// The zone's IANA name, unless `offsets` describes it.
    QString name;
    /// In seconds: each instant at which the zone's offset from UTC changes, and the new offset.
    QList<std::pair<std::int64_t, int>> offsets;
    /// False where there is no connection to ask.
    bool known = true;

    bool operator==(const SessionZone&) const = default;
};

} // namespace mergedesk

#pragma once

#include "sql/mysql/mysql_dialect.h"
#include "values/dates/moment.h"

// Zoned timestamps between the client, which has them in UTC, and a session that has a zone of its own.
namespace mergedesk {

/// The query with its zoned fields as text in UTC. Empty where the session gives them so already.
QString selectInUtc(const MySqlDialect& dialect, const std::vector<Field>& fields, const QString& select);

/// Whether a zoned field, given in the session's local time, holds a time that the clocks show twice.
bool hasRepeatedHour(const std::vector<Field>& fields, const Batch& rows, Zone& zone);
/// The rows with the session's local time in each zoned column that the table holds as a DATETIME.
Batch inLocalTime(const TempTable& table, const Batch& rows, const SessionZone& session);

} // namespace mergedesk

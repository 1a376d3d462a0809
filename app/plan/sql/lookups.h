#pragma once

#include "plan/checks/checks.h"

namespace mergedesk {

/// A lookup's question to its table.
struct LookupQuery {
    const Table& table;
    std::vector<Column> on;
    std::vector<Column> fetched;
    /// For each key: its number, then a literal for each of `on`. With none, every row is asked for.
    std::vector<QStringList> keys;
};

/// Queries that together give a row for each match: the key's number, or without keys the `on` columns, then the
/// fetched columns. They see the table as the `unwritten` plans would leave it.
QStringList lookupSql(const LookupQuery& query, const Dialect& dialect, const Peers& unwritten);

/// Whether the rows that have a key's very bytes, if there are any, are all that match it.
bool canMatchInClient(const LookupQuery& query, const Dialect& dialect, const Peers& unwritten);

/// Gives the new rows of a plan that will not be written stand-ins for the numbers that the server would give them.
struct StandInIds {
    QString highestSql;
    std::function<QString(std::int64_t highest)> updateSql;
};
std::optional<StandInIds> standInIds(const MergePlan& plan);

/// A value of one of the query's `keys`.
QString lookupLiteral(const Value& value, const Column& column, const Dialect& dialect);

} // namespace mergedesk

#pragma once

#include "support/test_database.h"

namespace mergedesk::test {

/// The row of a test whose initTestCase_data() calls addServerRows().
Server currentServer();
/// Creates a temporary table with these columns, after a column `n` of row numbers.
TempTable stageLike(Connection& connection, std::vector<Column> columns);
/// Rows for such a table.
Batch numbered(const std::vector<QList<Value>>& rows);
/// Of the ServerError that the work ends in, if it does.
std::optional<Cause> causeOf(const std::function<void()>& work);
/// Their names, with spaces between.
QString rewrittenColumns(const Table& table);

} // namespace mergedesk::test

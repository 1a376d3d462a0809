#pragma once

#include "sql/dialect.h"

#include <mysql.h>

// The two ways to load rows: LOAD DATA LOCAL, and multi-row INSERT where the server has that switched off.
namespace mergedesk {

/// Answers every request for a local file from `upload`, as it is at the time, and never from disk. While `upload` is
/// a null view, requests are refused.
void serveUploads(MYSQL* handle, std::string_view& upload);
QString loadDataSql(const TempTable& table, const Dialect& dialect);
std::string loadDataFile(const TempTable& table, const Batch& rows);

/// Replaces `sql` with an INSERT of the rows from `first` that fit in a packet, and returns how many those are.
/// Throws ServerError for a row that does not fit by itself, since the server would drop the connection.
std::size_t writeInsert(std::string& sql, const TempTable& table, const Batch& rows, std::size_t first,
                        std::size_t maxAllowedPacket);

/// The column that a server's message names, or nothing.
QString mySqlColumnIn(const QString& message);

} // namespace mergedesk

#include "db/server_descriptor.h"
#include "db/sqlite/sqlite_connection.h"
#include "sql/sqlite/sqlite_dialect.h"

namespace mergedesk {

ServerDescriptor sqliteDescriptor()
{
    return {.scheme = "sqlite",
            .alias = "sqlite3",
            .title = "SQLite",
            .address = ServerDescriptor::Address::File,
            .labels = {.database = Tr::tr("Database file"),
                       .fileFilter = Tr::tr("SQLite databases (*.db *.sqlite *.sqlite3);;All files (*)")},
            .dialect = [](const DialectOptions& /*options*/) { return std::make_shared<SqliteDialect>(); },
            .connect = [](const ConnectionSpec& spec,
                          double /*lockTimeoutSeconds*/) { return std::make_unique<SqliteConnection>(spec); }};
}

} // namespace mergedesk

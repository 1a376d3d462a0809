#include "db/mysql/mysql_connection.h"
#include "db/server_descriptor.h"

namespace mergedesk {

ServerDescriptor mySqlDescriptor()
{
    return {
        .scheme = "mysql",
        .alias = "mariadb",
        .title = Tr::tr("MySQL or MariaDB"),
        .port = 3306,
        .labels = {.host = Tr::tr("Host"),
                   .hostHint = Tr::tr("Its name or address; empty for this machine's socket"),
                   .database = Tr::tr("Database"),
                   .user = Tr::tr("User")},
        .options = certificateAndSocketOptions(Tr::tr("Socket")),
        .dialect =
            [](const DialectOptions& options) { return std::make_shared<MySqlDialect>(options.scheme == u"mariadb"); },
        .connect = [](const ConnectionSpec& spec,
                      double /*lockTimeoutSeconds*/) { return std::make_unique<MySqlConnection>(spec); }};
}

} // namespace mergedesk

#include "db/odbc/odbc_descriptor.h"

#include "db/odbc/odbc_connection.h"
#include "db/odbc/threaded_connection.h"

namespace mergedesk {

std::unique_ptr<Connection> connectOverOdbc(const ConnectionSpec& spec, double lockTimeoutSeconds)
{
    return std::make_unique<ThreadedConnection>(std::make_unique<OdbcConnection>(spec, lockTimeoutSeconds));
}

ServerDescriptor::Option odbcDriverOption()
{
    return {"driver", Tr::tr("ODBC driver"), Tr::tr("The best one installed")};
}

ServerDescriptor odbcDescriptor()
{
    return {.scheme = "odbc",
            .title = "ODBC",
            .address = ServerDescriptor::Address::ConnectionString,
            .labels = {.database = Tr::tr("Connection string"), .databaseHint = "DSN=warehouse;UID=etl"},
            .connect = connectOverOdbc};
}

} // namespace mergedesk

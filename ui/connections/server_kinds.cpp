#include "connections/server_kinds.h"

#include "values/error.h"

namespace mergedesk {

namespace {

std::vector<ServerKind> listServerKinds()
{
    const ServerKind::Option driver{"driver", Tr::tr("ODBC driver"), Tr::tr("The best one installed")};
    const ServerKind::Option certificate{"tlsCert", Tr::tr("Client certificate"), {}, true};
    const ServerKind::Option key{"tlsKey", Tr::tr("Client key"), {}, true};
    const QString hostHint = Tr::tr("Its name or address; empty for this machine's socket");
    return {
        {.scheme = "postgresql",
         .title = "PostgreSQL",
         .host = Tr::tr("Host"),
         .hostHint = hostHint,
         .database = Tr::tr("Database"),
         .user = Tr::tr("User"),
         .options = {certificate, key, {"socket", Tr::tr("Socket folder"), Tr::tr("Instead of a host")}}},
        {.scheme = "sqlserver",
         .title = "SQL Server",
         .host = Tr::tr("Server name"),
         .hostHint = Tr::tr("sql01, or name.database.windows.net"),
         .database = Tr::tr("Database"),
         .databaseHint = Tr::tr("The login's default"),
         .user = Tr::tr("Login"),
         .signIns = {{{}, Tr::tr("SQL Server authentication"), true},
                     {"windows", Tr::tr("Windows or Kerberos")},
                     {"entra-password", Tr::tr("Microsoft Entra password"), true},
                     {"entra-integrated", Tr::tr("Microsoft Entra integrated")},
                     {"entra-identity", Tr::tr("Microsoft Entra managed identity")},
                     {"entra-application", Tr::tr("Microsoft Entra service principal"), true},
                     {"entra-token", Tr::tr("Microsoft Entra access token, as the password"), true}},
         .options = {{"instance", Tr::tr("Instance"), Tr::tr("The default instance"), false, true}, driver}},
        {.scheme = "mysql",
         .title = Tr::tr("MySQL or MariaDB"),
         .host = Tr::tr("Host"),
         .hostHint = hostHint,
         .database = Tr::tr("Database"),
         .user = Tr::tr("User"),
         .options = {certificate, key, {"socket", Tr::tr("Socket"), Tr::tr("Instead of a host")}}},
        {.scheme = "oracle",
         .title = "Oracle",
         .host = Tr::tr("Host"),
         .database = Tr::tr("Service name"),
         .databaseHint = "ORCLPDB1",
         .user = Tr::tr("User"),
         .options = {driver}},
        {.scheme = "snowflake",
         .title = "Snowflake",
         .host = Tr::tr("Account"),
         .hostHint = Tr::tr("organization-account"),
         .database = Tr::tr("Database"),
         .user = Tr::tr("User"),
         .signIns = {{{}, Tr::tr("Password"), true},
                     {"key", Tr::tr("Key pair, with its passphrase as the password"), true},
                     {"browser", Tr::tr("Browser")},
                     {"oauth", Tr::tr("OAuth token, as the password"), true}},
         .options = {{"privateKey", Tr::tr("Private key"), {}, true, true, "key"},
                     {"schema", Tr::tr("Schema"), Tr::tr("The user's default"), false, true},
                     {"warehouse", Tr::tr("Warehouse"), Tr::tr("The user's default"), false, true},
                     {"role", Tr::tr("Role"), Tr::tr("The user's default"), false, true},
                     driver},
         .alwaysVerifies = true},
        {.scheme = "sqlite", .title = "SQLite", .database = Tr::tr("Database file")},
        {.scheme = "odbc",
         .title = "ODBC",
         .database = Tr::tr("Connection string"),
         .databaseHint = "DSN=warehouse;UID=etl"},
    };
}

} // namespace

const std::vector<ServerKind>& serverKinds()
{
    static const std::vector<ServerKind> kinds = listServerKinds();
    return kinds;
}

const ServerKind& serverKind(const QString& scheme)
{
    const auto found = std::ranges::find(serverKinds(), scheme, &ServerKind::scheme);
    return found == serverKinds().end() ? serverKinds().front() : *found;
}

} // namespace mergedesk

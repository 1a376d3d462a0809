#include "db/server_descriptor.h"

#include "values/names.h"

namespace mergedesk {

// The registry. Each function is defined in its server's folder.
ServerDescriptor postgreSqlDescriptor();
ServerDescriptor sqlServerDescriptor();
ServerDescriptor mySqlDescriptor();
ServerDescriptor oracleDescriptor();
ServerDescriptor snowflakeDescriptor();
ServerDescriptor sqliteDescriptor();
ServerDescriptor odbcDescriptor();

const std::vector<ServerDescriptor>& serverDescriptors()
{
    static const std::vector<ServerDescriptor> all{postgreSqlDescriptor(), sqlServerDescriptor(), mySqlDescriptor(),
                                                   oracleDescriptor(),     snowflakeDescriptor(), sqliteDescriptor(),
                                                   odbcDescriptor()};
    return all;
}

const ServerDescriptor* findServer(const QString& scheme)
{
    for (const ServerDescriptor& server : serverDescriptors()) {
        if (!scheme.isEmpty() && (server.scheme == scheme || server.alias == scheme))
            return &server;
    }
    return nullptr;
}

const ServerDescriptor& serverDescriptor(const QString& scheme)
{
    if (const ServerDescriptor* server = findServer(scheme))
        return *server;
    QStringList schemes;
    for (const ServerDescriptor& server : serverDescriptors())
        schemes << server.scheme;
    throw InvalidError(Tr::tr("A connection URL starts with one of these, and a colon: %1.").arg(schemes.join(u", ")));
}

std::shared_ptr<const Dialect> makeDialect(const QString& scheme, int version, double lockTimeoutSeconds)
{
    const ServerDescriptor* server = findServer(scheme);
    if (server == nullptr || !server->dialect)
        throw InvalidError(Tr::tr("There is no SQL dialect for %1.").arg(quotedValue(scheme)));
    return server->dialect({scheme, version, lockTimeoutSeconds});
}

std::vector<ServerDescriptor::Option> certificateAndSocketOptions(const QString& socketLabel)
{
    return {{"tlsCert", Tr::tr("Client certificate"), {}, true},
            {"tlsKey", Tr::tr("Client key"), {}, true},
            {"socket", socketLabel, Tr::tr("Instead of a host")}};
}

} // namespace mergedesk

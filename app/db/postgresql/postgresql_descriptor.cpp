#include "db/odbc/odbc_descriptor.h"
#include "db/postgresql/postgresql_connection.h"
#include "sql/postgresql/postgresql_dialect.h"

namespace mergedesk {
namespace {

/// For an odbc: URL. The server's own URLs go through libpq.
class PostgreSqlOverOdbc final : public OdbcProduct {
public:
    PostgreSqlOverOdbc()
    {
        scheme = "postgresql";
        words = QStringList{"postgres", "psqlodbc"};
        libraries = "psqlodbc";
        oldestVersion = 1300;
        oldestName = "PostgreSQL 13";
        // Stream rows, leave savepoints and line ends alone, and do not guess at lengths.
        attributes = "UseDeclareFetch=1;Fetch=5000;Protocol=7.4-0;LFConversion=0;UnknownSizes=1;";
        hasErrorNumbers = false;
        manualCommit = true;
        beforeCommit = "SELECT 1";
        rewritesTimes = true;
        unsizedNumber = "numeric(28,6)";
    }

    QString driverAdvice() const override { return Tr::tr("Install the Debian package odbc-postgresql."); }

    QString additions(const QString& given, const OdbcDriver& driver, bool remote) const override
    {
        return remote && knowsLibrary(driver) && odbcSetting(given, "sslmode").isEmpty() ? "sslmode=verify-full;" : "";
    }

    QStringList secretAttributes(const QString& key, const QString& secret, const OdbcDriver& /*driver*/) const override
    {
        // The driver reads + and % as a URL does, except in braces.
        return {key + "={" + QString(secret).replace(u'}', "}}") + "};"};
    }

    std::optional<Cause> causeOfMessage(const QString& message) const override
    {
        if (message == u"canceling statement due to lock timeout")
            return Cause::Transient;
        return message.contains(u"violates row-level security") ? std::optional(Cause::Row) : std::nullopt;
    }

    bool isWrongPassword(const OdbcDiagnostic& error) const override
    {
        return error.message.contains(u"no password supplied") || error.message.contains(u"authentication failed for");
    }

    bool isUnknownDatabase(const OdbcDiagnostic& error) const override
    {
        return error.message.contains(u"does not exist\n");
    }
};

} // namespace

ServerDescriptor postgreSqlDescriptor()
{
    return {
        .scheme = "postgresql",
        .alias = "postgres",
        .title = "PostgreSQL",
        .port = 5432,
        .labels = {.host = Tr::tr("Host"),
                   .hostHint = Tr::tr("Its name or address; empty for this machine's socket"),
                   .database = Tr::tr("Database"),
                   .user = Tr::tr("User")},
        .options = certificateAndSocketOptions(Tr::tr("Socket folder")),
        .ignoredVariables = {"PGTZ", "PGDATESTYLE"},
        .dialect = [](const DialectOptions& options) { return std::make_shared<PostgreSqlDialect>(options.version); },
        .connect = [](const ConnectionSpec& spec,
                      double /*lockTimeoutSeconds*/) { return std::make_unique<PostgreSqlConnection>(spec); },
        .odbc = std::make_shared<PostgreSqlOverOdbc>()};
}

} // namespace mergedesk

#include "db/odbc/odbc_descriptor.h"
#include "sql/snowflake/snowflake_dialect.h"

namespace mergedesk {
namespace {

class SnowflakeOverOdbc final : public OdbcProduct {
public:
    SnowflakeOverOdbc()
    {
        scheme = "snowflake";
        words = QStringList{"snowflake", "sfodbc"};
        libraries = R"(snowflake\.|sfodbc)";
        secretKeys.insert({{"key", "PRIV_KEY_FILE_PWD"}, {"oauth", "TOKEN"}});
        transactionQuery = "SELECT CASE WHEN CURRENT_TRANSACTION() IS NULL THEN 0 ELSE 1 END";
        // From 2000 on, the codes of sf_odbc.h.
        typeNames = {{SQL_TYPE_DATE, "DATE"}, {SQL_TYPE_TIME, "TIME"}, {2000, "TIMESTAMP_LTZ"}, {2001, "TIMESTAMP_TZ"},
                     {2002, "TIMESTAMP_NTZ"}, {2003, "ARRAY"},         {2004, "OBJECT"},        {2005, "VARIANT"}};
    }

    QString driverAdvice() const override
    {
        return Tr::tr("Install Snowflake's ODBC driver (the package snowflake-odbc, from Snowflake).");
    }

    QString urlAttributes(const ConnectionSpec& spec, const OdbcDriver& /*driver*/) const override
    {
        if (spec.host.isEmpty())
            throw InvalidError(Tr::tr("A Snowflake URL needs an account: snowflake://user@account/database."));
        if (spec.options.value("tls", "verify") != u"verify" || spec.options.contains("tlsHost") ||
            spec.options.contains("tlsCa"))
            throw InvalidError(
                Tr::tr("Snowflake's driver always verifies the server, with its own list of authorities, so "
                       "the URL takes none of tls, tlsHost and tlsCa."));
        const QString way = odbcAuthentication(
            spec, {{"", ""}, {"key", "SNOWFLAKE_JWT"}, {"browser", "externalbrowser"}, {"oauth", "oauth"}});
        if ((spec.options.value("auth") == u"key") != spec.options.contains("privateKey"))
            throw InvalidError(Tr::tr("A key pair needs both options: auth=key, and privateKey with the key's file."));
        const bool complete = spec.host.contains(u".snowflakecomputing.") || spec.isLoopback();
        return odbcAttribute("SERVER", complete ? spec.host : spec.host + ".snowflakecomputing.com") +
               odbcAttribute("PORT", QString::number(spec.portOrDefault())) + odbcAttribute("UID", spec.user) +
               odbcAttribute("DATABASE", spec.database.section(u'/', 0, 0)) +
               odbcAttribute("SCHEMA", spec.options.value("schema", spec.database.section(u'/', 1))) +
               odbcAttribute("WAREHOUSE", spec.options.value("warehouse")) +
               odbcAttribute("ROLE", spec.options.value("role")) + odbcAttribute("AUTHENTICATOR", way) +
               odbcAttribute("PRIV_KEY_FILE", spec.options.value("privateKey")) + "APPLICATION=MergeDesk;";
    }

    bool isWrongPassword(const OdbcDiagnostic& error) const override { return error.code == 390100; }
};

} // namespace

ServerDescriptor snowflakeDescriptor()
{
    return {.scheme = "snowflake",
            .title = "Snowflake",
            .port = 443,
            .labels = {.host = Tr::tr("Account"),
                       .hostHint = Tr::tr("organization-account"),
                       .database = Tr::tr("Database"),
                       .user = Tr::tr("User")},
            .authentications = {{{}, Tr::tr("Password"), true},
                                {"key", Tr::tr("Key pair, with its passphrase as the password"), true},
                                {"browser", Tr::tr("Browser")},
                                {"oauth", Tr::tr("OAuth token, as the password"), true}},
            .options = {{"privateKey", Tr::tr("Private key"), {}, true, true, "key"},
                        {"schema", Tr::tr("Schema"), Tr::tr("The user's default"), false, true},
                        {"warehouse", Tr::tr("Warehouse"), Tr::tr("The user's default"), false, true},
                        {"role", Tr::tr("Role"), Tr::tr("The user's default"), false, true},
                        odbcDriverOption()},
            .alwaysVerifies = true,
            .dialect = [](const DialectOptions& /*options*/) { return std::make_shared<SnowflakeDialect>(); },
            .connect = connectOverOdbc,
            .odbc = std::make_shared<SnowflakeOverOdbc>()};
}

} // namespace mergedesk

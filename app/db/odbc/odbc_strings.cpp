// The part of signing in that does no I/O: each server's connection string.

#include "db/network.h"
#include "db/odbc/odbc_drivers.h"
#include "db/odbc/odbc_login.h"
#include "db/odbc_string.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

bool needsBraces(const QString& value)
{
    return value.contains(u';') || value.startsWith(u'{') || value != value.trimmed();
}

/// Braces only where they are needed, since not every driver reads them alike. An empty value is left out.
QString attribute(const QString& key, QString value)
{
    if (value.isEmpty())
        return {};
    return key + u'=' + (needsBraces(value) ? u'{' + value.replace(u'}', "}}") + u'}' : value) + u';';
}

/// What `ways` has for the spec's option `auth`; the empty key is the default.
QString signInWay(const ConnectionSpec& spec, const QMap<QString, QString>& ways)
{
    const QString auth = spec.options.value("auth");
    if (!ways.contains(auth))
        throw InvalidError(Tr::tr("The option auth is left out for a password, or is one of these, not %1: %2.")
                               .arg(quotedValue(auth), ways.keys().mid(1).join(u", ")));
    return ways[auth];
}

[[noreturn]] void refuseFreeTds(const QString& remedy)
{
    throw InvalidError(Tr::tr("FreeTDS cannot verify the server's certificate. Install Microsoft's ODBC Driver 18 for "
                              "SQL Server, or add %1 to encrypt without that proof.")
                           .arg(remedy));
}

QString hostOf(const ConnectionSpec& spec)
{
    return spec.host.isEmpty() ? "localhost" : spec.host;
}

/// A port leads straight to its instance; without one, the browser service is asked.
QString sqlServerAddress(const ConnectionSpec& spec, const QString& beforePort)
{
    if (spec.port == 0 && spec.options.contains("instance"))
        return attribute("SERVER", hostOf(spec) + u'\\' + spec.options["instance"]);
    return attribute("SERVER", hostOf(spec)).chopped(1) + beforePort + QString::number(spec.portOrDefault()) + u';';
}

QString sqlServerString(const ConnectionSpec& spec, bool freeTds)
{
    const QString way = signInWay(spec, {{"", ""},
                                         {"windows", "Trusted_Connection=yes;"},
                                         {"entra-password", "Authentication=ActiveDirectoryPassword;"},
                                         {"entra-integrated", "Authentication=ActiveDirectoryIntegrated;"},
                                         {"entra-identity", "Authentication=ActiveDirectoryMsi;"},
                                         {"entra-application", "Authentication=ActiveDirectoryServicePrincipal;"},
                                         {"entra-token", ""}});
    const QString auth = spec.options.value("auth");
    const bool namesUser = auth != u"windows" && auth != u"entra-integrated" && auth != u"entra-token";
    const QString common =
        attribute("DATABASE", spec.database) + (namesUser ? attribute("UID", spec.user) : QString()) + way;
    const Tls tls = spec.tls();
    const bool encrypts = tls == Tls::Verify || tls == Tls::Encrypt;
    if (freeTds) {
        if (auth.startsWith(u"entra"))
            throw InvalidError(Tr::tr("FreeTDS has no Entra sign-in. Install Microsoft's ODBC Driver 18 for SQL "
                                      "Server."));
        if (tls == Tls::Verify)
            refuseFreeTds("tls=encrypt");
        // A fixed protocol version, since "auto" falls back to older ones that know no encryption.
        return sqlServerAddress(spec, ";PORT=") + common + "APP=MergeDesk;TDS_Version=7.4;ClientCharset=UTF-8;" +
               attribute("Encryption", encrypts ? "require" : (tls == Tls::Off ? "off" : "request"));
    }
    if (spec.options.contains("tlsCa"))
        throw InvalidError(Tr::tr("Microsoft's driver takes no tlsCa. Add the authority to this machine's, with "
                                  "update-ca-certificates, or name its file in the variable SSL_CERT_FILE."));
    // A silent reconnection would come back without the session's settings.
    return sqlServerAddress(spec, ",") + common + "APP=MergeDesk;ConnectRetryCount=0;" +
           attribute("Encrypt", encrypts ? "yes" : "no") +
           attribute("TrustServerCertificate", tls == Tls::Verify ? "no" : "yes") +
           attribute("HostnameInCertificate", spec.options.value("tlsHost"));
}

/// A part of an Oracle connect descriptor, which has no escapes.
QString descriptorPart(const QString& key, const QString& value)
{
    static const QRegularExpression special(R"([(){};"'\\])");
    if (value.contains(special))
        throw InvalidError(Tr::tr("An Oracle address cannot hold %1.").arg(quotedValue(value)));
    const bool quoted = value.contains(u'=') || value.contains(u' ') || value.contains(u',');
    return value.isEmpty() ? QString() : u'(' + key + u'=' + (quoted ? u'"' + value + u'"' : value) + u')';
}

QString oracleString(const ConnectionSpec& spec)
{
    if (spec.database.isEmpty())
        throw InvalidError(Tr::tr("An Oracle URL needs a service name: oracle://user@host:1521/service."));
    const Tls tls = spec.tls();
    const bool encrypts = tls == Tls::Verify || tls == Tls::Encrypt;
    const QString name = spec.options.value("tlsHost");
    const QString security =
        descriptorPart("SSL_SERVER_DN_MATCH", tls == Tls::Verify ? "TRUE" : "FALSE") +
        descriptorPart("SSL_SERVER_CERT_DN", name.isEmpty() || name.contains(u'=') ? name : "CN=" + name) +
        descriptorPart("MY_WALLET_DIRECTORY", spec.options.value("tlsCa"));
    return "DBQ=(DESCRIPTION=" + descriptorPart("CONNECT_TIMEOUT", QString::number(connectTimeout(spec))) +
           "(ADDRESS=" + descriptorPart("PROTOCOL", encrypts ? "TCPS" : "TCP") + descriptorPart("HOST", hostOf(spec)) +
           descriptorPart("PORT", QString::number(spec.portOrDefault())) +
           ")(CONNECT_DATA=" + descriptorPart("SERVICE_NAME", spec.database) + u')' +
           (encrypts ? "(SECURITY=" + security + u')' : QString()) + ");" + attribute("UID", spec.user);
}

QString snowflakeString(const ConnectionSpec& spec)
{
    if (spec.host.isEmpty())
        throw InvalidError(Tr::tr("A Snowflake URL needs an account: snowflake://user@account/database."));
    if (spec.options.value("tls", "verify") != u"verify" || spec.options.contains("tlsHost") ||
        spec.options.contains("tlsCa"))
        throw InvalidError(Tr::tr("Snowflake's driver always verifies the server, with its own list of authorities, so "
                                  "the URL takes none of tls, tlsHost and tlsCa."));
    const QString way =
        signInWay(spec, {{"", ""}, {"key", "SNOWFLAKE_JWT"}, {"browser", "externalbrowser"}, {"oauth", "oauth"}});
    if ((spec.options.value("auth") == u"key") != spec.options.contains("privateKey"))
        throw InvalidError(Tr::tr("A key pair needs both options: auth=key, and privateKey with the key's file."));
    const bool complete = spec.host.contains(u".snowflakecomputing.") || spec.isLoopback();
    return attribute("SERVER", complete ? spec.host : spec.host + ".snowflakecomputing.com") +
           attribute("PORT", QString::number(spec.portOrDefault())) + attribute("UID", spec.user) +
           attribute("DATABASE", spec.database.section(u'/', 0, 0)) +
           attribute("SCHEMA", spec.options.value("schema", spec.database.section(u'/', 1))) +
           attribute("WAREHOUSE", spec.options.value("warehouse")) + attribute("ROLE", spec.options.value("role")) +
           attribute("AUTHENTICATOR", way) + attribute("PRIV_KEY_FILE", spec.options.value("privateKey")) +
           "APPLICATION=MergeDesk;";
}

bool isSwitchedOn(const QString& value)
{
    return QStringList{"yes", "true", "1", "on", "mandatory", "strict", "require"}.contains(value, Qt::CaseInsensitive);
}

/// A driver ignores the keywords that it does not know, and would send the password unencrypted.
[[noreturn]] void refuseUnknownDriver(const OdbcDriver& driver, const QString& remedy)
{
    throw InvalidError(Tr::tr("MergeDesk cannot make the ODBC driver %1 encrypt, since its library %2 is not one that "
                              "it knows for this server.")
                           .arg(quotedValue(driver.name), driver.library) +
                       u' ' + remedy);
}

/// The user's own string. Where it names a server elsewhere and says nothing of TLS, the server must prove its name.
QString givenString(const ConnectionSpec& spec, const OdbcDriver& driver)
{
    const auto setting = [&](const char* key) { return odbcSetting(spec.database, key); };
    const OdbcProduct* product = driver.identified();
    const bool freeTds = driver.isFreeTds();
    const QString text = spec.database + u';' + (freeTds ? "ClientCharset=UTF-8;" : "");
    // Before 1.5 FreeTDS ignores Microsoft's keyword, and protocol version 7.0 ignores its own.
    const bool encrypts = isSwitchedOn(setting("Encrypt"));
    if (freeTds && encrypts && setting("Encryption").isEmpty() && !isSwitchedOn(setting("TrustServerCertificate")))
        refuseFreeTds("Encryption=require");
    if ((freeTds || product == nullptr) && (encrypts || setting("Encryption") == u"require"))
        return text + (setting("Encryption") == u"strict" ? "" : "Encryption=require;TDS_Version=7.4;");

    ConnectionSpec server;
    for (const OdbcAttribute& given : parseOdbcString(spec.database)) {
        if (given.is(u"SERVER") || given.is(u"Servername") || given.is(u"Address") || given.is(u"Addr"))
            server.host = QString(given.value).remove(QRegularExpression(R"(\Atcp:|\A/.*|[\\,].*)"));
    }
    const auto says = [&](const char* key) { return !setting(key).isEmpty(); };
    if (says("DSN") || server.isLoopback())
        return text;
    if (product == nullptr && !says("sslmode") && !says("Encrypt") && !says("Encryption"))
        refuseUnknownDriver(driver,
                            Tr::tr("Set sslmode, Encrypt or Encryption in the connection string, or use a DSN."));
    if (freeTds && !says("Encrypt") && !says("Encryption"))
        refuseFreeTds("Encryption=require");
    if (product == odbcProductCalled("postgresql") && !says("sslmode"))
        return text + "sslmode=verify-full;";
    return product == odbcProductCalled("sqlserver") && !freeTds && !says("Encrypt") ? text + "Encrypt=yes;" : text;
}

} // namespace

QString odbcConnectionString(const ConnectionSpec& spec, const OdbcDriver& driver)
{
    if (spec.scheme == u"odbc")
        return givenString(spec, driver);
    if (const Tls tls = spec.tls();
        (tls == Tls::Verify || tls == Tls::Encrypt) && driver.identified() != odbcProductCalled(spec.scheme))
        refuseUnknownDriver(driver, odbcDriverAdvice(spec.scheme));
    const QString start = "DRIVER={" + QString(driver.name).replace(u'}', "}}") + "};";
    if (spec.scheme == u"sqlserver")
        return start + sqlServerString(spec, driver.isFreeTds());
    return start + (spec.scheme == u"oracle" ? oracleString(spec) : snowflakeString(spec));
}

QStringList odbcSecrets(const ConnectionSpec& spec, const OdbcDriver& driver)
{
    static const QMap<QString, QString> keys{{"", "PWD"},
                                             {"entra-password", "PWD"},
                                             {"entra-application", "PWD"},
                                             {"key", "PRIV_KEY_FILE_PWD"},
                                             {"oauth", "TOKEN"}};
    const QString key = keys.value(spec.options.value("auth"));
    const QString secret = spec.password.value_or(QString());
    if (key.isEmpty() || secret.isEmpty())
        return {QString()};
    // PostgreSQL's driver reads + and % as a URL does, except in braces.
    if (driver.product() == odbcProductCalled("postgresql"))
        return {key + "={" + QString(secret).replace(u'}', "}}") + "};"};
    if (!driver.isFreeTds() || !needsBraces(secret) || !secret.contains(u'}'))
        return {attribute(key, secret)};
    // Before 1.4.2 FreeTDS takes a closing brace as it stands, and ends the value at the first one before a semicolon.
    if (secret.contains(u"};"))
        throw InvalidError(Tr::tr("FreeTDS cannot take a password in which a semicolon follows a closing brace. "
                                  "Install Microsoft's ODBC Driver 18 for SQL Server."));
    return {attribute(key, secret), key + "={" + secret + "};"};
}

} // namespace mergedesk

#include "db/odbc/odbc_descriptor.h"
#include "sql/sqlserver/sqlserver_dialect.h"

#include <QFileInfo>
#include <QtEndian>

namespace mergedesk {
namespace {

bool isFreeTds(const OdbcDriver& driver)
{
    return driver.fileName().contains(u"tdsodbc", Qt::CaseInsensitive);
}

[[noreturn]] void refuseFreeTds(const QString& remedy)
{
    throw InvalidError(Tr::tr("FreeTDS cannot verify the server's certificate. Install Microsoft's ODBC Driver 18 for "
                              "SQL Server, or add %1 to encrypt without that proof.")
                           .arg(remedy));
}

bool isSwitchedOn(const QString& value)
{
    return QStringList{"yes", "true", "1", "on", "mandatory", "strict", "require"}.contains(value, Qt::CaseInsensitive);
}

/// A port leads straight to its instance; without one, the browser service is asked.
QString sqlServerAddress(const ConnectionSpec& spec, const QString& beforePort)
{
    if (spec.port == 0 && spec.options.contains("instance"))
        return odbcAttribute("SERVER", odbcHost(spec) + u'\\' + spec.options["instance"]);
    return odbcAttribute("SERVER", odbcHost(spec)).chopped(1) + beforePort + QString::number(spec.portOrDefault()) +
           u';';
}

/// Through Microsoft's driver, or FreeTDS.
class SqlServerOverOdbc final : public OdbcProduct {
public:
    SqlServerOverOdbc()
    {
        scheme = "sqlserver";
        words = QStringList{"sqlserver", "sql server", "freetds", "tdsodbc", "msodbcsql"};
        libraries = "tdsodbc|msodbcsql";
        oldestVersion = 1000;
        oldestName = "SQL Server 2008";
        secretKeys.insert({{"entra-password", "PWD"}, {"entra-application", "PWD"}});
        transactionQuery = "SELECT CASE WHEN @@TRANCOUNT > 0 AND XACT_STATE() = 1 THEN 1 ELSE 0 END";
        rowCountQuery = "SELECT ROWCOUNT_BIG()";
        hasMaxTypes = true;
    }

    QString driverAdvice() const override
    {
        return Tr::tr("Install Microsoft's ODBC Driver 18 for SQL Server (the package msodbcsql18, from Microsoft), or "
                      "FreeTDS (the Debian package tdsodbc).");
    }

    bool knowsLibrary(const OdbcDriver& driver) const override
    {
        // A file named like Microsoft's may be a link to FreeTDS, which cannot be followed without its folder.
        return OdbcProduct::knowsLibrary(driver) && (isFreeTds(driver) || QFileInfo(driver.library).isAbsolute());
    }

    bool isFallback(const OdbcDriver& driver) const override { return isFreeTds(driver); }

    LongValues longValues(const OdbcDriver& driver) const override
    {
        // Given the size that Microsoft's driver wants for a long value, FreeTDS silently cuts it to 8,000 bytes.
        return isFreeTds(driver) ? LongValues::Long : LongValues::Max;
    }

    QString urlAttributes(const ConnectionSpec& spec, const OdbcDriver& driver) const override
    {
        const QString way =
            odbcAuthentication(spec, {{"", ""},
                                      {"windows", "Trusted_Connection=yes;"},
                                      {"entra-password", "Authentication=ActiveDirectoryPassword;"},
                                      {"entra-integrated", "Authentication=ActiveDirectoryIntegrated;"},
                                      {"entra-identity", "Authentication=ActiveDirectoryMsi;"},
                                      {"entra-application", "Authentication=ActiveDirectoryServicePrincipal;"},
                                      {"entra-token", ""}});
        const QString auth = spec.options.value("auth");
        const bool namesUser = auth != u"windows" && auth != u"entra-integrated" && auth != u"entra-token";
        const QString common =
            odbcAttribute("DATABASE", spec.database) + (namesUser ? odbcAttribute("UID", spec.user) : QString()) + way;
        const Tls tls = spec.tls();
        const bool encrypts = tls == Tls::Verify || tls == Tls::Encrypt;
        if (isFreeTds(driver)) {
            if (auth.startsWith(u"entra"))
                throw InvalidError(
                    Tr::tr("FreeTDS has no Entra authentication. Install Microsoft's ODBC Driver 18 for SQL "
                           "Server."));
            if (tls == Tls::Verify)
                refuseFreeTds("tls=encrypt");
            // A fixed protocol version, since "auto" falls back to older ones that know no encryption.
            return sqlServerAddress(spec, ";PORT=") + common + "APP=MergeDesk;TDS_Version=7.4;ClientCharset=UTF-8;" +
                   odbcAttribute("Encryption", encrypts ? "require" : (tls == Tls::Off ? "off" : "request"));
        }
        if (spec.options.contains("tlsCa"))
            throw InvalidError(Tr::tr("Microsoft's driver takes no tlsCa. Add the authority to this machine's, with "
                                      "update-ca-certificates, or name its file in the variable SSL_CERT_FILE."));
        // A silent reconnection would come back without the session's settings.
        return sqlServerAddress(spec, ",") + common + "APP=MergeDesk;ConnectRetryCount=0;" +
               odbcAttribute("Encrypt", encrypts ? "yes" : "no") +
               odbcAttribute("TrustServerCertificate", tls == Tls::Verify ? "no" : "yes") +
               odbcAttribute("HostnameInCertificate", spec.options.value("tlsHost"));
    }

    QString additions(const QString& given, const OdbcDriver& driver, bool remote) const override
    {
        const bool freeTds = isFreeTds(driver);
        const QString encrypt = odbcSetting(given, "Encrypt");
        const QString encryption = odbcSetting(given, "Encryption");
        const bool verifies = isSwitchedOn(encrypt) ? !isSwitchedOn(odbcSetting(given, "TrustServerCertificate"))
                                                    : remote && encrypt.isEmpty();
        if (freeTds && verifies && encryption.isEmpty())
            refuseFreeTds("Encryption=require");
        QString text = freeTds ? "ClientCharset=UTF-8;" : "";
        // Before 1.5 FreeTDS ignores Microsoft's keyword, and protocol version 7.0 ignores its own.
        const bool mayBeFreeTds = freeTds || driver.identified() == nullptr;
        if (mayBeFreeTds && (isSwitchedOn(encrypt) || encryption == u"require") && encryption != u"strict")
            text += "Encryption=require;TDS_Version=7.4;";
        if (remote && !freeTds && knowsLibrary(driver) && encrypt.isEmpty())
            text += "Encrypt=yes;";
        return text;
    }

    QStringList secretAttributes(const QString& key, const QString& secret, const OdbcDriver& driver) const override
    {
        if (!isFreeTds(driver) || !needsOdbcBraces(secret) || !secret.contains(u'}'))
            return {odbcAttribute(key, secret)};
        // Before 1.4.2 FreeTDS does not unescape a closing brace, and ends the value at the first one before a
        // semicolon.
        if (secret.contains(u"};"))
            throw InvalidError(Tr::tr("FreeTDS cannot take a password in which a semicolon follows a closing brace. "
                                      "Install Microsoft's ODBC Driver 18 for SQL Server."));
        return {odbcAttribute(key, secret), key + "={" + secret + "};"};
    }

    QByteArray prepareLogin(const OdbcHandle& connection, const ConnectionSpec& spec) const override
    {
        if (spec.options.value("auth") != u"entra-token")
            return {};
        if (!spec.password)
            throw PasswordError(Tr::tr("With auth=entra-token, the password is the access token."));
        // Microsoft's driver takes the token's size, then its UTF-16.
        const qsizetype size = spec.password->size() * 2;
        QByteArray token(sizeof(quint32), '\0');
        qToLittleEndian(quint32(size), token.data());
        token.append(reinterpret_cast<const char*>(spec.password->utf16()), size);
        constexpr SQLINTEGER accessTokenAttribute = 1256;
        SQLSetConnectAttrW(connection.get(), accessTokenAttribute, token.data(), SQL_IS_POINTER);
        return token;
    }

    /// SqlLocks::takeTurn() raises this as a user's error.
    std::optional<Cause> causeOfMessage(const QString& message) const override
    {
        return message.startsWith(u"Lock request time out") ? std::optional(Cause::Transient) : std::nullopt;
    }

    bool isWrongPassword(const OdbcDiagnostic& error) const override { return error.code == 18456; }
    bool isUnknownDatabase(const OdbcDiagnostic& error) const override { return error.code == 4060; }
};

} // namespace

ServerDescriptor sqlServerDescriptor()
{
    return {
        .scheme = "sqlserver",
        .alias = "mssql",
        .title = "SQL Server",
        .port = 1433,
        .labels = {.host = Tr::tr("Server name"),
                   .hostHint = Tr::tr("sql01, or name.database.windows.net"),
                   .database = Tr::tr("Database"),
                   .databaseHint = Tr::tr("The login's default"),
                   .user = Tr::tr("Login")},
        .authentications = {{{}, Tr::tr("SQL Server authentication"), true},
                            {"windows", Tr::tr("Windows or Kerberos")},
                            {"entra-password", Tr::tr("Microsoft Entra password"), true},
                            {"entra-integrated", Tr::tr("Microsoft Entra integrated")},
                            {"entra-identity", Tr::tr("Microsoft Entra managed identity")},
                            {"entra-application", Tr::tr("Microsoft Entra service principal"), true},
                            {"entra-token", Tr::tr("Microsoft Entra access token, as the password"), true}},
        .options = {{"instance", Tr::tr("Instance"), Tr::tr("The default instance"), false, true}, odbcDriverOption()},
        .dialect = [](const DialectOptions& /*options*/) { return std::make_shared<SqlServerDialect>(); },
        .connect = connectOverOdbc,
        .odbc = std::make_shared<SqlServerOverOdbc>()};
}

} // namespace mergedesk

#include "db/network.h"
#include "db/odbc/odbc_descriptor.h"
#include "sql/oracle/oracle_dialect.h"
#include "values/names.h"

#include <QRegularExpression>

#include <mutex>

namespace mergedesk {
namespace {

/// A part of an Oracle connect descriptor, which has no escapes.
QString descriptorPart(const QString& key, const QString& value)
{
    static const QRegularExpression special(R"([(){};"'\\])");
    if (value.contains(special))
        throw InvalidError(Tr::tr("An Oracle address cannot hold %1.").arg(quotedValue(value)));
    const bool quoted = value.contains(u'=') || value.contains(u' ') || value.contains(u',');
    return value.isEmpty() ? QString() : u'(' + key + u'=' + (quoted ? u'"' + value + u'"' : value) + u')';
}

class OracleOverOdbc final : public OdbcProduct {
public:
    OracleOverOdbc()
    {
        scheme = "oracle";
        words = QStringList{"oracle", "sqora"};
        libraries = "sqora";
        oldestVersion = 1202;
        oldestName = "Oracle 12.2";
        // A fetch buffer of a megabyte, and an array that fails is not committed in part.
        attributes = "FBS=1048576;BAM=IfAllSuccessful;";
        manualCommit = true;
        // The driver states a precision and scale for computed numbers that they need not keep to.
        typeNames = {{SQL_DECIMAL, "NUMBER"}, {SQL_NUMERIC, "NUMBER"}, {SQL_FLOAT, "NUMBER"}};
    }

    QString driverAdvice() const override
    {
        return Tr::tr("Install the Basic and ODBC packages of Oracle Instant Client, and run its odbc_update_ini.sh.");
    }

    LongValues longValues(const OdbcDriver& /*driver*/) const override { return LongValues::Lob; }

    QString urlAttributes(const ConnectionSpec& spec, const OdbcDriver& /*driver*/) const override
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
               "(ADDRESS=" + descriptorPart("PROTOCOL", encrypts ? "TCPS" : "TCP") +
               descriptorPart("HOST", odbcHost(spec)) + descriptorPart("PORT", QString::number(spec.portOrDefault())) +
               ")(CONNECT_DATA=" + descriptorPart("SERVICE_NAME", spec.database) + u')' +
               (encrypts ? "(SECURITY=" + security + u')' : QString()) + ");" + odbcAttribute("UID", spec.user);
    }

    QByteArray prepareLogin(const OdbcHandle& /*connection*/, const ConnectionSpec& /*spec*/) const override
    {
        // Otherwise the client library takes statements to be ASCII.
        static std::once_flag once;
        std::call_once(once, [] { qputenv("NLS_LANG", "AMERICAN_AMERICA.AL32UTF8"); });
        return {};
    }

    /// No password, and a wrong one.
    bool isWrongPassword(const OdbcDiagnostic& error) const override
    {
        return error.code == 1005 || error.code == 1017;
    }
};

} // namespace

ServerDescriptor oracleDescriptor()
{
    return {
        .scheme = "oracle",
        .title = "Oracle",
        .port = 1521,
        .labels = {.host = Tr::tr("Host"),
                   .database = Tr::tr("Service name"),
                   .databaseHint = "ORCLPDB1",
                   .user = Tr::tr("User")},
        .options = {odbcDriverOption()},
        .dialect =
            [](const DialectOptions& options) { return std::make_shared<OracleDialect>(options.lockTimeoutSeconds); },
        .connect = connectOverOdbc,
        .odbc = std::make_shared<OracleOverOdbc>()};
}

} // namespace mergedesk

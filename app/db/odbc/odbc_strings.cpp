// The part of logging in that does no I/O: the connection string.

#include "db/odbc/odbc_login.h"
#include "db/odbc_string.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// A driver ignores the keywords that it does not know, and would send the password unencrypted.
[[noreturn]] void refuseUnknownDriver(const OdbcDriver& driver, const QString& remedy)
{
    throw InvalidError(Tr::tr("MergeDesk cannot make the ODBC driver %1 encrypt, since its library %2 is not one that "
                              "it knows for this server.")
                           .arg(quotedValue(driver.name), driver.library) +
                       u' ' + remedy);
}

/// The user's own string. Where it names a remote server and says nothing of TLS, the server must prove its name.
QString givenString(const QString& given, const OdbcDriver& driver)
{
    ConnectionSpec server;
    for (const OdbcAttribute& each : parseOdbcString(given)) {
        if (each.is(u"SERVER") || each.is(u"Servername") || each.is(u"Address") || each.is(u"Addr"))
            server.host = QString(each.value).remove(QRegularExpression(R"(\Atcp:|\A/.*|[\\,].*)"));
    }
    const auto says = [&](const char* key) { return !odbcSetting(given, key).isEmpty(); };
    const bool remote = !says("DSN") && !server.isLoopback();
    if (remote && driver.identified() == nullptr && !says("sslmode") && !says("Encrypt") && !says("Encryption"))
        refuseUnknownDriver(driver,
                            Tr::tr("Set sslmode, Encrypt or Encryption in the connection string, or use a DSN."));
    QString text = given + u';';
    for (const OdbcProduct* product : odbcProducts())
        text += product->additions(given, driver, remote);
    return text;
}

} // namespace

const OdbcProduct* expectedOdbcProduct(const ConnectionSpec& spec, const OdbcDriver& driver)
{
    return spec.isConnectionString() ? driver.product() : odbcProductCalled(spec.scheme);
}

QString odbcConnectionString(const ConnectionSpec& spec, const OdbcDriver& driver)
{
    if (spec.isConnectionString())
        return givenString(spec.database, driver);
    const OdbcProduct& product = *odbcProductCalled(spec.scheme);
    if (const Tls tls = spec.tls(); (tls == Tls::Verify || tls == Tls::Encrypt) && driver.identified() != &product)
        refuseUnknownDriver(driver, product.driverAdvice());
    return "DRIVER={" + QString(driver.name).replace(u'}', "}}") + "};" + product.urlAttributes(spec, driver);
}

QStringList odbcSecrets(const ConnectionSpec& spec, const OdbcDriver& driver)
{
    const OdbcProduct* product = expectedOdbcProduct(spec, driver);
    const QString secret = spec.password.value_or(QString());
    if (product == nullptr)
        return {odbcAttribute("PWD", secret)};
    const QString key = product->secretKeys.value(spec.options.value("auth"));
    return key.isEmpty() || secret.isEmpty() ? QStringList{QString()} : product->secretAttributes(key, secret, driver);
}

} // namespace mergedesk

#include "db/odbc/odbc_login.h"

#include "db/network.h"
#include "db/odbc/odbc_drivers.h"
#include "db/server_descriptor.h"
#include "values/names.h"

#include <algorithm>
#include <array>

namespace mergedesk {
namespace {

bool isWrongPassword(const OdbcDiagnostic& error)
{
    return error.state.startsWith(u"28") || std::ranges::any_of(odbcProducts(), [&](const OdbcProduct* product) {
               return product->isWrongPassword(error);
           });
}

bool isUnknownDatabase(const OdbcDiagnostic& error)
{
    return std::ranges::any_of(odbcProducts(),
                               [&](const OdbcProduct* product) { return product->isUnknownDatabase(error); });
}

[[noreturn]] void refuseLogin(const std::vector<OdbcDiagnostic>& errors, const ConnectionSpec& spec,
                              const OdbcDriver& driver)
{
    QString message = messageOf(errors);
    if (const QString secret = spec.password.value_or(QString()); secret.size() >= 4)
        message.replace(secret, "***");
    const auto any = [&](const auto& holds) { return std::ranges::any_of(errors, holds); };
    if (any([](const OdbcDiagnostic& error) { return error.message.contains(u"[Driver Manager]"); })) {
        const OdbcProduct* product = expectedOdbcProduct(spec, driver);
        throw InvalidError(
            message + u'\n' +
            (product != nullptr
                 ? product->driverAdvice()
                 : Tr::tr("These ODBC drivers are installed: %1.").arg(namesOf(installedOdbcDrivers()).join(u", "))));
    }
    const ServerDetails details = errors.empty() ? ServerDetails() : ServerDetails{errors[0].state, errors[0].code, {}};
    // First, because a server may add "login failed" to a database that it cannot open.
    if (any(isUnknownDatabase))
        refuseConnection(message, Cause::Other, details);
    if (any(isWrongPassword))
        throw PasswordError(message, details);
    if (message.contains(u"SSL") || message.contains(u"certificate", Qt::CaseInsensitive))
        refuseConnection(withTlsAdvice(message, spec), Cause::Other, details);
    refuseConnection(message, Cause::Disconnected, details);
}

void connectAs(const OdbcHandle& connection, const ConnectionSpec& spec, const OdbcDriver& driver,
               const OdbcProduct* product)
{
    const QString text = odbcConnectionString(spec, driver) + (product == nullptr ? QString() : product->attributes);
    const QByteArray keptAlive = product == nullptr ? QByteArray() : product->prepareLogin(connection, spec);
    if (spec.options.value("auth") != u"browser") // Logging in through a browser takes longer than the timeout.
        SQLSetConnectAttrW(connection.get(), SQL_ATTR_LOGIN_TIMEOUT, numberAttribute(connectTimeout(spec)), 0);
    std::vector<OdbcDiagnostic> errors;
    for (const QString& secret : odbcSecrets(spec, driver)) {
        const QString whole = text + secret;
        const SQLRETURN result = SQLDriverConnectW(connection.get(), nullptr, wideText(whole), SQL_NTS, nullptr, 0,
                                                   nullptr, SQL_DRIVER_NOPROMPT);
        if (SQL_SUCCEEDED(result))
            return;
        errors = connection.errors(SQL_ERROR);
        if (std::ranges::none_of(errors, isWrongPassword))
            break;
    }
    refuseLogin(errors, spec, driver);
}

} // namespace

const OdbcProduct& logInOverOdbc(const OdbcHandle& connection, const ConnectionSpec& spec)
{
    const bool given = spec.isConnectionString();
    const OdbcDriver driver =
        given ? driverOfOdbcString(spec.database) : chooseOdbcDriver(spec, installedOdbcDrivers());
    const OdbcProduct* expected = expectedOdbcProduct(spec, driver);
    connectAs(connection, spec, driver, expected);

    const QString server = odbcInfo(connection, SQL_DBMS_NAME);
    const OdbcProduct* product = odbcProductCalled(server);
    if (product == nullptr || (!given && product != expected)) {
        QStringList titles;
        for (const OdbcProduct* known : odbcProducts())
            titles << serverDescriptor(known->scheme).title;
        throw InvalidError(Tr::tr("The server says that it is %1. Over ODBC, MergeDesk supports only %2. Other servers "
                                  "have URLs of their own.")
                               .arg(quotedValue(server), titles.join(u", ")));
    }
    if (product != expected && !product->attributes.isEmpty()) {
        SQLDisconnect(connection.get());
        connectAs(connection, spec, driver, product);
    }
    return *product;
}

QString odbcInfo(const OdbcHandle& connection, SQLUSMALLINT what)
{
    std::array<SQLWCHAR, 256> text{};
    SQLSMALLINT size = 0;
    SQLGetInfoW(connection.get(), what, text.data(), sizeof(text), &size);
    return QStringView(text.data()).toString();
}

} // namespace mergedesk

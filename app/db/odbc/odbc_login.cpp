#include "db/odbc/odbc_login.h"

#include "db/connection.h"
#include "db/network.h"
#include "db/odbc/odbc_drivers.h"
#include "values/names.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <mutex>

namespace mergedesk {
namespace {

bool isWrongPassword(const OdbcDiagnostic& error)
{
    // SQL Server, Oracle without and with a password, and Snowflake.
    static constexpr std::array codes{18456, 1005, 1017, 390100};
    return error.state.startsWith(u"28") || std::ranges::count(codes, error.code) > 0 ||
           error.message.contains(u"no password supplied") || error.message.contains(u"authentication failed for");
}

[[noreturn]] void refuseLogin(const std::vector<OdbcDiagnostic>& errors, const ConnectionSpec& spec,
                              const OdbcDriver& driver)
{
    QString message = messageOf(errors);
    if (const QString secret = spec.password.value_or(QString()); secret.size() >= 4)
        message.replace(secret, "***");
    const auto any = [&](const auto& holds) { return std::ranges::any_of(errors, holds); };
    if (any([](const OdbcDiagnostic& error) { return error.message.contains(u"[Driver Manager]"); })) {
        const OdbcProduct* product = spec.scheme == u"odbc" ? driver.product() : odbcProductCalled(spec.scheme);
        throw InvalidError(message + u'\n' + odbcDriverAdvice(product == nullptr ? QString() : product->scheme));
    }
    // SQL Server adds "login failed" to a database that it cannot open.
    if (any([](const OdbcDiagnostic& error) {
            return error.code == 4060 || error.message.contains(u"does not exist\n");
        }))
        throw ServerError(message, Cause::Other);
    if (any(isWrongPassword))
        throw PasswordError(message);
    if (message.contains(u"SSL") || message.contains(u"certificate", Qt::CaseInsensitive))
        throw ServerError(withTlsAdvice(message, spec), Cause::Other);
    throw ServerError(message, Cause::Disconnected);
}

/// As Microsoft's driver takes it: its size, then UTF-16.
QByteArray accessToken(const QString& token)
{
    QByteArray bytes(sizeof(quint32), '\0');
    qToLittleEndian(quint32(token.size() * 2), bytes.data());
    return bytes.append(reinterpret_cast<const char*>(token.utf16()), token.size() * 2);
}

void connectAs(const OdbcHandle& connection, const ConnectionSpec& spec, const OdbcDriver& driver,
               const OdbcProduct* product)
{
    if (product != nullptr && product->scheme == u"oracle") {
        // Otherwise its client library takes statements to be ASCII.
        static std::once_flag once;
        std::call_once(once, [] { qputenv("NLS_LANG", "AMERICAN_AMERICA.AL32UTF8"); });
    }
    const QString text = odbcConnectionString(spec, driver) + (product == nullptr ? QString() : product->attributes);
    QByteArray token;
    if (spec.options.value("auth") == u"entra-token") {
        if (!spec.password)
            throw PasswordError(Tr::tr("With auth=entra-token, the password is the access token."));
        constexpr SQLINTEGER accessTokenAttribute = 1256;
        token = accessToken(*spec.password);
        SQLSetConnectAttrW(connection.get(), accessTokenAttribute, token.data(), SQL_IS_POINTER);
    }
    if (spec.options.value("auth") != u"browser") // A person takes longer.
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
    const bool given = spec.scheme == u"odbc";
    const OdbcDriver driver =
        given ? driverOfOdbcString(spec.database) : chooseOdbcDriver(spec, installedOdbcDrivers());
    const OdbcProduct* expected = given ? driver.product() : odbcProductCalled(spec.scheme);
    connectAs(connection, spec, driver, expected);

    const QString server = odbcInfo(connection, SQL_DBMS_NAME);
    const OdbcProduct* product = odbcProductCalled(server);
    if (product == nullptr || (!given && product != expected))
        throw InvalidError(Tr::tr("The server says that it is %1. Over ODBC, MergeDesk speaks to SQL Server, Oracle, "
                                  "Snowflake and PostgreSQL; MySQL and SQLite have URLs of their own.")
                               .arg(quotedValue(server)));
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

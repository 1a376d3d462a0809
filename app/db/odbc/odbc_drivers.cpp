#include "db/odbc/odbc_drivers.h"

#include "db/odbc/odbc_product.h"
#include "db/odbc_string.h"
#include "values/error.h"
#include "values/names.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QVersionNumber>

#include <odbcinst.h>

#include <algorithm>
#include <array>

namespace mergedesk {
namespace {

/// A setting of a driver in ODBCINST.INI, or of a data source in ODBC.INI, found as the driver manager finds it.
QString profileValue(const char* file, const QString& section, const QString& key)
{
    std::array<char, 4096> value{};
    if (!section.isEmpty())
        SQLGetPrivateProfileString(qUtf8Printable(section), qUtf8Printable(key), "", value.data(), value.size(), file);
    return QString::fromUtf8(value.data());
}

/// A known driver is best, then one that is no fallback, then the newest. The driver must have a product.
auto rankOfDriver(const OdbcDriver& driver)
{
    static const QRegularExpression number(R"(\d+(\.\d+)*)");
    const QString version = number.match(driver.fileName() + u' ' + driver.name).captured();
    return std::tuple(driver.identified() != nullptr, !driver.product()->isFallback(driver),
                      QVersionNumber::fromString(version), driver.name);
}

} // namespace

QString OdbcDriver::fileName() const
{
    return QFileInfo(library).fileName();
}

const OdbcProduct* OdbcDriver::identified() const
{
    for (const OdbcProduct* known : odbcProducts()) {
        if (known->knowsLibrary(*this))
            return known;
    }
    return nullptr;
}

const OdbcProduct* OdbcDriver::product() const
{
    const OdbcProduct* known = identified();
    return known != nullptr ? known : odbcProductCalled(name + u' ' + fileName());
}

OdbcDriver odbcDriverCalled(const QString& name)
{
    QString library = name;
    for (const char* key : {"Driver", "Driver64"}) {
        if (const QString value = profileValue("ODBCINST.INI", name, key); !value.isEmpty())
            library = value;
    }
    const QFileInfo file(library);
    return {name, file.isAbsolute() && file.exists() ? file.canonicalFilePath() : library};
}

std::vector<OdbcDriver> installedOdbcDrivers()
{
    const OdbcHandle environment;
    std::vector<OdbcDriver> drivers;
    std::array<SQLCHAR, 1024> name{};
    std::array<SQLCHAR, 1024> about{};
    SQLSMALLINT size = 0;
    for (SQLUSMALLINT step = SQL_FETCH_FIRST; SQL_SUCCEEDED(
             SQLDrivers(environment.get(), step, name.data(), name.size(), &size, about.data(), about.size(), &size));
         step = SQL_FETCH_NEXT)
        drivers.push_back(odbcDriverCalled(QString::fromUtf8(reinterpret_cast<const char*>(name.data()))));
    return drivers;
}

OdbcDriver chooseOdbcDriver(const ConnectionSpec& spec, std::vector<OdbcDriver> installed)
{
    if (spec.options.contains("driver"))
        return odbcDriverCalled(spec.options["driver"]);
    const OdbcProduct* product = odbcProductCalled(spec.scheme);
    std::erase_if(installed, [&](const OdbcDriver& each) { return each.product() != product; });
    if (installed.empty())
        throw InvalidError(Tr::tr("No ODBC driver for this server is installed.") + u' ' + product->driverAdvice());
    return *std::ranges::max_element(installed, {}, rankOfDriver);
}

OdbcDriver driverOfOdbcString(const QString& text)
{
    // Whichever comes first counts.
    for (const OdbcAttribute& attribute : parseOdbcString(text)) {
        if (attribute.is(u"DRIVER"))
            return odbcDriverCalled(attribute.value);
        if (attribute.is(u"DSN"))
            return odbcDriverCalled(profileValue("ODBC.INI", attribute.value, "Driver"));
    }
    return {};
}

QString odbcSetting(const QString& text, const QString& key)
{
    QString source;
    for (const OdbcAttribute& attribute : parseOdbcString(text)) {
        if (attribute.is(key))
            return attribute.value;
        if (attribute.is(u"DSN"))
            source = attribute.value;
    }
    return profileValue("ODBC.INI", source, key);
}

QString dialectScheme(const ConnectionSpec& spec)
{
    if (!spec.isConnectionString())
        return spec.scheme;
    const OdbcDriver driver = driverOfOdbcString(spec.database);
    if (const OdbcProduct* product = driver.product())
        return product->scheme;
    throw InvalidError(Tr::tr("Without a connection, the ODBC driver's name must tell which server it is for, and %1 "
                              "does not.")
                           .arg(quotedValue(driver.name)));
}

} // namespace mergedesk

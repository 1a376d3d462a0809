#include "db/odbc/odbc_product.h"

#include "db/server_descriptor.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {

bool OdbcProduct::knowsLibrary(const OdbcDriver& driver) const
{
    return driver.fileName().contains(
        QRegularExpression("\\A(lib)?(" + libraries + u')', QRegularExpression::CaseInsensitiveOption));
}

QStringList OdbcProduct::secretAttributes(const QString& key, const QString& secret, const OdbcDriver& /*driver*/) const
{
    return {odbcAttribute(key, secret)};
}

std::vector<const OdbcProduct*> odbcProducts()
{
    std::vector<const OdbcProduct*> products;
    for (const ServerDescriptor& server : serverDescriptors()) {
        if (server.odbc)
            products.push_back(server.odbc.get());
    }
    return products;
}

const OdbcProduct* odbcProductCalled(const QString& name)
{
    for (const OdbcProduct* product : odbcProducts()) {
        if (std::ranges::any_of(product->words,
                                [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); }))
            return product;
    }
    return nullptr;
}

bool needsOdbcBraces(const QString& value)
{
    return value.contains(u';') || value.startsWith(u'{') || value != value.trimmed();
}

QString odbcAttribute(const QString& key, QString value)
{
    if (value.isEmpty())
        return {};
    return key + u'=' + (needsOdbcBraces(value) ? u'{' + value.replace(u'}', "}}") + u'}' : value) + u';';
}

QString odbcAuthentication(const ConnectionSpec& spec, const QMap<QString, QString>& ways)
{
    const QString auth = spec.options.value("auth");
    if (!ways.contains(auth))
        throw InvalidError(Tr::tr("The option auth is omitted for a password, or is one of these, not %1: %2.")
                               .arg(quotedValue(auth), ways.keys().mid(1).join(u", ")));
    return ways[auth];
}

QString odbcHost(const ConnectionSpec& spec)
{
    return spec.host.isEmpty() ? "localhost" : spec.host;
}

} // namespace mergedesk

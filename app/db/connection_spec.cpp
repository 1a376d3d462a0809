#include "db/connection_spec.h"

#include "db/odbc_string.h"
#include "db/server_descriptor.h"
#include "values/names.h"

#include <QHostAddress>
#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

namespace mergedesk {
namespace {

using Address = ServerDescriptor::Address;

bool hasAddress(const ConnectionSpec& spec, Address address)
{
    const ServerDescriptor* server = findServer(spec.scheme);
    return server != nullptr && server->address == address;
}

/// A percent sign that starts no escape stands for itself.
QString urlDecoded(QString text)
{
    static const QRegularExpression bare("%(?![0-9A-Fa-f]{2})");
    return QUrl::fromPercentEncoding(text.replace(bare, "%25").toUtf8());
}

QString urlEncoded(const QString& text, const QByteArray& keep = {})
{
    return QString::fromLatin1(QUrl::toPercentEncoding(text, keep));
}

void readOdbcString(const QString& text, ConnectionSpec& spec)
{
    QStringList kept;
    for (const OdbcAttribute& attribute : parseOdbcString(text)) {
        if (attribute.is(u"PWD") || attribute.is(u"Password"))
            spec.password = attribute.value;
        else
            kept << attribute.text;
        if (attribute.is(u"UID"))
            spec.user = attribute.value;
    }
    spec.database = kept.join(u';');
}

/// Takes libpq's names for the options too, since people paste them.
void readOption(const QString& key, const QString& value, const QDir& folder, ConnectionSpec& spec)
{
    static const QMap<QString, QString> keys{
        {"sslmode", "tls"}, {"sslrootcert", "tlsCa"}, {"sslcert", "tlsCert"}, {"sslkey", "tlsKey"}};
    static const QMap<QString, QString> modes{
        {"disable", "off"}, {"require", "encrypt"}, {"verify-ca", "verify"}, {"verify-full", "verify"}};
    const QString name = key == u"host" && value.startsWith(u'/') ? "socket" : keys.value(key, key);
    const bool isPath = name == u"tlsCa" || name == u"socket" ||
                        std::ranges::any_of(serverDescriptor(spec.scheme).options,
                                            [&](const auto& option) { return option.name == name && option.isFile; });
    if (name == u"password")
        spec.password = value;
    else if (name == u"user")
        spec.user = value;
    else if (isPath && !value.isEmpty())
        spec.options[name] = QDir::cleanPath(folder.absoluteFilePath(value));
    else
        spec.options[name] = key == u"sslmode" ? modes.value(value, value) : value;
}

void readServerUrl(const QString& rest, const QDir& folder, ConnectionSpec& spec)
{
    // An @ after the host is refused: it may be the end of a password that holds a slash, which must not be shown.
    static const QRegularExpression form(R"(\A//(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?)"
                                         R"((?:\[(?<address>[^\]@]+)\]|(?<host>[^:/?@\\#;\s,]*)))"
                                         R"((?:\\(?<instance>[^:/?@]+))?(?::(?<port>[0-9]{1,5}))?)"
                                         R"((?:/(?<database>[^?@]*))?(?:\?(?<query>[^@]*))?\z)");
    const QRegularExpressionMatch match = form.match(rest);
    spec.port = match.captured("port").toInt();
    if (!match.hasMatch() || spec.port > 65535)
        throw InvalidError(Tr::tr("The URL is not of the form %1://user@host:port/database?option=value. Inside a "
                                  "name, a password or a value, write @ as %2, / as %3 and ? as %4.")
                               .arg(spec.scheme, "%40", "%2F", "%3F"));
    spec.user = urlDecoded(match.captured("user"));
    if (match.hasCaptured(u"password"))
        spec.password = urlDecoded(match.captured("password"));
    spec.host = urlDecoded(match.captured("address") + match.captured("host"));
    if (spec.host.startsWith(u'/'))
        readOption("socket", std::exchange(spec.host, {}), folder, spec);
    spec.host = spec.host.toLower();
    spec.database = urlDecoded(match.captured("database"));
    if (match.hasCaptured(u"instance"))
        spec.options["instance"] = urlDecoded(match.captured("instance"));
    for (const QString& option : match.captured("query").split(u'&', Qt::SkipEmptyParts))
        readOption(urlDecoded(option.section(u'=', 0, 0)), urlDecoded(option.section(u'=', 1)), folder, spec);
}

} // namespace

ConnectionSpec ConnectionSpec::parse(const QString& url, const QDir& folder)
{
    ConnectionSpec spec;
    spec.scheme = serverDescriptor(url.contains(u':') ? url.section(u':', 0, 0).trimmed().toLower() : QString()).scheme;
    const QString rest = url.section(u':', 1);
    if (spec.isConnectionString())
        readOdbcString(rest, spec);
    else if (!spec.isFile())
        readServerUrl(rest.trimmed(), folder, spec);
    else if (!rest.isEmpty())
        spec.database = QDir::cleanPath(folder.absoluteFilePath(rest.startsWith(u"//") ? rest.mid(2) : rest));
    if (spec.database.isEmpty() && spec.portOrDefault() == 0)
        throw InvalidError(Tr::tr("The URL has nothing after \"%1:\".").arg(spec.scheme));
    spec.checkOptions();
    return spec;
}

QString ConnectionSpec::url() const
{
    if (isFile())
        return scheme + u':' + database;
    if (isConnectionString()) {
        ConnectionSpec cleaned;
        readOdbcString(database, cleaned);
        return scheme + u':' + cleaned.database;
    }
    QString text = scheme + "://" + (user.isEmpty() ? QString() : urlEncoded(user) + u'@');
    text += host.contains(u':') ? u'[' + urlEncoded(host.toLower(), ":") + u']' : urlEncoded(host.toLower());
    // A named instance has no usual port.
    if (port != 0 && (port != serverDescriptor(scheme).port || options.contains("instance")))
        text += u':' + QString::number(port);
    if (!database.isEmpty())
        text += u'/' + urlEncoded(database, "/");
    QStringList query;
    for (const auto& [key, value] : options.asKeyValueRange())
        query << urlEncoded(key) + u'=' + urlEncoded(value, "/");
    return query.isEmpty() ? text : text + u'?' + query.join(u'&');
}

int ConnectionSpec::portOrDefault() const
{
    return port != 0 ? port : serverDescriptor(scheme).port;
}

bool ConnectionSpec::isFile() const
{
    return hasAddress(*this, Address::File);
}

bool ConnectionSpec::isConnectionString() const
{
    return hasAddress(*this, Address::ConnectionString);
}

bool ConnectionSpec::isLoopback() const
{
    return host.isEmpty() || host.compare(u"localhost", Qt::CaseInsensitive) == 0 || QHostAddress(host).isLoopback();
}

Tls ConnectionSpec::tls() const
{
    const QString asked = options.value("tls");
    if (asked == u"off")
        return Tls::Off;
    if (asked == u"encrypt")
        return Tls::Encrypt;
    const bool local = isLoopback() || options.contains("socket");
    return asked.isEmpty() && local && !options.contains("tlsHost") && !options.contains("tlsCa") ? Tls::Loopback
                                                                                                  : Tls::Verify;
}

void ConnectionSpec::checkOptions() const
{
    const ServerDescriptor& server = serverDescriptor(scheme);
    QStringList known = namesOf(server.options);
    if (!server.authentications.empty())
        known << "auth";
    if (server.address == Address::Network)
        known += {"tls", "tlsHost", "tlsCa", "connectTimeout"};
    for (const auto& [key, value] : options.asKeyValueRange()) {
        if (!known.contains(key))
            throw InvalidError(Tr::tr("A %1 URL has no option %2. Its options are: %3.")
                                   .arg(scheme, quotedValue(key), known.join(u", ")));
        if (value.isEmpty())
            throw InvalidError(Tr::tr("The option %1 has no value.").arg(key));
    }
    const QString mode = options.value("tls", "verify");
    if (mode != u"verify" && mode != u"encrypt" && mode != u"off")
        throw InvalidError(Tr::tr("The option tls is verify, encrypt or off, not %1.").arg(quotedValue(mode)));
    if (mode != u"verify" && (options.contains("tlsHost") || options.contains("tlsCa")))
        throw InvalidError(Tr::tr("The options tlsHost and tlsCa verify the server, which tls=%1 does not.").arg(mode));
    if (options.value("connectTimeout", "1").toInt() <= 0)
        throw InvalidError(Tr::tr("The option connectTimeout is a whole number of seconds."));
}

} // namespace mergedesk

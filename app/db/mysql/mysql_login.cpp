#include "db/mysql/mysql_login.h"

#include "db/connection.h"
#include "db/network.h"
#include "system/platform.h"

#include <errmsg.h>
#include <mutex>
#include <mysql/plugin_auth.h>
#include <mysqld_error.h>

namespace mergedesk {
namespace {

constexpr auto gateName = "mergedesk_tls";
thread_local QByteArray certifiedName;
thread_local bool gateMetNoTls = false;

/// The connector cannot demand TLS without also verifying it, nor verify another name than the one that it dialled.
/// An authentication plugin runs just before the TLS handshake, so this one does both. It sends nothing secret; the
/// server then asks for the account's real plugin.
int passGate(MYSQL_PLUGIN_VIO* channel, MYSQL* handle)
{
    // Not CR_SSL_CONNECTION_ERROR: the connector would format its message, which has a %s, without an argument.
    gateMetNoTls = (handle->server_capabilities & CLIENT_SSL) == 0;
    if (gateMetNoTls)
        return CR_ERROR;
    char* dialled = handle->host;
    if (!certifiedName.isEmpty())
        handle->host = certifiedName.data();
    const int failed = channel->write_packet(channel, nullptr, 0);
    handle->host = dialled;
    return failed != 0 ? CR_ERROR : CR_OK;
}

void startConnector()
{
    // As in mysql/client_plugin.h, which needs a header that is not installed.
    struct AuthPlugin : st_mysql_client_plugin {
        int (*logIn)(MYSQL_PLUGIN_VIO*, MYSQL*);
    };
    static AuthPlugin gate{};
    mysql_library_init(0, nullptr, nullptr);
    gate.type = 2;
    gate.interface_version = 0x0100;
    gate.name = gateName;
    gate.logIn = passGate;
    const MySqlHandle errors(mysql_init(nullptr), mysql_close);
    mysql_client_register_plugin(errors.get(), &gate);
}

void setText(MYSQL* handle, mysql_option option, const QString& value)
{
    if (!value.isEmpty())
        mysql_options(handle, option, value.toUtf8().constData());
}

template <typename Number>
void setNumber(MYSQL* handle, mysql_option option, Number value)
{
    mysql_options(handle, option, &value);
}

void setTls(MYSQL* handle, const ConnectionSpec& spec)
{
    const Tls tls = spec.tls();
    const bool offered = tls != Tls::Off && !(tls == Tls::Loopback && spec.host.isEmpty());
    setNumber<my_bool>(handle, MYSQL_OPT_SSL_ENFORCE, offered);
    setNumber<my_bool>(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, tls == Tls::Verify);
    setText(handle, MYSQL_OPT_SSL_CERT, spec.options.value("tlsCert"));
    setText(handle, MYSQL_OPT_SSL_KEY, spec.options.value("tlsKey"));
    if (tls == Tls::Verify)
        setText(handle, MYSQL_OPT_SSL_CA, spec.options.value("tlsCa", platform::systemAuthorities()));
    gateMetNoTls = false;
    certifiedName = spec.options.value("tlsHost").toUtf8();
    if (tls == Tls::Encrypt || !certifiedName.isEmpty())
        setText(handle, MYSQL_DEFAULT_AUTH, gateName);
}

/// The user's option file is read last, and could have switched something off.
bool keptTls(MYSQL* handle, Tls tls)
{
    my_bool verifies = 0;
    mysql_get_option(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
    const bool encrypts = mysql_get_ssl_cipher(handle) != nullptr;
    return tls == Tls::Verify ? encrypts && verifies != 0 : encrypts || tls != Tls::Encrypt;
}

[[noreturn]] void refuseLogin(MYSQL* handle, const ConnectionSpec& spec)
{
    const unsigned code = mysql_errno(handle);
    const QString message = QString::fromUtf8(mysql_error(handle));
    const ServerDetails details{QString::fromLatin1(mysql_sqlstate(handle)), int(code), {}};
    if (code == ER_ACCESS_DENIED_ERROR)
        throw PasswordError(message, details);
    if (gateMetNoTls || (code == CR_SSL_CONNECTION_ERROR && (handle->server_capabilities & CLIENT_SSL) == 0))
        refuseConnection(Tr::tr("The server does not support TLS. To connect without it, add tls=off to the URL."),
                         Cause::Other);
    if (code == CR_SSL_CONNECTION_ERROR)
        refuseConnection(withTlsAdvice(message, spec), Cause::Other, details);
    refuseConnection(message, makeDialect("mysql")->causeOf({}, int(code)), details);
}

} // namespace

MySqlHandle openMySql(const ConnectionSpec& spec)
{
    static std::once_flag started;
    std::call_once(started, startConnector);

    MySqlHandle handle(mysql_init(nullptr), mysql_close);
    const bool socket = spec.host.isEmpty() || spec.options.contains("socket");
    setNumber<unsigned>(handle.get(), MYSQL_OPT_PROTOCOL, socket ? MYSQL_PROTOCOL_SOCKET : MYSQL_PROTOCOL_TCP);
    setNumber<unsigned>(handle.get(), MYSQL_OPT_CONNECT_TIMEOUT, connectTimeout(spec));
    setNumber<unsigned>(handle.get(), MYSQL_OPT_LOCAL_INFILE, 1);
    setText(handle.get(), MYSQL_SET_CHARSET_NAME, "utf8mb4");
    setText(handle.get(), MARIADB_OPT_UNIXSOCKET, spec.options.value("socket"));
    if (!spec.password)
        setText(handle.get(), MYSQL_READ_DEFAULT_GROUP, "mergedesk");
    setTls(handle.get(), spec);

    const QByteArray user = spec.user.toUtf8();
    const QByteArray password = spec.password.value_or(QString()).toUtf8();
    const QByteArray database = spec.database.toUtf8();
    if (mysql_real_connect(handle.get(), socket ? "localhost" : spec.host.toUtf8().constData(), user.constData(),
                           spec.password ? password.constData() : nullptr,
                           database.isEmpty() ? nullptr : database.constData(), spec.portOrDefault(), nullptr,
                           CLIENT_FOUND_ROWS | CLIENT_MULTI_RESULTS) == nullptr)
        refuseLogin(handle.get(), spec);
    if (!keptTls(handle.get(), spec.tls()))
        refuseConnection(Tr::tr("A MySQL option file has switched off the TLS that this connection needs."),
                         Cause::Other);
    // An automatic reconnect would silently lose the transaction.
    setNumber<my_bool>(handle.get(), MYSQL_OPT_RECONNECT, 0);
    return handle;
}

} // namespace mergedesk

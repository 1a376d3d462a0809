#pragma once

#include "db/connection.h"

#include <functional>

namespace mergedesk {

class OdbcProduct;

/// What a dialect is to suit.
struct DialectOptions {
    /// The scheme or alias that was asked for.
    QString scheme;
    /// Major * 100 + minor, or 0 for a current server.
    int version = 0;
    double lockTimeoutSeconds = 0;
};

/// Everything that the program knows about one kind of server, outside that server's own folders.
struct ServerDescriptor {
    /// What follows the scheme in a URL.
    enum class Address : std::uint8_t { Network, File, ConnectionString };

    /// A value of the URL's option `auth`. The empty value is the default.
    struct Authentication {
        QString value;
        QString label;
        bool takesPassword = false;
    };
    /// An option of the URL, and its field in the connection form.
    struct Option {
        QString name;
        QString label;
        QString hint;
        bool isFile = false;
        /// Shown with the server's address instead of under "More".
        bool common = false;
        /// Shown only for this value of `auth`.
        QString auth;
    };
    /// The connection form's labels, in the words of the server's own users. A field without a label is not shown.
    struct Labels {
        QString host;
        QString hostHint;
        QString database;
        QString databaseHint;
        QString user;
        /// For the dialog that picks a database file.
        QString fileFilter;
    };

    QString scheme;
    /// Another scheme for it that URLs may use.
    QString alias;
    QString title;
    Address address = Address::Network;
    int port = 0;
    Labels labels;
    std::vector<Authentication> authentications;
    /// Besides `auth`, and the TLS and timeout options of every network server.
    std::vector<Option> options;
    /// Its driver leaves no choice about TLS.
    bool alwaysVerifies = false;
    /// Environment variables through which its client library would override the server's own settings.
    QByteArrayList ignoredVariables;

    /// Empty where only a connection can tell the dialect.
    std::function<std::shared_ptr<const Dialect>(const DialectOptions&)> dialect;
    /// The transport. It connects and logs in.
    std::function<std::unique_ptr<Connection>(const ConnectionSpec&, double lockTimeoutSeconds)> connect;
    /// Set where the server can be reached over ODBC.
    std::shared_ptr<const OdbcProduct> odbc;
};

/// In the order in which the connection form offers them.
const std::vector<ServerDescriptor>& serverDescriptors();
/// By scheme or alias. Null where there is none.
const ServerDescriptor* findServer(const QString& scheme);
/// As findServer(), but throws InvalidError.
const ServerDescriptor& serverDescriptor(const QString& scheme);

/// The options of a server whose client library takes a client certificate, or a Unix socket in place of a host.
std::vector<ServerDescriptor::Option> certificateAndSocketOptions(const QString& socketLabel);

} // namespace mergedesk

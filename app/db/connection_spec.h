#pragma once

#include <QDir>
#include <QMap>
#include <QString>

#include <optional>

namespace mergedesk {

enum class Tls : std::uint8_t {
    Verify,  ///< Encrypted, to a server that proves its name.
    Encrypt, ///< Encrypted, to whoever answers.
    Off,
    Loopback, ///< Nothing was asked for and the server is on this machine: whatever it offers.
};

/// Where a database is and how to log in: a connection URL taken apart.
struct ConnectionSpec {
    /// The name that jobs use.
    QString name;
    /// That of a ServerDescriptor, never its alias.
    QString scheme;
    QString host;
    int port = 0;
    /// Or a file's absolute path, or a connection string without its password.
    QString database;
    QString user;
    /// The URL's query: tls, tlsHost, tlsCa and each server's own.
    QMap<QString, QString> options;
    /// Held in memory only; url() omits it.
    std::optional<QString> password;
    bool production = false;
    bool readOnly = false;

    /// A relative path starts from `folder`. Throws InvalidError, whose message never holds the password.
    static ConnectionSpec parse(const QString& url, const QDir& folder = QDir());
    /// Equal for two connections that reach the same database in the same way.
    QString url() const;
    /// `port`, or the server's usual one.
    int portOrDefault() const;
    /// `database` is a file, which has no server and no password.
    bool isFile() const;
    /// `database` is all there is to the address.
    bool isConnectionString() const;
    bool isLoopback() const;
    Tls tls() const;
    /// Throws InvalidError for an option that the server does not have, or a value that it cannot take.
    void checkOptions() const;

    bool operator==(const ConnectionSpec&) const = default;
};

} // namespace mergedesk

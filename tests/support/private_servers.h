#pragma once

#include "db/connection_spec.h"

#include <QProcess>
#include <QTemporaryDir>

namespace mergedesk::test {

/// Runs a program to its end and returns what it printed. Throws Error where it fails.
QString runProgram(const QString& program, const QStringList& arguments,
                   const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

/// Servers for one test program alone, whose way of signing in it may change. Calls throw Error.
class PrivateServers {
public:
    /// Of "postgresql" and "mariadb".
    explicit PrivateServers(const QStringList& names);
    ~PrivateServers();
    Q_DISABLE_COPY_MOVE(PrivateServers)

    /// A folder that the servers can read.
    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Logs in as the administrator, who needs no password.
    ConnectionSpec spec(const QString& name) const { return m_specs[name]; }
    /// Adds a user who needs this password, and returns a spec for them without it.
    ConnectionSpec addUser(const QString& name, const QString& user, const QString& password) const;
    /// Has the server offer TLS with this certificate and key; with neither, none.
    void setCertificate(const QString& name, const QString& certificate = {}, const QString& key = {});

    /// Has the server put on its disk what has been committed.
    void flush(const QString& name) const;
    /// Ends it without warning.
    void crash(const QString& name);
    /// Starts it again after that.
    void restart(const QString& name);
    /// As a replica is: PostgreSQL becomes a standby, and MariaDB lets only administrators write.
    void setReadOnly(const QString& name, bool readOnly);

    /// Makes it a replica of the other's server. Call it before anything is written to either.
    void follow(const QString& name, PrivateServers& primary);
    /// Has the replica apply each transaction so many seconds late. With none, it stops replicating.
    void replicate(const QString& name, std::optional<int> delay);

private:
    QString control(const QStringList& arguments) const;
    QString dataFolder(const QString& name) const { return path("servers/" + name + "/data"); }
    void reloadPostgreSql(const QString& settings) const;
    void pgCtl(const QStringList& arguments) const;
    void runAsPostgreSql(const QString& program, const QStringList& arguments) const;
    void restartMariaDb(const QStringList& options);
    void startMariaDb(const QStringList& options);

    QTemporaryDir m_folder;
    QMap<QString, ConnectionSpec> m_specs;
    QProcess m_mariaDb;
    int m_primaryPort = 0;
};

} // namespace mergedesk::test

#pragma once

#include <QList>
#include <QMetaType>
#include <QString>

namespace mergedesk::test {

/// One line of MERGEDESK_TEST_SERVERS.
struct Server {
    /// Starts with its product: "postgresql", "postgresql-odbc", "mysql-8.4".
    QString name;
    /// Logs in as a user who may create databases.
    QString url;

    /// What it answers to, the most particular first: its name, its product, its URL's scheme. MariaDB is a "mysql".
    QStringList kinds() const;
    bool is(const QString& kind) const { return kinds().contains(kind); }
};

/// Ends the test program where the variable lists none.
QList<Server> servers();
/// The server of that name, else the first of that kind. Ends the test program where there is none.
Server server(const QString& kind);
/// For a _data() function: a column `server`, with a row for each server, or for each of one kind.
void addServerRows(const QString& kind = {});

} // namespace mergedesk::test

Q_DECLARE_METATYPE(mergedesk::test::Server)

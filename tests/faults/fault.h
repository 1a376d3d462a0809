#pragma once

#include "support/test_database.h"
#include "support/workspace.h"

#include <QProcess>

namespace mergedesk::test {

/// What tests/injector does to a run of the command line, at one of its messages to a server or changes to a file.
struct Fault {
    /// kill        SIGKILL.
    /// interrupt   Ctrl-C.
    /// pause       It waits until its standard input is closed.
    /// cut-before  The connection ends before the message is sent,
    /// cut-during  as soon as it is sent,
    /// cut-after   or once the server has answered. The answer is lost.
    /// silence     Neither this message nor any later one arrives, on any connection.
    /// full        This write and all later ones find the disk full.
    QString kind;
    /// Only the events whose bytes hold this word are counted.
    QString cue;
    /// From 1. With 0 nothing happens, and the events are only counted.
    int at = 1;
};

/// A fault at the commit of a merge's writes. The commit before it ends the comparison.
inline Fault atCommit(const QString& kind)
{
    return {kind, u"COMMIT"_s, 2};
}

/// The command line at work. Calls throw Error.
class FaultyRun {
public:
    FaultyRun(const Workspace& workspace, const QStringList& arguments, const Fault& fault);

    /// Waits until standard error holds the text. False if the run ends first.
    bool says(const QString& text);
    /// Waits for the fault.
    bool struck() { return says(u"Fault injected."_s); }
    void signal(int number) const;
    /// Ends a pause, and waits for the end.
    CliResult finish();

private:
    QProcess m_process;
    QString m_said;
};

/// How many events a run without a fault has, of those at which this kind of fault can strike.
int countEvents(const Workspace& workspace, const QStringList& arguments, const QString& kind);
/// The events to try: a seeded sample that favours the last ones, or with MERGEDESK_FAULTS=all every one.
QList<int> eventsToTry(int events, int sample);

/// Throws Error, with what the run printed, unless `holds`.
void require(bool holds, const QString& what, const CliResult& result = {});
/// Throws Error after a generous time.
void waitUntil(const QString& what, const std::function<bool()>& holds);

/// Whether the statement wrote a row, and was not held up by a lock.
bool writes(Connection& application, const QString& sql);

/// SQLite, and Debian's PostgreSQL and MariaDB.
QList<Server> mainServers();
/// For a _data() function: a column `server`, with a row for each of those.
void addMainServers(bool withSqlite = true);
/// The same for PostgreSQL, MariaDB and MySQL, which lock single rows.
void addRowLockingServers();

/// A table, a source that changes it in every way, and a folder of its own for temporary files.
struct Tally : Workspace {
    explicit Tally(const Server& on);

    /// Puts the rows of `before` back.
    void reset();
    /// Writes the file "job": a merge of the source with these settings, as JSON members, and then `laterSteps`.
    void writeJob(const QByteArray& settings, const QByteArray& laterSteps = {}, double lockTimeout = 30) const;
    QStringList command(const QStringList& flags = {}) const;
    QStringList rows() { return database.rows("tally"); }
    /// The sessions on the database besides the test's own.
    std::int64_t otherSessions();
    /// Another session, which never waits for a lock.
    std::unique_ptr<Connection> application() const;

    const Server server;
    TestDatabase database;
    const QStringList before{"1|10", "2|20", "3|30", "4|40"};
    const QStringList after{"1|10", "2|21", "3|31", "5|50", "6|60"};
};

} // namespace mergedesk::test

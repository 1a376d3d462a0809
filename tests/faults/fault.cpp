#include "faults/fault.h"

#include <QDir>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTest>

#include <csignal>
#include <numeric>

namespace mergedesk::test {

FaultyRun::FaultyRun(const Workspace& workspace, const QStringList& arguments, const Fault& fault)
{
    // The address sanitiser would otherwise insist on being the first library.
    const QStringList settings{"LD_PRELOAD=" MERGEDESK_INJECTOR_PATH,
                               "ASAN_OPTIONS=" + qEnvironmentVariable("ASAN_OPTIONS") + ":verify_asan_link_order=0",
                               "FAULT=" + fault.kind,
                               "FAULT_CUE=" + fault.cue,
                               "FAULT_AT=" + QString::number(fault.at),
                               MERGEDESK_CLI_PATH};
    m_process.setReadChannel(QProcess::StandardError);
    workspace.start(m_process, settings + arguments, "env");
}

bool FaultyRun::says(const QString& text)
{
    while (!(m_said += QString::fromUtf8(m_process.readAllStandardError())).contains(text)) {
        if (!m_process.waitForReadyRead(60'000))
            return (m_said += QString::fromUtf8(m_process.readAllStandardError())).contains(text);
    }
    return true;
}

void FaultyRun::signal(int number) const
{
    require(m_process.processId() > 0, "the run is still there to be signalled", {.err = m_said});
    kill(pid_t(m_process.processId()), number);
}

CliResult FaultyRun::finish()
{
    CliResult result = Workspace::finish(m_process);
    result.err.prepend(m_said);
    return result;
}

int countEvents(const Workspace& workspace, const QStringList& arguments, const QString& kind)
{
    const CliResult result = FaultyRun(workspace, arguments, {kind, {}, 0}).finish();
    const QString events = QRegularExpression(R"(Events: (\d+))").match(result.err).captured(1);
    require(result.exitCode == 0 && !events.isEmpty(), "the run without a fault succeeds", result);
    return events.toInt();
}

QList<int> eventsToTry(int events, int sample)
{
    QList<int> all(events);
    std::iota(all.begin(), all.end(), 1);
    const QString setting = qEnvironmentVariable("MERGEDESK_FAULTS");
    if (setting == u"all" || events <= sample)
        return all;
    // The writes and the commit come late.
    QRandomGenerator random(setting.toUInt() + qChecksum(QByteArrayView(QTest::currentDataTag())));
    QList<int> chosen;
    while (chosen.size() < sample) {
        const double place = random.generateDouble();
        chosen << all.takeAt(qsizetype(double(all.size() - 1) * (1 - place * place)));
    }
    return chosen;
}

void require(bool holds, const QString& what, const CliResult& result)
{
    if (holds)
        return;
    const QString printed = QString(result.out).remove(QRegularExpression(R"("sql": .*)")).simplified();
    throw Error(ErrorCode::Other,
                "Not so: " + what + "\nExit " + QString::number(result.exitCode) + u'\n' + result.err + printed);
}

void waitUntil(const QString& what, const std::function<bool()>& holds)
{
    for (const QDeadlineTimer deadline(30'000); !holds(); QTest::qSleep(5))
        require(!deadline.hasExpired(), what);
}

bool writes(Connection& application, const QString& sql)
{
    try {
        return application.execute(sql) > 0;
    } catch (const ServerError& error) {
        if (error.cause() != Cause::Transient)
            throw;
        return false;
    }
}

QList<Server> mainServers()
{
    return {server("sqlite"), server("postgresql"), server("mariadb")};
}

void addMainServers(bool withSqlite)
{
    QTest::addColumn<Server>("server");
    for (const Server& each : mainServers().mid(withSqlite ? 0 : 1))
        QTest::newRow(qPrintable(each.name)) << each;
}

void addRowLockingServers()
{
    addMainServers(false);
    QTest::newRow("mysql-8.4") << server("mysql-8.4");
}

Tally::Tally(const Server& on) : server(on), database(on, {"CREATE TABLE tally (id int PRIMARY KEY, n int)"})
{
    QDir(path()).mkdir("tmp");
    setVariable("TMPDIR", path("tmp"));
    write("in.csv", "id,n\n1,10\n2,21\n3,31\n5,50\n6,60\n");
    writeJob(R"("delete": true)");
    reset();
}

void Tally::reset()
{
    database.execute({"DELETE FROM tally", "INSERT INTO tally VALUES (1, 10), (2, 20), (3, 30), (4, 40)"});
}

void Tally::writeJob(const QByteArray& settings, const QByteArray& laterSteps, double lockTimeout) const
{
    write("job",
          R"({"lockTimeout": )" + QByteArray::number(lockTimeout) +
              R"(, "steps": [{"source": {"file": "in.csv"}, "target": {"connection": "db", "table": "tally"}, )" +
              settings + '}' + (laterSteps.isEmpty() ? "" : ", ") + laterSteps + "]}");
}

QStringList Tally::command(const QStringList& flags) const
{
    ConnectionSpec spec = database.spec();
    if (!server.is("sqlite"))
        spec.options["tls"] = "off"; // Cues are looked for in the messages.
    return QStringList{"run", "job", "--json", "--connection", "db=" + spec.url()} + flags;
}

std::int64_t Tally::otherSessions()
{
    if (server.is("sqlite"))
        return 0;
    // Inside a transaction, PostgreSQL keeps giving the first list of sessions that it gave.
    if (!server.is("mysql"))
        database.execute({"SELECT pg_stat_clear_snapshot()"});
    return database.connection().fetchInteger(
        server.is("mysql") ? "SELECT count(*) - 1 FROM information_schema.processlist WHERE db = database()"
                           : "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() "
                             "AND backend_type = 'client backend'");
}

std::unique_ptr<Connection> Tally::application() const
{
    std::unique_ptr<Connection> connection = openConnection(database.spec(), 0);
    if (server.is("mariadb"))
        connection->execute("SET innodb_lock_wait_timeout = 0, lock_wait_timeout = 0");
    return connection;
}

} // namespace mergedesk::test

#include "support/private_servers.h"

#include "db/connection.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>
#include <QUuid>

#include <csignal>

#include <unistd.h>

namespace mergedesk::test {
namespace {

/// Tries until `holds` is true and throws no error, or the time is up.
void waitForServer(const std::function<bool()>& holds)
{
    QString last = "Waited in vain for a server";
    for (const QDeadlineTimer deadline(60000); !deadline.hasExpired(); QTest::qSleep(20)) {
        try {
            if (holds())
                return;
        } catch (const Error& error) {
            last = error.message();
        }
    }
    throw Error(ErrorCode::Other, last);
}

QString contentsOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::Other, path + ": " + file.errorString());
    return QString::fromUtf8(file.readAll());
}

/// Keeps the file's owner.
void overwrite(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0)
        throw Error(ErrorCode::Other, file.errorString());
}

} // namespace

QString runProgram(const QString& program, const QStringList& arguments, const QProcessEnvironment& environment)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    if (!process.waitForFinished(120000) || process.exitCode() != 0)
        throw Error(ErrorCode::Other, program + ": " + process.errorString() + u'\n' + process.readAllStandardError());
    return process.readAllStandardOutput();
}

PrivateServers::PrivateServers(const QStringList& names)
{
    QFile::setPermissions(m_folder.path(), QFile::permissions(m_folder.path()) | QFile::ReadOther | QFile::ExeOther);
    control(QStringList("start") + names);
    const QString listed = control({"env"});
    for (const QString& name : names)
        m_specs[name] = ConnectionSpec::parse(QRegularExpression(name + R"(=([^\\'\s]+))").match(listed).captured(1));
    if (names.contains("postgresql")) {
        overwrite(dataFolder("postgresql") + "/pg_hba.conf",
                  "host all tester all trust\nhost replication tester all trust\nhost all all all scram-sha-256\n");
        reloadPostgreSql({});
    }
}

PrivateServers::~PrivateServers()
{
    m_mariaDb.kill();
    m_mariaDb.waitForFinished();
    try {
        control({"stop"});
    } catch (const Error& error) {
        qWarning("%s", error.what());
    }
}

QString PrivateServers::control(const QStringList& arguments) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("MERGEDESK_SERVERS_LINK", path("servers"));
    return runProgram(MERGEDESK_SOURCE_DIR "/tests/servers", arguments, environment);
}

ConnectionSpec PrivateServers::addUser(const QString& name, const QString& user, const QString& password) const
{
    const auto admin = openConnection(spec(name));
    const QString secret = admin->dialect()->textLiteral(password);
    ConnectionSpec added = spec(name);
    added.user = user;
    if (name == u"postgresql") {
        admin->execute("CREATE USER " + user + " PASSWORD " + secret);
    } else {
        admin->execute("CREATE USER " + user + " IDENTIFIED BY " + secret);
        added.database.clear();
    }
    return added;
}

void PrivateServers::setCertificate(const QString& name, const QString& certificate, const QString& key)
{
    if (name == u"mariadb") {
        restartMariaDb(key.isEmpty() ? QStringList("--skip-ssl")
                                     : QStringList{"--ssl-cert=" + certificate, "--ssl-key=" + key});
    } else if (key.isEmpty()) {
        reloadPostgreSql("ssl = off");
    } else {
        // PostgreSQL wants a key that is its alone.
        const QString ownKey = dataFolder(name) + "/server.key";
        runProgram("install", {"-m", "600", "-o", QString::number(QFileInfo(dataFolder(name)).ownerId()), key, ownKey});
        reloadPostgreSql("ssl = on\nssl_cert_file = '" + certificate + u'\'');
    }
}

void PrivateServers::reloadPostgreSql(const QString& settings) const
{
    const QString mark = QUuid::createUuid().toString();
    overwrite(dataFolder("postgresql") + "/postgresql.auto.conf",
              (settings + "\ntest.mark = '" + mark + "'\n").toUtf8());
    openConnection(spec("postgresql"))->execute("SELECT pg_reload_conf()");
    waitForServer([&] {
        return openConnection(spec("postgresql"))->fetch("SELECT current_setting('test.mark')").at(0, 0).value() ==
               mark;
    });
}

void PrivateServers::flush(const QString& name) const
{
    openConnection(spec(name))
        ->executeAll(name == u"mariadb" ? QStringList{"SET GLOBAL innodb_flush_log_at_trx_commit = 1", "FLUSH LOGS"}
                                        : QStringList{"CHECKPOINT"});
}

void PrivateServers::crash(const QString& name)
{
    if (name == u"postgresql") {
        pgCtl({"--mode=immediate", "stop"});
        return;
    }
    const QString process =
        contentsOf(dataFolder(name) + u'/' + QDir(dataFolder(name)).entryList({"*.pid"}).value(0)).trimmed();
    if (process.toInt() <= 1 || kill(process.toInt(), SIGKILL) != 0)
        throw Error(ErrorCode::Other, "Cannot end the server " + process);
    // Its last thread stays listed until it is reaped.
    waitForServer([&] {
        return QDir("/proc/" + process + "/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot).size() <= 1 &&
               !QFile::exists("/proc/" + process + "/exe");
    });
}

void PrivateServers::restart(const QString& name)
{
    if (name == u"mariadb") {
        startMariaDb({});
        return;
    }
    pgCtl({"--log=" + path("servers/postgresql/server.log"), "--mode=fast", "restart"});
    // tests/servers stops it by this number.
    overwrite(path("servers/postgresql/pid"),
              contentsOf(dataFolder(name) + "/postmaster.pid").section(u'\n', 0, 0).toUtf8());
}

void PrivateServers::setReadOnly(const QString& name, bool readOnly)
{
    if (name == u"mariadb") {
        openConnection(spec(name))->execute("SET GLOBAL read_only = " + QString::number(int(readOnly)));
    } else if (readOnly) {
        runProgram("install", {"-o", QString::number(QFileInfo(dataFolder(name)).ownerId()), "/dev/null",
                               dataFolder(name) + "/standby.signal"});
        restart(name);
    } else {
        pgCtl({"promote"});
    }
}

void PrivateServers::follow(const QString& name, PrivateServers& primary)
{
    m_primaryPort = primary.spec(name).port;
    const QString port = QString::number(m_primaryPort);
    if (name == u"mariadb") {
        primary.restartMariaDb({"--log-bin=binlog", "--server-id=2"});
        openConnection(spec(name))
            ->execute("CHANGE MASTER TO MASTER_HOST = '127.0.0.1', MASTER_USER = 'root', MASTER_PORT = " + port);
    } else {
        const QString data = QFileInfo(dataFolder(name)).canonicalFilePath();
        const QString copy = data + "-copy";
        crash(name);
        runAsPostgreSql("pg_basebackup",
                        {"-h", "127.0.0.1", "-p", port, "-U", "tester", "-D", copy, "--checkpoint=fast", "--no-sync"});
        // A restart takes the server's own port from this file.
        if (!QFile::rename(data + "/postmaster.opts", copy + "/postmaster.opts") || !QDir(data).removeRecursively() ||
            !QDir().rename(copy, data))
            throw Error(ErrorCode::Other, "Cannot replace " + data);
        setReadOnly(name, true);
    }
    replicate(name, 0);
}

void PrivateServers::replicate(const QString& name, std::optional<int> delay)
{
    const auto admin = openConnection(spec(name));
    const QString seconds = QString::number(delay.value_or(0));
    if (name == u"mariadb") {
        admin->execute("STOP SLAVE");
        if (delay)
            admin->executeAll({"CHANGE MASTER TO MASTER_DELAY = " + seconds, "START SLAVE"});
    } else {
        const QString source = "host=127.0.0.1 user=tester port=" + QString::number(m_primaryPort);
        reloadPostgreSql("wal_retrieve_retry_interval = 50\nrecovery_min_apply_delay = '" + seconds +
                         "s'\nprimary_conninfo = '" + (delay ? source : QString()) + u'\'');
    }
    if (!delay)
        return;
    waitForServer([&] {
        return admin->fetchInteger(name == u"mariadb"
                                       ? "SELECT count(*) FROM information_schema.global_status "
                                         "WHERE variable_name = 'Slave_running' AND variable_value = 'ON'"
                                       : "SELECT count(*) FROM pg_stat_wal_receiver WHERE status = 'streaming'") > 0;
    });
}

void PrivateServers::pgCtl(const QStringList& arguments) const
{
    runAsPostgreSql("pg_ctl",
                    QStringList{"--wait", "-D", QFileInfo(dataFolder("postgresql")).canonicalFilePath()} + arguments);
}

void PrivateServers::runAsPostgreSql(const QString& program, const QStringList& arguments) const
{
    const QFileInfo data(dataFolder("postgresql"));
    const QString server = contentsOf(data.filePath() + "/postmaster.opts").section(u' ', 0, 0);
    QStringList command{"--chdir=/"};
    if (geteuid() == 0)
        command << "setpriv"
                << "--reuid=" + QString::number(data.ownerId()) << "--regid=" + QString::number(data.groupId())
                << "--clear-groups";
    runProgram("env", command << QFileInfo(server).path() + u'/' + program << arguments);
}

void PrivateServers::restartMariaDb(const QStringList& options)
{
    const QString home = path("servers/mariadb");
    openConnection(spec("mariadb"))->execute("SHUTDOWN");
    waitForServer([&] { return QDir(home + "/data").entryList({"*.pid"}).isEmpty(); });
    startMariaDb(options);
}

void PrivateServers::startMariaDb(const QStringList& options)
{
    const QString home = path("servers/mariadb");
    m_mariaDb.waitForFinished();
    QStringList arguments{"--no-defaults", "--datadir=" + home + "/data", "--socket=" + home + "/socket",
                          "--bind-address=127.0.0.1", "--port=" + QString::number(spec("mariadb").port)};
    if (geteuid() == 0)
        arguments << "--user=" + QFileInfo(home + "/data").owner();
    m_mariaDb.start("/usr/sbin/mariadbd", arguments + options);
    waitForServer([&] { return openConnection(spec("mariadb")) != nullptr; });
}

} // namespace mergedesk::test

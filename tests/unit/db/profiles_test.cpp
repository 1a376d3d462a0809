#include "profiles/profiles.h"
#include "support/private_servers.h"
#include "values/names.h"

#include <QDirIterator>
#include <QTest>

#include <csignal>
#include <future>

using namespace mergedesk;
using namespace mergedesk::test;

// Runs against a real Secret Service, on a bus and in a home of its own.
class ProfilesTest : public QObject {
    Q_OBJECT

    const QString m_password = "s3cret/@:é\"\\";
    QTemporaryDir m_home;
    QProcess m_bus;
    QProcess m_keyring;
    std::optional<PrivateServers> m_servers;
    ConnectionSpec m_user;

    QString listPath() const { return m_home.filePath(".config/mergedesk/connections.json"); }

    ConnectionSpec named(const QString& name, const Value& password = {}) const
    {
        ConnectionSpec spec = m_user;
        spec.name = name;
        spec.password = password;
        return spec;
    }

    static bool logsIn(const ConnectionSpec& spec)
    {
        try {
            // Callers come from any thread.
            return std::async(std::launch::async, [&] { return logIn(spec, 1) != nullptr; }).get();
        } catch (const PasswordError&) {
            return false;
        }
    }

    /// Looks in the keychain itself, past the list's note of what is there.
    static bool keychainIsEmpty()
    {
        return !runProgram("dbus-send",
                           {"--session", "--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets",
                            "org.freedesktop.Secret.Service.SearchItems", "dict:string:string:server,MergeDesk"})
                    .contains("object path");
    }

private slots:
    void initTestCase()
    {
        m_servers.emplace(QStringList("postgresql"));
        m_user = m_servers->addUser("postgresql", "etl", m_password);
        for (const char* variable :
             {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CURRENT_DESKTOP", "DESKTOP_SESSION", "DISPLAY"})
            qunsetenv(variable);
        qputenv("HOME", m_home.path().toUtf8());
        qputenv("XDG_RUNTIME_DIR", m_home.path().toUtf8());
        m_bus.start("dbus-daemon", {"--session", "--nofork", "--print-address"});
        QVERIFY(m_bus.waitForReadyRead());
        qputenv("DBUS_SESSION_BUS_ADDRESS", m_bus.readLine().trimmed());
        m_keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        m_keyring.write("test");
        m_keyring.closeWriteChannel();
        QTRY_VERIFY_WITH_TIMEOUT(runProgram("dbus-send", {"--session", "--print-reply", "--dest=org.freedesktop.DBus",
                                                          "/", "org.freedesktop.DBus.ListNames"})
                                     .contains("org.freedesktop.secrets"),
                                 30000);
    }

    void cleanupTestCase()
    {
        static_cast<void>(std::signal(SIGTERM, SIG_IGN)); // GLib raises it when the bus goes away.
        for (QProcess* process : {&m_keyring, &m_bus}) {
            process->terminate();
            process->waitForFinished();
        }
        m_servers.reset();
    }

    void cleanup() { QFile::remove(listPath()); }

    void keepsAPasswordInTheKeychainOnly()
    {
        QVERIFY(!logsIn(named("main")));
        QVERIFY(saveConnection(named("main", m_password)));
        QVERIFY(savedConnections() == std::vector{named("main")});
        QVERIFY(logsIn(locateConnection("main", {}, {})));
        for (QDirIterator files(m_home.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly) && !file.readAll().contains("s3cret"));
        }

        QVERIFY(saveConnection(named("renamed"), locateConnection("main", {}, {})));
        QVERIFY(saveConnection(named("twin", m_password)));
        QCOMPARE(namesOf(savedConnections()), QStringList({"renamed", "twin"}));
        removeConnection("twin");
        QVERIFY(logsIn(named("renamed")) && !keychainIsEmpty());
        removeConnection("renamed");
        QVERIFY(keychainIsEmpty());
    }

    void sendsAPasswordOnlyWhereItWasSavedFor()
    {
        // Each of these would get in if it were given the password.
        const ConnectionSpec other = m_servers->addUser("postgresql", "other", m_password);
        QVERIFY(saveConnection(named("main", m_password)));
        QVERIFY(logsIn(locateConnection("job", m_user.url(), {})));
        for (const QString& url :
             {other.url(), m_user.url().replace("127.0.0.1", "localhost"), m_user.url() + "?tls=off"})
            QVERIFY2(!logsIn(locateConnection("main", url, {})), qPrintable(url));
        removeConnection("main");
    }

    void takesAPasswordFromTheEnvironmentOrTheUser()
    {
        qputenv("MERGEDESK_PASSWORD_MY_DB_2", m_password.toUtf8());
        QVERIFY(logsIn(named("my-db 2")));
        QStringList answers{"wrong", m_password};
        const auto prompt = [&](const ConnectionSpec&, const QString&) {
            return answers.isEmpty() ? Value() : answers.takeFirst();
        };
        QVERIFY(logIn(named("asked"), 1, prompt) && answers.isEmpty());
        QVERIFY_THROWS_EXCEPTION(PasswordError, logIn(named("asked"), 1, prompt));
    }

    void carriesMarksOverToAUrl()
    {
        ConnectionSpec live = ConnectionSpec::parse("postgresql://reader@DB1/sales");
        live.name = "live";
        live.production = live.readOnly = true;
        saveConnection(live);
        const ConnectionSpec same = locateConnection("job", "postgres://etl@db1:5432/sales?tls=encrypt", {});
        QVERIFY(same.production && same.readOnly);
        QVERIFY(!locateConnection("live", "postgresql://reader@db1/scratch", {}).production);

        ConnectionSpec writer = ConnectionSpec::parse("postgresql://etl@db1/sales");
        writer.name = "writer";
        saveConnection(writer);
        const ConnectionSpec writing = locateConnection("job", writer.url(), {});
        QVERIFY(writing.production && !writing.readOnly);
        QVERIFY_THROWS_EXCEPTION(InvalidError, saveConnection(writer, locateConnection("live", {}, {})));
        QVERIFY_THROWS_EXCEPTION(InvalidError, locateConnection("nobody", {}, {}));
    }

    void leavesAListAloneThatItCannotRead()
    {
        saveConnection(named("main"));
        for (const QByteArray text : {R"({"format": 2, "connections": []})", "{"}) {
            QFile file(listPath());
            QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Truncate) && file.write(text) > 0 && file.seek(0));
            QVERIFY_THROWS_EXCEPTION(Error, saveConnection(named("main")));
            file.close();
            QVERIFY(file.open(QIODevice::ReadOnly));
            QCOMPARE(file.readAll(), text);
        }
    }
};

QTEST_GUILESS_MAIN(ProfilesTest)
#include "profiles_test.moc"

#include "dialects/helper.h"
#include "support/workspace.h"

#include <QElapsedTimer>
#include <QFile>
#include <QTest>

#include <csignal>

using namespace mergedesk::test;

// The command line and the real FreeTDS driver, against tds_peer.py.
class FreeTdsCliTest : public QObject {
    Q_OBJECT

    QString url() const { return "sqlserver://u:secret@127.0.0.1:" + m_port + "/shop"; }

    QStringList command(const QByteArray& step, const QString& address, const QStringList& flags = {}) const
    {
        m_workspace->write("job", R"({"steps": [{)" + step + "}]}");
        return QStringList{"run", "job", "--json", "--connection", "db=" + address} + flags;
    }

    static QByteArray executing(const QByteArray& sql)
    {
        return R"("type": "execute", "connection": "db", "retries": 1, "retryInterval": 0, "statements": )" +
               ("[\"" + sql + "\"]");
    }

    std::optional<Workspace> m_workspace;
    std::optional<Helper> m_peer;
    QString m_port;

private slots:
    void init()
    {
        m_workspace.emplace();
        m_peer.emplace(systemPython, "tds_peer.py", QStringList{"secret"});
        m_port = QString::number(m_peer->read()["port"].toInt());
    }

    void aLostCommitIsUnknown()
    {
        const CliResult result =
            m_workspace->cli(command(executing("UPDATE loses_commit SET a = 1"), url(), {"--undo-file", "undo"}));
        QVERIFY2(result.exitCode == 4, qPrintable(result.err));
        QCOMPARE(result.summary()["status"], "unknown");
        QVERIFY(QFile::exists(m_workspace->path("undo")));
    }

    void aCutIsRetried()
    {
        const CliResult result = m_workspace->cli(command(executing("UPDATE cut_once SET a = 1"), url()));
        QVERIFY2(result.exitCode == 0 && result.err.contains("started again"), qPrintable(result.err));
    }

    void anIgnoredCancelEndsTheWait_data()
    {
        QTest::addColumn<QByteArray>("setting");
        QTest::addColumn<int>("exitCode");
        QTest::newRow("in a transaction") << QByteArray() << 1;
        QTest::newRow("autoCommit") << QByteArray(R"(, "autoCommit": true)") << 4;
    }

    void anIgnoredCancelEndsTheWait()
    {
        QFETCH(QByteArray, setting);
        QFETCH(int, exitCode);
        QProcess process;
        m_workspace->start(process, command(executing("UPDATE ignores_cancel SET a = 1") + setting, url()));
        while (!m_peer->read()["batch"].toString().contains("ignores_cancel")) {
        }
        QElapsedTimer timer;
        timer.start();
        kill(pid_t(process.processId()), SIGINT);
        const CliResult result = Workspace::finish(process);
        qInfo("ended %lld ms after the signal", timer.elapsed());
        QVERIFY2(result.exitCode == exitCode && !timer.hasExpired(20'000), qPrintable(result.err));
    }

    void noDriverSendsAPasswordUnencrypted_data()
    {
        QTest::addColumn<QString>("address");
        QTest::addColumn<QString>("says");
        const auto add = [](const char* address, const char* says) { QTest::newRow(address) << address << says; };
        add("URL?tls=verify", "cannot verify");
        add("URL?tls=encrypt", "Unable to connect");
        add("URL?tls=verify&driver=sql%20server", "cannot verify");
        add("URL?tls=verify&driver=HOME/libmsodbcsql-18.so", "cannot verify");
        add("URL?tls=encrypt&driver=HOME/libmsodbcsql-18.so", "Unable to connect");
        add("URL?tls=encrypt&driver=HOME/copy.so", "copy.so");
        add("odbc:DRIVER={SQL Server};SERVER=127.0.0.1,NUMBER;UID=u;PWD=secret;Encrypt=yes", "cannot verify");
        add("odbc:DRIVER=HOME/copy.so;SERVER=127.0.0.1,NUMBER;UID=u;PWD=secret;Encrypt=yes", "Unable to connect");
        add("odbc:DSN=trusting;UID=u;PWD=secret", "Unable to connect");
        add("odbc:DSN=trusting;UID=u;PWD=secret;TDS_Version=7.0;Encryption=require", "Unable to connect");
    }

    void noDriverSendsAPasswordUnencrypted()
    {
        QFETCH(QString, address);
        QFETCH(QString, says);
        const QString library = "/usr/lib/" + QSysInfo::buildCpuArchitecture().replace("arm64", "aarch64") +
                                "-linux-gnu/odbc/libtdsodbc.so";
        QVERIFY(QFile::copy(library, m_workspace->path("copy.so")));
        QVERIFY(QFile::link(library, m_workspace->path("libmsodbcsql-18.so")));
        m_workspace->write("odbcinst.ini", "[SQL Server]\nDriver=libtdsodbc.so\n");
        m_workspace->write("odbc.ini", "[trusting]\nDriver=SQL Server\nServer=127.0.0.1\nPort=" + m_port.toUtf8() +
                                           "\nEncrypt=yes\nTrustServerCertificate=yes\n");
        m_workspace->setVariable("ODBCSYSINI", m_workspace->path());
        address.replace("URL", url()).replace("NUMBER", m_port).replace("HOME", m_workspace->path());
        const CliResult result = m_workspace->cli(command(executing("PRINT 1"), address));
        QVERIFY2(result.exitCode != 0 && result.err.contains(says), qPrintable(result.err));

        // The first login that the peer sees is this one.
        QCOMPARE(m_workspace->cli(command(executing("PRINT 1"), url().replace("//u:", "//second:"))).exitCode, 0);
        QCOMPARE(m_peer->read()["user"].toString(), "second");
    }

    void masksAreNotRead_data()
    {
        QTest::addColumn<QByteArray>("step");
        QTest::addColumn<QString>("refused");
        const auto add = [](const char* name, const QByteArray& step, const char* refused) {
            QTest::newRow(name) << step << refused;
        };
        const QByteArray target = R"("target": {"connection": "db", "table": "member"}, )";
        const QByteArray file = R"("source": {"file": "in.csv"}, )";
        const QByteArray table = R"("source": {"connection": "db", "table": "member"}, )";
        const QByteArray lookup = R"("lookups": [{"connection": "db", "table": "member", )";
        add("compared", target + file + R"("columns": ["id", "email"])", "email");
        add("key", target + file + R"("key": ["email"], "update": false)", "email");
        add("expression",
            target + file + R"("columns": ["id", {"target": "name", "expression": "target.EMAIL", "insert": false}])",
            "email");
        add("source", target + table + R"("columns": ["id", {"target": "name", "source": "email"}])", "email");
        add("computed", target + table + R"("columns": ["id", {"target": "name", "source": "domain"}])", "domain");
        add("looked up",
            target + file + lookup + R"("on": [{"column": "id", "field": "id"}]}], )" +
                R"("columns": ["id", {"target": "name", "source": "member_email"}])",
            "email");
        add("lookup's key",
            target + file + lookup + R"("on": [{"column": "email", "field": "email"}], )" +
                R"("output": {"found": "id"}}], "columns": ["id", "name"])",
            "email");
        add("statement", table + executing("PRINT $email"), "email");
        add("compare step",
            file + R"("type": "compare", "reference": {"connection": "db", "table": "member"}, "key": ["id"], )" +
                R"("output": "out.csv")",
            "email");
        add("not mapped", target + table + R"("columns": ["id", "name"])", "");
        add("kept in an update", target + file + R"("columns": ["id", "name", {"target": "email", "update": false}])",
            "email");
        add("only inserted",
            target + file + R"("update": false, "columns": ["id", {"target": "email", "update": false}])", "");
    }

    void masksAreNotRead()
    {
        QFETCH(QByteArray, step);
        QFETCH(QString, refused);
        m_workspace->write("in.csv", "id,name,email\n1,Ada,ada@example.org\n");
        // An undo file would hold every column, so it stops even the steps that read no mask themselves.
        const QString says =
            refused.isEmpty() ? "cannot be undone. The column email" : "masked for this user: " + refused;
        for (const QStringList& flags : {QStringList{"--undo-file", "undo"}, {"--undo-file", "undo", "--dry-run"}}) {
            const CliResult result = m_workspace->cli(command(step, url(), flags));
            QVERIFY2(result.exitCode == 2 && result.out.contains(says), qPrintable(result.err + result.out));
        }
    }
};

QTEST_GUILESS_MAIN(FreeTdsCliTest)
#include "freetds_cli_test.moc"

#include "cli/shop.h"
#include "support/private_servers.h"
#include "support/server_client.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

/// MariaDB under settings that only a server of the test's own can be given.
class MariaDbSettingsTest : public QObject {
    Q_OBJECT

    std::optional<PrivateServers> m_servers;

    Server own() const { return {"mariadb-ansi", m_servers->spec("mariadb-ansi").url()}; }

    void configure(const QString& settings) const
    {
        openConnection(m_servers->spec("mariadb-ansi"))->execute("SET GLOBAL " + settings);
    }

    /// A user who may write the shop's tables, and has no say over the log.
    static QString loader(Shop& shop)
    {
        ConnectionSpec spec = shop.database.spec();
        spec.user = spec.database.right(30);
        shop.database.execute({"CREATE USER " + spec.user, "GRANT ALL ON " + spec.database + ".* TO " + spec.user});
        return spec.url();
    }

    static QStringList position(Shop& shop) { return shop.database.query("SELECT @@gtid_binlog_pos"); }

private slots:
    void initTestCase() { m_servers.emplace(QStringList{"mariadb-ansi"}); }
    void cleanupTestCase() { m_servers.reset(); }

    void aDryRunIsNotLogged_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<bool>("privileged");
        QTest::newRow("mixed") << "MIXED" << false;
        QTest::newRow("row") << "ROW" << false;
        QTest::newRow("statement") << "STATEMENT" << true;
    }
    void aDryRunIsNotLogged()
    {
        QFETCH(QString, format);
        QFETCH(bool, privileged);
        configure("binlog_format = " + format);
        Shop shop(own());
        const QString url = privileged ? shop.database.url() : loader(shop);
        const QStringList before = position(shop);
        VERIFY_EXIT(shop.cli({"merge", "good.csv", url, "stock", "--delete", "--dry-run"}), 0);
        QTest::qSleep(200); // The end of its session would be logged too.
        QCOMPARE(position(shop), before);
    }

    void aDryRunLocksNothingWhereStatementsAreLogged()
    {
        configure("binlog_format = STATEMENT");
        Shop shop(own());
        const QString url = loader(shop);
        shop.database.execute({"START TRANSACTION", "UPDATE stock SET units = 0"});
        const CliResult result = shop.cli({"merge", "good.csv", url, "stock", "--delete", "--dry-run", "--json"});
        shop.database.execute({"ROLLBACK"});
        VERIFY_EXIT(result, 0);
        const QJsonObject step = result.summary()["steps"][0].toObject();
        for (const char* count : {"inserted", "updated", "unchanged", "deleted"})
            QCOMPARE(step[count].toInt(), 1);

        VERIFY_EXIT(runInClient(shop, shop.database, shop.cli({"sql", "job.mergedesk", "--standalone"}).out.toUtf8()),
                    0);
        QCOMPARE(shop.stock(), shop.after);
    }

    void aRunIsExactAndLocksOnlyItsRowsWhereStatementsAreLogged()
    {
        configure("binlog_format = STATEMENT");
        TestDatabase database(own(), {"CREATE TABLE reading (id int PRIMARY KEY, taken timestamp NULL)",
                                      "CREATE TABLE copy LIKE reading", "SET time_zone = '+00:00'",
                                      "INSERT INTO reading VALUES (1, '2023-07-01 12:00:00'), (2, NULL)"});
        const Workspace workspace;
        workspace.write("job", R"({"lockTimeout": 0, "steps": [{"source": {"connection": "db", "table": "reading"},
                                   "target": {"connection": "db", "table": "copy"}}]})");
        const auto copies = [&] {
            const QString sql = "SELECT id, UNIX_TIMESTAMP(taken) FROM ";
            return workspace.cli({"run", "job", "--connection=db=" + database.url()}).exitCode == 0 &&
                   database.query(sql + "copy ORDER BY id") == database.query(sql + "reading ORDER BY id");
        };
        const std::unique_ptr<Connection> application = openConnection(database.spec());
        application->executeAll({"START TRANSACTION", "UPDATE reading SET taken = NOW()"});
        QVERIFY(copies());
        application->execute("ROLLBACK");
        // Both are half past two in the server's zone.
        database.execute({"INSERT INTO reading VALUES (3, '2023-10-29 00:30:00'), (4, '2023-10-29 01:30:00')"});
        QVERIFY(copies());
    }

    void aReplicaThatWouldLogADryRunRefusesIt()
    {
        configure("binlog_format = STATEMENT");
        Shop shop(own());
        const QString url = loader(shop);
        // As its last replicated transaction would leave it.
        shop.database.execute({"SET server_id = 99", "UPDATE stock SET units = 9 WHERE id = 2"});
        const QStringList before = position(shop);
        configure("gtid_slave_pos = '" + before.first() + '\'');
        const CliResult result = shop.cli({"merge", "good.csv", url, "stock", "--dry-run"});
        VERIFY_EXIT(result, 2);
        QVERIFY2(result.err.contains("replica"), qPrintable(result.err));
        QCOMPARE(position(shop), before);
    }

    void mergesUnderAnyMode_data()
    {
        QTest::addColumn<QString>("modes");
        for (const char* modes : {"NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH", "ANSI,HIGH_NOT_PRECEDENCE",
                                  "TRADITIONAL,EMPTY_STRING_IS_NULL", "ORACLE"})
            QTest::newRow(modes) << modes;
    }
    void mergesUnderAnyMode()
    {
        QFETCH(QString, modes);
        configure("sql_mode = '', GLOBAL binlog_format = MIXED, GLOBAL innodb_force_primary_key = OFF");
        TestDatabase database(own(), {"CREATE TABLE path (name varchar(9), code char(4), day date, tail varchar(9) "
                                      "DEFAULT 'a\\\\' CHECK (tail <> '\\\\'''))",
                                      "INSERT INTO path (name, code) VALUES ('same', 'ab'), ('gone', 'cd')"});
        const Dump before = database.dump();
        configure("sql_mode = '" + modes + "', GLOBAL innodb_force_primary_key = ON");
        const Workspace workspace;
        workspace.write("in.jsonl", "{\"name\": \"same\", \"code\": \"ab\"}\n"
                                    "{\"name\": \"c:\\\\'\\r\\n\", \"code\": \"\", \"day\": \"2031-01-02\"}\n"
                                    "{\"name\": \"\\\\N\", \"tail\": \"\\t\"}");
        workspace.write("job", R"({"steps": [{"source": {"file": "in.jsonl"}, "key": ["name"], "delete": true,
                                              "target": {"connection": "db", "table": "path"}}]})");
        const QString connection = "--connection=db=" + database.url();
        const QStringList after{"\\N|<null>|<null>|\t", "c:\\'\r\n||2031-01-02|a\\", "same|ab|<null>|a\\"};
        const CliResult run = workspace.cli({"run", "job", connection, "--undo-file", "undo", "--json"});
        VERIFY_EXIT(run, 0);
        QCOMPARE(run.summary()["steps"][0]["unchanged"].toInt(), 1);
        QCOMPARE(database.rows("path"), after);
        VERIFY_EXIT(workspace.cli({"undo", "undo"}), 0);
        QCOMPARE(database.dump(), before);
        VERIFY_EXIT(
            runInClient(workspace, database, workspace.cli({"sql", "job", connection, "--standalone"}).out.toUtf8()),
            0);
        QCOMPARE(database.rows("path"), after);
    }
};

QTEST_GUILESS_MAIN(MariaDbSettingsTest)
#include "mariadb_settings_test.moc"

#include "support/server_client.h"
#include "support/test_database.h"
#include "support/workspace.h"

#include <QProcess>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class RacesTest : public QObject {
    Q_OBJECT

private slots:
    void aChildThatCommitsMeanwhileIsNotCascadedTo_data() { addServerRows(); }
    void aChildThatCommitsMeanwhileIsNotCascadedTo()
    {
        QFETCH(Server, server);
        TestDatabase database(
            server, {"CREATE TABLE bed (id int PRIMARY KEY)", "INSERT INTO bed VALUES (1), (2), (3)",
                     "CREATE TABLE plant (bed int, FOREIGN KEY (bed) REFERENCES bed (id) ON DELETE CASCADE)"});
        const Workspace workspace;
        workspace.write("in.csv", "id\n1\n2\n");
        const auto dialect = database.connection().dialect();
        database.execute(dialect->begin(Access::Write) << "INSERT INTO plant VALUES (3)");
        QProcess run;
        workspace.start(run, {"merge", "in.csv", database.url(), "bed", "--delete"});
        QVERIFY(!run.waitForFinished(1000));
        database.execute(dialect->commit());
        const CliResult result = Workspace::finish(run);
        QVERIFY2(result.exitCode == 1 && result.err.contains("cascade"), qPrintable(result.err));
        QCOMPARE(database.rows("plant"), QStringList{"3"});
    }

    void aScriptCascadesToNoChildThatCommitsMeanwhile_data()
    {
        QTest::addColumn<Server>("server");
        for (const char* name : {"sqlite", "postgresql", "mariadb"})
            QTest::newRow(name) << server(name);
    }
    void aScriptCascadesToNoChildThatCommitsMeanwhile()
    {
        QFETCH(Server, server);
        TestDatabase database(
            server, {"CREATE TABLE bed (id int PRIMARY KEY)", "INSERT INTO bed VALUES (1), (2), (3)",
                     "CREATE TABLE plant (bed int, FOREIGN KEY (bed) REFERENCES bed (id) ON DELETE CASCADE)"});
        const Workspace workspace;
        workspace.write("in.csv", "id\n1\n2\n");
        workspace.write("job", R"({"steps": [{"source": {"file": "in.csv"}, "delete": true,
                                              "target": {"connection": "db", "table": "bed"}}]})");
        const CliResult script = workspace.cli({"sql", "job", "--standalone", "--connection", "db=" + database.url()});
        const auto dialect = database.connection().dialect();
        database.execute(dialect->begin(Access::Write) << "INSERT INTO plant VALUES (3)");
        QProcess client;
        startClient(client, workspace, database, script.out.toUtf8());
        QVERIFY(!client.waitForFinished(1000));
        database.execute(dialect->commit());
        const CliResult result = Workspace::finish(client);
        QVERIFY2(result.exitCode != 0 && result.err.contains("cascade"), qPrintable(result.err));
        QCOMPARE(database.rows("plant"), QStringList{"3"});
    }

    void twoRunsDuplicateNoKey_data() { addServerRows(); }
    void twoRunsDuplicateNoKey()
    {
        QFETCH(Server, server);
        for (const int commitSize : {0, 100}) {
            TestDatabase database(server, {"CREATE TABLE bed (id int NOT NULL)", "CREATE INDEX bed_id ON bed (id)"});
            const Workspace workspace;
            QByteArray csv = "id\n";
            for (int id = 0; id < 1000; ++id)
                csv += QByteArray::number(id) + '\n';
            workspace.write("in.csv", csv);
            workspace.write("job", R"({"steps": [{"source": {"file": "in.csv"}, "key": ["id"], "commitSize": "${size}",
                                                  "target": {"connection": "db", "table": "bed"}}]})");
            std::array<QProcess, 2> runs;
            for (QProcess& run : runs)
                workspace.start(run, {"run", "job", "--connection", "db=" + database.url(), "--set",
                                      QString("size=%1").arg(commitSize)});
            for (QProcess& run : runs) {
                const CliResult result = Workspace::finish(run);
                QVERIFY2(result.exitCode == 0, qPrintable(result.err));
            }
            QCOMPARE(database.rows("bed").size(), 1000);
        }
    }
};

QTEST_GUILESS_MAIN(RacesTest)
#include "races_test.moc"

#include "support/server_client.h"
#include "support/test_database.h"
#include "support/workspace.h"

#include <QProcess>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// A merge of a file into the table `bed`, by a run or by its standalone script.
class Racer {
public:
    Racer(const TestDatabase& database, const QByteArray& csv, const QByteArray& settings) : m_database(database)
    {
        QFETCH(bool, scripted);
        m_workspace.write("in.csv", csv);
        m_workspace.write("job", R"({"steps": [{"source": {"file": "in.csv"}, "key": ["id"],
                                                "target": {"connection": "db", "table": "bed"}, )" +
                                     settings + "}]}");
        if (scripted)
            m_script = m_workspace.cli({"sql", "job", "--standalone", "--connection", "db=" + database.url()}).out;
    }

    void start()
    {
        if (m_script)
            startClient(m_process, m_workspace, m_database, m_script->toUtf8());
        else
            m_workspace.start(m_process, {"run", "job", "--connection", "db=" + m_database.url()});
    }

    /// Starts the merge while another transaction has run these statements, which commits once the merge waits for it.
    CliResult runBehind(TestDatabase& database, const QStringList& statements)
    {
        const auto dialect = database.connection().dialect();
        database.execute(dialect->transactions().begin(Access::Write) + statements);
        start();
        const bool waited = !m_process.waitForFinished(1000);
        database.execute(dialect->transactions().commit());
        return waited ? finish() : CliResult{.err = "It did not wait."};
    }

    CliResult finish() { return Workspace::finish(m_process); }

private:
    const TestDatabase& m_database;
    Workspace m_workspace;
    std::optional<QString> m_script;
    QProcess m_process;
};

const QByteArray adding = R"("columns": ["id", {"target": "n", "update": false},
                                         {"target": "n", "insert": false, "expression": "target.n + source.n"}])";

} // namespace

class RacesTest : public QObject {
    Q_OBJECT

    static void addRunsAndScripts()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<bool>("scripted");
        for (const Server& each : servers()) {
            QTest::addRow("run@%s", qPrintable(each.name)) << each << false;
            if (!each.is("odbc"))
                QTest::addRow("script@%s", qPrintable(each.name)) << each << true;
        }
    }

private slots:
    void aChildThatCommitsMeanwhileIsNotCascadedTo_data() { addRunsAndScripts(); }
    void aChildThatCommitsMeanwhileIsNotCascadedTo()
    {
        QFETCH(Server, server);
        TestDatabase database(
            server, {"CREATE TABLE bed (id int PRIMARY KEY)", "INSERT INTO bed VALUES (1), (2), (3)",
                     "CREATE TABLE plant (bed int, FOREIGN KEY (bed) REFERENCES bed (id) ON DELETE CASCADE)"});
        const CliResult result =
            Racer(database, "id\n1\n2\n", R"("delete": true)").runBehind(database, {"INSERT INTO plant VALUES (3)"});
        QVERIFY2(result.exitCode > 0 && result.err.contains("cascade", Qt::CaseInsensitive), qPrintable(result.err));
        QCOMPARE(database.rows("plant"), QStringList{"3"});
    }

    void writesThatCommitMeanwhileAreNotLost_data() { addRunsAndScripts(); }
    void writesThatCommitMeanwhileAreNotLost()
    {
        QFETCH(Server, server);
        TestDatabase database(server, {"CREATE TABLE bed (id int NOT NULL, n int)", "CREATE INDEX bed_id ON bed (id)",
                                       "INSERT INTO bed VALUES (1, 10)"});
        const CliResult result =
            Racer(database, "id,n\n1,1\n2,1\n", adding)
                .runBehind(database, {"UPDATE bed SET n = n + 100", "INSERT INTO bed VALUES (2, 200)"});
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(database.rows("bed"), QStringList({"1|111", "2|201"}));
    }

    void twoAtOnceDuplicateNoKeyAndLoseNoUpdate_data() { addRunsAndScripts(); }
    void twoAtOnceDuplicateNoKeyAndLoseNoUpdate()
    {
        QFETCH(Server, server);
        QFETCH(bool, scripted);
        QByteArray csv = "id,n\n";
        for (int id = 0; id < 1000; ++id)
            csv += QByteArray::number(id) + ",1\n";
        for (const QByteArray& commitSize : scripted ? QByteArrayList{"0"} : QByteArrayList{"0", "100"}) {
            TestDatabase database(server,
                                  {"CREATE TABLE bed (id int NOT NULL, n int)", "CREATE INDEX bed_id ON bed (id)"});
            const QByteArray settings = adding + R"(, "commitSize": )" + commitSize;
            std::array racers{Racer(database, csv, settings), Racer(database, csv, settings)};
            for (Racer& racer : racers)
                racer.start();
            for (Racer& racer : racers) {
                const CliResult result = racer.finish();
                QVERIFY2(result.exitCode == 0, qPrintable(result.err));
            }
            QCOMPARE(database.query("SELECT count(*), min(n), max(n) FROM bed"), QStringList{"1000|2|2"});
        }
    }
};

QTEST_GUILESS_MAIN(RacesTest)
#include "races_test.moc"

#include "faults/fault.h"
#include "support/private_servers.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

/// What only a server of the test's own can be put through.
class StoppedServerTest : public QObject {
    Q_OBJECT

    std::optional<PrivateServers> m_servers;

    Server own(const QString& name) const { return {name, m_servers->spec(name).url()}; }

    static void addOwnServers()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"postgresql", "mariadb"})
            QTest::newRow(name) << name;
    }

private slots:
    void initTestCase() { m_servers.emplace(QStringList{"postgresql", "mariadb"}); }
    void cleanupTestCase() { m_servers.reset(); }

    void aCrashLosesNothing_data() { addOwnServers(); }
    void aCrashLosesNothing()
    {
        QFETCH(QString, name);
        // Three runs meet one crash: amid their writes, at their commit, and at a commit that outlives it.
        std::array tallies{Tally(own(name)), Tally(own(name)), Tally(own(name))};
        for (const Tally& tally : tallies)
            tally.writeJob(R"("delete": true)", {}, 1);
        FaultyRun writing(tallies[0], tallies[0].command(), {"pause", name == "mariadb" ? "\nSET" : "MERGE"});
        FaultyRun committing(tallies[1], tallies[1].command(), atCommit("pause"));
        QVERIFY(writing.struck() && committing.struck());
        m_servers->flush(name);
        FaultyRun late(tallies[2], tallies[2].command(), atCommit("pause"));
        QVERIFY(late.struck());
        m_servers->crash(name);

        QCOMPARE(writing.finish().summary()["status"], "rolled-back");
        QCOMPARE(committing.finish().summary()["status"], "unknown");
        const CliResult refused = tallies[0].cli(tallies[0].command());
        QVERIFY2(refused.exitCode == 1, qPrintable(refused.err));

        m_servers->restart(name);
        for (Tally& tally : tallies)
            tally.database.reconnect();
        // These may get the number of the transaction that was lost.
        for (int i = 0; i < 50; ++i)
            tallies[0].database.execute({"UPDATE tally SET n = n"});
        const CliResult result = late.finish();
        QVERIFY2(result.exitCode == 4 || (result.exitCode == 1 && name == "postgresql"), qPrintable(result.err));
        for (Tally& tally : tallies) {
            QCOMPARE(tally.rows(), tally.before);
            QCOMPARE(tally.cli(tally.command()).exitCode, 0);
            QCOMPARE(tally.rows(), tally.after);
        }
    }

    void aReplicaIsASourceButNoTarget_data() { addOwnServers(); }
    void aReplicaIsASourceButNoTarget()
    {
        QFETCH(QString, name);
        Tally replica(own(name));
        ConnectionSpec spec = replica.database.spec();
        if (name == "mariadb") { // An administrator could write all the same.
            replica.database.execute({"CREATE USER reader", "GRANT ALL ON " + spec.database + ".* TO reader"});
            spec.user = "reader";
        }
        m_servers->setReadOnly(name, true);
        const auto restore = qScopeGuard([&] { m_servers->setReadOnly(name, false); });

        const CliResult written = replica.cli({"run", "job", "--connection", "db=" + spec.url()});
        QVERIFY2(written.exitCode == 1 && written.err.contains("read-only"), qPrintable(written.err));
        const CliResult compared = replica.cli({"run", "job", "--dry-run", "--connection", "db=" + spec.url()});
        if (name == "mariadb")
            QVERIFY2(compared.exitCode == 0 && compared.out.contains("2 updated"), qPrintable(compared.err));
        else
            QVERIFY2(compared.exitCode == 1 && compared.err.contains("temporary tables"), qPrintable(compared.err));

        Tally copy(server("sqlite"));
        copy.database.execute({"DELETE FROM tally"});
        copy.write("job", R"({"steps": [{"source": {"connection": "replica", "table": "tally"},
                                         "target": {"connection": "db", "table": "tally"}}]})");
        QCOMPARE(copy.cli(copy.command({"--connection", "replica=" + spec.url()})).exitCode, 0);
        QCOMPARE(copy.rows(), replica.before);
    }
};

QTEST_GUILESS_MAIN(StoppedServerTest)
#include "stopped_server_test.moc"

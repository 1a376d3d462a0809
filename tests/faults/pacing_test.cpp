#include "faults/fault.h"
#include "support/private_servers.h"

#include <QTest>

#include <csignal>

using namespace mergedesk;
using namespace mergedesk::test;

/// Runs that commit in batches: their size, their throttle, and running one again after it was killed.
class PacingTest : public QObject {
    Q_OBJECT

    static constexpr auto byGauge = R"("delete": true, "commitSize": 1, "throttle": {"max": 5,
                                       "query": "SELECT level FROM gauge WHERE name = ${gauge}"})";
    static inline const Fault none{"pause", {}, 0};

    /// A source of so many new rows.
    static void writeNewRows(const Tally& tally, int count)
    {
        QByteArray rows = "id,n\n";
        for (int id = 101; id <= 100 + count; ++id)
            rows += QByteArray::number(id) + ",1\n";
        tally.write("in.csv", rows);
    }

    static void addGauge(Tally& tally, int level)
    {
        tally.database.execute({"CREATE TABLE gauge (name varchar(9), level int)",
                                "INSERT INTO gauge VALUES ('it''s', " + QString::number(level) + u')'});
    }

    static void requireRefusal(Tally& tally, const QStringList& command, const QString& words)
    {
        for (const QStringList& flags : {QStringList(), QStringList("--dry-run")}) {
            const CliResult result = tally.cli(command + flags);
            require(result.exitCode == 2 && result.err.contains(words), "it is refused with: " + words, result);
            require(tally.rows() == tally.before, "nothing is written", result);
        }
    }

    static void requireSays(FaultyRun& run, const QString& words)
    {
        if (!run.says(words))
            require(false, "the run says: " + words, run.finish());
    }

private slots:
    void automaticBatchesGrow()
    {
        Tally tally(server("postgresql"));
        writeNewRows(tally, 3000);
        const CliResult result = tally.cli({"merge", "in.csv", tally.database.url(), "tally", "--commit-size", "auto"});
        require(result.exitCode == 0, "the run commits", result);
        const QStringList sizes =
            tally.database.query("SELECT count(*) FROM tally WHERE id > 100 GROUP BY xmin::text ORDER BY min(id)");
        QCOMPARE(tally.rows().size(), 3004);
        QCOMPARE(sizes.first(), "100");
        QVERIFY2(sizes.size() > 2 && sizes[1] != "100", qPrintable(sizes.join(u' ')));
    }

    void aQueryHoldsTheNextBatch_data() { addServerRows(); }
    void aQueryHoldsTheNextBatch()
    {
        QFETCH(Server, server);
        Tally tally(server);
        addGauge(tally, 6);
        tally.writeJob(byGauge);
        FaultyRun run(tally, {"run", "job", "--connection", "db=" + tally.database.url(), "--set", "gauge=it's"}, none);
        requireSays(run, "Waiting for the throttle: 6 is above 5");
        const QStringList afterOneBatch = tally.before.first(3);
        QCOMPARE(tally.rows(), afterOneBatch);
        tally.application()->execute("UPDATE tally SET n = n"); // It never waits, so the run holds no lock.

        tally.database.execute({"UPDATE gauge SET level = NULL"});
        requireSays(run, "gave NULL, which is not a number");
        QCOMPARE(tally.rows(), afterOneBatch);

        tally.database.execute({"UPDATE gauge SET level = 5"});
        const CliResult result = run.finish();
        require(result.exitCode == 0 && result.err.count("is above") == 1, "it commits, and has said so once", result);
        QCOMPARE(tally.rows(), tally.after);
    }

    void aLostThrottleConnectionIsReopened()
    {
        Tally tally(server("postgresql"));
        Tally other(server("postgresql"));
        addGauge(other, 2);
        FaultyRun run(tally,
                      {"merge", "in.csv", tally.database.url(), "tally", "--delete", "--commit-size", "2",
                       "--throttle-connection", other.database.url(), "--throttle-query", "SELECT level FROM gauge"},
                      none);
        requireSays(run, "2 is above 1");
        QCOMPARE(other.database.query("SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = "
                                      "current_database() AND backend_type = 'client backend' AND pid <> "
                                      "pg_backend_pid()"),
                 QStringList("1"));
        other.database.execute({"UPDATE gauge SET level = 0"});
        const CliResult result = run.finish();
        require(result.exitCode == 0, "the run commits", result);
        QCOMPARE(tally.rows(), tally.after);
    }

    void aThrottledRunCanBeCancelled_data()
    {
        QTest::addColumn<bool>("inQuery");
        QTest::newRow("between readings") << false;
        QTest::newRow("during a reading") << true;
    }

    void aThrottledRunCanBeCancelled()
    {
        QFETCH(bool, inQuery);
        Tally tally(server("postgresql"));
        addGauge(tally, 6);
        tally.writeJob(byGauge, {}, 600);
        FaultyRun run(tally, tally.command({"--set", "gauge=it's"}), none);
        requireSays(run, "6 is above 5");
        const auto holder = openConnection(tally.database.spec());
        if (inQuery) {
            holder->executeAll({"BEGIN", "LOCK TABLE gauge"});
            waitUntil("the throttle's query waits", [&] {
                return holder->fetchInteger(
                           "SELECT count(*) FROM pg_locks WHERE relation = 'gauge'::regclass AND NOT granted") > 0;
            });
        }
        run.signal(SIGINT);
        const CliResult result = run.finish();
        require(result.exitCode == 4 && result.summary()["errorCode"] == "cancelled", "it is cancelled", result);
        QCOMPARE(tally.rows(), tally.before.first(3));
    }

    void aThrottleThatCannotBeReadStopsTheRunFirst_data() { addMainServers(); }
    void aThrottleThatCannotBeReadStopsTheRunFirst()
    {
        QFETCH(Server, server);
        Tally tally(server);
        const QStringList merge{"merge", "in.csv", tally.database.url(), "tally"};
        const auto refuses = [&](const QString& query, const QString& words) {
            requireRefusal(tally, merge + QStringList{"--commit-size=1", "--throttle-query", query}, words);
        };
        refuses("SELECT n FROM nowhere", "The throttle cannot be read");
        refuses("SELECT 'high'", "\"high\", which is not a number");
        refuses("SELECT NULL", "NULL, which is not a number");
        refuses("SELECT n FROM tally", "one row of one column");
        refuses("SELECT n FROM tally WHERE id = 0", "one row of one column");
        refuses("DELETE FROM tally", "one SELECT that writes nothing");
        requireRefusal(tally, merge + QStringList{"--commit-size=1", "--throttle"},
                       server.is("sqlite") ? "does not report replica lag" : "reports no replica");
        requireRefusal(tally, merge + QStringList("--throttle"), "Add --commit-size");
        requireRefusal(tally, merge + QStringList("--commit-size=-1"), "--commit-size does not take -1");
    }

    void aThrottleQueryCannotWrite()
    {
        Tally tally(server("postgresql"));
        tally.database.execute({"CREATE FUNCTION wipe() RETURNS int AS 'DELETE FROM tally; SELECT 0' LANGUAGE sql"});
        tally.writeJob(R"json("commitSize": 1, "throttle": {"query": "SELECT wipe()"})json");
        const CliResult result = tally.cli(tally.command());
        require(result.exitCode != 0 && result.err.contains("read-only"), "the server refuses it", result);
        QCOMPARE(tally.rows(), tally.before);
    }

    void anExportedJobKeepsTheThrottlesConnection()
    {
        const Tally tally(server("sqlite"));
        tally.writeJob(R"("commitSize": "auto", "throttle": {"connection": "standby"})");
        const QByteArray url = "postgresql://reader@127.0.0.1:1/shop";
        const CliResult result = tally.cli({"export", "job", "--job", "copy", "--connection", "standby=" + url,
                                            "--connection", "db=" + tally.database.url()});
        require(result.exitCode == 0 && tally.read("copy").contains(url), "the copy has the URL", result);
    }

    void aDelayedReplicaHoldsTheNextBatch_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("asksPrimary");
        QTest::newRow("postgresql, asking the primary") << "postgresql" << true;
        QTest::newRow("postgresql, asking the standby") << "postgresql" << false;
        QTest::newRow("mariadb") << "mariadb" << false;
    }

    void aDelayedReplicaHoldsTheNextBatch()
    {
        QFETCH(QString, name);
        QFETCH(bool, asksPrimary);
        PrivateServers primary({name});
        PrivateServers replica({name});
        replica.follow(name, primary);
        Tally tally({name, primary.spec(name).url()});
        const QStringList merge{"merge", "in.csv",          tally.database.url(),
                                "tally", "--commit-size=1", "--throttle-max=0"};
        const QStringList command =
            asksPrimary ? merge : merge + QStringList{"--throttle-connection", replica.spec(name).url()};
        if (asksPrimary) {
            const ConnectionSpec plain = primary.addUser(name, "plain", "secret");
            tally.setVariable("MERGEDESK_PASSWORD_THROTTLE", "secret");
            requireRefusal(tally, merge + QStringList{"--throttle-connection", plain.url()}, "without its lag");
        }
        // Under a maximum of 0, a run ends only if a replica that has caught up reads as exactly that.
        CliResult result = tally.cli(command);
        require(result.exitCode == 0, "a run beside a prompt replica commits", result);

        constexpr int newRows = 60;
        const qsizetype rowsBefore = tally.rows().size();
        writeNewRows(tally, newRows);
        replica.replicate(name, 3600);
        // MariaDB counts whole seconds, so the run must last for a few.
        FaultyRun run(tally, command + QStringList("--pause=0.1"), none);
        requireSays(run, "Waiting for the replica: lag ");
        const QStringList held = tally.rows();
        QVERIFY(held.size() > rowsBefore && held.size() < rowsBefore + newRows);

        // A standby that sits out its delay would go on receiving.
        if (name == u"postgresql")
            replica.crash(name);
        else
            replica.replicate(name, std::nullopt);
        requireSays(run, "lag unknown");
        QCOMPARE(tally.rows(), held);

        if (name == u"postgresql")
            replica.restart(name);
        replica.replicate(name, 0);
        result = run.finish();
        require(result.exitCode == 0, "the run commits once the replica has caught up", result);
        QCOMPARE(tally.rows().size(), rowsBefore + newRows);

        replica.replicate(name, std::nullopt);
        waitUntil("a replica that has stopped is refused",
                  [&] { return tally.cli(command + QStringList("--dry-run")).exitCode == 2; });
    }

    void aKilledRunIsSimplyRunAgain_data() { addMainServers(); }
    void aKilledRunIsSimplyRunAgain()
    {
        QFETCH(Server, server);
        Tally tally(server);
        addGauge(tally, 6);
        tally.writeJob(R"("commitSize": 3, "throttle": {"query": "SELECT level FROM gauge"})");
        FaultyRun run(tally, tally.command({"--undo-file", "first.undo"}), none);
        requireSays(run, "Waiting for the throttle");
        run.signal(SIGKILL);
        QCOMPARE(run.finish().exitCode, -1);
        QCOMPARE(tally.rows(), QStringList({"1|10", "2|21", "3|31", "4|40", "5|50"}));

        CliResult result = tally.cli(tally.command({"--undo-file", "first.undo"}));
        require(result.exitCode == 2, "the first run's undo file is not replaced", result);
        result = tally.cli(tally.command({"--undo-file", "second.undo"}));
        require(result.exitCode == 0, "the second run commits", result);
        const QJsonValue step = result.summary().value("steps")[0];
        QCOMPARE(step["merged"].toInt(), 1);
        QCOMPARE(step["unchanged"].toInt(), 4);
        QCOMPARE(tally.rows(), QStringList({"1|10", "2|21", "3|31", "4|40", "5|50", "6|60"}));

        for (const char* file : {"second.undo", "first.undo"}) {
            result = tally.cli({"undo", file});
            require(result.exitCode == 0, "each run is undone", result);
        }
        QCOMPARE(tally.rows(), tally.before);
    }
};

QTEST_GUILESS_MAIN(PacingTest)
#include "pacing_test.moc"

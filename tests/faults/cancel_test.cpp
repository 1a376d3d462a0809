#include "faults/fault.h"

#include <QElapsedTimer>
#include <QTest>

#include <csignal>

using namespace mergedesk;
using namespace mergedesk::test;

/// Each case holds a run in one phase for ten minutes, or for good, and then cancels it.
class CancelTest : public QObject {
    Q_OBJECT

    /// SQL for a number that takes that long.
    static QByteArray slow(const Server& server)
    {
        if (server.is("sqlite"))
            return "(SELECT count(*) FROM big AS a, big AS b, big AS c, big AS d)";
        return server.is("mysql") ? "(SELECT count(*) FROM seq_1_to_100000000000 WHERE crc32(seq) = 1)"
                                  : "(SELECT count(*) FROM pg_sleep(600))";
    }

    static void slowInserts(Tally& tally)
    {
        const QString wait = slow(tally.server);
        if (tally.server.is("postgresql"))
            tally.database.execute({"CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM " +
                                    wait + "; RETURN new; END $$"});
        const QString action = tally.server.is("sqlite")  ? "BEGIN SELECT " + wait + "; END"
                               : tally.server.is("mysql") ? "SET @n = " + wait
                                                          : QString("EXECUTE FUNCTION hold()");
        tally.database.execute({"CREATE TRIGGER hold AFTER INSERT ON tally FOR EACH ROW " + action});
    }

    /// Returns what the log shows once the run is there.
    static QByteArray holdUp(Tally& tally, const QString& phase)
    {
        const QByteArray wait = slow(tally.server);
        if (phase == "locking" || phase == "waiting to retry") {
            tally.database.execute({"BEGIN", "UPDATE tally SET n = n WHERE id = 2"});
            tally.writeJob(R"("retries": 1, "retryInterval": 600)", {}, phase == "locking" ? 600 : 0);
            return phase == "locking" ? "Waiting for the lock" : "started again";
        }
        if (phase == "reading") {
            tally.write("job", R"({"steps": [{"source": {"connection": "db", "query": "SELECT 1 AS id, )" + wait +
                                   R"( AS n"}, "target": {"connection": "db", "table": "tally"}}]})");
            return "Reading";
        }
        if (phase == "reading a pipe") {
            tally.write("job", tally.read("job").replace("in.csv", "-"));
            return "Connecting";
        }
        if (phase == "comparing") {
            tally.writeJob(R"("update": {"where": ")" + wait + R"( >= 0"})");
            return "Comparing";
        }
        if (phase == "checking") {
            tally.writeJob(R"("delete": {"where": ")" + wait + R"( >= 0"})");
            return "Checking";
        }
        if (phase == "writing") {
            slowInserts(tally);
            return "Writing";
        }
        tally.writeJob(R"("commitSize": 2, "pause": 600)");
        return "Writing";
    }

    static CliResult cancel(FaultyRun& run, int signal = SIGINT)
    {
        QElapsedTimer timer;
        timer.start();
        run.signal(signal);
        run.says("Cancelled");
        qInfo("reported %lld ms after the signal", timer.elapsed());
        const bool prompt = !timer.hasExpired(20'000);
        CliResult result = run.finish();
        require(prompt && result.err.contains("Cancelled"), "the run is cancelled", result);
        return result;
    }

private slots:
    void everyPhaseCanBeCancelled_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<QString>("phase");
        for (const Server& each : mainServers() + QList{server("postgresql-odbc")}) {
            for (const char* phase : {"locking", "reading", "reading a pipe", "comparing", "checking", "writing",
                                      "pausing", "waiting to retry"})
                QTest::addRow("%s@%s", phase, qPrintable(each.name)) << each << phase;
        }
    }

    void everyPhaseCanBeCancelled()
    {
        QFETCH(Server, server);
        QFETCH(QString, phase);
        Tally tally(server);
        if (server.is("sqlite"))
            tally.database.execute(
                {"CREATE TABLE big AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
                 "WHERE i < 2000) SELECT i FROM n"});
        const QByteArray mark = holdUp(tally, phase);
        tally.write("log", {});
        FaultyRun run(tally, tally.command({"--log", "log"}), {});
        waitUntil("the run gets there", [&] { return tally.read("log").contains(mark); });
        if (phase == "pausing")
            waitUntil("a batch is in", [&] { return tally.rows() != tally.before; });
        QTest::qSleep(100); // Sooner is as good, but meets no statement.
        const CliResult result = cancel(run);
        // Only a server that was told would have stopped.
        waitUntil("the run's sessions end", [&] { return tally.otherSessions() == 0; });
        QCOMPARE(result.exitCode, phase == "pausing" ? 4 : 1);
        QCOMPARE(tally.rows(), (phase == "pausing" ? QStringList{"1|10", "2|21", "3|31", "4|40"} : tally.before));
    }

    void aSilentServerDoesNotHoldUpACancel_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<QString>("cue");
        for (const Server& each : mainServers().mid(1)) {
            QTest::addRow("signing in@%s", qPrintable(each.name)) << each << "";
            QTest::addRow("writing@%s", qPrintable(each.name)) << each << (each.is("mysql") ? "\nSET" : "MERGE");
        }
    }

    void aSilentServerDoesNotHoldUpACancel()
    {
        QFETCH(Server, server);
        QFETCH(QString, cue);
        Tally tally(server);
        QStringList command = tally.command();
        command.last() += "&connectTimeout=600";
        FaultyRun run(tally, command, {"silence", cue});
        QVERIFY(run.struck());
        QCOMPARE(cancel(run).exitCode, 1);
        QCOMPARE(tally.rows(), tally.before);
    }

    void aSilentOdbcServerDoesNotHoldUpACancel()
    {
        Tally tally(server("postgresql-odbc"));
        FaultyRun run(tally, tally.command(), {"silence", "MERGE"});
        QVERIFY(run.struck());
        QCOMPARE(cancel(run).exitCode, 1);
        QCOMPARE(tally.rows(), tally.before);
    }

    void aCancelDoesNotWaitForTheRollback_data() { addMainServers(false); }
    void aCancelDoesNotWaitForTheRollback()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.database.execute({"BEGIN", "UPDATE tally SET n = n WHERE id = 2"});
        tally.writeJob(R"("retries": 0)", {}, 0);
        FaultyRun run(tally, tally.command(), {"silence", "ROLLBACK"});
        QVERIFY(run.struck());
        run.signal(SIGINT);
        QCOMPARE(run.finish().summary()["status"], "rolled-back");
        QCOMPARE(tally.rows(), tally.before);
    }

    void aClosedTerminalCancels()
    {
        Tally tally(server("postgresql"));
        holdUp(tally, "locking");
        FaultyRun run(tally, tally.command(), {});
        QVERIFY(run.says("for a lock"));
        QCOMPARE(cancel(run, SIGHUP).exitCode, 1);
    }
};

QTEST_GUILESS_MAIN(CancelTest)
#include "cancel_test.moc"

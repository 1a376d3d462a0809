#include "faults/fault.h"

#include <QJsonArray>
#include <QTest>

#include <csignal>

using namespace mergedesk;
using namespace mergedesk::test;

// Each job adds to a count and may try again, so a row that is applied twice shows.
class LostConnectionTest : public QObject {
    Q_OBJECT

    static QByteArray adding()
    {
        return R"("retries": 3, "retryInterval": 0, "insert": false, "method": "statements",
                  "columns": ["id", {"target": "n", "expression": "target.n + 1"}])";
    }
    static QStringList addedOnce() { return {"1|11", "2|21", "3|31", "4|40"}; }

    static CliResult run(Tally& tally, const Fault& fault)
    {
        CliResult result = FaultyRun(tally, tally.command(), fault).finish();
        require(result.err.contains("Fault injected."), "the fault is injected", result);
        waitUntil("the run's sessions end", [&] { return tally.otherSessions() == 0; });
        return result;
    }

    static void addServers()
    {
        addMainServers(false);
        QTest::newRow("postgresql-odbc") << server("postgresql-odbc");
    }

private slots:
    void aCutAfterTheUpdateIsRetried_data() { addServers(); }
    void aCutAfterTheUpdateIsRetried()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.writeJob(adding());
        const CliResult result = run(tally, {"cut-after", "\nSET"});
        QVERIFY2(result.exitCode == 0 && result.err.contains("started again"), qPrintable(result.err));
        QCOMPARE(tally.rows(), addedOnce());
    }

    void aLostCommitIsResolvedOrUnknown_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<QString>("kind");
        for (const Server& each : servers()) {
            for (const char* kind : {"cut-before", "cut-during", "cut-after"}) {
                if (each.is("postgresql") || each.url.startsWith("mysql:"))
                    QTest::addRow("%s@%s", kind, qPrintable(each.name)) << each << kind;
            }
        }
    }

    void aLostCommitIsResolvedOrUnknown()
    {
        QFETCH(Server, server);
        QFETCH(QString, kind);
        Tally tally(server);
        tally.writeJob(adding());
        const CliResult result = run(tally, atCommit(kind));
        const bool arrived = kind != "cut-before";
        if (server.is("postgresql")) {
            QVERIFY2(result.exitCode == 0 && result.err.contains("has confirmed"), qPrintable(result.err));
            QVERIFY(arrived || result.err.contains("confirmed that it rolled back"));
            QCOMPARE(tally.rows(), addedOnce());
            return;
        }
        QCOMPARE(result.exitCode, 4);
        QCOMPARE(result.summary()["status"], "unknown");
        const QStringList rows = tally.rows();
        QVERIFY(rows == (arrived ? addedOnce() : tally.before) || (kind == "cut-during" && rows == tally.before));
    }

    void onlyTheRowsOfALostCommitAreUnknown_data()
    {
        QTest::addColumn<QByteArray>("step");
        QTest::addColumn<QString>("cue");
        QTest::addColumn<int>("at");
        QTest::addColumn<QString>("outcomes");
        const QByteArray merge = R"("target": {"connection": "db", "table": "tally"})";
        QTest::newRow("one transaction") << merge << "COMMIT" << 2 << "unchanged unknown unknown unknown unknown";
        QTest::newRow("batches") << merge + R"(, "commitSize": 1)"
                                 << "COMMIT" << 3 << "unchanged updated unknown not-written not-written";
        QTest::newRow("statements") << QByteArray(R"("type": "execute", "connection": "db", "autoCommit": true,
                                                     "statements": ["UPDATE tally SET n = $n WHERE id = $id"])")
                                    << "UPDATE tally" << 2 << "done unknown not-written not-written not-written";
    }

    void onlyTheRowsOfALostCommitAreUnknown()
    {
        QFETCH(QByteArray, step);
        QFETCH(QString, cue);
        QFETCH(int, at);
        QFETCH(QString, outcomes);
        Tally tally(server("mariadb"));
        tally.write("job", R"({"steps": [{"source": {"file": "in.csv"}, )" + step + "}]}");
        const CliResult result =
            FaultyRun(tally, tally.command({"--rows", "rows.jsonl"}), {"cut-after", cue, at}).finish();
        QCOMPARE(result.summary()["status"], "unknown");
        QStringList listed;
        for (const QJsonObject& line : tally.readJsonLines("rows.jsonl"))
            listed << line["outcome"].toString();
        QCOMPARE(listed.join(u' '), outcomes);
        QCOMPARE(result.summary()["steps"].toArray().at(0)["unknown"].toInt(), outcomes.count("unknown"));
    }

    void aCommitThatIsStillAtWorkIsWaitedFor()
    {
        Tally tally(server("postgresql"));
        tally.database.execute(
            {"CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
             "PERFORM pg_advisory_xact_lock(1); RETURN new; END $$",
             "CREATE CONSTRAINT TRIGGER linger AFTER UPDATE ON tally DEFERRABLE FOR EACH ROW EXECUTE FUNCTION linger()",
             "SELECT pg_advisory_lock(1)"});
        tally.write("job", R"({"steps": [{"type": "execute", "connection": "db", "statements": [
            "SET client_connection_check_interval = 0", "SET CONSTRAINTS ALL DEFERRED", "UPDATE tally SET n = n + 1 WHERE id < 4"]}]})");
        FaultyRun faulty(tally, tally.command({"--log", "log", "--log-level", "debug"}), {"cut-during", "COMMIT"});
        QVERIFY(faulty.struck());
        waitUntil("the run has asked", [&] { return tally.read("log").contains("in progress"); });
        tally.database.execute({"SELECT pg_advisory_unlock(1)"});
        const CliResult result = faulty.finish();
        QVERIFY2(result.exitCode == 0 && result.err.contains("went through"), qPrintable(result.err));
        QCOMPARE(tally.rows(), addedOnce());
    }

    void aCutAfterAnAnsweredCommitChangesNothing()
    {
        Tally tally(server("mariadb"));
        tally.writeJob(R"("delete": true, "lock": "table")");
        const CliResult result = run(tally, {"cut-before", "RELEASE_ALL_LOCKS"});
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(tally.rows(), tally.after);
    }

    void aStatementThatCommitsItselfIsNeverRetried_data() { addServers(); }
    void aStatementThatCommitsItselfIsNeverRetried()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.write("job", R"({"steps": [{"type": "execute", "connection": "db", "autoCommit": true, "retries": 3,
                                          "statements": ["UPDATE tally SET n = n + 1 WHERE id < 4"]}]})");
        const CliResult result = run(tally, {"cut-after", "UPDATE tally"});
        QCOMPARE(result.exitCode, 4);
        QCOMPARE(result.summary()["status"], "unknown");
        QCOMPARE(tally.rows(), addedOnce());
    }

    void aKilledRunFreesItsLocksInMidStatement()
    {
        Tally tally(server("postgresql"));
        tally.writeJob(
            R"("delete": true)",
            R"({"type": "execute", "connection": "db", "statements": ["DO 'BEGIN PERFORM pg_sleep(600); END'"]})");
        FaultyRun faulty(tally, tally.command(), {});
        waitUntil("the statement runs", [&] {
            return !tally.database
                        .query("SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
                               "AND wait_event = 'PgSleep'")
                        .isEmpty();
        });
        faulty.signal(SIGKILL);
        faulty.finish();
        waitUntil("the run's session ends", [&] { return tally.otherSessions() == 0; });
        QCOMPARE(tally.rows(), tally.before);
    }
};

QTEST_GUILESS_MAIN(LostConnectionTest)
#include "lost_connection_test.moc"

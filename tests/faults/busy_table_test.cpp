#include "faults/fault.h"

#include <QJsonArray>
#include <QTest>

#include <future>

using namespace mergedesk;
using namespace mergedesk::test;

/// What an application notices of a run.
class BusyTableTest : public QObject {
    Q_OBJECT

    static bool locks(Connection& application, int id)
    {
        try {
            application.execute("SELECT n FROM tally WHERE id = " + QString::number(id) + " FOR UPDATE NOWAIT");
            return true;
        } catch (const ServerError& error) {
            if (error.cause() != Cause::Transient)
                throw;
            return false;
        }
    }

    static void makeIndexNotUnique(Tally& tally)
    {
        tally.database.execute(
            {"DROP TABLE tally", "CREATE TABLE tally (id int NOT NULL, n int)", "CREATE INDEX tally_id ON tally (id)"});
        tally.reset();
        tally.writeJob(R"("key": ["id"], "delete": true)");
    }

    static QString ownSession(Tally& tally)
    {
        const QString sql = tally.database.connection().dialect()->locks().sessionId();
        return "session " + QString::number(tally.database.connection().fetchInteger(sql));
    }

    static QByteArray mergeOf(const QByteArray& source, const QByteArray& table)
    {
        return QByteArray(R"({"source": SOURCE, "target": {"connection": "db", "table": "TABLE"}})")
            .replace("SOURCE", source)
            .replace("TABLE", table);
    }

    /// A step that the injector's cue "held" pauses the run in, with its earlier writes uncommitted.
    static QByteArray lastStep()
    {
        return R"({"type": "execute", "connection": "db", "statements": ["DELETE FROM tally WHERE 'held' = ''"]})";
    }

    /// Writers keep updating row 2 or row 3 of each table, in this order. Several queue for each row, so that one
    /// always holds it. A deadlock of theirs throws.
    static CliResult runBesideWriters(Tally& tally, const QStringList& tables)
    {
        std::atomic<int> commits = 0;
        std::atomic<bool> done = false;
        std::vector<std::future<void>> writers;
        const auto stop = qScopeGuard([&] { done = true; });
        for (const int id : {2, 2, 2, 3, 3, 3}) {
            writers.push_back(std::async(std::launch::async, [&, id] {
                for (const auto application = openConnection(tally.database.spec()); !done; ++commits) {
                    application->execute("BEGIN");
                    for (const QString& table : tables) {
                        application->execute("UPDATE " + table + " SET n = n WHERE id = " + QString::number(id));
                        QTest::qSleep(3);
                    }
                    application->execute("COMMIT");
                }
            }));
        }
        waitUntil("the writers are at work", [&] { return commits > 30; });
        CliResult result = tally.cli(tally.command());
        done = true;
        for (std::future<void>& writer : writers)
            writer.get();
        return result;
    }

private slots:
    void aTableWithNoDifferencesIsNotLocked_data() { addRowLockingServers(); }
    void aTableWithNoDifferencesIsNotLocked()
    {
        QFETCH(Server, server);
        Tally tally(server);
        makeIndexNotUnique(tally);
        tally.write("in.csv", "id,n\n1,10\n2,20\n3,30\n4,40\n");
        tally.writeJob(R"("key": ["id"], "delete": true)", {}, 0);
        tally.database.execute({"BEGIN", "UPDATE tally SET n = n + 1"});
        const CliResult result = tally.cli(tally.command({"--undo-file", "undo"}));
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(result.summary()["steps"][0]["unchanged"].toInt(), 4);
    }

    void onlyTheWrittenRowsAreLocked_data() { addRowLockingServers(); }
    void onlyTheWrittenRowsAreLocked()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.writeJob(R"("delete": true)", lastStep());
        const std::unique_ptr<Connection> application = tally.application();
        // Its own lock on a row that stays must not be in the run's way either.
        application->executeAll({"BEGIN", "UPDATE tally SET n = 11 WHERE id = 1"});
        FaultyRun run(tally, tally.command({"--undo-file", "undo"}), {"pause", "held"});
        QVERIFY(run.struck());
        application->execute("COMMIT");
        QVERIFY(locks(*application, 1) && !locks(*application, 2) && !locks(*application, 4));
        QVERIFY(writes(*application, "INSERT INTO tally VALUES (0, 0), (7, 70)"));
        QCOMPARE(run.finish().exitCode, 0);
        QCOMPARE(tally.rows(), (QStringList{"0|0", "1|11", "2|21", "3|31", "5|50", "6|60", "7|70"}));
    }

    void lockTableKeepsWritersOut_data() { addRowLockingServers(); }
    void lockTableKeepsWritersOut()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.write("in.csv", "id,n\n1,10\n2,20\n3,30\n4,40\n");
        tally.writeJob(R"("delete": true, "lock": "table")", lastStep());
        FaultyRun run(tally, tally.command(), {"pause", "held"});
        QVERIFY(run.struck());
        QVERIFY(!writes(*tally.application(), "INSERT INTO tally VALUES (7, 70)"));
        QCOMPARE(run.finish().exitCode, 0);
    }

    void theSourceIsNotLocked_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<bool>("late");
        QTest::addColumn<bool>("unique");
        for (const char* name : {"postgresql", "mariadb", "mysql-8.4"}) {
            QTest::addRow("first@%s", name) << server(name) << false << true;
            QTest::addRow("after a write@%s", name) << server(name) << true << true;
            QTest::addRow("after a write, with gap locks@%s", name) << server(name) << true << false;
        }
    }
    void theSourceIsNotLocked()
    {
        QFETCH(Server, server);
        QFETCH(bool, late);
        QFETCH(bool, unique);
        Tally tally(server);
        tally.database.execute(
            {"CREATE TABLE copy (id int NOT NULL" + QString(unique ? " PRIMARY KEY" : "") + ", n int)",
             "CREATE TABLE log (n int)"});
        const QByteArray first =
            R"({"type": "execute", "connection": "db", "statements": ["INSERT INTO log SELECT 1"]}, )";
        const QByteArray merge = mergeOf(R"({"connection": "db", "table": "tally"}, "key": ["id"])", "copy");
        tally.write("job", R"({"steps": [)" + (late ? first : "") + merge + ", " + lastStep() + "]}");
        FaultyRun run(tally, tally.command(), {"pause", "held"});
        QVERIFY(run.struck());
        QVERIFY(writes(*tally.application(), "UPDATE tally SET n = 0"));
        QCOMPARE(run.finish().exitCode, 0);
        QCOMPARE(tally.database.rows("copy"), tally.before);
    }

    void itGivesWayAndNamesTheBlocker_data() { addRowLockingServers(); }
    void itGivesWayAndNamesTheBlocker()
    {
        QFETCH(Server, server);
        Tally tally(server);
        const QString session = ownSession(tally);
        tally.database.execute({"BEGIN", "SELECT 'mine' FROM tally WHERE id = 3 FOR UPDATE"});
        FaultyRun run(tally, tally.command(), {});
        QVERIFY(run.says("Blocked by " + session));
        // A run that held row 2 while it waited would deadlock with this.
        QVERIFY(locks(tally.database.connection(), 2));
        tally.database.execute({"UPDATE tally SET n = n + 1 WHERE id IN (2, 3)", "COMMIT"});
        const CliResult result = run.finish();
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(result.err.contains("SELECT 'mine'"),
                 !server.is("mariadb")); // It forgets an idle session's statement.
        QCOMPARE(result.summary()["steps"][0]["unchanged"].toInt(), 3);
        QCOMPARE(tally.rows(), tally.after);
    }

    void itHoldsNoRowWhileItQueuesForAnother_data() { addRowLockingServers(); }
    void itHoldsNoRowWhileItQueuesForAnother()
    {
        QFETCH(Server, server);
        Tally tally(server);
        const QString session = ownSession(tally);
        const std::unique_ptr<Connection> other = tally.application();
        other->executeAll({"BEGIN", "UPDATE tally SET n = 0 WHERE id = 2"});
        tally.database.execute({"BEGIN", "UPDATE tally SET n = 0 WHERE id = 3"});
        FaultyRun run(tally, tally.command(), {});
        QVERIFY(run.says("Blocked by session"));
        other->execute("COMMIT");
        QVERIFY(run.says("Blocked by " + session));
        tally.database.execute({"UPDATE tally SET n = 1 WHERE id = 2", "COMMIT"});
        QCOMPARE(run.finish().exitCode, 0);
        QCOMPARE(tally.rows(), tally.after);
    }

    void theLockTimeoutNamesTheBlocker_data() { addMainServers(false); }
    void theLockTimeoutNamesTheBlocker()
    {
        QFETCH(Server, server);
        Tally tally(server);
        const QString session = ownSession(tally);
        tally.writeJob(R"("delete": true)", {}, 4);
        tally.database.execute({"BEGIN", "UPDATE tally SET n = 0 WHERE id = 4"});
        const CliResult result = tally.cli(tally.command());
        tally.database.execute({"ROLLBACK"});
        QCOMPARE(result.summary()["errorCode"], "lock-timeout");
        QVERIFY2(result.summary()["error"].toString().contains(session), qPrintable(result.err));
        QCOMPARE(tally.rows(), tally.before);
    }

    void aRunThatWaitsForItsTurnNamesTheOther_data() { addRowLockingServers(); }
    void aRunThatWaitsForItsTurnNamesTheOther()
    {
        QFETCH(Server, server);
        Tally tally(server);
        FaultyRun first(tally, tally.command(), {"pause", "COMMIT"}); // It has compared, and locked no row yet.
        QVERIFY(first.struck());
        FaultyRun second(tally, tally.command(), {});
        QVERIFY(second.says("Blocked by session"));
        QCOMPARE(first.finish().exitCode, 0);
        QCOMPARE(second.finish().summary()["steps"][0]["unchanged"].toInt(), 5);
    }

    void aConflictAfterTheFirstWriteStartsTheJobAgain_data() { addRowLockingServers(); }
    void aConflictAfterTheFirstWriteStartsTheJobAgain()
    {
        QFETCH(Server, server);
        Tally tally(server);
        const QString session = ownSession(tally);
        tally.database.execute({"CREATE TABLE other (n int)", "INSERT INTO other VALUES (0)"});
        tally.database.execute({"BEGIN", "UPDATE other SET n = n + 10"});
        tally.writeJob(R"("delete": true)",
                       R"({"type": "execute", "connection": "db", "statements": ["UPDATE other SET n = n + 1"]})");
        FaultyRun run(tally, tally.command(), {});
        QVERIFY(run.says("Blocked by " + session));
        waitUntil("the run lets go of its rows", [&] { return locks(*tally.application(), 2); });
        tally.database.execute({"COMMIT"});
        QCOMPARE(run.finish().exitCode, 0);
        QCOMPARE(tally.rows(), tally.after);
        QCOMPARE(tally.database.rows("other"), QStringList{"11"});
    }

    void noWriterQueuesBehindATableLockThatIsAwaited()
    {
        Tally tally(server("postgresql"));
        makeIndexNotUnique(tally);
        const QString session = ownSession(tally);
        tally.database.execute({"INSERT INTO tally VALUES (9, 0)"});
        tally.database.execute({"BEGIN", "UPDATE tally SET n = n WHERE id = 1"});
        tally.writeJob(R"("key": ["id"])");
        FaultyRun run(tally, tally.command({"--log", "log"}), {});
        QVERIFY(run.says("Blocked by " + session));
        const std::unique_ptr<Connection> application = tally.application();
        const qsizetype tries = tally.read("log").count("giving way");
        waitUntil("it has tried again", [&] {
            require(writes(*application, "UPDATE tally SET n = n + 1 WHERE id = 9"), "the writer does not wait",
                    {.err = tally.read("log")});
            return tally.read("log").count("giving way") > tries + 1;
        });
        tally.database.execute({"COMMIT"});
        QCOMPARE(run.finish().exitCode, 0);
    }

    void rowsAndTablesThatAreNeverFreeAreLockedAllTheSame_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<bool>("unique");
        QTest::addColumn<bool>("late");
        for (const char* name : {"postgresql", "mariadb", "mysql-8.4"})
            QTest::addRow("rows@%s", name) << server(name) << true << false;
        QTest::newRow("table@postgresql") << server("postgresql") << false << false;
        QTest::newRow("table, after a write@postgresql") << server("postgresql") << false << true;
    }
    void rowsAndTablesThatAreNeverFreeAreLockedAllTheSame()
    {
        QFETCH(Server, server);
        QFETCH(bool, unique);
        Tally tally(server);
        if (!unique)
            makeIndexNotUnique(tally);
        QFETCH(bool, late);
        if (late) {
            tally.database.execute({"CREATE TABLE log (n int)"});
            const QByteArray first =
                R"([{"type": "execute", "connection": "db", "statements": ["DELETE FROM log"]}, {)";
            tally.write("job", tally.read("job").replace("[{", first));
        }
        const CliResult result = runBesideWriters(tally, {"tally"});
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(tally.rows(), tally.after);
    }

    void itLearnsTheApplicationsOrderOfTables_data() { addRowLockingServers(); }
    void itLearnsTheApplicationsOrderOfTables()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.database.execute(
            {"CREATE TABLE copy (id int PRIMARY KEY, n int)", "INSERT INTO copy SELECT * FROM tally"});
        tally.writeJob(R"("delete": true)", mergeOf(R"({"file": "in.csv"}, "delete": true)", "copy"));
        const CliResult result = runBesideWriters(tally, {"copy", "tally"});
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(tally.database.rows("copy"), tally.after);
    }

    void stepsAreComparedBeforeTheFirstWrite_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QByteArray>("second");
        QTest::addColumn<bool>("ahead");
        QTest::addColumn<QString>("outcomes");
        const QByteArray file = R"({"file": "in.csv"})";
        QTest::newRow("unrelated") << "SELECT 1" << mergeOf(file, "copy") << true << "5 0";
        QTest::newRow("a child") << "ALTER TABLE copy ADD FOREIGN KEY (id) REFERENCES tally" << mergeOf(file, "copy")
                                 << true << "5 0";
        QTest::newRow("the same table") << "SELECT 1" << mergeOf(file, "tally") << false << "0 5";
        QTest::newRow("its source") << "SELECT 1" << mergeOf(R"({"connection": "db", "table": "tally"})", "copy")
                                    << false << "5 0";
        QTest::newRow("a view") << "CREATE VIEW seen AS SELECT * FROM tally"
                                << mergeOf(file + R"(, "key": ["id"])", "seen") << false << "0 5";
        QTest::newRow("a filter") << "SELECT 1"
                                  << mergeOf(file + R"j(, "insert": {"where": "source.id IN (SELECT id FROM tally)"})j",
                                             "copy")
                                  << false << "5 0";
        QTest::newRow("a trigger") << "CREATE TRIGGER echo AFTER INSERT ON tally FOR EACH ROW EXECUTE FUNCTION echo()"
                                   << mergeOf(file, "copy") << false << "3 2";
    }
    void stepsAreComparedBeforeTheFirstWrite()
    {
        QFETCH(QString, setUp);
        QFETCH(QByteArray, second);
        Tally tally(server("postgresql"));
        tally.database.execute({"CREATE TABLE copy (id int PRIMARY KEY, n int)",
                                "CREATE FUNCTION echo() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO copy "
                                "VALUES (new.id, new.n); RETURN new; END $$",
                                setUp});
        tally.writeJob(R"("delete": true)", second);
        const CliResult result = tally.cli(tally.command({"--log", "log"}));
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        const QByteArray log = tally.read("log");
        QVERIFY2(log.contains("step 2: Reading") && log.contains("Writing"), log);
        QTEST(log.indexOf("step 2: Reading") < log.indexOf("Writing"), "ahead");
        const QJsonValue step = result.summary()["steps"][1];
        QTEST(QString::number(step["inserted"].toInt()) + u' ' + QString::number(step["unchanged"].toInt()),
              "outcomes");
    }

    void aLaterStepsBadRowStopsTheJobBeforeAnyLock_data() { addMainServers(false); }
    void aLaterStepsBadRowStopsTheJobBeforeAnyLock()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.database.execute({"CREATE TABLE copy (id int PRIMARY KEY, n int)"});
        tally.database.execute({"BEGIN", "UPDATE tally SET n = 0"});
        tally.write("bad.csv", "id,n\n1,many\n");
        tally.writeJob(R"("delete": true)", mergeOf(R"({"file": "bad.csv"})", "copy"), 0);
        QCOMPARE(tally.cli(tally.command()).summary()["errorCode"], "rows-failed");
    }

    void aBadRowStopsTheJobWhereItsStepIsNeverChecked()
    {
        Tally tally(server("postgresql"));
        tally.database.execute(
            {"CREATE TABLE copy (id int PRIMARY KEY, n int)", "CREATE TABLE third (id int PRIMARY KEY, n int)"});
        tally.write("bad.csv", "id,n\n1,many\n");
        const QByteArray bad = R"({"file": "bad.csv"})";
        const QByteArray good = R"({"file": "in.csv"})";
        const QByteArray copy = mergeOf(R"({"connection": "db", "table": "tally"})", "copy");
        const QByteArrayList inOneGroup{mergeOf(good, "tally"), copy, mergeOf(bad, "third")};
        const QByteArrayList afterAWrite{mergeOf(good, "tally"), lastStep(), mergeOf(good, "copy"),
                                         mergeOf(bad, "tally")};
        for (const QByteArrayList& steps : {inOneGroup, afterAWrite}) {
            tally.write("job", R"({"order": "foreign-keys", "steps": [)" + steps.join(',') + "]}");
            QCOMPARE(tally.cli(tally.command()).summary()["errorCode"], "rows-failed");
            QCOMPARE(tally.rows(), tally.before);
        }
    }

    void aLookupSeesWhatAnEarlierStepPutInAnHeir()
    {
        Tally tally(server("postgresql"));
        tally.database.execute(
            {"CREATE TABLE heir () INHERITS (tally)", "CREATE TABLE copy (id int PRIMARY KEY, n int)"});
        tally.write("new.csv", "id,n\n7,70\n");
        tally.write("ids.csv", "id\n7\n");
        const QByteArray lookup =
            R"({"file": "ids.csv"}, "lookups": [{"connection": "db", "table": "tally", "noMatch": "pass",
                                     "on": [{"column": "id", "field": "id"}], "output": {"n": "n"}}])";
        tally.write("job", R"({"steps": [)" + mergeOf(R"({"file": "new.csv"}, "key": ["id"])", "heir") + ',' +
                               mergeOf(lookup, "copy") + "]}");
        const CliResult result = tally.cli(tally.command());
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QCOMPARE(tally.database.rows("copy"), QStringList{"7|70"});
    }

    void aBatchDoesNotCascadeToARowWhoseDeleteHasFailed()
    {
        Tally tally(server("postgresql"));
        tally.database.execute(
            {"UPDATE tally SET n = CASE id WHEN 4 THEN 3 END",
             "ALTER TABLE tally ADD FOREIGN KEY (n) REFERENCES tally ON DELETE SET NULL",
             "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'kept'; END $$",
             "CREATE TRIGGER refuse BEFORE DELETE ON tally FOR EACH ROW WHEN (old.id = 4) EXECUTE FUNCTION refuse()"});
        tally.write("in.csv", "id\n1\n2\n");
        tally.writeJob(R"("delete": true, "onError": "route", "commitSize": 1)");
        QCOMPARE(tally.cli(tally.command()).summary()["errorCode"], "cascade");
        QVERIFY(tally.rows().contains("4|3"));
    }
};

QTEST_GUILESS_MAIN(BusyTableTest)
#include "busy_table_test.moc"

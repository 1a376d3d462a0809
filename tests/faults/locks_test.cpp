#include "faults/fault.h"

#include <QJsonArray>
#include <QTest>

#include <future>

using namespace mergedesk;
using namespace mergedesk::test;

/// A run beside an application that uses its table.
class LocksTest : public QObject {
    Q_OBJECT

    /// Adds the source's values to the table's, so that a lost update shows in the sum.
    static QByteArray adding(int commitSize)
    {
        return R"("key": ["id"], "onError": "route", "commitSize": )" + QByteArray::number(commitSize) +
               R"(, "columns": ["id", {"target": "n", "update": false},
                  {"target": "n", "insert": false, "expression": "target.n + source.n"}])";
    }

    static void addBatchSizes()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<int>("commitSize");
        for (const Server& each : mainServers()) {
            QTest::addRow("whole@%s", qPrintable(each.name)) << each << 0;
            QTest::addRow("batches@%s", qPrintable(each.name)) << each << 2;
        }
    }

private slots:
    void theApplicationMayActAtAnyMoment_data() { addBatchSizes(); }
    void theApplicationMayActAtAnyMoment()
    {
        QFETCH(Server, server);
        QFETCH(int, commitSize);
        Tally tally(server);
        if (commitSize == 0) // Nothing but the run's locks then keeps a key from being there twice.
            tally.database.execute({"DROP TABLE tally", "CREATE TABLE tally (id int NOT NULL, n int)",
                                    "CREATE INDEX tally_id ON tally (id)"});
        if (server.is("sqlite"))
            tally.database.execute({"PRAGMA journal_mode = WAL"});
        tally.write("in.csv", "id,n\n2,1\n5,1\n");
        tally.writeJob(adding(commitSize));
        const QStringList command = tally.command({"--rows", "rows.jsonl"});
        const std::unique_ptr<Connection> application = tally.application();
        tally.reset();
        const QList<int> events = eventsToTry(countEvents(tally, command, "pause"), 5);
        for (const int event : events) {
            tally.reset();
            FaultyRun run(tally, command, {"pause", {}, event});
            run.struck();
            // A reader that had to wait would throw.
            const std::int64_t seen = application->fetchInteger("SELECT sum(n) FROM tally");
            const bool updated = writes(*application, "UPDATE tally SET n = n + 1000 WHERE id = 2");
            const bool inserted = writes(*application, "INSERT INTO tally SELECT 5, 1000 FROM (SELECT 1 AS one) AS one "
                                                       "WHERE NOT EXISTS (SELECT 1 FROM tally WHERE id = 5)");
            const CliResult result = run.finish();
            const QString outcome = tally.readJsonLines("rows.jsonl").value(1)["outcome"].toString();
            const QString context = "at event " + QString::number(event) + ", " + outcome + ": " + result.err;
            QVERIFY2(seen == 100 || seen == 102, qPrintable(context));
            QVERIFY2(result.exitCode == 0 && outcome == (inserted ? "updated" : "inserted"), qPrintable(context));
            const QString second = updated ? "2|1021" : "2|21";
            const QString fifth = inserted ? "5|1001" : "5|1";
            QVERIFY2(tally.rows() == (QStringList{"1|10", second, "3|30", "4|40", fifth}), qPrintable(context));
        }
        qInfo() << "moments:" << events.size();
    }

    void anApplicationThatWritesThroughoutLosesNothing_data() { addBatchSizes(); }
    void anApplicationThatWritesThroughoutLosesNothing()
    {
        QFETCH(Server, server);
        QFETCH(int, commitSize);
        constexpr int rows = 20;
        Tally tally(server);
        QByteArray csv = "id,n\n";
        for (int id = 1; id <= rows; ++id)
            csv += QByteArray::number(id) + ",1000000\n";
        tally.write("in.csv", csv);
        tally.writeJob(adding(commitSize));
        std::future<std::int64_t> additions;
        std::atomic<bool> done = false;
        const auto stop = qScopeGuard([&] { done = true; });
        additions = std::async(std::launch::async, [&] {
            const std::unique_ptr<Connection> application = openConnection(tally.database.spec());
            std::int64_t count = 0;
            for (int turn = 0; !done; ++turn, QTest::qSleep(2))
                count +=
                    int(writes(*application, "UPDATE tally SET n = n + 1 WHERE id = " + QString::number(turn % rows)));
            return count;
        });
        std::array<QProcess, 2> runs;
        for (QProcess& run : runs)
            tally.start(run, tally.command());
        for (QProcess& run : runs) {
            const CliResult result = Workspace::finish(run);
            QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        }
        done = true;
        const std::int64_t added = additions.get();
        QVERIFY(added > 0);
        QCOMPARE(tally.database.connection().fetchInteger("SELECT sum(n) FROM tally"),
                 100 + 2 * rows * 1'000'000 + added);
    }

    void thePreviewNamesTheLocks_data() { addBatchSizes(); }
    void thePreviewNamesTheLocks()
    {
        QFETCH(Server, server);
        QFETCH(int, commitSize);
        Tally tally(server);
        tally.writeJob(adding(commitSize));
        const auto preview = [&] { return tally.cli({"sql", "job", "--connection", tally.command().last()}).out; };
        const QString note = preview().section("\n\n", 0, 0);
        QVERIFY2(note.startsWith(server.is("sqlite") ? "-- Locks: the whole file" : "-- Locks: the rows that"),
                 qPrintable(note));
        QCOMPARE(note.contains("batch"), commitSize > 0);
        QVERIFY2(!note.contains("table", Qt::CaseInsensitive) && !note.contains("gaps"), qPrintable(note));
        if (server.is("sqlite"))
            return;

        tally.database.execute({"DROP TABLE tally", "CREATE TABLE tally (id int NOT NULL, n int)"});
        QVERIFY(preview().contains(server.is("mysql") ? "can lock every row" : "inserting locks the whole table"));
        tally.database.execute({"CREATE INDEX tally_id ON tally (id)"});
        QVERIFY(preview().contains(server.is("mysql") ? "locks the gaps" : "inserting locks the whole table"));
        tally.writeJob(adding(commitSize) + R"(, "lock": "table")");
        const CliResult table = tally.cli({"sql", "job", "--connection", tally.command().last()});
        QCOMPARE(table.exitCode, commitSize > 0 ? 2 : 0);
        QCOMPARE(table.out.contains("LOCK TABLE"), server.is("postgresql") && commitSize == 0);
    }

    void aWaitForALockIsLimitedAndShown_data() { addBatchSizes(); }
    void aWaitForALockIsLimitedAndShown()
    {
        QFETCH(Server, server);
        QFETCH(int, commitSize);
        Tally tally(server);
        const QByteArray settings = R"("commitSize": )" + QByteArray::number(commitSize);
        tally.database.execute({"BEGIN", "UPDATE tally SET n = n + 1 WHERE id = 2"});
        tally.writeJob(settings, {}, 0.1);
        const CliResult result = tally.cli(tally.command());
        QVERIFY2(result.exitCode == 1 && result.err.contains("\"lockTimeout\""), qPrintable(result.err));
        QVERIFY(result.summary()["steps"].toArray().at(0)["unchanged"].toInt() <= 1);

        tally.writeJob(settings);
        tally.setVariable("CLI", MERGEDESK_CLI_PATH);
        tally.setVariable("DB", tally.command().last());
        tally.setVariable("TERM", "xterm");
        QProcess terminal;
        tally.start(terminal, {"-qec", R"("$CLI" run job --connection "$DB")", "/dev/null"}, "script");
        QByteArray drawn;
        QTRY_VERIFY_WITH_TIMEOUT((drawn += terminal.readAllStandardOutput()).contains("for a lock"), 20'000);
        tally.database.execute({"ROLLBACK"});
        QCOMPARE(Workspace::finish(terminal).exitCode, 0);
    }

    void aDeadlockRollsBackOrIsRetried_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<int>("retries");
        for (const Server& each : mainServers().mid(1)) {
            for (const int retries : {0, 1})
                QTest::addRow("%d retries@%s", retries, qPrintable(each.name)) << each << retries;
        }
    }

    void aDeadlockRollsBackOrIsRetried()
    {
        QFETCH(Server, server);
        QFETCH(int, retries);
        Tally tally(server);
        tally.database.execute({"CREATE TABLE other (n int)", "INSERT INTO other VALUES (0)"});
        for (int doubling = 0; doubling < 9; ++doubling) // InnoDB ends the transaction that has written less.
            tally.database.execute({"INSERT INTO other SELECT n FROM other"});
        tally.writeJob(R"("delete": true, "lock": "table")", // Otherwise it would give way by itself.
                       R"({"type": "execute", "connection": "db", "statements": ["UPDATE other SET n = n + 1"],
                           "retryInterval": 0, "retries": )" +
                           QByteArray::number(retries) + '}');
        std::future<void> application;
        FaultyRun run(tally, tally.command(), {"pause", "UPDATE other"});
        QVERIFY(run.struck());
        application = std::async(std::launch::async, [&] {
            const std::unique_ptr<Connection> connection = openConnection(tally.database.spec());
            if (server.is("postgresql")) // There it is the one that looks first.
                connection->execute("SET deadlock_timeout = '1h'");
            for (const char* sql :
                 {"BEGIN", "UPDATE other SET n = n + 10", "UPDATE tally SET n = n WHERE id = 2", "COMMIT"})
                connection->execute(sql);
        });
        waitUntil("the application waits for the run", [&] {
            return !tally.database
                        .query(server.is("mysql") ? "SELECT id FROM information_schema.processlist WHERE db = "
                                                    "database() AND info LIKE 'UPDATE tally%'"
                                                  : "SELECT pid FROM pg_stat_activity WHERE datname = "
                                                    "current_database() AND wait_event_type = 'Lock'")
                        .isEmpty();
        });
        const CliResult result = run.finish();
        application.get();
        QVERIFY2(result.exitCode == 1 - retries && result.err.contains("deadlock", Qt::CaseInsensitive),
                 qPrintable(result.err));
        QCOMPARE(tally.rows(), retries == 0 ? tally.before : tally.after);
        QCOMPARE(tally.database.query("SELECT DISTINCT n FROM other"), QStringList{retries == 0 ? "10" : "11"});
    }
};

QTEST_GUILESS_MAIN(LocksTest)
#include "locks_test.moc"

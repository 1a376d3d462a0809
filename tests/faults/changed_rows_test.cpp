#include "faults/fault.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

/// An application changes the very rows of a run, at each of the run's messages to the server.
class ChangedRowsTest : public QObject {
    Q_OBJECT

    /// Calls `check` with a run that is paused at each moment from its first staged row to its commit.
    static void atEveryMoment(Tally& tally, const QStringList& flags, const std::function<void()>& reset,
                              const std::function<void(FaultyRun&)>& check)
    {
        const QStringList command = tally.command(flags + QStringList{"--undo-file", "undo"});
        // Every statement that compares, locks or writes names one of the run's temporary tables.
        int moments = 0;
        for (const QString& cue : {u"mergedesk_"_s, u"COMMIT"_s}) {
            for (int at = 1;; ++at, ++moments) {
                reset();
                QFile::remove(tally.path("undo"));
                FaultyRun run(tally, command, {"pause", cue, at});
                if (!run.struck())
                    break;
                try {
                    check(run);
                } catch (const Error& error) {
                    QFAIL(qPrintable("At " + cue + u' ' + QString::number(at) + ": " + error.message()));
                }
            }
        }
        QVERIFY(moments > 10);
        qInfo() << "moments:" << moments;
    }

    /// The test's own session looks first, since MySQL's shortest wait is a second.
    static bool changes(Connection& application, const QString& sql, int id)
    {
        try {
            application.execute("SELECT n FROM tally WHERE id = " + QString::number(id) + " FOR UPDATE NOWAIT");
        } catch (const ServerError&) {
            return false;
        }
        return writes(application, sql + " WHERE id = " + QString::number(id));
    }

    static void requireSame(const QStringList& found, const QStringList& wanted, const CliResult& result)
    {
        require(found == wanted, found.join(u' ') + " is " + wanted.join(u' '), result);
    }

    static void requireUndoLeaves(Tally& tally, const QStringList& rows)
    {
        const CliResult undone = tally.cli({"undo", "undo"});
        require(undone.exitCode == 0, "the undo works", undone);
        requireSame(tally.rows(), rows, undone);
    }

    static void addIndexes()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<bool>("unique");
        for (const char* name : {"postgresql", "mariadb", "mysql-8.4"})
            QTest::addRow("primary key@%s", name) << server(name) << true;
        for (const char* name : {"postgresql", "mariadb"})
            QTest::addRow("plain index@%s", name) << server(name) << false;
    }

private slots:
    void everyRowGetsItsTrueOutcome_data() { addIndexes(); }
    void everyRowGetsItsTrueOutcome()
    {
        QFETCH(Server, server);
        QFETCH(bool, unique);
        Tally tally(server);
        tally.database.execute({"DROP TABLE tally", "CREATE TABLE tally (id int NOT NULL" +
                                                        QString(unique ? " PRIMARY KEY" : "") +
                                                        ", n int, kept int DEFAULT 0)"});
        if (!unique)
            tally.database.execute({"CREATE INDEX tally_id ON tally (id)"});
        tally.write("in.csv", "id,n\n1,10\n2,21\n3,31\n4,41\n5,50\n6,60\n");
        tally.writeJob(R"("key": ["id"], "delete": {"where": "target.kept = 0", "maxPercent": 100})");
        const auto reset = [&] {
            tally.database.execute(
                {"DELETE FROM tally",
                 "INSERT INTO tally (id, n) VALUES (1, 10), (2, 20), (3, 30), (4, 40), (7, 70), (8, 80), (9, 90)"});
        };
        const std::unique_ptr<Connection> application = tally.application();
        atEveryMoment(tally, {"--rows", "rows.jsonl", "--sieve", "always"}, reset, [&](FaultyRun& run) {
            if (application->fetchInteger("SELECT count(*) FROM tally WHERE id = 6") > 0) // It has committed.
                return void(run.finish());
            const bool bystander = changes(*application, "UPDATE tally SET kept = 5", 1);
            const bool equalled = changes(*application, "UPDATE tally SET n = 21", 2);
            const bool removed = changes(*application, "DELETE FROM tally", 3);
            const bool altered = changes(*application, "UPDATE tally SET n = 444", 4);
            const bool saved = changes(*application, "UPDATE tally SET kept = 1", 7);
            const bool renumbered = changes(*application, "UPDATE tally SET n = 888", 8);
            const bool anticipated = changes(*application, "DELETE FROM tally", 9);
            // A plain index would let it add the key beside the run's uncommitted row, but for the run's lock.
            const bool inserted = writes(*application, "INSERT INTO tally (id, n) VALUES (5, 555)");
            const QStringList seen = tally.rows();

            const CliResult result = run.finish();
            require(result.exitCode == 0 && (bystander || !unique), "both go on", result);
            QStringList rows{bystander ? "1|10|5" : "1|10|0", "2|21|0", "3|31|0", "4|41|0", "5|50|0", "6|60|0"};
            requireSame(tally.rows(), saved ? rows << "7|70|1" : rows, result);

            QStringList found;
            for (const QJsonObject& row : tally.readJsonLines("rows.jsonl"))
                found << row["outcome"].toString() + u':' + row["before"]["n"].toVariant().toString();
            QStringList wanted{"unchanged:",
                               equalled ? "unchanged:" : "updated:20",
                               removed ? "inserted:" : "updated:30",
                               altered ? "updated:444" : "updated:40",
                               inserted ? "updated:555" : "inserted:",
                               "inserted:",
                               renumbered ? "deleted:888" : "deleted:80"};
            wanted << (saved ? QStringList() : QStringList{"deleted:70"})
                   << (anticipated ? QStringList() : QStringList{"deleted:90"});
            std::sort(found.begin() + std::min<qsizetype>(6, found.size()), found.end());
            std::sort(wanted.begin() + 6, wanted.end());
            requireSame(found, wanted, result);
            requireUndoLeaves(tally, seen);
        });
    }

    void anEqualRowThatTheApplicationInsertsStaysItsOwn()
    {
        Tally tally(server("postgresql"));
        // Such a key lets a MERGE write fewer rows than are due, where a cascade has been there first.
        tally.database.execute({"CREATE TABLE amount AS SELECT generate_series(0, 99) AS n",
                                "ALTER TABLE amount ADD PRIMARY KEY (n)",
                                "ALTER TABLE tally ADD FOREIGN KEY (n) REFERENCES amount ON UPDATE CASCADE"});
        FaultyRun run(tally, tally.command({"--undo-file", "undo"}), {"pause", "MERGE"});
        QVERIFY(run.struck());
        tally.database.execute({"INSERT INTO tally VALUES (5, 50)"});
        const CliResult result = run.finish();
        QCOMPARE(result.summary()["steps"][0]["inserted"].toInt(), 1);
        requireUndoLeaves(tally, tally.before + QStringList{"5|50"});
    }

    void noCascadeTakesANewChild_data() { addMainServers(false); }
    void noCascadeTakesANewChild()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.database.execute(
            {"CREATE TABLE mark (id int, FOREIGN KEY (id) REFERENCES tally (id) ON DELETE CASCADE)"});
        const std::unique_ptr<Connection> application = tally.application();
        atEveryMoment(
            tally, {}, [&] { tally.reset(); },
            [&](FaultyRun& run) {
                const bool added = tally.rows() == tally.before && writes(*application, "INSERT INTO mark VALUES (4)");
                const CliResult result = run.finish();
                require(result.summary()["errorCode"].toString() == (added ? "cascade" : ""), "the guard holds",
                        result);
                requireSame(tally.rows() + tally.database.rows("mark"),
                            added ? tally.before + QStringList{"4"} : tally.after, result);
            });
    }

    void anUndoLeavesTheApplicationsNumberedRows_data() { addRowLockingServers(); }
    void anUndoLeavesTheApplicationsNumberedRows()
    {
        QFETCH(Server, server);
        Tally tally(server);
        tally.database.execute({"DROP TABLE tally", "CREATE TABLE tally (id serial PRIMARY KEY, n int)"});
        tally.write("in.csv", "id,n\n,1\n,2\n");
        tally.writeJob(R"("key": ["id"])");
        const std::unique_ptr<Connection> application = tally.application();
        atEveryMoment(
            tally, {}, [&] { tally.database.execute({"DELETE FROM tally"}); },
            [&](FaultyRun& run) {
                require(writes(*application, "INSERT INTO tally (n) VALUES (100)"), "the application does not wait");
                const QStringList own = tally.database.query("SELECT id, n FROM tally WHERE n = 100");
                const CliResult result = run.finish();
                require(result.exitCode == 0 && tally.rows().size() == 3, "all three rows are in", result);
                requireUndoLeaves(tally, own);
            });
    }
};

QTEST_GUILESS_MAIN(ChangedRowsTest)
#include "changed_rows_test.moc"

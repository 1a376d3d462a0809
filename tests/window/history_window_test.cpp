#include "window/stock_desk.h"

#include "history/history.h"
#include "history/private_files.h"

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

const QString lockWaiters = "SELECT count(*) FROM pg_locks WHERE NOT granted AND database = "
                            "(SELECT oid FROM pg_database WHERE datname = current_database())";

void startExecuting(const Driver& driver)
{
    driver.click("execute");
    driver.accept();
}

/// A run of some days ago, with an undo file of this size.
PastRun pastRun(int days, int kilobytes)
{
    PastRun run = newRun(QString::number(days) + " days ago");
    run.time = run.time.addDays(-days);
    run.folder = dataFolder("history/" + run.time.toString(u"yyyyMMdd"));
    run.status = "committed";
    recordRun(run);
    writePrivateFile(run.undoFile(), QByteArray(qsizetype(kilobytes) << 10, 'x'));
    return run;
}

} // namespace

/// The history and undo, and runs that are cut short.
class HistoryWindowTest : public QObject {
    Q_OBJECT

private slots:
    void undoesARunAndOverwritesOnlyWhenAsked()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n4,tack,1\n");
        const Driver& driver = desk.driver;
        desk.database.execute({"CREATE TABLE log (id integer)",
                               "CREATE TRIGGER note AFTER INSERT ON stock BEGIN INSERT INTO log VALUES (1); END"});
        driver.trigger("history");
        driver.awaitText("noRuns", "Each Execute");
        driver.awaitText("limits", "30 days");
        driver.photograph("history-empty");
        driver.dismiss();
        driver.compare();
        driver.click("execute");
        driver.awaitText("notices", "trigger");
        driver.photograph("confirmation-notices");
        driver.accept();
        driver.awaitText("status", "Committed");
        const PastRun run = pastRuns().at(0);
        QCOMPARE(run.deleted, 1);
        for (const QString& path : {run.folder, run.undoFile(), run.reportFile(), run.resultsFile()})
            QVERIFY(QFile::exists(path) && !(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther)));

        desk.database.execute({"UPDATE stock SET amount = 77 WHERE id = 1"});
        driver.click("statusRemedy");
        QTRY_VERIFY(driver.rows("results", {"Details"}).value(0).contains("has changed in amount"));
        QCOMPARE(driver.rows("results", {"amount"}), QStringList{"77 → 10"});
        QVERIFY(!driver.widget("execute").isEnabled());
        driver.awaitText("cautions", "trigger");
        driver.photograph("undo-conflict");
        driver.openUndo(true);
        driver.execute();
        QCOMPARE(desk.database.rows("stock"), stockBefore);
    }

    void undoesTheRunsOfAnExportedCommand()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n4,tack,x\n", server("sqlite"), R"(, "onError": "route")");
        const Driver& driver = desk.driver;
        driver.trigger("exportCommand");
        driver.awaitText("command", "job.mergedesk --history");
        driver.dismiss();
        const CliResult night = desk.home.cli({"run", "job.mergedesk", "--history"});
        QCOMPARE(night.exitCode, 3);
        QVERIFY2(night.err.contains("mergedesk-cli undo " + pastRuns().at(0).undoFile()), qPrintable(night.err));
        QCOMPARE(pastRuns().at(0).failed, 1);
        driver.openUndo();
        driver.execute();
        QCOMPARE(desk.database.rows("stock"), stockBefore);

        QCOMPARE(desk.home.cli({"run", "job.mergedesk", "--undo-file", "night.undo"}).exitCode, 3);
        driver.window().openJob(desk.home.path("night.undo"));
        driver.answer("Compare the undo");
        driver.awaitText("status", "1 to insert, 1 to update");
        driver.execute();
        QCOMPARE(desk.database.rows("stock"), stockBefore);
    }

    void undoesSeveralTables_data() { addServerRows(); }
    void undoesSeveralTables()
    {
        QFETCH(Server, server);
        TestDatabase database(server,
                              {"CREATE TABLE region (id integer PRIMARY KEY)",
                               "CREATE TABLE client (id integer PRIMARY KEY, region integer, "
                               "FOREIGN KEY (region) REFERENCES region (id))",
                               "INSERT INTO region VALUES (1), (2)", "INSERT INTO client VALUES (1, 1), (2, 2)"});
        const Dump before = database.dump();
        const Home home;
        Home::saveAs("db", database.spec());
        home.write("region.csv", "id\n1\n3\n");
        home.write("client.csv", "id,region\n1,3\n3,3\n");
        const Driver driver(home.write("job.mergedesk", R"({"format": 1, "order": "foreign-keys", "steps": [
            {"source": {"file": "client.csv"}, "delete": true, "target": {"connection": "db", "table": "client"}},
            {"source": {"file": "region.csv"}, "delete": true, "target": {"connection": "db", "table": "region"}}]})"));
        driver.compare();
        driver.execute();
        driver.awaitText("status", "Committed: 2 inserted, 1 updated, 2 deleted");
        driver.openUndo();
        driver.awaitText("status", "2 to insert, 1 to update, 2 to delete");
        driver.photograph("undo-tables-" + server.name);
        driver.execute();
        QCOMPARE(database.dump(), before);
    }

    void showsAPastRunsRows()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n4,tack,\n5,pin,x\n", server("sqlite"), R"(, "onError": "route")");
        const Driver& driver = desk.driver;
        driver.compare();
        driver.execute();
        driver.trigger("closeTab");
        driver.trigger("history");
        driver.cell("runs", 2, "db: stock");
        driver.click("openResults");
        driver.awaitText("pastStatus", "Committed: 1 inserted, 1 updated, 1 deleted. Failed rows: 1.");
        QTRY_COMPARE(driver.rows("results", {"Outcome", "id", "amount"}),
                     QStringList({"~ Updated|1|10 → 11", "+ Inserted|4|NULL", "✕ Failed|5|x", "− Deleted|3|100"}));
        driver.photograph("past-run");
        driver.click("show/unchanged");
        driver.awaitText("noResults", "History keeps no unchanged rows");

        const QString file = pastRuns().at(0).resultsFile();
        QVERIFY(QFile::resize(file, QFileInfo(file).size() - 3));
        driver.trigger("history");
        driver.click("openResults");
        driver.awaitText("noResults", "is damaged");
    }

    void keepsToItsLimits()
    {
        const Home home;
        const std::array runs{pastRun(1, 1100), pastRun(2, 600), pastRun(20, 1), pastRun(31, 1)};
        const Driver driver;
        const auto limit = [&](const QString& box, const QString& value, int kept) {
            driver.click("editLimits");
            driver.type(box, value);
            driver.photograph("history-limits");
            driver.accept();
            QTRY_COMPARE(driver.rows("runs", {}).size(), kept);
            for (int run = 0; run < std::ssize(runs); ++run)
                QCOMPARE(QFile::exists(runs.at(run).undoFile()), run < kept);
        };
        driver.trigger("history");
        QTRY_COMPARE(driver.rows("runs", {}).size(), 3);
        limit("days", "10", 2);
        // The latest undo stays, though it is over the limit by itself.
        limit("megabytes", "1", 1);
        driver.awaitText("limits", "10 days and up to 1.0 MiB");
    }

    void aWaitForALockIsShownAndCanBeCancelled_data() { addServerRows(); }
    void aWaitForALockIsShownAndCanBeCancelled()
    {
        QFETCH(Server, server);
        StockDesk desk("1,bolt,11\n2,nut,9\n3,nail,100\n", server);
        const Driver& driver = desk.driver;
        driver.compare();
        desk.database.execute({"BEGIN", "UPDATE stock SET amount = 0 WHERE id = 1"});
        startExecuting(driver);
        driver.awaitText("status", "aiting for");
        driver.photograph("running-" + server.name);
        driver.click("cancel");
        driver.awaitText("status", "Cancelled. Nothing was written.");
        desk.database.execute({"ROLLBACK"});
        QCOMPARE(desk.database.rows("stock"), stockBefore);
    }

    void closingDuringARunWritesNothing()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n3,nail,100\n", server("postgresql"));
        const Driver& driver = desk.driver;
        driver.compare();
        desk.database.execute({"BEGIN", "LOCK TABLE stock IN EXCLUSIVE MODE"});
        startExecuting(driver);
        QTRY_COMPARE(desk.database.query(lockWaiters), QStringList{"1"});
        QVERIFY(!driver.window().close());
        driver.answer("Stop and close");
        QTRY_VERIFY(!driver.window().isVisible());
        QCOMPARE(desk.database.query(lockWaiters), QStringList{"0"});
        desk.database.execute({"COMMIT"});
        QCOMPARE(desk.database.rows("stock"), stockBefore);
        const PastRun run = pastRuns().at(0);
        QCOMPARE(run.status, "rolled-back");
        QVERIFY(run.updated == 0 && !run.hasUndo);
    }

    void closingDuringTheCommitShowsWhatWasWritten()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n3,nail,100\n", server("postgresql"));
        const Driver& driver = desk.driver;
        desk.database.execute(
            {"CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS "
             "'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END'",
             "CREATE CONSTRAINT TRIGGER hold AFTER UPDATE ON stock INITIALLY DEFERRED FOR EACH ROW "
             "EXECUTE FUNCTION hold()",
             // A run has deferred triggers fire at once, and this puts that one back to the commit.
             "CREATE FUNCTION put_off() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN SET CONSTRAINTS hold DEFERRED; "
             "RETURN new; END'",
             "CREATE TRIGGER put_off BEFORE UPDATE ON stock FOR EACH ROW EXECUTE FUNCTION put_off()"});
        driver.compare();
        desk.database.query("SELECT 1 FROM pg_advisory_lock(7)");
        startExecuting(driver);
        QTRY_COMPARE(desk.database.query(lockWaiters), QStringList{"1"});
        QVERIFY(!driver.window().close());
        driver.answer("Stop and close");
        driver.awaitText("status", "Cancelling");
        desk.database.query("SELECT pg_advisory_unlock(7)");
        driver.awaitText("status", "Committed: 0 inserted, 1 updated");
        QVERIFY(driver.window().isVisible());
        QCOMPARE(desk.database.rows("stock").first(), "1|bolt|11");
        const PastRun run = pastRuns().at(0);
        QCOMPARE(run.status, "committed");
        QVERIFY(run.updated == 1 && run.hasUndo);
    }

    void closingBetweenBatchesLeavesAnUndo()
    {
        StockDesk desk("1,bolt,11\n2,nut,8\n3,nail,100\n", server("postgresql"), R"(, "commitSize": 1, "pause": 300)");
        const Driver& driver = desk.driver;
        driver.compare();
        startExecuting(driver);
        QTRY_COMPARE(desk.database.rows("stock").first(), "1|bolt|11");
        QVERIFY(!driver.window().close());
        driver.answer("Stop and close");
        driver.awaitText("status", "Only a part was committed");
        const PastRun run = pastRuns().at(0);
        QCOMPARE(run.status, "partial");
        QCOMPARE(run.updated, 1);
        driver.openUndo();
        driver.execute();
        QCOMPARE(desk.database.rows("stock"), stockBefore);
    }
};

QTEST_MAIN(HistoryWindowTest)
#include "history_window_test.moc"

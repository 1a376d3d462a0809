#include "outcomes/confirmation.h"
#include "window/stock_desk.h"

using namespace mergedesk;
using namespace mergedesk::test;

// The settings for busy tables, and a run in batches as the window shows it.
class BatchesWindowTest : public QObject {
    Q_OBJECT

    static constexpr auto changedRows = "1,bolt,11\n2,nut,8\n3,nail,99\n";

private slots:
    void theEditorSetsLocksBatchesAndAThrottle()
    {
        const StockDesk desk(changedRows);
        const Driver& driver = desk.driver;
        driver.openPage("Options");
        driver.choose("lock", "The whole table, from the first read");
        QCOMPARE(driver.step().lock, LockScope::Table);
        driver.choose("lock", "Only the rows that are written");
        driver.click("autoCommitSize");
        QCOMPARE(driver.step().commitSize, Step::autoCommitSize);
        driver.click("throttle");
        driver.choose("throttle/connection", "db");
        driver.type("throttle/query", "SELECT 2");
        driver.type("throttle/max", "2.5");
        QVERIFY(driver.step().throttle == Throttle({"db", "SELECT 2", 2.5}));
        driver.photograph("busy-tables");

        driver.click("autoCommitSize");
        driver.compare();
        driver.awaitText("status", "select Options > Automatic batch size");
        driver.click("throttle");
        QVERIFY(!driver.step().throttle && !driver.step().commitsInBatches());
    }

    void theConfirmationNamesTheLocksAndAWaitItsBlocker()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n3,nail,100\n4,rivet,7\n", server("postgresql"), R"(, "key": ["name"])");
        const Driver& driver = desk.driver;
        driver.compare();
        driver.click("execute");
        driver.awaitText("locks", "inserting locks the whole table");
        driver.photograph("confirm-locks");
        desk.database.execute({"BEGIN", "UPDATE stock SET amount = amount WHERE name = 'nut'"});
        driver.accept();
        driver.awaitText("status", "WHERE name = 'nut'");
        driver.photograph("blocked");
        desk.database.execute({"COMMIT"});
        driver.awaitText("status", "Committed: 1 inserted, 1 updated");
    }

    void aRunPausesBetweenBatchesAndResumes()
    {
        StockDesk desk(changedRows, server("postgresql"),
                       R"(, "commitSize": 1, "throttle": {"query": "SELECT level FROM gauge"})");
        const Driver& driver = desk.driver;
        desk.database.execute({"CREATE TABLE gauge AS SELECT 7 AS level"});
        driver.compare();
        driver.click("execute");
        driver.accept();
        driver.awaitText("status", "Waiting for the throttle: 7 is above 1");
        driver.click("pauseRun");
        driver.awaitText("status", "Paused");
        QVERIFY2(driver.text("status").contains(" rows/s · ") && driver.text("status").endsWith(" left"),
                 qPrintable(driver.text("status")));
        QCOMPARE(driver.text("pauseRun"), "Resume");
        desk.database.execute({"UPDATE gauge SET level = 0", "BEGIN", "LOCK TABLE stock NOWAIT", "COMMIT"});
        driver.photograph("paused");
        QTest::qWait(600); // Without the pause, the throttle would be read again by now.
        QCOMPARE(desk.database.rows("stock"), QStringList({"1|bolt|11", "2|nut|9", "3|nail|100"}));

        driver.trigger("runPause");
        driver.awaitText("status", "Committed: 0 inserted, 3 updated");
        QVERIFY(!driver.shows("pauseRun"));
    }

    void aPausedRunCanBeCancelled()
    {
        StockDesk desk(changedRows, server("postgresql"), R"(, "commitSize": 1, "pause": 300)");
        const Driver& driver = desk.driver;
        driver.compare();
        driver.click("execute");
        driver.accept();
        driver.awaitText("status", "rows/s");
        driver.click("pauseRun");
        driver.awaitText("status", "Paused");
        driver.click("cancel");
        driver.awaitText("status", "Only a part was committed");
    }

    void theConfirmationSaysEachLockOnce()
    {
        Report report;
        for (const char* table : {"a", "b", "c", "d", "e"})
            report.steps.push_back({.target = table, .locks = {"Rows.", "Gaps."}});
        report.steps[4].locks = QStringList{"Rows.", "Table."};
        report.steps.push_back({.target = "unchanged"});
        QCOMPARE(locksText(report), "Rows.\na, b, c and 1 more: Gaps.\ne: Table.");
    }
};

QTEST_MAIN(BatchesWindowTest)
#include "batches_window_test.moc"

#include "job/job_file.h"
#include "profiles/profiles.h"
#include "shell/job_view.h"
#include "window/stock_desk.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTableView>
#include <QTreeView>

using namespace mergedesk;
using namespace mergedesk::test;

// What keeps a job from writing to the wrong place, and a user's edits from being lost.
class JobGuardsTest : public QObject {
    Q_OBJECT

    static ConnectionSpec inProduction(const TestDatabase& database)
    {
        ConnectionSpec spec = database.spec();
        spec.production = true;
        return spec;
    }

    static bool showsRedBar(const Driver& driver)
    {
        return std::ranges::any_of(driver.window().currentJob()->findChildren<QWidget*>("bar"), [](const QWidget* bar) {
            return bar->isVisible() && bar->property("production").toBool();
        });
    }

    static void editCell(const Driver& driver, const QModelIndex& index, const QString& text)
    {
        driver.clickCell("results", index);
        auto& grid = driver.widget<QTableView>("results");
        QTest::keyClick(&grid, Qt::Key_F2);
        QVERIFY(grid.indexWidget(index));
        QTest::keyClicks(grid.indexWidget(index), text);
        QTest::keyClick(grid.indexWidget(index), Qt::Key_Return);
        QCoreApplication::processEvents();
    }

    static QStringList manyTables(int count)
    {
        QStringList statements;
        for (int table = 1; table <= count; ++table) {
            statements << QString("CREATE TABLE t%1 (id integer PRIMARY KEY, name text)").arg(table)
                       << QString("INSERT INTO t%1 VALUES (1, 'a'), (2, 'b'), (3, 'c')").arg(table);
        }
        return statements;
    }

    static QString manyTableJob(const Home& home, int count)
    {
        Job job;
        for (int table = 1; table <= count; ++table) {
            const TableName name{.name = "t" + QString::number(table)};
            job.steps.push_back({.source = {.connection = "from", .table = name},
                                 .target = {"live", name},
                                 .remove = {.enabled = true}});
        }
        return home.write("many.mergedesk", jobJson(job));
    }

private slots:
    void theMarksTravelWithTheJobAndItsUndo()
    {
        const TestDatabase from(server("sqlite"), manyTables(1) + QStringList{"DELETE FROM t1 WHERE id = 3"});
        TestDatabase live(server("postgresql"), manyTables(1));
        QByteArray saved;
        {
            const Home home;
            ConnectionSpec source = from.spec();
            source.readOnly = true;
            Home::saveAs("from", source);
            Home::saveAs("live", inProduction(live));
            const Driver driver(manyTableJob(home, 1));
            driver.awaitText("sql", "t1");
            driver.trigger("save");
            QTRY_VERIFY(loadJob(home.path("many.mergedesk")).connections.value("live").production);
            saved = home.read("many.mergedesk");
        }
        QVERIFY(parseJob(saved).connections.value("from").readOnly);

        const Home elsewhere;
        // Both homes are in one folder, so the job's relative path holds.
        const Driver driver(elsewhere.write("many.mergedesk", saved));
        QTRY_VERIFY(showsRedBar(driver));
        driver.trigger("jobSettings");
        QCOMPARE(driver.rows("connections/grid", {"Name", "Marks"}),
                 QStringList({"from|Read-only", "live|Production"}));
        driver.photograph("marks");
        driver.dismiss();
        driver.compare();
        driver.click("execute");
        QVERIFY(!driver.widget("accept").isEnabled());
        driver.type("typedName", "t1");
        driver.accept();
        driver.awaitText("status", "Committed");
        QCOMPARE(live.rows("t1"), QStringList({"1|a", "2|b"}));

        driver.openUndo();
        QVERIFY(showsRedBar(driver));
        driver.click("execute");
        QCOMPARE(driver.text("accept"), "Execute in production");
    }

    void anOldAddressIsNotUsedUnasked_data()
    {
        QTest::addColumn<bool>("keepsOwn");
        QTest::newRow("the saved connection") << false;
        QTest::newRow("the job's URL") << true;
    }
    void anOldAddressIsNotUsedUnasked()
    {
        QFETCH(bool, keepsOwn);
        const TestDatabase from(server("sqlite"), manyTables(1) + QStringList{"UPDATE t1 SET name = 'new'"});
        TestDatabase former(server("postgresql"), manyTables(1));
        TestDatabase present(server("postgresql"), manyTables(1));
        const Home home;
        Home::saveAs("from", from.spec());
        Home::saveAs("live", inProduction(present));
        Job job = loadJob(manyTableJob(home, 1));
        job.connections["live"] = {former.url()};
        const Driver driver(home.write("many.mergedesk", jobJson(job)));
        driver.awaitText("conflict", former.spec().database);
        QVERIFY(driver.text("conflict").contains(present.spec().database));
        QCOMPARE(driver.widget<QTreeView>("connectionTree").model()->rowCount(), 2);
        driver.photograph("conflict");
        driver.compare();
        QVERIFY(!driver.widget("execute").isEnabled());

        driver.click(keepsOwn ? "keepOwnConnection" : "conflictRemedy");
        QVERIFY(!driver.shows("conflict"));
        QCOMPARE(driver.step().target.connection, keepsOwn ? "live2" : "live");
        QVERIFY(showsRedBar(driver));
        driver.compare();
        driver.execute();
        QCOMPARE(former.rows("t1").first(), keepsOwn ? "1|new" : "1|a");
        QCOMPARE(present.rows("t1").first(), keepsOwn ? "1|a" : "1|new");
    }

    void aSavedJobFollowsAConnectionThatAnotherProgramMoves()
    {
        StockDesk desk("1,bolt,11\n");
        const TestDatabase other(server("postgresql"), {});
        const JobView& view = *desk.driver.window().currentJob();
        desk.driver.awaitText("sql", "stock");
        desk.driver.trigger("save");
        QTRY_VERIFY(loadJob(desk.home.path("job.mergedesk")).connections.contains("db"));
        QCoreApplication::processEvents();
        QVERIFY(!view.hasUnsavedEdits());
        Home::saveAs("db", other.spec());
        emit qGuiApp->applicationStateChanged(Qt::ApplicationActive);
        QTRY_VERIFY(view.hasUnsavedEdits());
        desk.driver.trigger("save");
        QTRY_COMPARE(loadJob(desk.home.path("job.mergedesk")).connections.value("db").url, other.spec().url());
    }

    void anEditDoesNotUndoAnotherProgramsEditOfAConnection()
    {
        StockDesk desk("1,bolt,11\n");
        const Driver& driver = desk.driver;
        driver.clickCell("connectionTree", driver.cell("connectionTree", 0, "db"));
        emit driver.widget("connectionTree").customContextMenuRequested({});
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QTest::keyClick(menu, Qt::Key_E);
        driver.click("readOnly");
        Home::saveAs("db", inProduction(desk.database));
        driver.click("accept");
        driver.awaitText("connectionResult", "Another program");
        QVERIFY(savedConnections().at(0).production && !savedConnections().at(0).readOnly);
    }

    void saveAsksBeforeItReplacesAChangedFile()
    {
        StockDesk desk("1,bolt,11\n");
        const Driver& driver = desk.driver;
        const QString path = desk.home.path("job.mergedesk");
        const auto changeOutside = [&](const QString& zone) {
            Job job = loadJob(path);
            job.timeZone = zone;
            saveJob(job, path);
        };
        changeOutside("Europe/Oslo");
        driver.click("update");
        driver.trigger("save");
        QVERIFY(driver.question().contains("has changed on disk"));
        driver.photograph("changed-on-disk");
        const auto& label = driver.widget<QLabel>("qt_msgbox_label");
        QVERIFY(label.wordWrap() || label.width() >= label.sizeHint().width());
        driver.answer("Reload");
        QTRY_COMPARE(driver.job().timeZone, "Europe/Oslo");
        QVERIFY(driver.step().update.enabled && loadJob(path).steps[0].update.enabled);
        driver.trigger("undo");
        QVERIFY(!driver.step().update.enabled);

        changeOutside("Asia/Tokyo");
        driver.trigger("save");
        driver.answer("Cancel");
        QCOMPARE(loadJob(path).timeZone, "Asia/Tokyo");
        driver.trigger("save");
        driver.answer("Overwrite");
        QTRY_VERIFY(!driver.window().currentJob()->hasUnsavedEdits());
        QVERIFY(!loadJob(path).steps[0].update.enabled);
        // Its own save is no change from outside.
        driver.click("update");
        driver.trigger("save");
        QTRY_VERIFY(loadJob(path).steps[0].update.enabled);
    }

    void restoredEditsKnowTheFileThatTheyBeganFrom_data()
    {
        QTest::addColumn<bool>("changes");
        QTest::newRow("changed meanwhile") << true;
        QTest::newRow("as it was") << false;
    }
    void restoredEditsKnowTheFileThatTheyBeganFrom()
    {
        QFETCH(bool, changes);
        const Home home;
        {
            const Driver driver(home.write("job.mergedesk", R"({"format": 1, "steps": [{"type": "merge"}]})"));
            driver.openPage("Options");
            driver.type("name", "nightly");
            driver.window().close();
            QTRY_VERIFY(!driver.window().isVisible());
        }
        if (changes)
            home.write("job.mergedesk", R"({"format": 1, "lockTimeout": 7, "steps": [{"type": "merge"}]})");
        const Driver driver;
        driver.window().restoreTabs();
        driver.trigger("save");
        if (changes)
            QVERIFY(driver.question().contains("has changed on disk"));
        QTRY_COMPARE(home.read("job.mergedesk").contains("nightly"), !changes);
    }

    void theConfirmationLeadsWithTotalsAndDeletes()
    {
        constexpr int tables = 40;
        QStringList changes{"DELETE FROM t39 WHERE id = 1", "DELETE FROM t40 WHERE id = 1",
                            "INSERT INTO t40 VALUES (4, 'd')"};
        for (int table = 10; table < 30; ++table)
            changes << QString("UPDATE t%1 SET name = 'new'").arg(table);
        const TestDatabase from(server("sqlite"), manyTables(tables) + changes);
        // Each table with a trigger brings a notice.
        QStringList triggers;
        for (int table = 10; table < 30; ++table)
            triggers << QString("CREATE TRIGGER on%1 AFTER UPDATE ON t%1 BEGIN SELECT 1; END").arg(table);
        const TestDatabase live(server("sqlite"), manyTables(tables) + triggers);
        const Home home;
        Home::saveAs("from", from.spec());
        Home::saveAs("live", inProduction(live));
        const Driver driver(manyTableJob(home, tables));
        driver.compare();
        driver.click("execute");
        driver.awaitText("totals", "To insert: 1");
        QCOMPARE(driver.text("totals").simplified(), "+ To insert: 1 ~ To update: 60 − To delete: 2");
        QCOMPARE(driver.text("deletes"), "Rows will be deleted from t40 (1), t39 (1).");
        const QStringList rows = driver.rows("approvedCounts", {"Target", "− To delete"});
        QCOMPARE(rows.size(), 22);
        QCOMPARE(rows.mid(0, 3), QStringList({"t40|1", "t39|1", "t10|0"}));
        driver.photograph("many-confirmation");
        // A title bar and a panel take the rest of 768 pixels.
        QVERIFY(QApplication::activeModalWidget()->height() <= 690);
        QVERIFY(QApplication::activeModalWidget()->width() <= 1366);
    }

    void changingTheTargetOfManyStepsAsks()
    {
        const TestDatabase from(server("sqlite"), manyTables(3));
        const TestDatabase live(server("sqlite"), manyTables(3));
        const TestDatabase trial(server("sqlite"), manyTables(3));
        const Home home;
        Home::saveAs("from", from.spec());
        Home::saveAs("live", inProduction(live));
        Home::saveAs("trial", trial.spec());
        const Driver driver(manyTableJob(home, 3));
        const auto targets = [&] {
            QStringList all;
            for (const Step& step : driver.job().steps)
                all << step.target.connection + u'.' + step.target.table.name;
            return all.join(u' ');
        };
        driver.choose("target/connection", "trial");
        QVERIFY(driver.question().contains("all 3 steps"));
        driver.photograph("retarget");
        driver.answer("Cancel");
        QCOMPARE(driver.text("target/connection"), "live");

        driver.choose("target/connection", "trial");
        driver.answer("Only this step");
        QTRY_COMPARE(targets(), "trial.t1 live.t2 live.t3");
        QVERIFY(showsRedBar(driver) && driver.shows("otherSteps"));
        driver.photograph("other-steps");

        driver.trigger("undo");
        driver.choose("target/connection", "trial");
        driver.answer("All steps");
        QTRY_COMPARE(targets(), "trial.t1 trial.t2 trial.t3");
        QVERIFY(!showsRedBar(driver));
    }

    void changingTheSchemaOfManyStepsAsks()
    {
        const TestDatabase live(server("postgresql"), manyTables(2) + QStringList{"CREATE SCHEMA archive"});
        const Home home;
        Home::saveAs("from", live.spec());
        Home::saveAs("live", live.spec());
        const Driver driver(manyTableJob(home, 2));
        driver.choose("target/schema", "archive");
        driver.answer("All steps");
        QTRY_COMPARE(driver.job().steps[1].target.table.display(), "archive.t2");
        QVERIFY(!QApplication::activeModalWidget());
        driver.type("target/table", "other");
        QCOMPARE(driver.job().steps[0].target.table.display(), "archive.other");
        QCOMPARE(driver.job().steps[1].target.table.display(), "archive.t2");
    }

    void anEditedLookupResultIsWritten_data() { addServerRows(); }
    void anEditedLookupResultIsWritten()
    {
        QFETCH(Server, server);
        TestDatabase database(server,
                              {"CREATE TABLE maker (id integer PRIMARY KEY, name varchar(9), city varchar(9))",
                               "INSERT INTO maker VALUES (1, 'Acme', 'Oslo'), (2, 'Bolt', 'Rome')",
                               "CREATE TABLE part (id integer PRIMARY KEY, maker_id integer, town varchar(9))"});
        const Home home;
        Home::saveAs("db", database.spec());
        home.write("parts.csv", "id,maker\n7,Bolt\n8,Acmee\n");
        // The second lookup starts from the first one's result. No column takes "label".
        const Driver driver(home.write("job.mergedesk", R"({"steps": [{"source": {"file": "parts.csv"},
            "target": {"connection": "db", "table": "part"}, "lookups": [
            {"connection": "db", "table": "maker", "on": [{"column": "name", "field": "maker"}],
             "output": {"maker_id": "id", "label": "name"}},
            {"connection": "db", "table": "maker", "on": [{"column": "id", "field": "maker_id"}],
             "output": {"town": "city"}}]}]})"));
        const auto makerCell = [&] {
            return driver.cell("results", ResultsModel::FirstValueSection, "8")
                .siblingAtColumn(ResultsModel::FirstValueSection + 1);
        };
        driver.compare();
        editCell(driver, makerCell(), "one");
        driver.compare();
        QVERIFY(!driver.widget("execute").isEnabled());
        editCell(driver, makerCell(), "1");
        driver.compare();
        driver.awaitText("status", "2 to insert");
        driver.compare();
        driver.awaitText("status", "2 to insert");
        driver.execute();
        QCOMPARE(database.rows("part"), QStringList({"7|2|Rome", "8|1|Oslo"}));
    }

    void aReviewIsNotDiscardedUnasked()
    {
        StockDesk desk("1,bolt,11\n2,nut,8\n3,nail,100\n");
        const Driver& driver = desk.driver;
        const JobRunner& runner = driver.window().currentJob()->runner();
        const auto declines = [&] {
            QVERIFY(driver.question().startsWith("Discard your review"));
            // Enter gives the answer that loses nothing.
            QApplication::activeModalWidget()->activateWindow();
            QTRY_COMPARE(QApplication::activeWindow(), QApplication::activeModalWidget());
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
            QCoreApplication::processEvents();
            QVERIFY(!QApplication::activeModalWidget());
            QCOMPARE(runner.review().totals().rows, 1);
        };
        driver.compare();
        driver.clickCell("results", desk.at("1", ResultsModel::CheckboxSection));
        driver.compare();
        driver.click("discardReview");
        declines();
        driver.trigger("closeTab");
        declines();
        QVERIFY(!driver.window().close());
        declines();

        driver.openPage("Source");
        driver.click("source/trim");
        driver.click("compare");
        declines();
        driver.trigger("exportScript");
        QVERIFY(driver.question().contains("without your review"));
        driver.answer("Cancel");
        driver.trigger("undo");
        driver.compare();
        driver.awaitText("status", "1 to update");

        driver.click("discardReview");
        driver.answer("Discard and compare");
        driver.awaitText("status", "2 to update");
        driver.clickCell("results", desk.at("1", ResultsModel::CheckboxSection));
        QVERIFY(!driver.window().close());
        driver.answer("Discard and quit");
        QTRY_VERIFY(!driver.window().isVisible());
    }

    void setsWhatANullKeyMeans()
    {
        StockDesk desk("1,bolt,11\n");
        desk.driver.openPage("Matching");
        desk.driver.choose("nullKey", "Insert a new row");
        QCOMPARE(desk.driver.step().nullKey, NullKey::Insert);
        desk.driver.choose("nullKey", "Match the target row whose key is NULL");
        QCOMPARE(desk.driver.step().nullKey, NullKey::Match);
        desk.driver.photograph("null-key");
    }

    void offersOnlyWhereTablesInherit()
    {
        const TestDatabase live(server("postgresql"),
                                {"CREATE TABLE city (id int PRIMARY KEY)", "CREATE TABLE capital () INHERITS (city)"});
        const Home home;
        Home::saveAs("live", live.spec());
        Job job;
        job.steps.push_back(
            {.source = {.file = home.write("in.csv", "id\n1\n")}, .target = {"live", {.name = "city"}}});
        const Driver driver(home.write("city.mergedesk", jobJson(job)));
        driver.click("target/only");
        QVERIFY(driver.step().target.table.only);
        driver.photograph("only");
        driver.choose("target/table", "capital");
        QVERIFY(!driver.step().target.table.only);
        QVERIFY(!driver.shows("target/only"));
    }

    void twoWindowsKeepEachOthersPreferences()
    {
        const Home home;
        const Preferences start{.recentJobs = {"old"}};
        Preferences{.theme = Theme::Dark, .recentJobs = {"first", "old"}}.save(start);
        Preferences{.recentJobs = {"second", "old"}}.save(start);
        QCOMPARE(Preferences::load().theme, Theme::Dark);
        QCOMPARE(Preferences::load().recentJobs, QStringList({"second", "first", "old"}));
    }
};

QTEST_MAIN(JobGuardsTest)
#include "job_guards_test.moc"

#include "support/server_client.h"
#include "window/stock_desk.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTableView>

using namespace mergedesk;
using namespace mergedesk::test;

class ReviewWindowTest : public QObject {
    Q_OBJECT

private slots:
    void excludesRowsSinglyAndByFilter()
    {
        StockDesk desk("1,bolt,11\n2,nut,8\n4,tack,1\n5,pin,2\n6,pint,3\n");
        const Driver& driver = desk.driver;
        driver.compare();
        driver.clickCell("results", desk.at("1", ResultsModel::CheckboxSection));
        QVERIFY(!driver.widget("execute").isEnabled());
        driver.clickCell("results", desk.at("3", ResultsModel::OutcomeSection));
        QTest::keyClick(&driver.widget("results"), Qt::Key_Space);
        driver.type("search", "PIN");
        QTRY_COMPARE(driver.rows("results", {"id"}), QStringList({"5", "6"}));
        driver.trigger("excludeShown");
        driver.awaitText("status", "excluded: 4");
        driver.type("search", "");
        driver.photograph("excluded");
        driver.compare();
        driver.awaitText("status", "1 to insert, 1 to update, 0 to delete");
        driver.clickCell("results", desk.at("6", ResultsModel::CheckboxSection));
        driver.compare();
        driver.execute();
        QCOMPARE(desk.database.rows("stock"),
                 QStringList({"1|bolt|10", "2|nut|8", "3|nail|100", "4|tack|1", "6|pint|3"}));
    }

    void editsAValueAndChecksAgain()
    {
        StockDesk desk("1,bolt,10\n2,nut,9\n3,nail,100\n4,tack,many\n");
        const Driver& driver = desk.driver;
        driver.compare();
        driver.awaitText("status", "exclude them");
        driver.awaitText("statusRemedy", "Exclude failed rows");
        driver.cell("summary", 0, "✕ 1  amount: \"many\" is not a number");
        const QModelIndex amount = desk.at("4", ResultsModel::FirstValueSection + 2);
        driver.clickCell("results", amount);
        auto& grid = driver.widget<QTableView>("results");
        QTest::keyClick(&grid, Qt::Key_F2);
        QVERIFY(grid.indexWidget(amount));
        QTest::keyClicks(grid.indexWidget(amount), "12");
        QTest::keyClick(grid.indexWidget(amount), Qt::Key_Return);
        QTRY_COMPARE(driver.rows("results", {"amount"}), QStringList{"many → 12"});
        driver.photograph("edited");
        driver.compare();
        driver.execute();
        QCOMPARE(desk.database.rows("stock"), stockBefore + QStringList{"4|tack|12"});
    }

    void aScriptFollowsTheReview()
    {
        StockDesk desk("1,bolt,11\n2,nut,8\n4,tack,many\n5,pin,few\n");
        const Driver& driver = desk.driver;
        driver.compare();
        auto& grid = driver.widget<QTableView>("results");
        driver.clickCell("results", desk.at("4", ResultsModel::DetailsSection));
        QTest::keyClick(&grid, Qt::Key_F2);
        QCOMPARE(grid.currentIndex(), desk.at("4", ResultsModel::FirstValueSection + 2));
        QTest::keyClicks(grid.indexWidget(grid.currentIndex()), "12");
        QTest::keyClick(grid.indexWidget(grid.currentIndex()), Qt::Key_Return);
        driver.clickCell("results", desk.at("5", ResultsModel::CheckboxSection));
        driver.compare();
        driver.clickCell("results", desk.at("1", ResultsModel::CheckboxSection));
        desk.exportTo("exportScript", "merge.sql");

        driver.clickCell("results", desk.at("3", ResultsModel::CheckboxSection));
        driver.trigger("exportScript");
        driver.giveFile(desk.home.path("other.sql"));
        QVERIFY2(driver.question().contains("excludes a delete"), qPrintable(driver.question()));
        const CliResult ran = runInClient(desk.home, desk.database, desk.home.read("merge.sql"));
        QVERIFY2(ran.exitCode == 0, qPrintable(ran.out + ran.err));
        QCOMPARE(desk.database.rows("stock"), QStringList({"1|bolt|10", "2|nut|8", "4|tack|12"}));
    }

    void aRowThatChangedMeanwhileIsAConflict()
    {
        StockDesk desk("1,bolt,11\n2,nut,8\n3,nail,100\n");
        const Driver& driver = desk.driver;
        driver.compare();
        desk.database.execute({"UPDATE stock SET amount = 77 WHERE id = 2"});
        driver.execute();
        driver.awaitText("status", "Nothing was written");
        QTRY_COMPARE(driver.rows("results", {"id"}), QStringList{"2"});
        QVERIFY(driver.rows("results", {"Details"}).first().contains("Conflict"));
        QCOMPARE(desk.database.rows("stock"), QStringList({"1|bolt|10", "2|nut|77", "3|nail|100"}));
    }

    void sortsCountsAndCopies()
    {
        StockDesk desk("1,=1+1,10\n2,a|b,8\n3,nail,101\n4,tack,x\n5,pin,y\n");
        const Driver& driver = desk.driver;
        driver.compare();
        const auto choose = [&](const QString& line) { driver.clickCell("summary", driver.cell("summary", 0, line)); };
        choose("~ 2  amount");
        QTRY_COMPARE(driver.rows("results", {"id"}), QStringList({"2", "3"}));
        driver.cell("summary", 0, "✕ 2  Such as: amount: \"x\" is not a number");

        driver.click("show/updated");
        driver.clickCell("results", desk.at("1", ResultsModel::FirstValueSection + 2));
        driver.trigger("sortRows");
        QTRY_COMPARE(driver.rows("results", {"id"}), QStringList({"2", "1", "3"}));
        auto& grid = driver.widget<QTableView>("results");
        const int name = ResultsModel::FirstValueSection + 1;
        driver.clickCell("results", desk.at("2", name));
        driver.trigger("showValue");
        driver.awaitText("value", "Before:\nnut\n\nAfter:\na|b");
        driver.photograph("value");
        grid.selectionModel()->select({desk.at("2", name), desk.at("1", name + 1)},
                                      QItemSelectionModel::ClearAndSelect);
        QTest::keyClick(&grid, Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QApplication::clipboard()->text(), "a|b\t8\n'=1+1\t10\n");
        driver.trigger("copyCsv");
        QTRY_COMPARE(QApplication::clipboard()->text(), "name,amount\na|b,8\n'=1+1,10\n");
        driver.trigger("copyMarkdown");
        QTRY_COMPARE(QApplication::clipboard()->text(),
                     "| name | amount |\n| --- | --- |\n| a\\|b | 8 |\n| =1+1 | 10 |\n");
    }

    void findsTheOneChangeAmong300Columns()
    {
        QStringList names;
        for (int column = 1; column < 300; ++column)
            names << "c" + QString::number(column);
        const TestDatabase database(server("sqlite"),
                                    {"CREATE TABLE wide (id integer PRIMARY KEY, " + names.join(" text, ") + " text)",
                                     "INSERT INTO wide (id) VALUES (1)"});
        const Home home;
        Home::saveAs("db", database.spec());
        home.write("wide.csv", "id," + names.join(u',').toUtf8() + "\n1" + QByteArray(299, ',') + "new\n");
        const Driver driver(home.write("job.mergedesk", R"({"format": 1, "steps": [{"source": {"file": "wide.csv"},
            "target": {"connection": "db", "table": "wide"}}]})"));
        driver.compare();
        driver.clickCell("summary", driver.cell("summary", 0, "~ 1  c299"));
        auto& grid = driver.widget<QTableView>("results");
        const auto changed = [&] {
            return grid.visualRect(grid.model()->index(0, ResultsModel::FirstValueSection + 299));
        };
        QTRY_VERIFY(changed().isValid() && grid.viewport()->rect().contains(changed().center()));
        QVERIFY(grid.verticalHeader()->isVisible());
        QCOMPARE(grid.model()->headerData(0, Qt::Vertical), "~ 1");
        QCOMPARE(driver.window().size(), QSize(1280, 720));
        driver.photograph("wide");
    }

    void showsJsonAndBinaryValuesWhole()
    {
        const TestDatabase database(server("postgresql"),
                                    {"CREATE TABLE doc (id integer PRIMARY KEY, body json, raw bytea)",
                                     "INSERT INTO doc VALUES (1, '[1.50]', '\\x00ff')"});
        const Home home;
        Home::saveAs("db", database.spec());
        home.write("doc.csv", "id,body,raw\n1,\"{\"\"a\"\":[2,\"\"x,y\"\"]}\",\\x0a1f20\n");
        const Driver driver(home.write("job.mergedesk", R"({"format": 1, "steps": [{"source": {"file": "doc.csv"},
            "target": {"connection": "db", "table": "doc"}}]})"));
        driver.compare();
        driver.trigger("enlargeResults");
        QVERIFY(!driver.shows("mapping"));
        const QModelIndex id = driver.cell("results", ResultsModel::FirstValueSection, "1");
        driver.clickCell("results", id.siblingAtColumn(id.column() + 1));
        driver.trigger("showValue");
        QTRY_COMPARE(driver.text("value"),
                     "Before:\n[\n  1.50\n]\n\nAfter:\n{\n  \"a\": [\n    2,\n    \"x,y\"\n  ]\n}");
        driver.photograph("json");
        driver.clickCell("results", id.siblingAtColumn(id.column() + 2));
        QTRY_COMPARE(driver.text("value"), "Before:\n00 ff\n\nAfter:\n0a 1f 20");
        driver.trigger("goEditor");
        QVERIFY(driver.shows("mapping"));
    }

    void anExportSaysThatItIgnoresTheReview()
    {
        StockDesk desk("1,bolt,11\n2,nut,8\n3,nail,100\n");
        const Driver& driver = desk.driver;
        driver.compare();
        driver.clickCell("results", desk.at("1", ResultsModel::CheckboxSection));
        driver.compare();
        for (const char* action : {"exportBundle", "exportJob", "exportCommand"}) {
            driver.trigger(action);
            QVERIFY(driver.question().contains("the rows that you excluded"));
            driver.answer("Cancel");
        }
    }

    void opensABundle()
    {
        StockDesk desk("1,bolt,11\n2,nut,9\n3,nail,100\n");
        const Driver& driver = desk.driver;
        desk.exportTo("exportBundle", "pack.zip");
        QVERIFY(QFile::remove(desk.home.path("stock.csv")));
        desk.home.write("pack", "in the way");
        driver.window().openJob(desk.home.path("pack.zip"));
        driver.answer("Unpack and open");
        QTRY_COMPARE(driver.window().windowTitle(), "pack-2.mergedesk");
        QVERIFY(driver.step().source.file.startsWith(desk.home.path("pack-2/")));
        driver.compare();
        driver.execute();
        QCOMPARE(desk.database.rows("stock").first(), "1|bolt|11");
    }

    void exportsEachForm()
    {
        StockDesk desk("1,<b>,11\n2,nut,9\n3,nail,100\n");
        const Driver& driver = desk.driver;
        driver.compare();
        desk.exportTo("exportReport", "report.html");
        QVERIFY(desk.home.read("report.html").contains("&lt;b&gt;"));
        desk.exportTo("exportScript", "merge.sql");
        QVERIFY(desk.home.read("merge.sql").contains("'<b>'"));
        desk.exportTo("exportJob", "other.mergedesk");
        QCOMPARE(Workspace().cli({"run", desk.home.path("other.mergedesk"), "--dry-run"}).exitCode, 0);
        desk.exportTo("exportBundle", "bundle.zip");
        driver.trigger("exportCommand");
        driver.choose("shell", "cron");
        driver.photograph("command");
        driver.accept();
        QVERIFY(QApplication::clipboard()->text().startsWith("0 2 * * * "));
        QVERIFY(QApplication::clipboard()->text().contains(desk.home.path("job.mergedesk")));
        QCOMPARE(desk.database.rows("stock"), stockBefore);
        QVERIFY(QFile::remove(desk.home.path("stock.csv")));
        QCOMPARE(Workspace().cli({"run", desk.home.path("bundle.zip")}).exitCode, 0);
        QCOMPARE(desk.database.rows("stock").first(), "1|<b>|11");
    }

    void unsavedEditsComeBack_data()
    {
        QTest::addColumn<bool>("quits");
        QTest::newRow("after quitting") << true;
        QTest::newRow("after an end without warning") << false;
    }
    void unsavedEditsComeBack()
    {
        QFETCH(bool, quits);
        const Home home;
        {
            const Driver driver(home.write("job.mergedesk", R"({"format": 1, "steps": [{"type": "merge"}]})"));
            driver.openPage("Options");
            driver.type("name", "nightly");
            if (quits) {
                driver.window().close();
                QTRY_VERIFY(!driver.window().isVisible());
            }
            const QString tabs = "data/mergedesk/tabs/";
            const auto kept = [&] { return QDir(home.path(tabs)).entryList({"*.json"}); };
            QTRY_VERIFY(!kept().isEmpty() && home.read(tabs + kept().first()).contains("nightly"));
        }
        const Driver driver;
        driver.window().restoreTabs();
        QTRY_VERIFY(driver.window().currentJob());
        QCOMPARE(driver.step().name, "nightly");
        QVERIFY(!home.read("job.mergedesk").contains("nightly"));
    }
};

QTEST_MAIN(ReviewWindowTest)
#include "review_window_test.moc"

#include "window/driver.h"

#include "job/job_file.h"
#include "mapping/mapping_model.h"

#include <QTreeView>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

const QStringList customers{
    "CREATE TABLE customer (id integer PRIMARY KEY, name varchar(12) NOT NULL, city varchar(20))",
    "INSERT INTO customer VALUES (1, 'Ada L.', 'London'), (2, 'Grace', NULL), (3, 'Edsger', 'Austin')"};
const QStringList untouched{"1|Ada L.|London", "2|Grace|<null>", "3|Edsger|Austin"};

/// A job that merges people.csv into the saved connection "db", with more settings for its step.
QString customerJob(const Home& home, const QByteArray& rows, const QByteArray& settings = {})
{
    home.write("people.csv", "id,name,city\n" + rows);
    return home.write("job.mergedesk", R"({"format": 1, "steps": [{"type": "merge", "source": {"file": "people.csv"},
        "target": {"connection": "db", "table": "customer"})" +
                                           settings + "}]}");
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromANewConnectionToTheResults_data() { addServerRows(); }
    void goesFromANewConnectionToTheResults()
    {
        QFETCH(Server, server);
        TestDatabase database(server, customers);
        const Home home;
        const QString file = home.write("people.csv", "ID,Full Name,City\n1,Ada Lovelace,London\n2,Grace,\n"
                                                      "4,Barbara,\"\"\n5,A name that is too long,Paris\n");
        const Driver driver;
        driver.click("noConnectionsRemedy");
        driver.type("url", database.url());
        driver.type("name", "warehouse");
        driver.click("test");
        driver.awaitText("connectionResult", "Connected to");
        driver.photograph("connection-" + server.name);
        driver.accept();

        driver.drop(file, driver.reveal(database, "warehouse", "customer"));
        QTRY_COMPARE(driver.rows("mapping", {"Target", "Source"}),
                     QStringList({"id|ID", "name|not mapped", "city|City"}));
        const QModelIndex source =
            driver.cell("mapping", MappingModel::Target, "name").siblingAtColumn(MappingModel::Source);
        driver.clickCell("mapping", source);
        driver.photograph("source-list-" + server.name);
        driver.choose("sourceField", "Full Name");
        QTRY_COMPARE(driver.rows("mapping", {"Source", "Sample"}).value(1), "Full Name|Ada Lovelace");
        driver.awaitText("sql", "customer");
        QVERIFY(!driver.widget("execute").isEnabled());

        driver.compare();
        QTRY_COMPARE(driver.rows("results", {"Outcome", "Row"}), QStringList{"✕ Failed|4"});
        QVERIFY(driver.rows("results", {"Details"}).first().contains("A name that is too long"));
        QVERIFY(!driver.widget("execute").isEnabled());
        driver.photograph("failed-" + server.name);

        driver.click("statusRemedy");
        driver.awaitRun();
        QCOMPARE(database.rows("customer"), untouched);
        const QString previewed = driver.text("sql");
        driver.click("execute");
        QTRY_COMPARE(driver.rows("approvedCounts", {"+ To insert", "~ To update", "− To delete", "✕ Failed"}),
                     QStringList{"1|1|0|1"});
        QVERIFY(driver.rows("approvedCounts", {"Target"}).first().endsWith("customer"));
        driver.accept();
        driver.awaitText("status", "Committed");
        QCOMPARE(database.rows("customer"),
                 QStringList({"1|Ada Lovelace|London", "2|Grace|<null>", "3|Edsger|Austin", "4|Barbara|"}));
        QTRY_COMPARE(driver.rows("results", {"Outcome", "name", "city"}),
                     QStringList({"~ Updated|Ada L. → Ada Lovelace|London", "= Unchanged|Grace|NULL",
                                  "+ Inserted|Barbara|\"\"", "✕ Failed|A name that is too long|Paris"}));
        driver.photograph("committed-" + server.name);
        driver.click("show/matched");
        QTRY_COMPARE(driver.rows("results", {"id"}), QStringList({"1", "2"}));
        driver.click("show/messages");
        QVERIFY(driver.text("messages").contains(previewed));
        QVERIFY(driver.text("messages").contains("-- Every source row is staged and joined, since "));
        QVERIFY(!driver.widget("execute").isEnabled());

        // A script, which has no saved connections, runs what the window saved.
        driver.trigger("save");
        driver.giveFile(home.path("nightly"));
        QTRY_COMPARE(driver.window().windowTitle(), "nightly.mergedesk");
        const Job saved = loadJob(home.path("nightly.mergedesk"));
        QCOMPARE(saved.steps.at(0).source.file, "people.csv");
        QCOMPARE(saved.steps.at(0).target.definition.value().primaryKey, QStringList{"id"});
        database.execute({"DELETE FROM customer WHERE id = 4"});
        QCOMPARE(Workspace().cli({"run", home.path("nightly.mergedesk")}).exitCode, 3);
        QVERIFY(database.rows("customer").contains("4|Barbara|"));
    }

    void mergesAQueryWithFiltersAndASoftDelete_data() { addServerRows(); }
    void mergesAQueryWithFiltersAndASoftDelete()
    {
        QFETCH(Server, server);
        TestDatabase database(server,
                              customers + QStringList{"CREATE TABLE staged (id integer, name varchar(12), age integer)",
                                                      "INSERT INTO staged VALUES (1, 'Ada', 1), (1, 'Augusta', 2), "
                                                      "(2, 'Hopper', 1), (7, 'Niklaus', 1), (8, 'Tony', 1)"});
        const Home home;
        Home::saveAs("db", database.spec());
        const Driver driver;
        driver.trigger("newJob");
        driver.photograph("new-job");
        driver.choose("target/connection", "db");
        driver.choose("target/table", "customer");
        driver.choose("source/connection", "db");
        driver.click("source/showQuery");
        driver.type("source/query", "SELECT id, name, age FROM staged WHERE id < 8");
        QTRY_COMPARE(driver.rows("source/rows", {"id"}).size(), 4);
        driver.photograph("query-" + server.name);
        driver.openPage("Matching");
        driver.choose("duplicates", "The last wins");
        driver.type("orderBy", "age");
        driver.openPage("Actions");
        driver.type("update/where", "target.id <> 2");
        driver.click("delete");
        driver.type("delete/where", "target.city <> 'gone'");
        driver.addRow("delete/set", {"city", "'gone'"});
        driver.awaitText("sql", "'gone'");
        driver.photograph("actions-" + server.name);
        driver.compare();
        driver.execute();
        driver.awaitText("status", "Committed");
        QCOMPARE(database.rows("customer"),
                 QStringList({"1|Augusta|London", "2|Grace|<null>", "3|Edsger|gone", "7|Niklaus|<null>"}));
    }

    void anEditMakesTheCompareStale()
    {
        TestDatabase database(server("sqlite"), customers);
        const Home home;
        Home::saveAs("db", database.spec());
        const Driver driver(customerJob(home, "4,Barbara,Boston\n"));
        driver.compare();
        QVERIFY(driver.widget("execute").isEnabled());
        driver.click("insert");
        QVERIFY(!driver.widget("execute").isEnabled());
        driver.awaitText("status", "Compare again");
        driver.trigger("undo");
        QVERIFY(driver.widget("execute").isEnabled());
    }

    void executeWritesTheRowsThatWereCompared()
    {
        TestDatabase database(server("sqlite"), customers);
        const Home home;
        Home::saveAs("db", database.spec());
        const Driver driver(customerJob(home, "4,Barbara,Boston\n"));
        driver.compare();
        home.write("people.csv", "id,name,city\n4,Barbara,Boston\n5,Tony,Oxford\n");
        driver.execute();
        driver.awaitText("status", "Committed");
        QCOMPARE(database.rows("customer"), untouched + QStringList{"4|Barbara|Boston"});
    }

    void aDeleteInProductionTakesTheTablesName()
    {
        TestDatabase database(server("postgresql"), customers);
        const Home home;
        ConnectionSpec spec = database.spec();
        spec.production = true;
        Home::saveAs("db", spec);
        const Driver driver(customerJob(home, "1,Ada L.,London\n2,Grace,\n", R"(, "delete": true)"));
        driver.reveal(database, "db", "customer");
        driver.compare();
        driver.click("execute");
        QVERIFY(!driver.widget("accept").isEnabled());
        driver.photograph("production");
        driver.type("typedName", "customer");
        driver.accept();
        driver.awaitText("status", "Committed");
        QTRY_COMPARE(driver.rows("results", {"Outcome", "name"}).value(2), "− Deleted|Edsger");
        QCOMPARE(database.rows("customer"), untouched.mid(0, 2));
    }

    void aReadOnlyConnectionIsComparedButNotWritten()
    {
        TestDatabase database(server("sqlite"), customers);
        const Home home;
        ConnectionSpec spec = database.spec();
        spec.readOnly = true;
        Home::saveAs("db", spec);
        const Driver driver(customerJob(home, "4,Barbara,Boston\n"));
        driver.compare();
        driver.awaitText("status", "read-only");
        QVERIFY(!driver.widget("execute").isEnabled());
    }

    void exportsTheRowsThatAreShown()
    {
        TestDatabase database(server("sqlite"), customers);
        const Home home;
        Home::saveAs("db", database.spec());
        const Driver driver(customerJob(home, "1,Ada,Boston\n4,Barbara,Boston\n5,Tony,Oxford\n"));
        driver.compare();
        driver.click("show/inserted");
        driver.type("search", "boston");
        driver.click("exportRows");
        driver.giveFile(home.path("new.jsonl"));
        driver.answer("OK");
        const QList<QJsonObject> lines = home.readJsonLines("new.jsonl");
        QCOMPARE(lines.size(), 1);
        QCOMPARE(lines[0]["original"]["name"], "Barbara");
    }

    void theTreeIsFilteredAndPreviewsATable()
    {
        TestDatabase database(server("postgresql"), customers + QStringList{"CREATE SCHEMA sales",
                                                                            "CREATE TABLE sales.invoice (id integer)"});
        const Home home;
        Home::saveAs("db", database.spec());
        const Driver driver;
        auto& tree = driver.widget<QTreeView>("connectionTree");
        tree.setCurrentIndex(driver.reveal(database, "db", "customer"));
        tree.expand(tree.currentIndex());
        QTest::keyClick(&tree, Qt::Key_Return);
        QTRY_COMPARE(driver.rows("tableRows", {"name", "city"}),
                     QStringList({"Ada L.|London", "Grace|NULL", "Edsger|Austin"}));
        driver.photograph("table");

        const auto found = [&](const QString& name) {
            return tree.model()->match(tree.model()->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchRecursive).size();
        };
        driver.type("connectionFilter", "INVO");
        QTRY_COMPARE(found("invoice"), 1);
        QCOMPARE(found("customer"), 0);
    }
};

QTEST_MAIN(MergeTest)
#include "window_merge_test.moc"

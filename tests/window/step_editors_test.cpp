#include "window/driver.h"

#include "bundle/bundle.h"
#include "mapping/mapping_model.h"

#include <QComboBox>
#include <QLineEdit>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// A window with a saved connection "db" to a small shop.
struct Shop {
    explicit Shop(const QString& kind = "sqlite")
        : database(server(kind), {"CREATE TABLE region (id integer PRIMARY KEY, code varchar(5))",
                                  "CREATE TABLE client (id integer PRIMARY KEY, name varchar(9), region_id integer "
                                  "REFERENCES region (id))",
                                  "INSERT INTO region VALUES (1, 'EU'), (2, 'US')",
                                  "INSERT INTO client VALUES (1, 'Ada', 1), (2, 'Grace', 2)"})
    {
        Home::saveAs("db", database.spec());
        driver.emplace();
    }

    const Driver& mergeIntoClients(const QByteArray& bytes, const QString& name = "in.csv")
    {
        driver->drop(home.write(name, bytes), driver->reveal(database, "db", "client"));
        return *driver;
    }

    QStringList run(const QString& table = "client")
    {
        driver->compare();
        driver->execute();
        driver->awaitText("status", "Committed");
        return database.rows(table);
    }

    TestDatabase database;
    Home home;
    std::optional<Driver> driver;
};

} // namespace

class StepEditorsTest : public QObject {
    Q_OBJECT

private slots:
    void theFilesPreviewFollowsItsSettings()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("Clients;\nid;name\n3;Ren\xe9\n");
        driver.awaitText("news", "Source > Encoding");
        driver.click("newsRemedy");
        driver.photograph("file-unreadable");
        driver.choose("source/encoding", "windows-1252");
        QTRY_COMPARE(driver.rows("source/rows", {"id", "name"}), QStringList{"3|René"});
        QCOMPARE(driver.text("source/separator"), "Semicolon (recognised)");
        QCOMPARE(driver.widget<QComboBox>("source/headerRow").lineEdit()->placeholderText(), "2 (recognised)");
        driver.awaitText("news", "Set Source > Header row");
        driver.photograph("file");
        driver.choose("source/headerRow", "None");
        QTRY_COMPARE(driver.rows("source/rows", {}).size(), 3);
        driver.trigger("undo");
        QVERIFY(shop.run().contains("3|René|<null>"));
    }

    void aWorkbookIsReadBySheetAndRange()
    {
        Shop shop;
        const auto sheet = [](const QString& name, const QByteArrayList& lines) {
            QByteArray rows;
            for (const QByteArray& line : lines)
                rows += "<row><c t='str'><v>" + line.split(',').join("</v></c><c t='str'><v>") + "</v></c></row>";
            return BundleEntry{name, {}, "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"};
        };
        const auto link = [](const QByteArray& type, const QByteArray& target) {
            return "<Relationship Id='" + target + "' Type='x/" + type + "' Target='" + target + "'/>";
        };
        writeBundle(
            shop.home.path("book.zip"),
            {{"_rels/.rels", {}, "<Relationships>" + link("officeDocument", "xl/book.xml") + "</Relationships>"},
             {"xl/_rels/book.xml.rels",
              {},
              "<Relationships>" + link("worksheet", "a") + link("worksheet", "b") + "</Relationships>"},
             {"xl/book.xml",
              {},
              "<workbook xmlns:r='r'><sheets><sheet name='Old' r:id='a'/><sheet name='New' "
              "r:id='b'/></sheets></workbook>"},
             sheet("xl/a", {"id,name", "7,Old"}),
             sheet("xl/b", {"id,name", "3,Edsger", "4,Barbara", "5,Tony"})});
        const Driver& driver = shop.mergeIntoClients(shop.home.read("book.zip"), "in.xlsx");
        driver.awaitText("news", "Source > Sheet");
        driver.openPage("Source");
        QTRY_COMPARE(driver.rows("source/rows", {"name"}), QStringList{"Old"});
        driver.choose("source/sheet", "New");
        QTRY_COMPARE(driver.rows("source/rows", {"name"}), QStringList({"Edsger", "Barbara", "Tony"}));
        driver.type("source/range", "A1:B3");
        QTRY_COMPARE(driver.rows("source/rows", {"name"}), QStringList({"Edsger", "Barbara"}));
        driver.photograph("workbook");
        QCOMPARE(shop.run(), QStringList({"1|Ada|1", "2|Grace|2", "3|Edsger|<null>", "4|Barbara|<null>"}));
    }

    void recordsAreFoundAtAPath()
    {
        Shop shop;
        const Driver& driver =
            shop.mergeIntoClients(R"({"old": [{"id": 8}], "new": [{"id": 3, "name": "Tony"}]})", "in.json");
        driver.openPage("Source");
        driver.type("source/path", "$.new");
        QTRY_COMPARE(driver.rows("source/rows", {"id", "name"}), QStringList{"3|Tony"});
    }

    void aColumnTakesAConstantAnExpressionOrAFit()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,name\n3,Barbara Liskov\n");
        const auto edit = [&](const QString& column) {
            driver.clickCell("mapping", driver.cell("mapping", MappingModel::Target, column));
            driver.trigger("editColumn");
        };
        driver.awaitText("sql", "INSERT");
        edit("name");
        driver.choose("fit", "Truncate it");
        driver.accept();
        edit("region_id");
        driver.choose("origin", "A constant");
        driver.choose("valueType", "Number");
        driver.type("value", "2");
        driver.accept();
        QVERIFY(shop.run().contains("3|Barbara L|2"));

        edit("region_id");
        driver.choose("origin", "An SQL expression");
        driver.type("expression", "source.id - 2");
        driver.photograph("column");
        driver.accept();
        driver.photograph("expression");
        QVERIFY(shop.run().contains("3|Barbara L|1"));
    }

    void aKeyTakesComparatorsOrACondition()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("low,high,name\n1,2,Both\n");
        driver.awaitText("problems", "id");
        driver.photograph("problems");
        driver.click("insert");
        driver.openPage("Matching");
        driver.addRow("key", {"id", "BETWEEN", "low", "high"});
        driver.choose("multipleMatches", "Update all of them");
        driver.photograph("comparators");
        QCOMPARE(shop.run(), QStringList({"1|Both|1", "2|Both|2"}));

        shop.home.write("in.csv", "low,high,name\n1,2,Last\n");
        driver.clickCell("key/grid", driver.cell("key/grid", 0, "id"));
        driver.click("removeRow");
        driver.type("condition", "id = $high");
        QCOMPARE(shop.run(), QStringList({"1|Both|1", "2|Last|2"}));
    }

    void flagsSayWhatToDo()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,name,op\n1,Ada,D\n3,Tony,new\n");
        driver.openPage("Matching");
        driver.click("operation");
        driver.choose("operation/field", "op");
        driver.type("operation/delete", "D");
        driver.openPage("Options");
        driver.type("commitSize", "1");
        driver.type("retries", "2");
        QCOMPARE(driver.step().commitSize, 1);
        QCOMPARE(driver.step().retries, 2);
        QCOMPARE(shop.run(), QStringList({"2|Grace|2", "3|Tony|<null>"}));
    }

    void aFieldNamesEachRowsTable()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,kind\n7,region\n8,client\n");
        driver.openPage("Options");
        driver.choose("target/tableFrom", "kind");
        QVERIFY(shop.run("region").contains("7|<null>"));
        QVERIFY(shop.database.rows("client").contains("8|<null>|<null>"));
    }

    void aLookupFillsAColumn()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,name,region\n3,Tony,US\n");
        driver.openPage("Lookups");
        driver.click("lookupsEmptyRemedy");
        driver.choose("lookup/connection", "db");
        driver.choose("lookup/table", "region");
        driver.addRow("lookup/on", {"code", "region"});
        driver.addRow("lookup/output", {"id", "region_id"});
        driver.photograph("lookup");
        driver.openPage("Mapping");
        QTRY_COMPARE(driver.rows("mapping", {"Target", "Sample"}).value(2), "region_id|2");
        QVERIFY(shop.run().contains("3|Tony|2"));
    }

    void stepsAreAddedMovedDisabledAndRemoved()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,name\n3,Tony\n");
        driver.trigger("addExecute");
        driver.click("statementsEmptyRemedy");
        driver.type("statement", "UPDATE client SET name = ${name}");
        driver.click("stepsUp");
        QCOMPARE(driver.job().steps.front().type, StepType::Execute);
        driver.click("compare");
        QVERIFY(!driver.widget("accept").isEnabled());
        driver.type("value/name", "O'Neil");
        driver.photograph("parameters");
        driver.accept();
        driver.awaitRun();
        driver.execute();
        QCOMPARE(shop.database.rows("client"), QStringList({"1|O'Neil|1", "2|O'Neil|2", "3|Tony|<null>"}));
        driver.awaitText("messages", "Rows: 2");
        driver.photograph("statements");

        shop.database.execute({"UPDATE client SET name = 'Ada' WHERE id = 1"});
        driver.openPage("Options");
        driver.choose("mode", "Disabled");
        QVERIFY(shop.run().contains("1|Ada|1"));
        driver.click("stepsRemove");
        QCOMPARE(driver.job().steps.size(), 1);
        QCOMPARE(driver.step().type, StepType::Merge);
    }

    void jobSettingsDeclareParameters()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,name\n1,Augusta\n2,Hopper\n");
        driver.awaitText("sql", "UPDATE");
        driver.trigger("jobSettings");
        driver.type("timeZone", "Europe/Berlin");
        driver.type("lockTimeout", "3");
        driver.addRow("parameters", {"last", {}, {}, "db", "SELECT max(id) FROM client"});
        driver.photograph("job-settings");
        driver.accept();
        QCOMPARE(driver.job().timeZone, "Europe/Berlin");
        QCOMPARE(driver.job().lockTimeout, 3);

        driver.openPage("Actions");
        driver.type("update/where", "target.i");
        QWidget& box = driver.widget("update/where");
        const auto complete = [&box] {
            box.setFocus();
            QTest::keyClick(&box, Qt::Key_Space, Qt::ControlModifier);
            QVERIFY(QApplication::activePopupWidget());
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        };
        complete();
        QTest::keyClicks(&box, " = ${");
        complete();
        QCOMPARE(driver.step().update.where, "target.id = ${last}");
        driver.awaitText("sql", " = 2");
        QCOMPARE(shop.run(), QStringList({"1|Ada|1", "2|Hopper|2"}));
    }

    void aMissingTargetIsCreatedOnRequest()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,zip\n1,00501\n");
        driver.type("target/table", "place");
        driver.click("noMappingRemedy");
        driver.choose("createKey", "id");
        driver.awaitText("createSql", "PRIMARY KEY");
        driver.photograph("create");
        QTest::keyClick(&driver.widget("createKey"), Qt::Key_Return);
        QVERIFY(driver.text("creation").startsWith("Nothing has run"));
        QVERIFY(!shop.database.dump().contains("place"));
        driver.type("createSql", driver.text("createSql") + "CREATE TABLE extra (id integer);");
        driver.accept();
        QTRY_COMPARE(driver.rows("mapping", {"Target"}), QStringList({"id", "zip"}));
        QVERIFY(shop.database.dump().contains("extra"));

        shop.home.write("in.csv", "id,zip,town\n1,00501,Holtsville\n");
        driver.trigger("createTarget");
        driver.awaitText("createSql", "town");
        driver.accept();
        QTRY_COMPARE(driver.rows("mapping", {"Target"}).size(), 3);
        QCOMPARE(shop.run("place"), QStringList{"1|00501|Holtsville"});
    }

    void aTemplateIsCopiedEditedAndRun()
    {
        Shop shop;
        const Driver& driver = shop.mergeIntoClients("id,name\n1,Augusta\n3,Tony\n");
        driver.awaitText("sql", "UPDATE");
        driver.openPage("Options");
        driver.click("editTemplates");
        driver.awaitText("templateSql", "UPDATE {{target}}");
        driver.click("templateListAdd");
        driver.type("templateName", "Shout");
        driver.type("templateSql", driver.text("templateSql").replace("{{set}}", "name = upper(source.name)"));
        driver.click("templateUsed");
        driver.photograph("templates");
        driver.accept();
        QCOMPARE(driver.job().templates.keys(), QStringList{"Shout"});
        QCOMPARE(shop.run(), QStringList({"1|AUGUSTA|1", "2|Grace|2"}));
    }

    void aLookupStepAndACompareStepWriteFiles()
    {
        Shop shop;
        const Driver& driver = *shop.driver;
        const auto readFile = [&](const QString& picker, const QString& name, const QByteArray& bytes) {
            driver.click(picker + "/file");
            driver.giveFile(shop.home.write(name, bytes));
        };
        driver.trigger("newJob");
        driver.trigger("addLookup");
        readFile("source", "codes.csv", "code\nUS\n");
        driver.type("output", shop.home.path("found.jsonl"));
        driver.openPage("Lookups");
        driver.click("lookupsAdd");
        driver.choose("lookup/connection", "db");
        driver.choose("lookup/table", "region");
        driver.addRow("lookup/on", {"code", "code"});

        driver.trigger("addCompare");
        readFile("source", "new.csv", "id,code\n1,EU\n2,USA\n");
        driver.choose("reference/connection", "db");
        driver.choose("reference/table", "region");
        driver.type("output", shop.home.path("flags.jsonl"));
        driver.addRow("key", {"id"});
        shop.run();
        QTRY_COMPARE(driver.rows("results", {"id", "flagfield"}), QStringList({"1|identical", "2|changed"}));
        driver.photograph("compare-step");
        driver.clickCell("stepCounts", driver.widget<QAbstractItemView>("stepCounts").model()->index(0, 0));
        QTRY_COMPARE(driver.rows("results", {"id", "code"}), QStringList{"2|US"});
        QCOMPARE(shop.home.readJsonLines("found.jsonl").value(0)["id"].toInt(), 2);
        QStringList flags;
        for (const QJsonObject& row : shop.home.readJsonLines("flags.jsonl"))
            flags << row["flagfield"].toString();
        flags.sort();
        QCOMPARE(flags, QStringList({"changed", "identical"}));
    }

    void aFolderIsPairedWithASchema()
    {
        Shop shop;
        const Driver& driver = *shop.driver;
        QDir(shop.home.path()).mkdir("in");
        shop.home.write("in/Client.csv", "id,name,region_id\n3,Tony,3\n");
        shop.home.write("in/notes.csv", "text\nhello\n");
        shop.home.write("in/region.csv", "id,code\n3,UK\n1,EEA\n");
        driver.trigger("newManyJob");
        driver.click("from/folder");
        driver.giveFile(shop.home.path("in"));
        driver.choose("into/connection", "db");
        QTRY_COMPARE(driver.rows("pairs", {"Source", "Target"}),
                     QStringList({"Client.csv|client", "region.csv|region", "notes.csv|notes"}));
        driver.photograph("pairing");
        driver.accept();
        QVERIFY(shop.run().contains("3|Tony|3"));
        QCOMPARE(driver.rows("stepCounts", {"Step", "+", "~"}), QStringList({"client|1|0", "region|1|1"}));
        driver.clickCell("stepCounts", driver.cell("stepCounts", 0, "region"));
        QTRY_COMPARE(driver.rows("results", {"code"}), QStringList({"UK", "EU → EEA"}));
        driver.photograph("many");
    }

    void aSchemaIsCopiedIntoAnEmptyOne()
    {
        Shop shop("postgresql");
        shop.database.execute(
            {"CREATE SCHEMA copy", "ALTER TABLE client ADD FOREIGN KEY (region_id) REFERENCES region"});
        const Driver& driver = *shop.driver;
        driver.trigger("newManyJob");
        driver.choose("from/connection", "db");
        driver.choose("into/connection", "db");
        driver.choose("into/schema", "copy");
        driver.awaitText("pairing", "Tables to merge: 2, of which new: 2");
        driver.click("accept");
        driver.awaitText("createSql", R"(REFERENCES "copy"."region")");
        driver.accept();
        shop.run();
        QCOMPARE(shop.database.query("SELECT * FROM copy.client ORDER BY id"), shop.database.rows("client"));
    }

    void mappingAUniqueColumnMakesItTheKey()
    {
        Shop shop;
        shop.database.execute({"CREATE UNIQUE INDEX by_name ON client (name)"});
        const Driver& driver = shop.mergeIntoClients("Kunde,Gebiet\nAda,2\n");
        driver.awaitText("news", "none of the wanted names");
        const QModelIndex source = driver.cell("mapping", 1, "name").siblingAtColumn(3);
        driver.widget<QAbstractItemView>("mapping").model()->setData(source, "Kunde");
        QTRY_COMPARE(driver.step().key, std::vector<KeyPart>{{.target = "name"}});
        QTRY_VERIFY(!driver.shows("news"));
    }

    void twoSchemasArePaired()
    {
        Shop shop("postgresql");
        shop.database.execute(
            {"CREATE SCHEMA copy", "CREATE TABLE copy.region (id integer PRIMARY KEY, code varchar(5))"});
        const Driver& driver = *shop.driver;
        driver.trigger("newManyJob");
        driver.choose("from/connection", "db");
        driver.choose("into/connection", "db");
        driver.choose("into/schema", "copy");
        driver.awaitText("pairing", "Tables to merge: 1");
        driver.accept();
        shop.run();
        QCOMPARE(shop.database.query("SELECT code FROM copy.region ORDER BY id"), QStringList({"EU", "US"}));
    }

    void aTableOf300ColumnsFitsTheWindow()
    {
        Shop shop;
        QStringList names;
        for (int column = 1; column < 300; ++column)
            names << "quite_a_long_column_name_" + QString::number(column);
        shop.database.execute({"CREATE TABLE wide (id integer PRIMARY KEY, " + names.join(" text, ") + " text)"});
        const Driver& driver = *shop.driver;
        const QString file =
            shop.home.write("wide.csv", ("id," + names.join(u',') + "\n1," + names.join(u',') + u'\n').toUtf8());
        driver.drop(file, driver.reveal(shop.database, "db", "wide"));
        driver.awaitText("sql", "name_299");
        driver.compare();
        driver.photograph("wide");
        driver.type("columnFilter", "name_299");
        auto& grid = driver.widget<QAbstractItemView>("mapping");
        QTRY_COMPARE(grid.indexAt({1, 1}).row(), 299);
        QVERIFY(grid.viewport()->rect().contains(grid.visualRect(grid.model()->index(299, MappingModel::Update))));
        QCOMPARE(driver.window().size(), QSize(1280, 720));
    }
};

QTEST_MAIN(StepEditorsTest)
#include "step_editors_test.moc"

#include "window/driver.h"

#include "job/job_file.h"
#include "outcomes/results_model.h"
#include "shell/job_view.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>
#include <sys/resource.h>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

const QStringList itemTable{"CREATE TABLE item (id integer PRIMARY KEY, name varchar(20))"};

QString itemJob(const Home& home, const QString& url, const QByteArray& source = R"({"file": "items.csv"})",
                const QByteArray& parameters = "{}")
{
    home.write("items.csv", "id,name\n1,bolt\n");
    const QByteArray target = R"({"connection": "shop", "table": "item", "definition": {"primaryKey": ["id"], )"
                              R"("columns": [{"name": "id", "type": "integer", "nullable": false}, )"
                              R"j({"name": "name", "type": "varchar(20)"}]}})j";
    return home.write("items.mergedesk", R"({"format": 1, "connections": {"shop": ")" + url.toUtf8() +
                                             R"("}, "parameters": )" + parameters +
                                             R"(, "steps": [{"type": "merge", "source": )" + source +
                                             R"(, "target": )" + target + "}]}");
}

} // namespace

class OpenAndSaveTest : public QObject {
    Q_OBJECT

private slots:
    void aServerThatOnlyTheFileNamesIsLeftAlone()
    {
        QTcpServer listener;
        QVERIFY(listener.listen(QHostAddress::LocalHost));
        int calls = 0;
        connect(&listener, &QTcpServer::newConnection, this, [&] {
            ++calls;
            delete listener.nextPendingConnection();
        });
        const Home home;
        const Driver driver(
            itemJob(home, "postgresql://etl@127.0.0.1:" + QString::number(listener.serverPort()) + "/shop"));
        driver.awaitText("sql", "MERGE INTO");
        driver.awaitText("news", "127.0.0.1");
        driver.cell("connectionTree", 0, "shop");
        QTRY_COMPARE(driver.rows("mapping", {"Sample"}), QStringList({"1", "bolt"}));
        driver.photograph("untrusted");
        QCOMPARE(calls, 0);

        // The server hangs up, so the saved definition goes on standing in for it.
        driver.click("newsRemedy");
        driver.awaitText("news", "as the job last saw it");
        driver.awaitText("sql", "MERGE INTO");
        driver.photograph("offline");
        QVERIFY(calls > 0);
    }

    void itsSqlRunsOnlyWhenAsked_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QByteArray>("parameters");
        QTest::newRow("query") << QByteArray(R"j({"connection": "shop", "query": "SELECT trap() AS id"})j")
                               << QByteArray("{}");
        QTest::newRow("where") << QByteArray(R"j({"connection": "shop", "table": "item", "where": "trap() = 1"})j")
                               << QByteArray("{}");
        QTest::newRow("parameter") << QByteArray(R"({"file": "items${n}.csv"})")
                                   << QByteArray(R"j({"n": {"connection": "shop", "query": "SELECT trap()"}})j");
    }
    void itsSqlRunsOnlyWhenAsked()
    {
        QFETCH(QByteArray, source);
        QFETCH(QByteArray, parameters);
        TestDatabase database(server("postgresql"),
                              itemTable + QStringList{"INSERT INTO item VALUES (1, 'nut')",
                                                      "CREATE FUNCTION trap() RETURNS integer LANGUAGE plpgsql AS "
                                                      "'BEGIN RAISE EXCEPTION ''it was run''; END'"});
        const Home home;
        Home::saveAs("shop", database.spec());
        const Driver driver(itemJob(home, database.url(), source, parameters));
        driver.awaitText("news", "SQL of its own");
        driver.openPage("Source");
        driver.awaitText("source/rowsMessageTitle", "Not read yet");
        driver.click("newsRemedy");
        driver.awaitText("source/rowsMessage", "it was run");
    }

    void noPageOrRestoredTabActsForTheFile()
    {
        QTcpServer listener;
        QVERIFY(listener.listen(QHostAddress::LocalHost));
        TestDatabase database(server("postgresql"), itemTable);
        // A query of the file's would wait for this lock, where it can be seen.
        database.query("SELECT 1 FROM pg_advisory_lock(7)");
        const QString waiters = "SELECT count(*) FROM pg_locks WHERE NOT granted AND database = "
                                "(SELECT oid FROM pg_database WHERE datname = current_database())";
        const Home home;
        Home::saveAs("db", database.spec());
        // The file gives a saved connection's name to a server of its own.
        Home::saveAs("shop", database.spec());
        QFile theirs(MERGEDESK_SOURCE_DIR "/tests/window/foreign.mergedesk");
        QVERIFY(theirs.open(QIODevice::ReadOnly));
        const QString path =
            home.write("theirs.mergedesk", theirs.readAll()
                                               .replace("PORT", QByteArray::number(listener.serverPort()))
                                               .replace("TRAP", "SELECT 1 AS id FROM pg_advisory_xact_lock(7)"));
        const auto lookAround = [&](const Driver& driver) {
            driver.awaitText("news", "has not been run");
            const std::vector<QStringList> pages{
                {"Mapping", "Source"}, {"Source", "Lookups"}, {"Source"}, {"Reference"}};
            for (int step = 3; step >= 0; --step) {
                driver.clickCell("steps", driver.widget<QAbstractItemView>("steps").model()->index(step, 0));
                for (const QString& page : pages.at(step))
                    driver.openPage(page);
            }
            driver.reveal(database, "db", "item");
            QCOMPARE(database.query(waiters), QStringList{"0"});
            QVERIFY(!listener.hasPendingConnections());
        };
        {
            const Driver driver(path);
            lookAround(driver);
            driver.openPage("Options");
            driver.type("name", "edited");
            driver.window().close();
            QTRY_VERIFY(!driver.window().isVisible());
        }
        // The edits still hold the SQL and the server, whatever has become of the file.
        home.write("theirs.mergedesk", R"({"format": 1, "steps": [{"type": "merge"}]})");
        const Driver driver;
        driver.window().restoreTabs();
        lookAround(driver);
        driver.click("keepOwnConnection");
        lookAround(driver);
        driver.click("newsRemedy");
        QTRY_VERIFY(database.query(waiters) != QStringList{"0"});
        QTRY_VERIFY(listener.hasPendingConnections());
        listener.close();
        delete listener.nextPendingConnection();
        database.query("SELECT pg_advisory_unlock(7)");
    }

    void driftIsShownUntilTheJobIsSaved()
    {
        TestDatabase database(server("sqlite"), itemTable + QStringList{"ALTER TABLE item ADD COLUMN colour text"});
        const Home home;
        const Driver driver(itemJob(home, database.url()));
        driver.awaitText("news", "colour");
        driver.photograph("drift");
        driver.trigger("save");
        QTRY_VERIFY(!driver.shows("news"));
        QCOMPARE(loadJob(home.path("items.mergedesk")).steps[0].target.definition.value().columns.size(), 3);
    }

    void savingKeepsEverySettingAndWhatPathsMean()
    {
        const Home home;
        const QString path = home.path("all.mergedesk");
        QVERIFY(QFile::copy(MERGEDESK_SOURCE_DIR "/tests/window/every_setting.mergedesk", path));
        Job expected = loadJob(path);
        const Driver driver(path);
        for (int step = 3; step >= 0; --step) {
            driver.clickCell("steps", driver.widget<QAbstractItemView>("steps").model()->index(step, 0));
            driver.openPage("Source");
            driver.openPage("Options");
        }
        QVERIFY(!driver.window().findChild<QAction*>("undo")->isEnabled());
        driver.type("name", "renamed");
        driver.trigger("save");
        expected.steps[0].name = "renamed";
        QTRY_COMPARE(jobJson(loadJob(path)), jobJson(expected));

        QDir(home.path()).mkdir("jobs");
        driver.trigger("saveAs");
        driver.giveFile(home.path("jobs/moved.mergedesk"));
        QTRY_COMPARE(driver.window().windowTitle(), "moved.mergedesk");
        expected.connections = {{"a", {"sqlite:../data/a.db"}},
                                {"b", {"postgresql://u@127.0.0.1/b?tlsCa=../certs/ca.pem"}}};
        expected.steps[0].source.file = "../in/a.csv";
        expected.steps[2].output = "../out/b.jsonl";
        expected.steps[3].reference.file = "../old.csv";
        expected.steps[3].output = "../flags.csv";
        QCOMPARE(jobJson(loadJob(home.path("jobs/moved.mergedesk"))), jobJson(expected));
    }

    void editsAreNotLostWithoutAQuestion()
    {
        TestDatabase database(server("sqlite"), itemTable);
        const Home home;
        const QString path = itemJob(home, database.url());
        const Driver driver(path);
        driver.click("update");
        driver.trigger("closeTab");
        driver.photograph("unsaved");
        driver.answer("Cancel");
        QVERIFY(driver.window().currentJob());
        driver.trigger("closeTab");
        driver.answer("Discard");
        QVERIFY(loadJob(path).steps[0].update.enabled);

        driver.photograph("recent");
        driver.click("recentJob");
        driver.click("update");
        // Quitting asks only where the edits cannot be kept for the next start.
        home.write("blocked", "");
        QDir(home.path("data/mergedesk/tabs")).removeRecursively();
        QDir().mkpath(home.path("data/mergedesk"));
        QVERIFY(QFile::rename(home.path("blocked"), home.path("data/mergedesk/tabs")));
        QVERIFY(!driver.window().close());
        driver.answer("Save");
        QTRY_VERIFY(!driver.window().isVisible());
        QVERIFY(!loadJob(path).steps[0].update.enabled);
    }

    void aBrokenFileIsExplained()
    {
        const Home home;
        const Driver driver;
        driver.window().openJob(home.write("bad.mergedesk", R"({"format": 1, "stepz": []})"));
        QVERIFY(driver.question().contains("stepz"));
        driver.answer("OK");
        QVERIFY(!driver.window().currentJob());
    }

    void aFullDiskKeepsTheOldFile()
    {
        TestDatabase database(server("sqlite"), itemTable);
        const Home home;
        const QString path = itemJob(home, database.url());
        // The limit must leave room for the screen's buffers, which are files too.
        constexpr rlim_t room = 1 << 20;
        Job job = loadJob(path);
        job.templates.insert("long", QString(room, u'x'));
        saveJob(job, path);
        const QByteArray saved = home.read("items.mergedesk");
        const Driver driver(path);
        driver.click("update");
        {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
            const rlimit full{room, usual.rlim_max};
            QVERIFY(std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &full) == 0);
            driver.trigger("save");
            QVERIFY(driver.question().startsWith("The job was not saved"));
        }
        driver.answer("OK");
        QCOMPARE(home.read("items.mergedesk"), saved);
        QCOMPARE(QDir(home.path()).entryList({"items.mergedesk*"}).size(), 1);
        QVERIFY(driver.window().currentJob()->hasUnsavedEdits());
        driver.trigger("save");
        QTRY_VERIFY(!loadJob(path).steps[0].update.enabled);
    }

    void markupInNamesAndValuesStaysText()
    {
        TestDatabase database(server("sqlite"),
                              {R"(CREATE TABLE "<b>t" (id integer PRIMARY KEY, "<b>c" varchar(5)))",
                               R"(INSERT INTO "<b>t" VALUES (1, '<b>o'), (2, ''), (3, '<b>g'), (4, ''))"});
        const Home home;
        ConnectionSpec spec = database.spec();
        spec.production = true;
        Home::saveAs("<b>db", spec);
        const Driver driver;
        driver.drop(home.write("<b>f.csv", "id,<b>c,<b>x\n1,<b>n,\n2,<b>value,\n4,,\n"),
                    driver.reveal(database, "<b>db", "<b>t"));
        driver.awaitText("sql", "<b>t");
        driver.click("delete");
        driver.clickCell("mapping", driver.cell("mapping", 1, "<b>c"));
        QTest::keyClick(&driver.widget("mapping"), Qt::Key_Return);
        driver.widget("origin");
        driver.audit();
        driver.dismiss();
        driver.openPage("Options");
        driver.type("name", "<b>step");
        driver.compare();
        QTRY_COMPARE(driver.rows("results", {"<b>c"}), QStringList{"<b>value"});
        driver.awaitText("status", "<b>step");
        QVERIFY(driver.cell("results", ResultsModel::FirstValueSection + 1, "<b>value")
                    .data(Qt::ToolTipRole)
                    .toString()
                    .contains("&lt;b&gt;value"));
        driver.audit();
        driver.click("statusRemedy");
        driver.click("execute");
        driver.type("typedName", "<b>t");
        driver.audit();
        driver.accept();
        driver.awaitText("status", "Committed");
        driver.trigger("save");
        driver.giveFile(home.path("<b>job"));
        QTRY_COMPARE(driver.window().windowTitle(), "<b>job.mergedesk");
        driver.trigger("history");
        driver.cell("runs", 2, "<b>db: <b>t");
        driver.audit();
        driver.click("openResults");
        driver.cell("results", ResultsModel::FirstValueSection + 1, "<b>n");
        driver.audit();
        driver.window().openJob(home.path("<b>none"));
        QVERIFY(driver.question().contains("<b>none"));
        driver.audit();
    }
};

QTEST_MAIN(OpenAndSaveTest)
#include "open_and_save_test.moc"

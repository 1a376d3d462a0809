#include "window/driver.h"

#include "profiles/profiles.h"

#include <QDirIterator>
#include <QMenu>
#include <QTreeView>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

void chooseFromTreeMenu(const Driver& driver, const QString& connection, const QString& start)
{
    auto& tree = driver.widget<QTreeView>("connectionTree");
    tree.setCurrentIndex(driver.cell("connectionTree", 0, connection));
    QContextMenuEvent event(QContextMenuEvent::Keyboard, {5, 5}, tree.mapToGlobal(QPoint(5, 5)));
    QApplication::sendEvent(&tree, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    for (QAction* action : menu->actions()) {
        if (action->text().remove(u'&').startsWith(start))
            menu->setActiveAction(action);
    }
    QTest::keyClick(menu, Qt::Key_Return);
}

} // namespace

// Saving a connection does not contact it, so the .invalid servers are never looked for.
class ConnectionFormTest : public QObject {
    Q_OBJECT

private slots:
    void aPastedUrlFillsTheForm_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QStringList>("boxes");
        const auto add = [](const char* name, const char* url, const QStringList& boxes) {
            QTest::newRow(name) << url << boxes;
        };
        add("postgresql", "postgresql://etl@db.invalid:6432/sales?tls=encrypt",
            {"scheme=PostgreSQL", "host=db.invalid", "port=6432", "database=sales", "user=etl"});
        add("mysql", "mysql://etl@db.invalid/sales?tlsCa=/etc/ca.pem", {"scheme=MySQL or MariaDB", "port="});
        add("sqlserver", "sqlserver://sa@db.invalid/sales?instance=EXPRESS", {"scheme=SQL Server", "instance=EXPRESS"});
        add("oracle", "oracle://hr@db.invalid/PDB1", {"scheme=Oracle", "database=PDB1"});
        add("snowflake", "snowflake://etl@acme.invalid/sales?role=LOADER&warehouse=WH",
            {"warehouse=WH", "role=LOADER"});
        add("odbc", "odbc:DSN=sales;UID=etl", {"scheme=ODBC", "database=DSN=sales;UID=etl"});
        add("sqlite", "sqlite:/srv/sales.db", {"scheme=SQLite", "database=/srv/sales.db"});
    }
    void aPastedUrlFillsTheForm()
    {
        QFETCH(QString, url);
        QFETCH(QStringList, boxes);
        const Home home;
        const Driver driver;
        driver.trigger("newConnection");
        driver.type("url", url);
        for (const QString& box : boxes)
            QTRY_COMPARE(driver.text(box.section(u'=', 0, 0)), box.section(u'=', 1));
        driver.type("name", "sales");
        driver.photograph(QString("form-") + QTest::currentDataTag());
        driver.accept();
        QCOMPARE(savedConnections().at(0).url(), url);
    }

    void isFilledByHandEditedAndRemoved()
    {
        const Home home;
        const Driver driver;
        driver.trigger("newConnection");
        driver.type("host", "db.invalid");
        driver.type("database", "sales");
        driver.click("production");
        driver.openPage("TLS");
        driver.type("tlsHost", "inner.invalid");
        driver.photograph("form-tls");
        driver.accept();
        QCOMPARE(savedConnections().at(0).url(), "postgresql://db.invalid/sales?tlsHost=inner.invalid");
        QVERIFY(savedConnections().at(0).production);

        chooseFromTreeMenu(driver, "sales", "Edit");
        driver.type("name", "renamed");
        driver.click("readOnly");
        driver.openPage("TLS");
        driver.choose("tls", "Off: plain text");
        driver.accept();
        QCOMPARE(savedConnections().size(), 1);
        QCOMPARE(savedConnections().at(0).url(), "postgresql://db.invalid/sales?tls=off");
        QVERIFY(savedConnections().at(0).readOnly);

        chooseFromTreeMenu(driver, "renamed", "Remove");
        driver.answer("Remove");
        QTRY_VERIFY(driver.shows("noConnections"));
        QVERIFY(savedConnections().empty());
    }

    void startsInItsFirstBoxAndSavesOnEnter()
    {
        const Home home;
        const Driver driver;
        driver.trigger("newConnection");
        QTRY_COMPARE(driver.widget("scheme").window()->focusWidget(), &driver.widget("scheme"));
        driver.widget("test").setFocus();
        driver.type("host", "db.invalid");
        QTest::keyClick(&driver.widget("host"), Qt::Key_Return);
        QTRY_COMPARE(savedConnections().size(), 1);
    }

    void doesNotReplaceAnotherOfTheSameName()
    {
        const Home home;
        Home::saveAs("sales", ConnectionSpec::parse("sqlite:/srv/first.db"));
        const Driver driver;
        driver.cell("connectionTree", 0, "sales");
        driver.trigger("newConnection");
        driver.type("url", "sqlite:" + home.path("sales.db"));
        driver.click("test");
        driver.awaitText("connectionResult", "sales.db");
        driver.click("accept");
        driver.awaitText("connectionResult", "already");
        QCOMPARE(savedConnections().at(0).database, "/srv/first.db");
    }

    void aPasswordIsAskedForOnce()
    {
        TestDatabase database(server("mariadb"), {"CREATE TABLE t (id integer PRIMARY KEY)"});
        ConnectionSpec spec = database.spec();
        spec.user = spec.database;
        const QString account = "'" + spec.user + "'@'127.0.0.1'";
        database.execute({"CREATE USER " + account + " IDENTIFIED BY 'right'",
                          "GRANT ALL ON " + spec.database + ".* TO " + account});
        const Home home;
        Home::saveAs("db", spec);
        const Driver driver;
        auto& tree = driver.widget<QTreeView>("connectionTree");
        tree.expand(driver.cell("connectionTree", 0, "db"));
        driver.type("password", "wrong");
        driver.accept();
        driver.type("password", "right");
        driver.photograph("password");
        driver.accept();
        driver.drop(home.write("t.csv", "id\n1\n"), driver.reveal(database, "db", "t"));
        driver.awaitText("sql", "INSERT");
        driver.compare();
        driver.execute();
        QCOMPARE(database.rows("t"), QStringList{"1"});
        database.execute({"DROP USER " + account});
    }

    void aPasswordReachesNoFile()
    {
        const Home home;
        const Driver driver;
        driver.trigger("newConnection");
        driver.type("url", "postgresql://etl:hunter2@db.invalid/sales");
        QCOMPARE(driver.text("password"), "hunter2");
        QCOMPARE(driver.text("url"), "postgresql://etl@db.invalid/sales");
        driver.accept();
        QVERIFY(driver.question().contains("not its password"));
        driver.answer("OK");
        int files = 0;
        for (QDirIterator each(home.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();
             ++files)
            QVERIFY(!home.read(QDir(home.path()).relativeFilePath(each.next())).contains("hunter2"));
        QVERIFY(files > 0);
    }
};

QTEST_MAIN(ConnectionFormTest)
#include "connection_form_test.moc"

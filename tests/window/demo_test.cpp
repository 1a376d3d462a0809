#include "window/driver.h"

#include "services/demo.h"

#include <QTreeView>

using namespace mergedesk;
using namespace mergedesk::test;

class DemoTest : public QObject {
    Q_OBJECT

private slots:
    void isOfferedAtTheFirstStart()
    {
        const Home home;
        const Driver driver;
        QTRY_COMPARE(driver.widget("tryDemo").property("tone"), "primary");
        driver.photograph("welcome");
        driver.click("tryDemo");
        driver.awaitText("sql", "INSERT INTO");
        driver.photograph("opened");
        driver.compare();
        driver.click("execute");
        driver.photograph("confirmation");
        driver.accept();
        driver.awaitText("status", "Committed");
        driver.photograph("committed");
        driver.trigger("history");
        driver.cell("runs", 3, "✓ Committed");
        driver.photograph("history");
    }

    void showsEveryOutcomeInASmallWindow()
    {
        const Home home;
        const Driver driver(writeDemo(home.path("demo")));
        driver.awaitText("sql", "INSERT INTO");
        driver.widget<QTreeView>("connectionTree")
            .expand(driver.cell("connectionTree", 0, driver.step().target.connection));
        driver.compare();
        for (const char* outcome : {"+ To insert", "~ To update", "= Unchanged", "✕ Failed"})
            QTRY_VERIFY(driver.rows("results", {"Outcome"}).contains(outcome));
        QCOMPARE(driver.window().size(), QSize(1280, 720));
        for (const char* page : {"Source", "Actions", "Matching", "Lookups", "Options", "Mapping"}) {
            driver.openPage(page);
            driver.photograph(QString("page-") + page);
        }
        QVERIFY(driver.window().minimumSizeHint().width() <= 1024);
        QVERIFY(driver.window().minimumSizeHint().height() <= 600);

        driver.window().resize(1360, 860);
        driver.widget("results").setFocus();
        driver.photograph("window");
        const QColor light = driver.window().grab().toImage().pixelColor(100, 500);
        driver.trigger("darkTheme");
        QTest::qWait(300);
        QVERIFY(driver.window().grab().toImage().pixelColor(100, 500).lightness() < light.lightness() / 2);
    }
};

QTEST_MAIN(DemoTest)
#include "demo_test.moc"

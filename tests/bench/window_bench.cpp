// Times the real window, on a display such as xvfb-run's. `window_bench [ROWS]` holds it against its targets on SQLite,
// and `window_bench --job FILE` compares and executes a job.
#include "window/driver.h"

#include "job/job_file.h"
#include "outcomes/results_model.h"
#include "shell/job_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QProcess>
#include <QTimer>
#include <QTreeView>
#include <QWindow>

#include <iostream>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// A target of 0 is none.
void printTiming(const QString& what, qint64 milliseconds, int target)
{
    const QString action =
        target == 0 ? QString() : (milliseconds <= target ? "within " : "OVER ") + QString::number(target);
    std::cout << qPrintable(what.leftJustified(44) + QString::number(milliseconds).rightJustified(7) + " ms  " + action)
              << '\n'
              << std::flush;
}

void spinUntil(const std::function<bool()>& done)
{
    constexpr int patience = 600'000;
    QElapsedTimer clock;
    QTimer waker;
    waker.start(1);
    for (clock.start(); !done(); QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
        if (clock.hasExpired(patience))
            throw Error(ErrorCode::Other, "The window never got there.");
    }
}

/// From the act until its result has been painted.
void timeAct(const QString& what, int target, const std::function<void()>& act, const std::function<bool()>& done)
{
    QElapsedTimer clock;
    clock.start();
    act();
    spinUntil(done);
    QCoreApplication::processEvents();
    printTiming(what, clock.elapsed(), target);
}

void timeRun(const Driver& driver, const QString& what, const std::function<void()>& start)
{
    const JobRunner& runner = driver.window().currentJob()->runner();
    const auto& model = *driver.window().findChild<ResultsModel*>();
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] { longest = std::max(longest, sinceTick.restart()); });
    ticker.start(1);
    sinceTick.start();
    timeAct(what, 0, start, [&] { return !runner.isRunning(); });
    if (!runner.report()->error.isEmpty())
        throw Error(ErrorCode::Other, runner.report()->error);
    timeAct(
        what + ": first page", 200, [] {}, [&] { return model.rowCount() > 0; });
    printTiming(what + ": longest stall", std::max(longest, sinceTick.elapsed()), 50);
}

void timeResults(int rows)
{
    const TestDatabase database(server("sqlite"),
                                {"CREATE TABLE item (id integer PRIMARY KEY, name text, amount integer)",
                                 "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " +
                                     QString::number(rows - rows / 10) +
                                     ") INSERT INTO item SELECT i, 'name ' || i, i % 10 FROM n"});
    const Home home;
    Home::saveAs("db", database.spec());
    QByteArray file = "id,name,amount\n";
    for (int id = 1; id <= rows; ++id)
        file += QByteArray::number(id) + ",name " + QByteArray::number(id) + ',' +
                (id % 1000 == 0 ? QByteArray("bad") : QByteArray::number(id % 10 == 1 ? 99 : id % 10)) + '\n';
    home.write("items.csv", file);
    const Driver driver(home.write("job.mergedesk", R"({"format": 1, "steps": [{"source": {"file": "items.csv"},
        "onError": "route", "target": {"connection": "db", "table": "item"}}]})"));
    driver.awaitText("sql", "INSERT INTO");
    auto& insert = driver.widget<QAbstractButton>("insert");
    timeAct(
        "SQL preview after an edit", 50, [&] { insert.click(); },
        [&] { return !driver.text("sql").contains("INSERT INTO"); });
    insert.click();

    JobRunner& runner = driver.window().currentJob()->runner();
    QString progress;
    const auto watching =
        QObject::connect(&runner, &JobRunner::progressed, [&](const QString& text) { progress = text; });
    runner.compare();
    spinUntil([&] { return progress.contains(u':') || !runner.isRunning(); });
    QObject::disconnect(watching);
    timeAct(
        "Cancel, while rows are read", 1000, [&] { runner.cancel(); }, [&] { return !runner.isRunning(); });
    timeRun(driver, "Compare", [&] { runner.compare(); });
    driver.photograph("many-rows");
    const auto shown = [&model = *driver.window().findChild<ResultsModel*>()] { return !model.isLoading(); };
    for (const QString filter : {"matched", "updated", "unchanged", "inserted", "deleted", "failed", "all"})
        timeAct(
            "Filter: " + filter, 200, [&] { driver.widget<QAbstractButton>("show/" + filter).click(); }, shown);
    const auto& summary = *driver.widget<QAbstractItemView>("summary").model();
    // A heading and a line for the failures, and the same for the changes.
    spinUntil([&] { return summary.rowCount() == 4; });
    for (const int line : {1, 3})
        timeAct(
            line == 1 ? "Filter: a cause of failure" : "Filter: a changed column", 200,
            [&] { driver.widget<QAbstractItemView>("summary").setCurrentIndex(summary.index(line, 0)); }, shown);
    driver.widget<QAbstractButton>("show/all").click();
    timeAct(
        "Search, which reads every row", 0, [&] { driver.widget<QLineEdit>("search").setText("name 77"); }, shown);
    driver.widget<QLineEdit>("search").clear();
    timeRun(driver, "Execute", [&] { runner.execute(); });
}

void timeJob(const QString& path)
{
    const Home home;
    const Job job = loadJob(path);
    for (const auto [name, connection] : job.connections.asKeyValueRange())
        Home::saveAs(name, ConnectionSpec::parse(connection.url));
    const Driver driver(path);
    JobRunner& runner = driver.window().currentJob()->runner();
    timeRun(driver, "Compare", [&] { runner.compare(); });
    timeRun(driver, "Execute", [&] { runner.execute(); });
}

/// Starts as the program does, and says so once the window is painted with its connections.
void startWindow()
{
    MainWindow window(Preferences::load());
    window.show();
    window.restoreTabs();
    const auto& tree = *window.findChild<QTreeView*>("connectionTree");
    spinUntil([&] { return window.windowHandle()->isExposed() && tree.model()->rowCount() > 0; });
    QCoreApplication::processEvents();
    std::cout << "ready\n" << std::flush;
}

void timeStartAndTables()
{
    constexpr int tables = 10'000;
    QStringList statements{"BEGIN"};
    for (int table = 0; table < tables; ++table)
        statements << "CREATE TABLE t" + QString::number(table) + " (id integer)";
    const TestDatabase database(server("sqlite"), statements << "COMMIT");
    const Home home;
    Home::saveAs("db", database.spec());
    QProcess child;
    timeAct(
        "Window ready, from the process's start", 500,
        [&] {
            child.start(QApplication::applicationFilePath(), {"--start"});
            if (!child.waitForReadyRead())
                throw Error(ErrorCode::Other, "The window did not start.");
        },
        [] { return true; });
    child.waitForFinished();
    const Driver driver;
    auto& tree = driver.widget<QTreeView>("connectionTree");
    const QPersistentModelIndex node = driver.cell("connectionTree", 0, "db");
    timeAct(
        "Listing 10,000 tables", 1000, [&] { tree.expand(node); },
        [&] { return tree.model()->rowCount(node) >= tables; });
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    try {
        if (QApplication::arguments().contains("--start")) {
            startWindow();
            Worker::finishAll();
            return 0;
        }
        if (QApplication::arguments().value(1) == u"--job") {
            timeJob(QApplication::arguments().value(2));
            return 0;
        }
        timeStartAndTables();
        timeResults(QApplication::arguments().value(1, "1000000").toInt());
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}

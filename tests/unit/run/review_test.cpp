#include "job/job_file.h"
#include "run/run.h"
#include "support/test_database.h"
#include "support/workspace.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

// Compares a file with a table, and then runs it as it was reviewed.
struct Desk {
    explicit Desk(const Server& server)
        : database(server, {"CREATE TABLE item (id int PRIMARY KEY, name varchar(5))",
                            "INSERT INTO item VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd'), (8, 'x'), (9, 'y')"})
    {
        environment.folder = workspace.path();
        environment.locate = [this](const QString&, const QString&) { return database.spec(); };
    }

    Report run(bool dryRun)
    {
        RunOptions options{.dryRun = dryRun, .keepRows = true};
        options.progress = progress;
        if (review.compared.rows)
            options.reviews[0] = review;
        Canceller canceller;
        Report report = runJob(job, environment, options, canceller);
        if (dryRun && report.steps.at(0).rows)
            review = {report.steps[0], report.steps[0].rows->excluded(), {}};
        return report;
    }

    std::int64_t idOfMissing(const QString& key) const
    {
        for (const ResultRow& row : review.compared.rows->page({Outcome::Deleted}, 0, 10)) {
            if (row.before.at(0, 0).value() == key)
                return row.id;
        }
        return 0;
    }

    TestDatabase database;
    Workspace workspace;
    Environment environment;
    Job job = parseJob(
        R"({"steps": [{"source": {"file": "in.csv"}, "delete": true, "target": {"connection": "db", "table": "item"}}]})");
    Review review;
    std::function<void(const Progress&)> progress;
};

QStringList outcomesOf(const Report& report)
{
    QStringList outcomes;
    report.steps.at(0).rows->forEach(OutcomeSet::all(), [&](const ResultRow& row) {
        if (row.row > 0)
            outcomes << (std::ranges::count(row.diagnostics, ErrorCode::Conflict, &Diagnostic::code) > 0
                             ? "conflict"
                             : QString(outcomeKey(row.outcome)));
    });
    return outcomes;
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeJustBeforeTheLocksIsAConflict_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<int>("commitSize");
        for (const char* name : {"postgresql", "mariadb", "mysql-8.4"}) {
            QTest::addRow("whole@%s", name) << server(name) << 0;
            QTest::addRow("batches@%s", name) << server(name) << 2;
        }
    }
    void aChangeJustBeforeTheLocksIsAConflict()
    {
        QFETCH(Server, server);
        QFETCH(int, commitSize);
        Desk desk(server);
        desk.job.steps[0].onError = OnError::Route;
        desk.job.steps[0].commitSize = commitSize;
        desk.workspace.write("in.csv", "id,name\n1,A\n2,B\n3,C\n4,d\n5,e\n");
        QVERIFY(desk.run(true).steps.at(0).locks.value(0).startsWith("Locks: the rows that"));
        desk.progress = [&, pending = true](const Progress& progress) mutable {
            if (progress.phase == Progress::Checking && std::exchange(pending, false))
                desk.database.execute({"UPDATE item SET name = 'mine' WHERE id IN (1, 8)",
                                       "DELETE FROM item WHERE id = 2", "INSERT INTO item VALUES (5, 'mine')"});
        };
        const Report report = desk.run(false);
        QCOMPARE(outcomesOf(report), (QStringList{"conflict", "conflict", "updated", "unchanged", "conflict"}));
        QCOMPARE(report.total().failed, 4);
        QCOMPARE(report.total().deleted, 1);
        QCOMPARE(desk.database.rows("item"), (QStringList{"1|mine", "3|C", "4|d", "5|mine", "8|mine"}));
    }

    void excludesRowsAndEditsValues_data() { addServerRows(); }
    void excludesRowsAndEditsValues()
    {
        QFETCH(Server, server);
        Desk desk(server);
        desk.workspace.write("in.csv", "id,name\n1,A\n2,B\n3,too long\n4,also too long\n5,e\n5,E\n");
        QCOMPARE(desk.run(true).exitCode, 1);
        desk.review.excluded = {2, 4, 6, desk.idOfMissing("9")};
        desk.review.edits[{3, 1}] = "C";

        const Report again = desk.run(true);
        QVERIFY2(again.exitCode == 0, qPrintable(again.error));
        QCOMPARE(outcomesOf(again), (QStringList{"updated", "skipped", "updated", "skipped", "inserted", "skipped"}));
        QCOMPARE(desk.review.excluded.size(), 4U);

        desk.workspace.write("in.csv", "id,name\n1,other\n");
        const Report executed = desk.run(false);
        QVERIFY2(executed.exitCode == 0, qPrintable(executed.error));
        QCOMPARE(desk.database.rows("item"), (QStringList{"1|A", "2|b", "3|C", "4|d", "5|e", "9|y"}));
    }

    void anExcludedRowCanBeIncludedAgain()
    {
        Desk desk(server("sqlite"));
        desk.workspace.write("in.csv", "id,name\n1,A\n2,b\n3,c\n4,d\n8,x\n");
        desk.run(true);
        desk.review.excluded = {1, desk.idOfMissing("9")};
        QCOMPARE(desk.run(true).total().merged(), 0);
        desk.review.excluded.clear();
        QCOMPARE(desk.run(true).total().merged(), 2);
        QCOMPARE(desk.run(false).exitCode, 0);
        QCOMPARE(desk.database.rows("item"), (QStringList{"1|A", "2|b", "3|c", "4|d", "8|x"}));
    }

    void aRowEditedToNameNoTableFails()
    {
        Desk desk(server("sqlite"));
        desk.job.steps[0].target.table = {};
        desk.job.steps[0].target.tableFrom = "into";
        desk.job.steps[0].remove.enabled = false;
        desk.workspace.write("in.csv", "into,id,name\nitem,1,A\nitem,5,e\n");
        QCOMPARE(outcomesOf(desk.run(true)), (QStringList{"updated", "inserted"}));
        desk.review.edits[{2, 0}] = "nowhere";
        QCOMPARE(outcomesOf(desk.run(true)), (QStringList{"updated", "failed"}));
    }

    void aTargetThatChangedIsAConflict_data() { addServerRows(); }
    void aTargetThatChangedIsAConflict()
    {
        QFETCH(Server, server);
        Desk desk(server);
        desk.job.steps[0].onError = OnError::Route;
        desk.workspace.write("in.csv", "id,name\n1,A\n2,B\n3,c\n4,D\n5,e\n");
        QCOMPARE(desk.run(true).exitCode, 0);
        desk.database.execute({"UPDATE item SET name = 'mine' WHERE id IN (2, 3, 8)", "DELETE FROM item WHERE id = 4",
                               "INSERT INTO item VALUES (5, 'mine'), (7, 'mine')"});

        const Report executed = desk.run(false);
        QCOMPARE(executed.exitCode, 3);
        QCOMPARE(outcomesOf(executed), (QStringList{"updated", "conflict", "conflict", "conflict", "conflict"}));
        QCOMPARE(executed.total().failed, 6);
        QCOMPARE(desk.database.rows("item"), (QStringList{"1|A", "2|mine", "3|mine", "5|mine", "7|mine", "8|mine"}));
    }

    void eachOfSeveralMatchesIsHeldToTheComparison_data() { addServerRows(); }
    void eachOfSeveralMatchesIsHeldToTheComparison()
    {
        QFETCH(Server, server);
        Desk desk(server);
        desk.database.execute({"CREATE TABLE part (id int PRIMARY KEY, kind int, name varchar(5))",
                               "INSERT INTO part VALUES (10, 1, 'a'), (11, 1, 'b'), (20, 2, 'a'), (21, 2, 'b'), "
                               "(30, 3, 'a'), (31, 3, 'b'), (40, 4, 'a'), (50, 5, 'a'), (51, 5, 'a')"});
        desk.job = parseJob(R"({"steps": [{"source": {"file": "in.csv"}, "key": ["kind"], "multipleMatches": "all",
            "insert": false, "onError": "route", "target": {"connection": "db", "table": "part"}}]})");
        desk.workspace.write("in.csv", "kind,name\n1,new\n2,new\n3,new\n4,new\n5,new\n");
        QCOMPARE(desk.run(true).exitCode, 0);
        QCOMPARE(desk.review.compared.rows->entry(1).several.rows, 2);
        desk.database.execute({"UPDATE part SET name = 'mine' WHERE id IN (20, 31)",
                               "INSERT INTO part VALUES (41, 4, 'a')", "DELETE FROM part WHERE id = 51"});
        QCOMPARE(outcomesOf(desk.run(false)), (QStringList{"updated", "conflict", "conflict", "conflict", "conflict"}));
        QCOMPARE(desk.database.query("SELECT id FROM part WHERE name = 'new' ORDER BY id"), (QStringList{"10", "11"}));
    }

    void aTableSourceIsRunAsItWasCompared_data() { addServerRows(); }
    void aTableSourceIsRunAsItWasCompared()
    {
        QFETCH(Server, server);
        Desk desk(server);
        desk.database.execute(
            {"CREATE TABLE feed (id int, name varchar(5))", "INSERT INTO feed VALUES (1, 'A'), (5, 'e')"});
        desk.job.steps[0].source = {.connection = "db", .table = {.name = "feed"}};
        desk.job.steps[0].remove.enabled = false;
        QCOMPARE(desk.run(true).total().merged(), 2);
        desk.database.execute({"UPDATE feed SET name = 'later'"});
        QCOMPARE(desk.run(false).exitCode, 0);
        QCOMPARE(desk.database.query("SELECT name FROM item WHERE id IN (1, 5) ORDER BY id"), (QStringList{"A", "e"}));
    }
};

QTEST_GUILESS_MAIN(ReviewTest)
#include "review_test.moc"

#include "support/test_database.h"
#include "support/workspace.h"

#include <QFile>
#include <QProcess>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class UndoTest : public QObject {
    Q_OBJECT

    static QStringList shelf()
    {
        return {"CREATE TABLE item (id int PRIMARY KEY, name varchar(9), note varchar(9))",
                "INSERT INTO item VALUES (1, 'same', 'a'), (2, 'old', ''), (3, 'gone', NULL), (4, 'same', 'd')"};
    }

    static CliResult merge(const Workspace& workspace, const TestDatabase& database, const QByteArray& csv,
                           const QStringList& flags = {})
    {
        workspace.write("in.csv", csv);
        return workspace.cli(QStringList{"merge", "in.csv", database.url(), "item", "--undo-file", "run.undo"} + flags);
    }

    static CliResult mergeShelf(const Workspace& workspace, const TestDatabase& database)
    {
        return merge(workspace, database, "id,name\n1,same\n2,new\n4,same\n5,added\n", {"--delete"});
    }

    /// The arguments that run in.csv into the table "item", with these settings for the step.
    static QStringList jobWith(const Workspace& workspace, const TestDatabase& database, const QByteArray& settings)
    {
        workspace.write(
            "job", R"({"steps": [{"source": {"file": "in.csv"}, "target": {"connection": "db", "table": "item"}, )" +
                       settings + "}]}");
        return {"run", "job", "--connection", "db=" + database.url(), "--undo-file", "run.undo"};
    }

private slots:
    void worksAtAnyWidth_data() { addServerRows(); }
    void worksAtAnyWidth()
    {
        QFETCH(Server, server);
        for (const auto& [type, count] : {std::pair("varchar(8)", 125), std::pair("int", 1000)}) {
            QStringList columns;
            for (int i = 0; i < count; ++i)
                columns << QString("c%1 %2 DEFAULT '7'").arg(i).arg(type);
            TestDatabase database(server, {"CREATE TABLE item (id int PRIMARY KEY, " + columns.join(", ") + ')',
                                           "INSERT INTO item (id, c0) VALUES (1, '1'), (2, '2'), (3, '3')"});
            const Dump before = database.dump();
            const Workspace workspace;
            const CliResult run = merge(workspace, database, "id,c0\n1,9\n2,2\n4,4\n", {"--delete"});
            QVERIFY2(run.exitCode == 0, qPrintable(run.err));
            const CliResult undo = workspace.cli({"undo", "run.undo", "--rows", "rows.jsonl"});
            QVERIFY2(undo.exitCode == 0, qPrintable(undo.err));
            QCOMPARE(database.dump(), before);
        }
    }

    void isRefusedBeforehandAtTheServersLimit()
    {
        QStringList columns;
        for (int i = 0; i < 1016; ++i)
            columns << QString("c%1 int").arg(i);
        TestDatabase database(server("mariadb"),
                              {"CREATE TABLE item (id int PRIMARY KEY, " + columns.join(", ") + ')'});
        const CliResult run = merge(Workspace(), database, "id,c0\n1,9\n");
        QVERIFY2(run.exitCode == 2 && run.err.contains("too wide"), qPrintable(run.err));
        QCOMPARE(database.rows("item"), QStringList());
    }

    void namesARowThatATriggerAlters_data() { addServerRows(); }
    void namesARowThatATriggerAlters()
    {
        QFETCH(Server, server);
        TestDatabase database(server, shelf());
        const Workspace workspace;
        QCOMPARE(mergeShelf(workspace, database).exitCode, 0);
        if (server.is("postgresql"))
            database.execute({"CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN new.note = 'today'; "
                              "RETURN new; END$$",
                              "CREATE TRIGGER stamp BEFORE INSERT ON item FOR EACH ROW EXECUTE FUNCTION stamp()"});
        else if (server.is("mysql"))
            database.execute({"CREATE TRIGGER stamp BEFORE INSERT ON item FOR EACH ROW SET new.note = 'today'"});
        else
            database.execute({"CREATE TRIGGER stamp AFTER INSERT ON item BEGIN UPDATE item SET note = 'today' WHERE id "
                              "= new.id; END"});
        const CliResult undo = workspace.cli({"undo", "run.undo"});
        QVERIFY2(undo.exitCode == 0 && undo.err.contains(R"(put back: 1. )") && undo.err.contains(R"(id = "3" (note))"),
                 qPrintable(undo.err));
    }

    void aChangedRowIsAConflict_data() { addServerRows(); }
    void aChangedRowIsAConflict()
    {
        QFETCH(Server, server);
        TestDatabase database(server, shelf());
        const Dump before = database.dump();
        const Workspace workspace;
        QCOMPARE(mergeShelf(workspace, database).exitCode, 0);
        QCOMPARE(QFile::permissions(workspace.path("run.undo")) & (QFile::ReadGroup | QFile::ReadOther), 0);
        database.execute({"UPDATE item SET name = 'mine' WHERE id = 2", "UPDATE item SET note = 'mine' WHERE id = 5"});
        const Dump edited = database.dump();

        const CliResult stopped = workspace.cli({"undo", "run.undo"});
        QCOMPARE(stopped.exitCode, 1);
        QCOMPARE(stopped.err.count("is in conflict"), 2);
        QVERIFY2(stopped.err.contains("changed in name,") && stopped.err.contains("changed in note,"),
                 qPrintable(stopped.err));
        QCOMPARE(database.dump(), edited);

        QCOMPARE(workspace.cli({"undo", "run.undo", "--skip-conflicts"}).exitCode, 3);
        QCOMPARE(database.rows("item"),
                 (QStringList{"1|same|a", "2|mine|", "3|gone|<null>", "4|same|d", "5|added|mine"}));

        const CliResult forced = workspace.cli({"undo", "run.undo", "--overwrite"});
        QVERIFY2(forced.exitCode == 0, qPrintable(forced.err));
        QCOMPARE(database.dump(), before);
    }

    void aRowComesBackToAKeyThatTheRunGaveAway_data() { addServerRows(); }
    void aRowComesBackToAKeyThatTheRunGaveAway()
    {
        QFETCH(Server, server);
        TestDatabase database(server, shelf());
        database.execute({"DELETE FROM item WHERE id = 4"});
        const Dump before = database.dump();
        const Workspace workspace;
        workspace.write("in.csv", "id,name\n1,same\n2,second\n3,third\n");
        QCOMPARE(workspace
                     .cli(jobWith(workspace, database, R"("key": ["name"], "delete": {"maxPercent": 100},
            "columns": [{"target": "id", "source": "id", "update": false}, "name"], "commitSize": 2)"))
                     .exitCode,
                 0);
        database.execute({"UPDATE item SET note = 'mine' WHERE id = 2"});

        QCOMPARE(workspace.cli({"undo", "run.undo", "--skip-conflicts"}).exitCode, 3);
        QCOMPARE(database.rows("item"), (QStringList{"1|same|a", "2|second|mine", "3|gone|<null>"}));
        // Row 3 is back already, and must stay.
        const CliResult forced = workspace.cli({"undo", "run.undo", "--overwrite"});
        QVERIFY2(forced.exitCode == 0, qPrintable(forced.err));
        QCOMPARE(database.dump(), before);
    }

    void removesRowsThatTheServerNumbered_data() { addServerRows(); }
    void removesRowsThatTheServerNumbered()
    {
        QFETCH(Server, server);
        const QString id = server.is("sqlite") ? "integer" : server.is("mysql") ? "int AUTO_INCREMENT" : "serial";
        TestDatabase database(server, {"CREATE TABLE item (id " + id + " PRIMARY KEY, name varchar(9))",
                                       "INSERT INTO item (name) VALUES ('kept')"});
        const Workspace workspace;
        QCOMPARE(merge(workspace, database, "id,name\n,x\n7,y\n,x\n").exitCode, 0);
        QCOMPARE(database.rows("item").size(), 4);
        database.execute({"INSERT INTO item VALUES (100, 'later')"});
        QCOMPARE(workspace.cli({"undo", "run.undo"}).exitCode, 0);
        QCOMPARE(database.rows("item"), (QStringList{"100|later", "1|kept"}));
    }

    void restoresValuesThatBreakTheirDeclaredType()
    {
        TestDatabase database(
            server("sqlite"),
            {"CREATE TABLE item (id int PRIMARY KEY, seen datetime, code varchar(2), n int)",
             "INSERT INTO item VALUES (1, '2020-01-01T10:00', 'long', 'x'), (2, 'never', '=1', 1.5)"});
        const QString exact = "SELECT id, quote(seen), quote(code), quote(n) FROM item ORDER BY id";
        const QStringList before = database.query(exact);
        const Workspace workspace;
        QCOMPARE(merge(workspace, database, "id,seen,code,n\n1,2021-01-01,ok,1\n", {"--delete"}).exitCode, 0);
        const CliResult undone = workspace.cli({"undo", "run.undo"});
        QVERIFY2(undone.exitCode == 0, qPrintable(undone.err));
        QCOMPARE(database.query(exact), before);
    }

    void refusesToDeleteOneOfTwoRowsWithAKey_data() { addServerRows(); }
    void refusesToDeleteOneOfTwoRowsWithAKey()
    {
        QFETCH(Server, server);
        TestDatabase database(server,
                              {"CREATE TABLE item (id int, n int)", "INSERT INTO item VALUES (1, 1), (2, 2), (2, 3)"});
        const Dump before = database.dump();
        const Workspace workspace;
        workspace.write("in.csv", "id,n\n1,1\n");
        for (const QByteArray remove : {R"("where": "target.n < 3")", R"("set": {"n": "0"})"}) {
            workspace.write("job", R"({"steps": [{"source": {"file": "in.csv"}, "key": ["id"],
                "target": {"connection": "db", "table": "item"}, "delete": {"maxPercent": 100, )" +
                                       remove + "}}]}");
            const CliResult refused =
                workspace.cli({"run", "job", "--connection", "db=" + database.url(), "--undo-file", "run.undo"});
            QVERIFY2(refused.exitCode == 2 && refused.err.contains("tells the changed rows apart"),
                     qPrintable(refused.err));
            QCOMPARE(database.dump(), before);
        }
    }

    void refusesAValueThatItWouldAlter_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("value");
        const QList<QStringList> cases{{"sqlite", "", "'12'"},          {"sqlite", "", "1.0"},
                                       {"sqlite", "", "'\\x41'"},       {"sqlite", "text", "x'4142'"},
                                       {"sqlite", "int", "x'00'"},      {"sqlite", "blob", "5"},
                                       {"sqlite", "boolean", "'true'"}, {"sqlite", "text", "CAST(x'ff41' AS text)"},
                                       {"postgresql", "real", "'-0'"},  {"mariadb", "enum('a')", "'b'"}};
        for (const QStringList& each : cases)
            QTest::newRow(qPrintable(each.join(u' '))) << each[0] << each[1] << each[2];
    }
    void refusesAValueThatItWouldAlter()
    {
        QFETCH(QString, kind);
        QFETCH(QString, type);
        QFETCH(QString, value);
        const QString insert = kind == u"mariadb" ? "INSERT IGNORE" : "INSERT";
        TestDatabase database(server(kind), {"CREATE TABLE item (id int PRIMARY KEY, odd " + type + u')',
                                             insert + " INTO item VALUES (1, NULL), (2, " + value + u')'});
        const Workspace workspace;
        const CliResult refused = merge(workspace, database, "id\n1\n", {"--delete"});
        QVERIFY2(refused.exitCode == 2 && refused.err.contains("cannot be undone"), qPrintable(refused.err));
        QCOMPARE(database.query("SELECT count(*) FROM item"), QStringList{"2"});
        QCOMPARE(merge(workspace, database, "id\n2\n", {"--delete"}).exitCode, 0);
    }

    void restoresAColumnThatTheServerStamps()
    {
        TestDatabase database(
            server("mariadb"),
            {"CREATE TABLE item (id int PRIMARY KEY, name varchar(9), seen datetime(6) ON UPDATE current_timestamp(6))",
             "INSERT INTO item VALUES (1, 'old', '2020-01-01')"});
        const Dump before = database.dump();
        const Workspace workspace;
        QCOMPARE(merge(workspace, database, "id,name\n1,new\n").exitCode, 0);
        QCOMPARE(workspace.cli({"undo", "run.undo"}).exitCode, 0);
        QCOMPARE(database.dump(), before);
    }

    void refusesAnUpdateThatLeavesTheView()
    {
        TestDatabase database(server("postgresql"),
                              {"CREATE TABLE base (id int PRIMARY KEY, n int)", "INSERT INTO base VALUES (1, 1)",
                               "CREATE VIEW item AS SELECT * FROM base WHERE n < 10"});
        const Workspace workspace;
        QVERIFY(merge(workspace, database, "id,n\n1,50\n", {"--key=id"}).err.contains("cannot be undone"));
        QCOMPARE(database.rows("base"), QStringList{"1|1"});
    }

    void allowsForATotalThatALaterStepsTriggerKeeps()
    {
        TestDatabase database(
            server("sqlite"),
            {"CREATE TABLE box (id int PRIMARY KEY, items int DEFAULT 0)",
             "CREATE TABLE item (id int PRIMARY KEY REFERENCES box)",
             "CREATE TRIGGER counted AFTER INSERT ON item BEGIN UPDATE box SET items = items + 1; END"});
        const Dump before = database.dump();
        const Workspace workspace;
        workspace.write("in.csv", "id\n9\n");
        workspace.write("job", R"({"steps": [
            {"source": {"file": "in.csv"}, "target": {"connection": "db", "table": "box"}},
            {"source": {"file": "in.csv"}, "target": {"connection": "db", "table": "item"}}]})");
        QCOMPARE(
            workspace.cli({"run", "job", "--connection", "db=" + database.url(), "--undo-file", "run.undo"}).exitCode,
            0);
        const CliResult undone = workspace.cli({"undo", "run.undo"});
        QVERIFY2(undone.exitCode == 0, qPrintable(undone.err));
        QCOMPARE(database.dump(), before);
    }

    void neverReplacesAFile()
    {
        TestDatabase database(server("sqlite"), shelf());
        const Dump before = database.dump();
        const Workspace workspace;
        workspace.write("run.undo", "precious");
        QCOMPARE(mergeShelf(workspace, database).exitCode, 2);
        QCOMPARE(workspace.read("run.undo"), "precious");
        QCOMPARE(database.dump(), before);
    }

    void aRunThatCommitsNothingLeavesNoFile()
    {
        const TestDatabase database(server("sqlite"), shelf());
        const Workspace workspace;
        QCOMPARE(merge(workspace, database, "id,name\n1,far too long for it\n").exitCode, 1);
        QCOMPARE(merge(workspace, database, "id,name\n1,fine\n", {"--dry-run"}).exitCode, 0);
        QVERIFY(!QFile::exists(workspace.path("run.undo")));
    }

    void saysWhatItCannotReach()
    {
        const TestDatabase database(server("sqlite"),
                                    shelf() << "CREATE TRIGGER noted AFTER INSERT ON item BEGIN SELECT 1; END");
        const Workspace workspace;
        QVERIFY(merge(workspace, database, "id\n9\n", {"--dry-run"})
                    .err.contains("An undo does not reverse what the triggers"));
        QCOMPARE(merge(workspace, database, "id\n9\n").exitCode, 0);
        QVERIFY(workspace.cli({"undo", "run.undo", "--dry-run"})
                    .err.contains("An undo does not reverse what the triggers"));
    }

    void takesBackBatches_data() { addServerRows(); }
    void takesBackBatches()
    {
        QFETCH(Server, server);
        const QString id = server.is("sqlite") ? "integer" : server.is("mysql") ? "int AUTO_INCREMENT" : "serial";
        for (const QByteArray deletes :
             {R"({"maxPercent": 100})", R"({"maxPercent": 100, "set": {"note": "'gone'"}})"}) {
            TestDatabase database(server,
                                  {"CREATE TABLE item (id " + id + " PRIMARY KEY, name varchar(9), note varchar(9))",
                                   "INSERT INTO item (name) VALUES ('a'), ('b'), ('c'), ('d'), ('e'), ('f'), ('g')"});
            const Dump before = database.dump();
            const Workspace workspace;
            workspace.write("in.csv", "id,name\n1,A\n20,y\n2,b\n3,C\n,x\n4,much too long\n,x\n,z\n");
            const CliResult run = workspace.cli(
                jobWith(workspace, database, R"("commitSize": 2, "onError": "route", "delete": )" + deletes));
            QVERIFY2(run.exitCode == 3, qPrintable(run.err));
            QCOMPARE(database.rows("item").size(), deletes.contains("set") ? 11 : 8);
            QVERIFY(!QFile::exists(workspace.path("run.undo.batches")));
            const CliResult undo = workspace.cli({"undo", "run.undo"});
            QVERIFY2(undo.exitCode == 0, qPrintable(undo.err));
            QCOMPARE(database.dump(), before);
        }
    }

    void takesBackTheBatchesOfARunThatWasKilled()
    {
        TestDatabase database(server("postgresql"), shelf());
        const Dump before = database.dump();
        const Workspace workspace;
        workspace.write("in.csv", "id,name\n2,new\n5,added\n6,later\n");
        QProcess run;
        workspace.start(run, jobWith(workspace, database, R"("commitSize": 2, "pause": 300)"));
        QTRY_COMPARE_WITH_TIMEOUT(database.rows("item").size(), 5, 30'000);
        run.kill();
        run.waitForFinished();
        QCOMPARE(QFile::permissions(workspace.path("run.undo.batches")) & (QFile::ReadGroup | QFile::ReadOther), 0);
        QVERIFY(QFile::copy(workspace.path("run.undo"), workspace.path("alone.undo")));
        QVERIFY(workspace.cli({"undo", "alone.undo"}).err.contains("needs the folder"));
        const CliResult undo = workspace.cli({"undo", "run.undo"});
        QVERIFY2(undo.exitCode == 0, qPrintable(undo.err));
        QCOMPARE(database.dump(), before);
    }

    void refusesAJobThatItCouldNotUndo()
    {
        TestDatabase database(server("sqlite"), {"CREATE TABLE item (id int, name varchar(9))"});
        const Workspace workspace;
        workspace.write("in.csv", "id,name\n9,x\n");
        const CliResult result =
            workspace.cli(jobWith(workspace, database, R"("key": ["id"], "multipleMatches": "all")"));
        QCOMPARE(result.exitCode, 2);
        QVERIFY(result.err.contains("cannot be undone"));
        QCOMPARE(database.rows("item").size(), 0);
    }

    void refusesADamagedFile()
    {
        TestDatabase database(server("sqlite"), shelf());
        const Workspace workspace;
        QCOMPARE(mergeShelf(workspace, database).exitCode, 0);
        const Dump merged = database.dump();
        QByteArray bytes = workspace.read("run.undo");
        const qsizetype inRows = bytes.indexOf("rows-1.csv") + 60;
        bytes[inRows] = char(~bytes[inRows]);
        workspace.write("flipped.undo", bytes);
        workspace.write("cut.undo", bytes.left(bytes.size() / 2));
        for (const char* file : {"flipped.undo", "cut.undo", "in.csv"})
            QCOMPARE(workspace.cli({"undo", file}).exitCode, 2);
        QCOMPARE(database.dump(), merged);
    }
};

QTEST_GUILESS_MAIN(UndoTest)
#include "undo_test.moc"

#include "support/test_database.h"
#include "support/workspace.h"

#include <QDir>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

// The commands that help to set a job up: sql --create and pair.
class TargetsTest : public QObject {
    Q_OBJECT

    static QStringList proposal(const Workspace& workspace, const TestDatabase& database)
    {
        const CliResult result = workspace.cli({"sql", "job", "--create", "--connection", "db=" + database.url()});
        if (result.exitCode != 0)
            return {result.err};
        return result.out.split(";\n", Qt::SkipEmptyParts);
    }

    static void writeJob(const Workspace& workspace)
    {
        workspace.write("job", R"({"steps": [{"source": {"file": "in.csv"}, "key": ["code"],
                                              "target": {"connection": "db", "table": "place"}}]})");
    }

private slots:
    void createsATableThatHoldsTheSource_data() { addServerRows(); }
    void createsATableThatHoldsTheSource()
    {
        QFETCH(Server, server);
        TestDatabase database(server);
        const Workspace workspace;
        writeJob(workspace);
        workspace.write("in.csv", "code,zip,people,area,founded,unsure\na,00501,12,1.50,2020-01-31,01/02/2020\n"
                                  "b,10115,,20.25,1999-12-01,03/04/2020\n");
        const QStringList statements = proposal(workspace, database);
        QVERIFY(database.dump().isEmpty());
        database.execute(statements);

        const Table table = database.connection().table({.name = "place"});
        QList<Kind> kinds;
        for (const Column& column : table.columns)
            kinds << column.type.kind;
        QCOMPARE(kinds, (QList<Kind>{Kind::Text, Kind::Text, Kind::Integer, Kind::Decimal, Kind::Date, Kind::Text}));
        QCOMPARE(table.primaryKey, QStringList{"code"});
        QCOMPARE(workspace.cli({"run", "job", "--connection", "db=" + database.url()}).exitCode, 0);
        QCOMPARE(database.rows("place"),
                 (QStringList{"a|00501|12|1.5|2020-01-31|01/02/2020", "b|10115|<null>|20.25|1999-12-01|03/04/2020"}));
        QCOMPARE(proposal(workspace, database), QStringList());
    }

    void addsMissingColumnsAndAKeyIndex_data() { addServerRows(); }
    void addsMissingColumnsAndAKeyIndex()
    {
        QFETCH(Server, server);
        TestDatabase database(server, {"CREATE TABLE place (code varchar(9))"});
        const Workspace workspace;
        writeJob(workspace);
        workspace.write("in.csv", "Code,people\na,12\n");
        const QStringList dryRun{"run", "job", "--dry-run", "--connection", "db=" + database.url()};
        QVERIFY(workspace.cli(dryRun).err.contains("No index"));
        const QStringList statements = proposal(workspace, database);
        QCOMPARE(statements.size(), 2);
        database.execute(statements);
        QCOMPARE(workspace.cli(dryRun).err, QString());
    }

    void pairsTwoSchemas_data() { addServerRows(); }
    void pairsTwoSchemas()
    {
        QFETCH(Server, server);
        TestDatabase from(test::server("postgresql"),
                          {"CREATE TABLE zone (id int)", "CREATE TABLE salesagent (id int, zone_id int)",
                           "CREATE TABLE spare (id int)", "INSERT INTO zone VALUES (1), (2)",
                           "INSERT INTO salesagent VALUES (10, 1), (20, 2)"});
        TestDatabase to(
            server,
            {"CREATE TABLE zone (id int PRIMARY KEY)",
             "CREATE TABLE sales_agent (id int PRIMARY KEY, zone_id int, FOREIGN KEY (zone_id) REFERENCES zone (id))",
             "INSERT INTO zone VALUES (1), (3)", "INSERT INTO sales_agent VALUES (10, 1), (30, 3)"});
        const Workspace workspace;
        const CliResult paired = workspace.cli({"pair", from.url(), to.url(), "--delete"});
        QVERIFY2(paired.err.contains("spare"), qPrintable(paired.err));
        workspace.write("job", paired.out.toUtf8());
        const CliResult run = workspace.cli({"run", "job"});
        QVERIFY2(run.exitCode == 0, qPrintable(run.err));
        QCOMPARE(to.dump(), (Dump{{"sales_agent", {"10|1", "20|2"}}, {"zone", {"1", "2"}}}));
    }

    void copiesASchemaWithItsRules_data()
    {
        QTest::addColumn<Server>("origin");
        QTest::addColumn<Server>("server");
        for (const char* from : {"mariadb", "postgresql", "sqlite"}) {
            for (const Server& to : servers()) {
                if (!to.name.contains(u'-') || qstrcmp(from, "mariadb") == 0)
                    QTest::addRow("%s to %s", from, qPrintable(to.name)) << test::server(from) << to;
            }
        }
    }

    void copiesASchemaWithItsRules()
    {
        QFETCH(Server, origin);
        QFETCH(Server, server);
        const QString id = origin.is("mysql") ? "bigint unsigned" : "integer";
        const QString numbered = origin.is("mysql") ? id + " AUTO_INCREMENT" : origin.is("sqlite") ? id : "serial";
        // By name, the child comes before its parent.
        TestDatabase from(
            origin,
            {"CREATE TABLE zone (id " + numbered +
                 " PRIMARY KEY, code varchar(4) NOT NULL UNIQUE, note varchar(9) "
                 "DEFAULT 'it''s', open boolean DEFAULT true, rate decimal(5,2) DEFAULT 1.5 CHECK (rate > 0))",
             "CREATE TABLE agent (id integer PRIMARY KEY, zone_id " + id +
                 ", boss integer, FOREIGN KEY (zone_id) "
                 "REFERENCES zone (id) ON DELETE CASCADE, FOREIGN KEY (boss) REFERENCES agent (id) ON DELETE SET NULL)",
             "CREATE TABLE diary (day date, what varchar(9))", "INSERT INTO zone (id, code) VALUES (1, 'n'), (7, 's')",
             "INSERT INTO agent VALUES (20, 7, NULL), (10, 1, 20)",
             "INSERT INTO diary VALUES ('2027-01-02', NULL), ('2027-01-02', 'rain')"});
        TestDatabase to(server);
        const Workspace workspace;
        workspace.write("job", workspace.cli({"pair", from.url(), to.url(), "--new"}).out.toUtf8());
        to.execute(proposal(workspace, to));
        const CliResult run = workspace.cli({"run", "job"});
        QVERIFY2(run.exitCode == 0, qPrintable(run.err));
        QCOMPARE(to.dump(), from.dump());
        QCOMPARE(proposal(workspace, to), QStringList());

        if (server.is("sqlite"))
            to.execute({"PRAGMA foreign_keys = ON"});
        to.execute({"INSERT INTO zone (code) VALUES ('w')", "DELETE FROM zone WHERE id = 7"});
        QCOMPARE(to.rows("zone").last(), "8|w|it's|1|1.5");
        QCOMPARE(to.rows("agent"), QStringList{"10|1|<null>"});
        for (const char* bad : {"INSERT INTO zone (code) VALUES ('n')", "INSERT INTO zone (code) VALUES (NULL)",
                                "UPDATE zone SET rate = 0", "UPDATE agent SET zone_id = 99"})
            QVERIFY_THROWS_EXCEPTION(ServerError, to.execute({bad}));
    }

    void copiesTablesThatReferToEachOther()
    {
        TestDatabase from(server("mariadb"),
                          {"CREATE TABLE shop (id int PRIMARY KEY, boss int)",
                           "CREATE TABLE staff (id int PRIMARY KEY, shop int, FOREIGN KEY (shop) REFERENCES shop (id))",
                           "INSERT INTO shop VALUES (1, 2)", "INSERT INTO staff VALUES (2, 1)",
                           "ALTER TABLE shop ADD FOREIGN KEY (boss) REFERENCES staff (id)"});
        TestDatabase to(server("postgresql"));
        const Workspace workspace;
        workspace.write("job", workspace.cli({"pair", from.url(), to.url(), "--new"}).out.toUtf8());
        to.execute(proposal(workspace, to));
        QCOMPARE(workspace.cli({"run", "job"}).exitCode, 0);
        QCOMPARE(to.dump(), from.dump());
    }

    void saysWhichRulesItCannotCopy()
    {
        TestDatabase from(server("mariadb"),
                          {"CREATE TABLE zone (id int PRIMARY KEY)",
                           "CREATE TABLE agent (id int PRIMARY KEY, zone_id int, tag varchar(40) DEFAULT (uuid()), "
                           "kind enum('a', 'b'), CONSTRAINT tagged CHECK (length(tag) > 1), "
                           "FOREIGN KEY (zone_id) REFERENCES zone (id))"});
        TestDatabase to(server("postgresql"));
        const Workspace workspace;
        workspace.write("job", R"({"steps": [{"source": {"connection": "old", "table": "agent"},
                                              "target": {"connection": "db", "table": "agent"}}]})");
        const CliResult result = workspace.cli(
            {"sql", "job", "--create", "--connection", "db=" + to.url(), "--connection", "old=" + from.url()});
        QVERIFY2(result.err.contains("the default of \"tag\", the check \"tagged\", the foreign key to "),
                 qPrintable(result.err));
        to.execute(result.out.split(";\n", Qt::SkipEmptyParts));
        QVERIFY_THROWS_EXCEPTION(ServerError, to.execute({"INSERT INTO agent (id, kind) VALUES (1, 'c')"}));
    }

    void pairsAFolder()
    {
        TestDatabase to(server("sqlite"),
                        {"CREATE TABLE zone (code text UNIQUE)", "CREATE TABLE agent (id int PRIMARY KEY)"});
        const Workspace workspace;
        QVERIFY(QDir(workspace.path()).mkdir("data"));
        workspace.write("data/Zone.csv", "code\nn\n");
        workspace.write("data/agent.jsonl", "{\"id\": 7}\n");
        workspace.write("job", workspace.cli({"pair", "data", to.url()}).out.toUtf8());
        QCOMPARE(workspace.cli({"run", "job"}).exitCode, 0);
        QCOMPARE(to.dump(), (Dump{{"agent", {"7"}}, {"zone", {"n"}}}));
    }
};

QTEST_GUILESS_MAIN(TargetsTest)
#include "targets_test.moc"

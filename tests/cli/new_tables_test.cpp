#include "support/test_database.h"
#include "support/workspace.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

// The table that sql --create proposes must take its own source, whole and unchanged.
class NewTablesTest : public QObject {
    Q_OBJECT

    /// The rows after creating the table and running the job, or what went wrong.
    static QStringList loaded(const Server& server, const QByteArray& file, const QString& key = "id")
    {
        TestDatabase database(server);
        const Workspace workspace;
        workspace.write("in.txt", file);
        workspace.write("job", R"({"steps": [{"source": {"file": "in.txt"}, "key": [")" + key.toUtf8() +
                                   R"("], "target": {"connection": "db", "table": "item"}}]})");
        const QStringList create{"sql", "job", "--create", "--connection", "db=" + database.url()};
        database.execute(workspace.cli(create).out.split(";\n", Qt::SkipEmptyParts));
        const CliResult run = workspace.cli({"run", "job", "--connection", "db=" + database.url()});
        if (const QString left = workspace.cli(create).out; run.exitCode != 0 || !left.isEmpty())
            return {run.err, left};
        return database.rows("item");
    }

private slots:
    void keepsValues_data() { addServerRows(); }
    void keepsValues()
    {
        QFETCH(Server, server);
        QCOMPARE(loaded(server, "id,code,list,ratio,at\n1,001,\"2,2\",0.12345678901234567891,10:00:00.123456789\n"
                                "2,001,2,0.5,11:00:00\n"),
                 (QStringList{"1|001|2,2|0.12345678901234567891|10:00:00.123456789", "2|001|2|0.5|11:00:00"}));
        QCOMPARE(loaded(server, "id,ratio\n1,0.7254408972487491\n"), QStringList{"1|0.7254408972487491"});
        QVERIFY(loaded(server, "id,at\n1,2024-01-31 10:00:00+00:00\n").front().startsWith("1|2024-01-31 10:00:00"));
    }

    void fillsEveryColumn_data() { addServerRows(); }
    void fillsEveryColumn()
    {
        QFETCH(Server, server);
        const QByteArray question = QByteArray("How often ").repeated(8);
        const QByteArray cyrillic = QByteArray("я").repeated(40);
        QCOMPARE(loaded(server, "id," + question + "A," + question + "B,Why " + question + "," + cyrillic + ',' +
                                    cyrillic + "2,a_b,ab,n,n,\n1,2,3,4,5,6,7,8,9,10,11\n"),
                 QStringList{"1|2|3|4|5|6|7|8|9|10|11"});
        QCOMPARE(loaded(server, question + "A,ю" + cyrillic + "\n1,2\n", question + 'A'), QStringList{"1|2"});
        QCOMPARE(loaded(server, R"({"id": 1, "name": "a", "Name": "b"})"), QStringList{"1|a|b"});
    }

    void holdsWideRowsAndLongKeys_data() { addServerRows(); }
    void holdsWideRowsAndLongKeys()
    {
        QFETCH(Server, server);
        QByteArrayList names{"id"};
        QByteArrayList values{QByteArray(300, 'k')};
        for (int column = 0; column < 70; ++column) {
            names << 'c' + QByteArray::number(column);
            values << QByteArray(60, 'v');
        }
        QCOMPARE(loaded(server, names.join(',') + '\n' + values.join(',') + '\n'), QStringList{values.join('|')});
    }

    void holdsHugeValues()
    {
        const QByteArray huge(20 << 20, 'x');
        const QStringList rows = loaded(server("postgresql"), "id,v\n1,a\n2," + huge + "\n3,b\n4," + huge + "y\n");
        QVERIFY(rows == (QStringList{"1|a", "2|" + huge, "3|b", "4|" + huge + 'y'}));
    }

    void copiesCollationsAndLongText_data()
    {
        QTest::addColumn<QString>("origin");
        QTest::addColumn<QString>("column");
        QTest::newRow("a collation") << "mariadb"
                                     << "varchar(9) COLLATE utf8mb4_bin";
        QTest::newRow("text longer than declared") << "sqlite"
                                                   << "varchar(1)";
    }
    void copiesCollationsAndLongText()
    {
        QFETCH(QString, origin);
        QFETCH(QString, column);
        TestDatabase from(server(origin), {"CREATE TABLE item (id int PRIMARY KEY, code " + column + " UNIQUE)",
                                           "INSERT INTO item VALUES (1, 'abc'), (2, 'ABC')"});
        TestDatabase to(server(origin == u"sqlite" ? u"postgresql"_s : origin));
        const Workspace workspace;
        workspace.write("job", workspace.cli({"pair", from.url(), to.url(), "--new"}).out.toUtf8());
        to.execute(workspace.cli({"sql", "job", "--create"}).out.split(";\n", Qt::SkipEmptyParts));
        QCOMPARE(workspace.cli({"run", "job"}).exitCode, 0);
        QCOMPARE(to.rows("item"), (QStringList{"1|abc", "2|ABC"}));
    }

    void copiesZonedTimesToMariaDb()
    {
        TestDatabase from(server("postgresql"), {"CREATE TABLE item (id int PRIMARY KEY, at timestamptz)",
                                                 "INSERT INTO item VALUES (1, '1950-01-31 10:00:00+00')"});
        TestDatabase to(server("mariadb"));
        const Workspace workspace;
        workspace.write("job", workspace.cli({"pair", from.url(), to.url(), "--new"}).out.toUtf8());
        const CliResult created = workspace.cli({"sql", "job", "--create"});
        QVERIFY(created.err.contains("timeZone"));
        to.execute(created.out.split(";\n", Qt::SkipEmptyParts));
        QCOMPARE(workspace.cli({"run", "job"}).exitCode, 0);
        QCOMPARE(to.rows("item"), QStringList{"1|1950-01-31 10:00:00+00:00"});
    }

    void failedRowsKeepEveryColumn()
    {
        TestDatabase database(server("sqlite"), {"CREATE TABLE item (id int PRIMARY KEY, code varchar(2), n int)"});
        const Workspace workspace;
        workspace.write("in.csv", "id,code,n,x,x,\n1,\"NA\",bad,5,6,7\n2,NA,bad,5,6,\n");
        workspace.write("job", R"({"steps": [{"source": {"file": "in.csv", "null": "NA"}, "onError": "route",
                                              "target": {"connection": "db", "table": "item"}}]})");
        const QStringList run{"run", "job", "--connection", "db=" + database.url()};
        QCOMPARE(workspace.cli(run + QStringList{"--failed", "failed.csv", "--rows", "rows.jsonl"}).exitCode, 3);
        QVERIFY(workspace.read("rows.jsonl").contains(R"j("x (column 4)":"5","x (column 5)":"6","column6":"7")j"));
        QByteArray failed = workspace.read("failed.csv");
        QVERIFY(failed.contains(",bad,5,6,7\n"));
        workspace.write("in.csv", failed.replace(",bad,", ",3,"));
        QCOMPARE(workspace.cli(run).exitCode, 0);
        QCOMPARE(database.rows("item"), (QStringList{"1|NA|3", "2|<null>|3"}));

        workspace.write("in.csv", "id,n,n\n1,5,6\n");
        const CliResult refused = workspace.cli(run);
        QCOMPARE(refused.exitCode, 2);
        QVERIFY(refused.err.contains("Several columns of the file are called \"n\""));
    }
};

QTEST_GUILESS_MAIN(NewTablesTest)
#include "new_tables_test.moc"

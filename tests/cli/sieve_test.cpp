#include "support/test_database.h"
#include "support/workspace.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// Long enough that the rows fill several batches, so that twins and their target rows arrive far apart.
const QString padding(4000, u'x');
constexpr int tableRows = 1200;

struct KeyKind {
    QString column;
    std::function<QString(int)> spell;
};

QString caseBlindText(const Server& server)
{
    return server.is("sqlite") ? "varchar(9) COLLATE NOCASE" : server.is("mysql") ? "varchar(9)" : "citext";
}

/// Without a unique key some rows stand twice, far apart: equal, or with other values.
QStringList tableOf(const KeyKind& key, int rows, bool unique)
{
    QStringList values;
    for (int number = 1; number <= rows; ++number)
        values << "('" + key.spell(number) + "', " + QString::number(number % 7) + ", 0.5, '" + padding + "')";
    for (int number = 1; !unique && number <= rows; number += 37)
        values << "('" + key.spell(number) + "', " + QString::number(number % 7 + number % 2) + ", 0.5, '" + padding +
                      "')";
    QStringList setUp{"CREATE TABLE bed (code " + key.column + (unique ? " UNIQUE" : "") +
                      ", plants int NOT NULL CHECK (plants < 90), share double precision, note text)"};
    for (qsizetype first = 0; first < values.size(); first += 200)
        setUp << "INSERT INTO bed VALUES " + values.mid(first, 200).join(u", ");
    if (rows > 0)
        setUp << "INSERT INTO bed VALUES (NULL, 1, NULL, NULL)";
    return setUp;
}

/// Equal, changed, new, missing, bad and repeated rows, some in another case and some with no key.
QByteArray sourceOf(const KeyKind& key, QRandomGenerator& random)
{
    QStringList lines;
    for (int number = 1; number <= tableRows * 5 / 4; ++number) {
        for (int copies = random.bounded(20) == 0 ? random.bounded(4) : 1; copies > 0; --copies) {
            const int dice = random.bounded(40);
            const QString code = dice == 0 ? key.spell(number).toUpper() : key.spell(number);
            const QStringList plants{QString::number(number % 7), "50", "99", "many", ""};
            lines << (dice == 1 && number % 10 == 0 ? QString() : code) + u',' +
                         plants.value(dice < 25   ? 0
                                      : dice < 37 ? 1
                                                  : dice - 35) +
                         (dice % 9 == 8 ? ",0.25," : ",0.50,") + padding;
        }
    }
    if (random.bounded(2) == 0)
        std::shuffle(lines.begin(), lines.end(), random);
    return ("code,plants,share,note\n" + lines.join(u'\n')).toUtf8();
}

} // namespace

class SieveTest : public QObject {
    Q_OBJECT

private slots:
    void tellsStorageClassesApart()
    {
        const TestDatabase database(server("sqlite"),
                                    {"CREATE TABLE tag (id int PRIMARY KEY, label text, mark blob, live boolean)",
                                     "INSERT INTO tag VALUES (1, x'41', x'41', 1), (2, 'a', '\\x41', 1), (3, 'a', "
                                     "x'41', 'true'), (4, 'a', x'41', 1)"});
        const Workspace workspace;
        workspace.write("in.csv",
                        "id,label,mark,live\n1,\\x41,\\x41,true\n2,a,\\x41,true\n3,a,\\x41,true\n4,a,\\x41,true\n");
        for (const QString sieve : {"never", "always"}) {
            const CliResult run =
                workspace.cli({"merge", "in.csv", database.url(), "tag", "--dry-run", "--sieve", sieve});
            QVERIFY2(run.out.contains("2 updated, 2 unchanged"), qPrintable(run.out + run.err));
        }
    }

    void takesNoKeyForAnother_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("setUp");
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("summary");
        QTest::addColumn<QStringList>("left");
        const QString feed = "CREATE TABLE feed (k varchar(5), v int)";
        const auto add = [](const char* what, const QString& name, const QStringList& setUp, const QString& step,
                            const QString& summary, const QStringList& left) {
            QTest::addRow("%s@%s", what, qPrintable(name)) << name << setUp << step << summary << left;
        };
        const QString fromFile = "'source': {'file': 'in.csv'}, 'key': ['k']";
        const QString beside = "'source': {'connection': 'db', 'table': 'feed'}, 'key': ['k']";
        add("year 0000", "mariadb",
            {"CREATE TABLE bed (k year, v int)", "INSERT INTO bed VALUES (2000, 1), (0, 2)", feed,
             "INSERT INTO feed VALUES ('2000', 1)"},
            fromFile + ", 'delete': true", "1 deleted", {"1"});
        add("a byte that is no character", "mariadb",
            {"CREATE TABLE bed (k varchar(5) COLLATE ascii_bin PRIMARY KEY, v int)",
             "INSERT IGNORE INTO bed VALUES ('?', 1), (x'e9', 2)", feed, "INSERT INTO feed VALUES ('?', 1)"},
            fromFile + ", 'delete': true", "1 deleted", {"1"});
        add("a number and its text", "sqlite",
            {"CREATE TABLE bed (k UNIQUE, v int)", "INSERT INTO bed VALUES (1, 1), ('1', 2)", feed,
             "INSERT INTO feed VALUES ('1', 9)"},
            fromFile, "1 failed", {"1", "2"});
        add("NULL in a primary key", "sqlite",
            {"CREATE TABLE bed (k varchar(5) UNIQUE, v int)", "INSERT INTO bed VALUES (NULL, 1), (NULL, 2)",
             "CREATE TABLE feed (k varchar(5) PRIMARY KEY, v int)", "INSERT INTO feed VALUES (NULL, 9)"},
            beside, "1 failed", {"1", "2"});
        add("a constant first in the index", "mariadb",
            {"CREATE TABLE bed (site int NOT NULL, k varchar(5), v int, UNIQUE (site, k))",
             "INSERT INTO bed VALUES (1, 'a', 1), (2, 'a', 2)", feed, "INSERT INTO feed VALUES ('a', 9)"},
            "'source': {'connection': 'db', 'table': 'feed'}, 'key': ['site', 'k'], 'columns': [{'target': 'site', "
            "'value': 1}, '*']",
            "1 updated", {"2", "9"});
        add("keys with a long start in common", "mariadb",
            {"CREATE TABLE bed (k text, v int)", "CREATE TABLE feed (k text, v int)",
             "INSERT INTO feed VALUES (concat(repeat('x', 17000), 'a'), 1), (concat(repeat('x', 17000), 'b'), 2)"},
            fromFile, "2 inserted", {"1", "2"});
        for (const char* name : {"sqlite", "postgresql", "mariadb"})
            add("NULL matches several", name,
                {"CREATE TABLE bed (k varchar(5) UNIQUE, v int)", "INSERT INTO bed VALUES (NULL, 1), (NULL, 2)", feed,
                 "INSERT INTO feed VALUES (NULL, 9)"},
                beside + ", 'multipleMatches': 'all', 'nullKey': 'match'", "1 read", {"9", "9"});
    }
    void takesNoKeyForAnother()
    {
        QFETCH(QString, name);
        QFETCH(QStringList, setUp);
        QFETCH(QString, step);
        QFETCH(QString, summary);
        QFETCH(QStringList, left);
        for (const QString sieve : {"never", "always"}) {
            TestDatabase database(server(name), setUp);
            const Workspace workspace;
            workspace.write("in.csv", ("k,v\n" + database.rows("feed").join(u'\n').replace(u'|', u',')).toUtf8());
            const QString job = "{'steps': [{'target': {'connection': 'db', 'table': 'bed'}, " + step + "}]}";
            workspace.write("job", QString(job).replace(u'\'', u'"').toUtf8());
            const CliResult run =
                workspace.cli({"run", "job", "--connection", "db=" + database.url(), "--sieve", sieve});
            QVERIFY2(run.out.contains(summary), qPrintable(run.out + run.err));
            QCOMPARE(database.query("SELECT v FROM bed ORDER BY v"), left);
        }
    }

    void findsTheTwinsOfSkippedRows_data() { addServerRows(); }
    void findsTheTwinsOfSkippedRows()
    {
        QFETCH(Server, server);
        TestDatabase database(server, {"CREATE TABLE bed (id int PRIMARY KEY, plants int)",
                                       "INSERT INTO bed VALUES (1, 1), (2, 2), (3, 3), (4, 4)"});
        const Workspace workspace;
        workspace.write("in.csv", "id,plants,flagfield\n1,1,identical\n2,9,changed\n3,9,changed\n1,9,changed\n"
                                  "3,3,identical\n4,4,identical\n5,9,new\n");
        const QJsonObject step{{"source", QJsonObject{{"file", "in.csv"}}},
                               {"target", QJsonObject{{"connection", "db"}, {"table", "bed"}}},
                               {"operation", QJsonObject{{"field", "flagfield"}}},
                               {"onError", "route"}};
        workspace.write("job.mergedesk", QJsonDocument({{"format", 1},
                                                        {"connections", QJsonObject{{"db", database.url()}}},
                                                        {"steps", QJsonArray{step}}})
                                             .toJson());
        for (const QString sieve : {"never", "always"}) {
            const CliResult run = workspace.cli({"run", "job.mergedesk", "--sieve", sieve, "--dry-run"});
            QVERIFY2(run.out.contains("1 inserted, 1 updated, 3 skipped, 2 failed"), qPrintable(run.out + run.err));
        }
    }

    void deletesAMissingRowWhateverItsKeyHolds_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QByteArray>("kept");
        QTest::addColumn<QString>("odd");
        QTest::newRow("text") << "text" << QByteArray("\\x41") << "(x'41'), (x''), (CAST(x'41ff' AS text))";
        QTest::newRow("int") << "int" << QByteArray("1") << "('one'), (1.5), (x'31'), (9e999)";
        QTest::newRow("decimal") << "decimal(4,1)" << QByteArray("1.5") << "('1,5'), (1.25), (x'31'), (1e300)";
        QTest::newRow("real") << "real" << QByteArray("1.5") << "('much'), ('inf'), (x'31')";
        QTest::newRow("blob") << "blob" << QByteArray("\\x41") << "('\\x41'), ('text'), (5), (0.5)";
    }

    void deletesAMissingRowWhateverItsKeyHolds()
    {
        QFETCH(QString, type);
        QFETCH(QByteArray, kept);
        QFETCH(QString, odd);
        for (const QString sieve : {"never", "always"}) {
            TestDatabase database(server("sqlite"), {"CREATE TABLE tag (code " + type + " PRIMARY KEY)"});
            const Workspace workspace;
            workspace.write("in.csv", "code\n" + kept + '\n');
            workspace.write("job", R"({"steps": [{"source": {"file": "in.csv"}, "delete": {"maxPercent": 100},
                                                  "target": {"connection": "db", "table": "tag"}}]})");
            const QStringList command{"run", "job", "--connection", "db=" + database.url(), "--sieve", sieve};
            QCOMPARE(workspace.cli(command).exitCode, 0);
            const QStringList before = database.query("SELECT quote(code) FROM tag");
            database.execute({"INSERT INTO tag VALUES " + odd});
            const CliResult run = workspace.cli(command);
            QVERIFY2(run.exitCode == 0, qPrintable(run.err));
            QCOMPARE(database.query("SELECT quote(code) FROM tag"), before);
        }
    }

    void changesNoResult_data() { addServerRows(); }
    void changesNoResult()
    {
        QFETCH(Server, server);
        const QList<KeyKind> keys{{"int", [](int number) { return QString::number(number); }},
                                  {caseBlindText(server), [](int number) { return u'k' + QString::number(number); }}};
        QRandomGenerator random(qHash(server.name, 0));
        for (int round = 0; round < (server.name.contains(u'-') ? 1 : 7); ++round) {
            const bool unique = round < 5;
            const KeyKind& key = keys[unique ? round % 2 : 0];
            const QByteArray source = sourceOf(key, random);
            const QJsonObject step{{"type", "merge"},
                                   {"source", QJsonObject{{"file", "in.csv"}}},
                                   {"key", QJsonArray{"code"}},
                                   {"onError", "route"},
                                   {"nullKey", "match"},
                                   {"delete", round >= 2 && round != 5},
                                   {"multipleMatches", round == 6 ? "all" : "fail"},
                                   {"duplicates", QStringList{"fail", "first", "last"}[random.bounded(3)]}};
            QList<QStringList> results;
            for (const QString sieve : {"never", "always"}) {
                TestDatabase database(server, QStringList(key.column == "citext" ? 1 : 0, "CREATE EXTENSION citext") +
                                                  tableOf(key, round == 4 ? 0 : tableRows, unique));
                const Workspace workspace;
                workspace.write("in.csv", source);
                QJsonObject aimed = step;
                aimed["target"] = QJsonObject{{"connection", "db"}, {"table", "bed"}};
                workspace.write("job.mergedesk", QJsonDocument({{"format", 1},
                                                                {"connections", QJsonObject{{"db", database.url()}}},
                                                                {"steps", QJsonArray{aimed}}})
                                                     .toJson());
                const CliResult run = workspace.cli({"run", "job.mergedesk", "--sieve", sieve, "--rows", "rows.jsonl"});
                QVERIFY2(run.exitCode == 3, qPrintable(run.err));
                QStringList& result = results.emplace_back();
                for (const QJsonObject& row : workspace.readJsonLines("rows.jsonl"))
                    result << QString::number(row["row"].toInt()) + u' ' + row["outcome"].toString() + u' ' +
                                  row["reason"].toString();
                for (const char* outcome : {"inserted", "failed", round == 4 ? "inserted" : "updated"})
                    QVERIFY2(!result.filter(outcome).isEmpty(), outcome);
                result += database.query("SELECT code, plants, share, length(note) FROM bed");
                result.sort();
            }
            QCOMPARE(results[1], results[0]);
        }
    }
};

QTEST_GUILESS_MAIN(SieveTest)
#include "sieve_test.moc"

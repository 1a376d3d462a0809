#include "db_support.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class SqliteTest : public QObject {
    Q_OBJECT

    const Server m_server{"sqlite", "sqlite:"};

private slots:
    void neverCreatesAFile()
    {
        const QTemporaryDir folder;
        const ConnectionSpec spec = ConnectionSpec::parse("sqlite:a ?#%41é.db", folder.path());
        QVERIFY_THROWS_EXCEPTION(InvalidError, openConnection(spec));
        QVERIFY(QDir(folder.path()).isEmpty());
        QVERIFY(QFile(spec.database).open(QIODevice::NewOnly));
        openConnection(spec)->execute("CREATE TABLE t (a)");
        QVERIFY(QFileInfo(spec.database).size() > 0);
    }

    void readsTheDefinition()
    {
        TestDatabase db(m_server, {R"(CREATE TABLE t ( -- CHECK (not this), nor this
                                          [a,b] TEXT COLLATE nocase UNIQUE ON CONFLICT IGNORE DEFAULT plain,
                                          n INT DEFAULT (1 + 2) CHECK (t.n IN (1, /* or */ 3)),
                                          s DEFAULT "text" CONSTRAINT 'known' CHECK (s <> "bad"), at DEFAULT CURRENT_DATE,
                                          UNIQUE (n, s COLLATE rtrim)))",
                                   "CREATE UNIQUE INDEX i ON t (lower(s) DESC, [a,b]) WHERE n > 0"});
        const Table table = db.connection().table({.name = "t"});
        QVERIFY(table.resolvesConflicts);
        QCOMPARE(table.columns[0].collation, "\"NOCASE\"");
        QVERIFY((table.checks == std::vector<Check>{{{}, "n IN (1, 3)", {"n"}}, {"known", "s <> 'bad'", {"s"}}}));
        QCOMPARE(db.query("SELECT " + table.columns[0].defaultSql + ", 2 * " + table.columns[1].defaultSql + ", " +
                          table.columns[2].defaultSql),
                 {"plain|6|text"});
        QVERIFY(table.columns[3].volatileDefault && !table.columns[1].volatileDefault);
        QVERIFY(
            (table.indexes[0] == Index{"i", {"a,b", "n", "s"}, {"(lower(s))", "([a,b])"}, "n > 0", true, false, true}));
        QVERIFY(table.indexes[1].isPlain());
        QCOMPARE(table.indexes[2].parts[1], "\"s\" COLLATE \"RTRIM\"");

        const Write twice{
            .table = &table, .source = "(VALUES ('x'), ('X'))", .values = {{"a,b", "source.column1"}, {"s", "NULL"}}};
        QCOMPARE(causeOf([&] { db.execute({db.connection().dialect()->writes().insert(twice)}); }), Cause::Row);
    }

    void findsAParentByItsPrimaryKey()
    {
        TestDatabase db(m_server, {"CREATE TABLE Parent (a, b, PRIMARY KEY (b, a)) WITHOUT ROWID",
                                   "CREATE TABLE c (x, y, FOREIGN KEY (X, Y) REFERENCES PARENT)"});
        const ForeignKey key = db.connection().table({.name = "c"}).foreignKeys.at(0);
        QCOMPARE(QStringList(key.parent.name) + key.parentColumns + key.columns,
                 QStringList({"Parent", "b", "a", "x", "y"}));
        QCOMPARE(causeOf([&] { db.execute({"INSERT INTO c VALUES (1, 2)"}); }), Cause::Row);
    }

    void keepsQuotedStringsForTheFilesOwnTriggers()
    {
        TestDatabase db(
            m_server,
            {"CREATE TABLE t (a, b)", "CREATE TABLE log (what)",
             "CREATE TRIGGER noted BEFORE INSERT ON t BEGIN INSERT INTO log VALUES (\"got \" || new.a); END"});
        QCOMPARE(db.connection().execute("INSERT INTO \"t\" (\"a\") VALUES (1)"), 1);
        QCOMPARE(db.rows("log"), {"got 1"});
        QCOMPARE(causeOf([&] { db.execute({"INSERT INTO t (a) SELECT \"wat\" FROM log"}); }), Cause::Statement);
        QCOMPARE(causeOf([&] { db.execute({"UPDATE t SET a = :a"}); }), Cause::Statement);
        QCOMPARE(rewrittenColumns(db.connection().table({.name = "t"})), "a");
    }

    void refusesWhatItWouldAlter()
    {
        TestDatabase db(m_server, {"CREATE TABLE t (a decimal(38,18), b real, c string, d)"});
        const TempTable stage = stageLike(db.connection(), db.connection().table({.name = "t"}).columns);
        const auto stored = [&](int column, const QString& value) {
            QList<Value> row(4);
            row[column] = value;
            db.execute({"DELETE FROM " + stage.name});
            if (causeOf([&] { db.connection().load(stage, numbered({row})); }) == Cause::Row)
                return QString("refused");
            return db.query("SELECT quote(coalesce(a, b, c, d)) FROM " + stage.name).value(0);
        };
        QCOMPARE(stored(0, "0.004170000000000000"), "0.00417");
        QCOMPARE(stored(0, "9007199254740993.000000000000000000"), "9007199254740993");
        QCOMPARE(stored(0, "7654321.123456789012345678"), "refused");
        QCOMPARE(stored(0, "9223372036854775809.000000000000000000"), "refused");
        QCOMPARE(stored(1, "NaN"), "refused");
        QCOMPARE(stored(2, "007"), "refused");
        QCOMPARE(stored(2, " 7"), "refused");
        QCOMPARE(stored(2, "7a"), "'7a'");
        QCOMPARE(stored(3, "007"), "'007'");
        QCOMPARE(stored(3, "7"), "7");
    }

    void givesAValueThatBreaksItsTypeAsItIs()
    {
        TestDatabase db(m_server, {"CREATE TABLE t (a int, b boolean, c decimal(4,1), d date)",
                                   "INSERT INTO t VALUES ('x', 2, 1.25, 20240131)"});
        QCOMPARE(db.rows("t"), {"x|2|1.25|20240131"});
    }

    void matchesUntypedNumbersWithTheirTexts()
    {
        TestDatabase db(m_server, {"CREATE TABLE t (k)",
                                   "INSERT INTO t VALUES (1), ('1'), ('01'), (1.5), ('1.5'), ('a'), (x'61'), (NULL)"});
        const auto dialect = db.connection().dialect();
        const Column column = db.connection().table({.name = "t"}).columns[0];
        for (const QString& same : {dialect->comparison().keyEquals("a.k", "b.k", column, true),
                                    "NOT " + dialect->comparison().differs("a.k", "b.k", column)}) {
            QCOMPARE(db.query("SELECT a.rowid, b.rowid FROM t AS a, t AS b WHERE a.rowid <> b.rowid AND " + same +
                              " ORDER BY 1"),
                     QStringList({"1|2", "2|1", "4|5", "5|4"}));
            QCOMPARE(db.query("SELECT count(*) FROM t AS a, t AS b WHERE a.rowid = b.rowid AND " + same), {"8"});
        }
    }

    void countsRowsWrittenThroughAView()
    {
        TestDatabase db(m_server, {"CREATE TABLE t (a int)", "INSERT INTO t VALUES (1), (2), (3)",
                                   "CREATE VIEW v AS SELECT a FROM t",
                                   "CREATE TRIGGER d INSTEAD OF DELETE ON v BEGIN DELETE FROM t WHERE a = old.a; END"});
        const Table view = db.connection().table({.name = "v"});
        const Write write{&view, {}, "(SELECT 1 AS a)", {"target.a > source.a"}};
        QCOMPARE(db.connection().execute(db.connection().dialect()->writes().remove(write)), 2);
        QCOMPARE(db.connection().execute("CREATE TABLE u (a)"), 0);
    }

    void estimatesRowsWithGaps()
    {
        TestDatabase db(m_server, {"CREATE TABLE t (id INTEGER PRIMARY KEY)",
                                   "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 150000) INSERT INTO t "
                                   "SELECT i * 1000 FROM n"});
        QCOMPARE(db.connection().table({.name = "t"}).estimatedRows / 1000, 150);
    }
};

QTEST_GUILESS_MAIN(SqliteTest)
#include "sqlite_test.moc"

#include "db_support.h"

#include <QRandomGenerator>
#include <QTest>
#include <QUuid>

using namespace mergedesk;
using namespace mergedesk::test;

class PostgreSqlTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addServerRows("postgresql"); }

    void seesEveryChange_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("stored");
        QTest::addColumn<QString>("same");
        QTest::addColumn<QString>("other");
        const auto add = [](const char* type, const QString& stored, const QString& same, const QString& other) {
            QTest::newRow(type) << QString(type) << stored << same << other;
        };
        add("xml", "<a/>", "<a/>", "<b/>");
        add("jsonb", R"({"a": 1, "b": 2})", R"({"b":2,"a":1})", R"({"a": 1})");
        add("point", "(1,2)", "(1.0, 2)", "(1,2.0000001)");
        add("box", "(2,2),(0,0)", "(0,0),(2,2)", "(4,1),(0,0)");
        add("interval", "1 day", "P1D", "24 hours");
        add("citext", "Ann", "Ann", "ann");
        add("text COLLATE blind", "Ann", "Ann", "ann");
        add("mood", "sad", "sad", "glad");
        add("money", "1.5", "1.50", "1.501");
        add("varchar(3)[]", "{abc}", "{\"abc\"}", "{abcd}");
        add("numeric(4,2)[]", "{1.50}", "{1.5}", "{1.501}");
        add("bit(3)", "101", "101", "1010");
        add("bit varying(3)", "101", "101", "1010");
        add("interval(0)", "1 second", "00:00:01", "1.2 seconds");
        add("time(0) with time zone", "10:00+02", "10:00:00+02", "10:00:00.2+02");
        add("numeric(3,-1)", "120", "120.0", "121");
    }

    /// Values that a cast would cut to the stored one are changes too, and are named by misfit().
    void seesEveryChange()
    {
        QFETCH(QString, type);
        QFETCH(QString, stored);
        QFETCH(QString, same);
        QFETCH(QString, other);
        TestDatabase db(currentServer(), {"CREATE EXTENSION citext", "CREATE TYPE mood AS ENUM ('sad', 'glad')"});
        if (type.contains("blind"))
            db.execute({"CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"});
        db.execute({"CREATE TABLE t (v " + type + ")", "INSERT INTO t VALUES ('" + stored + "')"});
        Connection& connection = db.connection();
        const auto dialect = connection.dialect();
        const Column column = connection.table({.name = "t"}).columns[0];
        QVERIFY(column.bytesDecide == (type == "mood"));
        Column staged = column;
        staged.type = dialect->types().looseType(column.type);
        const TempTable stage = stageLike(connection, {staged});
        connection.load(stage, numbered({{same}, {other}}));

        const QString where = "SELECT n FROM t, " + stage.name + " AS s WHERE ";
        QCOMPARE(db.query(where + dialect->comparison().differs("t.v", "s.v", column)), {"2"});
        const QString misfit = dialect->types().misfit("s.v", column.type);
        QCOMPARE(db.query(where + (misfit.isEmpty() ? "false" : misfit)),
                 type.contains('(') || type == "money" ? QStringList("2") : QStringList());
    }

    void loadsInBinaryWhatTheServerReadsFromText()
    {
        QRandomGenerator random(7);
        const auto digits = [&](int most) {
            QString text;
            for (int count = random.bounded(1, most + 1); count > 0; --count)
                text += QChar(u'0' + (random.bounded(2) == 0 ? 0 : random.bounded(10)));
            return text;
        };
        const auto sign = [&] { return QString(random.bounded(2) == 0 ? "-" : ""); };
        const auto day = [&] { return QDate(1, 1, 1).addDays(random.bounded(3'652'059)).toString(Qt::ISODate); };
        const auto moment = [&] { return day() + " 23:0" + digits(1) + ":5" + digits(1) + u'.' + digits(6); };
        const QList<std::pair<QString, std::function<QString()>>> types{
            {"smallint", [&] { return sign() + digits(4); }},
            {"bigint", [&] { return sign() + digits(18); }},
            {"numeric", [&] { return sign() + digits(30) + (random.bounded(4) == 0 ? "" : u'.' + digits(13)); }},
            {"real", [&] { return sign() + digits(9) + "e-" + digits(1); }},
            {"double precision", [&] { return sign() + digits(19) + u'e' + digits(2); }},
            {"date", day},
            {"timestamp", moment},
            {"timestamptz", [&] { return moment() + "+00:00"; }},
            {"uuid", [&] { return QUuid::createUuidV5({}, digits(9)).toString(QUuid::WithoutBraces); }},
            {"jsonb", [&] { return "[\"é" + digits(3) + "\"]"; }},
            {"bytea", [&] { return "\\x" + digits(4).toLatin1().toHex(); }}};
        for (const auto& [type, make] : types) {
            TestDatabase db(currentServer(), {"CREATE TABLE t (v " + type + ", spelt text)"});
            const TempTable stage = stageLike(db.connection(), db.connection().table({.name = "t"}).columns);
            std::vector<QList<Value>> rows;
            for (int row = 0; row < 500; ++row) {
                // The rows from this one on must go as text.
                const QString text = row == 490 && (type == "date" || type == "numeric") ? "-infinity" : make();
                rows.push_back({text, text});
            }
            db.connection().load(stage, numbered(rows));
            QCOMPARE(db.query("SELECT count(*), min(spelt) FILTER (WHERE v::text <> spelt::" + type + "::text) FROM " +
                              stage.name),
                     {"500|<null>"});
        }
    }

    void comparesARealWithAWiderValue()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v real)", "INSERT INTO t VALUES (0.1)"});
        const Column column = db.connection().table({.name = "t"}).columns[0];
        QCOMPARE(db.query("SELECT " + db.connection().dialect()->comparison().differs("v", "0.1::float8", column) +
                          " FROM t"),
                 {"0"});
    }

    void resolvesDomains()
    {
        TestDatabase db(
            currentServer(),
            {"CREATE DOMAIN code AS varchar(4) NOT NULL DEFAULT 'none' CHECK (VALUE <> 'VALUE')",
             "CREATE DOMAIN short AS code CHECK (length(VALUE) > 1)", "CREATE TYPE mood AS ENUM ('sad', 'glad')",
             "CREATE TABLE t (\"A b\" short, m mood, u uuid DEFAULT gen_random_uuid(), at timestamptz DEFAULT now())"});
        const Table table = db.connection().table({.name = "t"});
        const Column& column = table.columns[0];
        QVERIFY(column.type.sql == "character varying(4)" && column.type.length == 4 && !column.nullable);
        QCOMPARE(db.query("SELECT " + column.defaultSql), {"none"});
        QCOMPARE(table.checks.size(), 2);
        QCOMPARE(db.query("SELECT " + table.checks[0].sql + ", " + table.checks[1].sql +
                          " FROM (SELECT 'VALUE' AS \"A b\") AS r"),
                 {"0|1"});
        QCOMPARE(table.columns[1].type.labels, QStringList({"sad", "glad"}));
        QVERIFY(table.columns[2].volatileDefault && !table.columns[3].volatileDefault);
    }

    void readsIndexes()
    {
        TestDatabase db(
            currentServer(),
            {"CREATE TABLE t (a text, b int, c int, lower int, during int4range, EXCLUDE USING gist (during WITH &&))",
             "CREATE UNIQUE INDEX i1 ON t (lower(a), b DESC) WHERE c > 0",
             "CREATE UNIQUE INDEX i2 ON t (a COLLATE \"C\")",
             "CREATE UNIQUE INDEX i3 ON t (b) INCLUDE (c) NULLS NOT DISTINCT"});
        const Table table = db.connection().table({.name = "t"});
        QVERIFY((table.indexes[0] == Index{"i1", {"a", "b", "c"}, {"(lower(a))", "b"}, "c > 0", true, false, true}));
        QVERIFY((table.indexes[1] == Index{"i2", {"a"}, {"a COLLATE \"C\""}, {}, true, false, true}));
        QVERIFY((table.indexes[2] == Index{"i3", {"b"}, {}, {}, true, true, true}));
        QVERIFY(!table.indexes[3].unique);
        QCOMPARE(table.unpredictable, {"exclusion constraints"});
    }

    void readsPartitionsAndRules()
    {
        TestDatabase db(currentServer(),
                        {"CREATE TABLE p (id int PRIMARY KEY) PARTITION BY RANGE (id)",
                         "CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (0) TO (5000)",
                         "CREATE TABLE p2 PARTITION OF p DEFAULT", "CREATE TABLE c (p int REFERENCES p)",
                         "INSERT INTO p SELECT generate_series(1, 10000)",
                         "CREATE RULE r AS ON DELETE TO c DO NOTHING"});
        const Table parent = db.connection().table({.name = "p"});
        const Table child = db.connection().table({.name = "c"});
        QCOMPARE(parent.unpredictable, {"partition bounds"});
        QVERIFY(parent.estimatedRows > 5000 && parent.estimatedRows < 20000);
        QVERIFY(parent.mergeable && !child.mergeable);
        QVERIFY(child.foreignKeys.size() == 1 && child.foreignKeys == parent.referencedBy);
    }

    void knowsWhatTriggersRewrite()
    {
        TestDatabase db(currentServer(),
                        {"CREATE EXTENSION moddatetime", "CREATE TABLE t (a int, b int, c timestamp, d int)"});
        int count = 0;
        const auto rewrittenWith = [&](const QString& when, const QString& body) {
            const QString name = "f" + QString::number(++count);
            if (!body.isEmpty())
                db.execute({"CREATE FUNCTION " + name + "() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN " + body +
                            " RETURN NEW; END$$"});
            db.execute({"CREATE TRIGGER " + name + u' ' + when + " ON t FOR EACH ROW EXECUTE FUNCTION " +
                        (body.isEmpty() ? "moddatetime(c)" : name + "()")});
            return rewrittenColumns(db.connection().table({.name = "t"}));
        };
        QCOMPARE(rewrittenWith("AFTER INSERT", "NEW.a := 1;"), "");
        QCOMPARE(rewrittenWith("BEFORE UPDATE", "IF NEW IS DISTINCT FROM OLD THEN NEW.B := 1; END IF; -- not a\n"),
                 "b");
        QCOMPARE(rewrittenWith("BEFORE UPDATE", ""), "b c");
        QCOMPARE(rewrittenWith("BEFORE INSERT", "NEW := jsonb_populate_record(NEW, '{}');"), "a b c d");
    }

    void servesAUserWithFewPrivileges()
    {
        const QString role = "role_" + QUuid::createUuid().toString(QUuid::Id128);
        TestDatabase db(currentServer(),
                        {"CREATE TABLE p (id int PRIMARY KEY)", "CREATE TABLE t (v int, p int REFERENCES p)",
                         "ALTER TABLE t ENABLE ROW LEVEL SECURITY", "CREATE POLICY small ON t USING (v < 10)",
                         "CREATE ROLE " + role, "GRANT SELECT, INSERT ON t TO " + role, "SET ROLE " + role});
        const auto dialect = db.connection().dialect();
        const Table table = db.connection().table({.name = "t"});
        QCOMPARE(table.unpredictable, {"row policies"});
        QVERIFY(!table.foreignKeys[0].readable);
        db.execute(dialect->locks().lock(table));
        QCOMPARE(causeOf([&] { db.execute({"DELETE FROM t"}); }), Cause::Other);
        if (!currentServer().is("postgresql-odbc")) // ODBC passes on only the state, which is that of a missing right.
            QCOMPARE(causeOf([&] { db.execute({"INSERT INTO t VALUES (10)"}); }), Cause::Row);
        db.execute({"RESET ROLE", "DROP OWNED BY " + role, "DROP ROLE " + role});
    }

    void movesASequenceOnlyForward()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE \"T\" (id int GENERATED ALWAYS AS IDENTITY (START 100))"});
        const Table table = db.connection().table({.name = "T"});
        const auto nextAfter = [&](const QString& id) {
            db.execute({"DELETE FROM \"T\"", "INSERT INTO \"T\" OVERRIDING SYSTEM VALUE VALUES (" + id + ")"});
            db.execute(db.connection().dialect()->writes().advanceIdentity(table, table.columns[0]));
            db.execute({"DELETE FROM \"T\"", "INSERT INTO \"T\" DEFAULT VALUES"});
            return db.connection().fetchInteger("SELECT id FROM \"T\"");
        };
        QCOMPARE(nextAfter("7"), 100);
        QCOMPARE(nextAfter("101"), 102);
        QCOMPARE(nextAfter("50"), 103);
    }

    void endsReadOnlyWithItsSavepoint()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (id serial)"});
        const auto dialect = db.connection().dialect();
        db.execute(dialect->transactions().begin(Access::Write) + dialect->transactions().savepoint("s", true));
        QVERIFY_THROWS_EXCEPTION(ServerError, db.execute({"SELECT nextval('t_id_seq')"}));
        db.execute(dialect->transactions().rollbackToSavepoint("s") + dialect->transactions().savepoint("s", true) +
                   dialect->transactions().releaseSavepoint("s"));
        db.execute(QStringList("INSERT INTO t DEFAULT VALUES") + dialect->transactions().commit());
        QCOMPARE(db.rows("t"), {"1"});
    }
};

QTEST_GUILESS_MAIN(PostgreSqlTest)
#include "postgresql_test.moc"

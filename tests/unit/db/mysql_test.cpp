#include "db/mysql/mysql_load.h"
#include "db/mysql/mysql_login.h"
#include "db_support.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class MySqlTest : public QObject {
    Q_OBJECT

    static QString planOf(TestDatabase& db, const QString& sql)
    {
        const MySqlHandle handle = openMySql(db.spec());
        const QStringList statements = db.connection().dialect()->transactions().startSession(1)
                                       << "EXPLAIN FORMAT=JSON " + sql;
        for (const QString& statement : statements)
            mysql_query(handle.get(), statement.toUtf8().constData());
        const std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)> result(mysql_store_result(handle.get()),
                                                                      mysql_free_result);
        return result ? mysql_fetch_row(result.get())[0] : mysql_error(handle.get());
    }

private slots:
    void initTestCase_data() { addServerRows("mysql"); }

    void letsNoErrorPassAsAWarning()
    {
        TestDatabase db(
            currentServer(),
            {"CREATE TABLE t (a varchar(2), b decimal(3,1), c varchar(9) CHARACTER SET latin1, d enum('x'), e date)"});
        const TempTable stage = stageLike(db.connection(), db.connection().table({.name = "t"}).columns);
        const QStringList bad{"abc", "1.25", "日", "y", "2024-02-30"};
        for (qsizetype i = 0; i < bad.size(); ++i) {
            QList<Value> row(bad.size());
            row[i] = bad[i];
            db.execute({"DELETE FROM " + stage.name});
            try {
                db.connection().load(stage, numbered({row}));
                QFAIL(qPrintable(bad[i]));
            } catch (const ServerError& error) {
                QCOMPARE(error.cause(), Cause::Row);
                QCOMPARE(error.diagnostic().columns, QStringList{stage.columns[i + 1].name});
            }
        }
    }

    void insertsWhatItWouldLoad()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (a mediumtext, b blob, c bit(1), d timestamp NULL)"});
        const TempTable stage = stageLike(db.connection(), db.connection().table({.name = "t"}).columns);
        const QList<Value> row{QString(200000, u'\'') + QChar() + "\\", "\\x00ff", "true", "2024-01-01 00:00:00+00:00"};
        const Batch rows = numbered({row, row, row});
        std::string sql;
        QCOMPARE(writeInsert(sql, stage, rows, 0, 1U << 24), 2);
        QCOMPARE(writeInsert(sql, stage, rows, 0, 500000), 1);
        QCOMPARE(writeInsert(sql, stage, rows, 2, 1U << 24), 1);
        db.execute({"SET time_zone = '+00:00'", toQString(sql)});
        db.execute({"SET time_zone = DEFAULT"});
        QCOMPARE(db.query("SELECT * FROM " + stage.name), {"3|" + rowText(row).replace("true", "1")});
    }

    void namesTheLimitThatARowExceeds()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (a text, b longblob)"});
        const TempTable stage = stageLike(db.connection(), db.connection().table({.name = "t"}).columns);
        const qsizetype limit = db.connection().fetchInteger("SELECT @@max_allowed_packet");
        const auto blobOf = [](qsizetype bytes) { return numbered({{"a", "\\x" + QString(2 * bytes, u'7')}}); };
        std::string sql;
        writeInsert(sql, stage, blobOf(limit / 2 - 64), 0, limit);
        QCOMPARE(db.connection().execute(toQString(sql)), 1);
        try {
            writeInsert(sql, stage, blobOf(limit / 2), 0, limit);
            QFAIL("The row would end the connection.");
        } catch (const ServerError& error) {
            QCOMPARE(error.cause(), Cause::Row);
            QCOMPARE(error.diagnostic().columns, QStringList{"b"});
            QVERIFY(error.message().contains("max_allowed_packet is " + QString::number(limit)));
        }
    }

    void stagesWhereEveryTableNeedsAKey()
    {
        TestDatabase db(currentServer());
        if (!currentServer().is("mariadb"))
            db.execute({"SET sql_require_primary_key = 1"});
        const TempTable repeating{"repeating", {{"n", ColumnType::of(Kind::Integer)}}, "n", false};
        db.connection().createTemp({repeating});
        db.execute({"INSERT INTO repeating VALUES (7), (7)"});
        QCOMPARE(db.query("SELECT * FROM repeating"), QStringList({"7", "7"}));
    }

    void sendsNoLocalFile()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (a text)"});
        QVERIFY_THROWS_EXCEPTION(
            ServerError, db.execute({"LOAD DATA LOCAL INFILE '" MERGEDESK_SOURCE_DIR "/CMakeLists.txt' INTO TABLE t"}));
        QCOMPARE(db.rows("t"), QStringList());
    }

    void readsTheCatalog()
    {
        TestDatabase db(
            currentServer(),
            {"CREATE TABLE t (a enum('x,y', 'it''s') DEFAULT 'x,y', b bigint unsigned, c varchar(20) DEFAULT 'é\\\\', "
             "d int(5) zerofill, e bit(9) DEFAULT b'101', f varchar(9) DEFAULT (concat('a''', 'b')), g binary(2) "
             "DEFAULT 'ab', "
             "CHECK (c <> 'a\\\\b'), CHECK (f <> 'é'), UNIQUE KEY k (c(3))) ENGINE = MyISAM",
             "CREATE TRIGGER fill BEFORE INSERT ON t FOR EACH ROW SET NEW.d = 7",
             "INSERT INTO t (b) VALUES (18446744073709551615)"});
        const Table table = db.connection().table({.name = "t"});
        QVERIFY(!table.transactional);
        QVERIFY(db.connection().databases().contains(table.name.database));
        QCOMPARE(table.columns[0].type.labels, QStringList({"x,y", "it's"}));
        QCOMPARE(table.columns[1].type.maximum, std::numeric_limits<std::uint64_t>::max());
        QCOMPARE(table.indexes.at(0).parts, {"left(`c`, 3)"});
        QCOMPARE(rewrittenColumns(table), "d");
        QCOMPARE(db.query("SELECT * FROM t"), {"x,y|18446744073709551615|é\\|7|5|a'b|\\x6162"});
        for (const int i : {0, 2, 4, 5, 6}) {
            const Column& column = table.columns[i];
            QCOMPARE(db.query("SELECT " + column.name + " = " + column.defaultSql + " FROM t"), {"1"});
        }
        // A check is either exact, or left to the server.
        QCOMPARE(table.checks.size() + table.unpredictable.size(), 2);
        for (const Check& check : table.checks)
            QCOMPARE(db.query("SELECT " + check.sql + " FROM (SELECT 'a\\\\b' AS c, 'é' AS f) AS r"), {"0"});
    }

    void comparesWithoutLocksAndWritesWithThem()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (id int PRIMARY KEY, v int)", "INSERT INTO t VALUES (1, 1)"});
        const auto dialect = db.connection().dialect();
        const Table table = db.connection().table({.name = "t"});
        const TempTable stage = stageLike(db.connection(), {table.columns[1]});
        const auto other = openConnection(db.spec(), 1);
        const QString read = "INSERT INTO " + stage.name + " SELECT id, v FROM t";
        db.execute(dialect->transactions().begin(Access::Compare) << read);
        QCOMPARE(other->execute("UPDATE t SET v = 2"), 1);
        db.execute(dialect->transactions().rollback() + dialect->transactions().begin(Access::Write)
                   << read + dialect->locks().lockingSuffix());
        QCOMPARE(other->fetchInteger("SELECT v FROM t"), 2);
        QCOMPARE(causeOf([&] { other->execute("INSERT INTO t VALUES (2, 2)"); }), Cause::Transient);
    }

    void searchesAStoredSubqueryByIndexOrHash()
    {
        QStringList numbers;
        for (int i = 0; i < 2000; ++i)
            numbers << QString::number(i);
        TestDatabase db(currentServer(), {"CREATE TABLE s (k int)",
                                          "INSERT INTO s VALUES (" + numbers.join("), (") + ")", "ANALYZE TABLE s"});
        const auto dialect = openConnection(db.spec())->dialect();
        const QString plan =
            planOf(db, "SELECT t.k FROM s LEFT JOIN " + dialect->joins().searchable("s", "t") + " ON t.k = s.k");
        QVERIFY2(plan.contains(dialect->name() == u"MySQL" ? "hash join" : "key0"), qPrintable(plan));
    }

    void demandsTlsOrSaysWhyNot()
    {
        // MySQL makes itself a certificate, and so logs in through the same gate as a verified server does.
        ConnectionSpec spec = ConnectionSpec::parse(currentServer().url + "?tls=encrypt");
        const bool offered =
            mysql_get_ssl_cipher(openMySql(ConnectionSpec::parse(currentServer().url)).get()) != nullptr;
        QCOMPARE(causeOf([&] { openConnection(spec); }), offered ? std::nullopt : std::optional(Cause::Other));
    }
};

QTEST_GUILESS_MAIN(MySqlTest)
#include "mysql_test.moc"

#include "db_support.h"
#include "values/names.h"

#include <QTest>
#include <QThread>

#include <thread>

using namespace mergedesk;
using namespace mergedesk::test;

/// A text for each kind of server, and under "*" one for the rest.
using ByServer = QMap<QString, QString>;

// What the engine relies on from every dialect and transport.
class ConformanceTest : public QObject {
    Q_OBJECT

    static QString forServer(const ByServer& choices)
    {
        for (const QString& kind : currentServer().kinds()) {
            if (choices.contains(kind))
                return choices[kind];
        }
        return choices.value("*");
    }

    static QStringList column(Connection& connection, const QString& select)
    {
        const Batch rows = connection.fetch(select);
        QStringList values;
        for (std::size_t row = 0; row < rows.rows(); ++row)
            values << rowText({rows.at(row, 0).value()});
        return values;
    }

    /// A billion rows.
    static QString endlessQuery(TestDatabase& db)
    {
        QStringList numbers;
        for (int i = 0; i < 1000; ++i)
            numbers << QString::number(i);
        db.execute({"CREATE TABLE d (n int)", "INSERT INTO d VALUES (" + numbers.join("), (") + ")"});
        return "SELECT a.n + b.n + c.n FROM d AS a, d AS b, d AS c";
    }

    /// Whether the work ends in Cancelled while another thread keeps interrupting it.
    template <typename Work>
    static bool cancels(Connection& connection, Work work)
    {
        const std::jthread interrupter([&](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                QThread::msleep(100);
                connection.interrupt();
            }
        });
        try {
            work();
        } catch (const Cancelled&) {
            return true;
        }
        return false;
    }

private slots:
    void initTestCase_data() { addServerRows(); }

    void carriesValuesExactly_data()
    {
        QTest::addColumn<ByServer>("types");
        QTest::addColumn<QStringList>("values");
        const auto add = [](const char* name, const ByServer& types, const QStringList& values) {
            QTest::newRow(name) << types << values;
        };
        add("text", {{"*", "varchar(300)"}},
            {"", "a", "A", "a ", "\\N", "NULL", "tab\tline\r\nend\\", "it's \"$1\" ? :x `", "日本😀", "\\.", "\v\f\b",
             QString(300, u'é')});
        add("long text", {{"*", "text"}, {"mysql", "mediumtext"}}, {QString(200000, u'x'), "y", QString(200001, u'x')});
        add("padded", {{"*", "char(5)"}}, {"ab", " ab", "abcde"});
        add("integer", {{"*", "bigint"}}, {"0", "-9223372036854775808", "9223372036854775807", "9007199254740993"});
        add("decimal", {{"*", "decimal(12,4)"}}, {"0.0000", "-0.0010", "12345678.9012", "5.0000"});
        add("double", {{"*", "double precision"}},
            {"0.1", "0.30000000000000004", "1e+20", "-1e-07", "1e+05", "123456"});
        add("single", {{"*", "real"}, {"mysql", "float"}}, {"0.1", "16777216", "1.2345678"});
        add("boolean", {{"*", "boolean"}, {"mysql", "bit(1)"}}, {"true", "false"});
        add("date", {{"*", "date"}}, {"0001-01-01", "2024-02-29", "9999-12-31"});
        add("time", {{"*", "time(6)"}}, {"00:00:00", "23:59:59.999999", "10:20:30.5"});
        add("timestamp", {{"*", "timestamp(6)"}, {"mysql", "datetime(6)"}},
            {"2024-03-31 02:30:00", "1899-12-31 23:59:50.000001", "2024-01-01 00:00:00.25"});
        add("zoned", {{"*", "timestamptz"}, {"mysql", "timestamp(6) NULL"}},
            {"2024-03-31 02:30:00+00:00", "2024-01-01 00:00:00.25+00:00"});
        add("binary", {{"*", "blob"}, {"postgresql", "bytea"}}, {"\\x", "\\x00", "\\x0000", "\\x5c4e090aff27"});
        add("uuid", {{"*", "uuid"}, {"mysql-8.4", "char(36)"}}, {"123e4567-e89b-12d3-a456-426614174000"});
        add("json", {{"*", "json"}}, {R"({"a": "é\n"})", R"({"a": "É\n"})", "[1, 2]", "12"});
    }

    /// By load() and as literals; and differs() tells each value from every other and from NULL.
    void carriesValuesExactly()
    {
        QFETCH(ByServer, types);
        QFETCH(QStringList, values);
        TestDatabase db(currentServer(), {"CREATE TABLE t (id int PRIMARY KEY, v " + forServer(types) + ")"});
        Connection& connection = db.connection();
        const auto dialect = connection.dialect();
        const Column v = connection.table({.name = "t"}).columns[1];
        const TempTable stage = stageLike(connection, {v});

        std::vector<QList<Value>> rows{{std::nullopt}};
        for (const QString& value : values)
            rows.push_back({value});
        connection.load(stage, numbered(rows));
        for (std::size_t i = 0; i < rows.size(); ++i)
            connection.execute("INSERT INTO t VALUES (" + QString::number(i + 1) + ", " +
                               dialect->types().literal(rows[i][0], v.type) + ")");

        const QStringList expected = QStringList("<null>") + values;
        const QString selected = "SELECT " + dialect->types().selectable("v", v.type) + " FROM ";
        QCOMPARE(column(connection, selected + stage.name + " ORDER BY n"), expected);
        QCOMPARE(column(connection, selected + "t ORDER BY id"), expected);
        const QString pairs = "SELECT count(*) FROM t AS target, " + stage.name + " AS source WHERE ";
        const QString same = "NOT (" + dialect->comparison().differs("target.v", "source.v", v) + ")";
        QCOMPARE(connection.fetchInteger(pairs + same), expected.size());
        QCOMPARE(connection.fetchInteger(pairs + same + " AND id = n"), expected.size());
        if (const QString misfit = dialect->types().misfit("source.v", v.type); !misfit.isEmpty())
            QCOMPARE(connection.fetchInteger(pairs + misfit), 0);
        if (v.type.kind != Kind::Json)
            QCOMPARE(connection.fetchInteger(pairs + dialect->comparison().keyEquals("target.v", "source.v", v, true) +
                                             " AND id = n"),
                     expected.size());
    }

    void findsWhatWouldNotFit_data()
    {
        QTest::addColumn<ByServer>("types");
        QTest::addColumn<QStringList>("fitting");
        QTest::addColumn<QStringList>("misfits");
        QTest::addColumn<QString>("truncated");
        const auto add = [](const char* name, const ByServer& types, const QStringList& fitting,
                            const QStringList& misfits, const QString& truncated) {
            QTest::newRow(name) << types << fitting << misfits << truncated;
        };
        add("length", {{"*", "varchar(3)"}}, {"", "日本😀"}, {"abcd", "abc "}, "abc");
        add("range", {{"*", "smallint"}}, {"-32768", "32767"}, {"-7.9", "32768", "-32769"}, "-7");
        add("scale", {{"*", "decimal(4,2)"}}, {"99.99", "-99.99", "1.15"}, {"1.159", "100", "-100"}, "1.15");
        add("seconds", {{"*", "timestamp(1)"}, {"mysql", "datetime(1)"}}, {"2024-01-01 10:00:00.5"},
            {"2024-01-01 10:00:00.59"}, "2024-01-01 10:00:00.5");
    }

    void findsWhatWouldNotFit()
    {
        QFETCH(ByServer, types);
        QFETCH(QStringList, fitting);
        QFETCH(QStringList, misfits);
        QFETCH(QString, truncated);
        TestDatabase db(currentServer(), {"CREATE TABLE t (v " + forServer(types) + ")"});
        Connection& connection = db.connection();
        const auto dialect = connection.dialect();
        const ColumnType type = connection.table({.name = "t"}).columns[0].type;
        const ColumnType loose = dialect->types().looseType(type);
        const TempTable stage = stageLike(connection, {{"v", loose}});
        std::vector<QList<Value>> rows;
        for (const QString& value : misfits + fitting)
            rows.push_back({value});
        rows.push_back({std::nullopt});
        connection.load(stage, numbered(rows));

        const auto select = [&](const QString& sql) {
            return "SELECT " + dialect->types().selectable(sql, loose) + " FROM " + stage.name;
        };
        QCOMPARE(column(connection, select("v") + " WHERE " + dialect->types().misfit("v", type) + " ORDER BY n"),
                 misfits);
        QCOMPARE(column(connection, select(dialect->types().fitted("v", type, Fit::Truncate)) + " WHERE n = 1"),
                 {truncated});
    }

    void readsTheCatalog()
    {
        const QString identity =
            forServer({{"sqlite", "integer"}, {"postgresql", "serial"}, {"mysql", "int AUTO_INCREMENT"}});
        TestDatabase db(
            currentServer(),
            {"CREATE TABLE shop (a int NOT NULL, b int NOT NULL, PRIMARY KEY (b, a))",
             "CREATE TABLE sale (id " + identity +
                 " PRIMARY KEY, code varchar(7) NOT NULL DEFAULT 'it''s', price decimal(6,2), a int, b int, "
                 "twice decimal(7,2) GENERATED ALWAYS AS (price * 2) STORED, "
                 "CONSTRAINT sane CHECK (price > 0 OR code = 'o''k'), CONSTRAINT one_code UNIQUE (code), "
                 "FOREIGN KEY (b, a) REFERENCES shop (b, a) ON DELETE CASCADE)",
             "CREATE VIEW cheap AS SELECT id FROM sale"});
        Connection& connection = db.connection();
        const Table sale = connection.table({.name = "SALE"});
        QCOMPARE(sale.name.name, "sale");
        QCOMPARE(namesOf(sale.columns), QStringList({"id", "code", "price", "a", "b", "twice"}));
        QCOMPARE(sale.primaryKey, {"id"});
        QVERIFY(sale.columns[0].identity && !sale.columns[0].nullable && sale.columns[0].defaultSql.isEmpty());
        QVERIFY(!sale.columns[1].nullable && sale.columns[2].nullable && sale.columns[5].computed);
        QCOMPARE(sale.columns[1].type.length, 7);
        QCOMPARE(std::pair(sale.columns[2].type.precision, sale.columns[2].type.scale), std::pair(6, 2));
        QCOMPARE(db.query("SELECT " + sale.columns[1].defaultSql), {"it's"});
        QVERIFY(sale.transactional && !sale.isView && !sale.hasTriggers && sale.unpredictable.isEmpty());

        QList<QStringList> unique;
        for (const Index& index : sale.indexes) {
            if (index.unique && index.isPlain())
                unique << index.columns;
        }
        QCOMPARE(unique, QList<QStringList>({{"id"}, {"code"}}));

        QCOMPARE(namesOf(sale.checks), {"sane"});
        QCOMPARE(sale.checks[0].columns, QStringList({"code", "price"}));
        const QString rows =
            connection.dialect()->queries().rowsTable({"code", "price"}, {{"'o''k'", "0"}, {"'no'", "0"}});
        QCOMPARE(db.query("SELECT code FROM " + rows + " AS r WHERE NOT (" + sale.checks[0].sql + ")"), {"no"});

        const Table shop = connection.table({.name = "shop"});
        QCOMPARE(shop.primaryKey, QStringList({"b", "a"}));
        QCOMPARE(sale.foreignKeys.size(), 1);
        QVERIFY(shop.referencedBy == sale.foreignKeys && shop.foreignKeys.empty() && sale.referencedBy.empty());
        const ForeignKey& key = sale.foreignKeys[0];
        QVERIFY(key.parent == shop.name && key.deleteActs && !key.updateActs && key.readable);
        QCOMPARE(key.columns + key.parentColumns, QStringList({"b", "a", "b", "a"}));

        QCOMPARE(namesOf(connection.tables({}, {})), QStringList({"cheap", "sale", "shop"}));
        QVERIFY(connection.tables({}, {})[0].isView && connection.table({.name = "cheap"}).isView);
        QVERIFY_THROWS_EXCEPTION(InvalidError, connection.table({.name = "sales'"}));
    }

    void countsTheRowsThatItWrites()
    {
        TestDatabase db(currentServer());
        Connection& connection = db.connection();
        const auto dialect = connection.dialect();
        const QString name = "odd \"`'. name";
        connection.execute("CREATE TABLE " + dialect->quote(name) + " (k int, a int, b int)");
        const Table table = connection.table({.name = name});
        QCOMPARE(connection.execute("INSERT INTO " + dialect->qualified(table.name) +
                                    " VALUES (NULL, 1, 2), (1, 5, 5), (2, 0, 0)"),
                 3);
        const TempTable stage = stageLike(connection, {table.columns[0]});
        connection.executeAll(dialect->transactions().begin(Access::Write) + dialect->locks().lock(table));
        connection.load(stage, numbered({{std::nullopt}, {"1"}, {"3"}}));
        connection.executeAll(dialect->tempTables().afterFilling(stage) + dialect->tempTables().indexRows(stage));

        Write write{
            &table, {}, stage.name, {dialect->comparison().keyEquals("target.k", "source.k", table.columns[0], true)}};
        write.set = {{"a", "target.b"}, {"b", "target.a"}};
        write.values = {{"k", "source.k"}};
        write.insertWhen = QStringList{"source.n = 3"};
        QCOMPARE(connection.execute(dialect->writes().update(write)), 2); // One of them stays as it was.
        QCOMPARE(connection.execute(dialect->writes().insert(write)), 1);
        write.updateWhen = QStringList{"target.a = 5"};
        QCOMPARE(connection.execute(dialect->writes().remove(write)), 1);
        if (dialect->features().merge)
            QCOMPARE(connection.execute(dialect->writes().merge(write)), 0);
        connection.executeAll(dialect->transactions().commit());
        QCOMPARE(db.rows(name), QStringList({"2|0|0", "3|<null>|<null>", "<null>|2|1"}));
    }

    void goesOnAfterABadRow()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v int NOT NULL CHECK (v > 0))"});
        Connection& connection = db.connection();
        const auto dialect = connection.dialect();
        const TempTable stage = stageLike(connection, connection.table({.name = "t"}).columns);
        connection.executeAll(dialect->transactions().begin(Access::Write));
        connection.load(stage, numbered({{"1"}}).slice(0, 1));
        const auto attempt = [&](const std::function<void()>& work) {
            connection.executeAll(dialect->transactions().savepoint("attempt", false));
            const auto cause = causeOf(work);
            connection.executeAll(dialect->transactions().rollbackToSavepoint("attempt"));
            return cause;
        };
        QCOMPARE(attempt([&] { connection.load(stage, numbered({{"1"}, {"2"}, {"many"}}).slice(1, 3)); }), Cause::Row);
        QCOMPARE(attempt([&] { connection.execute("INSERT INTO t VALUES (1), (0)"); }), Cause::Row);
        QCOMPARE(attempt([&] { connection.execute("INSERT INTO t VALUES (NULL)"); }), Cause::Row);
        QCOMPARE(attempt([&] { connection.fetch("SELECT " + dialect->quote("w") + " FROM t"); }), Cause::Statement);
        QCOMPARE(attempt([&] { connection.execute("INSERT INTO t VALUES (1); DELETE FROM t"); }), Cause::Statement);
        QVERIFY(connection.inTransaction());
        QCOMPARE(connection.execute("INSERT INTO t SELECT v FROM " + stage.name), 1);
        connection.executeAll(dialect->transactions().commit());
        QVERIFY(!connection.inTransaction());
        QCOMPARE(db.rows("t"), {"1"});
    }

    void queriesCannotWrite()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v int)", "INSERT INTO t VALUES (2), (1), (3)"});
        Connection& connection = db.connection();
        for (const char* sql : {"DELETE FROM t", "DELETE FROM t RETURNING v", "SELECT 1; DELETE FROM t",
                                "WITH x AS (SELECT 1) DELETE FROM t", "SELECT v INTO u FROM t",
                                "WITH x AS (DELETE FROM t RETURNING v) SELECT * FROM x"}) {
            QVERIFY_THROWS_EXCEPTION(Error, connection.fetch(sql));
            QVERIFY_THROWS_EXCEPTION(Error, connection.describe(sql));
        }
        QCOMPARE(db.dump(), Dump({{"t", {"1", "2", "3"}}}));
        const QString select = "SELECT v, v FROM t ORDER BY 1 DESC; -- largest first";
        QCOMPARE(connection.describe(select)[1].type.kind, Kind::Integer);
        QCOMPARE(db.query(connection.dialect()->queries().firstRows(select, 2)), QStringList({"3|3", "2|2"}));
        QCOMPARE(db.query(connection.dialect()->queries().firstRows("SELECT v FROM t ORDER BY v LIMIT 1", 2)), {"1"});
    }

    void comparesButCannotWriteWhenReadOnly()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v int)", "INSERT INTO t VALUES (1)"});
        ConnectionSpec spec = db.spec();
        spec.readOnly = true;
        const auto connection = openConnection(spec);
        const auto dialect = connection->dialect();
        const TempTable stage = stageLike(*connection, connection->table({.name = "t"}).columns);
        QVERIFY_THROWS_EXCEPTION(ServerError, connection->execute("DELETE FROM t"));
        QVERIFY_THROWS_EXCEPTION(ServerError, connection->execute("DROP TABLE t"));

        connection->executeAll(dialect->transactions().begin(Access::Compare));
        connection->load(stage, numbered({{"7"}}));
        connection->executeAll(dialect->tempTables().afterFilling(stage) +
                               dialect->transactions().savepoint("reading", true));
        QCOMPARE(connection->execute("INSERT INTO " + stage.name + " SELECT 2, v FROM t"), 1);
        connection->executeAll(dialect->transactions().releaseSavepoint("reading") +
                               dialect->tempTables().indexRows(stage) + dialect->transactions().rollback());
        QVERIFY_THROWS_EXCEPTION(
            ServerError, connection->executeAll(dialect->transactions().begin(Access::Write) << "DELETE FROM t"));
        connection->executeAll(dialect->transactions().rollback());
        connection->dropTemp({stage});
        QCOMPARE(db.rows("t"), {"1"});
    }

    void leavesACursorEarly()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v int)"});
        Connection& connection = db.connection();
        const QString endless = endlessQuery(db);
        connection.executeAll(connection.dialect()->transactions().begin(Access::Write) << "INSERT INTO t VALUES (1)");
        Batch batch;
        QVERIFY(connection.query(endless)->next(batch) && batch.full());
        connection.executeAll(QStringList("INSERT INTO t VALUES (2)") + connection.dialect()->transactions().commit());
        QCOMPARE(db.rows("t"), QStringList({"1", "2"}));
    }

    void cancelsOnlyTheRunningCall()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v int)"});
        Connection& connection = db.connection();
        const QString endless = endlessQuery(db);
        QVERIFY(cancels(connection, [&] { connection.fetch(endless + " WHERE a.n + b.n + c.n < 0"); }));
        QVERIFY(cancels(connection, [&] { connection.execute("INSERT INTO t " + endless); }));
        connection.interrupt();
        QCOMPARE(connection.fetchInteger("SELECT count(*) + 1 FROM t"), 1);
    }

    void makesASecondRunWait()
    {
        TestDatabase db(currentServer(), {"CREATE TABLE t (v int)"});
        const auto dialect = db.connection().dialect();
        const QStringList start =
            dialect->transactions().begin(Access::Write) + dialect->locks().lock(db.connection().table({.name = "t"}));
        db.execute(start);

        const auto hasty = openConnection(db.spec(), 0.05);
        QCOMPARE(hasty->fetchInteger("SELECT count(*) FROM t"), 0);
        QCOMPARE(causeOf([&] { hasty->executeAll(start); }), Cause::Transient);
        hasty->executeAll(dialect->transactions().rollback());
        const auto patient = openConnection(db.spec(), 600);
        QVERIFY(cancels(*patient, [&] { patient->executeAll(start); }));

        db.execute(dialect->transactions().commit());
        QCOMPARE(causeOf([&] { hasty->executeAll(start); }), std::nullopt);
    }

    void describesEachError()
    {
        TestDatabase db(currentServer(),
                        {"CREATE TABLE p (id int PRIMARY KEY)", "INSERT INTO p VALUES (1)",
                         "CREATE TABLE c (id int NOT NULL, p int, CHECK (id > 0), FOREIGN KEY (p) REFERENCES p (id))"});
        const auto connection = openConnection(db.spec());
        const auto failureOf = [](const std::function<void()>& work) {
            try {
                work();
            } catch (const ServerError& error) {
                return error.diagnostic();
            }
            return Diagnostic();
        };
        const auto idOf = [](const Diagnostic& error) {
            return error.server.sqlState + u'/' + QString::number(error.server.number);
        };
        const std::vector<std::tuple<QString, ErrorCode, ByServer>> cases{
            {"INSERT INTO p VALUES (1)",
             ErrorCode::UniqueViolation,
             {{"sqlite", "/1555"}, {"mysql", "23000/1062"}, {"*", "23505/0"}}},
            {"INSERT INTO c VALUES (NULL, 1)",
             ErrorCode::NotNull,
             {{"sqlite", "/1299"}, {"mysql", "23000/1048"}, {"*", "23502/0"}}},
            {"INSERT INTO c VALUES (1, 2)",
             ErrorCode::ForeignKeyViolation,
             {{"sqlite", "/787"}, {"mysql", "23000/1452"}, {"*", "23503/0"}}},
            {"INSERT INTO c VALUES (0, 1)",
             ErrorCode::CheckViolation,
             {{"sqlite", "/275"}, {"mariadb", "23000/4025"}, {"mysql", "HY000/3819"}, {"*", "23514/0"}}},
            {"DELETE FROM nowhere",
             ErrorCode::InvalidSql,
             {{"sqlite", "/1"}, {"mysql", "42S02/1146"}, {"*", "42P01/0"}}}};
        for (const auto& each : cases) {
            const QString& sql = std::get<QString>(each);
            const Diagnostic error = failureOf([&] { connection->execute(sql); });
            QCOMPARE(errorKey(error.code), errorKey(std::get<ErrorCode>(each)));
            QCOMPARE(idOf(error), forServer(std::get<ByServer>(each)));
            QCOMPARE(error.server.statement, sql);
        }
        const Diagnostic unread = failureOf([&] { connection->fetch("SELECT id FROM nowhere"); });
        QCOMPARE(idOf(unread), forServer(std::get<ByServer>(cases.back())));
        QVERIFY(unread.server.statement.contains("SELECT id FROM nowhere"));
        const TempTable absent{.name = "nowhere", .columns = {{"n", ColumnType::of(Kind::Integer)}}};
        QVERIFY(failureOf([&] { connection->load(absent, numbered({{}})); }).server.statement.contains("nowhere"));
    }
};

QTEST_GUILESS_MAIN(ConformanceTest)
#include "conformance_test.moc"

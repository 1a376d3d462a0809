#include "db/connection.h"
#include "dialects/helper.h"
#include "support/test_database.h"

#include <QJsonArray>
#include <QTest>
#include <QThread>

#include <thread>

using namespace mergedesk;
using namespace mergedesk::test;

// The ODBC transport and the real FreeTDS driver, against tds_peer.py.
class FreeTdsTest : public QObject {
    Q_OBJECT

    static ConnectionSpec specFor(Helper& peer, const QString& password)
    {
        ConnectionSpec spec = ConnectionSpec::parse("sqlserver://zo%C3%AB@127.0.0.1/sales%3B2024?driver=FreeTDS");
        spec.port = peer.read()["port"].toInt();
        spec.password = password;
        return spec;
    }

    /// What the peer has received since this was last asked.
    QList<QJsonObject> received()
    {
        m_connection->execute("PRINT 'mark'");
        QList<QJsonObject> all;
        for (QJsonObject each = m_peer->read(); each["batch"] != "PRINT 'mark'"; each = m_peer->read())
            all << each;
        return all;
    }

    QStringList batches()
    {
        QStringList texts;
        for (const QJsonObject& each : received())
            texts << each["batch"].toString("a call");
        return texts;
    }

    TempTable stage(const QStringList& types)
    {
        TempTable table{m_connection->dialect()->tempTables().name("stage", {})};
        for (const QString& type : types)
            table.columns.push_back(
                {"c" + QString::number(table.columns.size()), m_connection->dialect()->types().parseType(type)});
        return table;
    }

    static Batch batchOf(std::size_t width, const QList<Value>& values)
    {
        Batch batch(width);
        for (const Value& value : values)
            batch.addValue(value);
        return batch;
    }

    /// The parameters of each row that the peer was sent.
    QList<QStringList> loaded()
    {
        constexpr int execute = 12;
        QList<QStringList> rows;
        for (const QJsonObject& each : received()) {
            if (each["call"] == execute)
                rows << each["values"].toVariant().toStringList().mid(1);
        }
        return rows;
    }

    template <typename Work>
    static QString rowError(Work work)
    {
        try {
            work();
        } catch (const ServerError& error) {
            return error.cause() == Cause::Row ? error.message() : "Not about a row: " + error.message();
        }
        return {};
    }

    template <typename Work>
    static std::optional<Cause> causeOf(Work work)
    {
        try {
            work();
        } catch (const ServerError& error) {
            return error.cause();
        }
        return std::nullopt;
    }

    std::optional<Helper> m_peer;
    std::unique_ptr<Connection> m_connection;

private slots:
    void init()
    {
        m_peer.emplace(systemPython, "tds_peer.py", QStringList{"secret"});
        m_connection = openConnection(specFor(*m_peer, "secret"));
    }

    void cleanup()
    {
        m_connection.reset();
        m_peer.reset();
    }

    void logsInAndSetsTheSession()
    {
        const QList<QJsonObject> start = received();
        QCOMPARE(start.first()["user"].toString(), "zoë");
        QCOMPARE(start.first()["database"].toString(), "sales;2024");
        QVERIFY(start.last()["batch"].toString().contains("SET LOCK_TIMEOUT 30000"));
        QCOMPARE(m_connection->serverVersion(), "SQL Server 16.0");
    }

    void takesAnyPassword_data()
    {
        QTest::addColumn<QString>("password");
        for (const char* password :
             {"a;b=c", "{a", "a}b", "{a}", "a;b}c}}", " a ", "'\"\\%+", "pä日😀", "x;Encryption=off"})
            QTest::newRow(password) << password;
    }

    void takesAnyPassword()
    {
        QFETCH(QString, password);
        Helper peer(systemPython, "tds_peer.py", {password});
        ConnectionSpec spec = specFor(peer, password);
        QVERIFY(openConnection(spec));
        spec.password = password + "x";
        QVERIFY_THROWS_EXCEPTION(PasswordError, openConnection(spec));
    }

    void refusesAServerThatWillNotEncrypt()
    {
        Helper peer(systemPython, "tds_peer.py", {"secret"});
        ConnectionSpec spec = specFor(peer, "secret");
        spec.options["tls"] = "encrypt";
        QVERIFY_THROWS_EXCEPTION(ServerError, openConnection(spec));
        // The first login that it saw is this one.
        spec.options.remove("tls");
        spec.user = "second";
        QVERIFY(openConnection(spec));
        QCOMPARE(peer.read()["user"].toString(), "second");
    }

    void picksTheDialectFromTheServer()
    {
        Helper peer(systemPython, "tds_peer.py", {"secret"});
        const QString port = QString::number(peer.read()["port"].toInt());
        const auto spec =
            ConnectionSpec::parse("odbc:DRIVER=FreeTDS;SERVER=127.0.0.1;PORT=" + port + ";UID=a;PWD=secret");
        QCOMPARE(openConnection(spec)->dialect()->name(), "SQL Server");
    }

    /// Inside a call, a #table or a SET would end with the call.
    void sendsPlainBatches()
    {
        received();
        const auto dialect = m_connection->dialect();
        const TempTable table = stage({"int"});
        const QStringList statements = dialect->writes().allowIdentity({.name = {.name = "日本"}}, true)
                                       << "PRINT '{d ?}'";
        m_connection->createTemp({table});
        m_connection->executeAll(statements);
        QCOMPARE(batches(), dialect->tempTables().create(table) + statements);
    }

    void bindsTextAsUnicode()
    {
        const QString lengthy = QString(5000, u'é') + "😀";
        m_connection->load(stage({"varchar(9)", "nvarchar(max)", "decimal(38,10)", "varbinary(9)"}),
                           batchOf(4, {"日本😀", lengthy, "1234567890123456789012345678.0123456789", "\\x00ff", //
                                       "", "a\\\nb", std::nullopt, "\\x",                                      //
                                       QString("a") + QChar() + "b", std::nullopt, "-0.5", std::nullopt}));
        const QList<QStringList> rows = loaded();
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[0], QStringList({"nvarchar:日本😀", "nvarchar:" + lengthy,
                                       "nvarchar:1234567890123456789012345678.0123456789", "varbinary:00ff"}));
        QCOMPARE(rows[1], QStringList({"nvarchar:", "nvarchar:a\\\nb", "NULL", "varbinary:"}));
        QCOMPARE(rows[2], QStringList({QString("nvarchar:a") + QChar() + "b", "NULL", "nvarchar:-0.5", "NULL"}));
    }

    void bindsLongBytesWhole()
    {
        const QString digits = QString("0a1f").repeated(9000);
        m_connection->load(stage({"varbinary(max)"}), batchOf(1, {"\\x" + digits, "\\x00"}));
        QCOMPARE(loaded(), QList<QStringList>({{"varbinary:" + digits}, {"varbinary:00"}}));
    }

    void reportsARowThatFailsInAnArray_data()
    {
        QTest::addColumn<QList<Value>>("values");
        QTest::newRow("alone") << QList<Value>{"refuse"};
        QTest::newRow("first") << QList<Value>{"refuse", "a", "b"};
        QTest::newRow("middle") << QList<Value>{"a", "refuse", "b"};
        QTest::newRow("last") << QList<Value>{"a", "b", "refuse"};
    }

    void reportsARowThatFailsInAnArray()
    {
        QFETCH(QList<Value>, values);
        QCOMPARE(rowError([&] { m_connection->load(stage({"nvarchar(9)"}), batchOf(1, values)); }),
                 "Would be truncated.");
        received();
        m_connection->load(stage({"nvarchar(9)"}), batchOf(1, {"c", "d"}));
        QCOMPARE(loaded().size(), 2);
    }

    void refusesWhatTheServerWouldRound()
    {
        const TempTable table{"#stage", {{"amount", ColumnType::of(Kind::Decimal)}}};
        QVERIFY(rowError([&] { m_connection->load(table, batchOf(1, {"0.1234567890123456789"})); }).contains("amount"));
        QVERIFY(loaded().isEmpty());
    }

    void surfacesLateErrors()
    {
        m_connection->executeAll(m_connection->dialect()->transactions().begin(Access::Write));
        QCOMPARE(rowError([&] { m_connection->fetch("SELECT fails_after_rows"); }), "Divide by zero.");
        QCOMPARE(rowError([&] { m_connection->execute("EXEC fails_after_rows"); }), "Divide by zero.");
        QVERIFY(m_connection->inTransaction());
        QCOMPARE(rowError([&] { m_connection->execute("UPDATE fails_late SET a = 1"); }), "No stock.");
        QVERIFY(!m_connection->inTransaction());
    }

    void blamesARowOnlyForItsValues()
    {
        const QMap<QString, Cause> causes{{"245", Cause::Row},        {"247", Cause::Row},
                                          {"547", Cause::Row},        {"8152", Cause::Row},
                                          {"50001", Cause::Row},      {"206", Cause::Statement},
                                          {"257", Cause::Statement},  {"273", Cause::Statement},
                                          {"529", Cause::Statement},  {"544", Cause::Statement},
                                          {"4712", Cause::Statement}, {"1088", Cause::Other},
                                          {"33557097", Cause::Other}, {"547, raises_1205", Cause::Transient}};
        for (const auto& [codes, cause] : causes.asKeyValueRange()) {
            const QString sql = "EXEC raises_" + codes;
            QVERIFY2(causeOf([&] { m_connection->execute(sql); }) == cause, qPrintable(sql));
        }
    }

    void aCutAmongRowsIsNotTheirEnd()
    {
        QCOMPARE(causeOf([&] { m_connection->fetch("SELECT * FROM cut_in_rows"); }), Cause::Disconnected);
        QCOMPARE(causeOf([&] { m_connection->load(stage({"int"}), batchOf(1, {"1"})); }), Cause::Disconnected);
    }

    void readsEarlyYears()
    {
        const Batch rows = m_connection->fetch("SELECT * FROM early_years");
        QCOMPARE(rowText({rows.at(0, 0).value(), rows.at(0, 1).value(), rows.at(0, 2).value()}),
                 "0001-01-01|0012-03-04 00:00:00|0001-01-01 00:00:00+00:00");
    }

    void loadsTheShortYearsOfAnUndoFile()
    {
        const QList<Value> row{"1-01-01", "12-03-04 05:06:07", "999-01-01 00:00:00-05:00", "1-01-01"};
        m_connection->load(stage({"date", "datetime2", "datetimeoffset", "nvarchar(9)"}), batchOf(4, row + row));
        QCOMPARE(loaded().value(0), QStringList({"nvarchar:0001-01-01", "nvarchar:0012-03-04 05:06:07",
                                                 "nvarchar:0999-01-01 00:00:00-05:00", "nvarchar:1-01-01"}));
    }

    void letsTheServerConvertCodePages()
    {
        const auto dialect = m_connection->dialect();
        const QString stored = QString("é") + QChar(0x9d);
        const QString column = dialect->types().selectable("v", dialect->types().parseType("varchar(9)"));
        QCOMPARE(m_connection->fetch("SELECT " + column + " FROM narrow_text").at(0, 0).value(), stored);
        QCOMPARE(dialect->types().selectable("v", dialect->types().parseType("char(8000)")),
                 "RTRIM(CAST(v AS nvarchar(max)))");

        const QString source = "SELECT v FROM narrow_text";
        m_connection->describe(source);
        received();
        QCOMPARE(m_connection->fetch(source).at(0, 0).value(), stored);
        QCOMPARE(batches().size(), 1);

        const QString ordered = source + " ORDER BY v";
        m_connection->describe(ordered);
        received();
        m_connection->fetch(ordered);
        QCOMPARE(batches(), {ordered});
    }

    void countsRowsWithoutThoseOfTriggers() { QCOMPARE(m_connection->execute("UPDATE triggered SET a = 1"), 2); }

    void readsValuesExactly()
    {
        const Batch rows = m_connection->fetch("SELECT * FROM typed");
        QCOMPARE(rows.rows(), 2500);
        QStringList values;
        for (std::size_t column = 0; column < rows.width(); ++column)
            values << rowText({rows.at(rows.rows() - 1, column).value()});
        QCOMPARE(
            values.join(u'|'),
            "日本😀 |ab|-9999999999999999999999999999.9999999990|0.50|922337203685477.5807|255|true|"
            "0.30000000000000004|0.1|123e4567-e89b-12d3-a456-426614174000|2024-02-29|13:45:00.1234567|"
            "2024-02-29 13:45:00.1234567|2024-02-29 08:15:00.1234567-05:30|1900-01-01 00:00:00.007|\\x00ff|<null>");
        QStringList types;
        for (const Field& field : m_connection->describe("SELECT * FROM typed"))
            types << field.type.sql;
        QCOMPARE(types.join(u' '),
                 "nvarchar(10) nchar(5) decimal(38,10) decimal(5,2) money tinyint bit float real "
                 "uniqueidentifier date time(7) datetime2(7) datetimeoffset(7) datetime varbinary(8) int");
    }

    void readsLongValues()
    {
        QCOMPARE(m_connection->fetch("SELECT * FROM lengthy").at(0, 0).value(), "a" + QString("😀").repeated(30000));
    }

    void sendsNoQueryThatWrites()
    {
        received();
        for (const char* sql :
             {"SELECT 1 DELETE FROM t", "SELECT 1DELETE t", "SELECT $1DELETE t", "SELECT 1 EXEC p",
              "WITH x AS (SELECT 1 AS a) UPDATE t SET a = 1", "SELECT 1 COMMIT", "SELECT 1 USE other"})
            QVERIFY_THROWS_EXCEPTION(InvalidError, m_connection->fetch(sql));
        QVERIFY(batches().isEmpty());
        QVERIFY(!m_connection->fetch("SELECT [delete] FROM typed INNER MERGE JOIN u ON a = 'exec'").empty());
    }

    void cancels()
    {
        {
            const std::jthread interrupter([&](const std::stop_token& stop) {
                for (; !stop.stop_requested(); QThread::msleep(50))
                    m_connection->interrupt();
            });
            QVERIFY_THROWS_EXCEPTION(Cancelled, m_connection->execute("WAITFOR DELAY '10:00'"));
        }
        m_connection->query("SELECT * FROM typed").reset();
        QCOMPARE(m_connection->execute("UPDATE triggered SET a = 1"), 2);
    }
};

QTEST_GUILESS_MAIN(FreeTdsTest)
#include "freetds_test.moc"

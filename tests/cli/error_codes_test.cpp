#include "cli/shop.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class ErrorCodesTest : public QObject {
    Q_OBJECT

    /// For each row of rows.jsonl, its errors as "code(columns)".
    static QStringList errorsOfRows(const Workspace& workspace)
    {
        QStringList rows;
        for (const QJsonObject& line : workspace.readJsonLines("rows.jsonl")) {
            QStringList errors;
            for (const QJsonValue error : line["errors"].toArray())
                errors << error["code"].toString() + u'(' + error["columns"].toVariant().toStringList().join(u',') +
                              u')';
            rows << (line.contains("errors") ? errors.join(u' ') : "none");
        }
        return rows;
    }

private slots:
    void eachFailedRowHasItsCodes_data() { addServerRows(); }

    void eachFailedRowHasItsCodes()
    {
        QFETCH(Server, server);
        Shop shop(server);
        shop.database.execute({"CREATE TABLE crate (id int PRIMARY KEY, label varchar(4) UNIQUE, "
                               "kilos decimal(4,1) NOT NULL CHECK (kilos > 0), stock int, "
                               "FOREIGN KEY (stock) REFERENCES stock (id))",
                               "INSERT INTO crate VALUES (1, 'old', 1, 1)"});
        shop.write("in.csv", "id,label,kilos,stock\n2,a,1,1\n3,b,heavy,many\nx,c,light,1\n4,d,,1\n5,e,-1,1\n6,old,1,1\n"
                             "7,f,1,9\n8,g,1,1\n8,h,1,1\n9,i\n");
        const CliResult result =
            shop.cli({"merge", "in.csv", shop.database.url(), "crate", "--json", "--rows", "rows.jsonl"});
        VERIFY_EXIT(result, 1);
        QCOMPARE(result.summary()["errorCode"].toString(), "rows-failed");
        QCOMPARE(result.summary()["steps"][0]["errorCode"].toString(), "rows-failed");
        QVERIFY(!result.summary().contains("serverError"));
        QCOMPARE(
            errorsOfRows(shop),
            (QStringList{"none", "invalid-value(kilos) invalid-value(stock)", "invalid-value(id) invalid-value(kilos)",
                         "not-null(kilos)", "check-violation(kilos)", "unique-violation(label)",
                         "foreign-key-violation(stock)", "duplicate-key(id)", "duplicate-key(id)", "malformed-row()"}));
    }

    void twoBadCellsKeepTheOlderFields()
    {
        Shop shop(server("postgresql"));
        shop.write("in.csv", "id,item,units\n4,thirteen long,1.5\n");
        VERIFY_EXIT(shop.merge("in.csv", {"--rows", "rows.jsonl"}), 1);
        QCOMPARE(errorsOfRows(shop), QStringList{"too-long(item) precision-loss(units)"});
        const QJsonObject line = shop.readJsonLines("rows.jsonl").at(0);
        QCOMPARE(line["column"].toString(), "item");
        QCOMPARE(line["reason"].toString(),
                 line["errors"][0]["message"].toString() + ". " + line["errors"][1]["message"].toString());
    }

    void aStopHasItsCode_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("code");
        const auto row = [](const char* code, const QByteArray& content, const char* call = "in.csv DB stock") {
            QTest::newRow(code) << content << call << code;
        };
        row("max-percent", "id\n1\n", "in.csv DB stock --delete --max-percent 10");
        row("unreadable-key", "id\n1\nx\n", "in.csv DB stock --delete --on-error route");
        row("unknown-table", "id\n1\n", "in.csv DB stok");
        row("unknown-column", "id\n1\n", "in.csv DB stock --key code");
        row("unknown-field", "id\n1\n", "in.csv DB stock --map item=name");
        row("no-key", "item\nrope\n");
        row("invalid", "id\n1\n", "in.csv DB stock --frob");
        row("file-error", "", "nowhere.csv DB stock");
        row("malformed-file", "id,item\n1,\"rope\n");
        row("invalid-encoding", "id,item\n1,caf\xe9s\n");
        row("ambiguous-value", "id;units\n1;1.000\n");
        row("ambiguous-source", R"({"a":[{"id":1}],"b":[{"id":2}]})", "in.csv DB stock --format json");
    }

    void aStopHasItsCode()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, call);
        Shop shop;
        shop.write("in.csv", content);
        const CliResult result =
            shop.cli(QStringList{"merge", "--json"} + call.split(u' ').replaceInStrings("DB", shop.database.url()));
        QTEST(result.summary()["errorCode"].toString(), "code");
        QCOMPARE(shop.stock(), shop.before);
    }

    void aRowThatTheServerRejectsHasItsSqlState()
    {
        Shop shop(server("postgresql"));
        shop.database.execute({"CREATE FUNCTION forbid() RETURNS trigger LANGUAGE plpgsql AS "
                               "'BEGIN RAISE EXCEPTION ''no lamps''; END'",
                               "CREATE TRIGGER forbid BEFORE INSERT ON stock FOR EACH ROW EXECUTE FUNCTION forbid()"});
        VERIFY_EXIT(shop.merge("good.csv", {"--on-error", "route", "--rows", "rows.jsonl"}), 3);
        QCOMPARE(errorsOfRows(shop), (QStringList{"none", "none", "rejected()"}));
        QCOMPARE(shop.readJsonLines("rows.jsonl").at(2)["errors"][0]["sqlState"].toString(), "P0001");
    }

    void aStopByTheServerHasItsDetails()
    {
        const Shop shop(server("mariadb"));
        const QString statement = "INSERT INTO stock VALUES (1, 'twice', 0)";
        const QJsonObject step{{"type", "execute"}, {"connection", "db"}, {"statements", QJsonArray{statement}}};
        const QJsonObject job{{"connections", QJsonObject{{"db", shop.database.url()}}}, {"steps", QJsonArray{step}}};
        shop.write("job.mergedesk", QJsonDocument(job).toJson());
        const QJsonObject summary = shop.cli({"run", "job.mergedesk", "--json"}).summary();
        QCOMPARE(summary["errorCode"].toString(), "unique-violation");
        QCOMPARE(summary["serverError"].toObject(),
                 (QJsonObject{{"sqlState", "23000"}, {"number", 1062}, {"statement", statement}}));
    }

    void aGoodRunHasNoCode()
    {
        const QJsonObject summary = Shop().merge("good.csv", {"--json"}).summary();
        QVERIFY(summary["errorCode"].isNull());
        QVERIFY(summary["steps"][0]["errorCode"].isNull());
    }

    void eachCommandAdvisesItsOwnSetting()
    {
        const Shop shop;
        shop.writeJob("bad.mergedesk", {{"file", "bad.csv"}});
        QCOMPARE(shop.cli({"run", "bad.mergedesk", "--json"}).summary()["error"].toString(),
                 R"(Bad rows in step "stock": 1. Fix them, or set "onError" to "route" to write the valid rows.)");
        QCOMPARE(shop.merge("bad.csv", {"--json"}).summary()["error"].toString(),
                 R"(Bad rows in step "stock": 1. Fix them, or add --on-error route to write the valid rows.)");
    }
};

QTEST_GUILESS_MAIN(ErrorCodesTest)
#include "error_codes_test.moc"

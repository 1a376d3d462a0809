#include "cli/hostile_text.h"
#include "cli/shop.h"
#include "support/server_client.h"

#include <QRandomGenerator>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

// The scenarios prove that a script merges as a run does. This is about what only a script has.
class ScriptTest : public QObject {
    Q_OBJECT

    static void addClientRows()
    {
        QTest::addColumn<Server>("server");
        for (const Server& each : servers()) {
            if (!each.is("odbc"))
                QTest::newRow(qPrintable(each.name)) << each;
        }
    }

    static QJsonObject mergeStep(const QString& table, const QJsonObject& source, QJsonObject more = {})
    {
        more["type"] = "merge";
        more["source"] = source;
        more["target"] = QJsonObject{{"connection", "db"}, {"table", table}};
        return more;
    }

    static CliResult scriptOf(const Shop& shop, const QJsonArray& steps, const QStringList& flags = {})
    {
        const QJsonObject job{
            {"format", 1}, {"connections", QJsonObject{{"db", shop.database.url()}}}, {"steps", steps}};
        shop.write("job.mergedesk", QJsonDocument(job).toJson());
        return shop.cli(QStringList{"sql", "job.mergedesk", "--standalone"} + flags);
    }

    static QJsonObject offlineStep(QJsonObject more = {})
    {
        more = mergeStep("stock", {{"file", "good.csv"}}, more);
        more["target"] = QJsonDocument::fromJson(R"j({"connection": "db", "table": "stock", "definition": {"columns": [
            {"name": "id", "type": "int"}, {"name": "item", "type": "varchar(12)"}, {"name": "units", "type": "int"}],
            "primaryKey": ["id"]}})j")
                             .object();
        return more;
    }

private slots:
    void dataStaysText_data() { addClientRows(); }
    void dataStaysText()
    {
        QFETCH(Server, server);
        Shop shop(server);
        const QString columns = server.is("mysql") ? " (id int PRIMARY KEY, body mediumtext) CHARSET utf8mb4"
                                                   : " (id int PRIMARY KEY, body text)";
        shop.database.execute(
            {"CREATE TABLE merged" + columns, "CREATE TABLE bound" + columns, "CREATE TABLE given" + columns});
        QStringList texts = hostileTexts();
        QString everything = texts.join(QString());
        QRandomGenerator random(6);
        for (int i = 0; i < 200; ++i) {
            const QString one = texts[random.bounded(int(texts.size()))];
            texts << one + hostileTexts()[random.bounded(int(hostileTexts().size()))].left(random.bounded(6));
        }
        texts << QString("line\r\n").repeated(3000) << QString(30000, u'x');
        if (!server.is("postgresql"))
            texts << QString::fromLatin1("nul\0'\n", 6);
        QJsonArray documents;
        QStringList rows;
        for (const QString& text : std::as_const(texts)) {
            documents << QJsonObject{{"id", rows.size()}, {"body", text}};
            rows << rowText({QString::number(rows.size()), text});
        }
        rows.sort();
        shop.write("in.json", QJsonDocument(documents).toJson());
        const QJsonObject source{{"file", "in.json"}};
        const auto execute = [](const QString& sql) {
            return QJsonObject{{"type", "execute"}, {"connection", "db"}, {"statements", QJsonArray{sql}}};
        };
        QJsonObject perRow = execute("INSERT INTO bound VALUES ($id, $body)");
        perRow["source"] = source;
        const QString name = QString(everything).replace("${", "$${");
        const CliResult script = scriptOf(shop,
                                          {mergeStep("merged", source, {{"name", name}}), perRow,
                                           execute("INSERT INTO given VALUES (8\n/\n\n2, ${text})")},
                                          {"--set", "text=" + everything});
        VERIFY_EXIT(script, 0);
        // As a checkout on Windows leaves it.
        const CliResult ran = runInClient(shop, shop.database, script.out.toUtf8().replace('\n', "\r\n"));
        VERIFY_EXIT(ran, 0);
        QCOMPARE(shop.database.rows("merged"), rows);
        QCOMPARE(shop.database.rows("bound"), rows);
        QCOMPARE(shop.database.rows("given"), QStringList{"4|" + everything});
        QVERIFY(!QFile::exists(shop.path("ran")));
    }

    void floatsKeepEveryBit_data() { addClientRows(); }
    void floatsKeepEveryBit()
    {
        QFETCH(Server, server);
        Shop shop(server);
        shop.database.execute({"CREATE TABLE reading (id int PRIMARY KEY, x double precision)"});
        QRandomGenerator random(6);
        QByteArray csv = "id,x\n-1,5e-324\n-2,1.7976931348623157e308\n-3,-0.1\n";
        for (int id = 0; id < 6000; ++id) {
            const double number = std::ldexp(random.generateDouble(), id % 3 == 0 ? random.bounded(-900, 900) : 12);
            csv += QByteArray::number(id) + ',' + QByteArray::number(number, 'g', id % 3 == 1 ? 17 : 13) + '\n';
        }
        shop.write("in.csv", csv);
        const CliResult script = scriptOf(shop, {mergeStep("reading", {{"file", "in.csv"}})});
        const CliResult ran = runInClient(shop, shop.database, script.out.toUtf8());
        VERIFY_EXIT(ran, 0);
        QCOMPARE(shop.cli({"run", "job.mergedesk", "--json", "--dry-run"}).summary()["steps"][0]["unchanged"].toInt(),
                 6003);
    }

    void aStatementCannotBeAClientCommand_data() { addClientRows(); }
    void aStatementCannotBeAClientCommand()
    {
        QFETCH(Server, server);
        Shop shop(server);
        for (const char* sql : {"\\! touch ran", ".shell touch ran", "system touch ran", "DELETE FROM stock \\g",
                                "DELETE FROM stock WHERE id = 1;\n.shell touch ran"}) {
            const CliResult script = scriptOf(
                shop, {QJsonObject{{"type", "execute"}, {"connection", "db"}, {"statements", QJsonArray{sql}}}});
            QVERIFY2(script.exitCode == 2 || runInClient(shop, shop.database, script.out.toUtf8()).exitCode > 0, sql);
            QVERIFY(!QFile::exists(shop.path("ran")));
            QCOMPARE(shop.stock(), shop.before);
        }
    }

    void guardsJudgeTheTablesAsTheScriptFindsThem_data() { addClientRows(); }
    void guardsJudgeTheTablesAsTheScriptFindsThem()
    {
        QFETCH(Server, server);
        Shop shop(server);
        shop.database.execute({"CREATE TABLE feed (id int, item varchar(40), units int)"});
        const CliResult script =
            scriptOf(shop, {mergeStep("stock", {{"connection", "db"}, {"table", "feed"}}, {{"delete", true}})});
        VERIFY_EXIT(script, 0);
        const auto stopsFor = [&](const QString& change, const QString& words) {
            shop.database.execute({change});
            const CliResult ran = runInClient(shop, shop.database, script.out.toUtf8());
            // Some clients repeat the SQL that failed, with all of its messages.
            const QString said = ran.out + ran.err.split(u'\n').filter("error", Qt::CaseInsensitive).join(u' ');
            return ran.exitCode > 0 && said.contains(words) && shop.stock() == shop.before;
        };
        QVERIFY(stopsFor("INSERT INTO feed VALUES (1, 'rope', 6)", "maxPercent"));
        QVERIFY(stopsFor("INSERT INTO feed VALUES (2, 'tarp', 8), (2, 'tent', 1)", "duplicate key"));
        QVERIFY(
            stopsFor("UPDATE feed SET id = 4, item = 'a tent for twelve people' WHERE item = 'tent'", "may not fit"));
        shop.database.execute({"UPDATE feed SET item = 'tent' WHERE id = 4"});
        const CliResult ran = runInClient(shop, shop.database, script.out.toUtf8());
        VERIFY_EXIT(ran, 0);
        QCOMPARE(shop.stock(), (QStringList{"1|rope|6", "2|tarp|8", "4|tent|1"}));
    }

    void stopsWhenItIsIncluded_data() { addClientRows(); }
    void stopsWhenItIsIncluded()
    {
        QFETCH(Server, server);
        Shop shop(server);
        const QJsonArray statements{"INSERT INTO stock VALUES (1, 'twin', 0)", "DELETE FROM stock"};
        const CliResult script =
            scriptOf(shop, {mergeStep("stock", {{"file", "good.csv"}}),
                            QJsonObject{{"type", "execute"}, {"connection", "db"}, {"statements", statements}}});
        shop.write("inner.sql", script.out.toUtf8());
        const QByteArray include = server.is("mysql") ? "source" : server.is("sqlite") ? ".read" : "\\i";
        const CliResult ran = runInClient(shop, shop.database, include + " inner.sql\n");
        QVERIFY2(ran.err.contains(QRegularExpression("(?i)error.*(duplicate|unique)")), qPrintable(ran.err));
        QCOMPARE(shop.stock(), shop.before);
    }

    void aCutScriptWritesNothing_data() { addClientRows(); }
    void aCutScriptWritesNothing()
    {
        QFETCH(Server, server);
        Shop shop(server);
        const QByteArray script = scriptOf(shop, {mergeStep("stock", {{"file", "good.csv"}})}).out.toUtf8();
        QVERIFY(script.contains("\nCOMMIT"));
        runInClient(shop, shop.database, script.first(script.lastIndexOf("\nCOMMIT")));
        QCOMPARE(shop.stock(), shop.before);
    }

    void offline_data() { addClientRows(); }
    void offline()
    {
        QFETCH(Server, server);
        Shop shop(server);
        const QString nowhere = server.is("sqlite") ? "sqlite:gone.sqlite" : shop.database.url() + "_gone";
        const QStringList flags{"--offline", "--connection", "db=" + QString(nowhere).replace('@', ":hunter2@")};
        const CliResult script = scriptOf(shop, {offlineStep()}, flags);
        VERIFY_EXIT(script, 0);
        QVERIFY(!QString(script.out + script.err).contains("hunter2"));
        const CliResult ran = runInClient(shop, shop.database, script.out.toUtf8());
        VERIFY_EXIT(ran, 0);
        QCOMPARE(shop.stock(), shop.after);

        const CliResult deleting = scriptOf(shop, {offlineStep({{"delete", true}})}, flags);
        VERIFY_EXIT(deleting, 2);
        QVERIFY(deleting.err.contains("cascade"));
    }

    void offlineGoesByTheOdbcDriver()
    {
        Shop shop;
        const QString url = "odbc:DRIVER={PostgreSQL Unicode};SERVER=" + shop.path("no-socket");
        const CliResult script = scriptOf(shop, {offlineStep()}, {"--offline", "--connection", "db=" + url});
        VERIFY_EXIT(script, 0);
        QVERIFY(script.out.contains("Written by MergeDesk for PostgreSQL"));
    }

    void badRowsAreNamed()
    {
        Shop shop;
        const CliResult stopped = scriptOf(shop, {mergeStep("stock", {{"file", "bad.csv"}})});
        VERIFY_EXIT(stopped, 1);
        QVERIFY(stopped.out.isEmpty() && stopped.err.contains("row 4") && stopped.err.contains("plenty"));
        const CliResult routed = scriptOf(shop, {mergeStep("stock", {{"file", "bad.csv"}}, {{"onError", "route"}})});
        VERIFY_EXIT(routed, 0);
        QVERIFY(routed.err.contains("plenty") && routed.out.contains("excludes: 1"));
    }
};

QTEST_GUILESS_MAIN(ScriptTest)
#include "script_test.moc"

#include "support/test_database.h"
#include "support/workspace.h"

#include <QJsonObject>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

constexpr int growers = 700;

QStringList growersAndDeliveries(const Server& server, const QString& code, bool unique)
{
    QStringList rows{"(0, NULL)"};
    for (int number = 1; number <= growers; ++number)
        rows << u'(' + QString::number(number) + ", 'g" + QString::number(number) + "')";
    if (!unique)
        rows << "(901, 'g1')"
             << "(902, 'G2')";
    if (server.is("sqlite")) // It is read as the text \x41, which does not match it.
        rows << "(903, x'41')";
    return {"CREATE TABLE grower (id int PRIMARY KEY, code " + code + (unique ? " UNIQUE)" : ")"),
            "INSERT INTO grower VALUES " + rows.join(u", "), "CREATE VIEW same_grower AS SELECT * FROM grower",
            "CREATE TABLE delivery (id int PRIMARY KEY, grower_id int)"};
}

const QByteArray growerStep =
    R"({"source": {"file": "growers.csv"}, "target": {"connection": "db", "table": "grower"}})";

QByteArray deliveryStep(const QByteArray& lookedUp)
{
    QByteArray step = R"({"source": {"file": "in.csv"}, "target": {"connection": "db", "table": "delivery"}, )";
    step += R"("onError": "route", "lookups": [{"connection": "db", "table": "TABLE", )";
    step += R"("on": [{"column": "code", "field": "code"}], "output": {"grower_id": "id"}}]})";
    return step.replace("TABLE", lookedUp);
}

QByteArray deliveries()
{
    QStringList lines{"id,code", "-1,", "-2,\\x41", "-3,G3", "-4,g4 ", "-5,g5"};
    for (int number = 1; number <= growers + 20; ++number)
        lines << QString::number(number) + ",g" + QString::number(number);
    return lines.join(u'\n').toUtf8();
}

} // namespace

// With many keys a lookup reads its table whole. It never does so with a view, which gives the answers to expect.
class LookupsTest : public QObject {
    Q_OBJECT

private slots:
    void readingTheTableChangesNoAnswer_data() { addServerRows(); }
    void readingTheTableChangesNoAnswer()
    {
        QFETCH(Server, server);
        const QString caseBlind = server.is("sqlite") ? "varchar(9) COLLATE NOCASE" : "varchar(9)";
        for (const auto& [code, unique] :
             {std::pair(QString("varchar(9)"), false), std::pair(caseBlind, true), std::pair(caseBlind, false)}) {
            TestDatabase database(server, growersAndDeliveries(server, code, unique));
            const Workspace workspace;
            workspace.write("in.csv", deliveries());
            QList<QStringList> results;
            for (const QByteArray table : {"grower", "same_grower"}) {
                workspace.write("job", "{\"steps\": [" + deliveryStep(table) + "]}");
                const CliResult run =
                    workspace.cli({"run", "job", "--connection", "db=" + database.url(), "--rows", "rows.jsonl"});
                QVERIFY2(run.exitCode == 3, qPrintable(run.err));
                QStringList& result = results.emplace_back(database.rows("delivery"));
                for (const QJsonObject& row : workspace.readJsonLines("rows.jsonl"))
                    result << row["reason"].toString().remove("same_");
                database.execute({"DELETE FROM delivery"});
            }
            QVERIFY(results[0].contains("700|700") && !results[0].contains("701|701"));
            QCOMPARE(results[0], results[1]);
        }
    }

    void aDryRunSeesManyRowsOfAnEarlierStep_data() { addServerRows(); }
    void aDryRunSeesManyRowsOfAnEarlierStep()
    {
        QFETCH(Server, server);
        TestDatabase database(server, growersAndDeliveries(server, "varchar(9)", true));
        const Workspace workspace;
        workspace.write("in.csv", deliveries());
        workspace.write("growers.csv", "id,code\n10,renamed\n701,g701\n702,g702\n");
        workspace.write("job", "{\"steps\": [" + growerStep + "," + deliveryStep("grower") + "]}");
        QVERIFY(
            workspace.cli({"run", "job", "--connection", "db=" + database.url(), "--rows", "rows.jsonl", "--dry-run"})
                .exitCode == 3);
        QMap<QString, QString> outcomes;
        for (const QJsonObject& row : workspace.readJsonLines("rows.jsonl"))
            outcomes[row["original"]["code"].toString()] = row["outcome"].toString();
        QCOMPARE((QStringList{outcomes["g9"], outcomes["g10"], outcomes["g702"], outcomes["g703"]}),
                 (QStringList{"inserted", "failed", "inserted", "failed"}));
    }
};

QTEST_GUILESS_MAIN(LookupsTest)
#include "lookups_test.moc"

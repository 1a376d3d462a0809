#include "cli/shop.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class FailedRowsTest : public QObject {
    Q_OBJECT

private slots:
    void aCompareStepFlagsNothingAsDeleted()
    {
        TestDatabase database(server("sqlite"), {"CREATE TABLE bed (id int PRIMARY KEY, size int)",
                                                 "INSERT INTO bed VALUES (1, 1), (2, 2)"});
        const Workspace workspace;
        workspace.write("in.csv", "id,size\n1,1\n2,x\n");
        workspace.write("job", R"({"steps": [
            {"type": "compare", "reference": {"connection": "db", "table": "bed"}, "source": {"file": "${file}"},
             "key": ["id"], "output": "flags.csv", "onError": "route"},
            {"source": {"file": "flags.csv"}, "target": {"connection": "db", "table": "bed"}, "operation": {}}]})");
        const QStringList run{"run", "job", "--connection", "db=" + database.url(), "--set"};
        QCOMPARE(workspace.cli(run + QStringList{"file=in.csv", "--failed", "bad.csv"}).exitCode, 3);
        workspace.write("corrected.csv", workspace.read("bad-1.csv").replace(",x", ",5"));
        QCOMPARE(workspace.cli(run + QStringList{"file=corrected.csv"}).exitCode, 0);
        QCOMPARE(database.rows("bed"), (QStringList{"1|1", "2|5"}));
    }

    void correctedRowsGoThroughTheSameJob_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QJsonObject>("settings");
        // Only the row that does not fail shows that the point separates thousands.
        QTest::newRow("csv") << ".csv"
                             << QByteArray(
                                    "Stock\n\nid;item;units\n1;rope;5,0\n2;\"\";8\n5;=caf\xe9 far too long;1.200\n")
                             << QJsonObject{{"encoding", "windows-1252"}, {"headerRow", 3}};
        QTest::newRow("json") << ".json"
                              << QByteArray(R"({"rows": [{"id": 1, "units": 5}, {"id": 2, "item": ""},)"
                                            R"({"id": 5, "item": "=café far too long", "units": 1.2e3}]})")
                              << QJsonObject{{"path", "$.rows"}};
    }

    void correctedRowsGoThroughTheSameJob()
    {
        QFETCH(QString, ending);
        QFETCH(QByteArray, bytes);
        QFETCH(QJsonObject, settings);
        Shop shop;
        shop.write("in" + ending, bytes);
        settings["file"] = "${in}";
        const QJsonObject step{{"type", "merge"},
                               {"source", settings},
                               {"target", QJsonObject{{"connection", "db"}, {"table", "stock"}}},
                               {"onError", "route"},
                               {"delete", QJsonObject{{"maxPercent", 100}}}};
        shop.write("fix.mergedesk", QJsonDocument({{"format", 1},
                                                   {"parameters", QJsonObject{{"in", "in" + ending}}},
                                                   {"connections", QJsonObject{{"db", shop.database.url()}}},
                                                   {"steps", QJsonArray{step}}})
                                        .toJson());

        const CliResult first = shop.cli({"run", "fix.mergedesk", "--failed", "failed" + ending});
        VERIFY_EXIT(first, 3);
        QCOMPARE(shop.stock(), QStringList({"1|rope|5", "2||8"}));

        shop.write("corrected" + ending, shop.read("failed" + ending).replace(" far too long", ""));
        const CliResult second = shop.cli({"run", "fix.mergedesk", "--set", "in=corrected" + ending});
        VERIFY_EXIT(second, 0);
        QCOMPARE(shop.stock(), QStringList({"1|rope|5", "2||8", "5|=café|1200"}));
    }
};

QTEST_GUILESS_MAIN(FailedRowsTest)
#include "failed_rows_test.moc"

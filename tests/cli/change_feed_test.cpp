#include "shop.h"

#include <QRandomGenerator>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

/// A seeded feed of partial documents, against applying its rows one by one in memory.
class ChangeFeedTest : public QObject {
    Q_OBJECT

    using Row = QMap<QString, Value>;

    static void overlay(Row& row, const QJsonObject& document, const QStringList& fields)
    {
        for (const QString& field : fields) {
            if (document.contains(field))
                row[field] = document[field].isNull() ? Value() : document[field].toString();
        }
    }

private slots:
    void endsAsIfAppliedInOrder_data() { addServerRows(); }
    void endsAsIfAppliedInOrder()
    {
        QFETCH(Server, server);
        constexpr int keys = 200;
        TestDatabase database(server, {"CREATE TABLE city (id int PRIMARY KEY, name varchar(9), mayor varchar(9) "
                                       "DEFAULT 'none', founder varchar(9), note varchar(9) DEFAULT 'new')"});
        QMap<int, Row> rows;
        QStringList values;
        for (int id = 0; id < keys; id += 2) {
            rows[id] = {{"name", "old"}, {"mayor", "old"}, {"founder", "old"}, {"note", "old"}};
            values << QString("(%1, 'old', 'old', 'old', 'old')").arg(id);
        }
        database.execute({"INSERT INTO city VALUES " + values.join(", ")});
        const Dump before = database.dump();

        QRandomGenerator random(13);
        QByteArray feed;
        for (int line = 0; line < 4 * keys; ++line) {
            const int id = random.bounded(keys);
            const QString flag =
                !rows.contains(id) ? "new" : QStringList{"changed", "deleted", "identical"}[random.bounded(3)];
            QJsonObject document{{"id", id}, {"flagfield", flag}};
            for (const char* field : {"name", "mayor", "founder"}) {
                if (const int choice = random.bounded(4); choice > 1)
                    document[field] = choice == 2 ? QJsonValue() : QString::number(line);
            }
            feed += QJsonDocument(document).toJson(QJsonDocument::Compact) + '\n';
            if (flag == "new")
                overlay(rows[id] = {{"mayor", "none"}, {"note", "new"}}, document, {"name", "mayor", "founder"});
            else if (flag == "changed")
                overlay(rows[id], document, {"name", "mayor"});
            else if (flag == "deleted")
                rows.remove(id);
        }
        QStringList expected;
        for (const auto [id, row] : rows.asKeyValueRange())
            expected << rowText({QString::number(id), row["name"], row["mayor"], row["founder"], row["note"]});
        expected.sort();

        const Workspace workspace;
        workspace.write("feed.jsonl", feed);
        workspace.write("job", R"({"steps": [{"source": {"file": "feed.jsonl"}, "duplicates": "last",
            "target": {"connection": "db", "table": "city"}, "operation": {"lookup": true},
            "columns": ["*", {"target": "founder", "update": false}]}]})");
        VERIFY_EXIT(workspace.cli({"run", "job", "--connection", "db=" + database.url(), "--undo-file", "undo"}), 0);
        QCOMPARE(database.rows("city"), expected);
        VERIFY_EXIT(workspace.cli({"undo", "undo"}), 0);
        QCOMPARE(database.dump(), before);
    }
};

QTEST_GUILESS_MAIN(ChangeFeedTest)
#include "change_feed_test.moc"

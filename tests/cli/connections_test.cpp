#include "cli/shop.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class ConnectionsTest : public QObject {
    Q_OBJECT

private slots:
    void addsTestsAndRemoves_data() { addServerRows(); }
    void addsTestsAndRemoves()
    {
        QFETCH(Server, server);
        TestDatabase db(server, {"CREATE TABLE t (id int PRIMARY KEY)"});
        const Workspace workspace;
        VERIFY_EXIT(workspace.cli({"connections", "add", "live", db.url(), "--production", "--read-only"}), 0);
        VERIFY_EXIT(workspace.cli({"connections", "add", "live", "sqlite:other.db"}), 2);
        QCOMPARE(workspace.cli({"connections"}).out, "live  " + db.url() + "  production  read-only\n");
        QCOMPARE(workspace.cli({"connections", "test", "live"}).out,
                 "Connected to " + db.connection().serverVersion() + ".\n");

        // The mark holds for a URL that leads to the same database.
        workspace.write("in.csv", "id\n1\n");
        VERIFY_EXIT(workspace.cli({"merge", "in.csv", db.url(), "t", "--dry-run"}), 0);
        QVERIFY(workspace.cli({"merge", "in.csv", db.url(), "t"}).err.contains("read-only"));
        QCOMPARE(db.rows("t"), QStringList());

        VERIFY_EXIT(workspace.cli({"connections", "remove", "live"}), 0);
        VERIFY_EXIT(workspace.cli({"connections", "test", "live"}), 2);
        VERIFY_EXIT(workspace.cli({"merge", "in.csv", db.url(), "t"}), 0);
    }

    void theMarksTravelWithAJob_data() { addServerRows(); }
    void theMarksTravelWithAJob()
    {
        QFETCH(Server, server);
        Shop shop(server);
        const QString url = shop.database.url();
        VERIFY_EXIT(shop.cli({"connections", "add", "db", url, "--production", "--read-only"}), 0);
        VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--job", "marked.mergedesk"}), 0);
        VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--bundle", "marked.zip"}), 0);
        VERIFY_EXIT(shop.cli({"connections", "remove", "db"}), 0);
        const QJsonValue entry = QJsonDocument::fromJson(shop.read("marked.mergedesk"))["connections"]["db"];
        QVERIFY(entry["production"].toBool() && entry["readOnly"].toBool());

        for (const QString job : {"marked.mergedesk", "marked.zip"}) {
            VERIFY_EXIT(shop.cli({"run", job, "--dry-run"}), 0);
            for (const QStringList& flags : {QStringList(), QStringList{"--connection", "db=" + url}}) {
                const CliResult refused = shop.cli(QStringList{"run", job} + flags);
                VERIFY_EXIT(refused, 2);
                QVERIFY(refused.err.contains("marked read-only"));
            }
        }
        QCOMPARE(shop.stock(), shop.before);

        VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--job", "plain.mergedesk"}), 0);
        QVERIFY(QJsonDocument::fromJson(shop.read("plain.mergedesk"))["connections"]["db"].isString());
    }

    void refusesABadConnectionEntry()
    {
        const Workspace workspace;
        for (const auto& [entry, words] : {std::pair(R"({"readonly": true})", "readOnly"),
                                           {R"({"readOnly": "${guard}"})", "true or false"},
                                           {"{\"url\": \"mysql://ann:s3cret@localhost/x\"}", "holds a password"},
                                           {"[]", "must be text"}}) {
            workspace.write("job.mergedesk", QByteArray("{\"connections\": {\"db\": ") + entry + "}}");
            const CliResult refused = workspace.cli({"run", "job.mergedesk"});
            VERIFY_EXIT(refused, 2);
            QVERIFY2(refused.err.contains(words), qPrintable(refused.err));
        }
    }

    void saysWhenAJobHidesASavedConnection()
    {
        Shop shop;
        const QString notice = "the saved connection of that name";
        for (const QString name : {"db", "target"})
            VERIFY_EXIT(shop.cli({"connections", "add", name, "sqlite:moved.db", "--production"}), 0);
        const CliResult ran = shop.cli({"run", "job.mergedesk"});
        VERIFY_EXIT(ran, 0);
        QCOMPARE(ran.err.count(notice), 1);
        QCOMPARE(shop.stock(), shop.after);

        // A URL on the command line is a choice.
        QVERIFY(!shop.cli({"run", "job.mergedesk", "--connection", "db=" + shop.database.url()}).err.contains(notice));
        QVERIFY(!shop.merge("good.csv").err.contains(notice));
        QVERIFY(shop.cli({"connections", "add", "db", shop.database.url(), "--replace"}).err.contains("lost a mark"));
        QVERIFY(!shop.cli({"run", "job.mergedesk"}).err.contains(notice));
    }

    void keepsNoPasswordWithoutAKeychain()
    {
        const Workspace workspace;
        const CliResult added =
            workspace.cli({"connections", "add", "my db", "mysql://ann@localhost/x", "--ask-password"}, "s3cret\n");
        VERIFY_EXIT(added, 1);
        QVERIFY(added.err.contains("MERGEDESK_PASSWORD_MY_DB"));
        const CliResult swapped = workspace.cli({"connections", "test", "mysql://ann:s3cret@localhost/x"});
        VERIFY_EXIT(swapped, 2);
        QVERIFY(!(added.err + swapped.err + workspace.read(".config/mergedesk/connections.json")).contains("s3cret"));
        const QJsonDocument listed =
            QJsonDocument::fromJson(workspace.cli({"connections", "list", "--json"}).out.toUtf8());
        QCOMPARE(listed[0]["url"].toString(), "mysql://ann@localhost/x");
    }
};

QTEST_GUILESS_MAIN(ConnectionsTest)
#include "connections_test.moc"

#include "faults/fault.h"

#include <QJsonArray>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// A user with these privileges on the table, and the privilege to create temporary tables.
struct Guest : Tally {
    Guest(const Server& on, const QString& privileges) : Tally(on)
    {
        database.execute({"CREATE USER " + user});
        grant(privileges + " ON tally");
        if (server.is("mysql"))
            grant("CREATE TEMPORARY TABLES ON " + name + ".*");
    }
    ~Guest()
    {
        try {
            if (server.is("postgresql"))
                database.execute({"DROP OWNED BY " + user});
            database.execute({"DROP USER " + user});
        } catch (const Error& error) {
            qWarning("%s", error.what());
        }
    }
    Q_DISABLE_COPY_MOVE(Guest)

    void grant(const QString& what) { database.execute({"GRANT " + what + " TO " + user}); }

    CliResult run(const QStringList& flags = {}) const
    {
        ConnectionSpec spec = database.spec();
        spec.user = user;
        return cli(QStringList{"run", "job", "--json", "--connection", "db=" + spec.url()} + flags);
    }

    const QString name = database.spec().database;
    const QString user = name.right(30);
};

bool ends(const CliResult& result, int exitCode, const QString& words = {})
{
    if (result.exitCode == exitCode && result.err.contains(words))
        return true;
    qWarning("exit %d: %s", result.exitCode, qPrintable(result.err));
    return false;
}

} // namespace

/// Users with few privileges. Each run works, or says what is missing and writes nothing.
class PrivilegesTest : public QObject {
    Q_OBJECT

    static void addServersWithUsers(const QString& kind = {})
    {
        QTest::addColumn<Server>("server");
        for (const Server& each : servers()) {
            if (!each.is("odbc") && (kind.isEmpty() ? each.is("postgresql") || each.is("mysql") : each.is(kind)))
                QTest::newRow(qPrintable(each.name)) << each;
        }
    }

private slots:
    void selectInsertAndUpdateAreEnough_data() { addServersWithUsers(); }
    void selectInsertAndUpdateAreEnough()
    {
        QFETCH(Server, server);
        Guest guest(server, "SELECT, INSERT, UPDATE");
        if (server.is("mysql"))
            guest.grant("REFERENCES ON *.*");
        for (const QStringList& flags : {QStringList{"--dry-run"}, QStringList()})
            QVERIFY(ends(guest.run(flags), 1, "lacks privileges that the step needs: DELETE on"));
        QCOMPARE(guest.rows(), guest.before);
        if (server.is("mysql"))
            guest.database.execute({"REVOKE REFERENCES ON *.* FROM " + guest.user});
        for (const char* settings :
             {R"("delete": {"set": {"n": "0"}})", R"("delete": {"set": {"n": "0"}}, "commitSize": 2)"}) {
            guest.reset();
            guest.writeJob(settings);
            QVERIFY(ends(guest.run(), 0));
            QCOMPARE(guest.rows(), (QStringList{"1|10", "2|21", "3|31", "4|0", "5|50", "6|60"}));
        }
        guest.reset();
        guest.writeJob(R"("delete": false)");
        QVERIFY(ends(guest.run({"--undo-file", "undo"}), 0));
        QVERIFY(QFile::exists(guest.path("undo")));
    }

    void selectIsEnoughToCompare_data() { addServersWithUsers(); }
    void selectIsEnoughToCompare()
    {
        QFETCH(Server, server);
        Guest guest(server, "SELECT");
        const CliResult result = guest.run({"--dry-run", "--rows", "rows.jsonl"});
        for (const char* right : {"INSERT on", "UPDATE on", "DELETE on"})
            QVERIFY(ends(result, 1, right));
        QStringList outcomes;
        for (const QJsonObject& line : guest.readJsonLines("rows.jsonl"))
            outcomes << line["outcome"].toString();
        QCOMPARE(outcomes, (QStringList{"unchanged", "updated", "updated", "inserted", "inserted", "deleted"}));
        QVERIFY(ends(guest.run(), 1, "UPDATE"));
        QCOMPARE(guest.rows(), guest.before);
    }

    void theRightToTemporaryTablesIsNamed_data() { addServersWithUsers(); }
    void theRightToTemporaryTablesIsNamed()
    {
        QFETCH(Server, server);
        Guest guest(server, "SELECT, INSERT, UPDATE, DELETE");
        guest.database.execute({server.is("mysql")
                                    ? "REVOKE CREATE TEMPORARY TABLES ON " + guest.name + ".* FROM " + guest.user
                                    : "REVOKE TEMPORARY ON DATABASE " + guest.name + " FROM PUBLIC"});
        QVERIFY(ends(guest.run({"--dry-run"}), 1, "the privilege to create temporary tables"));
    }

    void aReadOnlyFileCanBeCompared()
    {
        Tally tally(server("sqlite"));
        // SQLite only reads a file with this version in its header. Permissions would not hold back root.
        QFile file(tally.database.spec().database);
        QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(18) && file.putChar(3) && file.flush());
        QVERIFY(ends(tally.cli(tally.command({"--dry-run"})), 0));
        QVERIFY(ends(tally.cli(tally.command()), 1, "readonly"));
    }

    void rowSecurityHidesAndRefusesRows_data() { addServersWithUsers("postgresql"); }
    void rowSecurityHidesAndRefusesRows()
    {
        QFETCH(Server, server);
        for (const QByteArray method : {"merge", "statements"}) {
            Guest guest(server, "SELECT, INSERT, UPDATE, DELETE");
            guest.database.execute({"INSERT INTO tally VALUES (7, 70), (8, 80), (9, 90)",
                                    "ALTER TABLE tally ENABLE ROW LEVEL SECURITY",
                                    "CREATE POLICY sees ON tally FOR SELECT USING (id NOT IN (7, 9))",
                                    "CREATE POLICY updates ON tally FOR UPDATE USING (id <> 3)",
                                    "CREATE POLICY inserts ON tally FOR INSERT WITH CHECK (id <> 6)",
                                    "CREATE POLICY deletes ON tally FOR DELETE USING (id <> 8)"});
            guest.write("in.csv", guest.read("in.csv") + "7,71\n");
            guest.writeJob("\"delete\": true, \"onError\": \"route\", \"method\": \"" + method + "\"");
            QVERIFY(ends(guest.run({"--dry-run"}), 0, "row policies"));
            QVERIFY(ends(guest.run({"--rows", "rows.jsonl"}), 3));
            QStringList outcomes;
            for (const QJsonObject& line : guest.readJsonLines("rows.jsonl"))
                outcomes << line["outcome"].toString();
            QCOMPARE(outcomes.mid(0, 6),
                     (QStringList{"unchanged", "updated", "failed", "inserted", "failed", "failed"}));
            QVERIFY(outcomes.size() == 8 && outcomes.mid(6).contains("deleted") && outcomes.mid(6).contains("failed"));
            QCOMPARE(guest.rows(), (QStringList{"1|10", "2|21", "3|30", "5|50", "7|70", "8|80", "9|90"}));
        }
    }

    void aViewIsATarget_data() { addServersWithUsers(); }
    void aViewIsATarget()
    {
        QFETCH(Server, server);
        Guest guest(server, "SELECT");
        guest.database.execute({"CREATE VIEW small AS SELECT * FROM tally WHERE n < 55 WITH CHECK OPTION",
                                "CREATE VIEW summed AS SELECT id, sum(n) AS n FROM tally GROUP BY id"});
        guest.grant("SELECT, INSERT, UPDATE ON small");
        guest.grant("SELECT, INSERT, UPDATE ON summed");
        guest.writeJob(R"("key": ["id"], "onError": "route")");
        const QByteArray job = guest.read("job");
        guest.write("job", QByteArray(job).replace("tally", "summed"));
        const CliResult refused = guest.run();
        QVERIFY2(refused.exitCode == 1 && refused.err.contains("updatable"), qPrintable(refused.err));
        guest.write("job", QByteArray(job).replace("tally", "small"));
        QVERIFY(ends(guest.run(), 3, "row 5"));
        QCOMPARE(guest.rows(), (QStringList{"1|10", "2|21", "3|31", "4|40", "5|50"}));
    }

    void aViewWithoutTriggersIsRefusedBySqlite()
    {
        Tally tally(server("sqlite"));
        tally.database.execute({"CREATE VIEW small AS SELECT * FROM tally"});
        tally.writeJob(R"("key": ["id"])");
        tally.write("job", tally.read("job").replace("tally", "small"));
        QVERIFY(ends(tally.cli(tally.command()), 2, "because it is a view"));
    }

    void aHiddenChildStopsADelete_data() { addServersWithUsers(); }
    void aHiddenChildStopsADelete()
    {
        QFETCH(Server, server);
        Guest guest(server, "SELECT, INSERT, UPDATE, DELETE");
        const QString elsewhere = guest.name + "_other";
        const QString parent = server.is("mysql") ? guest.name + ".tally" : QString("tally");
        if (server.is("mysql"))
            guest.grant("ALL ON " + guest.name + ".*");
        // Neither a key in sight nor one that refuses may be taken for the hidden one.
        guest.database.execute({"CREATE TABLE note (id int, FOREIGN KEY (id) REFERENCES tally (id) ON DELETE CASCADE)",
                                "CREATE TABLE lien (id int, FOREIGN KEY (id) REFERENCES tally (id))",
                                "CREATE SCHEMA " + elsewhere,
                                "CREATE TABLE " + elsewhere + ".sale (id int, FOREIGN KEY (id) REFERENCES " + parent +
                                    " (id) ON DELETE CASCADE)",
                                "INSERT INTO " + elsewhere + ".sale VALUES (4)"});
        const auto drop = qScopeGuard(
            [&] { guest.database.execute({"DROP SCHEMA " + elsewhere + (server.is("mysql") ? "" : " CASCADE")}); });
        guest.grant("SELECT ON note");
        QVERIFY(ends(guest.run({"--dry-run"}), 1, "cascade"));
        QVERIFY(ends(guest.run(), 1, server.is("mysql") ? "REFERENCES ON *.*" : "sale"));
        QCOMPARE(guest.database.query("SELECT id FROM " + elsewhere + ".sale"), QStringList{"4"});

        guest.database.execute({"DROP TABLE " + elsewhere + ".sale"});
        if (server.is("mysql") && !server.is("mariadb")) { // It cannot be found out there.
            QVERIFY(ends(guest.run(), 1, "REFERENCES ON *.*"));
            guest.grant("REFERENCES ON *.*");
        }
        QVERIFY(ends(guest.run(), 0));
        QCOMPARE(guest.rows(), guest.after);

        guest.reset();
        guest.database.execute({"ALTER TABLE tally ADD above int",
                                "ALTER TABLE tally ADD FOREIGN KEY (above) REFERENCES tally (id) ON DELETE CASCADE"});
        QVERIFY(ends(guest.run(), 0));
    }
};

QTEST_GUILESS_MAIN(PrivilegesTest)
#include "privileges_test.moc"

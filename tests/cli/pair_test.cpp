#include "shop.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class PairTest : public QObject {
    Q_OBJECT

    static QStringList families()
    {
        return {"CREATE TABLE event (id int PRIMARY KEY, v text)",
                "CREATE TABLE event_old (PRIMARY KEY (id)) INHERITS (event)",
                "CREATE TABLE sale (id int PRIMARY KEY, v text) PARTITION BY RANGE (id)",
                "CREATE TABLE sale_low PARTITION OF sale FOR VALUES FROM (0) TO (10)"};
    }

    static QStringList familyRows()
    {
        return {"INSERT INTO event VALUES (1, 'own')", "INSERT INTO event_old VALUES (1, 'heir'), (2, 'heir')",
                "INSERT INTO sale VALUES (1, 'a'), (2, 'b')"};
    }

    /// Pairs the two, and runs the job twice. The second run must write nothing.
    static void copy(const TestDatabase& from, const TestDatabase& to)
    {
        const Workspace workspace;
        const CliResult paired = workspace.cli({"pair", from.url(), to.url(), "--delete"});
        VERIFY_EXIT(paired, 0);
        QVERIFY2(!paired.err.contains("no table of") && !paired.err.contains("no source"), qPrintable(paired.err));
        workspace.write("job", paired.out.toUtf8());
        VERIFY_EXIT(workspace.cli({"run", "job"}), 0);
        const CliResult again = workspace.cli({"run", "job", "--json"});
        VERIFY_EXIT(again, 0);
        for (const auto& step : again.summary()["steps"].toArray())
            QCOMPARE(step.toObject()["merged"].toInt(), 0);
    }

private slots:
    void copiesPartitionsAndHeirsOnce()
    {
        TestDatabase from(server("postgresql"), families() + familyRows());
        TestDatabase to(server("postgresql"), families());
        copy(from, to);
        QCOMPARE(to.dump(), from.dump());
    }

    void takesAFamilyWholeWhereTheTargetHasOneTableForIt()
    {
        const TestDatabase from(server("postgresql"), families() + familyRows() << "UPDATE ONLY event SET id = 3");
        TestDatabase to(server("sqlite"), {"CREATE TABLE event (id int PRIMARY KEY, v text)",
                                           "CREATE TABLE sale_low (id int PRIMARY KEY, v text)"});
        copy(from, to);
        QCOMPARE(to.dump(), (Dump{{"event", {"1|heir", "2|heir", "3|own"}}, {"sale_low", {"1|a", "2|b"}}}));
    }

    void matchesKeylessRowsWholeAndLeavesOutAFullTextIndex()
    {
        const QStringList tables{"CREATE TABLE note (body text, n int)",
                                 "CREATE VIRTUAL TABLE words USING fts5(body, content = note)"};
        TestDatabase from(server("sqlite"), tables + QStringList{"INSERT INTO note VALUES ('a', 1), (NULL, NULL)"});
        TestDatabase to(server("sqlite"), tables);
        copy(from, to);
        QCOMPARE(to.rows("note"), from.rows("note"));
    }
};

QTEST_GUILESS_MAIN(PairTest)
#include "pair_test.moc"

#include "plan_support.h"

#include <QTest>

using namespace mergedesk;

class PlannerTest : public QObject {
    Q_OBJECT

    static MergePlan planOf(const QString& table, const QByteArray& settings = {}, const QStringList& fields = {},
                            const QString& scheme = "postgresql")
    {
        return samplePlan(scheme, table, QJsonDocument::fromJson('{' + settings + '}').object(), fields);
    }

    static QStringList keyOf(const MergePlan& plan)
    {
        QStringList names;
        for (const std::size_t column : plan.locator)
            names << plan.table.columns[column].name;
        return names;
    }

private slots:
    void namesTheProblem_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<QString>("column");
        const auto row = [](const char* name, const char* table, const QByteArray& settings, const char* problem,
                            const char* column = "") { QTest::newRow(name) << table << settings << problem << column; };
        row("no key", "heap", "", "no-key: .*no primary key");
        row("unknown key column", "plant", R"("key": ["colour"])", "unknown-column: ", "colour");
        row("key and condition", "plant", R"("key": ["id"], "condition": "target.id = source.id")",
            "invalid: .*not both");
        row("LIKE on a number", "plant", R"("key": [{"target": "id", "op": "LIKE"}])", "invalid: LIKE needs", "id");
        row("mapped twice", "plant", R"("columns": ["id", "name", {"target": "name", "value": "x"}])",
            "invalid: .*mapped twice", "name");
        row("new row reads the target", "plant",
            R"("columns": ["id", {"target": "name", "expression": "target.name"}])", "invalid: The expression", "name");
        row("insert filter reads the target", "plant", R"("insert": {"where": "target.id > 0"})",
            "invalid: The filter");
        row("delete reads the source", "plant", R"("delete": {"where": "source.id > 0"})", "invalid: A missing row");
        row("delete from a slice", "plant",
            R"("source": {"connection": "db", "table": "delivery", "where": "id > 5"}, "delete": true)",
            "invalid: .*slice.*where");
        row("duplicates in no order", "plant",
            R"("source": {"connection": "db", "table": "delivery"}, "duplicates": "last")", "invalid: .*orderBy");
        row("no flag field", "plant", R"("operation": {"field": "op"})", "unknown-field: ");
        row("unknown template", "plant", R"("templates": ["Other"])", "invalid: .*no template");
    }

    void namesTheProblem()
    {
        QFETCH(QString, table);
        QFETCH(QByteArray, settings);
        const Diagnostics problems = planOf(table, settings).problems;
        QCOMPARE(problems.size(), 1);
        QFETCH(QString, problem);
        const QString found = errorKey(problems[0].code) + ": " + problems[0].message();
        QVERIFY2(found.contains(QRegularExpression(u'^' + problem)), qPrintable(found));
        QTEST(problems[0].columns.join(u','), "column");
    }

    void reportsEveryProblemAtOnce()
    {
        QCOMPARE(
            planOf("heap", R"("insert": {"where": "target.id > 0"}, "operation": {"field": "op"})").problems.size(), 3);
    }

    void matchesOnThePrimaryKeyByDefault()
    {
        const MergePlan plan = planOf("labelled");
        QCOMPARE(keyOf(plan), {"id"});
        QVERIFY(plan.matchesOneRow && !plan.mayMatchTooMany());
        QVERIFY(!plan.column("id").update && plan.column("name").update);
    }

    void trustsOnlyAnEnforcedUniqueIndex()
    {
        QVERIFY(planOf("heap", R"("key": ["id"])").mayMatchTooMany());
        QVERIFY(planOf("stock", R"("key": ["shop"])").mayMatchTooMany());
        QVERIFY(planOf("plant", {}, {}, "snowflake").mayMatchTooMany());
        // The index lets any number of rows have a NULL bin.
        const MergePlan nullable = planOf("stock", R"("key": ["shop", "bin"])");
        QVERIFY(nullable.keyIsUnique && !nullable.matchesOneRow);
    }

    void findsTheKeyInACondition()
    {
        const MergePlan plan =
            planOf("stock", R"("condition": "target.shop = source.shop AND target.bin < source.bin")");
        QCOMPARE(keyOf(plan), QStringList({"shop", "bin"}));
        QVERIFY(plan.match.at(0).equality && !plan.matchesByEquality());
    }

    void proposesAKeyThatTheSourceHas()
    {
        const Table table = sampleTable("postgresql", "labelled");
        QCOMPARE(proposeKey(table, {{"id", "id"}, {"name", "name"}}), {"id"});
        QCOMPARE(proposeKey(table, {{"name", "name"}}), {"name"});
        QCOMPARE(proposeKey(table, {}), QStringList());
    }

    void usesMergeWhereTheServerHasIt()
    {
        QVERIFY(planOf("plant").usesMerge);
        QVERIFY(!planOf("plant", R"("method": "statements")").usesMerge);
        QVERIFY(!planOf("plant", {}, {}, "mariadb").usesMerge);
        QCOMPARE(planOf("plant", R"("method": "merge")", {}, "mariadb").problems.at(0).remedy, Remedy::Method);
    }

    void givesNotices()
    {
        QCOMPARE(planOf("plant").notices, QStringList());
        const auto notes = [](const MergePlan& plan, const char* word) {
            return plan.notices.size() == 1 && plan.notices[0].contains(word);
        };
        QVERIFY(notes(planOf("plant", {}, {"id", "name", "colour"}), "colour"));
        QVERIFY(notes(planOf("retired", {}, {"id", "name"}), "gone"));
        QVERIFY(notes(planOf("heap", R"("key": ["id"])"), "No index"));
        QVERIFY(notes(planOf("plant", R"("templates": ["Mine"])"), "template"));
    }
};

QTEST_GUILESS_MAIN(PlannerTest)
#include "planner_test.moc"

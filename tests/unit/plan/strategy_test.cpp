#include "diff/strategy.h"
#include "plan_support.h"

#include <QJsonArray>
#include <QTest>

using namespace mergedesk;

class StrategyTest : public QObject {
    Q_OBJECT

    using enum Strategy;
    using enum StrategyReason;

    static StrategyChoice forFile(const QJsonObject& settings, SieveUse sieve = SieveUse::WhereItPays)
    {
        return chooseStrategy(samplePlan("postgresql", "plant", settings), {.sieve = sieve});
    }

    /// The source is a table beside a target of a million rows.
    static StrategyChoice forTable(std::int64_t rows, StrategyInput input = {}, const QString& name = "bed")
    {
        const QJsonObject source{{"connection", "db"}, {"table", name}};
        MergePlan plan = samplePlan("postgresql", "plant", {{"source", source}});
        plan.table.estimatedRows = 1'000'000;
        Table table = sampleTable("postgresql", name);
        table.estimatedRows = rows;
        input.select = "SELECT * FROM " + name;
        input.table = &table;
        return chooseStrategy(plan, input);
    }

private slots:
    void hashesAFileUnlessThatIsOffOrProvesNothing()
    {
        QCOMPARE(forFile({}), (StrategyChoice{Hash, MostRowsMayBeEqual}));
        QCOMPARE(forFile({}, SieveUse::Never), (StrategyChoice{Stage, SwitchedOff}));
        const QJsonObject expression{{"target", "name"}, {"expression", "upper(source.name)"}};
        QCOMPARE(forFile({{"columns", QJsonArray{"id", expression}}}), (StrategyChoice{Stage, NotProvable}));
    }

    void joinsInTheServerWhereThatPays()
    {
        QCOMPARE(forTable(1'000'000), (StrategyChoice{JoinInServer, MostRowsMayBeEqual}));
        QCOMPARE(forTable(1'000), (StrategyChoice{StageInServer, SmallSource}));
        QCOMPARE(forTable(1'000, {.sieve = SieveUse::Always}).strategy, JoinInServer);
        QCOMPARE(forTable(1'000'000, {.sieve = SieveUse::Never}), (StrategyChoice{StageInServer, SwitchedOff}));
    }

    void takesTheSameRouteWhenEveryRowIsKept()
    {
        QCOMPARE(forTable(1'000'000, {.keepRows = true}), forTable(1'000'000));
    }

    void fallsBackAfterASetback()
    {
        QCOMPARE(forTable(1'000'000, {.setback = RepeatedKeys}), (StrategyChoice{StageInServer, RepeatedKeys}));
        QCOMPARE(forTable(1'000'000, {.setback = NeedsConverting}), (StrategyChoice{Hash, NeedsConverting}));
    }

    void readsTheTargetOnlyWhereThatPays()
    {
        const auto reason = [](std::int64_t source, std::int64_t target) {
            return reasonNotToHash(source, target, SieveUse::WhereItPays);
        };
        QCOMPARE(reason(1'999, 1'999), FewRows);
        QCOMPARE(reason(2'000, 0), std::nullopt);
        QCOMPARE(reason(149'999, 1'000'000), SmallSource);
        QCOMPARE(reason(150'000, 1'000'000), std::nullopt);
        QCOMPARE(reason(20'000'000, 20'000'000), LargeTarget);
    }

    void predictsOnlyTheActionsThatNoConditionDecides()
    {
        const auto predicted = [](const QString& table, const QJsonObject& settings) {
            const MergePlan plan = samplePlan("postgresql", table, settings);
            return std::pair(predictAction(plan, true), predictAction(plan, false));
        };
        using Pair = std::pair<std::optional<RowAction>, std::optional<RowAction>>;
        const QJsonObject filter{{"where", "source.id > 1"}};
        QCOMPARE(predicted("plant", {}), Pair(RowAction::Insert, RowAction::Update));
        QCOMPARE(predicted("plant", {{"insert", false}}), Pair(RowAction::Pass, RowAction::Update));
        QCOMPARE(predicted("plant", {{"update", false}}), Pair(RowAction::Insert, RowAction::Skip));
        QCOMPARE(predicted("plant", {{"insert", filter}}), Pair(std::nullopt, RowAction::Update));
        QCOMPARE(predicted("plant", {{"update", filter}}), Pair(RowAction::Insert, std::nullopt));
        QCOMPARE(predicted("numbered", {}).first, RowAction::Insert);
        QCOMPARE(predicted("numbered", {{"key", QJsonArray{"name"}}, {"identityInsert", true}}).first, std::nullopt);
    }
};

QTEST_GUILESS_MAIN(StrategyTest)
#include "strategy_test.moc"

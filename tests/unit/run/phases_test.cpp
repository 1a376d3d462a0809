#include "apply/apply.h"
#include "diff/diff.h"
#include "diff/executor.h"
#include "job/job_file.h"
#include "source/query_source.h"
#include "support/test_database.h"
#include "support/workspace.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

class QuietMonitor final : public Monitor {
public:
    using Monitor::Monitor;
    void workOn(std::size_t /*step*/) override {}
    void report(Progress /*progress*/) override {}
    void notice(const QStringList& /*messages*/) override {}
};

/// One merge into a SQLite file's table `plant`, from `csv` or else from its table `feed`.
class Bench {
public:
    Bench(const QByteArray& csv, const QByteArray& settings, SieveUse sieve, const QStringList& more = {})
        : database(
              {"sqlite", "sqlite:"},
              QStringList{"CREATE TABLE plant (id int PRIMARY KEY, name text NOT NULL UNIQUE, height int NOT NULL)",
                          "INSERT INTO plant VALUES (1, 'fern', 1), (2, 'moss', 2), (3, 'ivy', 3)"} +
                  more),
          m_session(openConnection(database.spec()), m_canceller, 1),
          m_job(
              parseJob(R"({"steps": [{"source": {"file": "in.csv"}, "target": {"table": "plant"})" + settings + "}]}"))
    {
        m_workspace.write("in.csv", csv);
        if (csv.isEmpty()) {
            m_feed = m_session.connection().table({.name = "feed"});
            m_source.select = "SELECT * FROM feed";
            m_source.table = &m_feed;
        }
        m_source.open = [this] {
            auto recording = std::make_shared<Recording>(*open(), true);
            return Feed{open(), recording};
        };
        const std::vector<Field> fields = open()->fields();
        const Table table = m_session.connection().table({.name = "plant"});
        results.emplace(fields, true);
        m_session.require(Access::Write);
        m_merge.emplace(
            Merge{planMerge(m_job.steps[0], {m_job, 0, {}, table, fields, m_session.connection().dialect()}),
                  0,
                  m_session,
                  *results,
                  m_monitor,
                  {.keepRows = true, .sieve = sieve}});
        m_merge->prepare();
        m_session.begin();
    }

    ChangeSet compare() const { return diff(*m_merge, m_source); }

    void write(const std::vector<Writes>& validated)
    {
        std::vector<ReplayMemory> memories(1);
        apply(validated, {{}, memories, nullptr, [] {}});
        m_session.commit();
    }

    QStringList outcomes() const
    {
        QStringList all;
        results->forEach(OutcomeSet::all(), [&](const ResultRow& row) {
            all << outcomeKey(row.outcome);
            for (const Diagnostic& each : row.diagnostics)
                all.back() += u' ' + errorKey(each.code) + u':' + each.columns.join(u',');
        });
        return all;
    }

    TestDatabase database;
    std::optional<ResultStore> results;

private:
    std::unique_ptr<Source> open()
    {
        return m_source.table == nullptr ? openFile(m_job.steps[0].source, QDir(m_workspace.path("")))
                                         : openQuery(m_session.connection(), m_source.select);
    }

    Workspace m_workspace;
    Canceller m_canceller;
    QuietMonitor m_monitor{m_canceller};
    Session m_session;
    Job m_job;
    Table m_feed;
    DiffSource m_source;
    std::optional<Merge> m_merge;
};

const QStringList untouched{"1|fern|1", "2|moss|2", "3|ivy|3"};

} // namespace

// Each phase of a merge by itself, with no job, no front and no server.
class PhasesTest : public QObject {
    Q_OBJECT

private slots:
    void everyStrategyFindsTheSameChanges_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<SieveUse>("sieve");
        QTest::addColumn<Strategy>("strategy");
        QTest::addColumn<int>("copied");
        const QByteArray csv = "id,name,height\n1,fern,1\n4,oak,4\n3,ivy,3\n2,moss,9\n";
        QTest::newRow("stage") << csv << SieveUse::Never << Strategy::Stage << 4;
        QTest::newRow("hash") << csv << SieveUse::Always << Strategy::Hash << 2;
        QTest::newRow("stage in server") << QByteArray() << SieveUse::Never << Strategy::StageInServer << 4;
        QTest::newRow("join in server") << QByteArray() << SieveUse::Always << Strategy::JoinInServer << 2;
    }
    void everyStrategyFindsTheSameChanges()
    {
        QFETCH(QByteArray, csv);
        QFETCH(SieveUse, sieve);
        Bench bench(csv, "", sieve,
                    {"CREATE TABLE feed (id int NOT NULL, name text, height int)",
                     "INSERT INTO feed VALUES (1, 'fern', 1), (4, 'oak', 4), (3, 'ivy', 3), (2, 'moss', 9)"});
        ChangeSet changes = bench.compare();
        const Staging& staging = changes.staging();
        QTEST(staging.choice.strategy, "strategy");
        QTEST(int(staging.facts.stagedRows + staging.facts.classifiedRows), "copied");
        QCOMPARE(changes.counts().keys(), RowActions({RowAction::Insert, RowAction::Update}));
        validate({&changes}, {});
        QCOMPARE(bench.outcomes(), QStringList({"unchanged", "inserted", "unchanged", "updated"}));
        QCOMPARE(bench.database.rows("plant"), untouched);
    }

    void diffNamesEachFaultOfARow()
    {
        Bench bench("id,name,height\n4,,\n5,elm,5\n5,ash,5\n6,oak,6\n", "", SieveUse::Never);
        ChangeSet changes = bench.compare();
        QCOMPARE(bench.outcomes(), QStringList({"failed not-null:name not-null:height", "failed duplicate-key:id",
                                                "failed duplicate-key:id", "inserted"}));
        QCOMPARE(changes.counts()[RowAction::Insert].sourceRows, 1);
    }

    void validationJudgesTheEndState()
    {
        Bench bench("id,name,height\n1,fern,1\n2,moss,2\n4,ivy,4\n5,fern,5\n", R"(, "delete": true)", SieveUse::Never);
        ChangeSet changes = bench.compare();
        QVERIFY(!changes.hasDeletes());
        findDeletes({&changes});
        QCOMPARE(validate({&changes}, {}).at(0).count(insertsAndUpdates), 1);
        QCOMPARE(bench.outcomes(),
                 QStringList({"unchanged", "unchanged", "inserted", "failed unique-violation:name", "deleted"}));
        QCOMPARE(bench.database.rows("plant"), untouched);
    }

    void findingDeletesStopsAtAGuard()
    {
        Bench bench("id,name,height\n1,fern,7\n", R"(, "delete": true)", SieveUse::Never);
        ChangeSet changes = bench.compare();
        try {
            findDeletes({&changes});
            QFAIL("Two of three rows may not go.");
        } catch (const GuardError& error) {
            QCOMPARE(error.diagnostic().code, ErrorCode::MaxPercent);
        }
        countOutcomes({&changes});
        QCOMPARE(bench.results->counts().updated, 1);
    }

    void applyFailsOnlyWhatTheServerRefuses()
    {
        Bench bench(
            "id,name,height\n2,moss,9\n4,oak,99\n5,elm,5\n", "", SieveUse::Never,
            {"CREATE TRIGGER low BEFORE INSERT ON plant WHEN new.height > 50 BEGIN SELECT RAISE(ABORT, 'tall'); END"});
        ChangeSet changes = bench.compare();
        const std::vector<Writes> validated = validate({&changes}, {});
        QCOMPARE(validated.at(0).count({RowAction::Insert}), 2);
        bench.write(validated);
        QCOMPARE(bench.results->counts().inserted, 1);
        QCOMPARE(bench.results->counts().updated, 1);
        QCOMPARE(bench.results->entry(2).outcome, Outcome::Failed);
        QCOMPARE(bench.database.rows("plant"), QStringList({"1|fern|1", "2|moss|9", "3|ivy|3", "5|elm|5"}));
    }
};

QTEST_GUILESS_MAIN(PhasesTest)
#include "phases_test.moc"

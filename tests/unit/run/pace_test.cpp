#include "apply/batch_size.h"
#include "diff/latest_progress.h"

#include <QTest>

using namespace mergedesk;

class PaceTest : public QObject {
    Q_OBJECT

    static std::int64_t settledSize(double secondsPerBatch, double secondsPerRow)
    {
        std::int64_t size = firstBatchSize;
        for (int batch = 0; batch < 30; ++batch)
            size = nextBatchSize(size, size, secondsPerBatch + secondsPerRow * double(size));
        return size;
    }

private slots:
    void batchesSettleAtHalfASecond()
    {
        QVERIFY(std::abs(settledSize(0, 1e-5) - 50'000) < 10);
        QVERIFY(std::abs(settledSize(0.1, 1e-3) - 400) < 10);
    }

    void theSizeHasLimits()
    {
        QCOMPARE(settledSize(2, 1e-5), 50);
        QCOMPARE(settledSize(0, 0), 1'000'000);
    }

    void oneOddBatchAtMostHalvesOrDoublesTheSize()
    {
        QCOMPARE(nextBatchSize(1000, 1000, 3600), 500);
        QCOMPARE(nextBatchSize(1000, 1000, 0), 2000);
    }

    void aShortBatchCountsOnlyIfItWasSlow()
    {
        QCOMPARE(nextBatchSize(1000, 3, 0.05), 1000);
        QCOMPARE(nextBatchSize(1000, 400, 1), 600);
    }

    void theTextHasTheRateAndTheTimeLeft()
    {
        const auto text = [](double rate, double left) {
            return Progress{.phase = Progress::Writing, .rows = 500, .pace = {{rate, left}}}.text();
        };
        QCOMPARE(text(0, 0), "Writing: 500 rows");
        QCOMPARE(text(250.4, 41.2), "Writing: 500 rows · 250 rows/s · 42 s left");
        QCOMPARE(text(0.5, 610), "Writing: 500 rows · 0.5 rows/s · 10 min left");
        QCOMPARE(text(20, 7500), "Writing: 500 rows · 20 rows/s · 2 h 5 min left");
    }

    void batchesShowAsOnePhase()
    {
        LatestProgress latest;
        latest.note({.phase = Progress::Writing, .rows = 500, .fraction = 0.5, .pace = {{100, 5}}});
        latest.note({.phase = Progress::Checking});
        QCOMPARE(latest.shown().progress.rows, 500);
        latest.note({.phase = Progress::Writing, .rows = 1000, .fraction = 1, .pace = {{100, 0}}});
        latest.note({.phase = Progress::Committing});
        QCOMPARE(latest.shown().progress.phase, Progress::Committing);
    }

    void aBlockerShowsUntilTheWaitEnds()
    {
        LatestProgress latest;
        latest.note({.phase = Progress::Writing, .fraction = 0.5, .pace = {{100, 5}}});
        latest.note({.phase = Progress::Locking, .blocker = "session 7"});
        latest.note({.phase = Progress::Locking});
        QCOMPARE(latest.shown().progress.blocker, "session 7");
        latest.note({.phase = Progress::Checking});
        QCOMPARE(latest.shown().progress.blocker, "");
    }
};

QTEST_GUILESS_MAIN(PaceTest)
#include "pace_test.moc"

#include "document/review_state.h"
#include "outcomes/page_cache.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>
#include <QThread>

#include <atomic>

using namespace mergedesk;

namespace {

/// Results of which only the excluded rows are known.
class ExcludedRows : public StepResults {
public:
    explicit ExcludedRows(std::set<std::int64_t> ids) : m_ids(std::move(ids)) {}

    const std::vector<Field>& fields() const override { return m_fields; }
    const std::vector<ResultColumn>& columns() const override { return m_columns; }
    SourceLayout layout() const override { return {}; }
    std::int64_t count(OutcomeSet) const override { return 0; }
    std::vector<ResultRow> page(OutcomeSet, std::int64_t, std::int64_t) const override { return {}; }
    std::vector<std::int64_t> ids(OutcomeSet) const override { return {}; }
    ResultRow entry(std::int64_t) const override { return m_row; }
    const std::set<std::int64_t>& excluded() const override { return m_ids; }
    void forEach(OutcomeSet, const std::function<void(const ResultRow&)>&) const override {}

private:
    std::set<std::int64_t> m_ids;
    ResultRow m_row;
    std::vector<Field> m_fields;
    std::vector<ResultColumn> m_columns;
};

/// The report of a Compare of one merge step.
Report compared(std::int64_t read, const std::set<std::int64_t>& excluded = {}, Status status = Status::DryRun)
{
    Report report{.status = status};
    StepReport& step = report.steps.emplace_back();
    step.counts.read = read;
    step.rows = std::make_shared<ExcludedRows>(excluded);
    // A review only asks whether there is a recorded source.
    step.source = {step.rows, reinterpret_cast<const Recording*>(step.rows.get())};
    return report;
}

const StepResults* rowsOf(const Report& report)
{
    return report.steps.at(0).rows.get();
}

Job oneStep(StepType type = StepType::Merge)
{
    Job job;
    job.steps.emplace_back().type = type;
    return job;
}

/// A page whose rows have their positions as ids, counted from `firstId`.
PageCache::Reader numberedRows(std::int64_t firstId, std::atomic<int>& reads)
{
    return [firstId, &reads](int first) {
        ++reads;
        std::vector<ResultRow> rows(PageCache::pageRows);
        for (std::size_t place = 0; place < rows.size(); ++place)
            rows[place].id = firstId + first + std::int64_t(place);
        return rows;
    };
}

} // namespace

class ReviewPartsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { Worker::finishAll(); }

    void aChangeIsUncheckedUntilTheNextCompare()
    {
        ReviewState review;
        const QSignalSpy edits(&review, &ReviewState::edited);
        const Report first = compared(9);
        review.adopt(first, oneStep());
        review.setExcluded(rowsOf(first), {1}, false);
        QVERIFY(!review.isEdited());

        review.setExcluded(rowsOf(first), {1, 2, 3}, true);
        review.setExcluded(rowsOf(first), {2}, false);
        review.editValue(rowsOf(first), 4, 0, "x");
        QCOMPARE(edits.size(), 3);
        QCOMPARE(review.totals().rows, 2);
        QVERIFY(review.isEdited() && review.isUnchecked());

        const Report second = compared(9, {1, 3});
        review.adopt(second, oneStep());
        QVERIFY(review.isEdited() && !review.isUnchecked());
        QVERIFY(review.of(rowsOf(second)) && !review.of(rowsOf(first)));
        QCOMPARE(review.totals().rows, 2);
        QCOMPARE(review.totals().values, 1);

        review.clear();
        QVERIFY(!review.isEdited() && !review.totals().any() && review.steps().empty());
    }

    void onlyOpenResultsOfAMergeCanBeChanged()
    {
        ReviewState review;
        const Report report = compared(9);
        review.adopt(report, oneStep(StepType::Lookup));
        QVERIFY(!review.of(rowsOf(report)));

        review.adopt(report, oneStep());
        review.setExcluded(rowsOf(report), {1}, true);
        review.close();
        review.setExcluded(rowsOf(report), {2}, true);
        review.editValue(rowsOf(report), 2, 0, std::nullopt);
        QCOMPARE(review.totals().rows, 1);
        QCOMPARE(review.totals().values, 0);
    }

    void aCompareThatStopsEarlyLosesNoChange()
    {
        ReviewState review;
        const Report first = compared(9);
        review.adopt(first, oneStep());
        review.setExcluded(rowsOf(first), {1, 8}, true);
        Report cancelled = compared(9, {1, 8}, Status::RolledBack);
        cancelled.cancelled = true;
        for (const Report& stopped :
             {compared(5, {1, 8}, Status::RolledBack), compared(9, {1}, Status::RolledBack), cancelled}) {
            review.adopt(stopped, oneStep());
            QVERIFY(review.isUnchecked() && review.of(rowsOf(first)));
            QCOMPARE(review.totals().rows, 2);
        }
    }

    void aPageIsReadOnceAndOnlyWhenFetched()
    {
        std::atomic<int> reads = 0;
        Worker worker;
        PageCache cache(worker);
        const QSignalSpy loads(&cache, &PageCache::loaded);
        cache.reset(numberedRows(0, reads));
        QVERIFY(!cache.find(1000) && !cache.fetch(200) && !cache.fetch(201));
        QTRY_VERIFY(cache.find(201));
        QCOMPARE(cache.fetch(201)->id, 201);
        QCOMPARE(reads.load(), 1);
        QCOMPARE(loads.at(0).at(0), PageCache::pageRows);
    }

    void theFarthestPageMakesRoom()
    {
        std::atomic<int> reads = 0;
        Worker worker;
        PageCache cache(worker);
        cache.reset(numberedRows(0, reads));
        const int last = PageCache::keptPages * PageCache::pageRows;
        for (int row = 0; row <= last; row += PageCache::pageRows)
            cache.fetch(row);
        QTRY_VERIFY(cache.find(last));
        QVERIFY(!cache.find(0) && cache.find(PageCache::pageRows));
        QTRY_VERIFY(cache.fetch(0));
        QVERIFY(!cache.find(last));
    }

    void aResetDropsPagesOnTheirWay()
    {
        std::atomic<int> reads = 0;
        Worker worker;
        PageCache cache(worker);
        const QSignalSpy loads(&cache, &PageCache::loaded);
        cache.reset(numberedRows(0, reads));
        cache.fetch(0);
        while (reads == 0)
            QThread::yieldCurrentThread();
        cache.reset(numberedRows(5000, reads));
        QTRY_VERIFY(cache.fetch(0));
        QCOMPARE(cache.find(0)->id, 5000);
        QCOMPARE(loads.size(), 1);
    }

    void aPageThatCannotBeReadIsReported()
    {
        Worker worker;
        PageCache cache(worker);
        const QSignalSpy failures(&cache, &PageCache::failed);
        cache.reset([](int) -> std::vector<ResultRow> { throw std::runtime_error("damaged"); });
        cache.fetch(0);
        QTRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures.at(0).at(0), "damaged");
    }

    void anOwnedObjectIsDestroyedOnItsWorkerEvenAfterTheWorkerHasGone()
    {
        std::atomic<QThread*> workerThread = nullptr;
        std::atomic<QThread*> destroyedOn = nullptr;
        QSemaphore started;
        std::shared_ptr<int> copy;
        {
            Worker worker;
            worker.post([&] {
                workerThread = QThread::currentThread();
                started.release();
            });
            copy = worker.owner().own(std::shared_ptr<int>(new int(7), [&](const int* number) {
                destroyedOn = QThread::currentThread();
                delete number;
            }));
        }
        started.acquire();
        QCOMPARE(*copy, 7);
        QVERIFY(!destroyedOn.load());
        copy.reset();
        Worker::finishAll();
        QVERIFY(destroyedOn.load() == workerThread.load());
    }
};

QTEST_GUILESS_MAIN(ReviewPartsTest)
#include "review_parts_test.moc"

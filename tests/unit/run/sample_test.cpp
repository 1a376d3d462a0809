#include "job/job_file.h"
#include "services/inspect.h"
#include "support/test_database.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class SampleTest : public QObject {
    Q_OBJECT

private slots:
    void looksUpOnTheSourcesOwnConnection_data() { addServerRows(); }
    void looksUpOnTheSourcesOwnConnection()
    {
        QFETCH(Server, server);
        TestDatabase database(server, {"CREATE TABLE item (id int PRIMARY KEY, name varchar(5))",
                                       "INSERT INTO item VALUES (1, 'a'), (2, 'b'), (3, 'c')"});
        Environment environment;
        environment.locate = [&](const QString&, const QString&) { return database.spec(); };
        Job job = parseJob(R"({"steps": [{"source": {"connection": "db", "table": "item"},
                                          "target": {"connection": "db", "table": "item"}}]})");
        job.steps[0].lookups = {{"db", {.name = "item"}, {{"id", "id"}}, {{"name", "found"}}}};
        Canceller canceller;
        const Batch rows = sampleSource(job, 0, nullptr, 2, environment, canceller).batch.rows;
        QCOMPARE(rows.rows(), 2U);
        QCOMPARE(rows.width(), 3U);
        for (std::size_t row = 0; row < rows.rows(); ++row)
            QCOMPARE(rows.at(row, 2).value(), rows.at(row, 1).value());
    }
};

QTEST_GUILESS_MAIN(SampleTest)
#include "sample_test.moc"

#include "job/job_file.h"
#include "job/parameters.h"
#include "values/error.h"

#include <QRandomGenerator>
#include <QTest>

using namespace mergedesk;

namespace {

class JobMaker {
public:
    explicit JobMaker(quint32 seed) : m_random(seed) {}

    Job job()
    {
        Job job{.foreignKeyOrder = flag(), .lockTimeout = amount(), .timeZone = text()};
        job.parameters["p" + text()] =
            flag() ? Parameter{constant(), {}, {}} : Parameter{std::nullopt, text(), "q" + text()};
        job.templates["t" + text()] = text();
        job.steps.resize(pick(3));
        for (Step& step : job.steps)
            step = merge();
        return job;
    }

private:
    int pick(int count) { return int(m_random.bounded(count)); }
    bool flag() { return pick(2) == 0; }
    double amount() { return pick(400) / 4.0; }
    QString text()
    {
        static const QStringList pieces{"", "", "a", "\"", "\\", "\n", "${x}", "東京", "😀", "*", " ", "%1", "1.50"};
        return pieces[pick(int(pieces.size()))] + pieces[pick(int(pieces.size()))];
    }
    Constant constant()
    {
        const std::vector<Constant> all{{text()},
                                        {"12345678901234567890.123456789012345670", Constant::Number},
                                        {"-7", Constant::Number},
                                        {"true", Constant::Boolean},
                                        {{}, Constant::Null}};
        return all[pick(int(all.size()))];
    }

    Step merge()
    {
        Step step{.name = text(),
                  .mode = StepMode(pick(3)),
                  .continueOnError = flag(),
                  .retries = pick(3),
                  .retryInterval = amount(),
                  .onError = OnError(pick(3))};
        step.source = {
            .file = text(), .settings = {.separator = text(), .trim = flag()}, .connection = text(), .where = text()};
        step.source.settings.null = flag() ? std::optional(text()) : std::nullopt;
        step.source.settings.headerRow = flag() ? std::optional(pick(3)) : std::nullopt;
        step.target = {.connection = text(), .table = {text(), text(), text()}};
        if (flag())
            step.target.definition = Definition{{{text(), text(), flag(), flag(), flag()}}, {text()}};
        step.columns.resize(pick(3));
        for (ColumnMapping& column : step.columns) {
            column = {.target = text(), .source = text(), .insert = flag(), .fit = Fit(pick(3)), .keepOnNull = flag()};
            column.value = flag() ? std::optional(constant()) : std::nullopt;
            column.compare = flag() ? std::optional(flag()) : std::nullopt;
        }
        step.key.assign(pick(3), {text(), Comparator(pick(10)), text(), text()});
        step.insert = {flag(), text()};
        step.update = {flag(), text()};
        step.remove = {flag(), text(), flag() ? 50 : amount(), flag(),
                       flag() ? QMap<QString, QString>() : QMap<QString, QString>{{text(), text()}}};
        step.operation = flag() ? std::optional(Operation{.lookup = flag()}) : std::nullopt;
        step.lookups.assign(pick(2), {text(), {}, {{text(), text()}}, {{text(), text()}}, flag()});
        step.duplicates = Duplicates(pick(3));
        step.identityInsert = flag() ? std::optional(flag()) : std::nullopt;
        step.lock = LockScope(pick(2));
        step.commitSize = pick(3) - 1;
        step.throttle = flag() ? std::optional(Throttle{text(), text(), flag() ? 1 : amount()}) : std::nullopt;
        step.method = Method(pick(3));
        return step;
    }

    QRandomGenerator m_random;
};

QString complaintAbout(const QByteArray& json)
{
    try {
        parseJob(json);
    } catch (const InvalidError& error) {
        return error.message();
    }
    return "accepted";
}

} // namespace

class JobFileTest : public QObject {
    Q_OBJECT

private slots:
    void aSavedJobReadsBackTheSame()
    {
        for (quint32 seed = 0; seed < 300; ++seed) {
            const Job job = JobMaker(seed).job();
            const QByteArray json = jobJson(job);
            QVERIFY2(parseJob(json) == job, json.constData());
        }
    }

    void aParameterStandsInAnySetting()
    {
        const Job job = parseJob(R"({"lockTimeout": "${n}", "steps": [{"mode": "${mode}", "insert": "${on}",
            "delete": {"maxPercent": "${n}", "where": "a = ${n}"}, "source": {"file": "$${n}-${n}.csv"}}]})");
        QVERIFY(parseJob(jobJson(job)) == job);
        QCOMPARE(unsetParameters(job, {{"n", "7"}}), (QStringList{"mode", "on"}));

        const Parameters values = knownParameters(job, {{"n", "7"}, {"mode", "execute-only"}, {"on", "false"}});
        const Step step = resolved(job.steps[0], values);
        QCOMPARE(resolvedSettings(job, values).lockTimeout, 7.0);
        QCOMPARE(step.mode, StepMode::ExecuteOnly);
        QCOMPARE(step.insert.enabled, false);
        QCOMPARE(step.remove.maxPercent, 7.0);
        QCOMPARE(step.remove.where, "a = ${n}");
        QCOMPARE(step.source.file, "${n}-7.csv");
    }

    void aThrottleNeedsBatches()
    {
        const Job job = parseJob(R"({"steps": [{"commitSize": "${size}", "throttle": {"max": "${lag}"}}]})");
        const auto withSize = [&](const QString& size) {
            return resolved(job.steps[0], knownParameters(job, {{"size", size}, {"lag", "2.5"}}));
        };
        QCOMPARE(withSize("auto").commitSize, Step::autoCommitSize);
        QCOMPARE(withSize("9").throttle.value_or(Throttle()).max, 2.5);
        QVERIFY_THROWS_EXCEPTION(InvalidError, withSize("0"));
        QVERIFY_THROWS_EXCEPTION(InvalidError, withSize("-1"));
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* json, const char* words) {
            QTest::newRow(words) << QByteArray(json) << QString(words);
        };
        row(R"({"steps": [{"delete": {"maxPrecent": 5}}]})", R"(Did you mean "maxPercent")");
        row(R"({"steps": [{"delete": {"maxPercent": 101}}]})", "from 0 to 100");
        row(R"({"steps": [{"onError": "skip"}]})", "one of stop, route, discard");
        row(R"({"steps": [{"type": "execute", "delete": true}]})", "no such setting");
        row(R"({"steps": [{"insert": true, "insert": false}]})", "appears twice");
        row(R"({"steps": [{"commitSize": -1}]})", R"("auto" or a whole number from 0 up, not -1)");
        row(R"({"steps": [{"throttle": {"max": -1}}]})", R"("throttle.max": this must be a number)");
        row(R"({"format": 2, "novelty": 1})", "format 2");
        row("{\n\"steps\": [,]}", "line 2");
        row("[]", "must be a JSON object");
    }
    void namesWhatIsWrong()
    {
        QFETCH(QByteArray, json);
        QFETCH(QString, words);
        QVERIFY2(complaintAbout(json).contains(words), qPrintable(complaintAbout(json)));
    }

    void neverHoldsAPassword()
    {
        for (const QByteArray url :
             {"postgresql://u:s3cret@h/d", "mysql://u@h/d?password=s3cret", "odbc:DSN=x;PWD=s3cret"}) {
            const QString complaint = complaintAbout("{\"connections\": {\"db\": \"" + url + "\"}}");
            QVERIFY2(complaint.contains("holds a password") && !complaint.contains("s3cret"), qPrintable(complaint));
            QVERIFY_THROWS_EXCEPTION(InvalidError, jobJson(Job{.connections = {{"db", {url}}}}));
        }
        QVERIFY(jobJson(Job{.connections = {{"db", {"postgresql://u@h:5432/d"}}}}).contains("5432"));
    }
};

QTEST_GUILESS_MAIN(JobFileTest)
#include "job_file_test.moc"

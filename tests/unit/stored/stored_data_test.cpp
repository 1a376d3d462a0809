#include "bundle/undo_file.h"
#include "history/history.h"
#include "job/job_file.h"
#include "profiles/connection_list.h"
#include "results/saved_results.h"
#include "run/run.h"
#include "support/test_database.h"
#include "support/workspace.h"
#include "unit/files/file_support.h"

#include <QTest>
#include <QTimeZone>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

QString fixture(const QString& name)
{
    return MERGEDESK_SOURCE_DIR "/tests/fixtures/format-1/" + name;
}

Step mergeWithEverySetting()
{
    return {
        .name = "first",
        .mode = StepMode::ExecuteOnly,
        .continueOnError = true,
        .retries = 3,
        .retryInterval = 4,
        .onError = OnError::Route,
        .source = {"a.txt", {"csv", "Big5", "|", 2, "-", true, ",", "S", "B:F", "$.a", FileSettings::TotalRow::Skip}},
        .target = {"db", {"d", "s", "t"}, "f", "TABLOCK", Definition{{{"id", "int", false, true, true}}, {"id"}}, true},
        .columns = {{"x", "y", {}, {}, false, true, false, "yy", Fit::Round, true, "z"},
                    {.target = "v", .value = Constant{"1.50", Constant::Number}, .update = false},
                    {.target = "e", .expression = "now()"},
                    {.target = "*"}},
        .key = {{"id"}, {"at", Comparator::Between, "a", "b"}},
        .condition = "x = $x",
        .insert = {false},
        .update = {true, "target.id > 4"},
        .remove = {.enabled = true, .where = "target.id < 9", .cascade = true, .set = {{"gone", "1"}}},
        .operation = Operation{"op", "I", "U", "D", "S", true},
        .duplicates = Duplicates::Last,
        .orderBy = {"at DESC"},
        .updateAllMatches = true,
        .identityInsert = false,
        .verbatim = true,
        .commitSize = 500,
        .pause = 0.25,
        .method = Method::Statements,
        .templates = {"Mine"},
        .placeholders = {{"/delete/maxPercent", "${limit}"}}};
}

Job jobWithEverySetting()
{
    const Lookup lookup{"db", {.name = "w"}, {{"c", "f"}}, {{"column", "field"}}, true, Lookup::GuidCase::Upper};
    Job job{.parameters = {{"limit", {Constant{"10", Constant::Number}}},
                           {"region", {}},
                           {"since", {Constant{{}, Constant::Null}, "db", "SELECT 1"}}},
            .connections = {{"db", {"postgresql://etl@db1/shop?tls=verify"}}},
            .templates = {{"Mine", "SELECT 2"}},
            .foreignKeyOrder = true,
            .lockTimeout = 2.5,
            .timeZone = "Europe/Oslo",
            .steps = {mergeWithEverySetting()}};
    job.steps.push_back({.type = StepType::Execute,
                         .mode = StepMode::Disabled,
                         .onError = OnError::Discard,
                         .connection = "db",
                         .statements = {"CALL p()"},
                         .autoCommit = true,
                         .output = "n.csv"});
    job.steps.push_back({.type = StepType::Lookup,
                         .source = {.connection = "db", .table = {.name = "u"}, .where = "a = 1"},
                         .lookups = {lookup}});
    job.steps.push_back({.type = StepType::Compare,
                         .source = {.connection = "db", .query = "SELECT 3"},
                         .key = {{"id"}},
                         .reference = {"old.jsonl"}});
    return job;
}

} // namespace

// Users keep these files for years, so a change that fails here needs a new format, and a reader for the old one.
class StoredDataTest : public QObject {
    Q_OBJECT

    Workspace m_home;

    static QByteArray bytesOf(const QString& name)
    {
        QFile file(fixture(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QStringList shop() { return QString(bytesOf("shop.sql")).split('\n', Qt::SkipEmptyParts); }

    void place(const QString& name, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(m_home.path(name)).path());
        m_home.write(name, bytes);
    }

    static QString run(const OpenedJob& opened, const TestDatabase& database)
    {
        Canceller canceller;
        const Environment environment{.folder = opened.folder,
                                      .locate = [&](const auto&, const auto&) { return database.spec(); }};
        const Report report = runJob(opened.job, environment, {}, canceller);
        return statusKey(report.status) + report.error;
    }

private slots:
    void initTestCase()
    {
        qputenv("XDG_CONFIG_HOME", m_home.path().toUtf8());
        qputenv("XDG_DATA_HOME", m_home.path().toUtf8());
    }

    void opensAJob()
    {
        const Job job = openJob(fixture("every-setting.mergedesk")).job;
        QCOMPARE(jobJson(job), jobJson(jobWithEverySetting()));
        QVERIFY(job == jobWithEverySetting());
    }

    void runsABundleAndItsUndo()
    {
        TestDatabase database(server("sqlite"), shop());
        const Dump before = database.dump();
        QCOMPARE(run(openJob(fixture("bundle.zip")), database), "committed");
        QCOMPARE(database.rows("supplier"), (QStringList{"1|Åsa & Co", "2|Bo"}));
        QCOMPARE(database.rows("product"), (QStringList{"a|1|Fern|1.75|2024-01-31|<null>", "b|1|Moss|2|<null>|<null>",
                                                        "d|2|<null>|<null>|2024-02-29|<null>"}));

        const OpenedUndo undo = openUndo(fixture("run.undo"));
        QVERIFY(undo.manifest.written.isValid());
        QCOMPARE(run(undo, database), "committed");
        QCOMPARE(database.dump(), before);
    }

    void undoesTheBatchesOfAKilledRun()
    {
        TestDatabase database(server("sqlite"), shop());
        const Dump before = database.dump();
        database.execute({"DELETE FROM product WHERE code = 'c'",
                          "UPDATE product SET name = 'Bracken' WHERE code = 'a'",
                          "INSERT INTO product (code, name) VALUES ('e', 'Ivy')"});
        const OpenedUndo undo = openUndo(fixture("killed.undo"));
        QVERIFY(undo.manifest.inBatches);
        QCOMPARE(run(undo, database), "committed");
        QCOMPARE(database.dump(), before);
    }

    void opensTheResultsOfAPastRun()
    {
        const Report report = loadResults(fixture("history/results"));
        QCOMPARE(report.status, Status::Committed);
        QCOMPARE(report.total(), (Counts{.updated = 2, .unchanged = 1, .deleted = 1, .failed = 2}));
        QCOMPARE(report.steps.at(1).target, "supplier");
        const Diagnostic failure = report.steps.at(0).rows->entry(3).diagnostics.at(0);
        QCOMPARE(failure.code, ErrorCode::Other); // Format 1 has no codes.
        QCOMPARE(failure.columns, QStringList{"supplier"});
        QStringList lines;
        report.steps.at(0).rows->forEach(OutcomeSet::all(), [&](const ResultRow& row) {
            QStringList parts{QString::number(row.id), outcomeKey(row.outcome), row.reason()};
            for (const Batch* values : {&row.original, &row.before, &row.after}) {
                parts << "/";
                for (std::size_t column = 0; !values->empty() && column < values->width(); ++column)
                    parts << toQString(values->at(0, column).text);
            }
            lines << parts.join(u' ').simplified();
        });
        QCOMPARE(lines, (QStringList{"1 updated / a 1.75 / a 1 Fern 1.50 2024-01-31 / a 1 Fern 1.75 2024-01-31",
                                     "2 updated / b Moss / b 1 2.00 \\x0a1f / b 1 Moss 2.00",
                                     "3 failed supplier = \"2\" has no match in supplier (id): foreign key / d 2 "
                                     "2024-02-29 / / d 2 2024-02-29",
                                     "-1 deleted / / c 1 =1, \"two\" \\x00 /"}));
    }

    void opensAConnectionList()
    {
        place("mergedesk/connections.json", bytesOf("connections.json"));
        QStringList found;
        for (const auto& [spec, inKeychain] : readConnectionList())
            found << spec.name + ' ' + spec.url() + (spec.production ? " production" : "") +
                         (spec.readOnly ? " read-only" : "") + (inKeychain ? " keychain" : "");
        QCOMPARE(found,
                 (QStringList{"Archive sqlite:/srv/archive.sqlite read-only",
                              "warehouse postgresql://etl@db1:5433/shop?tlsHost=db1.example production keychain"}));
    }

    void opensAHistory()
    {
        // As it is, the run would be too old to keep.
        const QDate today = QDateTime::currentDateTimeUtc().date();
        place("mergedesk/history/1/run.json",
              bytesOf("history/run.json").replace("2027-01-02", today.toString(Qt::ISODate).toUtf8()));
        place("mergedesk/history/1/undo.zip", bytesOf("run.undo"));
        place("mergedesk/history/1/results", bytesOf("history/results"));
        QCOMPARE(pastRuns().size(), 1U);
        // From now on, the index alone knows the run.
        QVERIFY(QFile::remove(m_home.path("mergedesk/history/1/run.json")));
        const PastRun past = pastRuns().at(0);
        QCOMPARE(loadResults(past.resultsFile()).steps.at(0).rows->count(OutcomeSet::all()), 4);
        QCOMPARE(past.time, QDateTime(today, {11, 30, 27}, QTimeZone::utc()));
        QCOMPARE((QStringList{past.title, past.targets, past.status, past.error, past.sql}),
                 (QStringList{"shop", "product, supplier", "committed", "", "DELETE FROM product;"}));
        QCOMPARE((QList{past.inserted, past.updated, past.deleted, past.failed}), (QList<std::int64_t>{2, 2, 1, 0}));
        QVERIFY(past.hasUndo);
        QCOMPARE(openUndo(past.undoFile()).job.steps.size(), 2U);
    }

    void refusesANewerFormatByName()
    {
        // Nothing else in a newer file need be as it is today.
        const QByteArray newer = R"({"novelty": 1, "steps": 2, "connections": 3, "format": 99})";
        const auto refusal = [](const auto& open) { return outcomeOf([&] { return open(), QString("opened"); }); };
        const char* named = "…format 99…";

        VERIFY_FITS(refusal([&] { openJob(m_home.write("job", newer)); }), named);
        writeBundle(m_home.path("bundle"), {{bundledJobName, {}, newer}});
        VERIFY_FITS(refusal([&] { openJob(m_home.path("bundle")); }), named);
        writeBundle(m_home.path("undo"), {{"undo.json", {}, newer}});
        VERIFY_FITS(refusal([&] { openUndo(m_home.path("undo")); }), named);

        place("mergedesk/connections.json", newer);
        VERIFY_FITS(refusal([] { editConnectionList([](ConnectionList& /*list*/) {}); }), named);
        QCOMPARE(m_home.read("mergedesk/connections.json"), newer);

        VERIFY_FITS(refusal([&] { loadResults(m_home.write("results", QByteArray::fromHex("00000063"))); }), named);

        // The index keeps its format in SQLite's user_version, which is at byte 60 of the file.
        recordRun(newRun("today"));
        const QString index = "mergedesk/history/index.sqlite";
        const QByteArray newerIndex = m_home.read(index).replace(60, 4, QByteArray::fromHex("00000063"));
        place(index, newerIndex);
        VERIFY_FITS(refusal(pastRuns), named);
        VERIFY_FITS(refusal([] { recordRun(newRun("tomorrow")); }), named);
        QCOMPARE(m_home.read(index), newerIndex);
    }
};

QTEST_GUILESS_MAIN(StoredDataTest)
#include "stored_data_test.moc"

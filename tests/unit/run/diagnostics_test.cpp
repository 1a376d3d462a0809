#include "results/report.h"
#include "results/result_store.h"
#include "results/row_search.h"
#include "results/saved_results.h"
#include "values/error.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QScopeGuard>
#include <QTemporaryFile>
#include <QTest>

using namespace mergedesk;

class DiagnosticsTest : public QObject {
    Q_OBJECT

    const Diagnostic m_tooLong{ErrorCode::TooLong, "a, b: too long", {"a, b"}};
    const Diagnostic m_noYear{ErrorCode::AmbiguousValue, "day: no century", {"day"}, Remedy::DateFormat};
    const Diagnostic m_taken{
        .code = ErrorCode::UniqueViolation, .text = "taken", .columns = {"x", "y"}, .server = {"23000", 1062}};

    std::shared_ptr<ResultStore> threeFailures() const
    {
        const auto rows = std::make_shared<ResultStore>(std::vector<Field>(), false);
        rows->setRead(3);
        rows->reject(1, Outcome::Failed, Diagnostics{m_tooLong, m_noYear});
        rows->reject(2, Outcome::Failed, m_taken);
        rows->reject(3, Outcome::Failed, m_tooLong.withText("a, b: far too long"));
        return rows;
    }

private slots:
    void theManualListsEveryCode()
    {
        QFile manual(MERGEDESK_SOURCE_DIR "/docs/errors.md");
        QVERIFY(manual.open(QIODevice::ReadOnly));
        QStringList listed;
        for (const auto& line : QRegularExpression(R"(\n\| `([a-z-]+)` \|)").globalMatch(manual.readAll()))
            listed << line.captured(1);
        QStringList keys;
        for (int code = 1; code <= int(ErrorCode::Other); ++code) {
            keys << errorKey(ErrorCode(code));
            QCOMPARE(errorCodeOfKey(errorKey(ErrorCode(code))), ErrorCode(code));
        }
        QCOMPARE(listed, keys);
    }

    void aFrontWordsTheRemedyOfAStoredRow()
    {
        const auto rows = threeFailures();
        QCOMPARE(rows->entry(1).reason(), "a, b: too long. day: no century. Set the column's format.");
        useAdviser([](Remedy remedy) { return remedy == Remedy::DateFormat ? u"Press F."_s : QString(); });
        const auto restore = qScopeGuard([] { useAdviser(jobAdvice); });
        QCOMPARE(rows->entry(1).reason(), "a, b: too long. day: no century. Press F.");
    }

    void namesAColumnOnlyByItsWholeName()
    {
        const ResultRow row = threeFailures()->entry(1);
        QVERIFY(row.concerns("a, b") && row.concerns("day"));
        QVERIFY(!row.concerns("a") && !row.concerns("da"));
    }

    void groupsFailuresByCodeAndColumns()
    {
        const auto rows = threeFailures();
        const auto never = [] { return false; };
        QStringList groups;
        for (const auto& [key, cause] : tallyRows(*rows, never).causes) {
            QString group = errorKey(cause.example.code) + (cause.textsDiffer ? " varies" : "");
            const std::vector<std::int64_t> ids = findRows(*rows, {.cause = key}, never);
            QCOMPARE(cause.rows, std::ssize(ids));
            for (const std::int64_t id : ids)
                group += u' ' + QString::number(id);
            groups << group;
        }
        QCOMPARE(groups, (QStringList{"too-long varies 1 3", "ambiguous-value 1", "unique-violation 2"}));
    }

    void savedResultsKeepAllButTheStatement()
    {
        Report report{.steps = {{.error = "stopped", .errorCode = ErrorCode::Deadlock, .rows = threeFailures()}}};
        report.setError({.code = ErrorCode::Deadlock, .text = "stopped", .server = {.statement = "SET pin = 4711"}});
        QTemporaryFile file;
        QVERIFY(file.open() && saveResults(report, file) && file.flush());
        const Report loaded = loadResults(file.fileName());
        QCOMPARE(loaded.errorCode, ErrorCode::Deadlock);
        QCOMPARE(loaded.serverError.statement, "");
        QCOMPARE(loaded.steps.at(0).errorCode, ErrorCode::Deadlock);
        QCOMPARE(loaded.steps.at(0).rows->entry(1).diagnostics, (Diagnostics{m_tooLong, m_noYear}));
        QCOMPARE(loaded.steps.at(0).rows->entry(2).diagnostics, Diagnostics{m_taken});
    }

    void theSummaryHasTheServersDetails()
    {
        const Error error({.code = ErrorCode::Deadlock, .text = "stopped", .server = {"40001", 1213, "UPDATE t"}});
        const QJsonObject summary = QJsonDocument::fromJson(summaryJson(refusedReport(error))).object();
        QCOMPARE(summary["errorCode"].toString(), "deadlock");
        QCOMPARE(summary["serverError"].toObject(),
                 (QJsonObject{{"sqlState", "40001"}, {"number", 1213}, {"statement", "UPDATE t"}}));
    }

    void classesOtherExceptions()
    {
        QCOMPARE(diagnosticOf(InternalError("broken")).code, ErrorCode::Internal);
        QCOMPARE(diagnosticOf(std::bad_alloc()).code, ErrorCode::LimitExceeded);
        QCOMPARE(diagnosticOf(Cancelled()).code, ErrorCode::Cancelled);
    }
};

QTEST_GUILESS_MAIN(DiagnosticsTest)
#include "diagnostics_test.moc"

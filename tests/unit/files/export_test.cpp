#include "results/failed_export.h"
#include "results/rows_export.h"
#include "source/row_converter.h"
#include "unit/files/file_support.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// A source's rows, every one of them failed.
class FailedRows : public StepResults {
public:
    explicit FailedRows(Source& source) : m_fields(source.fields())
    {
        for (SourceBatch batch; source.read(batch);) {
            for (std::size_t index = 0; index < batch.rows.rows(); ++index) {
                ResultRow& row = rows.emplace_back();
                row.row = std::int64_t(rows.size());
                row.line = batch.lines[index];
                row.outcome = Outcome::Failed;
                row.diagnostics = {{ErrorCode::InvalidValue, "bad"}};
                row.original = batch.rows.slice(index, index + 1);
            }
        }
    }

    const std::vector<Field>& fields() const override { return m_fields; }
    const std::vector<ResultColumn>& columns() const override { return shown; }
    SourceLayout layout() const override { return {}; }
    std::int64_t count(OutcomeSet) const override { return std::int64_t(rows.size()); }
    std::vector<ResultRow> page(OutcomeSet, std::int64_t, std::int64_t) const override { return rows; }
    std::vector<std::int64_t> ids(OutcomeSet) const override { return {}; }
    ResultRow entry(std::int64_t) const override { return rows.front(); }
    const std::set<std::int64_t>& excluded() const override { return m_excluded; }
    void forEach(OutcomeSet, const std::function<void(const ResultRow&)>& visit) const override
    {
        std::ranges::for_each(rows, visit);
    }

    std::vector<ResultRow> rows;
    std::vector<ResultColumn> shown;

private:
    std::vector<Field> m_fields;
    std::set<std::int64_t> m_excluded;
};

/// The converted values of every row, with " / " between rows.
QString convertAll(Source& source, RowConverter& converter, std::size_t width)
{
    QStringList lines;
    for (SourceBatch batch; source.read(batch);) {
        Batch out(width);
        std::vector<ConversionFault> faults;
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            converter.convert(batch.rows, row, out, faults);
            lines << rowText(out, row);
        }
    }
    return lines.join(" / ");
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private:
    /// Writes the source's rows, after the first `good` ones, as failed; and opens that file with the same settings.
    std::unique_ptr<Source> failAndReopen(const QString& name, const QString& settings, int good = 0,
                                          const std::vector<Conversion>& conversions = {})
    {
        const auto source = m_folder.open(name, fileSettings(settings));
        RowConverter converter(*source, conversions, {});
        if (!conversions.empty())
            convertAll(*source->reopen(), converter, conversions.size());
        FailedRows results(*source);
        results.rows.erase(results.rows.begin(), results.rows.begin() + good);
        FailedExport(m_folder.path("failed-" + name), source->recognised().format).write(results, converter.layout());
        return m_folder.open("failed-" + name, fileSettings(settings));
    }

    Report reportOf(const QString& name, const QByteArray& bytes, const FileHints& hints = {})
    {
        m_folder.write(name, bytes);
        m_results = std::make_shared<FailedRows>(*m_folder.open(name, {}, hints));
        Report report;
        report.steps.resize(2);
        report.steps[1].rows = m_results;
        return report;
    }

    FileFolder m_folder;
    std::shared_ptr<FailedRows> m_results;

private slots:
    void aDocumentComesOutAsItWas()
    {
        const QByteArray document = R"({"id":1.50,"t":"7","a":{"b":[true]},"n":null})";
        const Report report = reportOf("in.jsonl", document + "\n{\"id\":\n", {{}, {"$.a.b"}});
        m_results->shown = {{"qty", columnType("integer")}, {"doc", columnType("json")}};
        ResultRow& gone = m_results->rows.emplace_back();
        gone.outcome = Outcome::Deleted;
        gone.before = Batch(2);
        gone.before.add("5");
        gone.before.add("[1,\n2]");
        RowsExport(m_folder.path("rows.jsonl")).write(report);
        const QByteArrayList lines = m_folder.bytes("rows.jsonl").split('\n');
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[0], R"({"step":1,"row":1,"line":1,"outcome":"failed","column":null,"reason":"bad",)"
                           R"("errors":[{"code":"invalid-value","columns":[],"message":"bad"}],"original":)" +
                               document + R"(,"before":null,"after":null})");
        QVERIFY(lines[1].contains("\"original\":\"{\\\"id\\\":\","));
        QCOMPARE(lines[2], R"({"step":1,"row":null,"line":null,"outcome":"deleted","column":null,"reason":null,)"
                           R"("original":null,"before":{"qty":5,"doc":[1, 2]},"after":null})");
    }

    void formulasStayText()
    {
        const Report report = reportOf("in.csv", "a,b,c,d\n=1+1,-5,\" @x\",-a\n");
        RowsExport(m_folder.path("rows.csv")).write(report);
        QCOMPARE(m_folder.bytes("rows.csv"),
                 "\xef\xbb\xbfstep,row,line,outcome,column,reason,original.a,original.b,original.c,"
                 "original.d,errors\n1,1,2,failed,,bad,'=1+1,-5,\"' @x\",'-a,"
                 "\"[{\"\"code\"\":\"\"invalid-value\"\",\"\"columns\"\":[],\"\"message\"\":\"\"bad\"\"}]\"\n");
        RowsExport(m_folder.path("rows.xlsx")).write(report);
        VERIFY_FITS(tableText(*m_folder.open("rows.xlsx")),
                    "step|…|original.d|errors / 1|1|2|failed|∅|bad|=1+1|-5| @x|-a|…invalid-value…");
    }

    void aFileAppearsWholeOrNotAtAll()
    {
        m_folder.write("kept.xlsx", "old");
        const auto writeTooLong = [&] {
            TableWriter writer(m_folder.path("kept.xlsx"));
            writer.begin({{"a", {}}}, {',', false});
            Batch row(1);
            row.add(std::string(40000, 'x'));
            writer.add(row, 0);
            return QString();
        };
        VERIFY_FITS(outcomeOf(writeTooLong), "error: a: A cell holds no more than 32767…");
        QCOMPARE(m_folder.bytes("kept.xlsx"), "old");
    }

    void badPathsAreRefusedAtOnce()
    {
        const auto opening = [&](const QString& name, const QString& format) {
            return outcomeOf([&] { return FailedExport(m_folder.path(name), format), QString(); });
        };
        VERIFY_FITS(opening("f.pdf", ""), "invalid: …must end in…");
        VERIFY_FITS(opening("nowhere/f.csv", ""), "invalid: Cannot write…");
        VERIFY_FITS(opening("f.csv", "jsonl"), "invalid: …must end in .jsonl.");
    }

    void failedCsvRowsComeBackExactly()
    {
        m_folder.write(
            "in.csv",
            "Title\n\n=id~name\n1~\n2~\"\"\n3~=A1\n4~'=A1\n5~'a\n6~\" \xe9\r\n~\"\n7\n8~a~\n9~b~\n10~\"a\"b\n");
        const auto failed = failAndReopen("in.csv", "encoding=windows-1252&separator=~&headerRow=3");
        QVERIFY(failed->isFailedRows());
        QCOMPARE(tableText(*failed), "=id|name / 1|∅ / 2| / 3|=A1 / 4|'=A1 / 5|'a / 6| é\r\n~ / !9 / !10 / !11 / !12");
        QVERIFY(m_folder.bytes("failed-in.csv").contains("\nLine 11: bad~~7\nLine 12: bad~~8~a~\n"));
    }

    void failedRowsKeepWhatTheWholeFileDecided()
    {
        m_folder.write("in.csv", "due;total\n04/25/2024;7,25\n03/04/2024;1.234\n");
        const std::vector<Conversion> conversions{{0, "due", columnType("date")}, {1, "total", columnType("decimal")}};
        const auto failed = failAndReopen("in.csv", "", 1, conversions);
        RowConverter converter(*failed, conversions, {});
        QCOMPARE(convertAll(*failed, converter, 2), "2024-03-04|1234");
    }

    void failedDocumentsComeBackExactly()
    {
        m_folder.write("in.json", R"({"rows": [{"id": 1, "x": 1}, {"id": 2.50, "a": {"b": null}}, {"id": "3"}, 4]})");
        const auto failed = failAndReopen("in.json", "path=rows", 1);
        QVERIFY(failed->isFailedRows());
        QCOMPARE(tableText(*failed), "id|a|x / 2.50|{\"b\":null}|– / 3|–|– / !5");
    }

    void aCorrectedLineIsStillAFailedRow()
    {
        m_folder.write("in.jsonl", "{\"id\":1}\n{\"id\":two}\n");
        failAndReopen("in.jsonl", "", 1);
        m_folder.write("corrected.jsonl", m_folder.bytes("failed-in.jsonl").replace("two", "2"));
        const auto corrected = m_folder.open("corrected.jsonl");
        QVERIFY(corrected->isFailedRows());
        QCOMPARE(tableText(*corrected), "id / 2");
        QCOMPARE(tableText(*failAndReopen("in.jsonl", "", 2)), "id");
    }

    void failedCellsComeBackExactly()
    {
        TableWriter writer(m_folder.path("in.xlsx"));
        writer.begin({{"note", {}}, {"a", {}}, {"b", {}}});
        Batch rows(3);
        for (const Cell cell : std::initializer_list<Cell>{{"x"},
                                                           {"1.234", Cell::Literal},
                                                           {"1.234"},
                                                           {"x"},
                                                           {"2024-01-31", Cell::Literal},
                                                           {""},
                                                           {"x"},
                                                           {"#N/A", Cell::Literal},
                                                           {"#N/A"}})
            rows.add(cell);
        for (std::size_t row = 0; row < rows.rows(); ++row)
            writer.add(rows, row);
        writer.commit();
        const auto failed = failAndReopen("in.xlsx", "range=B1:C9");
        QVERIFY(failed->isFailedRows());
        QCOMPARE(tableText(*failed->reopen()), "a|b / 1.234|1.234 / 2024-01-31| / !4");
        SourceBatch batch;
        QVERIFY(failed->read(batch));
        QCOMPARE(batch.rows.at(0, 0).state, Cell::Literal);
        QCOMPARE(batch.rows.at(0, 1).state, Cell::Given);
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"

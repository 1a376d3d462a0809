#include "results/table_writer.h"
#include "unit/files/file_support.h"

#include <QScopeGuard>
#include <QTest>

#include <quazip.h>
#include <sys/resource.h>

#include <csignal>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

long peakKilobytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

void addNumberedRows(TableWriter& writer, int rows)
{
    for (int number = 1; number <= rows; ++number) {
        Batch row(1);
        row.addInteger(number);
        writer.add(row, 0);
    }
}

} // namespace

class XlsxWriterTest : public QObject {
    Q_OBJECT

    FileFolder m_folder;
    QTemporaryDir m_temporary;

    /// Writes 1,000 rows while no file may grow past `bytes`, which fails a write as a full disk does.
    QString writeWithin(rlim_t bytes)
    {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit limit{bytes, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &limit);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
        return outcomeOf([&] {
            TableWriter writer(m_folder.path("full.xlsx"));
            writer.begin({{"n", {}}});
            addNumberedRows(writer, 1000);
            writer.commit();
            return QString("written");
        });
    }

private slots:
    void initTestCase() { qputenv("TMPDIR", m_temporary.path().toUtf8()); }

    void cleanup() { QVERIFY(QDir(m_temporary.path()).isEmpty()); }

    void aFullSheetContinuesInTheNextInConstantMemory()
    {
        TableWriter writer(m_folder.path("long.xlsx"));
        writer.begin({{"n", columnType("integer"), true}});
        [[maybe_unused]] const long before = peakKilobytes();
        addNumberedRows(writer, 1'048'577);
        writer.commit();
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // They hold freed memory back.
        QCOMPARE_LT(peakKilobytes() - before, 20'000);
#endif
        QCOMPARE(tableText(*m_folder.open("long.xlsx", fileSettings("sheet=Sheet2"))), "n / 1048576 / 1048577");
    }

    void aFullDiskIsAnErrorAtEveryStage()
    {
        QCOMPARE(writeWithin(1 << 20), "written");
        QuaZip zip(m_folder.path("full.xlsx"));
        QuaZipFileInfo64 sheet;
        QVERIFY(zip.open(QuaZip::mdUnzip) && zip.setCurrentFile("xl/worksheets/sheet1.xml") &&
                zip.getCurrentFileInfo(&sheet));
        zip.close();
        m_folder.write("full.xlsx", "old");
        // The rows do not fit; then they fit, but not with the XML around them, which the library does not notice.
        for (const rlim_t bytes :
             {sheet.uncompressedSize / 2, sheet.uncompressedSize - 100, sheet.uncompressedSize - 1}) {
            VERIFY_FITS(writeWithin(bytes), "error: Cannot write the workbook…");
            QCOMPARE(m_folder.bytes("full.xlsx"), "old");
        }
    }

    void temporaryFilesArePrivateAndClosed()
    {
        const auto openFiles = [&] {
            QFileInfoList files = QDir("/proc/self/fd").entryInfoList(QDir::Files | QDir::System);
            files.removeIf([&](const QFileInfo& file) { return !file.symLinkTarget().startsWith(m_temporary.path()); });
            return files;
        };
        {
            TableWriter abandoned(m_folder.path("abandoned.xlsx"));
            abandoned.begin({{"n", {}}});
            addNumberedRows(abandoned, 10);
            QCOMPARE(openFiles().size(), 1);
            for (const QFileInfo& file : openFiles())
                QVERIFY(!file.permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        }
        QVERIFY(openFiles().isEmpty());
        QVERIFY(!QFile::exists(m_folder.path("abandoned.xlsx")));
    }

    void textStaysTextAndLongTextIsCut()
    {
        const QStringList texts{"=1+1", "007", "", "_x0000e", "_x0000#N/A", "_x0041\x01"};
        TableWriter writer(m_folder.path("text.xlsx"));
        writer.begin({{"n", {}}, {"text", {}}});
        Batch rows(2);
        for (const QString& text : texts + QStringList{QString(40'000, u'é'), QString(30'000, QChar(0))}) {
            rows.add("n");
            rows.addValue(text);
            writer.add(rows, rows.rows() - 1);
        }
        writer.commit();
        const QStringList found = tableText(*m_folder.open("text.xlsx")).split(" / n|").mid(1);
        QCOMPARE(found.mid(0, texts.size()), texts);
        QCOMPARE(found.at(texts.size()), QString(32'766, u'é') + u'…');
        QVERIFY(found.last().endsWith(QString(QChar(0)) + u'…'));
    }
};

QTEST_GUILESS_MAIN(XlsxWriterTest)
#include "xlsx_writer_test.moc"

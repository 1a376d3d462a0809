#include "history/history.h"
#include "history/private_files.h"
#include "unit/files/file_support.h"
#include "values/json_variant.h"

#include <QProcess>
#include <QTest>

#include <sys/resource.h>

#include <array>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

constexpr int runsPerProcess = 10;

QString indexPath()
{
    return dataFolder("history/index.sqlite");
}

void writeFormat1Run(const QString& name, const QString& status = "committed")
{
    makePrivateFolder(dataFolder("history/" + name));
    writePrivateFile(dataFolder("history/" + name + "/run.json"),
                     indentedJson(QVariantMap{{"format", 1},
                                              {"title", name},
                                              {"time", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
                                              {"status", status},
                                              {"inserted", 5'000'000'000LL},
                                              {"sql", QString(2000, u'é')}}));
    writePrivateFile(dataFolder("history/" + name + "/undo.zip"), "undo");
}

/// What a second process does with the history.
void useHistory()
{
    for (int count = 0; count < runsPerProcess; ++count) {
        pastRuns();
        PastRun run = newRun("new");
        recordRun(run);
        run.status = "committed";
        recordRun(run);
    }
}

} // namespace

class HistoryIndexTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_data;

private slots:
    void init() { qputenv("XDG_DATA_HOME", m_data.emplace().path().toUtf8()); }

    void listingCreatesNothing()
    {
        QVERIFY(pastRuns().empty());
        QVERIFY(QDir(m_data->path()).isEmpty());
    }

    void theIndexIsPrivate()
    {
        recordRun(newRun("a"));
        const auto others = QFile::ReadGroup | QFile::ExeGroup | QFile::ReadOther | QFile::ExeOther;
        QVERIFY(QFile::exists(indexPath()));
        for (const QString& path : {indexPath(), dataFolder("history"), pastRuns().at(0).folder})
            QVERIFY2(!QFile::permissions(path).testAnyFlags(others), qPrintable(path));
    }

    void aRemovedRunLeavesNoTextBehind()
    {
        PastRun old = newRun("old");
        old.time = old.time.addDays(-31);
        old.sql = "secret";
        recordRun(old);
        const PastRun deleted = newRun("secret");
        recordRun(deleted);
        QVERIFY(QDir(deleted.folder).removeRecursively());

        QVERIFY(pastRuns().empty());
        QVERIFY(!QFile::exists(old.folder));
        QFile index(indexPath());
        QVERIFY(index.open(QIODevice::ReadOnly));
        QVERIFY(!index.readAll().contains("secret"));
    }

    void followsAnOlderVersionThatStillRuns()
    {
        recordRun(newRun("new"));
        writeFormat1Run("1", "");
        QCOMPARE(pastRuns().at(1).status, "");
        writeFormat1Run("1", "partial");
        QCOMPARE(pastRuns().at(1).status, "partial");
        QCOMPARE(pastRuns().size(), 2U);
    }

    void aCrashDuringTheMigrationLosesNothing_data()
    {
        QTest::addColumn<int>("bytes");
        QTest::newRow("while creating the table") << 5'000;
        QTest::newRow("while importing the runs") << 60'000;
    }

    void aCrashDuringTheMigrationLosesNothing()
    {
        QFETCH(int, bytes);
        for (int run = 0; run < 40; ++run)
            writeFormat1Run(QString::number(run));
        // The system kills a process that writes past its limit on a file's size.
        QProcess process;
        process.setChildProcessModifier([bytes] {
            const rlimit size{rlim_t(bytes), rlim_t(bytes)};
            const rlimit none{0, 0};
            setrlimit(RLIMIT_FSIZE, &size);
            setrlimit(RLIMIT_CORE, &none);
        });
        process.start(QCoreApplication::applicationFilePath(), {"--use-history"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QVERIFY(QFile::exists(indexPath() + "-journal"));

        const std::vector<PastRun> runs = pastRuns();
        QCOMPARE(runs.size(), 40U);
        for (const PastRun& run : runs)
            QVERIFY(run.hasUndo && run.inserted == 5'000'000'000 && run.sql == QString(2000, u'é'));
    }

    void processesMigrateAndRecordAtOnce()
    {
        for (int run = 0; run < 40; ++run)
            writeFormat1Run(QString::number(run));
        std::array<QProcess, 3> processes;
        for (QProcess& process : processes)
            process.start(QCoreApplication::applicationFilePath(), {"--use-history"});
        for (QProcess& process : processes) {
            QVERIFY(process.waitForFinished(120'000));
            QVERIFY2(process.exitStatus() == QProcess::NormalExit, process.readAllStandardError());
        }
        QCOMPARE(std::ranges::count(pastRuns(), "committed", &PastRun::status), 40 + 3 * runsPerProcess);
    }

    void aDamagedIndexIsNamedAndKept()
    {
        writeFormat1Run("1");
        writePrivateFile(indexPath(), QByteArray(5000, 'x'));
        VERIFY_FITS(outcomeOf([] { return QString::number(pastRuns().size()); }), "error: …index.sqlite…");
        QCOMPARE(QFileInfo(indexPath()).size(), 5000);
    }
};

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().contains("--use-history")) {
        useHistory();
        return 0;
    }
    HistoryIndexTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "history_index_test.moc"

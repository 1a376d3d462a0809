#include "faults/fault.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

struct Plan {
    const char* name;
    QByteArray settings;
    QStringList flags;
};

const std::array plans{
    Plan{"plain", R"("delete": true)", {}},
    Plan{"recorded",
         R"("delete": true, "retries": 1, "retryInterval": 0)",
         {"--rows", "rows.jsonl", "--undo-file", "undo", "--sieve", "always"}},
    Plan{"batches", R"("delete": true, "commitSize": 2, "retries": 1, "retryInterval": 0)", {"--rows", "rows.jsonl"}}};

/// What one run with one fault has left.
class Aftermath {
public:
    Aftermath(Tally& tally, const Plan& plan, const Fault& fault)
        : m_tally(tally), m_plan(plan), m_fault(fault),
          m_result(FaultyRun(tally, tally.command(plan.flags), fault).finish())
    {
        waitUntil("the run's sessions end", [&] { return tally.otherSessions() == 0; });
        m_rows = tally.rows();
    }

    bool struck() const { return m_result.err.contains("Fault injected."); }
    QString status() const { return m_result.summary()["status"].toString("killed"); }

    void check()
    {
        checkTable();
        if (m_fault.kind != "kill") {
            checkStatus();
            checkCounts();
            checkOutcomes();
        }
        checkFiles();
        checkNextRun();
    }

private:
    void expect(bool holds, const QString& what) const
    {
        require(holds, what + ", after event " + QString::number(m_fault.at) + ". The table: " + m_rows.join(u' '),
                m_result);
    }

    bool batched() const { return m_plan.settings.contains("commitSize"); }
    int holds(const QStringList& rows) const
    {
        return int(std::ranges::count_if(rows, [this](const QString& row) { return m_rows.contains(row); }));
    }

    void checkTable() const
    {
        const QList<QStringList> betweenBatches{{"1|10", "2|20", "3|30"}, {"1|10", "2|21", "3|31"}};
        expect(m_rows == m_tally.before || m_rows == m_tally.after || (batched() && betweenBatches.contains(m_rows)),
               "the table is as before or fully merged");
        expect(m_tally.database.dump().size() == 1, "no table is left behind");
        if (m_tally.server.is("postgresql"))
            expect(m_tally.database.query("SELECT relname FROM pg_class WHERE relpersistence = 't'").isEmpty(),
                   "no temporary table is left behind");
    }

    void checkStatus() const
    {
        const int code = m_result.exitCode;
        if (m_fault.kind.startsWith("cut") && m_plan.settings.contains("retries"))
            expect(status() != "rolled-back", "a lost connection is tried again");
        if (status() == "unknown")
            expect(code == 4 && m_tally.server.is("mysql") && m_fault.kind.startsWith("cut") &&
                       m_result.err.contains("during the commit"),
                   "only a commit that the server cannot be asked about is unknown");
        else if (m_rows == m_tally.before)
            expect(code == 1 && status() == "rolled-back", "the status is rolled-back");
        else if (m_rows == m_tally.after && !(batched() && m_fault.kind == "interrupt" && code == 4))
            expect(code == 0 && status() == "committed", "the status is committed");
        else
            expect(code == 4 && status() == "partial", "the status is partial");
    }

    void checkCounts() const
    {
        const QJsonObject counts = m_result.summary()["steps"].toArray().at(0).toObject();
        const std::array unreported{holds({"5|50", "6|60"}) - counts["inserted"].toInt(),
                                    holds({"2|21", "3|31"}) - counts["updated"].toInt(),
                                    1 - holds({"4|40"}) - counts["deleted"].toInt()};
        const int sum = unreported[0] + unreported[1] + unreported[2];
        expect(std::ranges::min(unreported) >= 0 && (sum == 0 || sum == counts["unknown"].toInt()) &&
                   counts.contains("unknown") == (status() == "unknown") && counts["unchanged"].toInt() <= 1 &&
                   counts["failed"].toInt() == 0,
               "the counts are true");
    }

    void checkOutcomes() const
    {
        if (!m_plan.flags.contains("--rows"))
            return;
        if (!QFile::exists(m_tally.path("rows.jsonl"))) {
            expect(m_result.err.contains("Cannot write rows.jsonl"), "the run says that it lost the outcomes");
            return;
        }
        const QStringList outcomes{"unchanged", "updated", "updated", "inserted", "inserted"};
        for (const QJsonObject& line : m_tally.readJsonLines("rows.jsonl")) {
            const int row = line["row"].toInt() - 1;
            const bool done = row < 0 ? !m_rows.contains("4|40") : m_rows.contains(m_tally.after[row]);
            const QString outcome = line["outcome"].toString();
            expect(outcome == (done ? outcomes.value(row, "deleted") : "not-written") ||
                       (row == 0 && outcome == "not-written") || (outcome == "unknown" && status() == "unknown"),
                   "row " + QString::number(row + 1) + " is " + outcome);
        }
    }

    void checkFiles()
    {
        QStringList strays = QDir(m_tally.path()).entryList(QDir::Files | QDir::Hidden);
        strays.removeIf([](const QString& name) {
            return QStringList{"in.csv", "job", "rows.jsonl", "undo"}.contains(name);
        });
        if (m_fault.kind == "kill") // The next run takes it over.
            strays.removeAll("undo.lock");
        expect(strays.isEmpty(), "no file is left behind: " + strays.join(u' '));
        QFile::remove(m_tally.path("rows.jsonl"));

        // It is saved before the commit, and so outlasts a run that is killed between the two.
        const bool landed = m_rows == m_tally.after && m_plan.flags.contains("undo");
        const bool saved = QFile::exists(m_tally.path("undo"));
        expect(saved == landed || (saved && (m_fault.kind == "kill" || status() == "unknown")),
               "there is an undo file if the run committed");
        if (!saved)
            return;
        const CliResult undone = m_tally.cli({"undo", "undo", "--skip-conflicts"});
        expect((undone.exitCode == 0 || (undone.exitCode == 3 && !landed)) && m_tally.rows() == m_tally.before,
               "the undo file brings the table back: " + undone.err);
        QFile::remove(m_tally.path("undo"));
    }

    void checkNextRun()
    {
        const CliResult next = m_tally.cli(m_tally.command(m_plan.flags));
        expect(next.exitCode == 0 && m_tally.rows() == m_tally.after, "the next run works: " + next.err);
        QStringList left = QDir(m_tally.path()).entryList({"undo.*"});
        for (QDirIterator files(m_tally.path("tmp"), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            left << files.next();
        expect(left.isEmpty(), "no temporary file is left after the next run: " + left.join(u' '));
    }

    Tally& m_tally;
    const Plan& m_plan;
    const Fault m_fault;
    const CliResult m_result;
    QStringList m_rows;
};

} // namespace

/// One fault at a time, at each of a run's messages to the server and changes to a file.
class EveryStageTest : public QObject {
    Q_OBJECT

private slots:
    void aFaultLosesNothing_data()
    {
        QTest::addColumn<Server>("server");
        QTest::addColumn<int>("planIndex");
        QTest::addColumn<QString>("kind");
        for (const Server& each : mainServers()) {
            for (int index = 0; index < int(plans.size()); ++index) {
                for (const QString kind : {"kill", "interrupt", "cut-before", "cut-during", "cut-after", "full"}) {
                    const bool writesFiles = each.is("sqlite") || !plans.at(index).flags.isEmpty();
                    if (kind == "full" ? writesFiles : !(kind.startsWith("cut") && each.is("sqlite")))
                        QTest::addRow("%s/%s@%s", plans.at(index).name, qPrintable(kind), qPrintable(each.name))
                            << each << index << kind;
                }
            }
        }
    }

    void aFaultLosesNothing()
    {
        QFETCH(Server, server);
        QFETCH(int, planIndex);
        QFETCH(QString, kind);
        const Plan& plan = plans.at(planIndex);
        Tally tally(server);
        tally.writeJob(plan.settings);
        QMap<QString, int> statuses;
        try {
            for (const int event : eventsToTry(countEvents(tally, tally.command(plan.flags), kind), 1)) {
                tally.reset();
                QFile::remove(tally.path("undo"));
                QFile::remove(tally.path("rows.jsonl"));
                Aftermath aftermath(tally, plan, {kind, {}, event});
                require(aftermath.struck(), "the fault is injected at event " + QString::number(event));
                aftermath.check();
                ++statuses[aftermath.status()];
            }
        } catch (const Error& error) {
            QFAIL(error.what());
        }
        QVERIFY(!statuses.isEmpty());
        qInfo() << statuses;
    }

    void aFileThatIsBeingSavedIsWholeOrAsBefore_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("form");
        for (const char* kind : {"kill", "full"}) {
            for (const char* form : {"--job", "--bundle"})
                QTest::addRow("%s %s", kind, form) << kind << form;
        }
    }

    void aFileThatIsBeingSavedIsWholeOrAsBefore()
    {
        QFETCH(QString, kind);
        QFETCH(QString, form);
        Tally tally(server("sqlite"));
        const QStringList command{"export", "job", form, "saved", "--connection", "db=" + tally.database.url()};
        const int events = countEvents(tally, command, kind);
        QVERIFY(events > 0);
        for (const int event : eventsToTry(events, 4)) {
            tally.write("saved", "the last version");
            const CliResult result = FaultyRun(tally, command, {kind, {}, event}).finish();
            if (tally.read("saved") == "the last version")
                QVERIFY2(kind == "kill" || (result.exitCode == 1 && result.err.contains("Cannot write saved")),
                         qPrintable(result.err));
            else
                QCOMPARE(tally.cli({"run", "saved", "--dry-run"}).exitCode, 0);
            QCOMPARE(QDir(tally.path()).entryList(QDir::Files), (QStringList{"in.csv", "job", "saved"}));
        }
    }

    void aDiskThatFillsWithKeptRowsStopsTheRun()
    {
        Tally tally(server("postgresql"));
        QByteArray csv = "id,n,spare\n";
        for (int id = 1; id <= 3000; ++id)
            csv += QByteArray::number(id) + ",1," + QByteArray(1000, 'x') + '\n';
        tally.write("in.csv", csv);
        const CliResult result = FaultyRun(tally, tally.command({"--rows", "rows.csv"}), {"full"}).finish();
        QVERIFY2(result.exitCode == 1 && result.err.contains("No space left"), qPrintable(result.err));
        QCOMPARE(tally.rows(), tally.before);
    }

    void aLimitOnTheSizeOfFilesDoesNotHideTheStatus()
    {
        Tally tally(server("postgresql"));
        QProcess process;
        tally.start(process, QStringList{"--fsize=10", MERGEDESK_CLI_PATH} + tally.command({"--rows", "rows.csv"}),
                    "prlimit");
        const CliResult result = Workspace::finish(process);
        QVERIFY2(result.exitCode == 0 && result.err.contains("Cannot write rows.csv"), qPrintable(result.err));
        QCOMPARE(tally.rows(), tally.after);
    }

    void aSourceThatIsRewrittenMeanwhileStopsTheRun()
    {
        Tally tally(server("postgresql"));
        // More than is read to find the columns.
        const auto source = [](char digit) {
            QByteArray csv = "id,n,spare\n";
            for (int id = 1; id <= 5000; ++id)
                csv += QByteArray::number(id) + ',' + digit + ',' + QByteArray(1000, 'x') + '\n';
            return csv;
        };
        tally.write("in.csv", source('1'));
        FaultyRun run(tally, tally.command(), {"pause", "pg_advisory_lock"});
        QVERIFY(run.struck());
        tally.write("in.csv", source('2'));
        const CliResult result = run.finish();
        QVERIFY2(result.exitCode == 1 && result.err.contains("changed while"), qPrintable(result.err));
        QCOMPARE(tally.rows(), tally.before);
    }

    void theNextRunRemovesWhatAKilledBundleHadUnpacked()
    {
        Tally tally(server("postgresql"));
        QCOMPARE(tally.cli({"export", "job", "--bundle", "bundle", "--connection", tally.command().last()}).exitCode,
                 0);
        const auto folders = [&] {
            return QDir(tally.path("tmp")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size();
        };
        FaultyRun living(tally, {"run", "bundle"}, {"pause", "pg_advisory_lock"});
        QVERIFY(living.struck());
        FaultyRun(tally, {"run", "bundle"}, {"kill", "pg_advisory_lock"}).finish();
        QCOMPARE(folders(), 2);
        const CliResult next = tally.cli({"run", "bundle"});
        QVERIFY2(next.exitCode == 0 && !next.err.contains("lock file"), qPrintable(next.err));
        QCOMPARE(folders(), 1);
        QCOMPARE(living.finish().exitCode, 0);
        QCOMPARE(folders(), 0);
    }
};

QTEST_GUILESS_MAIN(EveryStageTest)
#include "every_stage_test.moc"

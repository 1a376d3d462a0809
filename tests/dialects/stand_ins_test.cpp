#include "dialects/parser.h"
#include "dialects/stand_in.h"
#include "job/job_file.h"
#include "run/run.h"
#include "scenarios/scenario.h"
#include "support/workspace.h"

#include <QJsonDocument>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

// Runs the scenarios through the engine in the dialect that MERGEDESK_DIALECT names, on its stand-in, and then puts
// every statement that was sent before its parser.
class StandInsTest : public QObject {
    Q_OBJECT

    Report run(const Scenario& scenario, const TestDatabase* other, const RunOptions& options)
    {
        const Workspace workspace;
        for (auto file = scenario.files.begin(); file != scenario.files.end(); ++file)
            workspace.write(file.key(), *file);
        Environment environment{.folder = workspace.path()};
        for (const QString& flag : scenario.flags.filter("="))
            environment.parameters[flag.section(u'=', 0, 0)] = flag.section(u'=', 1);
        environment.locate = [&](const QString& name, const QString& /*url*/) {
            if (name != u"db" && (name != u"other" || other == nullptr))
                throw InvalidError("There is no connection " + name);
            ConnectionSpec spec = name == u"db" ? ConnectionSpec{.scheme = m_server.name} : other->spec();
            spec.name = name;
            return spec;
        };
        environment.connect = [&](const ConnectionSpec& spec, double lockTimeout) {
            return spec.name == u"db" ? m_standIn->connect(spec) : openConnection(spec, lockTimeout);
        };
        Canceller canceller;
        try {
            return runJob(parseJob(QJsonDocument(scenario.job).toJson()), environment, options, canceller);
        } catch (const InvalidError& error) {
            return {.exitCode = 2, .error = error.message()};
        }
    }

    static QStringList outcomesOf(const Report& report, QStringList& reasons)
    {
        QStringList outcomes;
        for (const StepReport& step : report.steps) {
            if (!step.rows)
                continue;
            step.rows->forEach(OutcomeSet::all(), [&](const ResultRow& row) {
                outcomes << (row.row > 0 ? QString(outcomeKey(row.outcome))
                                         : QString(outcomeKey(row.outcome)) + " as missing");
                reasons << row.reason();
            });
        }
        return outcomes;
    }

    static void check(const Report& report, const Scenario& scenario)
    {
        QStringList reasons{report.error};
        QStringList outcomes = outcomesOf(report, reasons);
        const QByteArray said = (outcomes.join(u", ") + ": " + reasons.join(u' ')).toUtf8();
        QVERIFY2(report.exitCode == scenario.run.exitCode, said);
        if (!scenario.run.rows)
            return;
        QCOMPARE(outcomes.removeAll("deleted as missing"), scenario.run.missing);
        outcomes.removeAll("not-written as missing");
        QStringList expected;
        for (const Expectation::Row& row : *scenario.run.rows) {
            const bool writes = row.outcome == "inserted" || row.outcome == "updated" || row.outcome == "deleted";
            expected << (writes && report.exitCode == 1 ? "not-written" : row.outcome);
        }
        if (!scenario.ordered()) {
            outcomes.sort();
            expected.sort();
        }
        QVERIFY2(outcomes == expected, said);
    }

    Server m_server;
    std::optional<StandIn> m_standIn;

private slots:
    void initTestCase()
    {
        const QString scheme = qEnvironmentVariable("MERGEDESK_DIALECT", "sqlserver");
        m_server = {scheme, scheme + u':'};
        m_standIn.emplace(scheme);
    }

    void cleanupTestCase() { m_standIn.reset(); }

    void givesTheScenariosRows_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString& name :
             Scenario::names().filter(QRegularExpression(qEnvironmentVariable("MERGEDESK_SCENARIOS")))) {
            if (Scenario::load(name, m_server))
                QTest::newRow(qPrintable(name)) << name;
        }
    }

    void givesTheScenariosRows()
    {
        QFETCH(QString, name);
        const Scenario scenario = *Scenario::load(name, m_server);
        const Scenario model = *Scenario::load(name, server("postgresql"));
        try {
            m_standIn->setUp(model.setUp);
            std::optional<TestDatabase> other;
            if (!model.otherSetUp.isEmpty())
                other.emplace(server(model.otherServer.isEmpty() ? "postgresql" : model.otherServer), model.otherSetUp);
            const TestDatabase* second = other ? &*other : nullptr;
            Dump expected = m_standIn->dump();
            expected.insert(scenario.tables);
            for (QStringList& rows : expected)
                rows.sort();

            const Report predicted = run(scenario, second, {.dryRun = true, .sieve = SieveUse::Always});
            QVERIFY2(predicted.exitCode == scenario.dryRun.exitCode, qPrintable(predicted.error));
            check(run(scenario, second, {.keepRows = true, .sieve = SieveUse::Never}), scenario);
            if (QTest::currentTestFailed())
                return;
            const Dump actual = m_standIn->dump();
            for (const auto& [table, rows] : expected.asKeyValueRange())
                QCOMPARE(actual[table], rows);
            if (scenario.repeatable && !scenario.tables.isEmpty()) {
                const Report again = run(scenario, second, {.sieve = SieveUse::Never});
                QVERIFY2(again.exitCode == scenario.run.exitCode, qPrintable(again.error));
                QCOMPARE(again.total().merged(), 0);
            }
        } catch (const Error& error) {
            QFAIL(error.what());
        }
    }

    void everyStatementParses()
    {
        Parser parser(m_server.name);
        const QStringList sent(m_standIn->statements().begin(), m_standIn->statements().end());
        QVERIFY(!sent.filter("MERGE INTO").isEmpty());
        const QStringList faults = parser.faults(sent);
        qInfo("Statements: %lld, shapes: %lld", sent.size(), parser.parsed());
        for (const QString& fault : faults)
            qWarning("%s", qPrintable(fault));
        QCOMPARE(faults.size(), 0);
    }
};

QTEST_GUILESS_MAIN(StandInsTest)
#include "stand_ins_test.moc"

#include "bundle/undo_file.h"
#include "export/script.h"
#include "job/job_file.h"
#include "support/server_client.h"
#include "unit/model/case_text.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// Takes one case through all that a user can do with it. Each check throws Error where the engine differs.
class ModelTrial {
public:
    ModelTrial(quint32 seed, Server server, TestDatabase& database, TestDatabase& other)
        : m_server(std::move(server)), m_database(database), m_other(other), m_seed(seed),
          m_given(model::randomCase(seed, m_server.is("mysql"))), m_wanted(model::merge(m_given)),
          m_job(parseJob(jobText(m_given))), m_environment{
                                                 .folder = m_workspace.path(),
                                                 .locate = [this](const QString& name, const QString& /*url*/) {
                                                     return (name == "db" ? m_database : m_other).spec();
                                                 }}
    {
    }

    void run()
    {
        m_database.execute(targetSetUp(m_given, m_server));
        if (m_given.isFile())
            m_workspace.write("feed", sourceFile(m_given));
        else if (m_given.origin == model::Case::OtherDatabase)
            m_other.execute(sourceSetUp(m_given, server("sqlite")));
        else
            m_database.execute(sourceSetUp(m_given, m_server));

        check("The dry run", {.dryRun = true, .keepRows = true, .sieve = SieveUse::Never}, m_wanted);
        check("The sieved dry run", {.dryRun = true, .keepRows = m_seed % 3 == 0, .sieve = SieveUse::Always}, m_wanted);
        const RunOptions options{.keepRows = m_seed % 4 < 2,
                                 .undoFile = m_workspace.path("run.undo"),
                                 .undoRequired = false,
                                 .sieve = m_seed % 2 == 0 ? SieveUse::Always : SieveUse::Never};
        const Report report = check("The run", options, m_wanted);
        if (m_wanted.exitCode != 1 && !(runAgain() && undo(report)))
            m_database.execute(targetSetUp(m_given, m_server));
        if (m_given.commitSize == 0 && !m_server.is("odbc"))
            runScript();
        if (m_wanted.exitCode != 1 && !m_server.is("sqlite"))
            runBesideWriter();
    }

    /// Enough to do it by hand.
    QString description() const
    {
        return targetSetUp(model::randomCase(m_seed, m_server.is("mysql")), m_server).mid(3).join(";\n") + ";\n" +
               (m_given.isFile() ? sourceFile(m_given) : sourceSetUp(m_given, m_server).mid(1).join(";\n")) + '\n' +
               jobJson(m_job);
    }

private:
    static void same(const QString& what, const QStringList& found, const QStringList& wanted)
    {
        if (found != wanted)
            throw Error(ErrorCode::Other,
                        what + " differs.\n  found:  " + found.join(", ") + "\n  wanted: " + wanted.join(", "));
    }

    static QStringList outcomesOf(const StepResults& results)
    {
        QMap<int, QString> bySeq;
        const auto seq = std::ranges::find(results.fields(), "seq", &Field::name) - results.fields().begin();
        results.forEach(OutcomeSet::all(), [&](const ResultRow& row) {
            if (row.row > 0)
                bySeq[int(row.original.integerAt(0, seq))] = outcomeKey(row.outcome);
        });
        return bySeq.values();
    }

    Report check(const QString& what, const RunOptions& options, const model::Result& wanted)
    {
        Report report = runJob(m_job, m_environment, options, m_canceller);
        same(what + "'s exit code (" + report.error + ')', {QString::number(report.exitCode)},
             {QString::number(wanted.exitCode)});
        same(what + "'s table", m_database.rows("item"), rowTexts(options.dryRun ? m_given.table : wanted.table));
        if (wanted.guarded || (wanted.exitCode == 1 && !options.dryRun))
            return report;
        if (options.keepRows)
            same(what + "'s list of outcomes", outcomesOf(*report.steps.at(0).rows), wanted.outcomes);
        QStringList counted;
        QStringList due;
        for (const Outcome outcome : {Outcome::Inserted, Outcome::Updated, Outcome::Unchanged, Outcome::Deleted,
                                      Outcome::Skipped, Outcome::Failed}) {
            const int others = outcome == Outcome::Deleted  ? wanted.missing
                               : outcome == Outcome::Failed ? wanted.held
                                                            : 0;
            counted << outcomeKey(outcome) + ' ' + QString::number(report.total().of(outcome));
            due << outcomeKey(outcome) + ' ' + QString::number(wanted.outcomes.count(outcomeKey(outcome)) + others);
        }
        same(what + "'s tally", counted, due);
        return report;
    }

    /// Returns whether it wrote nothing.
    bool runAgain()
    {
        model::Case again = m_given;
        again.table = m_wanted.table;
        const model::Result wanted = model::merge(again);
        const Report report =
            check("The second run", {.sieve = m_seed % 2 == 0 ? SieveUse::Never : SieveUse::Always}, wanted);
        // A new row gets such a column from the next run, and a flag may mean more once another row has moved.
        const bool mayWrite = m_given.flagged || m_given.nullKey == "insert" ||
                              std::ranges::any_of(m_given.columns, [](const model::Column& column) {
                                  return column.updated && !column.inserted;
                              });
        if (report.total().merged() > 0 && !mayWrite)
            throw Error(ErrorCode::Other, "The second run wrote rows.");
        return rowTexts(wanted.table) == rowTexts(m_wanted.table);
    }

    /// Returns whether there was an undo.
    bool undo(const Report& report)
    {
        const bool noKey =
            m_given.index != model::Case::Primary &&
            (m_given.updatesAllMatches || !report.notices.filter("tells the changed rows apart").isEmpty());
        if (report.undoFile.isEmpty() && noKey)
            return false;
        const Report undone = runJob(openUndo(report.undoFile).job, m_environment, {}, m_canceller);
        same("The undo's exit code (" + undone.error + ')', {QString::number(undone.exitCode)}, {"0"});
        same("The table after the undo", m_database.rows("item"), rowTexts(m_given.table));
        return true;
    }

    /// The application changes rows that the run has compared and not yet locked. The result must be the same as if it
    /// had done so before the run.
    void runBesideWriter()
    {
        m_database.execute(targetSetUp(m_given, m_server));
        QStringList statements;
        m_database.execute(m_database.connection().dialect()->transactions().begin(Access::Write));
        for (const model::AppWrite& change : model::randomChanges(m_seed, m_given, m_wanted)) {
            const QString sql = changeText(m_given, change, m_server);
            try {
                m_database.execute({"SAVEPOINT change_"});
                m_database.execute({sql});
                statements << sql;
                model::apply(change, m_given.table);
            } catch (const ServerError&) {
                m_database.execute({"ROLLBACK TO change_"});
            }
        }
        m_database.execute({"ROLLBACK"});
        const bool hadFailures = m_wanted.outcomes.contains("failed") || m_wanted.held > 0;
        m_wanted = model::merge(m_given);
        // Batches are judged one by one, and the first are in before the last is locked.
        if (m_given.commitSize > 0 && (hadFailures || m_wanted.exitCode != 0 || m_wanted.outcomes.contains("failed")))
            return;

        const QString what = "The run beside " + statements.join("; ");
        RunOptions options{.keepRows = m_seed % 3 > 0,
                           .undoFile = m_workspace.path("beside.undo"),
                           .undoRequired = false,
                           .sieve = m_seed % 4 > 0 ? SieveUse::Always : SieveUse::Never};
        options.progress = [&](const Progress& progress) {
            if (progress.phase == Progress::Checking)
                m_database.execute(std::exchange(statements, {}));
        };
        if (const Report report = check(what, options, m_wanted); m_wanted.exitCode != 1)
            undo(report);
    }

    void runScript()
    {
        QByteArray script;
        CliResult result{.exitCode = 1};
        try {
            writeScript(m_job, m_environment, {}, m_canceller, [&](const QByteArray& part) { script += part; });
            result = runInClient(m_workspace, m_database, script);
        } catch (const Error& error) {
            result.err = error.message();
        }
        // The manual lists where a script stops though a run goes on.
        const bool staysInServer = m_given.origin == model::Case::Table || m_given.origin == model::Case::Query;
        const bool mayStop = m_wanted.orderMatters || (staysInServer && hasMisfit());
        const bool stops = m_wanted.exitCode == 1 || (mayStop && result.exitCode != 0);
        if (stops != (result.exitCode != 0))
            throw Error(ErrorCode::Other,
                        stops ? "The script did not stop." : "The script stopped: " + result.err + result.out);
        same("The script's table", m_database.rows("item"), rowTexts(stops ? m_given.table : m_wanted.table));
    }

    bool hasMisfit() const
    {
        return std::ranges::any_of(m_given.source, [](const model::SourceRow& row) {
            return std::ranges::any_of(row.cells, &model::Given::bad);
        });
    }

    Server m_server;
    TestDatabase& m_database;
    TestDatabase& m_other;
    quint32 m_seed;
    model::Case m_given;
    model::Result m_wanted;
    Job m_job;
    Workspace m_workspace;
    Environment m_environment;
    Canceller m_canceller;
};

} // namespace

// MERGEDESK_MODEL_CASES sets the number of cases for each server, and MERGEDESK_MODEL_SEED the first one's seed.
class ModelTest : public QObject {
    Q_OBJECT

public:
    static void initMain()
    {
        if (qEnvironmentVariableIsSet("MERGEDESK_MODEL_CASES"))
            qputenv("QTEST_FUNCTION_TIMEOUT", QByteArray::number(std::numeric_limits<int>::max()));
    }

private slots:
    void agreesWithTheModel_data() { addServerRows(); }
    void agreesWithTheModel()
    {
        QFETCH(Server, server);
        TestDatabase database(server);
        TestDatabase other(test::server("sqlite"));
        for (TestDatabase* each : {&database, &other}) {
            if (each->spec().scheme == "sqlite") // Setting a case up need not wait for the disk.
                each->execute({"PRAGMA synchronous = OFF"});
        }
        if (server.is("postgresql"))
            database.execute(
                {"CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"});
        const int first = qEnvironmentVariableIntValue("MERGEDESK_MODEL_SEED");
        const char* usual = server.is("sqlite") ? "200" : server.name.contains('-') ? "8" : "30";
        const int cases = qEnvironmentVariable("MERGEDESK_MODEL_CASES", usual).toInt();
        int differing = 0;
        for (int seed = first; seed < first + cases && differing < 5; ++seed) {
            ModelTrial trial(seed, server, database, other);
            try {
                trial.run();
            } catch (const Error& error) {
                qWarning().noquote() << "Seed" << seed << error.message() << '\n' << trial.description();
                ++differing;
            }
        }
        QCOMPARE(differing, 0);
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "model_test.moc"

#include "export/script.h"

#include "diff/row_hashes.h"
#include "export/offline_connection.h"
#include "export/output_file.h"
#include "export/script_limits.h"
#include "export/script_renderer.h"
#include "plan/sql/in_server.h"
#include "run/execute_step.h"
#include "run/job_files.h"
#include "system/language.h"
#include "values/names.h"

namespace mergedesk {
namespace {

QString firstFailures(const StepRun& run)
{
    constexpr std::int64_t most = 20;
    QString lines;
    for (const ResultRow& row : run.results->page({Outcome::Failed}, 0, most))
        lines += "\n  " + Tr::tr("row %1: %2").arg(QString::number(row.row), row.reason().simplified());
    return run.results->failures() > most ? lines + "\n  " + Tr::tr("A dry run lists them all.") : lines;
}

/// Reads the staging table back once the export has combined its rows, which SQL alone could not do.
void readCombinedRows(const ChangeSet& changes, const std::function<void(const TempTable&, const Batch&)>& write)
{
    const TempTable& stage = changes.plan().stage;
    Batch rows(stage.columns.size());
    const auto add = [&](const Batch& found, std::size_t row) {
        const std::size_t state = found.width() - 1;
        rows.addCells(found, row, 0, state);
        rows.addInteger(changes.isRejected(found.integerAt(row, state - 1)) ? int(RowState::Inert)
                                                                            : found.integerAt(row, state));
        if (rows.full())
            write(stage, std::exchange(rows, Batch(stage.columns.size())));
    };
    changes.session().forEachRow(stagedValuesSql(changes.plan(), stage, firstColumns(rows.width())), add);
    write(stage, rows);
}

/// Takes a job through the start of a dry run, as far as the staging of its rows, and writes down the rest.
class ScriptExport {
public:
    ScriptExport(const Job& job, Environment environment, const SqlOptions& options, Canceller& canceller,
                 const Reviews& reviews)
        : m_offline(options.offline), m_environment(std::move(environment)), m_options{.dryRun = true,
                                                                                       .reviews = reviews,
                                                                                       .sieve = SieveUse::Never},
          m_context(job, m_environment, m_options, canceller)
    {
        if (m_offline)
            m_environment.connect = [this](const ConnectionSpec& spec, double /*lockTimeout*/) {
                return std::make_unique<OfflineConnection>(spec, m_planned);
            };
    }

    QStringList write(const std::function<void(const QByteArray&)>& out)
    {
        readParameters();
        m_runs = makeStepRuns(m_context, true);
        findTarget();
        const Dialect& dialect = m_target->dialect();
        ScriptText& script = m_script.emplace(dialect);
        for (const auto& run : m_runs) {
            if (!run->disabled && !readsOutput(m_runs, run->index))
                prepare(*run);
        }
        script.run(dialect.transactions().begin(Access::Write));
        m_renderer.emplace(script);
        takeTurns(m_runs, {[this](StepRun& run) { return prepareLate(run); },
                           [this](const std::vector<MergeStep*>& merges) { addMerges(merges); },
                           [this](SimpleStep& run) { addSimple(run); }});
        script.add(u"\n"_s);
        script.run(dialect.transactions().commit());
        for (const MergePlan* plan : m_plans)
            m_renderer->printCounts(*plan);
        if (m_offline && !m_plans.empty())
            m_context.notice({Tr::tr("Without a connection, only columns, types and the primary key are known. Other "
                                     "rules are left to the server, steps run as listed, and text keys are compared "
                                     "without their columns' collations where those differ from the default.")});
        m_context.canceller.check();
        script.finish(m_context.notices, m_context.job.lockTimeout, m_target->connection().zone(), out);
        return m_context.notices;
    }

private:
    void readParameters()
    {
        m_context.readParameters();
        for (const auto& [name, parameter] : m_context.job.parameters.asKeyValueRange()) {
            if (!parameter.query.isEmpty() && !m_environment.parameters.contains(name))
                m_context.notice(
                    {Tr::tr("The parameter %1 was read at the time of the export.").arg(quotedValue(name))});
        }
    }

    void findTarget()
    {
        for (const auto& run : m_runs) {
            if (run->disabled)
                continue;
            const Step& step = run->step = resolved(run->step, m_context.parameters);
            requireScriptable(m_runs, *run);
            if (step.type != StepType::Merge && step.type != StepType::Execute)
                continue;
            Session& session = m_context.writingSession(writtenConnectionName(step));
            if (m_target != nullptr && m_target != &session)
                refuseStep(*run, Tr::tr("it writes to a second connection, %1, and a script has one.")
                                     .arg(quotedValue(session.name())));
            m_target = &session;
        }
        if (m_target == nullptr)
            throw InvalidError(ErrorCode::NotScriptable,
                               Tr::tr("The job has no step that writes to a database, so it has no script."));
    }

    void prepare(StepRun& run)
    {
        m_planned = run.step.target;
        try {
            run.prepare();
        } catch (const InvalidError& error) {
            if (followsDdl(m_runs, run.index))
                refuseStep(run, Tr::tr("its tables must be there at the time of the export. %1").arg(error.message()));
            throw;
        }
    }

    bool prepareLate(StepRun& run)
    {
        if (!run.prepared) {
            m_target->rollback(); // Temporary tables are created outside a transaction.
            prepare(run);
        }
        return true;
    }

    void heading(const StepRun& run)
    {
        m_script->heading(Tr::tr("Step %1: %2").arg(QString::number(run.index + 1), quotedValue(run.step.title())));
    }

    /// Applies the step's policy to the bad rows that the export has read.
    void afterReading(const StepRun& run)
    {
        const Step& step = run.step;
        const QString title = quotedValue(step.title());
        try {
            run.requireNoFailures();
        } catch (const RowsFailed& failure) {
            throw RowsFailed({ErrorCode::RowsFailed, failure.message() + firstFailures(run)});
        }
        if (run.results && run.results->failures() > 0)
            m_context.notice({Tr::tr("Bad rows of step %1 that the script excludes: %2.")
                                  .arg(title, QString::number(run.results->failures())) +
                              firstFailures(run)});
        if (!step.source.connection.isEmpty() || !step.reference.connection.isEmpty())
            m_context.notice({Tr::tr("The source of step %1 was read at the time of the export.").arg(title)});
        if (!step.lookups.empty())
            m_context.notice({Tr::tr("The lookups of step %1 were made at the time of the export.").arg(title)});
    }

    void addSimple(SimpleStep& run)
    {
        auto* execute = dynamic_cast<ExecuteStep*>(&run);
        if (execute != nullptr) {
            heading(run);
            execute->transcribe = [&](const QString& sql, bool commits) { addStatement(run, sql, commits); };
        }
        m_earlier.requireUnreached(run);
        m_context.workOn(run.index);
        run.run();
        afterReading(run);
        if (!run.step.output.isEmpty())
            m_context.notice({Tr::tr("The script does not write the file %1.").arg(run.step.output)});
        if (execute != nullptr)
            m_earlier.add(run);
    }

    void addStatement(const StepRun& run, const QString& sql, bool commits)
    {
        const Dialect& dialect = m_target->dialect();
        m_script->run(commits ? dialect.transactions().commit() + QStringList{sql} +
                                    dialect.transactions().begin(Access::Write)
                              : QStringList{sql});
        if (commits)
            m_context.notice({Tr::tr("Step %1 commits as it goes, so a later error undoes only what follows it.")
                                  .arg(quotedValue(run.step.title()))});
    }

    void followReview(MergeStep& merge)
    {
        const auto review = m_options.reviews.find(merge.index);
        if (review == m_options.reviews.end())
            return;
        if (std::ranges::any_of(review->second.excluded, [](std::int64_t row) { return row < 0; }))
            refuseStep(merge, Tr::tr("the review excludes a delete, and a script finds the missing rows by itself."));
        merge.follow(review->second, {});
        m_context.notice({Tr::tr("Step %1 has its rows as they were reviewed. Rows excluded: %2.")
                              .arg(quotedValue(merge.step.title()), QString::number(review->second.excluded.size()))});
    }

    /// The script copies the source by itself, when it runs.
    StagingFacts stageInScript(const MergePlan& plan, const QString& select)
    {
        m_script->run(stageInServerSql(plan, select));
        m_script->stopIf(
            "EXISTS (" + anyDoubtfulSql(plan) + u')',
            Tr::tr("A value in the source may not fit %1. A dry run names its row.").arg(plan.table.name.display()));
        return {};
    }

    /// The source stays in the server if it would in a run, as far as that can be told now. Otherwise the script holds
    /// its rows.
    StagingFacts stageTable(const MergeStep& step, const Merge& merge, DiffSource source, bool& wasRead)
    {
        const MergePlan& plan = merge.plan;
        if (plan.combinesRows() || !canStayInServer(plan))
            source.select.clear();
        if (!source.select.isEmpty() && m_earlier.reach(step, step.step.source))
            return stageInScript(plan, source.select);
        m_earlier.requireUnreached(step);

        std::int64_t rows = 0;
        const auto load = [&](const TempTable& table, const Batch& batch) {
            m_script->load(table, batch);
            rows += &table == &plan.stage ? std::int64_t(batch.rows()) : 0;
        };
        if (!plan.combinesRows())
            source.onLoad = load;
        const ChangeSet changes = stage(merge, source);
        if (changes.staging().choice.strategy == Strategy::StageInServer)
            return stageInScript(plan, source.select);
        if (plan.combinesRows())
            readCombinedRows(changes, load);
        wasRead = true;
        if (const Counts counts = merge.results.counts(); counts.failed + counts.skipped > 0)
            m_renderer->noteInertRows(plan);
        m_script->stopIf(u'(' + selectSql({u"COUNT(*)"_s}, plan.stage.name) + ") <> " + QString::number(rows),
                         Tr::tr("Not all of the source rows for %1 were loaded.").arg(plan.table.name.display()));
        return changes.staging().facts;
    }

    void addMerges(const std::vector<MergeStep*>& steps)
    {
        m_target->begin();
        std::vector<ProgramTable> tables;
        Peers peers;
        for (MergeStep* step : steps) {
            m_context.workOn(step->index);
            if (m_offline)
                requireEnoughDefinition(*step);
            heading(*step);
            for (const Merge& merge : step->merges()) {
                const Table& table = merge.plan.table;
                if (QString(table.name.display() + namesOf(table.columns).join(u' ')).contains(u'\r'))
                    refuseStep(*step, Tr::tr("a name in its table holds a carriage return, which clients drop."));
                m_renderer->addTable(merge.plan);
                m_script->add(m_script->client().lock(table));
                peers.push_back(&merge.plan);
                m_plans.push_back(&merge.plan);
            }
            followReview(*step);
            const std::vector<DiffSource> sources = step->sources();
            bool wasRead = sources.empty();
            for (std::size_t i = 0; i < sources.size(); ++i) {
                const Merge& merge = step->merges()[i];
                tables.push_back(
                    {.plan = &merge.plan, .facts = stageTable(*step, merge, sources[i], wasRead), .scripted = true});
            }
            if (wasRead)
                afterReading(*step);
        }
        for (ProgramTable& table : tables) {
            table.peers = peers;
            table.exposed = m_plans;
            m_renderer->print(diffProgram(table));
        }
        m_renderer->print(validationProgram(tables));
        if (!tables.empty())
            m_renderer->print({{tables.front().plan, applyProgram(tables)}});
        for (const MergeStep* step : steps)
            m_earlier.add(*step);
    }

    const bool m_offline;
    /// The target of the step that is being prepared.
    TargetSpec m_planned;
    Environment m_environment;
    const RunOptions m_options;
    RunContext m_context;
    StepRuns m_runs;
    Session* m_target = nullptr;
    std::optional<ScriptText> m_script;
    std::optional<ScriptRenderer> m_renderer;
    /// The merges that have been printed.
    Peers m_plans;
    EarlierWrites m_earlier;
};

} // namespace

QStringList writeScript(const Job& job, const Environment& environment, const SqlOptions& options, Canceller& canceller,
                        const std::function<void(const QByteArray&)>& out, const Reviews& reviews)
{
    const InEnglish english; // Notices and reasons stand in the script, which is the same in every language.
    return ScriptExport(job, environment, options, canceller, reviews).write(out);
}

QStringList saveScript(const Job& job, const Environment& environment, const SqlOptions& options, Canceller& canceller,
                       const QString& path, const Reviews& reviews)
{
    refuseOverwriting(path, filesReadBy(job, environment));
    OutputFile file(path);
    QStringList notices = writeScript(
        job, environment, options, canceller, [&](const QByteArray& bytes) { file.write(bytes); }, reviews);
    file.commit();
    return notices;
}

} // namespace mergedesk

#include "export/script.h"

#include "export/merge_script.h"
#include "export/offline_connection.h"
#include "export/output_file.h"
#include "export/script_limits.h"
#include "plan/classification.h"
#include "plan/in_server.h"
#include "run/classifier.h"
#include "run/execute_step.h"
#include "run/job_files.h"
#include "run/staging.h"
#include "system/language.h"
#include "values/names.h"

namespace mergedesk {
namespace {

QString firstFailures(const StepRun& run)
{
    constexpr std::int64_t most = 20;
    QString lines;
    for (const ResultRow& row : run.ledger->page({Outcome::Failed}, 0, most))
        lines += "\n  " + Tr::tr("row %1: %2").arg(QString::number(row.row), row.reason().simplified());
    return run.ledger->failures() > most ? lines + "\n  " + Tr::tr("A dry run lists them all.") : lines;
}

/// Combines the staged rows now, which SQL alone could not, and writes what has become of them.
void writeCombined(MergeWork& work, const std::function<void(const TempTable&, const Batch&)>& write)
{
    settleSourceKeys(work);
    const SqlText sql(work.plan);
    const TempTable& stage = work.plan.stage;
    QStringList values;
    for (const Column& column : stage.columns)
        values << sql.dialect.selectable(sql.source(column.name), column.type);
    Batch rows(stage.columns.size());
    work.session.forEachRow(selectSql(values, sql.asSource(stage.name)) + " ORDER BY " + sql.row(),
                            [&](const Batch& found, std::size_t row) {
                                const std::size_t state = found.width() - 1;
                                rows.addCells(found, row, 0, state);
                                rows.addInteger(work.ledger.isRejected(found.integerAt(row, state - 1))
                                                    ? int(RowState::Inert)
                                                    : found.integerAt(row, state));
                                if (rows.full())
                                    write(stage, std::exchange(rows, Batch(stage.columns.size())));
                            });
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
                return offlineConnection(spec, m_planned);
            };
    }

    QStringList write(const std::function<void(const QByteArray&)>& out)
    {
        readParameters();
        m_runs = makeStepRuns(m_context, m_memories, true);
        findTarget();
        const Dialect& dialect = m_target->dialect();
        ScriptText& script = m_script.emplace(dialect);
        for (const auto& run : m_runs) {
            if (!run->disabled && !readsOutput(m_runs, run->index))
                prepare(*run);
        }
        script.run(dialect.begin(Access::Write));
        addSteps();
        script.add(u"\n"_s);
        script.run(dialect.commit());
        for (MergeChecks& table : m_tables)
            table.showCounts();
        if (m_offline && !m_tables.empty())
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
            Session& session =
                m_context.writingSession(step.type == StepType::Merge ? step.target.connection : step.connection);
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

    void addSteps()
    {
        std::vector<MergeStep*> waiting;
        const auto addWaiting = [&] {
            for (const std::vector<MergeStep*>& group : groupByForeignKeys(std::exchange(waiting, {})))
                addMerges(group);
        };
        for (const auto& run : m_runs) {
            auto* merge = dynamic_cast<MergeStep*>(run.get());
            if (run->disabled)
                continue;
            if (merge == nullptr || !run->prepared)
                addWaiting();
            if (!run->prepared) {
                m_target->rollback(); // Working tables are created outside a transaction.
                prepare(*run);
            }
            if (merge != nullptr)
                waiting.push_back(merge);
            else
                addSimple(dynamic_cast<SimpleStep&>(*run));
            if (!m_context.job.foreignKeyOrder)
                addWaiting();
        }
        addWaiting();
    }

    void heading(const StepRun& run)
    {
        m_script->heading(Tr::tr("Step %1: %2").arg(QString::number(run.index + 1), quotedValue(run.step.title())));
    }

    /// Runs the reading of a step's rows, and applies its policy to those that are bad.
    void read(StepRun& run, const std::function<void()>& reading)
    {
        const Step& step = run.step;
        const QString title = quotedValue(step.title());
        m_earlier.requireUnreached(run);
        try {
            run.timed(reading);
            run.requireNoFailures();
        } catch (const RowsFailed& failure) {
            throw RowsFailed({ErrorCode::RowsFailed, failure.message() + firstFailures(run)});
        }
        if (run.ledger && run.ledger->failures() > 0)
            m_context.notice({Tr::tr("Bad rows of step %1 that the script excludes: %2.")
                                  .arg(title, QString::number(run.ledger->failures())) +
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
        read(run, [&] { run.run(); });
        if (!run.step.output.isEmpty())
            m_context.notice({Tr::tr("The script does not write the file %1.").arg(run.step.output)});
        if (execute != nullptr)
            m_earlier.add(run);
    }

    void addStatement(const StepRun& run, const QString& sql, bool commits)
    {
        const Dialect& dialect = m_target->dialect();
        m_script->run(commits ? dialect.commit() + QStringList{sql} + dialect.begin(Access::Write) : QStringList{sql});
        if (commits)
            m_context.notice({Tr::tr("Step %1 commits as it goes, so a later error undoes only what follows it.")
                                  .arg(quotedValue(run.step.title()))});
    }

    void followReview(MergeStep& merge)
    {
        const auto review = m_options.reviews.find(merge.index);
        if (review == m_options.reviews.end())
            return;
        if (std::ranges::any_of(review->second.leftOut, [](std::int64_t row) { return row < 0; }))
            refuseStep(merge, Tr::tr("the review excludes a delete, and a script finds the missing rows by itself."));
        merge.follow(review->second, {});
        m_context.notice({Tr::tr("Step %1 has its rows as they were reviewed. Rows excluded: %2.")
                              .arg(quotedValue(merge.step.title()), QString::number(review->second.leftOut.size()))});
    }

    /// Leaves the source in the server if a run would, as far as that can be told now.
    bool stageLive(MergeStep& merge)
    {
        const QString select = merge.selectInServer();
        if (select.isEmpty() || merge.step.operation)
            return false;
        MergeWork& work = *merge.works().front();
        const QString staging = work.plan.combinesRows() ? QString() : stageInServerSql(work.plan, select);
        if (staging.isEmpty() || !(m_earlier.reach(merge, merge.step.source) || stageInServer(work, select, nullptr)))
            return false;
        const SqlText sql(work.plan);
        m_script->run(staging);
        m_script->stopIf(existsSql(sql.asSource(work.plan.stage.name), {sql.source(bookkeeping::state) + " <> 0"}),
                         Tr::tr("A value in the source may not fit %1. A dry run names its row.").arg(merge.target));
        return true;
    }

    void stageWritten(MergeStep& merge)
    {
        std::map<const MergeWork*, std::int64_t> written;
        const auto writer = [&](const MergeWork& work) {
            return [&](const TempTable& table, const Batch& rows) {
                m_script->load(table, rows);
                written[&work] += &table == &work.plan.stage ? std::int64_t(rows.rows()) : 0;
            };
        };
        for (const auto& work : merge.works()) {
            if (!work->plan.combinesRows())
                work->onStaged = writer(*work);
        }
        read(merge, [&] {
            merge.stageThroughClient();
            for (const auto& work : merge.works()) {
                if (work->plan.combinesRows())
                    writeCombined(*work, writer(*work));
            }
        });
        for (const auto& work : merge.works()) {
            work->onStaged = nullptr;
            work->flagsAreMissing = readsComparison(m_runs, merge.index);
            guardMissing(*work);
            m_script->stopIf(
                u'(' + selectSql({u"COUNT(*)"_s}, work->plan.stage.name) + ") <> " +
                    QString::number(written[work.get()]),
                Tr::tr("Not all of the source rows for %1 were loaded.").arg(work->plan.table.name.display()));
        }
    }

    void addMerges(const std::vector<MergeStep*>& merges)
    {
        const std::size_t first = m_tables.size();
        m_target->begin();
        for (MergeStep* merge : merges) {
            if (m_offline)
                requireEnoughDefinition(*merge);
            heading(*merge);
            for (const auto& work : merge->works()) {
                const Table& table = work->plan.table;
                if (QString(table.name.display() + namesOf(table.columns).join(u' ')).contains(u'\r'))
                    refuseStep(*merge, Tr::tr("a name in its table holds a carriage return, which clients drop."));
                m_tables.emplace_back(*m_script, *work);
                m_script->add(m_script->client().lock(work->plan.table));
            }
            followReview(*merge);
            if (!stageLive(*merge))
                stageWritten(*merge);
        }
        scriptMerges(*m_script, std::span(m_tables).subspan(first));
        for (const MergeStep* merge : merges)
            m_earlier.add(*merge);
    }

    const bool m_offline;
    /// The target of the step that is being prepared.
    TargetSpec m_planned;
    Environment m_environment;
    const RunOptions m_options;
    RunContext m_context;
    std::vector<ReplayMemory> m_memories;
    StepRuns m_runs;
    Session* m_target = nullptr;
    std::optional<ScriptText> m_script;
    std::vector<MergeChecks> m_tables;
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

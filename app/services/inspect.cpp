#include "services/inspect.h"

#include "db/odbc/odbc_drivers.h"
#include "plan/bind/sql_statement.h"
#include "plan/sql/writes.h"
#include "run/schedule.h"
#include "source/query_source.h"
#include "sql/select.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

Sample sampleOf(Source& source, int rows)
{
    Sample sample;
    sample.fields = source.fields();
    source.read(sample.batch);
    sample.batch.rows.truncate(std::min<std::size_t>(rows, sample.batch.rows.rows()));
    sample.recognised = source.recognised();
    sample.notices = source.notices();
    return sample;
}

QString offlineSql(RunContext& context, std::size_t index)
{
    const Step step = resolved(context.job.steps[index], context.parameters);
    const std::shared_ptr<const Dialect> dialect =
        makeDialect(dialectScheme(context.locate(writtenConnectionName(step))));
    QStringList statements;
    for (const QString& text : step.statements)
        statements << terminated(SqlStatement(text, *dialect, context.parameters).text());
    if (step.type == StepType::Execute)
        return statements.join(u'\n');
    if (!step.target.definition)
        throw InvalidError(
            Tr::tr("Without a connection, step %1 needs its target's \"definition\". The window saves it "
                   "with the job.")
                .arg(quotedValue(step.title())));
    const Table table = tableFromDefinition(step.target.table, *step.target.definition, *dialect);
    std::vector<Field> fields = assumedFields(step, table);
    if (step.source.isFile() && step.lookups.empty() && context.environment.folder.exists(step.source.file))
        fields = StepSource(context, step.source, step, namesOf(table.columns)).fields();
    const MergePlan plan = requirePlan(step, {context.job, index, context.parameters, table, fields, dialect});
    context.notice(plan.notices);
    return previewSql(plan);
}

} // namespace

Sample sampleSource(const Job& job, std::size_t step, const Table* target, int rows, const Environment& environment,
                    Canceller& canceller)
{
    RunContext context(job, environment, canceller);
    // Only what the source needs must be complete.
    Step needed = job.steps.at(step);
    needed.target.connection.clear();
    needed.target.table = {};
    needed.throttle.reset();
    const Step filled = resolved(needed, context.parameters);
    StepSource source(context, filled.source, filled, target == nullptr ? QStringList() : namesOf(target->columns),
                      filled.type == StepType::Lookup ? StepSource::Naming::Apart : StepSource::Naming::Together);
    return sampleOf(*source.openFirst(rows), rows);
}

Sample sampleTable(Connection& connection, const Table& table, int rows)
{
    const Dialect& dialect = *connection.dialect();
    std::vector<Field> fields;
    for (const Column& column : table.columns)
        fields.push_back({column.name, column.type});
    const QString select = exactSelect(dialect, fields, "SELECT * FROM " + dialect.qualified(table.name));
    return sampleOf(*openQuery(connection, dialect.queries().firstRows(select, rows)), rows);
}

Parameters jobParameters(const Job& job, const Environment& environment, Canceller& canceller)
{
    return RunContext(job, environment, canceller).parameters;
}

JobSql jobSql(const Job& job, const Environment& environment, const SqlOptions& options, Canceller& canceller)
{
    RunContext context(job, environment, canceller, options.offline);
    const StepRuns runs = makeStepRuns(context, false);
    QStringList blocks;
    for (const auto& run : runs) {
        const bool hasSql = run->step.type == StepType::Merge || run->step.type == StepType::Execute;
        if (run->disabled || !hasSql)
            continue;
        const bool unreadable = readsOutput(runs, run->index) && !environment.folder.exists(run->step.source.file);
        if (unreadable && !options.offline) {
            context.notice({Tr::tr("The SQL of step %1 is not known until an earlier step has written its source.")
                                .arg(quotedValue(run->step.title()))});
            continue;
        }
        if (!options.offline)
            run->prepare();
        QString sql = options.offline ? offlineSql(context, run->index) : run->sql;
        if (run->step.type == StepType::Execute && run->step.source.isSet()) // $fields are not SQL.
            sql = "-- Once for each source row:\n-- " + sql.replace(QRegularExpression(u"\\R"_s), u"\n-- "_s);
        const QString heading = "Step " + QString::number(run->index + 1) + ": " + quotedValue(run->step.title());
        blocks << (runs.size() > 1 ? "-- " + heading + u'\n' + sql : sql);
    }
    return {blocks.join(u"\n\n") + u'\n', context.notices};
}

} // namespace mergedesk

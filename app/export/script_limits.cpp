#include "export/script_limits.h"

#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

bool altersTablesOf(const Step& earlier, const Step& step)
{
    static const QRegularExpression verb(uR"(\b(alter|rename|drop)\b)"_s, QRegularExpression::CaseInsensitiveOption);
    const QString changes = earlier.statements.filter(verb).join(u' ');
    return std::ranges::any_of(QStringList{step.target.table.name, step.source.table.name}, [&](const QString& name) {
        return !name.isEmpty() && changes.contains(name, Qt::CaseInsensitive);
    });
}

} // namespace

void refuseStep(const StepRun& run, const QString& why, Remedy remedy)
{
    throw InvalidError(ErrorCode::NotScriptable,
                       Tr::tr("Step %1 cannot be put in a script: %2").arg(quotedValue(run.step.title()), why), remedy);
}

void requireScriptable(const StepRuns& runs, const StepRun& run)
{
    const Step& step = run.step;
    if (!run.resultsUsed.isEmpty())
        refuseStep(run, Tr::tr("it uses another step's results, which are not known until the script runs."));
    if (step.continueOnError)
        refuseStep(run, Tr::tr("it continues after an error, and a script stops at the first one."),
                   Remedy::NoContinueOnError);
    if (step.type == StepType::Merge && step.commitsInBatches())
        refuseStep(run, Tr::tr("it commits in batches, and a script writes in one transaction."), Remedy::NoCommitSize);
    for (const auto& earlier : std::span(runs).first(run.index)) {
        if (earlier->disabled || earlier->step.type != StepType::Execute)
            continue;
        if (altersTablesOf(earlier->step, step))
            refuseStep(run, Tr::tr("an earlier statement changes its tables."));
        if (const QString output = QDir::cleanPath(earlier->step.output);
            !output.isEmpty() &&
            (output == QDir::cleanPath(step.source.file) || output == QDir::cleanPath(step.reference.file)))
            refuseStep(run, Tr::tr("it reads the row counts of statements that have not run yet."));
    }
}

void requireEnoughDefinition(const MergeStep& merge)
{
    for (const Merge& each : merge.merges()) {
        const MergePlan& plan = each.plan;
        if (plan.deletes() && plan.marks.empty() && !plan.step.remove.cascade)
            refuseStep(merge,
                       Tr::tr("without a connection it is not known whether its deletes would cascade. Export it with "
                              "one, unless they may."),
                       Remedy::Cascade);
        if (plan.combinesRows())
            refuseStep(merge, Tr::tr("its rows with one key are applied in order, and without a connection it is not "
                                     "known which keys the server calls equal."));
        for (const PlannedColumn& planned : plan.columns) {
            if (plan.inserts() && planned.insert && !planned.insert->absent.isEmpty() && !planned.key &&
                !planned.column.identity)
                refuseStep(merge, Tr::tr("a row may lack a value for %1, and without a connection that column's "
                                         "default is not known.")
                                      .arg(planned.column.name));
        }
    }
}

bool EarlierWrites::reach(const StepRun& reader, const SourceSpec& source) const
{
    if (m_runs.empty() || source.connection.isEmpty() || source.isFile())
        return false;
    Session& session = reader.context.session(source.connection);
    if (&session != m_runs.front()->writesTo())
        return false;
    // Statements, triggers and cascades may write any table, and a view may read any.
    const auto isReachedBy = [&](const Merge& each) {
        const Table& table = each.plan.table;
        return table.hasTriggers || table.isView || (each.plan.deletes() && each.plan.step.remove.cascade) ||
               source.table.name.compare(table.name.name, Qt::CaseInsensitive) == 0 ||
               QString(source.query + source.where).contains(table.name.name, Qt::CaseInsensitive);
    };
    return std::ranges::any_of(m_runs,
                               [&](const StepRun* run) {
                                   const auto* merge = dynamic_cast<const MergeStep*>(run);
                                   return merge == nullptr || std::ranges::any_of(merge->merges(), isReachedBy);
                               }) ||
           (!source.table.name.isEmpty() && session.connection().table(source.table).isView);
}

void EarlierWrites::requireUnreached(const StepRun& reader) const
{
    if (reach(reader, reader.step.source) || reach(reader, reader.step.reference))
        refuseStep(reader,
                   Tr::tr("its source must be read at the time of the export, and an earlier step may change it."));
    for (const Lookup& lookup : reader.step.lookups) {
        if (reach(reader, {.connection = lookup.connection, .table = lookup.table}))
            refuseStep(reader, Tr::tr("its lookup in %1 is made at the time of the export, and an earlier step may "
                                      "change that table.")
                                   .arg(lookup.table.display()));
    }
}

} // namespace mergedesk

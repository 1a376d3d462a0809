#include "run/step_run.h"

#include "run/job_files.h"
#include "source/row_converter.h"
#include "values/names.h"

namespace mergedesk {

void StepRun::prepare()
{
    context.workOn(index);
    step = resolved(context.job.steps[index], context.parameters);
    plan();
    prepared = true;
}

void StepRun::requireNoFailures() const
{
    if (!hasStoppingFailures())
        return;
    if (step.verbatim)
        throw RowsFailed(
            {.code = ErrorCode::RowsFailed,
             .text = Tr::tr("Rows of %1 that cannot be undone: %2.").arg(target, QString::number(results->failures())),
             .remedy = Remedy::UndoConflicts});
    throw RowsFailed(
        {.code = ErrorCode::RowsFailed,
         .text =
             Tr::tr("Bad rows in step %1: %2.").arg(quotedValue(step.title()), QString::number(results->failures())),
         .remedy = Remedy::RouteFailedRows});
}

StepReport StepRun::report() const
{
    return {step.title(),
            target,
            disabled,
            results ? results->counts() : Counts(),
            sql,
            statements,
            flags,
            context.secondsOf(index),
            error.message(),
            error.code,
            results,
            recording,
            output,
            strategies,
            locks};
}

void SimpleStep::startResults(const Feed& feed)
{
    results = std::make_shared<ResultStore>(m_source->fields(), context.options.keepRows);
    results->setSourceRows(feed.recording->rows());
    results->setLayout(RowConverter(*feed.source, {}, {}).layout());
}

std::int64_t SimpleStep::noteBatch(const SourceBatch& batch, const Feed& feed)
{
    context.canceller.check();
    const std::int64_t before = results->read();
    results->setRead(before + std::int64_t(batch.rows.rows()));
    Diagnostics ofRow;
    for (auto fault = batch.faults.begin(); fault != batch.faults.end(); ++fault) {
        ofRow.push_back(fault->diagnostic);
        if (fault->field >= 0)
            ofRow.back().columns = {results->fields()[fault->field].name};
        if (fault + 1 == batch.faults.end() || fault[1].row != fault->row)
            results->reject(before + std::int64_t(fault->row) + 1, Outcome::Failed, std::exchange(ofRow, {}));
    }
    context.progress(Progress::Reading, results->read(), feed.source->progress());
    return before;
}

void SimpleStep::openOutput()
{
    Job soFar = context.job;
    soFar.steps.resize(index + 1);
    const QDir& folder = context.environment.folder;
    refuseOverwriting(folder.absoluteFilePath(step.output), filesReadBy(soFar, context.environment));
    m_output =
        std::make_unique<StepOutput>(context.outputPath(step.output), context.options.keepRows ? &output : nullptr);
}

void SimpleStep::commitOutput()
{
    results->presume(Outcome::Done);
    requireNoFailures();
    m_output->commit();
    results->commitAll();
}

} // namespace mergedesk

#include "history/recorded_run.h"

#include "export/html_report.h"
#include "export/portable.h"
#include "history/history.h"
#include "history/private_files.h"
#include "results/saved_results.h"

namespace mergedesk {
namespace {

void recordEnd(PastRun run, const Job& job, const Environment& environment, const Report& report)
{
    QStringList targets;
    QStringList sql;
    for (std::size_t index = 0; index < report.steps.size(); ++index) {
        const StepReport& step = report.steps[index];
        // Tables of one name are often on several servers.
        const QString& connection = job.steps.at(index).target.connection;
        targets << (connection.isEmpty() || step.target.isEmpty() ? step.target : connection + ": " + step.target);
        sql << step.sql;
    }
    targets.removeAll(QString());
    targets.removeDuplicates();
    const Counts total = report.total();
    run = {run.folder,     run.title,     run.time,      targets.join(", "), statusKey(report.status), report.error,
           total.inserted, total.updated, total.deleted, total.failed,       sql.join("\n\n")};
    recordRun(run);
    writePrivateFile(run.reportFile(),
                     htmlReport(report, run.title, QDateTime::currentDateTime(), connectionLines(job, environment)));
    writePrivateFile(run.resultsFile(), [&](QIODevice& file) { return saveResults(report, file); });
}

} // namespace

Report runAndRecord(const Job& job, const Environment& environment, RunOptions options, Canceller& canceller,
                    const QString& title)
{
    const PastRun run = newRun(title);
    options.keepRows = true;
    options.undoFile = run.undoFile();
    options.undoRequired = false;
    if (options.dryRun)
        return runJob(job, environment, options, canceller);
    try {
        recordRun(run); // Before it starts, so that its undo file can be found whatever happens to the program.
    } catch (const Error& error) {
        return refusedReport(error);
    }
    Report report = runJob(job, environment, options, canceller);
    try {
        recordEnd(run, job, environment, report);
        pastRuns(); // Removes the runs that are past the limits.
    } catch (const std::exception& error) {
        report.notices << Tr::tr("The history of this run is not complete. %1").arg(QString::fromUtf8(error.what()));
    }
    return report;
}

} // namespace mergedesk

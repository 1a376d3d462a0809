#include "run/run.h"

#include "run/job_run.h"

namespace mergedesk {

ConnectionSpec Environment::locateFor(const Job& job, const QString& name, const Parameters& known) const
{
    const JobConnection own = job.connections.value(name);
    ConnectionSpec spec = locate(name, substitute(own.url, known));
    spec.production |= own.production;
    spec.readOnly |= own.readOnly;
    return spec;
}

Report runJob(const Job& job, const Environment& environment, const RunOptions& options, Canceller& canceller)
{
    // Each replay reads the sources again, to find one more row whose refusal ends the transaction.
    constexpr int mostReplays = 200;
    std::vector<ReplayMemory> memories;
    QStringList retries;
    // Reading the sources again may by itself take longer than the lock timeout.
    constexpr int leastTries = 5;
    LockWait wait(leastTries);
    for (int replays = 0;;) {
        std::optional<JobRun> run(std::in_place, job, environment, options, canceller, memories, int(retries.size()),
                                  wait);
        Report report = run->run();
        const JobRun::Hope hope = run->hope();
        const Step step = run->lastStep();
        memories = run->memories();
        run.reset(); // Closes its connections before any wait.
        if (hope == JobRun::Hope::Replay && ++replays <= mostReplays)
            continue;
        if (hope == JobRun::Hope::GiveWay) {
            canceller.sleep(wait.pause());
            continue;
        }
        if (hope == JobRun::Hope::Retry && retries.size() < step.retries) {
            retries << Tr::tr("Try %1 was rolled back and the job started again: %2")
                           .arg(QString::number(retries.size() + 1), report.error);
            qCWarning(runLog).noquote() << retries.back();
            canceller.sleep(step.retryInterval);
            wait = LockWait(leastTries);
            continue;
        }
        if (hope == JobRun::Hope::Replay)
            report.error =
                Tr::tr("Too many rows end the transaction when they are written. The last: %1").arg(report.error);
        report.notices += retries;
        return report;
    }
}

} // namespace mergedesk

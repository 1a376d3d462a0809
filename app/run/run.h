#pragma once

#include "diff/merge.h"
#include "diff/reviewer.h"
#include "job/parameters.h"
#include "results/report.h"

#include <QDir>

#include <functional>
#include <map>
#include <set>

namespace mergedesk {

/// What a job takes from its surroundings.
struct Environment {
    /// Relative paths start here.
    QDir folder;
    /// Values for parameters, over the job's own.
    QMap<QString, QString> parameters;
    /// Says where a connection's name leads. `url` is the job's own entry for it, or empty. Throws InvalidError.
    std::function<ConnectionSpec(const QString& name, const QString& url)> locate;
    /// Opens a connection, finding or asking for its password. It is called on the run's thread.
    std::function<std::unique_ptr<Connection>(const ConnectionSpec& spec, double lockTimeout)> connect = openConnection;

    /// Where a name leads for this job, with the marks that the job gives it. Throws InvalidError.
    ConnectionSpec locateFor(const Job& job, const QString& name, const Parameters& known) const;
};

struct RunOptions {
    bool dryRun = false;
    /// Keep every row's outcome and values for StepReport::rows.
    bool keepRows = false;
    /// By step; needs `keepRows`. A dry run applies the exclusions and edits. A real run also fails, as a conflict,
    /// each row whose write would not be the one that was reviewed.
    std::map<std::size_t, Review> reviews;
    /// Where to save the undo file, which must not exist. A dry run only reports what an undo could not reach.
    QString undoFile;
    /// Otherwise a job that cannot be undone runs all the same, with a notice.
    bool undoRequired = true;
    SieveUse sieve = SieveUse::WhereItPays;
    /// Called on the run's thread.
    std::function<void(const Progress&)> progress;
};

/// The name of the connection that a merge or execute step writes to.
inline const QString& writtenConnectionName(const Step& step)
{
    return step.type == StepType::Merge ? step.target.connection : step.connection;
}

/// Runs a job on the calling thread, on connections of its own. Whatever happens is in the report; it does not throw.
Report runJob(const Job& job, const Environment& environment, const RunOptions& options, Canceller& canceller);

} // namespace mergedesk

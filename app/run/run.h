#pragma once

#include "db/connection.h"
#include "job/parameters.h"
#include "results/report.h"
#include "run/canceller.h"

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

struct Progress {
    enum Phase : std::uint8_t { Connecting, Locking, Reading, Comparing, Checking, Writing, Committing };
    Phase phase = Connecting;
    std::size_t step = 0;
    std::int64_t rows = 0;
    /// Of this phase, from 0 to 1; negative where it is not known.
    double fraction = -1;

    /// For people: "Reading: 120,000 rows".
    QString text() const;
};

/// Whether rows that are proved equal to the target's are dropped before staging. It changes no result.
enum class SieveUse : std::uint8_t { WhereItPays, Always, Never };

/// What a person has made of one merge step's comparison.
struct Review {
    /// From a dry run with `keepRows`. Its rows are run again, whatever has become of the source since.
    StepReport compared;
    /// The ResultRow::id of each row to skip. After another comparison, start again from StepResults::leftOut().
    std::set<std::int64_t> leftOut;
    /// New values by row and field. Compare again before executing: the results' originals then hold them.
    std::map<std::pair<std::int64_t, int>, Value> mends;
};

struct RunOptions {
    bool dryRun = false;
    /// Keep every row's outcome and values for StepReport::rows.
    bool keepRows = false;
    /// By step; needs `keepRows`. A dry run applies what is left out and mended. A real run also fails, as a conflict,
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

/// Runs a job on the calling thread, on connections of its own. Whatever happens is in the report; it does not throw.
Report runJob(const Job& job, const Environment& environment, const RunOptions& options, Canceller& canceller);

} // namespace mergedesk

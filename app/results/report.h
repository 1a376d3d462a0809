#pragma once

#include "results/step_results.h"

#include <QByteArray>
#include <QStringList>

#include <memory>

namespace mergedesk {

enum class Status : std::uint8_t { Committed, DryRun, RolledBack, Invalid, Partial, Unknown };

/// As programs read it: "rolled-back".
QLatin1String statusKey(Status status);

class Error;
class Recording;

struct StatementResult {
    QString sql;
    std::int64_t rows = 0;
};

struct StepReport {
    QString name;
    /// The table that it writes, for people.
    QString target;
    bool disabled = false;
    Counts counts;
    QString sql;
    std::vector<StatementResult> statements;
    /// For a compare step: its rows by flag.
    std::vector<std::pair<QString, std::int64_t>> flags;
    double seconds = 0;
    /// Why the step stopped.
    QString error;
    ErrorCode errorCode = ErrorCode::None;
    /// Null where the step read no rows. Without RunOptions::keepRows it holds the failed rows only, without values.
    std::shared_ptr<const StepResults> rows;
    /// With RunOptions::keepRows, a merge's source as it was read, for a Review.
    std::shared_ptr<const Recording> source;
    /// With RunOptions::keepRows, the rows of the step's output file, each as an original.
    std::shared_ptr<const StepResults> output;
    /// For people: how a merge's differences were found, and why that way.
    QStringList strategies;
    /// From a dry run, for people: what writing its rows locks. Empty where it has none to write.
    QStringList locks;
};

struct Report {
    Status status = Status::RolledBack;
    /// The command line's: 0 to 4.
    int exitCode = 1;
    /// Why the run stopped, or for a dry run why the real one would.
    QString error;
    ErrorCode errorCode = ErrorCode::None;
    /// Where the server's error stopped the run.
    ServerDetails serverError;
    bool cancelled = false;
    /// A dry run that predicts a stop has the status of that stop.
    bool dryRun = false;
    QStringList notices;
    /// The undo file, where one was written and something may have been committed.
    QString undoFile;
    /// One per step of the job, in the job's order.
    std::vector<StepReport> steps;

    Counts total() const;
    void setError(const Diagnostic& diagnostic);
};

/// The report of a call that could not even start a run.
Report refusedReport(const Error& error);

/// The run's result, in a sentence.
QString statusLine(const Report& report);
QByteArray summaryJson(const Report& report);

} // namespace mergedesk

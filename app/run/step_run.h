#pragma once

#include "results/step_output.h"
#include "run/step_source.h"

namespace mergedesk {

/// A step has bad rows, and its policy is to stop.
class RowsFailed : public Error {
public:
    explicit RowsFailed(const Diagnostic& diagnostic) : Error(diagnostic) {}
};

/// One step in one run of a job.
class StepRun {
public:
    StepRun(RunContext& context, std::size_t index) : context(context), index(index), step(context.job.steps[index]) {}
    virtual ~StepRun() = default;

    /// Fills in the parameters and checks the step against its tables and source, writing nothing. It is called before
    /// any transaction opens where that can be, and again at the step's turn if its settings use earlier results.
    void prepare();
    /// The session that it writes to, once prepared.
    virtual Session* writesTo() const { return nullptr; }
    bool hasStoppingFailures() const { return step.onError == OnError::Stop && results && results->failures() > 0; }
    /// Throws RowsFailed if its policy is to stop and there are any.
    void requireNoFailures() const;
    StepReport report() const;

    RunContext& context;
    const std::size_t index;
    /// With parameters filled in, once prepared.
    Step step;
    /// The names of the steps whose counts, SQL or error its settings hold.
    QStringList resultsUsed;
    bool prepared = false;
    bool disabled = false;
    std::shared_ptr<ResultStore> results;
    /// The source as it was read, where its rows are kept.
    std::shared_ptr<const Recording> recording;
    std::shared_ptr<const StepResults> output;
    QString sql;
    QString target;
    Diagnostic error;
    std::vector<StatementResult> statements;
    std::vector<std::pair<QString, std::int64_t>> flags;
    QStringList strategies;
    QStringList locks;

protected:
    virtual void plan() = 0;

    /// Empty until it is prepared, and for statements that run once.
    std::optional<StepSource> m_source;
};

/// A step that does all its work at its turn.
class SimpleStep : public StepRun {
public:
    using StepRun::StepRun;
    virtual void run() = 0;

protected:
    /// Starts the row results, for a step whose good rows are simply done.
    void startResults(const Feed& feed);
    /// Fails the rows that their reader found fault with, and returns the number of the row before the batch.
    std::int64_t noteBatch(const SourceBatch& batch, const Feed& feed);
    /// Opens the step's output file. Throws InvalidError where that would replace a source.
    void openOutput();
    /// For a step that writes only its file: commits that, unless bad rows stop the step.
    void commitOutput();

    std::unique_ptr<StepOutput> m_output;
};

} // namespace mergedesk

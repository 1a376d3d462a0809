#pragma once

#include "apply/replay.h"
#include "apply/validation.h"
#include "results/scratch_folder.h"
#include "run/run.h"

#include <QElapsedTimer>

namespace mergedesk {

/// What the steps of one run of a job share: its connections, parameters and notices.
class RunContext final : public Monitor {
public:
    RunContext(Job job, const Environment& environment, const RunOptions& options, Canceller& canceller);
    /// For looking at a job without running it: a dry run's context, with its parameters read.
    RunContext(Job job, const Environment& environment, Canceller& canceller, bool offline = false);

    /// Gives every parameter its value, running the queries unless `offline`, and fills in the job's own settings.
    void readParameters(bool offline = false);
    /// Makes a step's results known as ${name.merged} and so on.
    void publish(const StepReport& step);

    ConnectionSpec locate(const QString& connection) const;
    /// Opens a connection that takes no part in the job's transactions.
    std::unique_ptr<Connection> connect(const QString& connection);
    /// Connects on first use. Names that lead to one database share a session, and so a transaction.
    Session& session(const QString& connection);
    /// The session, ready for a step that writes.
    Session& writingSession(const QString& connection);
    std::vector<Session*> sessions() const;

    /// Where a step is to write its output file. A dry run's go to a temporary folder.
    QString outputPath(const QString& file);
    /// Where a step is to read a file that an earlier step may have written.
    QString inputPath(const QString& file) const;

    void workOn(std::size_t index) override;
    void report(Progress progress) override;
    void notice(const QStringList& messages) override;
    /// Time now belongs to no step.
    void stopClock();
    double secondsOf(std::size_t index);

    Job job;
    const Environment& environment;
    const RunOptions& options;
    Parameters parameters;
    QStringList notices;
    EarlierMerges earlier;
    /// By step: what earlier tries of the job have found out.
    std::vector<ReplayMemory> memories;
    /// The step at work.
    std::size_t step = 0;

private:
    Constant queriedValue(const QString& name, const Parameter& parameter);

    std::vector<std::pair<QString, std::unique_ptr<Session>>> m_sessions;
    QMap<QString, Session*> m_byName;
    std::optional<ScratchFolder> m_dryOutputs;
    QMap<QString, QString> m_outputs;
    std::optional<Progress::Phase> m_phase;
    QElapsedTimer m_clock;
    QHash<std::size_t, double> m_seconds;
};

} // namespace mergedesk

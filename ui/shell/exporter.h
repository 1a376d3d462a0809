#pragma once

#include "run/run.h"
#include "work/worker.h"

#include <QObject>

namespace mergedesk {

class JobView;

/// Exports a job or its last run. Each call asks for a destination and reports the result.
class Exporter : public QObject {
    Q_OBJECT
public:
    explicit Exporter(JobView& view);
    ~Exporter() override;

    /// The command names the job's file, so that is saved first.
    void command();
    void jobFile();
    void bundle();
    void script();
    void report();

private:
    /// Runs on another thread, and returns notices.
    using Write = std::function<QStringList(const Job&, const Environment&, const QString& path)>;

    /// Calls `then`, after a confirmation if rows are excluded or values edited: an exported job does not include
    /// those.
    void despiteReview(const std::function<void()>& then);
    void toFile(const QString& title, const QString& filter, const QString& ending, const Write& write);
    void showCommand();

    JobView& m_view;
    std::shared_ptr<Canceller> m_canceller = std::make_shared<Canceller>();
    Worker m_worker;
};

} // namespace mergedesk

#pragma once

#include "history/history.h"
#include "work/worker.h"

#include <QWidget>

namespace mergedesk {

class ResultsView;

/// A tab with the results of a run in the history.
class PastRunView : public QWidget {
    Q_OBJECT
public:
    explicit PastRunView(const PastRun& run);

    ResultsView& results() const { return *m_results; }

private:
    ResultsView* m_results;
    Worker m_worker;
};

} // namespace mergedesk

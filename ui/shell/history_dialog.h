#pragma once

#include "history/history.h"
#include "widgets/dialogs.h"
#include "work/worker.h"

class QCheckBox;
class QLabel;
class QStandardItemModel;

namespace mergedesk {

class EmptyState;
class Grid;
class SqlEdit;

/// Past runs, with their counts, SQL, results and undo.
class HistoryDialog : public Dialog {
    Q_OBJECT
public:
    HistoryDialog(QWidget* parent, const std::function<void(const PastRun&, bool overwrite)>& undo,
                  const std::function<void(const PastRun&)>& showResults);

private:
    void load();
    void editLimits();
    void showRuns(const Answer<std::vector<PastRun>>& answer);
    void showRun();
    const PastRun* currentRun() const;

    std::vector<PastRun> m_runs;
    HistoryLimits m_kept;
    QStandardItemModel* m_model;
    Grid* m_grid;
    SqlEdit* m_sql;
    EmptyState* m_empty;
    QCheckBox* m_overwrite;
    QPushButton* m_results;
    QLabel* m_limits;
    Worker m_worker;
};

} // namespace mergedesk

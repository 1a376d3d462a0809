#pragma once

#include "results/row_search.h"
#include "work/worker.h"

#include <QTabWidget>

class QListWidget;
class QPlainTextEdit;

namespace mergedesk {

class ResultsModel;

/// Beside the rows: failures by cause and changes by column, and the whole of the current cell.
class ReviewPane : public QTabWidget {
    Q_OBJECT
public:
    ReviewPane();

    void showResults(const std::shared_ptr<const StepResults>& results);
    void showValue(const ResultsModel& model, const QModelIndex& index);
    void openValue();
    /// Adds the cause or the column that is chosen.
    void narrow(RowQuery& query) const;
    void clearChoice();

signals:
    /// A cause or a column was chosen, whose rows have this outcome.
    void chosen(mergedesk::Outcome outcome);

private:
    void showTally(const Tally& tally, const std::vector<ResultColumn>& columns);

    QListWidget* m_summary;
    QPlainTextEdit* m_value;
    /// Only compared with the next results, and never dereferenced.
    const StepResults* m_results = nullptr;
    Request m_counting;
    Worker m_worker;
};

} // namespace mergedesk

#pragma once

#include "results/row_search.h"
#include "widgets/grid.h"

class QMenu;

namespace mergedesk {

class ResultsModel;

/// The grid of result rows, with sorting, copying, excluding rows and editing values.
class ResultsGrid : public Grid {
    Q_OBJECT
public:
    explicit ResultsGrid(ResultsModel& model);

    QMenu* menu() const { return m_menu; }
    /// Gives the query the order that was chosen for these results. Other results start in their own order.
    void order(RowQuery& query, const StepResults* results);
    void revealColumn(int section);

signals:
    void orderChanged();
    void valueAsked();

protected:
    using Grid::edit;
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void revealCell(const QModelIndex& index);
    void sortBy(int section);
    void copy(CopyFormat format);

    ResultsModel& m_model;
    QMenu* m_menu;
    const StepResults* m_sorted = nullptr;
    int m_section = -1;
    bool m_descending = false;
};

} // namespace mergedesk

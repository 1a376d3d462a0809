#pragma once

#include "mapping/column_dialog.h"
#include "widgets/banner.h"

class QLineEdit;
class QStackedWidget;

namespace mergedesk {

class Grid;
class MappingModel;

/// The mapping grid, with the most common settings under it.
class MappingPanel : public QWidget {
    Q_OBJECT
public:
    explicit MappingPanel(StepInspector& inspector);

    void editColumn(int row, std::optional<ColumnDialog::Origin> origin = {});

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addColumnActions();
    void refresh();
    void applyFilter();
    void fitColumns();

    StepInspector& m_inspector;
    MappingModel* m_model;
    Grid* m_grid;
    EmptyState* m_empty;
    QStackedWidget* m_pages;
    QLineEdit* m_filter;
};

} // namespace mergedesk

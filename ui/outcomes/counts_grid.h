#pragma once

#include "results/report.h"
#include "widgets/grid.h"

class QStandardItemModel;

namespace mergedesk {

/// A line for each step of a report, with its counts.
class CountsGrid : public Grid {
    Q_OBJECT
public:
    /// With `brief`, the headers are symbols only. Otherwise they read "To insert" and so on.
    CountsGrid(const QString& name, bool brief);
    void showReport(const Report& report);

private:
    QStandardItemModel* m_model;
    bool m_brief;
};

} // namespace mergedesk

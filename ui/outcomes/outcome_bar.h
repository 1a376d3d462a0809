#pragma once

#include "outcomes/outcome_looks.h"

#include <QWidget>

namespace mergedesk {

/// A strip that shows each outcome's share of the rows.
class OutcomeBar : public QWidget {
public:
    OutcomeBar();
    /// It is hidden while there are no rows.
    void setCounts(const Counts& counts, Tense tense);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<std::pair<Outcome, double>> m_shares;
};

} // namespace mergedesk

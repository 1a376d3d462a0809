#pragma once

#include "outcomes/outcome_looks.h"
#include "results/report.h"

#include <QWidget>

#include <optional>

class QAbstractButton;
class QButtonGroup;

namespace mergedesk {

/// A row of buttons with counts, of which one chooses what the results show.
class OutcomeFilter : public QWidget {
    Q_OBJECT
public:
    OutcomeFilter();

    void setCounts(const StepReport& step, qsizetype notices, Tense tense);
    /// Empty while Messages is selected.
    std::optional<OutcomeSet> outcomes() const;
    /// Selects the button for exactly these outcomes, or Messages if there are none. It emits nothing.
    void choose(const std::optional<OutcomeSet>& outcomes);
    /// The step's output file is chosen, in place of its source's rows.
    bool showsOutput() const;
    void chooseOutput();

signals:
    void chosen();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Entry {
        QString label;
        std::optional<OutcomeSet> outcomes;
        /// Set if the button stands for one outcome, whose label depends on the tense.
        std::optional<Outcome> single;
        std::int64_t count = 0;
    };

    /// Where room is short, the rarest outcomes keep only their symbols: a count must never be cut.
    void fitLabels();

    std::vector<Entry> m_entries;
    QButtonGroup* m_buttons;
    QAbstractButton* m_output;
};

} // namespace mergedesk

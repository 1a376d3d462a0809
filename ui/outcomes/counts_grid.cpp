#include "outcomes/counts_grid.h"

#include "outcomes/outcome_looks.h"
#include "system/language.h"
#include "widgets/parts.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace mergedesk {

namespace {

constexpr std::array countedOutcomes{Outcome::Inserted, Outcome::Updated, Outcome::Deleted, Outcome::Failed};

/// Its colour is asked for as it is painted, so that it follows the theme.
class CountItem : public QStandardItem {
public:
    CountItem(const QString& text, Outcome colored) : QStandardItem(text), m_colored(colored)
    {
        setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }

    QVariant data(int role) const override
    {
        return role == Qt::ForegroundRole ? outcomeColor(m_colored) : QStandardItem::data(role);
    }

private:
    Outcome m_colored;
};

} // namespace

CountsGrid::CountsGrid(const QString& name, bool brief)
    : Grid(name), m_model(new QStandardItemModel(this)), m_brief(brief)
{
    m_model->setHorizontalHeaderLabels({brief ? tr("Step") : tr("Target")});
    for (const Outcome outcome : countedOutcomes) {
        auto* heading = new QStandardItem(brief ? outcomeSymbol(outcome) : outcomeLabel(outcome, Tense::Planned));
        heading->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_model->setHorizontalHeaderItem(m_model->columnCount(), heading);
    }
    setModel(m_model);
    setAccessibleName(tr("Counts of each step"));
    setSelectionBehavior(SelectRows);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
}

void CountsGrid::showReport(const Report& report)
{
    m_model->setRowCount(0);
    for (std::size_t place = 0; m_brief && place < countedOutcomes.size(); ++place)
        m_model->horizontalHeaderItem(int(place) + 1)
            ->setToolTip(outcomeLabel(countedOutcomes[place], report.dryRun ? Tense::Planned : Tense::Past));
    for (const StepReport& step : report.steps) {
        const QString title = m_brief || step.target.isEmpty() ? step.name : step.target;
        QList<QStandardItem*> line{new QStandardItem(step.error.isEmpty() ? title : "✕ " + title)};
        line.first()->setToolTip(plainTip(step.error.isEmpty() ? step.target : step.error));
        if (step.disabled)
            line.first()->setData(tr("disabled"), AsideRole);
        for (const Outcome outcome : countedOutcomes) {
            const std::int64_t count = step.counts.of(outcome);
            line << new CountItem(step.disabled ? QString() : numberText(count),
                                  count > 0 ? outcome : Outcome::Unchanged);
        }
        m_model->appendRow(line);
    }
}

} // namespace mergedesk

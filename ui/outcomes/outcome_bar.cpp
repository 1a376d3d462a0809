#include "outcomes/outcome_bar.h"

#include "values/error.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QPainter>

namespace mergedesk {

OutcomeBar::OutcomeBar()
{
    setFixedHeight(5);
    setAccessibleName(Tr::tr("Share of each outcome"));
}

void OutcomeBar::setCounts(const Counts& counts, Tense tense)
{
    m_shares.clear();
    double total = 0;
    for (const Outcome outcome :
         {Outcome::Updated, Outcome::Unchanged, Outcome::Inserted, Outcome::Deleted, Outcome::Skipped, Outcome::Done,
          Outcome::Failed, Outcome::NotWritten, Outcome::Unknown}) {
        if (counts.of(outcome) > 0)
            total += m_shares.emplace_back(outcome, double(counts.of(outcome))).second;
    }
    QStringList lines;
    for (auto& [outcome, share] : m_shares) {
        share /= total;
        lines << Tr::tr("%1: %2%").arg(outcomeLabel(outcome, tense), QLocale().toString(100 * share, 'f', 1));
    }
    setToolTip(plainTip(lines.join(u'\n')));
    setAccessibleDescription(lines.join(", "));
    setVisible(!m_shares.empty());
    update();
}

void OutcomeBar::paintEvent(QPaintEvent* /*event*/)
{
    // One failure in a million rows must still be seen.
    constexpr double least = 4;
    const double room = width() - least * double(m_shares.size());
    QPainter painter(this);
    double left = 0;
    for (const auto& [outcome, share] : m_shares) {
        const double length = least + share * room;
        painter.fillRect(QRectF(left, 0, length - 1, height()),
                         outcomeTint(outcome, outcomeColor(outcome) == colors().muted ? 0.35 : 0.9));
        left += length;
    }
}

} // namespace mergedesk

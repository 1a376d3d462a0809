#include "outcomes/outcome_filter.h"

#include "system/language.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QButtonGroup>

namespace mergedesk {

OutcomeFilter::OutcomeFilter() : m_buttons(new QButtonGroup(this))
{
    QHBoxLayout* layout = rowIn(this, {});
    layout->setSpacing(2);
    const auto add = [&](const QString& name, const QString& label, const std::optional<OutcomeSet>& outcomes) {
        auto* button = new QToolButton;
        button->setObjectName("show/" + name);
        button->setCheckable(true);
        m_buttons->addButton(button, int(m_entries.size()));
        m_entries.push_back({label, outcomes});
        layout->addWidget(button);
    };
    add("all", tr("All"), OutcomeSet::all());
    add("matched", tr("Matched"), OutcomeSet{Outcome::Updated, Outcome::Unchanged});
    for (const Outcome outcome :
         {Outcome::Updated, Outcome::Unchanged, Outcome::Inserted, Outcome::Deleted, Outcome::Skipped, Outcome::Done,
          Outcome::Failed, Outcome::NotWritten, Outcome::Unknown}) {
        add(outcomeKey(outcome), outcomeLabel(outcome, Tense::Planned), OutcomeSet{outcome});
        m_entries.back().single = outcome;
    }
    add("output", tr("Output"), OutcomeSet::all());
    m_output = m_buttons->buttons().last();
    layout->addStretch();
    add("messages", tr("Messages"), std::nullopt);
    // Long counts squeeze the buttons; they do not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choose(OutcomeSet::all());
    connect(m_buttons, &QButtonGroup::idClicked, this, &OutcomeFilter::chosen);
}

void OutcomeFilter::setCounts(const StepReport& step, qsizetype notices, Tense tense)
{
    const Counts& counts = step.counts;
    const bool merging = step.rows && !step.rows->columns().empty();
    for (QAbstractButton* button : m_buttons->buttons()) {
        Entry& entry = m_entries[std::size_t(m_buttons->id(button))];
        std::int64_t count = entry.outcomes ? 0 : notices;
        for (std::size_t outcome = 0; entry.outcomes && outcome < outcomeCount; ++outcome)
            count += entry.outcomes->has(Outcome(outcome)) ? counts.of(Outcome(outcome)) : 0;
        if (button == m_output)
            count = step.output ? step.output->count(OutcomeSet::all()) : 0;
        entry.count = count;
        if (entry.single)
            entry.label = outcomeLabel(*entry.single, tense);
        setStyleProperty(button, "count", count == 0 ? "none" : button->objectName().section(u'/', 1));
        // A merge shows its usual outcomes even at 0. Other outcomes appear only if they have rows.
        const bool always = !entry.outcomes || entry.outcomes->has(Outcome::Failed);
        const bool ofMerges = entry.outcomes != OutcomeSet{Outcome::NotWritten} &&
                              entry.outcomes != OutcomeSet{Outcome::Done} &&
                              entry.outcomes != OutcomeSet{Outcome::Unknown};
        button->setVisible(button == m_output ? step.output != nullptr
                                              : count > 0 || button->isChecked() || always || (merging && ofMerges));
    }
    fitLabels();
}

void OutcomeFilter::fitLabels()
{
    std::vector<std::pair<std::int64_t, QAbstractButton*>> marked;
    for (QAbstractButton* button : m_buttons->buttons()) {
        const Entry& entry = m_entries[std::size_t(m_buttons->id(button))];
        button->setText(entry.count == 0 && !entry.outcomes ? entry.label
                                                            : entry.label + u' ' + numberText(entry.count));
        button->setAccessibleName(button->text());
        button->setToolTip(entry.label);
        if (entry.single)
            marked.emplace_back(entry.count, button);
    }
    std::ranges::sort(marked);
    for (const auto& [count, button] : marked) {
        if (layout()->sizeHint().width() > width())
            button->setText(button->text().left(2) + numberText(count));
    }
}

void OutcomeFilter::resizeEvent(QResizeEvent* /*event*/)
{
    fitLabels();
}

std::optional<OutcomeSet> OutcomeFilter::outcomes() const
{
    return m_entries[std::size_t(m_buttons->checkedId())].outcomes;
}

bool OutcomeFilter::showsOutput() const
{
    return m_output->isChecked();
}

void OutcomeFilter::chooseOutput()
{
    m_output->setChecked(true);
}

void OutcomeFilter::choose(const std::optional<OutcomeSet>& outcomes)
{
    const auto entry = std::ranges::find(m_entries, outcomes, &Entry::outcomes);
    m_buttons->button(int(entry - m_entries.begin()))->setChecked(true);
}

} // namespace mergedesk

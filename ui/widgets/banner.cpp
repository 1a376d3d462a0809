#include "widgets/banner.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

namespace mergedesk {

namespace {

/// A button for whatever remedy `act` holds when it is pressed.
QPushButton* remedyButton(const QString& name, const std::function<void()>& act)
{
    // Run a copy, because the remedy may replace `act` while it runs.
    return pushButton(name + "Remedy", {}, [&act] { std::function<void()>{act}(); });
}

void offer(const FixButton& remedy, QPushButton* button, std::function<void()>& act)
{
    act = remedy.act;
    button->setText(remedy.text);
    button->setVisible(bool(act));
}

} // namespace

Banner::Banner(const QString& name) : m_symbol(plainLabel({}, "heading")), m_text(paragraph())
{
    setObjectName("banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_text->setObjectName(name);
    m_button = remedyButton(name, m_act);
    QHBoxLayout* layout = rowIn(this, {m_symbol, m_text, m_button});
    layout->setContentsMargins(10, 6, 8, 6);
    layout->setSpacing(8);
    layout->setStretch(1, 1);
    hide();
}

void Banner::say(Kind kind, const QString& text, const FixButton& remedy)
{
    static const std::array kinds{"plain", "note", "success", "warning", "error"};
    static const std::array symbols{"", "ℹ", "✓", "⚠", "✕"};
    // A long message must not push the panel out of the window. The tooltip has the rest.
    constexpr qsizetype longest = 500;
    constexpr qsizetype lines = 4;
    const QString start = text.section(u'\n', 0, lines - 1).left(longest);
    setStyleProperty(this, "kind", kinds.at(kind));
    m_symbol->setText(symbols.at(kind));
    m_symbol->setVisible(kind != Plain);
    m_text->setText(start == text ? text : start + u'…');
    m_text->setToolTip(start == text ? QString() : plainTip(text));
    offer(remedy, m_button, m_act);
    setVisible(!text.isEmpty());
}

void Banner::add(QWidget* widget)
{
    layout()->addWidget(widget);
}

EmptyState::EmptyState(const QString& name) : m_title(paragraph({}, "heading")), m_text(paragraph({}, "muted"))
{
    setObjectName("page");
    m_title->setObjectName(name + "Title");
    m_text->setObjectName(name);
    m_button = remedyButton(name, m_act);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(28, 8, 28, 8);
    layout->addStretch();
    for (QLabel* label : {m_title, m_text}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addSpacing(4);
    layout->addWidget(m_button, 0, Qt::AlignHCenter);
    layout->addStretch();
}

void EmptyState::say(const QString& title, const QString& text, const FixButton& remedy)
{
    m_title->setText(title);
    m_text->setText(text);
    offer(remedy, m_button, m_act);
}

} // namespace mergedesk

#include "widgets/parts.h"

#include <QLocale>
#include <QScrollArea>

namespace mergedesk {

QLabel* plainLabel(const QString& text, const char* tone)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("tone", QString::fromLatin1(tone));
    return label;
}

QLabel* paragraph(const QString& text, const char* tone)
{
    QLabel* label = plainLabel(text, tone);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word, such as a path, must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QString plainTip(const QString& text)
{
    constexpr qsizetype longest = 2000;
    if (text.isEmpty())
        return {};
    return "<p style=\"white-space:pre-wrap\">" + text.left(longest).toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

QIcon iconCalled(const QString& name)
{
    return name.startsWith(u':') ? QIcon(name) : QIcon::fromTheme(name);
}

QPushButton* pushButton(const QString& name, const QString& text, const std::function<void()>& clicked)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

QToolButton* iconButton(const QString& name, const char* icon, const QString& text,
                        const std::function<void()>& clicked)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(QIcon::fromTheme(icon));
    button->setIconSize({16, 16});
    button->setText(text);
    button->setToolTip(text);
    if (clicked)
        QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QVBoxLayout* stackIn(QWidget* parent, const QList<QWidget*>& widgets)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return layout;
}

QHBoxLayout* rowIn(QWidget* parent, const QList<QWidget*>& widgets)
{
    auto* layout = new QHBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch();
    }
    return layout;
}

QFrame* barOf(const QList<QWidget*>& widgets)
{
    auto* bar = new QFrame;
    bar->setObjectName("bar");
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    rowIn(bar, widgets)->setContentsMargins(10, 2, 6, 2);
    return bar;
}

QWidget* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    content->setObjectName("page");
    content->setAttribute(Qt::WA_StyledBackground);
    area->setWidget(content);
    return area;
}

} // namespace mergedesk

#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace mergedesk {

/// Something that the user can do about a message.
struct FixButton {
    QString text;
    std::function<void()> act;
};

/// A message across the top or bottom of a panel. It is hidden while empty.
class Banner : public QFrame {
    Q_OBJECT
public:
    enum Kind : std::uint8_t { Plain, Note, Success, Warning, Failure };

    explicit Banner(const QString& name);
    /// An empty text hides it.
    void say(Kind kind, const QString& text, const FixButton& remedy = {});
    void clear() { say(Plain, {}); }
    /// Puts a widget at its far end.
    void add(QWidget* widget);

private:
    QLabel* m_symbol;
    QLabel* m_text;
    QPushButton* m_button;
    std::function<void()> m_act;
};

/// Fills a panel that has nothing to show yet, and says what to do next.
class EmptyState : public QFrame {
    Q_OBJECT
public:
    explicit EmptyState(const QString& name);
    void say(const QString& title, const QString& text, const FixButton& remedy = {});

private:
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_button;
    std::function<void()> m_act;
};

} // namespace mergedesk

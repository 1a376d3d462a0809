#pragma once

#include <QWidget>

#include <functional>

class QListWidget;
class QToolButton;

namespace mergedesk {

/// A titled list with buttons that add, remove and move its items. Whoever owns the items does the work.
class ItemList : public QWidget {
    Q_OBJECT
public:
    ItemList(const QString& name, const QString& title);

    /// Keeps the current row where it can, and emits nothing.
    void setItems(const QStringList& titles);
    /// -1 while the list is empty.
    int current() const;
    void setCurrent(int row);
    /// Items cannot be removed below this count.
    void setFewest(int count) { m_fewest = count; }

    QListWidget* view() const { return m_list; }
    QToolButton* addButton() const { return m_add; }

signals:
    void addAsked();
    void removeAsked(int row);
    void swapAsked(int row, int other);
    void currentChanged(int row);

private:
    void enableButtons();

    QListWidget* m_list;
    QToolButton* m_up;
    QToolButton* m_down;
    QToolButton* m_remove;
    QToolButton* m_add;
    int m_fewest = 0;
};

} // namespace mergedesk

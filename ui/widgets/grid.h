#pragma once

#include "values/batch.h"

#include <QStyledItemDelegate>
#include <QTableView>

class QComboBox;

namespace mergedesk {

/// Roles that CellDelegate draws besides Qt's own.
enum CellRole : std::uint16_t {
    /// The old value, drawn struck through before the cell's text.
    BeforeRole = Qt::UserRole + 1,
    /// Grey text after the cell's text.
    AsideRole,
    FirstFreeRole,
};

/// A value on one line, truncated. NULL gives the text "NULL"; cellData() styles it to tell it from that string.
QString cellText(Cell cell);
/// How a grid shows a value, for each of Qt's roles.
QVariant cellData(Cell cell, int role, bool isNumber = false);
/// How a grid shows a remark, such as "not mapped", in place of a value.
QVariant remarkData(const QString& remark, int role);

class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    /// A cell with only a checkbox centres it, and toggles it on a click anywhere.
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;
    void commitWhenPicked(QComboBox* box) const;
};

/// A table view with the window's looks.
class Grid : public QTableView {
    Q_OBJECT
public:
    explicit Grid(const QString& name);
    /// The width that the header and the first rows need.
    int fittingWidth(int column) const;
    /// Sets each column to its fittingWidth(), up to a limit.
    void fitColumns();
};

} // namespace mergedesk

#include "widgets/grid.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>

namespace mergedesk {

namespace {

constexpr int cellPadding = 6;
constexpr std::size_t shownBytes = 300;
const QString changeArrow = QStringLiteral(" → ");

bool isOnlyCheckbox(const QModelIndex& index)
{
    return index.data(Qt::CheckStateRole).isValid() && !index.data().isValid();
}

} // namespace

QString cellText(Cell cell)
{
    if (!cell.given())
        return cell.state == Cell::Null ? QStringLiteral("NULL") : QString();
    if (cell.text.empty())
        return QStringLiteral("\"\"");
    return toQString(cell.text.substr(0, shownBytes)).remove(u'\r').replace(u'\n', u'↵').replace(u'\t', u'⇥');
}

QVariant cellData(Cell cell, int role, bool isNumber)
{
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
    if (!cell.given() || cell.text.empty())
        return remarkData(cellText(cell), role);
    if (role == Qt::ToolTipRole)
        return plainTip(toQString(cell.text));
    return role == Qt::DisplayRole ? cellText(cell) : QVariant();
}

QVariant remarkData(const QString& remark, int role)
{
    if (role == Qt::FontRole) {
        QFont font;
        font.setItalic(true);
        return font;
    }
    if (role == Qt::ForegroundRole)
        return colors().muted;
    return role == Qt::DisplayRole ? remark : QVariant();
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    painter->save();
    painter->fillRect(cell.rect, cell.state & QStyle::State_Selected ? colors().selection : cell.backgroundBrush);
    if (cell.state & QStyle::State_HasFocus) {
        painter->setPen(colors().accent);
        painter->drawRect(cell.rect.adjusted(0, 0, -1, -1));
    }
    QRect rest = cell.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    if (isOnlyCheckbox(index)) {
        constexpr int side = 15;
        cell.rect = QStyle::alignedRect(cell.direction, Qt::AlignCenter, {side, side}, cell.rect);
        cell.state |= cell.checkState == Qt::Checked ? QStyle::State_On : QStyle::State_Off;
        painter->setOpacity(index.flags() & Qt::ItemIsUserCheckable ? 1 : 0.4);
        cell.widget->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &cell, painter, cell.widget);
    }
    const auto draw = [&](const QString& text, const QFont& font, const QColor& color, int width, int alignment) {
        const QFontMetrics metrics(font);
        const QString shown =
            metrics.horizontalAdvance(text) <= width ? text : metrics.elidedText(text, cell.textElideMode, width);
        painter->setFont(font);
        painter->setPen(color);
        painter->drawText(rest, alignment | Qt::TextSingleLine, shown);
        rest.setLeft(rest.left() + metrics.horizontalAdvance(shown));
    };
    constexpr int left = Qt::AlignLeft | Qt::AlignVCenter;
    const QString before = index.data(BeforeRole).toString();
    if (!before.isEmpty()) {
        // The new value gets its room first, but never more than half.
        const int room = rest.width() - option.fontMetrics.horizontalAdvance(changeArrow);
        const int spare =
            room - cell.fontMetrics.horizontalAdvance(cell.text) - option.fontMetrics.horizontalAdvance(before);
        if (cell.displayAlignment & Qt::AlignRight && spare > 2)
            rest.setLeft(rest.left() + spare - 2);
        QFont struck = option.font;
        struck.setStrikeOut(true);
        draw(before, struck, colors().muted, std::max(room / 2, room - cell.fontMetrics.horizontalAdvance(cell.text)),
             left);
        draw(changeArrow, option.font, colors().muted, rest.width(), left);
    }
    const QVariant color = index.data(Qt::ForegroundRole);
    draw(cell.text, cell.font, color.isValid() ? color.value<QColor>() : option.palette.text().color(), rest.width(),
         before.isEmpty() ? int(cell.displayAlignment) : left);
    rest.setLeft(rest.left() + (cell.text.isEmpty() ? 0 : cellPadding));
    draw(index.data(AsideRole).toString(), option.font, colors().muted, rest.width(), left);
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QString text = index.data().toString();
    if (const QString before = index.data(BeforeRole).toString(); !before.isEmpty())
        text += before + changeArrow;
    if (const QString aside = index.data(AsideRole).toString(); !aside.isEmpty())
        text += "  " + aside;
    return {option.fontMetrics.horizontalAdvance(text) + 3 * cellPadding, option.fontMetrics.height()};
}

bool CellDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                               const QModelIndex& index)
{
    if (!isOnlyCheckbox(index) || event->type() == QEvent::KeyPress)
        return QStyledItemDelegate::editorEvent(event, model, option, index);
    if (event->type() != QEvent::MouseButtonRelease || static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton ||
        !(index.flags() & Qt::ItemIsUserCheckable))
        return event->type() == QEvent::MouseButtonDblClick;
    const bool checked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    return model->setData(index, checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
}

void CellDelegate::commitWhenPicked(QComboBox* box) const
{
    // Qt makes editors in a const function, and its signals are not const.
    auto* self = const_cast<CellDelegate*>(this);
    connect(box, &QComboBox::activated, self, [self, box] {
        // A combo box also emits activated() when it loses the focus, after the view has closed it.
        if (!box->isVisible() || (!box->hasFocus() && !box->view()->hasFocus()))
            return;
        emit self->commitData(box);
        emit self->closeEditor(box);
    });
}

Grid::Grid(const QString& name)
{
    setObjectName(name);
    setItemDelegate(new CellDelegate(this));
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setEditTriggers(NoEditTriggers);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

int Grid::fittingWidth(int column) const
{
    constexpr int measuredRows = 40;
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    int width = horizontalHeader()->sectionSizeHint(column);
    for (int row = 0; row < std::min(measuredRows, model()->rowCount()); ++row)
        width = std::max(width, itemDelegate()->sizeHint(option, model()->index(row, column)).width());
    return width;
}

void Grid::fitColumns()
{
    const int widest = fontMetrics().averageCharWidth() * 36;
    for (int column = 0; column < model()->columnCount(); ++column)
        setColumnWidth(column, std::min(fittingWidth(column), widest));
}

} // namespace mergedesk

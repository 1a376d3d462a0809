#include "outcomes/results_grid.h"

#include "outcomes/results_model.h"
#include "system/language.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace mergedesk {

ResultsGrid::ResultsGrid(ResultsModel& model) : Grid("results"), m_model(model), m_menu(new QMenu(this))
{
    setAccessibleName(tr("Results"));
    setModel(&model);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    // A click on a heading sorts; it does not select a million cells.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
    // Give the header its own selection model, or painting it would ask about every selected row.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(&model, this));
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &ResultsGrid::sortBy);
    // When the Outcome column is scrolled out of view, the row header shows each row's outcome and key.
    verticalHeader()->setSelectionModel(horizontalHeader()->selectionModel());
    verticalHeader()->setSectionsClickable(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setTextElideMode(Qt::ElideRight);
    verticalHeader()->setFixedWidth(fontMetrics().averageCharWidth() * 15);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, [this](int left) {
        verticalHeader()->setVisible(left > 0 &&
                                     left > horizontalHeader()->sectionPosition(ResultsModel::FirstValueSection));
        updateGeometries();
    });
    connect(&model, &ResultsModel::copied, this,
            [](const QString& text) { QGuiApplication::clipboard()->setText(text); });
    // An edited value is shown beside the old one, so widen the column for both.
    connect(itemDelegate(), &QAbstractItemDelegate::closeEditor, this, [this] {
        const int column = currentIndex().column();
        setColumnWidth(column, std::max(columnWidth(column), std::min(fittingWidth(column), width() / 2)));
    });
    connect(this, &Grid::activated, this, [this](const QModelIndex& index) {
        if (index.column() != ResultsModel::CheckboxSection && !index.flags().testFlag(Qt::ItemIsEditable))
            emit valueAsked();
    });

    const auto add = [this](const char* name, const QString& text, const std::function<void()>& act,
                            const std::function<bool()>& possible) {
        QAction* action = m_menu->addAction(text, this, act);
        action->setObjectName(name);
        connect(m_menu, &QMenu::aboutToShow, action, [action, possible] { action->setEnabled(possible()); });
    };
    const auto selected = [this] { return !selectionModel()->selection().isEmpty(); };
    const auto reviewing = [this] { return m_model.review() != nullptr; };
    const auto excludable = [selected, reviewing] { return selected() && reviewing(); };
    const auto editable = [this] { return currentIndex().flags().testFlag(Qt::ItemIsEditable); };
    add(
        "copyRange", tr("&Copy for a spreadsheet\tCtrl+C"), [this] { copy(CopyFormat::Range); }, selected);
    add(
        "copyCsv", tr("Copy as CS&V"), [this] { copy(CopyFormat::Csv); }, selected);
    add(
        "copyMarkdown", tr("Copy as Mar&kdown"), [this] { copy(CopyFormat::Markdown); }, selected);
    m_menu->addSeparator();
    add(
        "showValue", tr("Show the &whole value\tEnter"), [this] { emit valueAsked(); }, selected);
    add(
        "sortRows", tr("&Sort by this column"), [this] { sortBy(currentIndex().column()); }, selected);
    m_menu->addSeparator();
    add(
        "excludeSelected", tr("E&xclude the selected rows\tDelete"),
        [this] { m_model.setExcluded(selectionModel()->selection(), true); }, excludable);
    add(
        "includeSelected", tr("&Include the selected rows"),
        [this] { m_model.setExcluded(selectionModel()->selection(), false); }, excludable);
    add(
        "excludeShown", tr("Exclude &all shown rows"), [this] { m_model.setExcluded(std::nullopt, true); }, reviewing);
    add(
        "includeShown", tr("Include a&ll shown rows"), [this] { m_model.setExcluded(std::nullopt, false); }, reviewing);
    m_menu->addSeparator();
    add(
        "editValue", tr("&Edit the value\tF2"), [this] { edit(currentIndex()); }, editable);
    add(
        "editToNull", tr("Make the value &NULL"), [this] { m_model.editValue(currentIndex(), std::nullopt); },
        editable);
}

void ResultsGrid::sortBy(int section)
{
    if (section <= ResultsModel::CheckboxSection)
        return;
    // Clicks cycle through ascending, descending and the source's order.
    const bool again = section == m_section;
    m_section = again && m_descending ? -1 : section;
    m_descending = again && !m_descending;
    emit orderChanged();
}

void ResultsGrid::order(RowQuery& query, const StepResults* results)
{
    if (std::exchange(m_sorted, results) != results) {
        m_section = -1;
        m_descending = false;
    }
    setStyleProperty(horizontalHeader(), "sorted", m_section >= 0);
    horizontalHeader()->setSortIndicatorShown(m_section >= 0);
    horizontalHeader()->setSortIndicator(m_section, m_descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    query.descending = m_descending;
    if (m_section >= ResultsModel::FirstValueSection) {
        query.order = RowQuery::ByValue;
        query.orderPlace = m_section - ResultsModel::FirstValueSection;
    } else if (m_section == ResultsModel::OutcomeSection) {
        query.order = RowQuery::ByOutcome;
    } else if (m_section == ResultsModel::DetailsSection) {
        query.order = RowQuery::ByReason;
    }
}

void ResultsGrid::revealColumn(int section)
{
    doItemsLayout();
    revealCell(m_model.index(0, section));
}

void ResultsGrid::revealCell(const QModelIndex& index)
{
    // Scroll twice, because the first scroll may show the row header, which narrows the view.
    for (int pass = 0; pass < 2; ++pass)
        scrollTo(index);
}

void ResultsGrid::copy(CopyFormat format)
{
    constexpr std::int64_t mostCells = 1'000'000;
    const QItemSelection selection = selectionModel()->selection();
    std::int64_t cells = 0;
    for (const QItemSelectionRange& range : selection)
        cells += std::int64_t(range.width()) * range.height();
    if (cells > mostCells)
        return tellUser(this, tr("Nothing was copied."),
                        tr("A copy holds up to %1 cells. Export the rows instead.").arg(numberText(mostCells)));
    m_model.copy(selection, format);
}

bool ResultsGrid::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event)
{
    // The bad value is often out of view, so editing the reason edits that value instead.
    const bool onReason = index.column() == ResultsModel::DetailsSection && editTriggers().testAnyFlag(trigger);
    const QModelIndex failedIndex = onReason ? m_model.failedCell(index.row()) : QModelIndex();
    if (!failedIndex.flags().testFlag(Qt::ItemIsEditable))
        return Grid::edit(index, trigger, event);
    setCurrentIndex(failedIndex);
    revealCell(failedIndex);
    return Grid::edit(failedIndex, AllEditTriggers, nullptr);
}

void ResultsGrid::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex checkbox = currentIndex().siblingAtColumn(ResultsModel::CheckboxSection);
    if (event->matches(QKeySequence::Copy))
        copy(CopyFormat::Range);
    else if (event->matches(QKeySequence::Delete))
        m_model.setExcluded(selectionModel()->selection(), true);
    else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::NoModifier)
        m_model.setData(checkbox,
                        checkbox.data(Qt::CheckStateRole).toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                        Qt::CheckStateRole);
    else
        Grid::keyPressEvent(event);
}

void ResultsGrid::contextMenuEvent(QContextMenuEvent* event)
{
    m_menu->popup(event->globalPos());
}

} // namespace mergedesk

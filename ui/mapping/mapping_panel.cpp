#include "mapping/mapping_panel.h"

#include "editor/pages.h"
#include "mapping/mapping_model.h"
#include "steps/create_dialog.h"
#include "widgets/grid.h"
#include "widgets/name_box.h"
#include "widgets/parts.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QStackedWidget>

namespace mergedesk {

namespace {

/// Names and types often differ only at their ends: address_line_2, character varying(40).
class EndsDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        CellDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideMiddle;
    }
};

/// Offers the source's fields, and the other things that can fill a column.
class SourceDelegate : public EndsDelegate {
public:
    SourceDelegate(const StepInspector& inspector, MappingPanel* panel)
        : EndsDelegate(panel), m_inspector(inspector), m_panel(panel)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        EndsDelegate::paint(painter, option, index);
        if (option.state & (QStyle::State_MouseOver | QStyle::State_Selected))
            m_arrow.paint(painter, {option.rect.right() - 14, option.rect.center().y() - 4, 10, 10});
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex&) const override
    {
        auto* box = new NameBox;
        box->setParent(parent);
        box->setObjectName("sourceField");
        box->setAccessibleName(Tr::tr("Source"));
        box->setNames(m_others + m_inspector.fieldNames());
        commitWhenPicked(box);
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        auto* box = static_cast<NameBox*>(editor);
        box->setName(index.data(Qt::EditRole).toString());
        box->lineEdit()->selectAll();
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override
    {
        const QString text = static_cast<NameBox*>(editor)->currentText();
        const auto other = m_others.indexOf(text);
        if (other > 0) {
            QMetaObject::invokeMethod(
                m_panel,
                [panel = m_panel, row = index.row(), other] { panel->editColumn(row, ColumnDialog::Origin(other)); },
                Qt::QueuedConnection);
        } else if (text != index.data(Qt::EditRole).toString()) {
            model->setData(index, other == 0                                ? QString()
                                  : m_inspector.fieldNames().contains(text) ? literalSetting(text)
                                                                            : text);
        }
    }

private:
    const StepInspector& m_inspector;
    MappingPanel* m_panel;
    /// The entries after the first are in the order of ColumnDialog::Origin.
    const QStringList m_others{Tr::tr("(not mapped)"), Tr::tr("(constant…)"), Tr::tr("(expression…)")};
    const QIcon m_arrow{QStringLiteral(":/style/down.svg")};
};

} // namespace

MappingPanel::MappingPanel(StepInspector& inspector)
    : m_inspector(inspector), m_model(new MappingModel(inspector, this)), m_grid(new Grid("mapping")),
      m_empty(new EmptyState("noMapping")), m_pages(new QStackedWidget), m_filter(new QLineEdit)
{
    m_grid->setAccessibleName(tr("Mapping"));
    m_grid->setModel(m_model);
    m_grid->setItemDelegateForColumn(MappingModel::Source, new SourceDelegate(inspector, this));
    for (const int section : {MappingModel::Target, MappingModel::Type})
        m_grid->setItemDelegateForColumn(section, new EndsDelegate(this));
    m_grid->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_grid->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_grid->viewport()->setAttribute(Qt::WA_Hover);
    m_grid->horizontalHeader()->setSectionResizeMode(MappingModel::Example, QHeaderView::Stretch);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_grid);
    m_filter->setObjectName("columnFilter");
    m_filter->setPlaceholderText(tr("Find a column"));
    m_filter->setAccessibleName(tr("Find a column"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(170);
    addColumnActions();

    Form* actions = stepForm(inspector, Qt::Horizontal);
    const Binding<Step> step = inspector.document().stepBinding();
    actions->check({"insert", tr("Insert"), tr("Insert the rows that the target lacks")},
                   step[&Step::insert][&Action::enabled]);
    actions->check({"update", tr("Update"), tr("Update the rows that differ")}, step[&Step::update][&Action::enabled]);
    actions->check({"delete", tr("Delete missing"), tr("Delete the target's rows that the source lacks")},
                   step[&Step::remove][&DeleteAction::enabled]);
    actions->refresh();
    QToolButton* more = iconButton("columnMenu", "overflow-menu", tr("Column actions"));
    more->setMenu(new QMenu(more));
    more->menu()->addActions(m_grid->actions());
    more->setPopupMode(QToolButton::InstantPopup);
    QFrame* footer = barOf({actions, nullptr, m_filter, more});
    footer->setObjectName("footer");
    footer->layout()->setContentsMargins(10, 4, 6, 4);
    stackIn(this, {m_pages, footer});
    setFocusProxy(m_grid);

    connect(m_grid, &Grid::clicked, this, [this](const QModelIndex& index) {
        if (index.column() != MappingModel::Source)
            return;
        m_grid->edit(index);
        if (auto* box = qobject_cast<QComboBox*>(m_grid->indexWidget(index)))
            box->showPopup();
    });
    connect(m_grid, &Grid::activated, this, [this](const QModelIndex& index) {
        if (!index.data(Qt::CheckStateRole).isValid() && !m_grid->indexWidget(index))
            editColumn(index.row());
    });
    connect(m_filter, &QLineEdit::textChanged, this, &MappingPanel::applyFilter);
    connect(m_model, &MappingModel::modelReset, this, &MappingPanel::applyFilter);
    connect(&inspector, &StepInspector::changed, this, &MappingPanel::refresh);
    refresh();
}

void MappingPanel::addColumnActions()
{
    m_grid->setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto add = [this](const char* name, const QString& text, const QKeySequence& keys,
                            const std::function<void(int)>& act) {
        QAction* action = m_grid->addAction(text, keys, this, [this, act] {
            if (m_model->rowCount() > 0)
                act(std::max(0, m_grid->currentIndex().row()));
        });
        action->setObjectName(name);
        action->setShortcutContext(Qt::WidgetShortcut);
    };
    add("editColumn", tr("Column &settings…"), Qt::ALT | Qt::Key_Return, [this](int row) { editColumn(row); });
    add("unmapColumn", tr("E&xclude this column"), QKeySequence::Delete, [this](int row) { m_model->unmap(row); });
    add("splitColumn", tr("Give insert and update &different values"), {}, [this](int row) { m_model->split(row); });
    add("resetMapping", tr("Map all by &name again"), {}, [this](int) { m_model->reset(); });
}

void MappingPanel::editColumn(int row, std::optional<ColumnDialog::Origin> origin)
{
    auto* dialog = new ColumnDialog(this, m_inspector, m_model->mapping(row), origin);
    connect(dialog, &QDialog::accepted, this, [this, dialog, place = QPersistentModelIndex(m_model->index(row, 0))] {
        if (place.isValid())
            m_model->setMapping(place.row(), dialog->mapping());
    });
    dialog->open();
}

void MappingPanel::refresh()
{
    m_pages->setCurrentIndex(m_inspector.table() ? 1 : 0);
    m_filter->setEnabled(m_inspector.table());
    fitColumns();
    const TargetSpec& target = m_inspector.document().step().target;
    const FixButton retry{tr("Try again"), [this] { m_inspector.reload(); }};
    if (m_inspector.isLoadingTarget())
        m_empty->say(tr("Reading the table's definition…"), {});
    else if (m_inspector.isTargetMissing())
        m_empty->say(tr("There is no such table"), m_inspector.targetError(),
                     {tr("Create it from the source…"), [this] { (new CreateDialog(this, m_inspector))->open(); }});
    else if (!m_inspector.targetError().isEmpty())
        m_empty->say(tr("The target cannot be read"), m_inspector.targetError(), retry);
    else if (!target.tableFrom.isEmpty())
        m_empty->say(tr("Each row names its table"), tr("Columns are paired by name with each table."));
    else if (target.table.name.isEmpty())
        m_empty->say(tr("Choose a target"),
                     tr("Pick a connection and a table above, or drop a file on a table in the tree."));
    else
        m_empty->say(tr("Not connected"), tr("The target's columns show once the job is loaded."));
}

void MappingPanel::applyFilter()
{
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const auto has = [&](int section) {
            return m_model->index(row, section).data().toString().contains(m_filter->text(), Qt::CaseInsensitive);
        };
        m_grid->setRowHidden(row, !has(MappingModel::Target) && !has(MappingModel::Source));
    }
}

void MappingPanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    fitColumns();
}

void MappingPanel::fitColumns()
{
    // The checkboxes must stay visible, so the name columns share the remaining width without squeezing the example.
    m_grid->fitColumns();
    int room = width();
    for (const int section : {MappingModel::Key, MappingModel::Insert, MappingModel::Update})
        room -= m_grid->columnWidth(section);
    const int target = std::min(m_grid->columnWidth(MappingModel::Target), room * 3 / 10);
    m_grid->setColumnWidth(MappingModel::Target, target);
    m_grid->setColumnWidth(MappingModel::Type, std::min(m_grid->columnWidth(MappingModel::Type), room / 2 - target));
    m_grid->setColumnWidth(MappingModel::Source, room * 27 / 100);
}

} // namespace mergedesk

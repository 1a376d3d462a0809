#include "connections/connection_panel.h"

#include "connections/connection_dialog.h"
#include "widgets/banner.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QStackedWidget>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace mergedesk {

namespace {

/// Draws a node's remark in grey after its name, and tints the nodes of a production connection.
class CatalogDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool production = index.data(CatalogNode::ProductionRole).toBool();
        if (production && !(option.state & QStyle::State_Selected))
            painter->fillRect(option.rect, tint(colors().red));
        QStyledItemDelegate::paint(painter, option, index);

        QStyleOptionViewItem item = option;
        initStyleOption(&item, index);
        QRect rest = item.widget->style()->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget);
        rest.setLeft(rest.left() + item.fontMetrics.horizontalAdvance(item.text) + (item.text.isEmpty() ? 3 : 10));
        const auto draw = [&](const QString& text, const QColor& color) {
            painter->setPen(color);
            painter->drawText(rest, Qt::AlignVCenter, item.fontMetrics.elidedText(text, Qt::ElideRight, rest.width()));
            rest.setLeft(rest.left() + item.fontMetrics.horizontalAdvance(text + u' '));
        };
        painter->save();
        if (production && !index.parent().isValid())
            draw(Tr::tr("PROD"), colors().red);
        draw(index.data(CatalogNode::AsideRole).toString(), colors().muted);
        painter->restore();
    }
};

} // namespace

ConnectionPanel::ConnectionPanel(Connections& connections)
    : m_connections(connections), m_model(new CatalogModel(connections, this)), m_filter(new CatalogFilter(this)),
      m_filterText(new QLineEdit), m_tree(new QTreeView)
{
    m_filter->setSourceModel(m_model);
    m_filterText->setObjectName("connectionFilter");
    m_filterText->setPlaceholderText(tr("Filter"));
    m_filterText->setAccessibleName(tr("Filter tables"));
    m_filterText->setClearButtonEnabled(true);
    m_tree->setObjectName("connectionTree");
    m_tree->setAccessibleName(tr("Connections"));
    m_tree->setModel(m_filter);
    m_tree->setItemDelegate(new CatalogDelegate(this));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->viewport()->setAcceptDrops(true);
    m_tree->viewport()->installEventFilter(this);

    auto* filterRow = new QWidget;
    rowIn(filterRow, {m_filterText})->setContentsMargins(8, 6, 8, 4);
    auto* browser = new QWidget;
    stackIn(browser, {filterRow, m_tree});
    auto* empty = new EmptyState("noConnections");
    empty->setObjectName({});
    empty->say(tr("No connections"), tr("Add the database that you want to merge into."),
               {tr("Add a connection…"), [this] { addConnection(); }});
    auto* pages = new QStackedWidget;
    pages->addWidget(empty);
    pages->addWidget(browser);
    const auto reload = [this] {
        QModelIndex index = m_filter->mapToSource(m_tree->currentIndex());
        if (index.isValid())
            m_model->reload(m_model->node(index)->kind > CatalogNode::Table ? index.parent() : index);
    };
    stackIn(this,
            {barOf({plainLabel(tr("Connections"), "heading"), nullptr,
                    iconButton("reloadNode", "view-refresh", tr("Refresh the selected item"), reload),
                    iconButton("addConnection", "list-add", tr("Add a connection"), [this] { addConnection(); })}),
             pages});

    const auto showPage = [this, pages] { pages->setCurrentIndex(m_model->rowCount() > 0 ? 1 : 0); };
    connect(m_model, &CatalogModel::rowsInserted, this, showPage);
    connect(m_model, &CatalogModel::rowsRemoved, this, showPage);
    connect(m_model, &CatalogModel::loaded, this, [this](const QModelIndex& index) {
        // If there is only one database or schema, expand it.
        const QModelIndex first = m_model->index(0, 0, index);
        if (m_model->rowCount(index) == 1 && m_model->node(first)->kind < CatalogNode::Table)
            m_tree->expand(m_filter->mapFromSource(first));
        if (!m_filterText->text().isEmpty() && m_model->node(index)->kind < CatalogNode::Table) {
            m_model->loadSchemas(index);
            expandMatches({});
        }
    });
    connect(m_filterText, &QLineEdit::textChanged, this, &ConnectionPanel::applyFilter);
    connect(m_filterText, &QLineEdit::returnPressed, m_tree, qOverload<>(&QWidget::setFocus));
    connect(m_tree, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_model->load(m_filter->mapToSource(index)); });
    connect(m_tree, &QTreeView::customContextMenuRequested, this, &ConnectionPanel::showMenu);
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (const CatalogNode* node = nodeAt(index); node->kind == CatalogNode::Table)
            emit previewAsked(node->spec, node->name);
        else
            m_tree->setExpanded(index, !m_tree->isExpanded(index));
    });
}

void ConnectionPanel::addConnection()
{
    (new ConnectionDialog(this, m_connections))->open();
}

void ConnectionPanel::focusFilter()
{
    m_filterText->setFocus();
    m_filterText->selectAll();
}

const CatalogNode* ConnectionPanel::nodeAt(const QModelIndex& shown) const
{
    return m_model->node(m_filter->mapToSource(shown));
}

void ConnectionPanel::applyFilter()
{
    m_filter->setFilterFixedString(m_filterText->text());
    if (m_filterText->text().isEmpty())
        return;
    m_model->loadSchemas();
    expandMatches({});
}

void ConnectionPanel::expandMatches(const QModelIndex& parent)
{
    for (int row = 0; row < m_filter->rowCount(parent); ++row) {
        const QModelIndex index = m_filter->index(row, 0, parent);
        if (const CatalogNode* node = nodeAt(index); node->kind < CatalogNode::Table && node->loaded) {
            m_tree->expand(index);
            expandMatches(index);
        }
    }
}

void ConnectionPanel::showMenu(const QPoint& position)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // The keyboard's menu key points at the middle of the view, not at a row.
    const QModelIndex index = m_tree->currentIndex();
    if (const CatalogNode* node = nodeAt(index)) {
        const ConnectionSpec spec = node->spec;
        const TableName name = node->name;
        if (node->kind == CatalogNode::Table) {
            menu->addAction(tr("&Preview data"), this, [this, spec, name] { emit previewAsked(spec, name); });
            menu->addAction(tr("New job that &merges into it"), this,
                            [this, spec, name] { emit mergeAsked(spec, name, {}); });
            menu->addAction(tr("Use as this step's &source"), this,
                            [this, spec, name] { emit sourceAsked(spec, name); });
            menu->addSeparator();
        }
        if (node->kind <= CatalogNode::Table) {
            menu->addAction(tr("&Refresh"), this, [this, source = QPersistentModelIndex(m_filter->mapToSource(index))] {
                m_model->reload(source);
            });
        }
        const bool saved = std::ranges::count(m_connections.saved(), spec) > 0;
        menu->addAction(saved ? tr("&Edit connection…") : tr("Sa&ve connection…"), this,
                        [this, spec, saved] { (new ConnectionDialog(this, m_connections, spec, saved))->open(); });
        if (saved)
            menu->addAction(tr("Rem&ove connection…"), this, [this, spec] { confirmRemoval(spec.name); });
        menu->addSeparator();
    }
    menu->addAction(tr("&Add a connection…"), this, &ConnectionPanel::addConnection);
    menu->popup(m_tree->viewport()->mapToGlobal(position));
}

void ConnectionPanel::confirmRemoval(const QString& name)
{
    askUser(this, tr("Remove the connection %1?").arg(name),
            tr("Its saved password is removed too. The database is not touched."),
            {{tr("Remove"), [this, name] { m_connections.remove(name); }}});
}

bool ConnectionPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
        return QWidget::eventFilter(watched, event);
    auto* drag = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drag->mimeData()->urls();
    const QModelIndex index = m_tree->indexAt(drag->position().toPoint());
    const bool onTable = index.isValid() && nodeAt(index)->kind == CatalogNode::Table;
    const bool welcome =
        urls.size() == 1 && urls.first().isLocalFile() && (onTable || event->type() == QEvent::DragEnter);
    // Force a copy: after a move, the file manager would delete the file.
    drag->setDropAction(Qt::CopyAction);
    drag->setAccepted(welcome);
    if (welcome && onTable)
        m_tree->setCurrentIndex(index);
    if (welcome && event->type() == QEvent::Drop)
        emit mergeAsked(nodeAt(index)->spec, nodeAt(index)->name, urls.first().toLocalFile());
    return true;
}

} // namespace mergedesk

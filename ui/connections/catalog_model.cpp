#include "connections/catalog_model.h"

#include "db/server_descriptor.h"
#include "widgets/parts.h"

namespace mergedesk {

namespace {

struct CatalogEntry {
    CatalogNode::Kind kind;
    QString text;
    TableName name;
    QString aside;
    const char* icon = "folder";
};

std::vector<CatalogEntry> columnEntries(const Table& table)
{
    std::vector<CatalogEntry> entries;
    for (const Column& column : table.columns) {
        entries.push_back({CatalogNode::Column, column.name, table.name, column.type.sql,
                           table.primaryKey.contains(column.name) ? ":/icons/key.svg" : ":/icons/column.svg"});
    }
    return entries;
}

/// Lists a node's children, skipping the levels (database, schema) that the server does not have.
std::vector<CatalogEntry> entriesBelow(Connection& connection, CatalogNode::Kind kind, const TableName& name)
{
    if (kind == CatalogNode::Table)
        return columnEntries(connection.table(name));
    std::vector<CatalogEntry> entries;
    if (kind == CatalogNode::Server) {
        for (const QString& database : connection.databases())
            entries.push_back({CatalogNode::Database, database, {database}, {}, "server-database"});
    }
    if (kind <= CatalogNode::Database && entries.empty()) {
        for (const QString& schema : connection.schemas(name.database))
            entries.push_back({CatalogNode::Schema, schema, {name.database, schema}});
    }
    if (!entries.empty())
        return entries;
    for (const TableEntry& table : connection.tables(name.database, name.schema)) {
        entries.push_back({CatalogNode::Table,
                           table.name,
                           {name.database, name.schema, table.name},
                           table.isView ? Tr::tr("view") : QString(),
                           table.isView ? "view-visible" : "table"});
    }
    return entries;
}

void showMessage(CatalogNode& node, const QString& text)
{
    auto* message = new CatalogNode(CatalogNode::Message, {}, node.spec, {});
    message->setData(text.simplified(), CatalogNode::AsideRole);
    message->setToolTip(plainTip(text));
    message->setAccessibleText(text);
    // Insert before removing, because a view collapses a node that has no children.
    node.insertRow(0, message);
    node.setRowCount(1);
}

CatalogNode* serverNode(const ConnectionSpec& spec, bool ofJob)
{
    auto* node = new CatalogNode(CatalogNode::Server, spec.name, spec, {});
    QStringList remarks{ofJob ? Tr::tr("in the job") : serverDescriptor(spec.scheme).title};
    if (spec.readOnly)
        remarks.prepend(Tr::tr("read-only"));
    node->ofJob = ofJob;
    node->setIcon(QIcon::fromTheme("network-server-database"));
    node->setData(remarks.join(" · "), CatalogNode::AsideRole);
    node->setToolTip(plainTip(spec.url()));
    return node;
}

} // namespace

CatalogNode::CatalogNode(Kind kind, const QString& text, ConnectionSpec spec, TableName name)
    : QStandardItem(text), kind(kind), spec(std::move(spec)), name(std::move(name))
{
    setEditable(false);
    setData(int(kind), KindRole);
    setData(this->spec.production, ProductionRole);
    if (kind <= Table)
        showMessage(*this, Tr::tr("Loading…"));
}

CatalogModel::CatalogModel(Connections& connections, QObject* parent)
    : QStandardItemModel(0, 1, parent), m_connections(connections)
{
    connect(&connections, &Connections::changed, this, &CatalogModel::showConnections);
    showConnections();
}

void CatalogModel::setJobConnections(const std::vector<ConnectionSpec>& specs)
{
    if (std::exchange(m_jobConnections, specs) != specs)
        showConnections();
}

void CatalogModel::showConnections()
{
    std::vector<ConnectionSpec> specs = m_connections.saved();
    const int savedCount = int(specs.size());
    for (const ConnectionSpec& spec : m_jobConnections) {
        const auto same = [&](const ConnectionSpec& listed) {
            return listed.name == spec.name && listed.url() == spec.url();
        };
        if (std::ranges::none_of(specs, same))
            specs.push_back(spec);
    }
    // Update the rows in place, so that the remaining connections keep their loaded children.
    const auto placeOf = [&](int row) {
        const CatalogNode* shown = node(index(row, 0));
        const int place = int(std::ranges::find(specs, shown->spec) - specs.begin());
        return place < int(specs.size()) && shown->ofJob == (place >= savedCount) ? place : -1;
    };
    for (int row = 0; row < int(specs.size()); ++row) {
        while (row < rowCount() && placeOf(row) < row)
            removeRow(row);
        if (row == rowCount() || placeOf(row) != row)
            insertRow(row, serverNode(specs[std::size_t(row)], row >= savedCount));
    }
    setRowCount(int(specs.size()));
}

void CatalogModel::load(const QModelIndex& index)
{
    CatalogNode* parent = node(index);
    if (!parent || parent->kind > CatalogNode::Table || parent->loaded || parent->request.pending())
        return;
    showMessage(*parent, tr("Loading…"));
    m_connections.ask(
        parent->request, parent->spec,
        [kind = parent->kind, name = parent->name](Connection& connection) {
            return entriesBelow(connection, kind, name);
        },
        [this, parent](const Answer<std::vector<CatalogEntry>>& answer) {
            parent->loaded = answer.value.has_value();
            if (!answer.value || answer.value->empty())
                return showMessage(*parent, answer.value ? tr("No tables") : "✕ " + answer.error);
            for (const CatalogEntry& entry : *answer.value) {
                auto* child = new CatalogNode(entry.kind, entry.text, parent->spec, entry.name);
                child->setData(entry.aside, CatalogNode::AsideRole);
                if (entry.icon)
                    child->setIcon(iconCalled(entry.icon));
                parent->appendRow(child);
            }
            parent->removeRow(0);
            emit loaded(parent->index());
        });
}

void CatalogModel::reload(const QModelIndex& index)
{
    if (CatalogNode* stale = node(index)) {
        stale->loaded = false;
        load(index);
    }
}

void CatalogModel::loadSchemas(const QModelIndex& parent)
{
    for (int row = 0; row < rowCount(parent); ++row) {
        const QModelIndex child = index(row, 0, parent);
        if (node(child)->kind == CatalogNode::Schema)
            load(child);
        else if (node(child)->kind < CatalogNode::Schema)
            loadSchemas(child);
    }
}

CatalogFilter::CatalogFilter(QObject* parent) : QSortFilterProxyModel(parent)
{
    setRecursiveFilteringEnabled(true);
    setFilterCaseSensitivity(Qt::CaseInsensitive);
}

bool CatalogFilter::filterAcceptsRow(int row, const QModelIndex& parent) const
{
    if (!parent.isValid())
        return true;
    // A connection that is not open yet keeps its one child, so that it can still be opened.
    const QModelIndex index = sourceModel()->index(row, 0, parent);
    if (!parent.parent().isValid() && index.data(CatalogNode::KindRole) == int(CatalogNode::Message))
        return true;
    for (QModelIndex above = index; above.isValid(); above = above.parent()) {
        if (above.data().toString().contains(filterRegularExpression()))
            return true;
    }
    return false;
}

} // namespace mergedesk

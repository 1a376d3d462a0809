#pragma once

#include "connections/connections.h"

#include <QSortFilterProxyModel>
#include <QStandardItemModel>

namespace mergedesk {

/// A node of the tree: a connection, or something on it.
class CatalogNode : public QStandardItem {
public:
    enum Kind : std::uint8_t { Server, Database, Schema, Table, Column, Message };
    enum Role : std::uint16_t { KindRole = Qt::UserRole + 1, AsideRole, ProductionRole };

    CatalogNode(Kind kind, const QString& text, ConnectionSpec spec, TableName name);

    const Kind kind;
    const ConnectionSpec spec;
    /// The database, schema and table name, as far down as this node goes.
    const TableName name;
    /// The connection is defined by an open job, and is not saved.
    bool ofJob = false;
    bool loaded = false;
    Request request;
};

/// Connections, databases, schemas, tables and columns. Nothing is asked of a server until load() is called.
class CatalogModel : public QStandardItemModel {
    Q_OBJECT
public:
    explicit CatalogModel(Connections& connections, QObject* parent = nullptr);

    /// Lists the open jobs' connections after the saved ones, omitting duplicates.
    void setJobConnections(const std::vector<ConnectionSpec>& specs);
    CatalogNode* node(const QModelIndex& index) const { return static_cast<CatalogNode*>(itemFromIndex(index)); }
    void load(const QModelIndex& index);
    void reload(const QModelIndex& index);
    /// Lists the tables of every schema in sight, so that a filter can find them.
    void loadSchemas(const QModelIndex& parent = {});

signals:
    void loaded(const QModelIndex& index);

private:
    void showConnections();

    Connections& m_connections;
    std::vector<ConnectionSpec> m_jobConnections;
};

/// Filters the tree to the matching nodes, their ancestors and descendants, and all connections.
class CatalogFilter : public QSortFilterProxyModel {
    Q_OBJECT
public:
    explicit CatalogFilter(QObject* parent = nullptr);

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
};

} // namespace mergedesk

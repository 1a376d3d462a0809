#pragma once

#include "document/job_document.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace mergedesk {

class NameBox;

/// A table on a connection, or as much of that as has been chosen.
struct Place {
    QString connection;
    TableName table;

    bool operator==(const Place&) const = default;
};

/// The `connection` and `table` of a source, a target or a lookup.
template <typename T>
Binding<Place> asPlace(const Binding<T>& binding)
{
    return binding.template as<Place>(
        [](const T& value) {
            return Place{value.connection, value.table};
        },
        [](T& value, const Place& place) {
            value.connection = place.connection;
            value.table = place.table;
        });
}

/// A connection, then its database, schema and table, each listed by the server once the one before is chosen.
class TablePicker : public QWidget {
    Q_OBJECT
public:
    enum Depth : std::uint8_t { ConnectionOnly, DownToSchema, DownToTable };

    /// `none` is the choice of no connection, such as "File".
    TablePicker(const QString& name, const QString& label, JobDocument& document, Binding<Place> place,
                QString none = {});

    void setDepth(Depth depth);
    void refresh();
    /// Asks the server for its lists again.
    void reload();

signals:
    void edited();

private:
    struct Lists {
        QStringList databases;
        QStringList schemas;
        QStringList tables;
        /// The tables that others inherit from.
        QStringList parents;
    };

    static Lists listsOf(Connection& connection, const TableName& within);
    void choose(const Place& place);
    void showConnections(const QString& chosen);
    void list(const std::optional<ConnectionSpec>& spec, const TableName& within);
    void showLists();

    JobDocument& m_document;
    Binding<Place> m_place;
    QString m_label;
    QString m_none;
    Depth m_depth = DownToTable;
    QComboBox* m_connection;
    NameBox* m_database;
    NameBox* m_schema;
    NameBox* m_table;
    QCheckBox* m_only;
    QLabel* m_production;
    QLabel* m_readOnly;
    std::optional<std::pair<ConnectionSpec, TableName>> m_listed;
    Lists m_lists;
    QString m_error;
    Request m_request;
};

} // namespace mergedesk

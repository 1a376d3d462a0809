#pragma once

#include "document/step_inspector.h"

#include <QAbstractTableModel>

namespace mergedesk {

/// A row for each of the target's columns, with what fills it. An edit lists only that column in the job; the others
/// go on being paired by name.
class MappingModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Section : std::uint8_t { Key, Target, Type, Source, Example, Insert, Update, SectionCount };

    explicit MappingModel(StepInspector& inspector, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// The Source column takes a field's name; an empty name unmaps the column.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    bool isMapped(int row) const { return rowAt(row).mapping.has_value(); }
    /// For an unmapped column, a mapping that has only its target.
    ColumnMapping mapping(int row) const;
    void setMapping(int row, const ColumnMapping& mapping);
    void unmap(int row);
    /// Makes two rows of one: a value to insert, and another to update.
    void split(int row);
    /// Drops every listed column, so that all are paired by name again.
    void reset();

private:
    struct Row {
        QString target;
        /// None where the job lists a column that the table lacks.
        std::optional<Column> column;
        std::optional<ColumnMapping> mapping;
        /// Its place in the step's `columns`, or -1.
        int listed = -1;
        /// The source field that it takes, or -1.
        int field = -1;
        bool key = false;
        QStringList problems;
    };

    const Row& rowAt(int row) const { return m_rows[std::size_t(row)]; }
    std::vector<Row> readRows() const;
    void update();
    void setKey(const QString& column, bool key);
    QVariant sourceData(const Row& row, int role) const;
    QVariant exampleData(const Row& row, int role) const;

    StepInspector& m_inspector;
    std::vector<Row> m_rows;
};

} // namespace mergedesk

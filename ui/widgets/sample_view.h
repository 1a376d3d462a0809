#pragma once

#include "services/inspect.h"

#include <QAbstractTableModel>
#include <QStackedWidget>

namespace mergedesk {

class EmptyState;
class Grid;
struct FixButton;

/// The first rows of a source or a table.
class SampleModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Returns false if it shows that sample already.
    bool setSample(const std::shared_ptr<const Sample>& sample);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Sample> m_sample;
};

/// A sample's rows in a grid, or the reason why there are none.
class SampleView : public QStackedWidget {
    Q_OBJECT
public:
    explicit SampleView(const QString& name);

    void showSample(const std::shared_ptr<const Sample>& sample);
    void say(const QString& title, const QString& text, const FixButton& remedy);

private:
    SampleModel* m_model;
    Grid* m_grid;
    EmptyState* m_empty;
};

} // namespace mergedesk

#include "widgets/sample_view.h"

#include "widgets/banner.h"
#include "widgets/grid.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QHeaderView>

namespace mergedesk {

bool SampleModel::setSample(const std::shared_ptr<const Sample>& sample)
{
    if (sample == m_sample)
        return false;
    beginResetModel();
    m_sample = sample;
    endResetModel();
    return true;
}

int SampleModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_sample ? 0 : int(m_sample->batch.rows.rows());
}

int SampleModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_sample ? 0 : int(m_sample->fields.size());
}

QVariant SampleModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto row = std::size_t(index.row());
    for (const Fault& fault : m_sample->batch.faults) {
        if (fault.row != row || (fault.field >= 0 && fault.field != index.column()))
            continue;
        if (role == Qt::BackgroundRole)
            return tint(colors().red);
        if (role == Qt::ToolTipRole)
            return plainTip(fault.diagnostic.message());
    }
    const auto field = std::size_t(index.column());
    return cellData(m_sample->batch.rows.at(row, field), role, m_sample->fields[field].type.isNumber());
}

QVariant SampleModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const auto place = std::size_t(section);
    if (orientation == Qt::Horizontal) {
        if (section >= columnCount())
            return {};
        const Field& field = m_sample->fields[place];
        if (role == Qt::TextAlignmentRole)
            return int(Qt::AlignVCenter | (field.type.isNumber() ? Qt::AlignRight : Qt::AlignLeft));
        if (role == Qt::ToolTipRole)
            return plainTip(field.type.sql);
        return role == Qt::DisplayRole ? field.name : QVariant();
    }
    if (role != Qt::DisplayRole || section >= rowCount())
        return {};
    const SourceBatch& batch = m_sample->batch;
    const QString number = QString::number(batch.lines.empty() ? section + 1 : batch.lines[place]);
    return std::ranges::count(batch.faults, place, &Fault::row) > 0 ? "✕ " + number : number;
}

SampleView::SampleView(const QString& name)
    : m_model(new SampleModel(this)), m_grid(new Grid(name)), m_empty(new EmptyState(name + "Message"))
{
    m_grid->setModel(m_model);
    m_grid->setAccessibleName(tr("First rows"));
    m_grid->verticalHeader()->show();
    m_grid->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addWidget(m_empty);
    addWidget(m_grid);
}

void SampleView::showSample(const std::shared_ptr<const Sample>& sample)
{
    if (m_model->setSample(sample))
        m_grid->fitColumns();
    setCurrentWidget(m_grid);
}

void SampleView::say(const QString& title, const QString& text, const FixButton& remedy)
{
    m_model->setSample(nullptr);
    m_empty->say(title, text, remedy);
    setCurrentWidget(m_empty);
}

} // namespace mergedesk

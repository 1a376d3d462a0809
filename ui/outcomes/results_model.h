#pragma once

#include "results/row_search.h"
#include "work/worker.h"

#include <QAbstractTableModel>
#include <QIcon>
#include <QItemSelection>

#include <map>

namespace mergedesk {

class JobRunner;
struct Review;

/// One step's rows, read from disk a page at a time as they are looked at. Only a few pages are kept.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Section : std::uint8_t { TickSection, OutcomeSection, RowSection, DetailsSection, FirstValueSection };

    using QAbstractTableModel::QAbstractTableModel;
    ~ResultsModel() override;

    /// The model is empty until loaded() says that the first page is there.
    void show(std::shared_ptr<const StepResults> results, const RowQuery& query);
    bool isLoading() const { return m_opening.pending(); }
    /// The runner keeps what is ticked and mended here.
    void setRunner(JobRunner& runner);
    /// Null unless the rows can be ticked and mended.
    const Review* review() const;
    /// Null until its page has been read, which this starts.
    const ResultRow* rowAt(int row) const;
    /// Null for the sections before the values.
    const ResultColumn* columnAt(int section) const;
    /// The first value that made the row fail, if one did.
    QModelIndex blamedCell(int place) const;

    /// Ticks out, or in, the rows at these positions; without any, all that the query finds.
    void leaveOut(const std::optional<QItemSelection>& selection, bool out);
    void mend(const QModelIndex& index, const Value& value);
    /// Reads the cells, and gives their text to copied().
    void copy(const QItemSelection& selection, CopyFormat format);

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void loaded();
    void failed(const QString& error);
    void copied(const QString& text);

private:
    struct Page {
        std::vector<ResultRow> rows;
        Request request;
    };

    using Ids = std::shared_ptr<const std::vector<std::int64_t>>;

    /// For the worker: gives the ids of the rows that are selected, or else shown.
    std::function<std::vector<std::int64_t>()> idsOf(const std::optional<QItemSelection>& selection) const;
    bool isLeftOut(const ResultRow& row) const;
    bool isTickable(const ResultRow& row) const;
    void fetch(int page);
    /// The row's outcome and key, for its heading.
    QString keyOf(int place) const;
    /// Why the row failed or was skipped, or which of its columns change.
    QString detailsOf(const ResultRow& row) const;
    /// An edited value that the row has not been checked with yet, or null.
    const Value* pendingEdit(const ResultRow& row, int field) const;
    QVariant valueData(const ResultRow& row, std::size_t place, int role) const;

    std::shared_ptr<const StepResults> m_results;
    RowQuery m_query;
    /// Null for a plain query.
    Ids m_ids;
    JobRunner* m_runner = nullptr;
    /// The result's own, then the source fields that they do not show.
    std::vector<ResultColumn> m_columns;
    int m_rowCount = 0;
    QIcon m_keyIcon{QStringLiteral(":/icons/key.svg")};
    std::map<int, Page> m_pages;
    Request m_opening;
    Worker m_worker;
};

} // namespace mergedesk

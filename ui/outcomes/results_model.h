#pragma once

#include "outcomes/outcome_looks.h"
#include "outcomes/page_cache.h"
#include "results/row_search.h"

#include <QAbstractTableModel>
#include <QIcon>
#include <QItemSelection>

namespace mergedesk {

class ReviewState;
struct Review;

/// One step's rows as a table. They stay on disk until they are in view.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Section : std::uint8_t { CheckboxSection, OutcomeSection, RowSection, DetailsSection, FirstValueSection };

    explicit ResultsModel(QObject* parent = nullptr);

    /// The model is empty until loaded() says that the first page is there.
    void show(std::shared_ptr<const StepResults> results, const RowQuery& query, Tense tense);
    bool isLoading() const { return m_opening.pending(); }
    /// Where exclusions and edits are kept. It must outlive the model.
    void setReview(ReviewState& review);
    /// Null unless rows can be excluded and values edited.
    const Review* review() const;
    /// Null until its page has been read, which this starts.
    const ResultRow* rowAt(int row) const { return m_pages.fetch(row); }
    /// Null for the sections before the values.
    const ResultColumn* columnAt(int section) const;
    /// The first value that made the row fail, if one did.
    QModelIndex failedCell(int place) const;

    /// Excludes or includes the selected rows, or without a selection, all rows that the query finds.
    void setExcluded(const std::optional<QItemSelection>& selection, bool excluded);
    void editValue(const QModelIndex& index, const Value& value);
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
    using Ids = std::shared_ptr<const std::vector<std::int64_t>>;

    /// A function for the worker that returns the ids of the selected rows, or without a selection, of all shown rows.
    std::function<std::vector<std::int64_t>()> idsOf(const std::optional<QItemSelection>& selection) const;
    bool isExcluded(const ResultRow& row) const;
    bool hasCheckbox(const ResultRow& row) const;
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
    Tense m_tense = Tense::Planned;
    ReviewState* m_review = nullptr;
    /// The target columns, then the source fields that no target column shows.
    std::vector<ResultColumn> m_columns;
    int m_rowCount = 0;
    QIcon m_keyIcon{QStringLiteral(":/icons/key.svg")};
    Worker m_worker;
    Request m_opening;
    /// Qt asks for data through const functions, which must be able to start a read.
    mutable PageCache m_pages{m_worker};
};

} // namespace mergedesk

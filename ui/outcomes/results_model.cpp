#include "outcomes/results_model.h"

#include "document/review_state.h"
#include "system/language.h"
#include "widgets/grid.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

namespace mergedesk {

namespace {

/// A view keeps its height in pixels in an int, which more rows would overflow. An export still has every row.
constexpr std::int64_t mostShownRows = 50'000'000;

/// Excluding a row with any other outcome would change nothing.
const OutcomeSet excludableOutcomes{Outcome::Inserted, Outcome::Updated, Outcome::Deleted, Outcome::Failed};
/// QLineEdit truncates longer text.
constexpr std::size_t mostEditedBytes = 32'000;

std::vector<ResultRow> pageOfRows(const StepResults& results, OutcomeSet outcomes, const std::vector<std::int64_t>* ids,
                                  int first)
{
    if (!ids)
        return results.page(outcomes, first, PageCache::pageRows);
    std::vector<ResultRow> rows;
    for (auto place = std::size_t(first); place < ids->size() && rows.size() < PageCache::pageRows; ++place)
        rows.push_back(results.entry((*ids)[place]));
    return rows;
}

} // namespace

ResultsModel::ResultsModel(QObject* parent) : QAbstractTableModel(parent)
{
    connect(&m_pages, &PageCache::failed, this, &ResultsModel::failed);
    connect(&m_pages, &PageCache::loaded, this, [this](int first) {
        const int last = std::min(first + PageCache::pageRows, m_rowCount) - 1;
        emit dataChanged(index(first, 0), index(last, columnCount() - 1));
        emit headerDataChanged(Qt::Vertical, first, last);
    });
}

void ResultsModel::show(std::shared_ptr<const StepResults> results, const RowQuery& query, Tense tense)
{
    if (results == m_results && query == m_query && tense == m_tense)
        return;
    beginResetModel();
    m_opening.drop();
    m_pages.reset();
    m_rowCount = 0;
    m_query = query;
    m_tense = tense;
    m_ids.reset();
    m_results = std::move(results);
    m_columns = m_results ? shownColumns(*m_results) : std::vector<ResultColumn>();
    endResetModel();
    if (!m_results)
        return;
    struct Start {
        Ids ids;
        std::int64_t count = 0;
        std::vector<ResultRow> rows;
    };
    m_opening.start(
        m_worker,
        [rows = m_results, query](Canceller& canceller) {
            Ids ids;
            if (!query.isPlain())
                ids = std::make_shared<const std::vector<std::int64_t>>(
                    findRows(*rows, query, [&] { return canceller.cancelled(); }));
            return Start{ids, ids ? std::int64_t(ids->size()) : rows->count(query.outcomes),
                         pageOfRows(*rows, query.outcomes, ids.get(), 0)};
        },
        [this](const Answer<Start>& answer) {
            if (!answer.value)
                return emit failed(answer.error);
            beginResetModel();
            m_rowCount = int(std::min(answer.value->count, mostShownRows));
            m_ids = answer.value->ids;
            const auto read = [rows = m_results, outcomes = m_query.outcomes, ids = m_ids](int first) {
                return pageOfRows(*rows, outcomes, ids.get(), first);
            };
            m_pages.reset(read, answer.value->rows);
            endResetModel();
            emit loaded();
        });
}

int ResultsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int ResultsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FirstValueSection + int(m_columns.size());
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole ? keyOf(section) : QVariant();
    if (section >= columnCount())
        return {};
    if (section < FirstValueSection)
        return role == Qt::DisplayRole ? QStringList{tr("Run"), tr("Outcome"), tr("Row"), tr("Details")}.value(section)
                                       : QVariant();
    const auto place = std::size_t(section - FirstValueSection);
    const ResultColumn& column = m_columns[place];
    const bool sourceOnly = place >= m_results->columns().size() && !m_results->columns().empty();
    switch (role) {
    case Qt::DisplayRole:
        return sourceOnly ? tr("%1 (source)").arg(column.name) : column.name;
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (column.type.isNumber() ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::DecorationRole:
        return column.key ? m_keyIcon : QVariant();
    case Qt::ToolTipRole:
        return plainTip(column.type.sql);
    default:
        return {};
    }
}

QString ResultsModel::keyOf(int place) const
{
    // The header asks about rows that are out of view too, so do not fetch them.
    const ResultRow* row = m_pages.find(place);
    if (!row)
        return {};
    QStringList values;
    for (int column = 0; column < int(m_columns.size()); ++column) {
        if (m_columns[std::size_t(column)].key)
            values << cellText(shownCell(*row, m_columns[std::size_t(column)], column));
    }
    return outcomeSymbol(row->outcome) + u' ' + (values.isEmpty() ? QString::number(row->row) : values.join(", "));
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const
{
    const ResultRow* row = index.isValid() ? rowAt(index.row()) : nullptr;
    if (!row)
        return {};
    const QColor color = outcomeColor(row->outcome);
    if (index.column() >= FirstValueSection) {
        if (QVariant value = valueData(*row, std::size_t(index.column() - FirstValueSection), role); value.isValid())
            return value;
    }
    if (role == Qt::FontRole && isExcluded(*row)) {
        QFont struck;
        struck.setStrikeOut(row->outcome != Outcome::Skipped);
        return struck;
    }
    if (role == Qt::BackgroundRole)
        return isExcluded(*row) || color == colors().muted ? QVariant() : outcomeTint(row->outcome, 0.07);
    switch (index.column()) {
    case CheckboxSection:
        if (role == Qt::AccessibleTextRole && hasCheckbox(*row))
            return isExcluded(*row) ? tr("Excluded") : tr("Included");
        return role == Qt::CheckStateRole && hasCheckbox(*row) ? int(isExcluded(*row) ? Qt::Unchecked : Qt::Checked)
                                                               : QVariant();
    case OutcomeSection:
        return role == Qt::DisplayRole      ? outcomeLabel(row->outcome, m_tense)
               : role == Qt::ForegroundRole ? color
                                            : QVariant();
    case RowSection:
        if (role == Qt::ToolTipRole && row->line > 0)
            return tr("Line %1").arg(row->line);
        if (role == AsideRole && row->outcome == Outcome::Failed && row->line > 0 && row->line != row->row)
            return tr("line %1").arg(row->line);
        return role == Qt::DisplayRole && row->row > 0 ? QString::number(row->row) : QVariant();
    case DetailsSection:
        if (role == Qt::ForegroundRole)
            return row->outcome == Outcome::Failed ? color : colors().muted;
        return role == Qt::DisplayRole   ? detailsOf(*row)
               : role == Qt::ToolTipRole ? plainTip(detailsOf(*row))
                                         : QVariant();
    default:
        return {};
    }
}

QString ResultsModel::detailsOf(const ResultRow& row) const
{
    if (const QString reason = row.reason(); !reason.isEmpty())
        return reason;
    if (row.row == 0)
        return tr("Not in the source");
    QStringList changed;
    for (std::size_t place = 0; place < m_columns.size(); ++place) {
        if (changes(row, m_columns[place], int(place)))
            changed << m_columns[place].name;
    }
    return row.several.rows > 0
               ? tr("%1 (one of %2 target rows is shown)").arg(changed.join(", "), numberText(row.several.rows))
               : changed.join(", ");
}

const Value* ResultsModel::pendingEdit(const ResultRow& row, int field) const
{
    const Review* edits = review();
    if (!edits)
        return nullptr;
    const auto edit = edits->edits.find({row.id, field});
    return edit == edits->edits.end() || edit->second == cellIn(row.original, field).value() ? nullptr : &edit->second;
}

QVariant ResultsModel::valueData(const ResultRow& row, std::size_t place, int role) const
{
    const ResultColumn& column = m_columns[place];
    const Cell before = cellIn(row.before, int(place));
    const Cell after = cellIn(row.after, int(place));
    const Cell shown = shownCell(row, column, int(place));
    const Cell original = cellIn(row.original, column.field);
    if (const Value* edit = pendingEdit(row, column.field)) {
        const Value& value = *edit;
        const std::string text = value.value_or(QString()).toStdString();
        if (role == Qt::EditRole)
            return value.value_or(QString());
        if (role == BeforeRole)
            return cellText(original);
        return role == Qt::BackgroundRole
                   ? tint(colors().accent, 0.22)
                   : cellData({text, value ? Cell::Given : Cell::Null}, role, column.type.isNumber());
    }
    if (role == Qt::EditRole)
        return toQString(original.text);
    if (shown.state == Cell::Absent && !row.after.empty() && place < row.after.width())
        return remarkData(tr("from the server"), role);

    const bool changed = changes(row, column, int(place));
    if (role == Qt::BackgroundRole)
        return (changed && !isExcluded(row)) || (row.outcome == Outcome::Failed && row.concerns(column.name))
                   ? outcomeTint(row.outcome, 0.22)
                   : QVariant();
    if (role == BeforeRole)
        return changed ? cellText(before) : QVariant();
    if (role == Qt::ToolTipRole && changed)
        return plainTip(
            tr("Before: %1\nAfter: %2").arg(before.value().value_or("NULL"), after.value().value_or("NULL")));
    return cellData(shown, role, column.type.isNumber());
}

void ResultsModel::setReview(ReviewState& review)
{
    m_review = &review;
    connect(&review, &ReviewState::edited, this, [this] {
        if (m_rowCount > 0)
            emit dataChanged(index(0, 0), index(m_rowCount - 1, columnCount() - 1));
    });
}

const Review* ResultsModel::review() const
{
    return m_review ? m_review->of(m_results.get()) : nullptr;
}

const ResultColumn* ResultsModel::columnAt(int section) const
{
    return section < FirstValueSection ? nullptr : &m_columns.at(std::size_t(section - FirstValueSection));
}

QModelIndex ResultsModel::failedCell(int place) const
{
    const ResultRow* row = rowAt(place);
    const auto cause = std::ranges::find_if(m_columns, [&](const ResultColumn& column) {
        return row && row->outcome == Outcome::Failed && row->concerns(column.name);
    });
    return cause == m_columns.end() ? QModelIndex() : index(place, FirstValueSection + int(cause - m_columns.begin()));
}

bool ResultsModel::isExcluded(const ResultRow& row) const
{
    return review() && review()->excluded.contains(row.id);
}

bool ResultsModel::hasCheckbox(const ResultRow& row) const
{
    return review() && (excludableOutcomes.has(row.outcome) || m_results->excluded().contains(row.id));
}

Qt::ItemFlags ResultsModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags flags = QAbstractTableModel::flags(index);
    // A selection asks about all of its rows, so do not fetch them.
    const ResultRow* row = index.isValid() && review() ? m_pages.find(index.row()) : nullptr;
    if (!row)
        return flags;
    const ResultColumn* column = columnAt(index.column());
    flags.setFlag(Qt::ItemIsUserCheckable, index.column() == CheckboxSection && hasCheckbox(*row));
    flags.setFlag(Qt::ItemIsEditable, column && column->field >= 0 && row->row > 0 && row->outcome == Outcome::Failed &&
                                          cellIn(row->original, column->field).text.size() <= mostEditedBytes);
    return flags;
}

bool ResultsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole && flags(index).testFlag(Qt::ItemIsUserCheckable))
        m_review->setExcluded(m_results.get(), {rowAt(index.row())->id}, value.toInt() != Qt::Checked);
    else if (role == Qt::EditRole && value.toString() != index.data(Qt::EditRole).toString())
        editValue(index, value.toString());
    else
        return false;
    return true;
}

void ResultsModel::editValue(const QModelIndex& index, const Value& value)
{
    if (flags(index).testFlag(Qt::ItemIsEditable))
        m_review->editValue(m_results.get(), rowAt(index.row())->id, columnAt(index.column())->field, value);
}

std::function<std::vector<std::int64_t>()> ResultsModel::idsOf(const std::optional<QItemSelection>& selection) const
{
    std::vector<std::pair<int, int>> spans;
    for (const QItemSelectionRange& range : selection.value_or(QItemSelection()))
        spans.emplace_back(range.top(), range.bottom());
    std::ranges::sort(spans);
    return [rows = m_results, outcomes = m_query.outcomes, found = m_ids, spans, all = !selection] {
        std::vector<std::int64_t> shown = found ? *found : rows->ids(outcomes);
        if (all)
            return shown;
        std::vector<std::int64_t> ids;
        int next = 0;
        for (const auto& [top, bottom] : spans) {
            for (next = std::max(next, top); next <= bottom; ++next)
                ids.push_back(shown.at(std::size_t(next)));
        }
        return ids;
    };
}

void ResultsModel::setExcluded(const std::optional<QItemSelection>& selection, bool excluded)
{
    if (!review() || isLoading())
        return;
    m_worker.ask(
        this,
        [rows = m_results, chosen = idsOf(selection)] {
            std::vector<std::int64_t> excludable = rows->ids(excludableOutcomes);
            std::ranges::sort(excludable);
            std::vector<std::int64_t> ids = chosen();
            std::erase_if(ids, [&](std::int64_t id) {
                return !std::ranges::binary_search(excludable, id) && !rows->excluded().contains(id);
            });
            std::ranges::sort(ids);
            return ids;
        },
        [this, rows = m_results, excluded](const Answer<std::vector<std::int64_t>>& answer) {
            if (!answer.value)
                return emit failed(answer.error);
            m_review->setExcluded(rows.get(), *answer.value, excluded);
        });
}

void ResultsModel::copy(const QItemSelection& selection, CopyFormat format)
{
    std::set<int> sections;
    for (const QItemSelectionRange& range : selection) {
        for (int section = std::max<int>(range.left(), OutcomeSection); section <= range.right(); ++section)
            sections.insert(section);
    }
    if (sections.empty())
        return;
    std::vector<Field> fields;
    fields.reserve(sections.size());
    for (const int section : sections)
        fields.push_back({.name = headerData(section, Qt::Horizontal, Qt::DisplayRole).toString()});
    m_worker.ask(
        this,
        [rows = m_results, columns = m_columns, chosen = idsOf(selection), sections, fields, format] {
            Batch cells(sections.size());
            for (const std::int64_t id : chosen()) {
                const ResultRow row = rows->entry(id);
                for (const int section : sections) {
                    if (const int place = section - FirstValueSection; place >= 0)
                        cells.add(shownCell(row, columns[std::size_t(place)], place));
                    else if (section == RowSection)
                        cells.addValue(row.row > 0 ? Value(QString::number(row.row)) : std::nullopt);
                    else
                        cells.addValue(section == OutcomeSection ? QString(outcomeKey(row.outcome)) : row.reason());
                }
            }
            return copiedText(fields, cells, format);
        },
        [this](const Answer<QString>& answer) {
            if (!answer.value)
                return emit failed(answer.error);
            emit copied(*answer.value);
        });
}

} // namespace mergedesk

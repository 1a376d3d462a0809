#include "results/row_search.h"

#include "results/table_format.h"

#include <QBuffer>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace mergedesk {
namespace {

/// Faults have one cause if they agree in all but their text.
QString causeKey(const Diagnostic& fault)
{
    return (fault.columns +
            QStringList{errorKey(fault.code), fault.server.sqlState, QString::number(fault.server.number)})
        .join(QChar::Null);
}

bool hasCause(const ResultRow& row, const QString& cause)
{
    return std::ranges::any_of(row.diagnostics, [&](const Diagnostic& fault) { return causeKey(fault) == cause; });
}

void tallyCauses(const ResultRow& row, Tally& tally)
{
    std::set<QString> counted;
    for (const Diagnostic& fault : row.diagnostics) {
        const QString key = causeKey(fault);
        if (!counted.insert(key).second)
            continue;
        Tally::Cause& cause = tally.causes[key];
        if (++cause.rows == 1)
            cause.example = fault;
        cause.textsDiffer = cause.textsDiffer || fault.text != cause.example.text;
    }
}

bool rowMentions(const ResultRow& row, const QString& text)
{
    for (const Batch* cells : {&row.original, &row.before, &row.after}) {
        for (std::size_t column = 0; column < cells->cells(); ++column) {
            if (toQString(cells->at(0, column).text).contains(text, Qt::CaseInsensitive))
                return true;
        }
    }
    return row.reason().contains(text, Qt::CaseInsensitive);
}

struct RowSortKey {
    bool given = true;
    /// An approximate sort key. `text` decides between numbers that are equal as doubles.
    double size = 0;
    std::string text;
    std::int64_t id = 0;

    bool operator<(const RowSortKey& other) const
    {
        if (given != other.given || size != other.size)
            return std::tie(given, size) < std::tie(other.given, other.size);
        return size < 0 ? other.text < text : text < other.text;
    }
};

RowSortKey rowSortKey(const ResultRow& row, const RowQuery& query, const std::vector<ResultColumn>& columns)
{
    RowSortKey key{.id = row.id};
    if (query.order == RowQuery::ByOutcome) {
        key.size = int(row.outcome);
    } else if (query.order == RowQuery::ByReason) {
        key.text = row.reason().toStdString();
    } else if (query.order == RowQuery::ByValue) {
        const ResultColumn& column = columns.at(std::size_t(query.orderPlace));
        const Cell cell = shownCell(row, column, query.orderPlace);
        constexpr std::size_t comparedBytes = 200;
        const QString text = toQString(cell.text.substr(0, comparedBytes));
        const double size = column.type.isNumber() ? text.toDouble() : 0;
        key = {cell.given(), std::isnan(size) ? 0 : size, text.toCaseFolded().toStdString(), row.id};
    }
    return key;
}

QString markdownLine(const Batch& rows, std::size_t row)
{
    static const QRegularExpression markup(QStringLiteral(R"(([\\`*_\[\]<>|~&$]))"));
    static const QRegularExpression lineEnd(QStringLiteral("\r\n|[\r\n]"));
    QString line = QStringLiteral("|");
    for (std::size_t column = 0; column < rows.width(); ++column) {
        const Cell cell = rows.at(row, column);
        QString text = toQString(cell.text).replace(markup, QStringLiteral("\\\\1")).replace(lineEnd, "<br>");
        if (cell.state == Cell::Null)
            text = QStringLiteral("*NULL*");
        line += u' ' + text + " |";
    }
    return line + u'\n';
}

} // namespace

std::vector<ResultColumn> shownColumns(const StepResults& results)
{
    std::vector<ResultColumn> columns = results.columns();
    for (int field = 0; field < int(results.fields().size()); ++field) {
        const Field& extra = results.fields()[std::size_t(field)];
        if (std::ranges::count(results.columns(), field, &ResultColumn::field) == 0)
            columns.push_back({.name = extra.name, .type = extra.type, .field = field});
    }
    return columns;
}

Cell cellIn(const Batch& row, int column)
{
    const bool has = column >= 0 && !row.empty() && std::size_t(column) < row.width();
    return has ? row.at(0, std::size_t(column)) : Cell{{}, Cell::Absent};
}

bool changes(const ResultRow& row, const ResultColumn& column, int place)
{
    const Cell before = cellIn(row.before, place);
    const Cell after = cellIn(row.after, place);
    return column.updated && before.state != Cell::Absent && after.state != Cell::Absent &&
           (before.given() != after.given() || before.text != after.text);
}

Cell shownCell(const ResultRow& row, const ResultColumn& column, int place)
{
    const Cell before = cellIn(row.before, place);
    // A row that is updated keeps the columns that the update does not set, whatever the source has for them.
    if (before.state != Cell::Absent &&
        (row.after.empty() ? row.row == 0 || row.outcome == Outcome::Deleted : !column.updated))
        return before;
    if (row.after.empty() || std::size_t(place) >= row.after.width())
        return cellIn(row.original, column.field);
    const Cell after = cellIn(row.after, place);
    return after.state == Cell::Absent && column.field >= 0 ? before : after;
}

std::vector<std::int64_t> findRows(const StepResults& results, const RowQuery& query, const GivenUp& givenUp)
{
    OutcomeSet outcomes = query.outcomes;
    if (query.changed || query.cause) {
        const Outcome only = query.cause ? Outcome::Failed : Outcome::Updated;
        outcomes = outcomes.has(only) ? OutcomeSet{only} : OutcomeSet{};
    }
    std::vector<std::int64_t> ids = results.ids(outcomes);
    if (query.narrows() || query.order != RowQuery::ByRow) {
        const std::vector<ResultColumn> columns = shownColumns(results);
        std::vector<RowSortKey> keys;
        for (const std::int64_t id : ids) {
            if (givenUp())
                return {};
            const ResultRow row = results.entry(id);
            if ((!query.changed || changes(row, columns.at(std::size_t(*query.changed)), *query.changed)) &&
                (!query.cause || hasCause(row, *query.cause)) &&
                (query.search.isEmpty() || rowMentions(row, query.search)))
                keys.push_back(rowSortKey(row, query, columns));
        }
        if (query.order != RowQuery::ByRow)
            std::stable_sort(keys.begin(), keys.end());
        ids.resize(keys.size());
        std::ranges::transform(keys, ids.begin(), &RowSortKey::id);
    }
    if (query.descending)
        std::ranges::reverse(ids);
    return ids;
}

Tally tallyRows(const StepResults& results, const GivenUp& givenUp)
{
    Tally tally;
    for (const std::int64_t id : results.ids({Outcome::Updated, Outcome::Failed})) {
        if (givenUp())
            break;
        const ResultRow row = results.entry(id);
        if (row.outcome == Outcome::Failed) {
            tallyCauses(row, tally);
            continue;
        }
        for (int place = 0; place < std::ssize(results.columns()); ++place) {
            if (changes(row, results.columns()[std::size_t(place)], place))
                ++tally.changes[place];
        }
    }
    return tally;
}

QString copiedText(const std::vector<Field>& fields, const Batch& rows, CopyFormat format)
{
    if (format == CopyFormat::Markdown) {
        QString text =
            markdownLine(headerRow(fields), 0) + u'|' + QStringLiteral(" --- |").repeated(std::ssize(fields)) + u'\n';
        for (std::size_t row = 0; row < rows.rows(); ++row)
            text += markdownLine(rows, row);
        return text;
    }
    const bool range = format == CopyFormat::Range;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const auto csv = csvFormat(buffer, range ? std::vector<Field>() : fields, {.separator = range ? '\t' : ','});
    for (std::size_t row = 0; row < rows.rows(); ++row)
        csv->add(rows, row);
    constexpr qsizetype byteOrderMark = 3;
    return QString::fromUtf8(buffer.data().mid(byteOrderMark));
}

} // namespace mergedesk

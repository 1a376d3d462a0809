#include "outcomes/review_pane.h"

#include "outcomes/outcome_looks.h"
#include "outcomes/results_model.h"
#include "system/language.h"
#include "values/error.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QListWidget>
#include <QPlainTextEdit>

namespace mergedesk {

namespace {

enum SummaryRole : std::uint16_t { CauseRole = Qt::UserRole, PlaceRole };

/// Changes only white space, because a JSON parser would reformat the numbers.
QString withIndentation(const QString& json)
{
    constexpr qsizetype deepest = 20;
    QString text;
    qsizetype depth = 0;
    bool quoted = false;
    bool escaped = false;
    const auto newLine = [&] { text += u'\n' + QString(2 * std::clamp<qsizetype>(depth, 0, deepest), u' '); };
    for (const QChar letter : json) {
        if (quoted || letter == u'"') {
            text += letter;
            quoted = escaped || (letter == u'"') != quoted;
            escaped = !escaped && letter == u'\\';
        } else if (letter == u'}' || letter == u']') {
            --depth;
            newLine();
            text += letter;
        } else if (!letter.isSpace()) {
            text += letter;
            depth += letter == u'{' || letter == u'[' ? 1 : 0;
            if (letter == u'{' || letter == u'[' || letter == u',')
                newLine();
            else if (letter == u':')
                text += u' ';
        }
    }
    return text;
}

QString wholeValue(Cell cell, Kind kind)
{
    if (!cell.given())
        return cell.state == Cell::Null ? QStringLiteral("NULL") : QString();
    constexpr std::size_t mostBytes = 100'000;
    QString text = toQString(cell.text.substr(0, mostBytes));
    if (kind == Kind::Json)
        text = withIndentation(text);
    else if (kind == Kind::Binary && text.startsWith(u"\\x"))
        text = QString::fromLatin1(QByteArray::fromHex(text.mid(2).toLatin1()).toHex(' '));
    return cell.text.size() > mostBytes ? text + "\n" + Tr::tr("… Copy the cell to get the rest.") : text;
}

} // namespace

ReviewPane::ReviewPane() : m_summary(new QListWidget), m_value(new QPlainTextEdit)
{
    m_summary->setObjectName("summary");
    m_summary->setAccessibleName(tr("Failures by cause and changes by column"));
    m_summary->setProperty("side", true);
    m_summary->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_summary->setWordWrap(true);
    m_summary->setResizeMode(QListView::Adjust);
    m_value->setObjectName("value");
    m_value->setAccessibleName(tr("The whole value"));
    m_value->setReadOnly(true);
    m_value->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_value->setFont(codeFont());
    m_value->setPlaceholderText(tr("Choose a cell to see all of it."));
    addTab(m_summary, tr("Summary"));
    addTab(m_value, tr("Value"));
    connect(m_summary, &QListWidget::itemSelectionChanged, this, [this] {
        if (const QListWidgetItem* item = m_summary->selectedItems().value(0))
            emit chosen(item->data(CauseRole).isValid() ? Outcome::Failed : Outcome::Updated);
    });
}

void ReviewPane::showResults(const std::shared_ptr<const StepResults>& results)
{
    if (std::exchange(m_results, results.get()) == results.get())
        return;
    clearChoice();
    m_summary->clear();
    m_counting.drop();
    if (!results)
        return;
    m_counting.start(
        m_worker,
        [results](Canceller& canceller) { return tallyRows(*results, [&] { return canceller.cancelled(); }); },
        [this, columns = results->columns()](const Answer<Tally>& answer) {
            if (answer.value)
                showTally(*answer.value, columns);
        });
}

void ReviewPane::showTally(const Tally& tally, const std::vector<ResultColumn>& columns)
{
    const auto heading = [this](const QString& text) {
        auto* item = new QListWidgetItem(text, m_summary);
        QFont bold = font();
        bold.setBold(true);
        item->setFont(bold);
        item->setFlags(Qt::ItemIsEnabled);
    };
    const auto list = [&](const QString& title, const auto& counts, Outcome outcome, int role, const auto& name) {
        // A wide table can have thousands of columns, each with several causes.
        constexpr std::size_t mostLines = 500;
        std::vector<std::pair<std::int64_t, QVariant>> lines;
        lines.reserve(counts.size());
        for (const auto& [key, count] : counts)
            lines.emplace_back(count, key);
        std::ranges::stable_sort(lines, [](const auto& one, const auto& other) { return one.first > other.first; });
        if (!lines.empty())
            heading(lines.size() > mostLines ? tr("%1 (the %2 commonest)").arg(title, QString::number(mostLines))
                                             : title);
        lines.resize(std::min(lines.size(), mostLines));
        for (const auto& [count, key] : lines) {
            const QString text = outcomeSymbol(outcome) + u' ' + numberText(count) + "  " + name(key);
            auto* item = new QListWidgetItem(text, m_summary);
            item->setData(role, key);
            item->setToolTip(plainTip(text));
        }
    };
    std::map<QString, std::int64_t> failures;
    for (const auto& [key, cause] : tally.causes)
        failures[key] = cause.rows;
    list(tr("Failures by cause"), failures, Outcome::Failed, CauseRole, [&](const QVariant& key) {
        const Tally::Cause& cause = tally.causes.at(key.toString());
        const QString message = cause.example.message().simplified();
        return cause.textsDiffer ? tr("Such as: %1").arg(message) : message;
    });
    list(tr("Changes by column"), tally.changes, Outcome::Updated, PlaceRole,
         [&](const QVariant& place) { return columns.at(place.toUInt()).name; });
    if (m_summary->count() == 0)
        (new QListWidgetItem(tr("No updated or failed rows."), m_summary))->setFlags(Qt::NoItemFlags);
}

void ReviewPane::narrow(RowQuery& query) const
{
    const QListWidgetItem* item = m_summary->selectedItems().value(0);
    if (item && item->data(CauseRole).isValid())
        query.cause = item->data(CauseRole).toString();
    else if (item)
        query.changed = item->data(PlaceRole).toInt();
}

void ReviewPane::clearChoice()
{
    m_summary->clearSelection();
}

void ReviewPane::openValue()
{
    setCurrentWidget(m_value);
}

void ReviewPane::showValue(const ResultsModel& model, const QModelIndex& index)
{
    const ResultRow* row = index.isValid() ? model.rowAt(index.row()) : nullptr;
    const ResultColumn* column = row ? model.columnAt(index.column()) : nullptr;
    QStringList parts;
    if (column) {
        const int place = index.column() - ResultsModel::FirstValueSection;
        const QString value = wholeValue(shownCell(*row, *column, place), column->type.kind);
        if (changes(*row, *column, place))
            parts << tr("Before:") + u'\n' + wholeValue(cellIn(row->before, place), column->type.kind)
                  << tr("After:") + u'\n' + value;
        else
            parts << value;
    }
    if (row && !row->reason().isEmpty() && (!column || row->concerns(column->name)))
        parts << row->reason();
    if (const QString text = parts.join("\n\n"); text != m_value->toPlainText())
        m_value->setPlainText(text);
}

} // namespace mergedesk

#include "outcomes/results_view.h"

#include "outcomes/counts_grid.h"
#include "outcomes/outcome_bar.h"
#include "outcomes/outcome_filter.h"
#include "outcomes/results_grid.h"
#include "outcomes/results_model.h"
#include "outcomes/review_pane.h"
#include "results/rows_export.h"
#include "run/job_files.h"
#include "sqlview/sql_edit.h"
#include "system/language.h"
#include "widgets/banner.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QSplitter>
#include <QStackedWidget>

namespace mergedesk {

namespace {

/// The run's errors and notices as SQL comments, followed by the step's statements.
QString messagesOf(const Report& report, const StepReport* step)
{
    QStringList remarks = report.notices;
    remarks.prepend(step ? step->error : QString());
    remarks.prepend(report.error);
    remarks << (step ? step->strategies : QStringList());
    for (const auto& [flag, count] : step ? step->flags : decltype(step->flags)())
        remarks << flag + ": " + numberText(count);
    remarks.removeAll(QString());
    remarks.removeDuplicates();
    QStringList parts;
    for (const QString& remark : std::as_const(remarks))
        parts << sqlComment(remark);
    if (step && step->statements.empty())
        parts << step->sql;
    for (const StatementResult& statement : step ? step->statements : std::vector<StatementResult>())
        parts << "-- " + Tr::tr("Rows: %1").arg(numberText(statement.rows)) + u'\n' + statement.sql;
    return parts.join("\n\n");
}

} // namespace

ResultsView::ResultsView(const JobDocument* document, JobRunner* runner)
    : m_document(document), m_runner(runner), m_steps(new CountsGrid("stepCounts", true)), m_filter(new OutcomeFilter),
      m_model(new ResultsModel(this)), m_grid(new ResultsGrid(*m_model)), m_messages(new SqlEdit),
      m_empty(new EmptyState("noResults")), m_pages(new QStackedWidget), m_search(new QLineEdit), m_bar(new OutcomeBar),
      m_pane(new ReviewPane)
{
    if (runner)
        m_model->setReview(runner->review());
    m_search->setObjectName("search");
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search the rows"));
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(130);
    QToolButton* more = iconButton("rowsMenu", "overflow-menu", tr("Copy or exclude rows"));
    more->setMenu(m_grid->menu());
    more->setPopupMode(QToolButton::InstantPopup);
    m_filterBar = barOf(
        {m_filter, m_search,
         iconButton("togglePane", "view-split-left-right", tr("Show or hide the summary and the value"),
                    [this] { togglePane(); }),
         iconButton("exportRows", "document-export", tr("Export the rows that are shown"), [this] { exportRows(); }),
         more});
    m_filterBar->layout()->setContentsMargins(6, 3, 6, 3);
    m_messages->setObjectName("messages");
    m_messages->setAccessibleName(tr("Messages"));
    for (QWidget* page : std::initializer_list<QWidget*>{m_empty, m_grid, m_messages})
        m_pages->addWidget(page);
    auto* body = new QSplitter;
    body->setHandleWidth(1);
    body->addWidget(m_steps);
    body->addWidget(m_pages);
    body->addWidget(m_pane);
    body->setStretchFactor(1, 1);
    body->setSizes({280, 760, 240});
    stackIn(this, {m_filterBar, m_bar, body})->setStretch(2, 1);
    setFocusProxy(m_grid);

    connect(m_filter, &OutcomeFilter::chosen, this, [this] {
        m_pane->clearChoice();
        showRows();
    });
    connect(m_pane, &ReviewPane::chosen, this, [this](Outcome outcome) {
        m_filter->choose(OutcomeSet{outcome});
        showRows();
    });
    connect(m_search, &QLineEdit::textChanged, this, &ResultsView::showRows);
    connect(m_grid, &ResultsGrid::orderChanged, this, &ResultsView::showRows);
    connect(m_grid, &ResultsGrid::valueAsked, this, [this] {
        if (!m_wantsPane)
            togglePane();
        m_pane->openValue();
    });
    const auto showValue = [this] { m_pane->showValue(*m_model, m_grid->currentIndex()); };
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, this, showValue);
    connect(m_model, &ResultsModel::dataChanged, this, showValue);
    connect(m_model, &ResultsModel::modelReset, this, showValue);
    connect(m_steps->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] { chooseRows(false); });
    connect(m_model, &ResultsModel::loaded, this, &ResultsView::fitGrid);
    connect(m_model, &ResultsModel::failed, this, [this](const QString& error) {
        m_empty->say(tr("The rows cannot be read"), error);
        m_pages->setCurrentWidget(m_empty);
    });
}

void ResultsView::addTool(QWidget* button)
{
    auto* row = static_cast<QHBoxLayout*>(m_filterBar->layout());
    row->insertWidget(row->indexOf(m_search) + 1, button);
}

void ResultsView::showProduction(bool production)
{
    setStyleProperty(m_filterBar, "production", production);
}

const Review* ResultsView::review() const
{
    return m_model->review();
}

void ResultsView::say(const QString& title, const QString& text)
{
    showReport(nullptr, 0);
    m_empty->say(title, text);
}

void ResultsView::showReport(const std::shared_ptr<const Report>& report, std::size_t step)
{
    const QSignalBlocker quiet(m_steps->selectionModel());
    m_report = report;
    m_steps->showReport(m_report ? *m_report : Report());
    m_steps->setVisible(m_report && m_report->steps.size() > 1);
    m_filterBar->setVisible(m_report != nullptr);
    if (m_report) {
        const auto& steps = m_report->steps;
        const auto first = std::ranges::find_if(
            steps, [](const StepReport& each) { return each.counts.failed > 0 || !each.error.isEmpty(); });
        m_steps->selectRow(int(first == steps.end() ? std::ptrdiff_t(step) : first - steps.begin()));
    }
    chooseRows(true);
}

void ResultsView::showStep(std::size_t step)
{
    m_steps->selectRow(int(step));
}

/// Picks the filter for the shown step. Unless `anew`, the user's filter is kept if the step has such rows to filter.
void ResultsView::chooseRows(bool anew)
{
    const StepReport* step = shownStep();
    if (step && step->output && step->counts.failed == 0)
        m_filter->chooseOutput();
    else if (!step || !step->rows)
        m_filter->choose(std::nullopt);
    else if (anew || m_filter->showsOutput() || !m_filter->outcomes())
        m_filter->choose(step->counts.failed > 0 && !m_report->error.isEmpty() ? OutcomeSet{Outcome::Failed}
                                                                               : OutcomeSet::all());
    showRows();
}

const StepReport* ResultsView::shownStep() const
{
    const auto row = std::size_t(std::max(0, m_steps->currentIndex().row()));
    return m_report && row < m_report->steps.size() ? &m_report->steps[row] : nullptr;
}

std::shared_ptr<const StepResults> ResultsView::shownRows() const
{
    const StepReport* step = shownStep();
    return !step ? nullptr : m_filter->showsOutput() ? step->output : step->rows;
}

void ResultsView::showRows()
{
    const StepReport* step = shownStep();
    const std::shared_ptr<const StepResults> rows = shownRows();
    const std::optional<OutcomeSet> outcomes = m_filter->outcomes();
    const Tense tense = m_report && m_report->dryRun ? Tense::Planned : Tense::Past;
    m_pane->showResults(rows);
    m_pane->setVisible(m_wantsPane && rows && outcomes);
    m_bar->setCounts(step ? step->counts : Counts(), tense);
    m_query = {.outcomes = outcomes.value_or(OutcomeSet::all()), .search = m_search->text()};
    m_pane->narrow(m_query);
    m_grid->order(m_query, rows.get());
    m_model->show(outcomes ? rows : nullptr, m_query, tense);
    if (!m_report)
        return m_pages->setCurrentWidget(m_empty);
    m_filter->setCounts(step ? *step : StepReport(), m_report->notices.size(), tense);
    if (!outcomes) {
        m_messages->setSql(messagesOf(*m_report, step));
        return m_pages->setCurrentWidget(m_messages);
    }
    m_empty->say({}, !m_runner && outcomes == OutcomeSet{Outcome::Unchanged} ? tr("History keeps no unchanged rows.")
                     : m_query.search.isEmpty()                              ? tr("No such rows.")
                                                : tr("No such row holds “%1”.").arg(m_query.search));
    m_pages->setCurrentWidget(m_model->isLoading() || m_model->rowCount() > 0 ? static_cast<QWidget*>(m_grid)
                                                                              : m_empty);
}

void ResultsView::fitGrid()
{
    const bool output = m_filter->showsOutput();
    const Counts& counts = shownStep()->counts;
    const auto shows = [&](Outcome outcome) {
        return !output && m_query.outcomes.has(outcome) && counts.of(outcome) > 0;
    };
    const bool reasons = shows(Outcome::Failed) || shows(Outcome::Skipped);
    m_grid->setColumnHidden(ResultsModel::DetailsSection,
                            !reasons && !shows(Outcome::Updated) && !shows(Outcome::Deleted));
    m_grid->setColumnHidden(ResultsModel::CheckboxSection, !m_model->review());
    m_grid->setColumnHidden(ResultsModel::OutcomeSection, output);
    // Hide an undo's extra source fields, which are internal.
    const int columns = ResultsModel::FirstValueSection + int(shownRows()->columns().size());
    for (int section = ResultsModel::FirstValueSection; section < m_model->columnCount(); ++section)
        m_grid->setColumnHidden(section, m_runner && m_runner->isUndo() && section >= columns);
    m_grid->fitColumns();
    // Details takes the width that the values leave: at least half if no updates are shown, since the reasons then
    // matter most.
    const int others = m_grid->horizontalHeader()->length() - m_grid->columnWidth(ResultsModel::DetailsSection);
    const int room = m_grid->viewport()->width();
    const int least = m_query.outcomes.has(Outcome::Updated) ? room / 6 : room / 2;
    m_grid->setColumnWidth(ResultsModel::DetailsSection, std::min(m_grid->fittingWidth(ResultsModel::DetailsSection),
                                                                  std::max(least, room - others)));
    if (m_model->rowCount() == 0)
        return m_pages->setCurrentWidget(m_empty);
    // In a wide table, the column that was chosen may be far out of sight.
    if (m_query.changed)
        m_grid->revealColumn(ResultsModel::FirstValueSection + *m_query.changed);
}

void ResultsView::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void ResultsView::togglePane()
{
    m_wantsPane = !m_wantsPane;
    showRows();
}

void ResultsView::exportRows()
{
    if (!shownStep())
        return;
    // The other steps keep their places, so that each row's step number is the job's.
    Report report;
    report.steps.resize(std::size_t(shownStep() - m_report->steps.data()));
    report.steps.push_back({.rows = shownRows()});
    const auto write = [this, report, query = m_query](const QString& path) {
        m_exporter.ask(
            this,
            [report, query, path, job = m_document ? m_document->job() : Job(),
             environment = m_document ? m_document->environment() : Environment()] {
                refuseOverwriting(path, filesReadBy(job, environment));
                RowsExport(path).write(report, query);
                return true;
            },
            [this, path](const Answer<bool>& answer) {
                if (answer.value)
                    tellUser(this, tr("The rows were exported."), path);
                else
                    tellUser(this, tr("The rows were not exported."), answer.error);
            });
    };
    chooseFileToSave(this, tr("Export these rows"), tr("CSV (*.csv);;Excel workbook (*.xlsx);;JSON Lines (*.jsonl)"),
                     (m_document ? m_document->folder() : QDir::current()).filePath("results"), write);
}

} // namespace mergedesk

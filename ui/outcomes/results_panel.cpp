#include "outcomes/results_panel.h"

#include "connections/conflict_banner.h"
#include "outcomes/results_view.h"
#include "outcomes/run_status.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QProgressBar>

namespace mergedesk {

ResultsPanel::ResultsPanel(JobDocument& document, JobRunner& runner)
    : m_document(document), m_runner(runner), m_status(new Banner("status")), m_progress(new QProgressBar),
      m_pause(pushButton("pauseRun", {}, [&runner] { runner.togglePause(); })),
      m_cancel(pushButton("cancel", tr("Cancel"), [&runner] { runner.cancel(); })),
      m_compare(pushButton("compare", tr("Compare"), [this] { emit compareAsked(); })),
      m_execute(pushButton("execute", tr("Execute…"), [this] { emit executeAsked(); })),
      m_view(new ResultsView(&document, &runner)), m_cautions(new Banner("cautions")),
      m_discard(pushButton("discardReview", tr("Start over"), [this] { emit restartAsked(); }))
{
    m_discard->setToolTip(tr("Discard your exclusions and edits, and read the source again"));
    m_pause->setToolTip(tr("Wait between two batches, when no row of the table is locked (F6)"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(180);
    m_compare->setToolTip(tr("Find out what would change, without writing (F5)"));
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_progress, m_pause, m_cancel, m_discard, m_compare, m_execute})
        m_status->add(part);
    stackIn(this, {new ConflictBanner(document), m_cautions, m_status, m_view})->setStretch(3, 1);
    setFocusProxy(m_view);

    connect(&runner, &JobRunner::changed, this, &ResultsPanel::refresh);
    connect(&runner, &JobRunner::progressed, this, [this](const QString& text, double fraction) {
        constexpr int steps = 1000;
        m_status->say(Banner::Plain, m_runner.isCancelling() ? tr("Cancelling…") : text);
        m_progress->setMaximum(fraction < 0 ? 0 : steps);
        m_progress->setValue(int(fraction * steps));
    });
    refresh();
}

void ResultsPanel::refresh()
{
    const bool running = m_runner.isRunning();
    const QString obstacle = m_runner.obstacle();
    m_progress->setVisible(running);
    // The focus stays with the run's buttons, instead of falling to the window's first widget.
    const bool focused = m_status->isAncestorOf(QApplication::focusWidget());
    const bool pauseFocused = m_pause->hasFocus() && m_runner.canPause();
    m_pause->setVisible(m_runner.canPause());
    m_pause->setText(m_runner.isPaused() ? tr("Resume") : tr("Pause"));
    m_cancel->setVisible(running);
    m_compare->setEnabled(!running);
    m_compare->setText(m_runner.isReviewed() ? tr("Check again") : tr("Compare"));
    m_discard->setVisible(m_runner.isReviewed() && !running);
    m_cautions->say(Banner::Warning, m_runner.cautions().join(u'\n'));
    m_execute->setEnabled(obstacle.isEmpty());
    if (focused && !pauseFocused)
        (running ? m_cancel : m_compare)->setFocus();
    m_execute->setToolTip(obstacle.isEmpty() ? tr("Write the changes, after a confirmation (F9)") : plainTip(obstacle));
    setStyleProperty(m_compare, "tone", obstacle.isEmpty() ? "" : "primary");
    setStyleProperty(m_execute, "tone", obstacle.isEmpty() ? "primary" : "");
    if (m_runner.isPaused())
        return m_view->say({}, tr("Resume writes the remaining rows. Cancel keeps the batches that are committed."));
    if (running)
        return m_view->say({}, m_runner.isDryRun() ? tr("Comparing…") : tr("Executing…"));
    if (!m_runner.report())
        m_view->say(tr("See each row's outcome before anything is written"),
                    tr("Compare (F5) lists what would be inserted, updated and deleted, and what would fail."));
    else if (m_view->report() != m_runner.report())
        m_view->showReport(m_runner.report(), m_document.stepIndex());
    if (std::exchange(m_editedStep, m_document.stepIndex()) != m_document.stepIndex())
        m_view->showStep(m_editedStep);
    showStatus();
}

void ResultsPanel::showStatus()
{
    const std::shared_ptr<const Report> report = m_runner.report();
    if (!report)
        return m_status->say(Banner::Plain, tr("Not compared yet"));
    if (m_runner.isStale())
        return m_status->say(Banner::Warning, tr("The job has changed since these results. Compare again."));
    if (const auto edits = m_runner.review().totals(); m_runner.review().isUnchecked() && m_view->review())
        return m_status->say(Banner::Warning,
                             reviewText(edits.rows, edits.values) + u' ' + tr("Check again to apply your edits."));
    const bool merging =
        std::ranges::all_of(m_runner.ranJob().steps, [](const Step& step) { return step.type == StepType::Merge; });
    auto [kind, text] = runStatusOf(*report, m_runner.isDryRun(), merging);
    if (kind == Banner::Note && !m_runner.obstacle().isEmpty())
        text += u' ' + m_runner.obstacle();
    const auto routes = [&](const Step& step) { return step.onError != OnError::Stop; };
    if (kind == Banner::Note && report->total().failed > 0 && std::ranges::any_of(m_runner.ranJob().steps, routes) &&
        !m_runner.isUndo())
        text += u' ' + tr("This job excludes such rows (Options > Bad rows).");
    FixButton remedy;
    if (!report->undoFile.isEmpty() && report->total().merged() > 0)
        remedy = {tr("Undo this run…"), [this, file = report->undoFile] { emit undoAsked(file); }};
    const auto stopsAtBadRows = [report](const Job& job, std::size_t step) {
        return step < report->steps.size() && report->steps[step].counts.failed > 0 &&
               job.steps[step].onError == OnError::Stop;
    };
    for (std::size_t step = 0; step < m_document.job().steps.size() && m_runner.isDryRun(); ++step) {
        if (!stopsAtBadRows(m_document.job(), step))
            continue;
        remedy = {tr("Exclude failed rows"), [this, stopsAtBadRows] {
                      m_document.jobBinding().edit(tr("Bad rows"), [&](Job& job) {
                          for (std::size_t index = 0; index < job.steps.size(); ++index) {
                              if (stopsAtBadRows(job, index))
                                  job.steps[index].onError = OnError::Route;
                          }
                      });
                      emit compareAsked();
                  }};
    }
    m_status->say(kind, text, remedy);
}

} // namespace mergedesk

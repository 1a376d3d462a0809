// The parts of MainWindow that restore tabs after a restart, and open past runs and their undos.
#include "shell/main_window.h"

#include "bundle/undo_file.h"
#include "outcomes/past_run_view.h"
#include "run/job_files.h"
#include "shell/history_dialog.h"
#include "shell/job_view.h"
#include "shell/kept_tabs.h"
#include "widgets/parts.h"

#include <QTabWidget>
#include <QTimer>

namespace mergedesk {

void MainWindow::keepTabs(const std::function<void(bool)>& done)
{
    m_keeping->stop();
    m_preferences.geometry = saveGeometry();
    m_preferences.sideWidth = m_whole->saveState();
    m_preferences.sideHeights = m_side->saveState();
    savePreferences();
    std::vector<KeptTab> tabs;
    for (JobView* view : jobs()) {
        if (view->hasUnsavedEdits() || !view->document().path().isEmpty())
            tabs.push_back({view->document().path(),
                            view->hasUnsavedEdits() ? std::optional(view->document().job()) : std::nullopt,
                            view->saveState(), view == currentJob(), view->document().digest()});
    }
    m_files.ask(
        this,
        [kept = m_kept, tabs] {
            kept->save(tabs);
            return true;
        },
        [done](const Answer<bool>& answer) { done(answer.value.has_value()); });
}

void MainWindow::restoreTabs()
{
    m_files.ask(
        this, [kept = m_kept] { return kept->takeOver(); },
        [this](const Answer<std::vector<KeptTab>>& answer) {
            if (!answer.value)
                return;
            JobView* current = nullptr;
            for (const KeptTab& tab : *answer.value) {
                const bool open =
                    std::ranges::any_of(jobs(), [&](JobView* view) { return view->document().path() == tab.path; });
                if (!tab.edited && (!tab.saved || open))
                    continue;
                // If the file is gone, open the edited job in its place, still untrusted. The extra step makes the
                // restored job count as modified.
                Job base = tab.saved.value_or(tab.path.isEmpty() ? Job() : tab.edited.value_or(Job()));
                if (!tab.saved && !tab.path.isEmpty())
                    base.steps.emplace_back();
                JobView* view = addJob(base, tab.path);
                view->document().setDigest(tab.digest);
                if (tab.edited)
                    view->document().restoreEdits(*tab.edited);
                if (!tab.saved)
                    view->document().undoStack().clear();
                view->restoreState(tab.layout);
                current = tab.current ? view : current;
            }
            if (current)
                m_tabs->setCurrentWidget(current);
            m_files.post([kept = m_kept] { kept->adopt(); });
            keepTabs([](bool) {});
        });
    // Listing the runs removes the expired ones, even if no job is ever run again.
    m_files.ask(this, pastRuns, [](const auto&) {});
}

void MainWindow::showHistory()
{
    const auto undo = [this](const PastRun& run, bool overwrite) { startUndo(run.undoFile(), run.title, overwrite); };
    (new HistoryDialog(this, undo, [this](const PastRun& run) { showPastRun(run); }))->open();
}

void MainWindow::showPastRun(const PastRun& run)
{
    auto* view = new PastRunView(run);
    const QString title = run.title + " · " + run.time.toLocalTime().toString(u"yyyy-MM-dd HH:mm");
    m_tabs->setCurrentIndex(m_tabs->addTab(view, plainCaption(title)));
    view->setFocus();
}

void MainWindow::startUndo(const QString& undoFile, const QString& title, bool overwrite)
{
    m_files.ask(
        this, [undoFile, overwrite] { return openUndo(undoFile, overwrite); },
        [this, title](const Answer<OpenedUndo>& answer) {
            if (!answer.value)
                return tellUser(this, tr("The run cannot be undone."), answer.error);
            OpenedUndo undo = *answer.value;
            changePaths(undo.job, [&](const QString& path) { return undo.folder.absoluteFilePath(path); });
            for (Step& step : undo.job.steps)
                step.onError = OnError::Stop;
            JobView* view = addJob(undo.job, {});
            view->runner().markAsUndo(tr("Undo of %1").arg(title), undo.manifest.cautions, undo.unpacked);
            // In an undo, the rows matter and the mapping hardly does.
            view->enlargeResults(true);
            view->compare();
        });
}

} // namespace mergedesk

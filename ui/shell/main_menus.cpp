#include "shell/main_window.h"

#include "connections/connection_panel.h"
#include "outcomes/results_panel.h"
#include "outcomes/results_view.h"
#include "shell/exporter.h"
#include "shell/job_view.h"
#include "steps/create_dialog.h"
#include "steps/job_dialogs.h"
#include "steps/step_list.h"
#include "steps/template_dialog.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QTabWidget>
#include <QUndoGroup>

namespace mergedesk {

namespace {

QAction* addNamedAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& act)
{
    QAction* action = menu->addAction(text, keys, menu, act);
    action->setObjectName(name);
    return action;
}

bool isOwnJob(JobView& view)
{
    return !view.runner().isUndo();
}

} // namespace

QAction* MainWindow::addJobAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                  const std::function<void(JobView&)>& act,
                                  const std::function<bool(JobView&)>& possible)
{
    QAction* action = addNamedAction(menu, name, text, keys, [this, act] { act(*currentJob()); });
    m_jobActions.emplace_back(action, possible);
    return action;
}

void MainWindow::addResultsAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                  const std::function<void(ResultsView&)>& act)
{
    m_resultsActions << addNamedAction(menu, name, text, keys, [this, act] { act(*currentResults()); });
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    addNamedAction(menu, "newJob", tr("&New job"), QKeySequence::New, [this] { newJob(); });
    addNamedAction(menu, "newManyJob", tr("New job for &many tables…"), {}, [this] { newJob()->addManyTables(); });
    addNamedAction(menu, "openJob", tr("&Open…"), QKeySequence::Open, [this] { browseJobs(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        recent->setEnabled(!m_preferences.recentJobs.isEmpty());
        for (const QString& path : std::as_const(m_preferences.recentJobs))
            recent->addAction(plainCaption(path), this, [this, path] { openJob(path); });
    });
    addNamedAction(menu, "openDemo", tr("Open the &demo"), {}, [this] { openDemo(); });
    menu->addSeparator();
    addJobAction(
        menu, "save", tr("&Save"), QKeySequence::Save, [](JobView& view) { view.save(false); }, isOwnJob);
    addJobAction(
        menu, "saveAs", tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [](JobView& view) { view.save(true); },
        isOwnJob);
    addExportMenu(menu);
    addNamedAction(menu, "history", tr("&History and undo…"), Qt::CTRL | Qt::Key_H, [this] { showHistory(); });
    menu->addSeparator();
    addNamedAction(menu, "newConnection", tr("Add a connec&tion…"), {}, [this] { m_tree->addConnection(); });
    menu->addSeparator();
    addNamedAction(menu, "closeTab", tr("&Close tab"), Qt::CTRL | Qt::Key_W, [this] {
        if (m_tabs->currentWidget())
            closeTab(m_tabs->currentWidget());
    });
    addNamedAction(menu, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::addExportMenu(QMenu* parent)
{
    QMenu* menu = parent->addMenu(tr("&Export"));
    const auto ran = [](JobView& view) { return view.runner().report() != nullptr; };
    addJobAction(
        menu, "exportCommand", tr("&Command for a shell, PowerShell or cron…"), {},
        [](JobView& view) { view.exporter().command(); }, isOwnJob);
    addJobAction(
        menu, "exportJob", tr("&Job file for another machine…"), {}, [](JobView& view) { view.exporter().jobFile(); },
        isOwnJob);
    addJobAction(menu, "exportBundle", tr("&Bundle of the job and its files…"), {},
                 [](JobView& view) { view.exporter().bundle(); });
    addJobAction(menu, "exportScript", tr("&SQL script…"), {}, [](JobView& view) { view.exporter().script(); });
    menu->addSeparator();
    addJobAction(
        menu, "exportReport", tr("&HTML report…"), {}, [](JobView& view) { view.exporter().report(); }, ran);
    addResultsAction(menu, "export", tr("&Rows…"), Qt::CTRL | Qt::Key_E, &ResultsView::exportRows);
}

void MainWindow::addJobMenus()
{
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_undo->createUndoAction(this, tr("&Undo"));
    QAction* redo = m_undo->createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit->addActions({undo, redo});

    QMenu* menu = menuBar()->addMenu(tr("&Job"));
    const auto idle = [](JobView& view) { return !view.runner().isRunning(); };
    addJobAction(menu, "runCompare", tr("&Compare"), Qt::Key_F5, &JobView::compare, idle);
    addJobAction(menu, "runExecute", tr("&Execute…"), Qt::Key_F9, &JobView::execute,
                 [](JobView& view) { return view.runner().obstacle().isEmpty(); });
    addJobAction(
        menu, "runPause", tr("&Pause or resume the run"), Qt::Key_F6,
        [](JobView& view) { view.runner().togglePause(); }, [](JobView& view) { return view.runner().canPause(); });
    addJobAction(
        menu, "runCancel", tr("Ca&ncel the run"), Qt::SHIFT | Qt::Key_F5, [](JobView& view) { view.runner().cancel(); },
        std::not_fn(idle));
    menu->addSeparator();
    menu->addMenu(m_steps->addMenu());
    addJobAction(menu, "reload", tr("&Read the source and target again"), Qt::CTRL | Qt::Key_R, &JobView::reload);
    const auto merging = [](JobView& view) {
        return view.document().step().type == StepType::Merge && !view.runner().isRunning();
    };
    addJobAction(
        menu, "createTarget", tr("Create what the target &lacks…"), {},
        [](JobView& view) { (new CreateDialog(&view, view.inspector()))->open(); }, merging);
    addJobAction(
        menu, "editTemplates", tr("&Templates…"), {},
        [](JobView& view) { (new TemplateDialog(&view, view.inspector()))->open(); }, merging);
    menu->addSeparator();
    addJobAction(menu, "values", tr("Parameter &values…"), {},
                 [](JobView& view) { askForValues(&view, view.document()); });
    addJobAction(menu, "jobSettings", tr("Job &settings…"), Qt::CTRL | Qt::Key_Comma,
                 [](JobView& view) { editJobSettings(&view, view.document()); });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    addNamedAction(menu, "goConnections", tr("&Connections"), Qt::CTRL | Qt::Key_1, [this] { m_tree->focusFilter(); });
    addJobAction(menu, "goSteps", tr("&Steps"), Qt::CTRL | Qt::Key_2, [this](JobView&) { m_steps->setFocus(); });
    addJobAction(menu, "goEditor", tr("Step &editor"), Qt::CTRL | Qt::Key_3, &JobView::focusEditor);
    addResultsAction(menu, "goResults", tr("&Results"), Qt::CTRL | Qt::Key_4,
                     [](ResultsView& view) { view.setFocus(); });
    addResultsAction(menu, "goSearch", tr("Se&arch the rows"), QKeySequence::Find, &ResultsView::focusSearch);
    addResultsAction(menu, "showPane", tr("Summary and &value"), Qt::CTRL | Qt::Key_I, &ResultsView::togglePane);
    addJobAction(menu, "enlargeResults", tr("Results in the &whole tab"), Qt::CTRL | Qt::Key_M,
                 [](JobView& view) { view.enlargeResults(!view.resultsAreEnlarged()); });
    const auto turn = [this](int by) {
        if (m_tabs->count() > 0)
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + m_tabs->count() + by) % m_tabs->count());
    };
    addNamedAction(menu, "nextTab", tr("&Next tab"), Qt::CTRL | Qt::Key_PageDown, [turn] { turn(1); });
    addNamedAction(menu, "previousTab", tr("&Previous tab"), Qt::CTRL | Qt::Key_PageUp, [turn] { turn(-1); });
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    const std::tuple<Theme, const char*, QString> choices[] = {{Theme::System, "systemTheme", tr("As the des&ktop")},
                                                               {Theme::Light, "lightTheme", tr("&Light")},
                                                               {Theme::Dark, "darkTheme", tr("&Dark")}};
    for (const auto& [theme, name, text] : choices) {
        QAction* action = themes->addAction(addNamedAction(menu, name, text, {}, [this, chosen = theme] {
            applyTheme(m_preferences.theme = chosen);
            savePreferences();
        }));
        action->setCheckable(true);
        action->setChecked(theme == m_preferences.theme);
    }

    addNamedAction(menuBar()->addMenu(tr("&Help")), "about", tr("&About MergeDesk"), {}, [this] {
        tellUser(this, "MergeDesk " MERGEDESK_VERSION,
                 tr("Makes a database table match a source, and shows each row's outcome first."));
    });
}

} // namespace mergedesk

#pragma once

#include "connections/connections.h"
#include "job/job.h"
#include "shell/preferences.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;
class QTabWidget;
class QTimer;
class QUndoGroup;

namespace mergedesk {

class ConnectionPanel;
class JobView;
class KeptTabs;
struct OpenedJob;
struct PastRun;
class ResultsView;
class StepList;
class WelcomePage;

/// The connections and the steps at the side, and a tab for each open job or table.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Preferences preferences = {});
    ~MainWindow() override;

    /// Reads the job file or bundle on another thread, then shows it.
    void openJob(const QString& given);
    /// Opens the tabs of windows that have been closed or have died, with their unsaved edits.
    void restoreTabs();
    /// Null unless a job's tab is in front.
    JobView* currentJob() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_menus.cpp.
    void addFileMenu();
    void addJobMenus();
    void addViewMenu();
    void addExportMenu(QMenu* parent);
    /// An action that is enabled while a job is in front and, where given, `possible` holds for it.
    QAction* addJobAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                          const std::function<void(JobView&)>& act, const std::function<bool(JobView&)>& possible = {});
    /// An action that is enabled while there are results in front.
    void addResultsAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                          const std::function<void(ResultsView&)>& act);

    JobView* addJob(const Job& job, const QString& path);
    JobView* newJob();
    void browseJobs();
    void openDemo();
    void showHistory();
    void showPastRun(const PastRun& run);
    void startUndo(const QString& undoFile, const QString& title, bool overwrite);
    void offerToUnpack(const QString& path, const OpenedJob& bundle);
    /// The current tab's results, or null if it has none yet.
    ResultsView* currentResults() const;
    /// Saves the layout and the tabs. `done` is told whether all unsaved edits were written.
    void keepTabs(const std::function<void(bool)>& done);
    void startMerge(const ConnectionSpec& spec, const TableName& table, const QString& file);
    void useAsSource(const ConnectionSpec& spec, const TableName& table);
    void previewTable(const ConnectionSpec& spec, const TableName& table);
    void closeTab(QWidget* tab, const std::function<void()>& then = {});
    QList<JobView*> jobs() const;
    void noteRecent(const QString& path, bool opens);
    void savePreferences();
    void showTab();
    void refresh();

    Preferences m_preferences;
    Preferences m_savedPreferences;
    Connections m_connections;
    ConnectionPanel* m_tree;
    StepList* m_steps;
    WelcomePage* m_welcome;
    QTabWidget* m_tabs;
    QStackedWidget* m_pages;
    QUndoGroup* m_undo;
    std::vector<std::pair<QAction*, std::function<bool(JobView&)>>> m_jobActions;
    QList<QAction*> m_resultsActions;
    QSplitter* m_side = nullptr;
    QSplitter* m_whole = nullptr;
    Worker m_files;
    std::shared_ptr<KeptTabs> m_kept;
    QTimer* m_keeping;
    /// The unsaved edits are on disk, so the window can close without asking.
    bool m_editsAreKept = false;
    /// The user has agreed to discard the reviews and quit.
    bool m_reviewsMayGo = false;
};

} // namespace mergedesk

#include "shell/main_window.h"

#include "connections/connection_panel.h"
#include "connections/table_preview.h"
#include "document/unpacking.h"
#include "editor/source_picker.h"
#include "export/portable.h"
#include "history/private_files.h"
#include "outcomes/past_run_view.h"
#include "outcomes/results_panel.h"
#include "outcomes/results_view.h"
#include "services/demo.h"
#include "shell/job_view.h"
#include "shell/kept_tabs.h"
#include "shell/welcome_page.h"
#include "shell/window_advice.h"
#include "steps/step_list.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>
#include <QUndoGroup>

namespace mergedesk {

namespace {

/// Adds the connection to the job if needed, and returns its name there.
QString introduce(Job& job, const JobDocument& document, const ConnectionSpec& spec)
{
    const auto known = document.locate(spec.name).value;
    const bool leadsThere = known && known->url() == spec.url();
    QString name = leadsThere ? spec.name : document.freeConnectionName(spec.name);
    if (!leadsThere)
        job.connections.insert(name, {spec.url(), spec.production, spec.readOnly});
    return name;
}

TableName literalName(const TableName& name)
{
    return {literalSetting(name.database), literalSetting(name.schema), literalSetting(name.name)};
}

QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(Preferences preferences)
    : m_preferences(std::move(preferences)), m_savedPreferences(m_preferences), m_connections(this),
      m_tree(new ConnectionPanel(m_connections)), m_steps(new StepList), m_welcome(new WelcomePage),
      m_tabs(new QTabWidget), m_pages(new QStackedWidget), m_undo(new QUndoGroup(this)),
      m_kept(m_files.owner().own(std::make_shared<KeptTabs>())), m_keeping(new QTimer(this))
{
    useAdviser(windowAdvice);
    applyTheme(m_preferences.theme);
    setWindowIcon(QIcon(":/icons/mergedesk.svg"));
    setAcceptDrops(true);
    m_tabs->setObjectName("tabs");
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_tabs);
    const auto split = [](Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes) {
        auto* splitter = new QSplitter(orientation);
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(first);
        splitter->addWidget(second);
        splitter->setSizes(sizes);
        return splitter;
    };
    m_side = split(Qt::Vertical, m_tree, m_steps, {7000, 3000});
    m_whole = split(Qt::Horizontal, m_side, m_pages, {230, 1050});
    m_whole->setStretchFactor(1, 1);
    m_whole->restoreState(m_preferences.sideWidth);
    m_side->restoreState(m_preferences.sideHeights);
    setCentralWidget(m_whole);
    constexpr int keepingMilliseconds = 1000;
    m_keeping->setSingleShot(true);
    m_keeping->setInterval(keepingMilliseconds);
    connect(m_keeping, &QTimer::timeout, this, [this] { keepTabs([](bool) {}); });
    for (const QSplitter* splitter : {m_side, m_whole})
        connect(splitter, &QSplitter::splitterMoved, m_keeping, qOverload<>(&QTimer::start));
    addFileMenu();
    addJobMenus();
    addViewMenu();
    resize(QSize(1280, 800).boundedTo(screen()->availableSize()));
    restoreGeometry(m_preferences.geometry);

    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::showTab);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { closeTab(m_tabs->widget(index)); });
    connect(m_tree, &ConnectionPanel::previewAsked, this, &MainWindow::previewTable);
    connect(m_tree, &ConnectionPanel::mergeAsked, this, &MainWindow::startMerge);
    connect(m_tree, &ConnectionPanel::sourceAsked, this, &MainWindow::useAsSource);
    connect(m_steps, &StepList::pairingAsked, this, [this] { currentJob()->addManyTables(); });
    connect(m_welcome, &WelcomePage::newAsked, this, &MainWindow::newJob);
    connect(m_welcome, &WelcomePage::openAsked, this, &MainWindow::browseJobs);
    connect(m_welcome, &WelcomePage::demoAsked, this, &MainWindow::openDemo);
    connect(m_welcome, &WelcomePage::recentAsked, this, &MainWindow::openJob);
    connect(&m_connections, &Connections::changed, this, [this] {
        m_welcome->offer(m_preferences.recentJobs, m_preferences.recentJobs.isEmpty() && m_connections.saved().empty());
        if (m_tabs->count() == 0 && !QApplication::activeModalWidget())
            m_welcome->setFocus();
    });
    connect(&m_connections, &Connections::failed, this,
            [this](const QString& error) { tellUser(this, tr("The saved connections are not available."), error); });
    m_welcome->offer(m_preferences.recentJobs, false);
    showTab();
}

MainWindow::~MainWindow()
{
    // The panels refer to the connections, so destroy them first.
    m_tabs->disconnect(this);
    delete centralWidget();
}

JobView* MainWindow::currentJob() const
{
    return qobject_cast<JobView*>(m_tabs->currentWidget());
}

ResultsView* MainWindow::currentResults() const
{
    if (const auto* past = qobject_cast<PastRunView*>(m_tabs->currentWidget()))
        return &past->results();
    return currentJob() && currentJob()->runner().report() ? &currentJob()->results().view() : nullptr;
}

QList<JobView*> MainWindow::jobs() const
{
    QList<JobView*> views;
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        views << qobject_cast<JobView*>(m_tabs->widget(tab));
    views.removeAll(nullptr);
    return views;
}

JobView* MainWindow::addJob(const Job& job, const QString& path)
{
    auto* view = new JobView(m_connections, job, path);
    m_undo->addStack(&view->document().undoStack());
    // The runner passes on the document's changes.
    connect(&view->runner(), &JobRunner::changed, this, &MainWindow::refresh);
    connect(view, &JobView::saved, this, [this](const QString& saved) { noteRecent(saved, true); });
    connect(&view->results(), &ResultsPanel::undoAsked, this,
            [this, view](const QString& file) { startUndo(file, view->runner().title(), false); });
    m_tabs->setCurrentIndex(m_tabs->addTab(view, {}));
    view->focusEditor();
    return view;
}

JobView* MainWindow::newJob()
{
    return addJob({}, {});
}

void MainWindow::browseJobs()
{
    chooseFileToOpen(this, tr("Open a job"),
                     tr("Jobs, bundles and undo files (*.mergedesk *.zip *.undo);;All files (*)"),
                     [this](const QString& path) { openJob(path); });
}

void MainWindow::openJob(const QString& given)
{
    const QString path = QFileInfo(given).absoluteFilePath();
    m_files.ask(
        this,
        [path, owner = m_files.owner()] {
            // Take the digest before reading, so that a change in between counts as a change on disk.
            const QByteArray digest = fileDigest(path);
            OpenedJob opened = mergedesk::openJob(path);
            opened.unpacked = owner.own(std::move(opened.unpacked));
            return std::pair(opened, digest);
        },
        [this, path](const Answer<std::pair<OpenedJob, QByteArray>>& answer) {
            if (answer.value && answer.value->first.unpacked)
                return offerToUnpack(path, answer.value->first);
            for (JobView* view : jobs()) {
                JobDocument& document = view->document();
                if (document.path() != path)
                    continue;
                if (answer.value && answer.value->second != document.digest() && !document.isModified())
                    document.revert(answer.value->first.job, answer.value->second);
                return m_tabs->setCurrentWidget(view);
            }
            noteRecent(path, answer.value.has_value());
            if (answer.value)
                addJob(answer.value->first.job, path)->document().setDigest(answer.value->second);
            else
                tellUser(this, tr("The job cannot be opened."), answer.error);
        });
}

void MainWindow::offerToUnpack(const QString& path, const OpenedJob& bundle)
{
    if (QFile::exists(bundle.unpacked->filePath("undo.json"))) {
        const QString name = QFileInfo(path).fileName();
        return askUser(this, tr("Compare the undo in %1?").arg(name),
                       tr("That writes nothing, but connects to: %1").arg(connectionUrls(bundle.job).join(", ")),
                       {{tr("Compare the undo"), [this, path, name] { startUndo(path, name, false); }}});
    }
    const QString folder = unpackingFolder(path);
    const auto unpack = [this, bundle, folder] {
        m_files.ask(
            this, [bundle, folder] { return unpackInto(bundle, folder); },
            [this](const Answer<QString>& answer) {
                if (answer.value)
                    openJob(*answer.value);
                else
                    tellUser(this, tr("The bundle cannot be unpacked."), answer.error);
            });
    };
    askUser(this, tr("Unpack the bundle %1?").arg(QFileInfo(path).fileName()),
            tr("Its job and files go into a new folder, %1.").arg(QDir::toNativeSeparators(folder)),
            {{tr("Unpack and open"), unpack}});
}

void MainWindow::openDemo()
{
    m_files.ask(
        this,
        [] {
            const QDir folder(dataFolder("demo"));
            const QString job = folder.filePath("demo.mergedesk");
            return QFileInfo::exists(job) ? job : writeDemo(folder.path());
        },
        [this](const Answer<QString>& answer) {
            if (answer.value)
                openJob(*answer.value);
            else
                tellUser(this, tr("The demo cannot be written."), answer.error);
        });
}

void MainWindow::startMerge(const ConnectionSpec& spec, const TableName& table, const QString& file)
{
    JobView* view = newJob();
    JobDocument& document = view->document();
    Job job = document.job();
    job.steps.front() = {.source = {.file = literalSetting(file)},
                         .target = {introduce(job, document, spec), literalName(table)}};
    document.edit(job, {tr("Target")});
    view->focusEditor();
}

void MainWindow::useAsSource(const ConnectionSpec& spec, const TableName& table)
{
    JobDocument& document = (currentJob() ? currentJob() : newJob())->document();
    Job job = document.job();
    job.steps[document.stepIndex()].source = {.connection = introduce(job, document, spec),
                                              .table = literalName(table)};
    document.edit(job, {tr("Source")});
}

void MainWindow::previewTable(const ConnectionSpec& spec, const TableName& table)
{
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (auto* open = qobject_cast<TablePreview*>(m_tabs->widget(tab)); open && open->shows(spec, table)) {
            open->reload();
            return m_tabs->setCurrentIndex(tab);
        }
    }
    auto* preview = new TablePreview(m_connections, spec, table);
    connect(preview, &TablePreview::mergeAsked, this, [this, spec, table] { startMerge(spec, table, {}); });
    const int tab = m_tabs->addTab(preview, QIcon::fromTheme("table"), plainCaption(table.name));
    m_tabs->setCurrentIndex(tab);
}

void MainWindow::closeTab(QWidget* tab, const std::function<void()>& then)
{
    const auto remove = [this, tab, then] {
        m_tabs->removeTab(m_tabs->indexOf(tab));
        tab->deleteLater();
        refresh();
        if (then)
            then();
    };
    auto* view = qobject_cast<JobView*>(tab);
    if (!view)
        return remove();
    if (view->runner().isRunning() || view->hasUnsavedEdits() || view->runner().review().totals().any())
        m_tabs->setCurrentWidget(view);
    view->prepareToClose(remove);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    commitTyping();
    const auto closeAgain = [this] { QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection); };
    for (JobView* view : jobs()) {
        if (view->runner().isRunning()) {
            event->ignore();
            return closeTab(view, closeAgain);
        }
    }
    if (std::exchange(m_editsAreKept, false))
        return;
    QStringList reviewed;
    for (JobView* view : std::exchange(m_reviewsMayGo, false) ? QList<JobView*>() : jobs()) {
        if (view->runner().review().totals().any())
            reviewed << view->runner().title();
    }
    if (!reviewed.isEmpty()) {
        event->ignore();
        return askUser(this, tr("Discard your review of %1?").arg(reviewed.join(", ")),
                       tr("A review is not saved with its job."), {{tr("Discard and quit"), [this] {
                                                                        m_reviewsMayGo = true;
                                                                        close();
                                                                    }}});
    }
    const bool edited = std::ranges::any_of(jobs(), &JobView::hasUnsavedEdits);
    event->setAccepted(!edited);
    keepTabs([this, edited, closeAgain](bool kept) {
        if (edited && kept) {
            m_editsAreKept = true;
            close();
        }
        for (JobView* view : kept ? QList<JobView*>() : jobs()) {
            if (view->hasUnsavedEdits())
                return closeTab(view, closeAgain);
        }
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QString file = droppedFile(*event);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (file.endsWith(u".mergedesk") || file.endsWith(u".zip") || file.endsWith(u".undo"))
        return openJob(file);
    const auto source = (currentJob() ? currentJob() : newJob())->document().stepBinding()[&Step::source];
    source.set(withFile(source.get(), file), {tr("Source")});
}

void MainWindow::noteRecent(const QString& path, bool opens)
{
    constexpr int keptJobs = 10;
    m_preferences.recentJobs.removeAll(path);
    if (opens)
        m_preferences.recentJobs = QStringList{path} + m_preferences.recentJobs.mid(0, keptJobs - 1);
    m_welcome->offer(m_preferences.recentJobs, false);
    savePreferences();
}

void MainWindow::savePreferences()
{
    m_files.post(
        [now = m_preferences, before = std::exchange(m_savedPreferences, m_preferences)] { now.save(before); });
}

void MainWindow::showTab()
{
    JobView* view = currentJob();
    m_pages->setCurrentIndex(m_tabs->count() > 0 ? 1 : 0);
    m_steps->setDocument(view ? &view->document() : nullptr);
    m_undo->setActiveStack(view ? &view->document().undoStack() : nullptr);
    refresh();
}

void MainWindow::refresh()
{
    std::vector<ConnectionSpec> used;
    for (JobView* view : jobs()) {
        const JobDocument& document = view->document();
        const bool production = writesToProduction(document);
        const int tab = m_tabs->indexOf(view);
        m_tabs->setTabText(tab, plainCaption(view->runner().title()) + (production ? tr(" · PROD") : QString()) +
                                    (view->runner().isRunning() ? " …"
                                     : view->hasUnsavedEdits()  ? " ●"
                                                                : ""));
        m_tabs->setTabToolTip(tab, plainTip(document.path()));
        std::ranges::copy(document.locatedConnections(), std::back_inserter(used));
    }
    m_tree->setJobConnections(used);
    JobView* view = currentJob();
    setWindowTitle(view ? view->runner().title() : QString());
    if (!m_keeping->isActive())
        m_keeping->start();
    for (const auto& [action, possible] : m_jobActions)
        action->setEnabled(view && (!possible || possible(*view)));
    for (QAction* action : std::as_const(m_resultsActions))
        action->setEnabled(currentResults() != nullptr);
}

} // namespace mergedesk

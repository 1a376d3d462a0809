#include "shell/job_view.h"

#include "connections/table_picker.h"
#include "editor/step_editor.h"
#include "outcomes/confirmation.h"
#include "outcomes/results_panel.h"
#include "outcomes/results_view.h"
#include "shell/exporter.h"
#include "steps/create_dialog.h"
#include "steps/job_dialogs.h"
#include "steps/pairing_dialog.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"

namespace mergedesk {

QString jobFileFilter()
{
    return Tr::tr("MergeDesk jobs (*.mergedesk);;All files (*)");
}

JobView::JobView(Connections& connections, Job job, const QString& path)
    : QSplitter(Qt::Vertical), m_document(connections, std::move(job), path), m_inspector(m_document),
      m_runner(m_document), m_results(new ResultsPanel(m_document, m_runner)), m_exporter(new Exporter(*this)),
      m_enlarge(iconButton("enlarge", "view-fullscreen", tr("Give the results the whole tab (Ctrl+M)"),
                           [this] { enlargeResults(m_enlarge->isChecked()); }))
{
    m_enlarge->setCheckable(true);
    m_results->view().addTool(m_enlarge);
    setHandleWidth(1);
    setChildrenCollapsible(false);
    showEditor();
    addWidget(m_results);
    setSizes({5600, 4400});
    connect(&m_inspector, &StepInspector::changed, this, &JobView::showEditor);
    connect(&m_inspector, &StepInspector::reloading, this, [this] {
        for (TablePicker* picker : m_editor->findChildren<TablePicker*>())
            picker->reload();
    });
    connect(m_results, &ResultsPanel::compareAsked, this, &JobView::compare);
    connect(m_results, &ResultsPanel::executeAsked, this, &JobView::execute);
}

JobView::~JobView()
{
    // The panels and dialogs refer to the document, so they go before it.
    m_inspector.blockSignals(true);
    m_document.blockSignals(true);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete m_editor;
    delete m_results;
}

void JobView::showEditor()
{
    if (m_editor && m_editor->type() == m_document.step().type)
        return;
    auto* editor = new StepEditor(m_inspector);
    connect(editor, &StepEditor::valuesAsked, this, [this] { askForValues(this, m_document); });
    if (std::exchange(m_editor, editor))
        delete replaceWidget(0, editor);
    else
        addWidget(editor);
    if (resultsAreEnlarged())
        editor->hide();
}

void JobView::focusEditor()
{
    enlargeResults(false);
    m_editor->takeFocus();
}

void JobView::enlargeResults(bool enlarged)
{
    commitTyping();
    m_enlarge->setChecked(enlarged);
    m_editor->setVisible(!enlarged);
    if (enlarged)
        m_results->setFocus();
}

bool JobView::resultsAreEnlarged() const
{
    return m_enlarge->isChecked();
}

void JobView::addManyTables()
{
    auto* dialog = new PairingDialog(this, m_document);
    connect(dialog, &QDialog::accepted, this, &JobView::focusEditor);
    connect(dialog, &PairingDialog::tablesMissing, this, [this] { (new CreateDialog(this, m_inspector))->open(); });
    dialog->open();
}

void JobView::compare()
{
    commitTyping();
    if (unsetParameters(m_document.job(), m_document.values()).isEmpty())
        m_runner.compare();
    else
        askForValues(this, m_document, [this] { m_runner.compare(); });
}

void JobView::execute()
{
    commitTyping();
    confirmAndExecute(this, m_document, m_runner);
}

void JobView::reload()
{
    commitTyping();
    m_inspector.reload();
}

void JobView::save(bool elsewhere, const std::function<void()>& then)
{
    commitTyping();
    const auto write = [this, then](const QString& path) {
        m_document.save(path, [this, then, path](const QString& error) {
            if (!error.isEmpty())
                return tellUser(this, tr("The job was not saved."), error);
            emit saved(path);
            if (then)
                then();
        });
    };
    if (!elsewhere && !m_document.path().isEmpty())
        return write(m_document.path());
    const QString name = m_document.title().replace(u'/', u'_') + ".mergedesk";
    const QString& source = m_document.job().steps.front().source.file;
    const QDir folder = source.isEmpty() ? m_document.folder() : QFileInfo(source).absoluteDir();
    chooseFileToSave(this, tr("Save the job"), jobFileFilter(),
                     m_document.path().isEmpty() ? folder.filePath(name) : m_document.path(), write);
}

void JobView::prepareToClose(const std::function<void()>& then)
{
    commitTyping();
    if (m_runner.isRunning() && !m_runner.isDryRun() && !m_runner.isCancelling()) {
        askUser(this, tr("%1 is being executed.").arg(m_document.title()),
                tr("Closing it cancels the run, and rolls back what is not committed."),
                {{tr("Stop and close"), [this, then] { stopThenClose(then); }}});
    } else if (m_runner.isRunning()) {
        stopThenClose(then);
    } else if (hasUnsavedEdits()) {
        askUser(this, tr("Save the changes to %1?").arg(m_document.title()), tr("They are lost otherwise."),
                {{tr("Save"), [this, then] { save(false, then); }}, {tr("Discard"), then}});
    } else {
        then();
    }
}

void JobView::stopThenClose(const std::function<void()>& then)
{
    const auto close = [this, then] {
        // A cancel can come too late. The user must then see what was written, so the job stays open.
        const Status status = m_runner.report()->status;
        if (m_runner.isDryRun() || status == Status::RolledBack || status == Status::Invalid)
            prepareToClose(then);
    };
    if (!m_runner.isRunning())
        return close();
    disconnect(m_closing);
    m_closing = connect(&m_runner, &JobRunner::finished, this, close, Qt::SingleShotConnection);
    m_runner.cancel();
}

} // namespace mergedesk

#include "shell/job_view.h"

#include "connections/table_picker.h"
#include "editor/step_editor.h"
#include "job/job_file.h"
#include "outcomes/confirmation.h"
#include "outcomes/results_panel.h"
#include "outcomes/results_view.h"
#include "outcomes/run_status.h"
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
    connect(m_results, &ResultsPanel::restartAsked, this, [this] {
        giveUpReview(tr("Starting over reads the source again."), tr("Discard and compare"),
                     [this] { m_runner.discardReview(); });
    });
    connect(&m_document, &JobDocument::changed, this, &JobView::showProduction);
}

JobView::~JobView()
{
    // The panels and dialogs refer to the document, so destroy them first.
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

void JobView::showProduction()
{
    // The results show the red production bar only while the editor, which has its own, is hidden.
    m_results->view().showProduction(resultsAreEnlarged() && writesToProduction(m_document));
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
    showProduction();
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
    const auto start = [this] {
        if (m_runner.isReviewed())
            return m_runner.compare();
        giveUpReview(tr("The job has changed, so Compare must read the source again. To keep the review, cancel and "
                        "undo that change."),
                     tr("Discard and compare"), [this] { m_runner.compare(); });
    };
    if (unsetParameters(m_document.job(), m_document.values()).isEmpty())
        start();
    else
        askForValues(this, m_document, start);
}

void JobView::giveUpReview(const QString& cause, const QString& button, const std::function<void()>& then)
{
    const ReviewState::Totals edits = m_runner.review().totals();
    if (!edits.any())
        return then();
    askUser(this, tr("Discard your review of %1?").arg(m_runner.title()),
            reviewText(edits.rows, edits.values) + u'\n' + cause, {{button, then}});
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
    const auto writeTo = [this, then](const QString& path) { write(path, m_document.digest(), then); };
    if (!elsewhere && !m_document.path().isEmpty())
        return writeTo(m_document.path());
    const QString name = m_document.title().replace(u'/', u'_') + ".mergedesk";
    const QString& source = m_document.job().steps.front().source.file;
    const QDir folder = source.isEmpty() ? m_document.folder() : QFileInfo(source).absoluteDir();
    chooseFileToSave(this, tr("Save the job"), jobFileFilter(),
                     m_document.path().isEmpty() ? folder.filePath(name) : m_document.path(), writeTo);
}

void JobView::write(const QString& path, const QByteArray& expected, const std::function<void()>& then)
{
    m_document.save(path, expected, [this, then, path](const Answer<QByteArray>& answer) {
        if (!answer.value)
            return tellUser(this, tr("The job was not saved."), answer.error);
        if (const QByteArray found = *answer.value; !found.isEmpty()) {
            return askUser(this, tr("%1 has changed on disk.").arg(m_document.title()),
                           tr("Nothing was saved. Overwrite loses the changes in the file. Reload replaces yours, "
                              "which Edit > Undo brings back."),
                           {{tr("Save as…"), [this, then] { save(true, then); }},
                            {tr("Reload"), [this] { revert(); }},
                            {tr("Overwrite"), [this, path, found, then] { write(path, found, then); }}});
        }
        emit saved(path);
        if (then)
            then();
    });
}

void JobView::revert()
{
    m_reader.ask(
        this,
        [path = m_document.path()] {
            const QByteArray digest = fileDigest(path);
            return std::pair(loadJob(path), digest);
        },
        [this](const Answer<std::pair<Job, QByteArray>>& answer) {
            if (answer.value)
                m_document.revert(answer.value->first, answer.value->second);
            else
                tellUser(this, tr("The job cannot be opened."), answer.error);
        });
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
    } else {
        giveUpReview(tr("A review is not saved with its job."), tr("Discard and close"), [this, then] {
            if (!hasUnsavedEdits())
                return then();
            askUser(this, tr("Save the changes to %1?").arg(m_document.title()), tr("They are lost otherwise."),
                    {{tr("Save"), [this, then] { save(false, then); }}, {tr("Discard"), then}});
        });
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

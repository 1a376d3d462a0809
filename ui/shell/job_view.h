#pragma once

#include "document/job_runner.h"
#include "document/step_inspector.h"

#include <QSplitter>

class QToolButton;

namespace mergedesk {

class Exporter;
class ResultsPanel;
class StepEditor;

/// One job's tab: the current step's editor above the results.
class JobView : public QSplitter {
    Q_OBJECT
public:
    JobView(Connections& connections, Job job, const QString& path);
    ~JobView() override;

    JobDocument& document() { return m_document; }
    JobRunner& runner() { return m_runner; }
    StepInspector& inspector() { return m_inspector; }
    ResultsPanel& results() const { return *m_results; }
    Exporter& exporter() const { return *m_exporter; }
    void focusEditor();
    /// Hides the editor, so that the results have the whole tab; or shows it again.
    void enlargeResults(bool enlarged);
    bool resultsAreEnlarged() const;
    /// Always false for an undo, which is not meant to be saved.
    bool hasUnsavedEdits() const { return m_document.isModified() && !m_runner.isUndo(); }

    /// Pairs tables, and goes on to propose those that are missing.
    void addManyTables();
    /// Asks for unset parameters first, and before it would discard a review.
    void compare();
    /// Asks for confirmation first.
    void execute();
    /// Reads the target, the source and the lists of tables again.
    void reload();
    /// Asks for a file name if the job has none, or with `elsewhere`. `then` is called if the job was saved.
    void save(bool elsewhere, const std::function<void()>& then = {});
    /// Reads the job's file again.
    void revert();
    /// Calls `then` once nothing can be lost: a run is cancelled and has ended, and edits are saved or given up.
    void prepareToClose(const std::function<void()>& then);

signals:
    void saved(const QString& path);

private:
    void showEditor();
    void showProduction();
    /// Calls `then` at once where the review has no edits, and otherwise if the user gives them up.
    void giveUpReview(const QString& cause, const QString& button, const std::function<void()>& then);
    void write(const QString& path, const QByteArray& expected, const std::function<void()>& then);
    void stopThenClose(const std::function<void()>& then);

    JobDocument m_document;
    StepInspector m_inspector;
    JobRunner m_runner;
    StepEditor* m_editor = nullptr;
    ResultsPanel* m_results;
    Exporter* m_exporter;
    QToolButton* m_enlarge;
    QMetaObject::Connection m_closing;
    Worker m_reader;
};

QString jobFileFilter();

} // namespace mergedesk

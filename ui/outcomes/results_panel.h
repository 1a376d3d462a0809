#pragma once

#include "document/job_runner.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace mergedesk {

class Banner;
class ResultsView;

/// Compare and Execute, how the run is going, and what it found.
class ResultsPanel : public QWidget {
    Q_OBJECT
public:
    ResultsPanel(JobDocument& document, JobRunner& runner);

    ResultsView& view() const { return *m_view; }

signals:
    void compareAsked();
    void executeAsked();
    /// The user wants to discard the review's changes and compare again.
    void restartAsked();
    /// The user wants to undo the run that has just ended.
    void undoAsked(const QString& undoFile);

private:
    void refresh();
    void showStatus();

    JobDocument& m_document;
    JobRunner& m_runner;
    Banner* m_status;
    QProgressBar* m_progress;
    QPushButton* m_pause;
    QPushButton* m_cancel;
    QPushButton* m_compare;
    QPushButton* m_execute;
    ResultsView* m_view;
    Banner* m_cautions;
    QPushButton* m_discard;
    /// The step last shown in the editor. When it changes, the results switch to that step.
    std::size_t m_editedStep = 0;
};

} // namespace mergedesk

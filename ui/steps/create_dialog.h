#pragma once

#include "document/step_inspector.h"
#include "widgets/dialogs.h"

class QLabel;

namespace mergedesk {

class Banner;
class SqlEdit;

/// Proposes the table, columns and index that the current step lacks, and the other missing tables on its connection.
/// The SQL runs, as edited, only when asked.
class CreateDialog : public Dialog {
    Q_OBJECT
public:
    CreateDialog(QWidget* parent, StepInspector& inspector);

    /// Runs the SQL, and closes once it is committed.
    void accept() override;
    /// While the SQL runs this cancels it and stays open, so that its outcome is seen.
    void reject() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* keyForm();
    void propose();

    StepInspector& m_inspector;
    SqlEdit* m_sql;
    QLabel* m_notices;
    QWidget* m_noticesArea;
    Banner* m_news;
    std::shared_ptr<Canceller> m_running;
    Worker m_worker;
    Request m_proposal;
};

} // namespace mergedesk

#include "steps/create_dialog.h"

#include "connections/connection_line.h"
#include "services/create_target.h"
#include "sqlview/sql_edit.h"
#include "widgets/banner.h"
#include "widgets/form.h"
#include "widgets/parts.h"

#include <QKeyEvent>

namespace mergedesk {

CreateDialog::CreateDialog(QWidget* parent, StepInspector& inspector)
    : Dialog(parent, tr("Create what the target lacks"), tr("Run this SQL")), m_inspector(inspector),
      m_sql(new SqlEdit([&inspector] { return inspector.fieldNames(); })), m_notices(paragraph()),
      m_noticesArea(scrolling(m_notices)), m_news(new Banner("creation"))
{
    JobDocument& document = inspector.document();
    document.trust();
    if (const auto spec = document.locate(document.step().target.connection).value) {
        add(connectionLine(*spec));
        acceptButton()->setProperty("tone", spec->production ? "danger" : "primary");
    }
    m_sql->setObjectName("createSql");
    m_sql->setAccessibleName(tr("SQL"));
    if (inspector.isTargetMissing() && document.step().condition.isEmpty())
        add(keyForm());
    m_notices->setObjectName("creationNotices");
    m_notices->setAlignment(Qt::AlignTop);
    m_noticesArea->setMaximumHeight(5 * fontMetrics().lineSpacing());
    add(m_sql, 1);
    add(m_noticesArea);
    add(m_news);
    resize(760, 600);

    connect(m_sql, &SqlEdit::typed, this,
            [this](const QString& sql) { acceptButton()->setEnabled(!sql.trimmed().isEmpty()); });

    propose();
}

QWidget* CreateDialog::keyForm()
{
    using Key = std::vector<KeyPart>;
    const auto names = m_inspector.document().stepBinding()[&Step::key].as<QStringList>(
        [](const Key& key) {
            QStringList columns;
            for (const KeyPart& part : key)
                columns << part.target;
            return columns;
        },
        [](Key& key, const QStringList& columns) {
            key.clear();
            for (const QString& column : columns)
                key.push_back({.target = column});
        });
    auto* form = new Form;

    form->pick({"createKey", tr("Key"), tr("The columns that identify a row, with commas between")}, asLine(names),
               [this] { return m_inspector.fieldNames(); });
    form->refresh();
    connect(&m_inspector, &StepInspector::changed, form, &Form::refresh);
    connect(form, &Form::edited, this, &CreateDialog::propose);
    return form;
}

void CreateDialog::propose()
{
    if (m_running)
        return;
    const JobDocument& document = m_inspector.document();
    m_sql->setSql({});
    m_sql->setEnabled(false);
    m_noticesArea->hide();
    acceptButton()->setEnabled(false);
    m_news->say(Banner::Note, tr("Reading the source, to find its types…"));
    m_proposal.start(
        m_worker,
        [job = document.job(), step = document.stepIndex(), environment = document.environment()](
            Canceller& canceller) { return proposeTargets(job, step, environment, canceller); },
        [this](const Answer<JobSql>& answer) {
            if (!answer.value)
                return m_news->say(Banner::Failure, answer.error);
            if (answer.value->sql.isEmpty())
                return m_news->say(Banner::Success, tr("The target lacks nothing."));
            m_sql->setSql(answer.value->sql);
            m_sql->setEnabled(true);
            acceptButton()->setEnabled(true);
            m_notices->setText("⚠ " + answer.value->notices.join("\n⚠ "));
            m_noticesArea->setVisible(!answer.value->notices.isEmpty());
            m_news->say(Banner::Note, tr("Nothing has run yet. Edit the SQL as you need."));
        });
}

void CreateDialog::accept()
{
    if (m_proposal.pending())
        return;
    const JobDocument& document = m_inspector.document();
    m_running = std::make_shared<Canceller>();
    m_sql->setReadOnly(true);
    acceptButton()->setEnabled(false);
    m_news->say(Banner::Note, tr("Running…"));
    m_worker.ask(
        this,
        [job = document.job(), step = document.stepIndex(), sql = m_sql->sql(), environment = document.environment(),
         canceller = m_running] { return createTarget(job, step, sql, environment, *canceller); },
        [this](const Answer<Report>& answer) {
            const Report report = answer.value.value_or(Report{.status = Status::Unknown, .error = answer.error});
            m_running.reset();
            m_sql->setReadOnly(false);
            acceptButton()->setEnabled(true);
            m_inspector.reload();
            if (report.status == Status::Committed)
                return Dialog::accept();
            const bool untouched = report.status == Status::RolledBack || report.status == Status::Invalid;
            m_news->say(Banner::Failure,
                        untouched ? report.error : tr("Some of it may have taken effect. %1").arg(report.error));
        });
}

void CreateDialog::keyPressEvent(QKeyEvent* event)
{
    // Enter in the key's box must not run anything.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        Dialog::keyPressEvent(event);
}

void CreateDialog::reject()
{
    if (m_running)
        m_running->cancel();
    else
        Dialog::reject();
}

} // namespace mergedesk

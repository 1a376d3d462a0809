#include "shell/history_dialog.h"

#include "outcomes/outcome_looks.h"
#include "results/report.h"
#include "sqlview/sql_edit.h"
#include "system/language.h"
#include "widgets/banner.h"
#include "widgets/form.h"
#include "widgets/grid.h"
#include "widgets/parts.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QStandardItemModel>

namespace mergedesk {

HistoryDialog::HistoryDialog(QWidget* parent, const std::function<void(const PastRun&, bool)>& undo,
                             const std::function<void(const PastRun&)>& showResults)
    : Dialog(parent, tr("History"), tr("Compare the undo")), m_model(new QStandardItemModel(this)),
      m_grid(new Grid("runs")), m_sql(new SqlEdit), m_empty(new EmptyState("noRuns")),
      m_overwrite(new QCheckBox(tr("Also undo rows that have changed since, and lose those changes"))),
      m_results(pushButton("openResults", tr("Open the results"),
                           [this, showResults] {
                               const PastRun run = *currentRun();
                               reject();
                               showResults(run);
                           })),
      m_limits(paragraph({}, "muted"))
{
    resize(940, 560);
    m_model->setHorizontalHeaderLabels(
        {tr("When"), tr("Job"), tr("Target"), tr("Status"), outcomeLabel(Outcome::Inserted, Tense::Past),
         outcomeLabel(Outcome::Updated, Tense::Past), outcomeLabel(Outcome::Deleted, Tense::Past),
         outcomeLabel(Outcome::Failed, Tense::Past), tr("Undo")});
    for (const int counted : {4, 5, 6, 7})
        m_model->horizontalHeaderItem(counted)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    rejectButton()->setText(tr("Close"));
    m_sql->setProperty("boxed", true);
    m_grid->setAccessibleName(tr("Past runs"));
    m_grid->setProperty("boxed", true);
    m_grid->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_grid->setModel(m_model);
    m_grid->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch); // A job may have many targets.
    m_sql->setObjectName("runSql");
    m_sql->setAccessibleName(tr("The run's SQL"));
    m_overwrite->setObjectName("overwrite");
    m_limits->setObjectName("limits");
    add(m_empty, 1);
    add(m_grid, 3);
    add(m_sql, 2);
    add(m_overwrite);
    add(m_limits);
    addButton(m_results);
    addButton(pushButton("editLimits", tr("Limits…"), [this] { editLimits(); }));
    m_empty->hide();
    showRun();
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &HistoryDialog::showRun);
    connect(this, &QDialog::accepted, this, [this, undo] { undo(*currentRun(), m_overwrite->isChecked()); });
    connect(m_grid, &Grid::doubleClicked, m_results, &QPushButton::click);
    load();
}

void HistoryDialog::load()
{
    m_worker.ask(this, historyLimits, [this](const auto& answer) { m_kept = answer.value.value_or(m_kept); });
    m_worker.ask(this, pastRuns, [this](const Answer<std::vector<PastRun>>& answer) { showRuns(answer); });
}

void HistoryDialog::editLimits()
{
    const auto limits = std::make_shared<HistoryLimits>(m_kept);
    const auto edited = Binding<HistoryLimits>::to(*limits);
    auto* dialog = new Dialog(this, tr("Limits of the history"), tr("Apply"));
    auto* form = new Form;
    form->number({"days", tr("Keep runs for")}, asNumber(edited[&HistoryLimits::days]), 36'500, 0, tr(" days"));
    form->number({"megabytes", tr("Up to")}, asNumber(edited[&HistoryLimits::megabytes]), 1e7, 0, tr(" MiB"));
    form->note(tr("Runs past these limits are removed at once, and can no longer be undone. The latest undo is kept "
                  "whatever its size."));
    form->refresh();
    dialog->add(form);
    connect(form, &Form::edited, dialog,
            [dialog, limits] { dialog->acceptButton()->setEnabled(limits->days > 0 && limits->megabytes > 0); });
    connect(dialog, &QDialog::accepted, this, [this, limits] {
        m_worker.ask(
            this,
            [chosen = *limits] {
                setHistoryLimits(chosen);
                return true;
            },
            [this](const Answer<bool>& answer) {
                if (!answer.value)
                    tellUser(this, tr("The limits were not changed."), answer.error);
                load();
            });
    });
    dialog->open();
}

void HistoryDialog::showRuns(const Answer<std::vector<PastRun>>& answer)
{
    m_model->setRowCount(0);
    m_runs = answer.value.value_or(std::vector<PastRun>());
    const QMap<QString, QString> statuses{{statusKey(Status::Committed), tr("✓ Committed")},
                                          {statusKey(Status::RolledBack), tr("✕ Nothing written")},
                                          {statusKey(Status::Invalid), tr("✕ Nothing written")},
                                          {statusKey(Status::Partial), tr("⚠ Partly committed")}};
    std::int64_t bytes = 0;
    for (const PastRun& run : m_runs) {
        bytes += run.bytes;
        QList<QStandardItem*> cells;
        for (const QString& text : {run.time.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss"), run.title, run.targets,
                                    statuses.value(run.status, tr("⚠ End not known"))})
            cells << new QStandardItem(text);
        for (const std::int64_t count : {run.inserted, run.updated, run.deleted, run.failed}) {
            cells << new QStandardItem(run.status.isEmpty() ? QString() : numberText(count));
            cells.last()->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        }
        m_model->appendRow(cells << new QStandardItem(run.hasUndo ? tr("Kept") : tr("None")));
    }
    m_limits->setText(tr("Runs and their undo files are kept for %1 days and up to %2 in all, and only you can read "
                         "them. In use: %3.")
                          .arg(QString::number(m_kept.days),
                               QLocale().formattedDataSize(qint64(m_kept.megabytes) << 20, 1),
                               QLocale().formattedDataSize(bytes, 1)));
    m_empty->say(answer.value ? tr("No runs yet") : tr("The history cannot be read"),
                 answer.value ? tr("Each Execute is listed here, with its counts, SQL, results and undo.")
                              : answer.error);
    m_empty->setVisible(m_runs.empty());
    for (QWidget* part : std::initializer_list<QWidget*>{m_grid, m_sql, m_overwrite})
        part->setVisible(!m_runs.empty());
    m_grid->fitColumns();
    m_grid->selectRow(0);
    m_grid->setFocus();
    showRun();
}

const PastRun* HistoryDialog::currentRun() const
{
    const QModelIndex index = m_grid->currentIndex();
    return index.isValid() ? &m_runs[std::size_t(index.row())] : nullptr;
}

void HistoryDialog::showRun()
{
    const PastRun* run = currentRun();
    acceptButton()->setEnabled(run && run->hasUndo);
    m_overwrite->setEnabled(run && run->hasUndo);
    m_results->setEnabled(run && !run->status.isEmpty());
    if (run)
        m_sql->setSql(run->error.isEmpty() ? run->sql : sqlComment(run->error) + "\n\n" + run->sql);
}

} // namespace mergedesk

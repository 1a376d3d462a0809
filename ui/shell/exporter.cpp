#include "shell/exporter.h"

#include "export/command_text.h"
#include "export/html_report.h"
#include "export/output_file.h"
#include "export/portable.h"
#include "export/script.h"
#include "run/job_files.h"
#include "shell/job_view.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace mergedesk {

Exporter::Exporter(JobView& view) : QObject(&view), m_view(view) {}

Exporter::~Exporter()
{
    m_canceller->cancel();
}

void Exporter::despiteReview(const std::function<void()>& then)
{
    commitTyping();
    if (!m_view.runner().review().totals().any())
        return then();
    askUser(&m_view, tr("Export the job without your review?"),
            tr("The export takes the source as it is: it will write the rows that you excluded, and lacks the values "
               "that you edited. Only Execute and the SQL script follow a review."),
            {{tr("Export all rows"), then}});
}

void Exporter::toFile(const QString& title, const QString& filter, const QString& ending, const Write& write)
{
    const JobDocument& document = m_view.document();
    const QString name = QFileInfo(m_view.runner().title().replace(u'/', u'_')).completeBaseName();
    chooseFileToSave(
        &m_view, title, filter, document.folder().filePath(name + ending),
        [this, &document, write](const QString& path) {
            m_worker.ask(
                this,
                [write, path, job = document.job(), environment = document.environment(), own = document.path()] {
                    refuseOverwriting(path, filesReadBy(job, environment) +
                                                (own.isEmpty() ? QStringList() : QStringList{own}));
                    return write(job, environment, path);
                },
                [this, path](const Answer<QStringList>& answer) {
                    if (answer.value)
                        tellUser(&m_view, tr("Exported."), (QStringList{path} + *answer.value).join("\n\n"));
                    else
                        tellUser(&m_view, tr("Nothing was exported."), answer.error);
                });
        });
}

void Exporter::jobFile()
{
    despiteReview([this] { toFile(tr("Export the job"), jobFileFilter(), "-export.mergedesk", exportJob); });
}

void Exporter::bundle()
{
    despiteReview([this] { toFile(tr("Export a bundle"), tr("Bundle (*.zip)"), ".zip", exportBundle); });
}

void Exporter::script()
{
    commitTyping();
    const auto write = [this] {
        toFile(tr("Export a SQL script"), tr("SQL script (*.sql)"), "-script.sql",
               [canceller = m_canceller, reviews = m_view.runner().reviews()](
                   const Job& job, const Environment& environment, const QString& path) {
                   return saveScript(job, environment, {}, *canceller, path, reviews);
               });
    };
    if (m_view.runner().isReviewed() || !m_view.runner().review().totals().any())
        return write();
    askUser(&m_view, tr("Export the job without your review?"),
            tr("The job has changed since the review, so the script takes the source as it is."),
            {{tr("Export all rows"), write}});
}

void Exporter::report()
{
    const JobRunner& runner = m_view.runner();
    toFile(tr("Export a report"), tr("Web page (*.html)"), ".html",
           [report = runner.report(), ran = runner.ranJob(), title = runner.title(),
            ended = runner.endTime()](const Job&, const Environment& environment, const QString& path) {
               OutputFile file(path);
               file.write(htmlReport(*report, title, ended, connectionLines(ran, environment)));
               file.commit();
               return QStringList();
           });
}

void Exporter::command()
{
    despiteReview([this] {
        if (!m_view.document().path().isEmpty() && !m_view.document().isModified())
            return showCommand();
        askUser(&m_view, tr("Save the job first?"), tr("The command runs the job's file."),
                {{tr("Save"), [this] { m_view.save(false, [this] { showCommand(); }); }}});
    });
}

void Exporter::showCommand()
{
    auto* dialog = new Dialog(&m_view, tr("Export the command"), tr("Copy"));
    dialog->resize(640, 360);
    auto* shell = new QComboBox;
    shell->setObjectName("shell");
    shell->setAccessibleName(tr("Where it is to run"));
    shell->addItems({tr("Shell"), tr("PowerShell"), tr("cron")});
    auto* schedule = new QLineEdit(CommandOptions().schedule);
    schedule->setObjectName("schedule");
    schedule->setAccessibleName(tr("Schedule"));
    schedule->setToolTip(tr("Minute, hour, day of the month, month, day of the week"));
    auto* text = new QPlainTextEdit;
    text->setObjectName("command");
    text->setAccessibleName(tr("Command"));
    text->setReadOnly(true);
    text->setFont(codeFont());
    text->setProperty("boxed", true);
    auto* history = new QCheckBox(tr("Keep each run in History, with its failed rows and its undo"));
    history->setObjectName("history");
    history->setChecked(true);
    QLabel* exits =
        paragraph(tr("It exits with 0 when done, with 3 where the good rows were written and failed ones "
                     "excluded, with 1 or 2 where nothing was written, and with 4 where a part may have been."),
                  "muted");
    QLabel* notices = paragraph({}, "muted");
    auto* choices = new QWidget;
    rowIn(choices, {plainLabel(tr("Run it from")), shell, schedule, nullptr});
    for (QWidget* part : std::initializer_list<QWidget*>{choices, history, text, exits, notices})
        dialog->add(part, part == text ? 1 : 0);

    const auto command = [&document = m_view.document(), shell, schedule, history] {
        return attempt([&] {
            return runCommand(
                document.job(), document.environment(),
                {Shell(shell->currentIndex()), document.path(), {}, schedule->text(), history->isChecked()});
        });
    };
    const auto refresh = [=] {
        const Answer<CommandText> answer = command();
        schedule->setVisible(Shell(shell->currentIndex()) == Shell::Cron);
        text->setPlainText(answer.value ? answer.value->text : QString());
        notices->setText(answer.value ? answer.value->notices.join(u'\n') : answer.error);
        dialog->acceptButton()->setEnabled(answer.value.has_value());
    };
    connect(shell, &QComboBox::currentIndexChanged, dialog, refresh);
    connect(history, &QCheckBox::toggled, dialog, refresh);
    connect(schedule, &QLineEdit::textChanged, dialog, refresh);
    connect(dialog, &QDialog::accepted, this,
            [command] { QGuiApplication::clipboard()->setText(command().value.value_or(CommandText()).text); });
    refresh();
    dialog->open();
}

} // namespace mergedesk

#include "cli/running_command.h"

#include "cli/summary.h"
#include "cli/terminal.h"
#include "db/session.h"
#include "export/command_text.h"
#include "export/html_report.h"
#include "export/output_file.h"
#include "export/portable.h"
#include "history/recorded_run.h"
#include "results/rows_export.h"
#include "run/job_files.h"
#include "services/failed_files.h"
#include "system/language.h"

namespace mergedesk {

RunningCommand::RunningCommand(CLI::App& program, const char* name, const QString& description)
    : Command(program, name, description)
{
    app().add_flag("--dry-run", m_dryRun, help(Tr::tr("Report what the run would do, and write nothing")));
    app().add_flag("--json", m_json, help(Tr::tr("Print the summary as JSON, alone on standard output")));
    app()
        .add_option("--rows", m_rows, help(Tr::tr("Write every row's outcome as .jsonl, .csv or .xlsx")))
        ->type_name("FILE");
    app()
        .add_option("--failed", m_failed, help(Tr::tr("Write the failed rows, to fix and run again")))
        ->type_name("FILE");
    app().add_option("--report", m_page, help(Tr::tr("Write a report as one HTML page")))->type_name("FILE");
    app().add_option("--undo-file", m_undoFile, help(Tr::tr("Save what undo needs, in a new file")))->type_name("FILE");
    app()
        .add_flag("--history", m_history, help(Tr::tr("Keep the run's results and undo in the history")))
        ->excludes("--undo-file");
    app()
        .add_option("--sieve", m_sieve,
                    help(Tr::tr("The hash pre-filter, which skips staging equal rows; no result changes")))
        ->check(CLI::IsMember({"auto", "always", "never"}))
        ->capture_default_str();
}

int RunningCommand::run()
{
    if (m_json || !m_rows.empty()) // Programs read the notices and reasons in these.
        switchToEnglish();
    Report report;
    try {
        report = runWithOutputs();
    } catch (const Error& error) {
        report = refusedReport(error);
    }
    print(report);
    return report.exitCode;
}

Report RunningCommand::runWithOutputs()
{
    const Loaded loaded = load();
    const Environment environment = common.environment(loaded.folder);
    QStringList taken = filesReadBy(loaded.job, environment) << loaded.path;
    taken << QString::fromStdString(m_undoFile);
    common.startLog(taken);
    taken << common.logPath();
    std::optional<RowsExport> rows;
    if (const QString path = QString::fromStdString(m_rows); !path.isEmpty()) {
        refuseOverwriting(path, taken);
        rows.emplace(path);
        taken << path;
    }
    std::optional<OutputFile> page;
    if (const QString path = QString::fromStdString(m_page); !path.isEmpty()) {
        refuseOverwriting(path, taken);
        page.emplace(path);
        taken << path;
    }
    FailedFiles failed(QString::fromStdString(m_failed), loaded.job, environment, taken);

    Canceller canceller;
    Supervisor supervisor(canceller);
    RunOptions options;
    options.dryRun = m_dryRun;
    options.undoFile = QString::fromStdString(m_undoFile);
    options.keepRows = rows || page || !m_failed.empty();
    options.sieve = m_sieve == "always"  ? SieveUse::Always
                    : m_sieve == "never" ? SieveUse::Never
                                         : SieveUse::WhereItPays;
    options.progress = [&](const Progress& progress) { supervisor.show(progress); };
    const QString title = loaded.path.isEmpty() ? u"MergeDesk"_s : QFileInfo(loaded.path).fileName();
    Report report = m_history ? runAndRecord(loaded.job, environment, options, canceller, title)
                              : runJob(loaded.job, environment, options, canceller);
    const auto tryTo = [&](const std::function<void()>& write) {
        try {
            write();
        } catch (const std::exception& error) {
            report.notices << QString::fromUtf8(error.what()); // The status must still say whether the run committed.
        }
    };
    if (rows && report.status != Status::Invalid)
        tryTo([&] { rows->write(report); });
    tryTo([&] { report.notices += failed.write(report); });
    if (page) {
        tryTo([&] {
            page->write(
                htmlReport(report, title, QDateTime::currentDateTimeUtc(), connectionLines(loaded.job, environment)));
            page->commit();
        });
    }
    return report;
}

void RunningCommand::print(const Report& report) const
{
    constexpr std::int64_t failuresShown = 20;
    printNotices(report.notices);
    for (const StepReport& step : report.status == Status::Invalid ? std::vector<StepReport>() : report.steps) {
        qCInfo(runLog).noquote() << stepLine(step);
        if (!m_json)
            printOut(stepLine(step));
        for (const QString& line : failureLines(step, failuresShown)) {
            qCWarning(runLog).noquote() << line.trimmed();
            printMessage(line);
        }
    }
    if (!report.error.isEmpty()) {
        qCCritical(runLog).noquote() << report.error;
        printMessage(Tr::tr("Error: %1").arg(report.error));
    }
    if (m_history && !report.undoFile.isEmpty() && report.total().merged() > 0) {
        const QString undo = shellText({u"mergedesk-cli"_s, u"undo"_s, report.undoFile}, Shell::Posix);
        printNotices({Tr::tr("To undo this run: %1").arg(undo)});
    }
    qCInfo(runLog).noquote() << statusLine(report);
    m_json ? printJson(summaryJson(report)) : printOut(statusLine(report));
}

} // namespace mergedesk

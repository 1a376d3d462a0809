#include "bundle/bundle.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "export/command_text.h"
#include "export/portable.h"
#include "run/job_files.h"

namespace mergedesk {
namespace {

const std::map<std::string, Shell> shellNames{
    {"sh", Shell::Posix}, {"powershell", Shell::PowerShell}, {"cron", Shell::Cron}};

class ExportCommand final : public Command {
public:
    explicit ExportCommand(CLI::App& program)
        : Command(program, "export", Tr::tr("Export a job as a bundle, a job file or a command to paste"))
    {
        app().add_option("JOB", m_job, help(Tr::tr("The job file or bundle")))->required();
        CLI::App& form = *app().add_option_group("Form")->require_option(1);
        form.add_option("--bundle", m_bundle, help(Tr::tr("Write a zip file with the job and its source files")))
            ->type_name("FILE");
        form.add_option("--job", m_copy, help(Tr::tr("Write the job with its values and connections written in")))
            ->type_name("FILE");
        form.add_option("--command", m_shell, help(Tr::tr("Print the command that runs the job")))
            ->check(CLI::IsMember(shellNames));
        app().add_option("--schedule", m_schedule, help(Tr::tr("When cron is to run it")))->capture_default_str();
        app().add_flag("--history", m_history,
                       help(Tr::tr("Have the command keep each run's results and undo in the history")));
    }

    int run() override
    {
        const QString path = QString::fromStdString(m_job);
        const OpenedJob opened = openJob(path);
        const Environment environment = common.environment(opened.folder);
        const QString output = QString::fromStdString(m_bundle + m_copy);
        common.startLog(filesReadBy(opened.job, environment) << path << output);
        refuseOverwriting(output, {path});
        if (opened.unpacked && !m_copy.empty())
            throw InvalidError(Tr::tr("A bundle's job needs its files. Unpack the bundle with any zip program."));

        QStringList notices;
        if (m_shell.empty()) {
            notices = (m_copy.empty() ? exportBundle : exportJob)(opened.job, environment, output);
        } else {
            const CommandText command = runCommand(
                opened.job, environment,
                {shellNames.at(m_shell), path, common.connections(), QString::fromStdString(m_schedule), m_history});
            printBytes(command.text.toUtf8() + '\n');
            notices = command.notices;
        }
        printNotices(notices);
        return 0;
    }

private:
    std::string m_job;
    std::string m_bundle;
    std::string m_copy;
    std::string m_shell;
    bool m_history = false;
    std::string m_schedule = CommandOptions().schedule.toStdString();
};

} // namespace

std::unique_ptr<Command> makeExportCommand(CLI::App& program)
{
    return std::make_unique<ExportCommand>(program);
}

} // namespace mergedesk

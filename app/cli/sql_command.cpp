#include "bundle/bundle.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "export/script.h"
#include "run/job_files.h"
#include "services/create_target.h"

namespace mergedesk {
namespace {

class SqlCommand final : public Command {
public:
    explicit SqlCommand(CLI::App& program) : Command(program, "sql", Tr::tr("Print a job's SQL, and write nothing"))
    {
        app().add_option("JOB", m_job, help(Tr::tr("The job file")))->required();
        app().add_flag("--offline", m_options.offline,
                       help(Tr::tr("Use the job's saved table definitions, and no connection")));
        app().add_flag("--standalone", m_standalone,
                       help(Tr::tr("Print a script for the server's own client, with the data and the job's guards")));
        app()
            .add_flag("--create", m_create,
                      help(Tr::tr("Print the tables, columns and indexes that the job's targets lack")))
            ->excludes("--offline", "--standalone");
    }

    int run() override
    {
        const QString path = QString::fromStdString(m_job);
        const OpenedJob opened = openJob(path);
        const Job& job = opened.job;
        const Environment environment = common.environment(opened.folder);
        common.startLog(filesReadBy(job, environment) << path);
        Canceller canceller;
        const JobSql result = [&] {
            const Supervisor supervisor(canceller);
            if (m_standalone)
                return JobSql{{}, writeScript(job, environment, m_options, canceller, printBytes)};
            return m_create ? proposeTargets(job, std::nullopt, environment, canceller)
                            : jobSql(job, environment, m_options, canceller);
        }();
        printNotices(result.notices);
        if (m_create && result.sql.isEmpty())
            printNotices({Tr::tr("The targets have all that the job needs.")});
        printBytes(result.sql.toUtf8());
        return 0;
    }

private:
    std::string m_job;
    SqlOptions m_options;
    bool m_standalone = false;
    bool m_create = false;
};

} // namespace

std::unique_ptr<Command> makeSqlCommand(CLI::App& program)
{
    return std::make_unique<SqlCommand>(program);
}

} // namespace mergedesk

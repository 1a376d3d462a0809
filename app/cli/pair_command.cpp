#include "cli/command.h"
#include "cli/terminal.h"
#include "job/job_file.h"
#include "services/table_pairs.h"

namespace mergedesk {
namespace {

class PairCommand final : public Command {
public:
    explicit PairCommand(CLI::App& program)
        : Command(program, "pair", Tr::tr("Print a job that merges many tables, paired by name"))
    {
        app()
            .add_option("FROM", m_from, help(Tr::tr("A folder of files, a database's URL or a saved connection")))
            ->required();
        app().add_option("TO", m_to, help(Tr::tr("A database's URL or a saved connection")))->required();
        app().add_option("--from-schema", m_fromSchema, help(Tr::tr("The sources' schema")));
        app().add_option("--to-schema", m_toSchema, help(Tr::tr("The targets' schema")));
        app().add_flag("--delete", m_delete, help(Tr::tr("Have each step delete the rows that its source lacks")));
        app().add_flag("--new", m_new,
                       help(Tr::tr("Take the sources that have no table too; sql --create prints their tables")));
    }

    int run() override
    {
        common.startLog();
        Job job;
        job.foreignKeyOrder = true;
        SourceSpec from;
        if (QFileInfo(QString::fromStdString(m_from)).isDir())
            from.file = QString::fromStdString(m_from);
        else
            from.connection = addConnection(job, u"source"_s, m_from);
        from.table.schema = QString::fromStdString(m_fromSchema);
        TargetSpec to;
        to.connection = addConnection(job, u"target"_s, m_to);
        to.table.schema = QString::fromStdString(m_toSchema);

        Canceller canceller;
        const TablePairs pairs = pairTables(job, from, to, common.environment(QDir()), canceller);
        job.steps = pairs.steps;
        QStringList sourcesLeft;
        if (m_new)
            job.steps.insert(job.steps.end(), pairs.newSteps.begin(), pairs.newSteps.end());
        else
            std::ranges::transform(pairs.newSteps, std::back_inserter(sourcesLeft), pairedSource);
        if (!sourcesLeft.isEmpty())
            printMessage(
                Tr::tr("Sources with no table of their name, which --new would take: %1").arg(sourcesLeft.join(u", ")));
        QStringList keyless = pairs.keyless;
        keyless.removeIf([&](const QString& table) {
            return std::ranges::none_of(job.steps, [&](const Step& step) { return step.target.table.name == table; });
        });
        if (!keyless.isEmpty())
            printMessage(Tr::tr("Sources with no key, whose rows are matched whole: %1").arg(keyless.join(u", ")));
        if (!pairs.tablesLeft.isEmpty())
            printMessage(Tr::tr("Tables with no source: %1").arg(pairs.tablesLeft.join(u", ")));
        if (job.steps.empty())
            throw InvalidError(Tr::tr("No source has a table of its name."));
        for (Step& step : job.steps)
            step.remove.enabled = m_delete;
        printBytes(jobJson(job));
        return 0;
    }

private:
    std::string m_from;
    std::string m_to;
    std::string m_fromSchema;
    std::string m_toSchema;
    bool m_delete = false;
    bool m_new = false;
};

} // namespace

std::unique_ptr<Command> makePairCommand(CLI::App& program)
{
    return std::make_unique<PairCommand>(program);
}

} // namespace mergedesk

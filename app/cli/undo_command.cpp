#include "bundle/undo_file.h"
#include "cli/running_command.h"
#include "cli/terminal.h"

namespace mergedesk {
namespace {

class UndoCommand final : public RunningCommand {
public:
    explicit UndoCommand(CLI::App& program)
        : RunningCommand(program, "undo", Tr::tr("Reverse the run that wrote an undo file"))
    {
        app().add_option("FILE", m_file, help(Tr::tr("The undo file")))->required();
        CLI::Option* skip = app().add_flag("--skip-conflicts", m_skip,
                                           help(Tr::tr("Leave the rows that have changed since, and undo the others")));
        app()
            .add_flag("--overwrite", m_overwrite, help(Tr::tr("Undo the rows that have changed since as well")))
            ->excludes(skip);
    }

private:
    Loaded load() override
    {
        const QString path = QString::fromStdString(m_file);
        OpenedUndo undo = openUndo(path, m_overwrite);
        printNotices(undo.manifest.cautions);
        for (Step& step : undo.job.steps)
            step.onError = m_skip ? OnError::Route : OnError::Stop;
        return {undo, path};
    }

    std::string m_file;
    bool m_skip = false;
    bool m_overwrite = false;
};

} // namespace

std::unique_ptr<Command> makeUndoCommand(CLI::App& program)
{
    return std::make_unique<UndoCommand>(program);
}

} // namespace mergedesk

#include "cli/command.h"
#include "cli/terminal.h"
#include "services/demo.h"

namespace mergedesk {
namespace {

class DemoCommand final : public Command {
public:
    explicit DemoCommand(CLI::App& program)
        : Command(program, "demo", Tr::tr("Write a sample database, source file and job"))
    {
        app().add_option("DIR", m_folder, help(Tr::tr("The folder to write them to")))->required();
    }

    int run() override
    {
        common.startLog();
        printOut(writeDemo(QString::fromStdString(m_folder)));
        printMessage(Tr::tr("Open that job with mergedesk, or try: mergedesk-cli run JOB --dry-run"));
        return 0;
    }

private:
    std::string m_folder;
};

} // namespace

std::unique_ptr<Command> makeDemoCommand(CLI::App& program)
{
    return std::make_unique<DemoCommand>(program);
}

} // namespace mergedesk

#include "cli/complaint.h"
#include "cli/running_command.h"
#include "cli/terminal.h"
#include "cli/usage.h"
#include "db/late_threads.h"
#include "db/session.h"
#include "system/language.h"
#include "system/platform.h"

#include <QCoreApplication>

namespace mergedesk {
namespace {

/// Call it before adding commands, since each inherits these settings.
void addProgramFlags(CLI::App& program)
{
    program.formatter_fn([](const CLI::App* command, const std::string&, CLI::AppFormatMode) {
        return helpText(usageOf(*command)).toStdString();
    });
    program.set_help_flag("-h,--help", help(Tr::tr("Print this help")));
    program.set_version_flag("--version", "mergedesk-cli " MERGEDESK_VERSION, help(Tr::tr("Print the version")));

    static const std::map<std::string, QString (*)(const Usage&)> generators{
        {"man", manPage}, {"bash", bashCompletion}, {"zsh", zshCompletion}};
    const auto generate = [&program](const std::string& name) {
        printBytes(generators.at(name)(usageOf(program)).toUtf8());
        throw CLI::Success();
    };
    program
        .add_option_function<std::string>("--generate", generate,
                                          help(Tr::tr("Print the man page, or a shell's completions")))
        ->check(CLI::IsMember(generators));
}

int runProgram(int argc, char** argv)
{
    CLI::App program(help(Tr::tr("Makes a database table match a source, and names every bad row before it writes.")),
                     "mergedesk-cli");
    addProgramFlags(program);
    program.require_subcommand(1);
    const std::array commands{makeRunCommand(program),         makeMergeCommand(program),  makeSqlCommand(program),
                              makeUndoCommand(program),        makeExportCommand(program), makePairCommand(program),
                              makeConnectionsCommand(program), makeDemoCommand(program)};
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        const bool json = QCoreApplication::arguments().contains(u"--json");
        const InEnglish english(json);
        const QString message = complaintAbout(error, program);
        printMessage(Tr::tr("Error: %1").arg(message) + u'\n' +
                     Tr::tr("Run with --help to see the commands and flags."));
        if (json)
            printBytes(summaryJson(refusedReport(InvalidError(message))));
        return 2;
    }
    return (*std::ranges::find_if(commands, &Command::chosen))->run();
}

} // namespace
} // namespace mergedesk

int main(int argc, char** argv)
{
    using namespace mergedesk;
    // Under cron's plain locale, newer Qt explains in four lines that it has switched to UTF-8.
    const QtMessageHandler usual = qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
    QCoreApplication::setApplicationName(QStringLiteral("mergedesk"));
    loadLanguage();
    platform::surviveClosedPipes(); // SIGPIPE must not end a run between its commit and its exit code.
    try {
        return afterLateThreads(runProgram(argc, argv));
    } catch (const std::exception& error) {
        qCCritical(runLog) << error.what();
        printMessage(Tr::tr("Error: %1").arg(QString::fromUtf8(error.what())));
        return afterLateThreads(dynamic_cast<const InvalidError*>(&error) != nullptr ? 2 : 1);
    }
}

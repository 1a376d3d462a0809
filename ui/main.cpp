#include "db/late_threads.h"
#include "shell/main_window.h"
#include "system/language.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char* argv[])
{
    using namespace mergedesk;
    const QApplication application(argc, argv);
    QApplication::setApplicationName("mergedesk");
    QApplication::setApplicationDisplayName("MergeDesk");
    QApplication::setApplicationVersion(MERGEDESK_VERSION);
    QApplication::setDesktopFileName("mergedesk");
    loadLanguage();

    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("Makes a database table match a source."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("job", Tr::tr("A job file to open."), "[JOB]");
    parser.process(application);

    auto window = std::make_unique<MainWindow>(Preferences::load());
    window->show();
    window->restoreTabs();
    for (const QString& job : parser.positionalArguments())
        window->openJob(job);
    const int status = QApplication::exec();
    window.reset();
    Worker::finishAll();
    return afterLateThreads(status);
}

#include "cli/log_file.h"

#include "cli/terminal.h"
#include "values/error.h"

#include <QDateTime>
#include <QFile>
#include <QLoggingCategory>

#include <mutex>

namespace mergedesk {
namespace {

QFile& logFile()
{
    static QFile file;
    return file;
}

void writeLogLine(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    static std::mutex mutex;
    const char* level = type == QtDebugMsg     ? "debug"
                        : type == QtInfoMsg    ? "info"
                        : type == QtWarningMsg ? "warning"
                                               : "error";
    const QString time = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
    // Later lines are indented, so that no value can pass for an entry.
    const QString line =
        time + u' ' + QLatin1String(level) + u' ' + printable(message).replace(u'\n', u"\n    "_s) + u'\n';
    const std::scoped_lock lock(mutex);
    logFile().write(line.toUtf8());
}

} // namespace

void logTo(const QString& path, const QString& level)
{
    QFile& file = logFile();
    file.setFileName(path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered, QFile::ReadOwner | QFile::WriteOwner))
        throw InvalidError(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(path, file.errorString()));
    const QStringList levels{"error", "warning", "info", "debug"};
    const QStringList rules{"critical", "warning", "info", "debug"};
    QString filter;
    for (const QString& rule : rules.first(levels.indexOf(level) + 1))
        filter += "mergedesk.*." + rule + "=true\n";
    QLoggingCategory::setFilterRules(filter);
    qInstallMessageHandler(writeLogLine);
}

} // namespace mergedesk

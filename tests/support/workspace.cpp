#include "support/workspace.h"

#include "values/error.h"

#include <QFile>
#include <QJsonDocument>

namespace mergedesk::test {

QJsonObject CliResult::summary() const
{
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

Workspace::Workspace()
{
    // Out of reach of the user's own settings, passwords and keychain.
    for (const QString& name : m_environment.keys()) {
        if (name.startsWith("XDG_") || name.startsWith("MERGEDESK_") || name.startsWith("PG"))
            m_environment.remove(name);
    }
    setVariable("HOME", m_folder.path());
    setVariable("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    setVariable("LC_ALL", "C.UTF-8");
}

QString Workspace::write(const QString& name, const QByteArray& bytes) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        throw Error(ErrorCode::Other, name + ": " + file.errorString());
    return file.fileName();
}

QByteArray Workspace::read(const QString& name) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::Other, name + ": " + file.errorString());
    return file.readAll();
}

QList<QJsonObject> Workspace::readJsonLines(const QString& name) const
{
    QList<QJsonObject> objects;
    for (const QByteArray& line : read(name).split('\n')) {
        if (line.isEmpty())
            continue;
        const QJsonDocument document = QJsonDocument::fromJson(line);
        if (!document.isObject())
            throw Error(ErrorCode::Other, name + " has a line that is no JSON object: " + QString::fromUtf8(line));
        objects.append(document.object());
    }
    return objects;
}

CliResult Workspace::cli(const QStringList& arguments, const QByteArray& input) const
{
    QProcess process;
    start(process, arguments);
    process.write(input);
    return finish(process);
}

void Workspace::start(QProcess& process, const QStringList& arguments, const QString& program) const
{
    process.setWorkingDirectory(m_folder.path());
    process.setProcessEnvironment(m_environment);
    process.start(program, arguments);
    if (!process.waitForStarted())
        throw Error(ErrorCode::Other, program + ": " + process.errorString());
}

CliResult Workspace::finish(QProcess& process)
{
    process.closeWriteChannel();
    const bool ended = process.state() == QProcess::NotRunning || process.waitForFinished(120'000);
    return {ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()), QString::fromUtf8(process.readAllStandardError())};
}

} // namespace mergedesk::test

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
// Clang 14's ThreadSanitizer dies in its own clone() when QProcess calls that, so this goes straight to the C
// library's.
extern "C" int __clone(int (*)(void*), void*, int, void*, ...);
extern "C" int directClone(int (*start)(void*), void* stack, int flags, void* argument, int* handle) __asm__("clone");
int directClone(int (*start)(void*), void* stack, int flags, void* argument, int* handle)
{
    return __clone(start, stack, flags, argument, handle, nullptr, nullptr);
}
#endif
#endif

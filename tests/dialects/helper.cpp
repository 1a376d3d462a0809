#include "dialects/helper.h"

#include "values/error.h"

#include <QDir>
#include <QJsonDocument>

namespace mergedesk::test {

Helper::Helper(const QString& program, const QString& script, const QStringList& arguments)
{
    const QDir tools(qEnvironmentVariable("MERGEDESK_DIALECT_TOOLS", MERGEDESK_SOURCE_DIR "/build/dialect-tools"));
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("NODE_PATH", tools.filePath("node_modules"));
    environment.insert("DOTNET_ROOT", tools.filePath("conda/lib/dotnet"));
    environment.insert("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(QDir(tools.filePath("conda/bin")).filePath(program),
                    QStringList(MERGEDESK_SOURCE_DIR "/tests/dialects/" + script) + arguments);
    if (!m_process.waitForStarted())
        throw Error(ErrorCode::Other, m_process.program() + " does not start. Run tests/dialects/install-tools.");
}

Helper::~Helper()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

void Helper::send(const QJsonObject& request)
{
    m_process.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\n');
    m_process.waitForBytesWritten(0);
}

QJsonObject Helper::read()
{
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(120'000))
            throw Error(ErrorCode::Other, m_process.arguments().first() + " gave no answer.");
    }
    return QJsonDocument::fromJson(m_process.readLine()).object();
}

QJsonObject Helper::ask(const QJsonObject& request)
{
    send(request);
    return read();
}

} // namespace mergedesk::test

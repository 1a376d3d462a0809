#include "run/job_files.h"

#include "job/parameters.h"

#include <QRegularExpression>
#include <QUrl>

#include <filesystem>

namespace mergedesk {
namespace {

/// Works on the URL's text, which may still hold parameters and so cannot be parsed.
QString withPathsChanged(const QString& url, const std::function<void(QString&)>& visit)
{
    static const QRegularExpression sqlite("^(sqlite3?:)(?://)?(.*)$", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression keyFile("^(tlsCa|tlsCert|tlsKey|privateKey|sslrootcert|sslcert|sslkey)=(.*)$");
    if (const auto match = sqlite.match(url); match.hasMatch()) {
        QString path = match.captured(2);
        visit(path);
        return match.captured(1) + path;
    }
    if (!url.contains(u'?'))
        return url;
    QStringList options = url.section(u'?', 1).split(u'&');
    for (QString& option : options) {
        if (const auto match = keyFile.match(option); match.hasMatch()) {
            QString path = QUrl::fromPercentEncoding(match.captured(2).toUtf8());
            visit(path);
            option = match.captured(1) + u'=' + QString::fromLatin1(QUrl::toPercentEncoding(path, "/${}"));
        }
    }
    return url.section(u'?', 0, 0) + u'?' + options.join(u'&');
}

} // namespace

void changePaths(Job& job, const std::function<QString(const QString&)>& change)
{
    const auto visit = [&change](QString& path) {
        if (!path.isEmpty() && path != u"-")
            path = change(path);
    };
    for (Step& step : job.steps) {
        visit(step.source.file);
        visit(step.reference.file);
        visit(step.output);
    }
    for (JobConnection& connection : job.connections)
        connection.url = withPathsChanged(connection.url, visit);
}

QStringList filesReadBy(const Job& job, const Environment& environment)
{
    const Parameters parameters = knownParameters(job, environment.parameters);
    QStringList paths;
    const auto add = [&](const QString& file, const QString& connection) {
        try {
            if (!file.isEmpty())
                paths << environment.folder.absoluteFilePath(substitute(file, parameters));
            if (connection.isEmpty())
                return;
            const ConnectionSpec spec = environment.locateFor(job, substitute(connection, parameters), parameters);
            if (spec.host.isEmpty() && QFileInfo(spec.database).isAbsolute())
                paths << spec.database;
        } catch (const InvalidError&) {
            return; // The run names what is wrong with it.
        }
    };
    for (const Step& step : job.steps) {
        add(step.source.file, step.source.connection);
        add(step.reference.file, step.reference.connection);
        add({}, writtenConnectionName(step));
        if (step.throttle)
            add({}, step.throttle->connection);
    }
    return paths;
}

void refuseOverwriting(const QString& path, const QStringList& inputs)
{
    const QFileInfo output(path);
    for (const QString& name : inputs) {
        const QFileInfo input(name);
        std::error_code missing;
        if (output.absoluteFilePath() == input.absoluteFilePath() ||
            std::filesystem::equivalent(output.filesystemFilePath(), input.filesystemFilePath(), missing))
            throw InvalidError(Tr::tr("The run uses %1 already, so it cannot also be this output.").arg(path));
    }
}

} // namespace mergedesk

#include "export/job_paths.h"

#include <QRegularExpression>
#include <QUrl>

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

} // namespace mergedesk

#include "document/unpacking.h"

#include "history/private_files.h"
#include "job/job_file.h"
#include "job/parameters.h"
#include "run/job_files.h"
#include "values/error.h"

#include <QDirIterator>

namespace mergedesk {

QString unpackingFolder(const QString& bundle)
{
    const QString stem = QFileInfo(bundle).absoluteDir().filePath(QFileInfo(bundle).completeBaseName());
    QString folder = stem;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = stem + u'-' + QString::number(number);
    return folder;
}

QString unpackInto(const OpenedJob& bundle, const QString& folder)
{
    const QDir from(bundle.unpacked->path());
    const QDir to(folder);
    makePrivateFolder(folder);
    for (QDirIterator files(from.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        QFile file(files.next());
        const QString name = from.relativeFilePath(file.fileName());
        if (name != bundledJobName && !(to.mkpath(QFileInfo(name).path()) && file.copy(to.filePath(name))))
            throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(to.filePath(name), file.errorString()));
    }
    Job job = bundle.job;
    changePaths(job, [inside = literalSetting(from.absolutePath()) + u'/'](const QString& path) -> QString {
        if (path.startsWith(inside))
            return path.mid(inside.size());
        return QDir::isAbsolutePath(path) || path.startsWith(u"${") ? path : "../" + path;
    });
    QString path = to.filePath(to.dirName() + ".mergedesk");
    saveJob(job, path);
    return path;
}

} // namespace mergedesk

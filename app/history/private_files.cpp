#include "history/private_files.h"

#include "values/error.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace mergedesk {

QString dataFolder(const QString& part)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/mergedesk/" + part;
}

void makePrivateFolder(const QString& folder)
{
    if (!QDir().mkpath(folder) ||
        !QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throw Error(ErrorCode::FileError, Tr::tr("Cannot make the folder %1.").arg(folder));
}

void writePrivateFile(const QString& path, const QByteArray& bytes)
{
    writePrivateFile(path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
}

void writePrivateFile(const QString& path, const std::function<bool(QIODevice&)>& write)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        !write(file) || !file.flush() || !file.commit())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(path, file.errorString()));
}

} // namespace mergedesk

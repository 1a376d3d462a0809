#include "results/scratch_folder.h"

#include "values/error.h"

#include <QDateTime>

namespace mergedesk {
namespace {

const QString scratchPrefix = u"mergedesk-scratch-"_s;
const QString scratchLock = u"/lock"_s;

void removeScratch(const QString& folder, QLockFile& lock)
{
    // While the lock is there, so that a kill leaves no rows that nobody removes.
    QDir(folder + "/files").removeRecursively();
    // Unlocking closes the file before it removes it. An old one would look abandoned in between.
    if (QFile file(lock.fileName()); file.open(QIODevice::ReadOnly))
        file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    lock.unlock();
    // Another program may hold the lock by now, and Qt complains if its file goes. That program removes the folder.
    QDir().rmdir(folder);
}

void removeAbandonedScratch(uint owner)
{
    for (const QFileInfo& folder : QDir::temp().entryInfoList({scratchPrefix + u'*'}, QDir::Dirs | QDir::NoSymLinks)) {
        // Without its lock it may be one that is just being made.
        QLockFile lock(folder.filePath() + scratchLock);
        // The system's own lock on the file keeps a living holder's from being taken, however old it is. An empty one
        // may not have that yet, so its maker is given time.
        constexpr int patience = 500;
        lock.setStaleLockTime(patience);
        const QFileInfo file(lock.fileName());
        if (folder.ownerId() == owner && file.exists() && lock.tryLock(file.size() == 0 ? 2 * patience : 0))
            removeScratch(folder.filePath(), lock);
    }
}

} // namespace

ScratchFolder::ScratchFolder()
    : m_root(QDir::temp().filePath(scratchPrefix + "XXXXXX")), m_lock(m_root.path() + scratchLock)
{
    if (!m_root.isValid())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot make a temporary folder: %1").arg(m_root.errorString()));
    removeAbandonedScratch(QFileInfo(m_root.path()).ownerId());
    if (!m_lock.tryLock() || !QDir().mkdir(path()))
        throw Error(ErrorCode::FileError,
                    Tr::tr("Cannot write in the temporary folder %1. Its disk may be full.").arg(QDir::tempPath()));
    m_root.setAutoRemove(false);
}

ScratchFolder::~ScratchFolder()
{
    removeScratch(m_root.path(), m_lock);
}

} // namespace mergedesk

#include "run/scratch_folder.h"

#include "values/error.h"

#include <QDateTime>

namespace mergedesk {
namespace {

const QString scratchPrefix = u"mergedesk-scratch-"_s;
const QString scratchLock = u"/lock"_s;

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
        if (folder.ownerId() != owner || !file.exists() || !lock.tryLock(file.size() == 0 ? 2 * patience : 0))
            continue;
        QDir(folder.filePath() + "/files").removeRecursively();
        lock.unlock(); // It would complain if its file were gone.
        QDir(folder.filePath()).removeRecursively();
    }
}

} // namespace

ScratchFolder::ScratchFolder()
    : m_root(QDir::temp().filePath(scratchPrefix + "XXXXXX")), m_lock(m_root.path() + scratchLock)
{
    if (!m_root.isValid())
        throw Error(Tr::tr("Cannot make a temporary folder: %1").arg(m_root.errorString()));
    removeAbandonedScratch(QFileInfo(m_root.path()).ownerId());
    if (!m_lock.tryLock() || !QDir().mkdir(path()))
        throw Error(Tr::tr("Cannot write in the temporary folder %1. Its disk may be full.").arg(QDir::tempPath()));
}

ScratchFolder::~ScratchFolder()
{
    QDir(path()).removeRecursively(); // While the lock is there, so that a kill leaves no rows that nobody removes.
    // Unlocking closes the file before it removes it. An old one would look abandoned in between.
    if (QFile lock(m_lock.fileName()); lock.open(QIODevice::ReadOnly))
        lock.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
}

} // namespace mergedesk

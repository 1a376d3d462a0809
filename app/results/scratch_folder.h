#pragma once

#include <QDir>
#include <QLockFile>
#include <QTemporaryDir>

namespace mergedesk {

/// A private temporary folder. One that a killed program has left is removed when the next is made.
class ScratchFolder {
public:
    /// Throws Error.
    ScratchFolder();
    ~ScratchFolder();
    Q_DISABLE_COPY_MOVE(ScratchFolder)

    QString path() const { return m_root.filePath(QStringLiteral("files")); }
    QString filePath(const QString& name) const { return QDir(path()).filePath(name); }

private:
    QTemporaryDir m_root;
    QLockFile m_lock;
};

} // namespace mergedesk

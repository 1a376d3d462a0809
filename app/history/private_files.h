#pragma once

#include <QString>

#include <functional>

class QIODevice;

// Files in the user's data folder that only their owner can read. These calls wait on the disk, and throw Error.
namespace mergedesk {

/// The path of `part` in MergeDesk's data folder. Nothing is created.
QString dataFolder(const QString& part);
void makePrivateFolder(const QString& folder);
/// Writes the file whole or not at all.
void writePrivateFile(const QString& path, const QByteArray& bytes);
/// `write` fills the file, and returns whether it succeeded.
void writePrivateFile(const QString& path, const std::function<bool(QIODevice&)>& write);

} // namespace mergedesk

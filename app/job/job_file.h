#pragma once

#include "job/job.h"

#include <QByteArray>

namespace mergedesk {

/// Throws InvalidError, naming the setting, for anything unknown or malformed. A step may be unfinished.
Job parseJob(const QByteArray& json);
/// Omits defaults. Throws InvalidError for a connection URL that holds a password.
QByteArray jobJson(const Job& job);

/// A JSON object of parameters' values. Throws InvalidError.
QMap<QString, QString> loadValues(const QString& path);

Job loadJob(const QString& path);
/// Replaces the file whole or not at all. Paths in the job are written as they are.
void saveJob(const Job& job, const QString& path);

} // namespace mergedesk

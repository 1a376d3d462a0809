#pragma once

#include "job/job.h"
#include "results/scratch_folder.h"

#include <QDir>

#include <functional>
#include <memory>

// A bundle is a zip file with a job and the files that it reads. An undo file is a bundle with a manifest.
namespace mergedesk {

inline const QString bundledJobName = QStringLiteral("job.mergedesk");

struct OpenedJob {
    Job job;
    /// Where its paths start: beside the job file or the bundle, so that no database or output is in a temporary
    /// folder.
    QDir folder;
    /// A bundle's files, which its job now names by their full paths.
    std::shared_ptr<ScratchFolder> unpacked;
};

/// Opens a job file or a bundle. Throws InvalidError.
OpenedJob openJob(const QString& path);

/// Throws InvalidError if a step could write a file outside the folder that the job's paths start in.
void requireOutputsInside(const Job& job);

/// Visits each setting that names a file to read, but for standard input and what an earlier step writes.
void forEachInputFile(Job& job, const std::function<void(const Step&, QString&)>& visit);

struct BundleEntry {
    QString name;
    /// The file to copy; or where that is empty, the contents.
    QString path;
    QByteArray contents;
};

/// Writes the zip file whole, and on to the disk, or not at all. Only its owner can read it. Throws Error.
void writeBundle(const QString& path, const std::vector<BundleEntry>& entries);

} // namespace mergedesk

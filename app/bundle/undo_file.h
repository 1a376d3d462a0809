#pragma once

#include "bundle/bundle.h"

#include <QDateTime>

namespace mergedesk {

/// What an undo file says about itself, beside its job.
struct UndoManifest {
    QDateTime written;
    /// What the undo cannot reverse.
    QStringList cautions;
    /// More rows are in the batches' folder.
    bool inBatches = false;
};

/// An undo is a job like any other: compare it, then execute it.
struct OpenedUndo : OpenedJob {
    UndoManifest manifest;
};

/// With `overwrite`, rows that have changed since the run are put back all the same. Throws InvalidError.
OpenedUndo openUndo(const QString& path, bool overwrite = false);

/// `files` are the paths of the job's sources, which it names without a folder.
void writeUndo(const QString& path, const Job& job, const UndoManifest& manifest, const QStringList& files);

// Writing the whole file again before each of many commits would take ever longer. So until such a run ends, each
// batch's rows are a file of their own, in a folder beside the undo file.
QString batchesFolder(const QString& path);
/// The file that adds one batch to `rowsFile`, with the same heading. They count from 1.
QString batchFile(const QString& path, const QString& rowsFile, int number);
/// Moves the batches into the undo file, and removes their folder. Throws Error, and then both are as they were.
void packBatches(const QString& path);

} // namespace mergedesk

#pragma once

#include "results/failed_export.h"
#include "run/run.h"

#include <map>

namespace mergedesk {

/// The files that take a run's failed rows: `path` itself, or where several steps have a source, one for each with
/// the step's number added to the name. Open them before the run, which must keep its rows.
class FailedFiles {
public:
    /// With an empty `path` there are none. Throws InvalidError for a path that cannot be written or is `taken`.
    FailedFiles(const QString& path, const Job& job, const Environment& environment, const QStringList& taken);

    /// Returns a notice for each file that has rows and is not named `path`.
    QStringList write(const Report& report);

private:
    struct File {
        QString path;
        std::unique_ptr<FailedExport> writer;
    };
    std::map<std::size_t, File> m_files;
};

} // namespace mergedesk

#include "run/job_files.h"

#include "job/parameters.h"

#include <filesystem>

namespace mergedesk {

QStringList filesReadBy(const Job& job, const Environment& environment)
{
    const Parameters parameters = knownParameters(job, environment.parameters);
    QStringList paths;
    const auto add = [&](const QString& file, const QString& connection) {
        try {
            if (!file.isEmpty())
                paths << environment.folder.absoluteFilePath(substitute(file, parameters));
            if (connection.isEmpty())
                return;
            const ConnectionSpec spec = environment.locateFor(job, substitute(connection, parameters), parameters);
            if (spec.host.isEmpty() && QFileInfo(spec.database).isAbsolute())
                paths << spec.database;
        } catch (const InvalidError&) {
            return; // The run names what is wrong with it.
        }
    };
    for (const Step& step : job.steps) {
        add(step.source.file, step.source.connection);
        add(step.reference.file, step.reference.connection);
        add({}, writtenConnectionName(step));
    }
    return paths;
}

void refuseOverwriting(const QString& path, const QStringList& inputs)
{
    const QFileInfo output(path);
    for (const QString& name : inputs) {
        const QFileInfo input(name);
        std::error_code missing;
        if (output.absoluteFilePath() == input.absoluteFilePath() ||
            std::filesystem::equivalent(output.filesystemFilePath(), input.filesystemFilePath(), missing))
            throw InvalidError(Tr::tr("The run uses %1 already, so it cannot also be this output.").arg(path));
    }
}

} // namespace mergedesk

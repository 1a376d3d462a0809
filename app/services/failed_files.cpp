#include "services/failed_files.h"

#include "job/parameters.h"
#include "run/job_files.h"
#include "source/source.h"

namespace mergedesk {

FailedFiles::FailedFiles(const QString& path, const Job& job, const Environment& environment, const QStringList& taken)
{
    for (std::size_t index = 0; index < job.steps.size() && !path.isEmpty(); ++index) {
        if (job.steps[index].source.isSet() && job.steps[index].mode != StepMode::Disabled)
            m_files[index].path = path;
    }
    const Parameters parameters = knownParameters(job, environment.parameters);
    for (auto& [index, file] : m_files) {
        if (m_files.size() > 1)
            file.path.insert(path.size() - QFileInfo(path).suffix().size() - 1, u'-' + QString::number(index + 1));
        refuseOverwriting(file.path, taken);
        SourceSpec source = job.steps[index].source;
        source.file = substitute(source.file, parameters);
        source.settings.format = substitute(source.settings.format, parameters);
        const bool isThere = source.file == u"-" || (source.isFile() && environment.folder.exists(source.file));
        file.writer =
            std::make_unique<FailedExport>(file.path, isThere ? formatOfFile(source, environment.folder) : QString(),
                                           substitute(source.settings.null.value_or(QString()), parameters));
    }
}

QStringList FailedFiles::write(const Report& report)
{
    QStringList notices;
    for (const auto& [index, file] : m_files) {
        if (index >= report.steps.size() || !report.steps[index].rows || report.status == Status::Invalid)
            continue;
        const StepReport& step = report.steps[index];
        file.writer->write(*step.rows, step.rows->layout());
        if (m_files.size() > 1 && step.counts.failed > 0)
            notices << Tr::tr("The failed rows of step %1 are in %2.").arg(QString::number(index + 1), file.path);
    }
    return notices;
}

} // namespace mergedesk

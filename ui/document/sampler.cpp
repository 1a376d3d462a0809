#include "document/sampler.h"

#include "document/job_parts.h"

namespace mergedesk {

namespace {

/// The JSON paths that a step uses. Each adds a field to its source.
QStringList documentPaths(const Step& step)
{
    QStringList texts = step.statements;
    texts << step.condition << step.target.tableFrom;
    for (const ColumnMapping& column : step.columns)
        texts << column.source;
    for (const KeyPart& part : step.key)
        texts << part.source << part.source2;
    return texts.filter(QStringLiteral("$."));
}

} // namespace

bool Sampler::mustHold(const Step& step, bool asked) const
{
    const QStringList names = sourceConnections(step);
    if (step.mode != StepMode::ValidateAndExecute && !names.isEmpty() && !asked)
        return true;
    if (m_document.isTrusted())
        return false;
    return hasOwnSql(step.source) || hasParameterQueries(m_document.job()) ||
           std::ranges::any_of(names, [this](const QString& name) {
               const auto spec = m_document.locate(name).value;
               return !spec || !m_document.mayContact(*spec);
           });
}

void Sampler::stop(State state, const QString& error)
{
    m_request.drop();
    m_read.reset();
    m_sample.reset();
    m_state = state;
    m_error = error;
}

void Sampler::await()
{
    stop(Loading);
}

void Sampler::follow(const Step& step, const std::optional<Table>& target, bool asked)
{
    const SourceSpec& source = step.source;
    if (!source.isFile() && (!source.isSet() || (source.table.name.isEmpty() && source.query.isEmpty())))
        return stop(Unset);
    if (filledIn(source.file, m_document.parameters()) == u"-")
        return stop(Failed, tr("This step reads standard input, which only the command line has."));
    if (mustHold(step, asked))
        return stop(Held);

    Job job = m_document.job();
    Step& sampled = job.steps[m_document.stepIndex()] = step;
    // A lookup that is still being filled in has nothing to add yet.
    std::erase_if(sampled.lookups,
                  [](const Lookup& lookup) { return lookup.table.name.isEmpty() || lookup.on.empty(); });
    const bool namesFields = source.isFile() && std::ranges::any_of(step.columns, [](const ColumnMapping& column) {
                                 return !column.source.isEmpty();
                             });
    const Reading reading{
        source,         sampled.lookups,    documentPaths(step), namesFields, target, m_document.locatedConnections(),
        job.parameters, m_document.values()};
    if (reading == m_read)
        return;
    if (!m_read || m_read->source.file != source.file || m_read->source.table != source.table)
        m_sample.reset();
    m_read = reading;
    m_state = Loading;
    using Found = std::pair<Answer<Sample>, QStringList>;
    m_request.start(
        m_worker,
        [job, target, index = m_document.stepIndex(), environment = m_document.environment()](Canceller& canceller) {
            constexpr int rows = 100;
            const SourceSpec& file = job.steps[index].source;
            return Found(attempt([&] {
                             return sampleSource(job, index, target ? &*target : nullptr, rows, environment, canceller);
                         }),
                         attempt([&] {
                             return file.isFile() ? sheetNames(file, environment.folder) : QStringList();
                         }).value.value_or(QStringList()));
        },
        [this](const Answer<Found>& answer) {
            const auto& [sample, sheets] = *answer.value;
            m_sample = sample.value ? std::make_shared<const Sample>(*sample.value) : nullptr;
            m_error = sample.error;
            m_sheets = sheets;
            m_state = m_sample ? Ready : Failed;
            emit answered();
        });
}

} // namespace mergedesk

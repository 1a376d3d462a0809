#include "document/job_parts.h"

#include "work/worker.h"

namespace mergedesk {

QString filledIn(const QString& text, const Parameters& parameters)
{
    return attempt([&] { return substitute(text, parameters); }).value.value_or(text);
}

QStringList sourceConnections(const Step& step)
{
    QStringList names{step.source.connection};
    for (const Lookup& lookup : step.lookups)
        names << lookup.connection;
    names.removeAll(QString());
    return names;
}

QStringList usedConnections(const Job& job)
{
    QStringList names;
    for (const Step& step : job.steps)
        names << step.target.connection << step.connection << step.reference.connection << sourceConnections(step);
    for (const Parameter& parameter : job.parameters)
        names << parameter.connection;
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

bool hasParameterQueries(const Job& job)
{
    return std::ranges::any_of(job.parameters, [](const Parameter& parameter) { return !parameter.query.isEmpty(); });
}

} // namespace mergedesk

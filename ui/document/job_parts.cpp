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

const QString& writtenName(const Step& step)
{
    return step.type == StepType::Merge ? step.target.connection : step.connection;
}

void forEachConnectionName(Job& job, const std::function<void(QString&)>& visit)
{
    for (Step& step : job.steps) {
        for (QString* name :
             {&step.target.connection, &step.connection, &step.reference.connection, &step.source.connection})
            visit(*name);
        for (Lookup& lookup : step.lookups)
            visit(lookup.connection);
        if (step.throttle)
            visit(step.throttle->connection);
    }
    for (Parameter& parameter : job.parameters)
        visit(parameter.connection);
}

QStringList usedConnections(Job job)
{
    QStringList names;
    forEachConnectionName(job, [&](const QString& name) { names << name; });
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

bool hasParameterQueries(const Job& job)
{
    return std::ranges::any_of(job.parameters, [](const Parameter& parameter) { return !parameter.query.isEmpty(); });
}

} // namespace mergedesk

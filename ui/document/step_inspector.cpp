#include "document/step_inspector.h"

#include "document/job_parts.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {

namespace {

bool isPlainName(const QString& name)
{
    static const QRegularExpression plain(QStringLiteral("^[a-z_][a-z0-9_]*$"));
    return plain.match(name).hasMatch();
}

} // namespace

StepInspector::StepInspector(JobDocument& document) : m_document(document), m_source(document), m_reference(document)
{
    connect(&document, &JobDocument::changed, this, &StepInspector::update);
    connect(&m_reference, &Sampler::answered, this, &StepInspector::update);
    connect(&m_source, &Sampler::answered, this, [this] {
        update();
        proposeKey();
    });
    update();
}

void StepInspector::reload()
{
    m_wanted.reset();
    m_queries.reset();
    m_source.forget();
    m_reference.forget();
    m_askedStep = m_document.stepIndex();
    m_document.trust();
    update();
    emit reloading();
}

void StepInspector::update()
{
    const Step& step = m_document.step();
    const Parameters parameters = followParameters();
    const Answer<Step> filled = attempt([&] { return resolved(step, parameters); });
    followTarget(filled.value.value_or(step).target);

    const bool asked = m_askedStep == m_document.stepIndex();
    // The target's column names help to detect a file's header row, so wait for them before reading the file.
    if (isLoadingTarget() && step.source.isFile())
        m_source.await();
    else
        m_source.follow(step, step.source.isFile() ? m_table : std::nullopt, asked);
    m_reference.follow({.mode = step.mode, .source = step.reference}, std::nullopt, asked);

    m_preview = {};
    m_fields = m_source.sample() ? m_source.sample()->fields : std::vector<Field>();
    if (!filled.value) {
        m_preview.problems.push_back({ErrorCode::Invalid, filled.error});
    } else if (m_table) {
        plan(*filled.value, parameters);
    }
    emit changed();
}

Parameters StepInspector::followParameters()
{
    Job job = m_document.job();
    const Queries queries{job.parameters, m_document.values(), m_document.locatedConnections()};
    if (m_document.isTrusted() && hasParameterQueries(job) && queries != m_queries) {
        m_queries = queries;
        m_querying.start(
            m_querier,
            [job, environment = m_document.environment()](Canceller& canceller) {
                return jobParameters(job, environment, canceller);
            },
            [this](const Answer<Parameters>& answer) {
                m_queried = answer.value.value_or(Parameters());
                update();
            });
    }
    // Until its query has run, a parameter's value is its own name. With the queries removed, the engine does no I/O.
    for (auto&& [name, parameter] : job.parameters.asKeyValueRange()) {
        if (!parameter.query.isEmpty())
            parameter = {m_queried.value(name, {"${" + name + "}"})};
    }
    Canceller never;
    return attempt([&] { return jobParameters(job, m_document.environment(), never); })
        .value.value_or(m_document.parameters());
}

void StepInspector::followTarget(const TargetSpec& target)
{
    const bool named = m_document.step().type == StepType::Merge && !target.connection.isEmpty() &&
                       !target.table.name.isEmpty() && m_document.connections().isLoaded();
    const Answer<ConnectionSpec> place = named ? m_document.locate(target.connection) : Answer<ConnectionSpec>();
    if (!place.value || !m_document.mayContact(*place.value)) {
        m_request.drop();
        m_wanted.reset();
        m_live.reset();
        m_targetError = place.error;
        m_missing = false;
    } else if (const std::pair wanted(*place.value, target.table); wanted != m_wanted) {
        m_wanted = wanted;
        m_live.reset();
        m_targetError.clear();
        m_missing = false;
        m_document.connections().ask(
            m_request, wanted.first,
            [name = target.table](Connection& connection) {
                try {
                    return LiveTable{{connection.table(name)}, connection.dialect()};
                } catch (const InvalidError& missing) {
                    return LiveTable{{std::nullopt, missing.message()}};
                }
            },
            [this](const Answer<LiveTable>& answer) {
                const LiveTable found = answer.value.value_or(LiveTable{{std::nullopt, answer.error}});
                m_live = found.table.value;
                m_liveDialect = found.dialect;
                m_targetError = found.table.error;
                m_missing = answer.value && !m_live;
                update();
                proposeKey();
            });
    }

    m_table.reset();
    m_dialect.reset();
    m_drift.clear();
    const std::optional<Definition> saved = m_document.savedDefinition(m_document.step().target);
    if (m_live) {
        m_table = m_live;
        m_dialect = m_liveDialect;
        m_document.noteDefinition(m_document.step().target, definitionOf(*m_table));
        if (saved)
            m_drift = driftOf(*saved, *m_table);
    } else if (saved && place.value && !isLoadingTarget() && !m_missing) {
        m_dialect = attempt([&] { return makeDialect(place.value->scheme); }).value.value_or(nullptr);
        if (m_dialect)
            m_table = attempt([&] { return tableFromDefinition(target.table, *saved, *m_dialect); }).value;
    }
}

void StepInspector::plan(const Step& step, const Parameters& parameters)
{
    if (!m_source.sample()) {
        if (m_source.state() == Sampler::Unset || m_source.state() == Sampler::Loading)
            return;
        m_fields = assumedFields(step, *m_table);
    }
    m_preview =
        previewMerge(step, {m_document.job(), m_document.stepIndex(), parameters, *m_table, m_fields, m_dialect});
}

void StepInspector::proposeKey()
{
    // Do not change a job that was only opened, or one whose last edit has just been undone.
    Step step = m_document.step();
    const bool beingMade = m_document.path().isEmpty() || m_document.isModified();
    if (!beingMade || m_document.undoStack().canRedo() || !m_live || m_source.state() != Sampler::Ready ||
        !step.key.empty() || !step.condition.isEmpty())
        return;
    const QStringList key = mergedesk::proposeKey(*m_table, m_preview.columns);
    if (key.isEmpty() || key == m_table->primaryKey)
        return;
    for (const QString& column : key)
        step.key.push_back({.target = literalSetting(column)});
    m_document.amendStep(step);
}

QStringList StepInspector::columnNames() const
{
    return m_table ? namesOf(m_table->columns) : QStringList();
}

QStringList StepInspector::fieldNames() const
{
    return namesOf(m_fields);
}

QString StepInspector::quoted(const QString& name) const
{
    return m_dialect && !isPlainName(name) ? m_dialect->quote(name) : name;
}

QStringList StepInspector::completions() const
{
    QStringList words;
    for (const QString& column : columnNames())
        words << "target." + quoted(column);
    for (const QString& field : fieldNames())
        words << "source." + quoted(field);
    return words + parameterCompletions(m_document);
}

QStringList StepInspector::variableCompletions() const
{
    QStringList words;
    for (const QString& column : columnNames())
        words << quoted(column);
    for (QString field : fieldNames()) {
        if (field.startsWith(u"$."))
            words << field;
        else
            words << (isPlainName(field.toLower()) ? u'$' + field : "$\"" + field.replace(u'"', "\"\"") + u'"');
    }
    return words + parameterCompletions(m_document);
}

QStringList parameterCompletions(const JobDocument& document)
{
    QStringList words;
    for (const QString& name : document.job().parameters.keys())
        words << "${" + name + "}";
    for (std::size_t index = 0; index < document.stepIndex(); ++index) {
        const QString step = document.job().steps[index].title();
        for (const char* result : {"read", "inserted", "updated", "deleted", "failed", "merged", "sql", "error"})
            words << "${" + step + u'.' + result + "}";
    }
    return words;
}

} // namespace mergedesk

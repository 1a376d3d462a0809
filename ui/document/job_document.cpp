#include "document/job_document.h"

#include "document/job_parts.h"
#include "export/job_paths.h"
#include "job/job_file.h"
#include "profiles/profiles.h"

#include <QFileInfo>

namespace mergedesk {

namespace {

QStringList definitionKey(const TargetSpec& target)
{
    return {target.connection, target.table.database, target.table.schema, target.table.name};
}

} // namespace

class JobDocument::Command : public QUndoCommand {
public:
    struct State {
        Job job;
        std::size_t step;
    };

    /// An amendment joins the command before it, whatever that is.
    Command(JobDocument& document, State after, const Change& change, bool amends)
        : QUndoCommand(change.what), m_document(document), m_before{document.m_job, document.m_stepIndex},
          m_after(std::move(after)), m_typedIn(change.typedIn), m_amends(amends)
    {
    }

    void undo() override { m_document.show(m_before.job, m_before.step); }
    void redo() override { m_document.show(m_after.job, m_after.step); }
    int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = *static_cast<const Command*>(command);
        if (!next.m_amends && (!m_typedIn || next.m_typedIn != m_typedIn || next.m_after.step != m_after.step))
            return false;
        m_after = next.m_after;
        return true;
    }

private:
    JobDocument& m_document;
    State m_before;
    State m_after;
    const QObject* m_typedIn;
    bool m_amends;
};

JobDocument::JobDocument(Connections& connections, Job job, const QString& path)
    : m_connections(connections), m_job(std::move(job)), m_path(path), m_trusted(path.isEmpty())
{
    constexpr int undoLimit = 200;
    m_undoStack.setUndoLimit(undoLimit);
    if (m_job.steps.empty())
        m_job.steps.emplace_back();
    changePaths(m_job, [this](const QString& given) {
        if (!m_path.isEmpty() && QDir::isAbsolutePath(given))
            m_absolutePaths.insert(given);
        return given.startsWith(u"${") ? given : folder().absoluteFilePath(given);
    });
    m_savedJob = m_job;
    connect(&connections, &Connections::changed, this, &JobDocument::review);
    review();
}

QString JobDocument::title() const
{
    if (!m_path.isEmpty())
        return QFileInfo(m_path).fileName();
    const QString table = m_job.steps.front().target.table.name;
    if (table.isEmpty())
        return tr("New job");
    return m_job.steps.size() == 1 ? table : tr("%1 and %2 more").arg(table, QString::number(m_job.steps.size() - 1));
}

QDir JobDocument::folder() const
{
    return m_path.isEmpty() ? QDir::current() : QFileInfo(m_path).absoluteDir();
}

void JobDocument::selectStep(std::size_t index)
{
    if (index != m_stepIndex)
        show(m_job, index);
}

void JobDocument::edit(const Job& job, const Change& change, std::optional<std::size_t> select)
{
    if (job != m_job)
        m_undoStack.push(new Command(*this, {job, select.value_or(m_stepIndex)}, change, false));
}

void JobDocument::restoreEdits(const Job& job)
{
    m_trusted = m_path.isEmpty();
    edit(job, {tr("Unsaved edits")});
    review();
}

void JobDocument::amendStep(const Step& step)
{
    Job job = m_job;
    job.steps[m_stepIndex] = step;
    m_undoStack.push(new Command(*this, {job, m_stepIndex}, {}, true));
}

void JobDocument::show(const Job& job, std::size_t stepIndex)
{
    m_job = job;
    m_stepIndex = std::min(stepIndex, m_job.steps.size() - 1);
    emit changed();
}

Binding<Job> JobDocument::jobBinding()
{
    return {[this] { return m_job; }, [this](const Job& job, const Change& change) { edit(job, change); }};
}

Binding<Step> JobDocument::stepBinding()
{
    return {[this] { return step(); },
            [this](const Step& edited, const Change& change) {
                Job job = m_job;
                job.steps[m_stepIndex] = edited;
                edit(job, change);
            }};
}

void JobDocument::setValues(const QMap<QString, QString>& values)
{
    m_values = values;
    emit changed();
}

QStringList JobDocument::connectionNames() const
{
    QStringList names = m_job.connections.keys();
    for (const ConnectionSpec& spec : m_connections.saved())
        names << spec.name;
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    return names;
}

Answer<ConnectionSpec> JobDocument::locate(const QString& name) const
{
    return attempt([&] {
        const Parameters known = parameters();
        return environment().locateFor(m_job, substitute(name, known), known);
    });
}

std::vector<ConnectionSpec> JobDocument::locatedConnections() const
{
    std::vector<ConnectionSpec> specs;
    for (const QString& name : m_job.connections.keys() + usedConnections(m_job)) {
        const auto spec = locate(name).value;
        if (spec && std::ranges::count(specs, *spec) == 0)
            specs.push_back(*spec);
    }
    return specs;
}

Environment JobDocument::environment() const
{
    // Names lead where the window shows them to, whatever another program has saved since.
    return {.folder = folder(),
            .parameters = m_values,
            .locate = [from = folder().path(), saved = m_connections.saved()](
                          const QString& name, const QString& url) { return locateConnection(name, url, from, saved); },
            .connect =
                [passwords = m_connections.passwords()](const ConnectionSpec& spec, double lockTimeout) {
                    return passwords->open(spec, lockTimeout);
                }};
}

void JobDocument::trust()
{
    if (!std::exchange(m_trusted, true))
        emit changed();
}

bool JobDocument::hasSqlToRead() const
{
    return hasParameterQueries(m_job) || std::ranges::any_of(m_job.steps, [](const Step& step) {
               return hasOwnSql(step.source) || hasOwnSql(step.reference);
           });
}

QStringList JobDocument::unknownServers() const
{
    QStringList servers;
    for (const QString& name : m_job.connections.keys()) {
        // A URL that waits for a parameter could lead anywhere.
        const auto spec = locate(name).value;
        if (!spec || !m_connections.isKnown(*spec))
            servers << (spec && !spec->host.isEmpty() ? spec->host : name);
    }
    servers.removeDuplicates();
    return servers;
}

void JobDocument::review()
{
    m_trusted = m_trusted || (!hasSqlToRead() && unknownServers().isEmpty());
    emit changed();
}

void JobDocument::noteDefinition(const TargetSpec& target, const Definition& definition)
{
    m_seen.insert(definitionKey(target), definition);
}

std::optional<Definition> JobDocument::savedDefinition(const TargetSpec& target) const
{
    const auto written = m_written.find(definitionKey(target));
    return written == m_written.end() ? target.definition : *written;
}

Job JobDocument::portableJob(const QDir& folder) const
{
    Job job = m_job;
    // A saved server's certificates belong to the machine, not to the job, so their paths stay as they are.
    QMap<QString, JobConnection> servers;
    for (const ConnectionSpec& spec : locatedConnections()) {
        if (!job.connections.contains(spec.name))
            (spec.options.isEmpty() ? job.connections : servers).insert(spec.name, {spec.url()});
    }
    for (Step& step : job.steps) {
        if (const auto seen = m_seen.find(definitionKey(step.target)); seen != m_seen.end())
            step.target.definition = *seen;
    }
    changePaths(job, [&](const QString& path) {
        const bool stays = path.startsWith(u"${") || m_absolutePaths.contains(path);
        return stays ? path : folder.relativeFilePath(this->folder().absoluteFilePath(path));
    });
    job.connections.insert(servers);
    return job;
}

void JobDocument::save(const QString& path, const std::function<void(const QString& error)>& done)
{
    m_writer.ask(
        this,
        [path, job = portableJob(QFileInfo(path).absoluteDir())] {
            saveJob(job, path);
            return true;
        },
        [this, path, done, job = m_job, seen = m_seen](const Answer<bool>& answer) {
            if (answer.value) {
                m_path = path;
                m_savedJob = job;
                m_written = seen;
                emit changed();
            }
            done(answer.error);
        });
}

} // namespace mergedesk

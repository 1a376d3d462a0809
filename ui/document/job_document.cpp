#include "document/job_document.h"

#include "document/job_parts.h"
#include "job/job_file.h"
#include "profiles/profiles.h"
#include "run/job_files.h"
#include "values/names.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace mergedesk {

namespace {

QStringList definitionKey(const TargetSpec& target)
{
    return {target.connection, target.table.database, target.table.schema, target.table.name};
}

constexpr auto digestAlgorithm = QCryptographicHash::Sha256;

} // namespace

QString ConnectionConflict::text() const
{
    return Tr::tr("The job's connection %1 differs from your saved connection of that name.\nJob: %2\nSaved: %3")
        .arg(quotedValue(own.name), own.url(), saved.url());
}

QByteArray fileDigest(const QString& path)
{
    // Reading a pipe here would leave nothing for the job.
    if (!QFileInfo(path).isFile())
        return {};
    QFile file(path);
    QCryptographicHash hash(digestAlgorithm);
    if (file.open(QIODevice::ReadOnly))
        hash.addData(&file);
    return hash.result().toHex();
}

class JobDocument::Command : public QUndoCommand {
public:
    struct State {
        Job job;
        std::size_t step;
    };

    /// With `amends`, the command is always merged into the previous one on the undo stack.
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
    : m_connections(connections), m_path(path), m_trusted(path.isEmpty())
{
    constexpr int undoLimit = 200;
    m_undoStack.setUndoLimit(undoLimit);
    m_savedJob = m_job = withAbsolutePaths(std::move(job));
    connect(&connections, &Connections::changed, this, &JobDocument::review);
    review();
}

Job JobDocument::withAbsolutePaths(Job job)
{
    if (job.steps.empty())
        job.steps.emplace_back();
    changePaths(job, [this](const QString& given) {
        if (!m_path.isEmpty() && QDir::isAbsolutePath(given))
            m_absolutePaths.insert(given);
        return given.startsWith(u"${") ? given : folder().absoluteFilePath(given);
    });
    return job;
}

bool JobDocument::isModified() const
{
    return m_job != m_savedJob || std::ranges::any_of(m_borrowed, [this](const ConnectionSpec& written) {
               return locate(literalSetting(written.name)).value.value_or(written) != written;
           });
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

void JobDocument::revert(const Job& job, const QByteArray& digest)
{
    m_digest = digest;
    m_savedJob = withAbsolutePaths(job);
    m_borrowed.clear();
    m_written.clear();
    m_trusted = false;
    edit(m_savedJob, {tr("Reload")});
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
    // Resolve connection names as the window shows them now, even if another program has since changed the saved list.
    return {.folder = folder(),
            .parameters = m_values,
            .locate =
                [from = folder().path(), saved = m_connections.saved()](const QString& name, const QString& url) {
                    ConnectionSpec spec = locateConnection(name, url, from, saved);
                    if (const auto other = conflictingConnection(spec, saved))
                        throw InvalidError(ConnectionConflict{spec, *other}.text());
                    return spec;
                },
            .connect =
                [passwords = m_connections.passwords()](const ConnectionSpec& spec, double lockTimeout) {
                    return passwords->open(spec, lockTimeout);
                }};
}

std::optional<ConnectionConflict> JobDocument::conflict() const
{
    for (auto entry = m_job.connections.begin(); entry != m_job.connections.end(); ++entry) {
        const auto own = attempt([&] {
            return locateConnection(entry.key(), substitute(entry->url, parameters()), folder(), m_connections.saved());
        });
        if (const auto saved = own.value ? conflictingConnection(*own.value, m_connections.saved()) : std::nullopt)
            return ConnectionConflict{*own.value, *saved};
    }
    return std::nullopt;
}

void JobDocument::useSavedConnection(const ConnectionConflict& conflict)
{
    Job job = m_job;
    JobConnection& own = job.connections[conflict.own.name];
    own.url.clear();
    if (own == JobConnection())
        job.connections.remove(conflict.own.name);
    edit(job, {tr("Connection")});
    review();
}

void JobDocument::keepOwnConnection(const ConnectionConflict& conflict)
{
    const QString former = conflict.own.name;
    const QString name = freeConnectionName(former);
    Job job = m_job;
    forEachConnectionName(job, [&, known = parameters()](QString& setting) {
        if (setting == literalSetting(former))
            setting = literalSetting(name);
        else if (filledIn(setting, known) == former)
            throw InvalidError(
                tr("%1 gives its name. Rename it in Job settings, and change the parameter.").arg(setting));
    });
    // Take over the saved connection's marks: an older job has none, and that connection may have had this URL.
    JobConnection own = job.connections.take(former);
    own.production |= conflict.saved.production;
    own.readOnly |= conflict.saved.readOnly;
    job.connections.insert(name, own);
    edit(job, {tr("Connection")});
    review();
}

QString JobDocument::freeConnectionName(const QString& name) const
{
    const QStringList taken = connectionNames();
    QString free = name;
    for (int number = 2; taken.contains(free); ++number)
        free = name + QString::number(number);
    return free;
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
        // A URL with an unset parameter could point to any server.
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
        const QString url = job.connections.value(spec.name).url;
        (url.isEmpty() && !spec.options.isEmpty() ? servers : job.connections)
            .insert(spec.name, {url.isEmpty() ? spec.url() : url, spec.production, spec.readOnly});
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

void JobDocument::save(const QString& path, const QByteArray& expected,
                       const std::function<void(const Answer<QByteArray>&)>& done)
{
    struct Attempt {
        QByteArray digest;
        bool written = false;
    };
    std::vector<ConnectionSpec> borrowed = locatedConnections();
    std::erase_if(borrowed,
                  [this](const ConnectionSpec& spec) { return !m_job.connections.value(spec.name).url.isEmpty(); });
    m_writer.ask(
        this,
        [path, expected, own = m_path, job = portableJob(QFileInfo(path).absoluteDir())] {
            const QByteArray digest = QCryptographicHash::hash(jobJson(job), digestAlgorithm).toHex();
            const QByteArray found = QFileInfo(path) == QFileInfo(own) ? fileDigest(path) : QByteArray();
            if (!found.isEmpty() && found != expected && found != digest)
                return Attempt{found};
            saveJob(job, path);
            return Attempt{digest, true};
        },
        [this, path, done, borrowed, job = m_job, seen = m_seen](const Answer<Attempt>& answer) {
            if (!answer.value)
                return done({std::nullopt, answer.error});
            if (!answer.value->written)
                return done({answer.value->digest});
            m_path = path;
            m_digest = answer.value->digest;
            m_savedJob = job;
            m_borrowed = borrowed;
            m_written = seen;
            emit changed();
            done({QByteArray()});
        });
}

} // namespace mergedesk

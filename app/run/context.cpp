#include "run/context.h"

#include "db/opening.h"
#include "plan/bind/user_sql.h"
#include "values/names.h"

#include <QLocale>
#include <QRegularExpression>

namespace mergedesk {
namespace {

const RunOptions dryRunOptions{.dryRun = true};

} // namespace

RunContext::RunContext(Job job, const Environment& environment, const RunOptions& options, Canceller& canceller)
    : Monitor(canceller), job(std::move(job)), environment(environment), options(options)
{
}

RunContext::RunContext(Job job, const Environment& environment, Canceller& canceller, bool offline)
    : RunContext(std::move(job), environment, dryRunOptions, canceller)
{
    readParameters(offline);
}

void RunContext::readParameters(bool offline)
{
    parameters = knownParameters(job, environment.parameters);
    for (auto entry = job.parameters.cbegin(); entry != job.parameters.cend(); ++entry) {
        if (!entry->query.isEmpty() && !parameters.contains(entry.key()))
            parameters[entry.key()] =
                offline ? entry->value.value_or(Constant{{}, Constant::Null}) : queriedValue(entry.key(), *entry);
    }
    job = resolvedSettings(job, parameters);
    // Stand-ins, so that a step that uses another's results can be checked before anything runs.
    for (const Step& each : job.steps)
        publish({.name = each.name.contains(u"${") ? QString() : each.title()});
}

Constant RunContext::queriedValue(const QString& name, const Parameter& parameter)
{
    Session& reader = session(parameter.connection);
    const QString sql = UserSql(parameter.query, reader.dialect(), parameters).text();
    reader.begin();
    Batch rows;
    bool number = false;
    Kind kind = Kind::Text;
    {
        const std::unique_ptr<Cursor> cursor = reader.connection().query(sql);
        cursor->next(rows);
        kind = cursor->fields().at(0).type.kind;
        const QString text = rows.empty() ? QString() : toQString(rows.at(0, 0).text);
        static const QRegularExpression digits(uR"(\A-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?\z)"_s);
        number = (ColumnType::of(kind).isNumber() || kind == Kind::Any) && text.contains(digits);
    }
    reader.rollback();
    if (rows.cells() > 1)
        throw InvalidError(
            Tr::tr("The query of parameter %1 must give one value, and gives more.").arg(quotedValue(name)));
    if (!rows.empty() && rows.at(0, 0).given())
        return {toQString(rows.at(0, 0).text), number ? Constant::Number : Constant::Text, kind};
    if (!parameter.value)
        throw InvalidError(Tr::tr("The query of parameter %1 gave NULL.").arg(quotedValue(name)),
                           Remedy::ParameterDefault);
    return *parameter.value;
}

void RunContext::publish(const StepReport& step)
{
    const Counts& counts = step.counts;
    const QMap<QString, std::int64_t> numbers{
        {"read", counts.read},       {"inserted", counts.inserted}, {"updated", counts.updated},
        {"deleted", counts.deleted}, {"skipped", counts.skipped},   {"unchanged", counts.unchanged},
        {"failed", counts.failed},   {"matched", counts.matched},   {"merged", counts.merged()}};
    // "step" is the one that ran last, unless a step has that name.
    const bool taken = std::ranges::any_of(job.steps, [](const Step& each) { return each.name == u"step"; });
    for (const QString& owner : {step.name, taken ? step.name : u"step"_s}) {
        for (auto number = numbers.begin(); number != numbers.end(); ++number)
            parameters[owner + u'.' + number.key()] = {QString::number(number.value()), Constant::Number};
        parameters[owner + ".sql"] = {step.sql, Constant::Text};
        parameters[owner + ".error"] = {step.error, step.error.isEmpty() ? Constant::Null : Constant::Text};
    }
}

ConnectionSpec RunContext::locate(const QString& connection) const
{
    if (connection.isEmpty())
        throw InvalidError(Tr::tr("The step needs a connection."), Remedy::Connection);
    return environment.locateFor(job, connection, parameters);
}

std::unique_ptr<Connection> RunContext::connect(const QString& connection)
{
    progress(Progress::Connecting);
    canceller.check();
    const OpeningWatch watch([this] { canceller.check(); });
    return environment.connect(locate(connection), job.lockTimeout);
}

Session& RunContext::session(const QString& connection)
{
    Session*& known = m_byName[connection];
    if (known != nullptr)
        return *known;
    const ConnectionSpec spec = locate(connection);
    for (const auto& [url, existing] : m_sessions) {
        if (url == spec.url() && existing->connection().spec().readOnly == spec.readOnly)
            return *(known = existing.get());
    }
    m_sessions.emplace_back(spec.url(), std::make_unique<Session>(connect(connection), canceller, job.lockTimeout));
    return *(known = m_sessions.back().second.get());
}

Session& RunContext::writingSession(const QString& connection)
{
    if (!options.dryRun && locate(connection).readOnly)
        throw InvalidError(ErrorCode::ReadOnly,
                           Tr::tr("The connection %1 is marked read-only.").arg(quotedValue(connection)));
    Session& writer = session(connection);
    writer.require(options.dryRun ? Access::Compare : Access::Write);
    return writer;
}

std::vector<Session*> RunContext::sessions() const
{
    std::vector<Session*> all;
    all.reserve(m_sessions.size());
    for (const auto& entry : m_sessions)
        all.push_back(entry.second.get());
    return all;
}

QString RunContext::outputPath(const QString& file)
{
    QString path = QDir::cleanPath(environment.folder.absoluteFilePath(file));
    if (!options.dryRun)
        return path;
    if (!m_dryOutputs)
        m_dryOutputs.emplace();
    return m_outputs[path] = m_dryOutputs->filePath(QString::number(step) + u'-' + QFileInfo(path).fileName());
}

QString RunContext::inputPath(const QString& file) const
{
    return m_outputs.value(QDir::cleanPath(environment.folder.absoluteFilePath(file)), file);
}

void RunContext::workOn(std::size_t index)
{
    stopClock();
    step = index;
    m_clock.start();
}

void RunContext::stopClock()
{
    if (m_clock.isValid())
        m_seconds[step] += double(m_clock.nsecsElapsed()) / 1e9;
    m_clock.invalidate();
}

double RunContext::secondsOf(std::size_t index)
{
    stopClock();
    return m_seconds.value(index);
}

void RunContext::notice(const QStringList& messages)
{
    for (const QString& message : messages) {
        if (!message.isEmpty() && !notices.contains(message))
            notices << message;
    }
}

void RunContext::report(Progress progress)
{
    progress.step = step;
    if (std::exchange(m_phase, progress.phase) != progress.phase)
        qCInfo(runLog).noquote() << u"step %1: %2"_s.arg(QString::number(step + 1), Progress{progress.phase}.text());
    if (options.progress)
        options.progress(progress);
}

} // namespace mergedesk

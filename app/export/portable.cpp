#include "export/portable.h"

#include "bundle/bundle.h"
#include "job/job_file.h"
#include "job/parameters.h"
#include "plan/sql/sql_text.h"
#include "run/job_files.h"
#include "values/names.h"

#include <QUrl>

namespace mergedesk {
namespace {

const QString sqlitePrefix = u"sqlite:"_s;

/// No value where a parameter has none yet.
std::optional<QString> filledIn(const QString& setting, const Parameters& parameters)
{
    try {
        return substitute(setting, parameters);
    } catch (const InvalidError&) {
        return std::nullopt;
    }
}

QString passwordIn(const QString& url, const Parameters& parameters)
{
    try {
        return ConnectionSpec::parse(substitute(url, parameters)).password.value_or(QString());
    } catch (const InvalidError&) {
        return {};
    }
}

QStringList connectionsOf(const Job& job, const Parameters& parameters)
{
    QStringList settings = textsOf(job.parameters, &Parameter::connection);
    for (const Step& step : job.steps) {
        if (step.mode == StepMode::Disabled)
            continue;
        settings << step.source.connection << step.reference.connection << writtenConnectionName(step);
        settings << textsOf(step.lookups, &Lookup::connection);
        if (step.throttle)
            settings << step.throttle->connection;
    }
    QStringList names = job.connections.keys();
    for (const QString& setting : settings)
        names << substitute(setting, parameters);
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

/// Moves a relative path's start from one folder to another.
QString rebased(const QString& setting, const QDir& from, const QDir& to)
{
    if (QDir::isAbsolutePath(setting) || from == to)
        return setting;
    QString way = literalSetting(to.relativeFilePath(from.absolutePath()));
    if (!way.endsWith(u'/'))
        way += u'/';
    return setting.contains(u"${") ? way + setting : QDir::cleanPath(way + setting);
}

/// Gives each file its place in a bundle. It keeps its name, which may tell its format.
class Packer {
public:
    QString add(const QString& path)
    {
        const QFileInfo file(path);
        QString& name = m_names[file.canonicalFilePath()];
        if (!name.isEmpty())
            return name;
        // Some file systems take names that differ in case for one.
        const int copy = ++m_uses[file.fileName().toLower()];
        name = (copy == 1 ? u"files/"_s : "files-" + QString::number(copy) + u'/') + file.fileName();
        entries.push_back({name, path, {}});
        return name;
    }

    std::vector<BundleEntry> entries;

private:
    QMap<QString, QString> m_names;
    QMap<QString, int> m_uses;
};

void noteWhatStaysOutside(const Job& job, QStringList& notices)
{
    for (const QString& url : connectionUrls(job)) {
        const QString file = url.mid(sqlitePrefix.size());
        if (url.startsWith(sqlitePrefix))
            notices << (QDir::isAbsolutePath(file)
                            ? Tr::tr("The database %1 is not in the bundle. A run looks for it at that path.")
                            : Tr::tr(
                                  "The database %1 is not in the bundle. A run looks for it from the bundle's folder."))
                           .arg(file);
    }
    for (const Step& step : job.steps) {
        if (step.source.file == u"-" || step.reference.file == u"-")
            notices << Tr::tr("Step %1 reads standard input, so its rows are not in the bundle.")
                           .arg(quotedValue(step.title()));
    }
}

/// The job with this run's parameter values, and with each connection as a URL and its marks.
Job selfContained(const Job& job, const Environment& environment, QStringList& notices)
{
    const Parameters known = knownParameters(job, environment.parameters);
    const QStringList secrets = secretParameters(job, environment);
    Job result = job;
    for (const QString& name : environment.parameters.keys())
        result.parameters[name] = {known[name], {}, {}};
    for (const QString& name : connectionsOf(result, known)) {
        const std::optional<QString> own = filledIn(job.connections.value(name).url, known);
        if (!own)
            continue;
        const ConnectionSpec spec = environment.locateFor(job, name, known);
        const std::optional<ConnectionSpec> written =
            own->isEmpty() ? std::nullopt : std::optional(ConnectionSpec::parse(*own, environment.folder));
        if (!written || written->url() != spec.url() || written->password)
            result.connections[name].url = literalSetting(spec.url());
        result.connections[name].production = spec.production;
        result.connections[name].readOnly = spec.readOnly;
        if (spec.password || (written && written->password))
            notices << Tr::tr("The password of connection %1 is omitted.").arg(quotedValue(name));
    }
    for (const QString& name : secrets)
        result.parameters.remove(name);
    if (const QStringList unset = unsetParameters(result, {}); !unset.isEmpty())
        notices << Tr::tr("A run needs --set for: %1.").arg(unset.join(u", "));
    return result;
}

} // namespace

QStringList connectionUrls(const Job& job)
{
    return textsOf(job.connections, &JobConnection::url);
}

QStringList secretParameters(const Job& job, const Environment& environment)
{
    Parameters known = knownParameters(job, environment.parameters);
    const QStringList given = known.keys();
    for (const QString& name : unsetParameters(job, environment.parameters))
        known[name] = {u"1"_s}; // A stand-in that is valid as a host, a port or a name.
    QStringList secrets;
    for (const QString& name : given) {
        for (const QString& url : connectionUrls(job).filter("${" + name + u'}')) {
            const QString password = ConnectionSpec::parse(substitute(url, known)).password.value_or(QString());
            const auto passwordWith = [&](const QString& value) {
                Parameters changed = known;
                changed[name].text = value;
                return passwordIn(url, changed);
            };
            // It is the password or a part of it, or else a larger piece of the URL that holds it.
            const QString value = known[name].text;
            const QString other = passwordWith(value + u'x');
            const bool holds = value.contains(password) ||
                               QUrl::fromPercentEncoding(value.toUtf8()).contains(password) || value.contains(u'}');
            if (!password.isEmpty() &&
                ((!other.isEmpty() && other != password) || (holds && passwordWith({}) != password)))
                secrets << name;
        }
    }
    secrets.removeDuplicates();
    return secrets;
}

QStringList connectionLines(const Job& job, const Environment& environment)
{
    const Parameters known = knownParameters(job, environment.parameters);
    QStringList lines;
    try {
        for (const QString& name : connectionsOf(job, known))
            lines << name + ": " + environment.locateFor(job, name, known).url();
    } catch (const InvalidError&) {
        return lines; // The run names what is wrong.
    }
    return lines;
}

QStringList exportJob(const Job& job, const Environment& environment, const QString& path)
{
    refuseOverwriting(path, filesReadBy(job, environment));
    QStringList notices;
    Job result = selfContained(job, environment, notices);
    const Parameters known = knownParameters(job, environment.parameters);
    changePaths(result, [&, folder = QFileInfo(path).absoluteDir()](const QString& setting) {
        const bool absolute = QDir::isAbsolutePath(filledIn(setting, known).value_or(setting));
        return absolute ? setting : rebased(setting, environment.folder, folder);
    });
    saveJob(result, path);
    return notices;
}

QStringList exportBundle(const Job& job, const Environment& environment, const QString& path)
{
    refuseOverwriting(path, filesReadBy(job, environment));
    QStringList notices;
    Job result = selfContained(job, environment, notices);
    const Parameters known = knownParameters(job, environment.parameters);
    Packer packer;
    forEachInputFile(result, [&](const Step& step, QString& file) {
        const bool needed = step.mode != StepMode::Disabled;
        const QString name = needed ? substitute(file, known) : filledIn(file, known).value_or(file);
        const QFileInfo found(environment.folder.absoluteFilePath(name));
        if (name == u"-") {
            file = name;
            return;
        }
        if (!found.isFile() && needed)
            throw InvalidError(Tr::tr("There is no file %1 to put in the bundle.").arg(found.filePath()));
        if (!found.isFile())
            return;
        if (literalSetting(name) != file)
            notices << Tr::tr("In the bundle, %1 is always %2.").arg(file, found.fileName());
        file = literalSetting(packer.add(found.filePath()));
    });
    requireOutputsInside(result);
    noteWhatStaysOutside(result, notices);
    packer.entries.insert(packer.entries.begin(), {bundledJobName, {}, jobJson(result)});
    writeBundle(path, packer.entries);
    notices.removeDuplicates();
    return notices;
}

} // namespace mergedesk

#include "cli/command.h"

#include "cli/log_file.h"
#include "cli/terminal.h"
#include "job/job_file.h"
#include "profiles/profiles.h"
#include "run/job_files.h"
#include "values/names.h"

namespace mergedesk {

QMap<QString, QString> namedArguments(const std::vector<std::string>& arguments, const QString& flag)
{
    QMap<QString, QString> values;
    for (const std::string& argument : arguments) {
        const QString text = QString::fromStdString(argument);
        const QString name = text.section(u'=', 0, 0);
        if (name.isEmpty() || name == text || name.contains(u':'))
            throw InvalidError(Tr::tr("%1 takes name=value.").arg(flag));
        values[name] = text.section(u'=', 1);
    }
    return values;
}

std::string help(const QString& text)
{
    return text.toStdString();
}

QString Command::addConnection(Job& job, const QString& name, const std::string& argument)
{
    QString text = QString::fromStdString(argument);
    if (!text.contains(u':'))
        return text;
    job.connections[name] = {text};
    common.noteTypedUrl(name);
    return name;
}

void CommonFlags::addTo(CLI::App& app)
{
    const auto repeated = [&](const char* flag, std::vector<std::string>& values, const char* form,
                              const QString& text) {
        app.add_option(flag, values, help(text))->type_name(form)->allow_extra_args(false);
    };
    repeated("--set", m_values, "NAME=VALUE", Tr::tr("Give a parameter its value"));
    app.add_option("--values", m_valuesFile, help(Tr::tr("Read parameters' values from a JSON object")))
        ->type_name("FILE");
    repeated("--connection", m_connections, "NAME=URL", Tr::tr("Say where a connection leads"));
    app.add_option("--log", m_log, help(Tr::tr("Append what happens to a file")))->type_name("FILE");
    app.add_option("--log-level", m_logLevel, help(Tr::tr("How much to log; debug adds the SQL")))
        ->check(CLI::IsMember({"error", "warning", "info", "debug"}))
        ->capture_default_str();
}

void CommonFlags::startLog(const QStringList& inputs) const
{
    if (m_log.empty())
        return;
    refuseOverwriting(logPath(), inputs);
    logTo(logPath(), QString::fromStdString(m_logLevel));
}

QMap<QString, QString> CommonFlags::connections() const
{
    return namedArguments(m_connections, u"--connection"_s);
}

Environment CommonFlags::environment(const QDir& folder) const
{
    Environment environment;
    environment.folder = folder;
    if (!m_valuesFile.empty())
        environment.parameters = loadValues(QString::fromStdString(m_valuesFile));
    environment.parameters.insert(namedArguments(m_values, u"--set"_s));
    environment.locate = [folder, given = connections(), resolved = std::make_shared<QStringList>(m_typedUrls)](
                             const QString& name, const QString& url) {
        if (given.contains(name))
            return locateConnection(name, given[name], QDir());
        const std::vector<ConnectionSpec> saved = savedConnections();
        ConnectionSpec spec = locateConnection(name, url, folder, saved);
        if (const auto other = conflictingConnection(spec, saved); other && !resolved->contains(name)) {
            *resolved << name;
            printNotices(
                {Tr::tr("Connection %1 uses the job's URL, %2, but the saved connection of that name has %3. To "
                        "choose, correct the job or pass --connection.")
                     .arg(quotedValue(name), spec.url(), other->url())});
        }
        return spec;
    };
    environment.connect = [](const ConnectionSpec& spec, double lockTimeout) {
        return logIn(spec, lockTimeout, passwordPrompt());
    };
    return environment;
}

Command::Command(CLI::App& program, const char* name, const QString& description)
    : m_app(program.add_subcommand(name, help(description)))
{
    common.addTo(*m_app);
}

} // namespace mergedesk

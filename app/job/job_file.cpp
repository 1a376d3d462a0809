#include "job/job_file.h"

#include "job/job_settings.h"
#include "values/error.h"
#include "values/names.h"

#include <QFile>
#include <QRegularExpression>
#include <QSaveFile>
#include <QUrl>

namespace mergedesk {
namespace {

constexpr int jobFormat = 1;
constexpr qint64 largestJobFile = qint64(64) << 20;

/// Empty where the setting is not there.
Json objectAt(Settings& settings, const char* key)
{
    const Json* json = settings.take(key);
    if (json != nullptr && !json->is_object())
        settings.refuse(key, Tr::tr("this must be a JSON object."));
    return json != nullptr ? *json : Json::object();
}

void describeParameter(Settings& settings, Parameter& parameter)
{
    settings.text("connection", parameter.connection);
    settings.sql("query", parameter.query);
    settings.constant("default", parameter.value);
}

void readParameters(Settings& settings, Job& job)
{
    const Json all = objectAt(settings, "parameters");
    for (const auto& item : all.items()) {
        const QString name = QString::fromStdString(item.key());
        const QString owner = Tr::tr("Parameter %1").arg(quotedValue(name));
        Parameter& parameter = job.parameters[name];
        if (item.value().is_object())
            Settings::read(item.value(), {true, owner}, [&](Settings& inner) { describeParameter(inner, parameter); });
        else
            parameter.value = constantOf(item.value(), owner);
    }
}

void writeParameters(Settings& settings, Job& job)
{
    Json all = Json::object();
    for (auto entry = job.parameters.begin(); entry != job.parameters.end(); ++entry) {
        Parameter& parameter = entry.value();
        all[entry.key().toStdString()] =
            parameter.value && parameter.query.isEmpty() && parameter.connection.isEmpty()
                ? constantJson(*parameter.value)
                : Settings::write({false, {}}, [&](Settings& inner) { describeParameter(inner, parameter); });
    }
    if (!all.empty())
        settings.keep("parameters", all);
}

void describeConnection(Settings& settings, JobConnection& connection)
{
    settings.sql("url", connection.url);
    for (const auto& [key, mark] :
         {std::pair("production", &connection.production), std::pair("readOnly", &connection.readOnly)}) {
        // Settings::flag would take a parameter, and a run could then remove the mark.
        if (const Json* json = settings.take(key); json != nullptr && !json->is_boolean())
            settings.refuse(key, Tr::tr("this must be true or false."));
        else if (json != nullptr)
            *mark = json->get<bool>();
        else if (*mark)
            settings.keep(key, true);
    }
}

void readConnections(Settings& settings, Job& job)
{
    const Json all = objectAt(settings, "connections");
    for (const auto& item : all.items()) {
        const QString name = QString::fromStdString(item.key());
        Settings::read(
            item.value().is_object() ? item.value() : Json::object({{"url", item.value()}}), {true, {}},
            [&](Settings& inner) { describeConnection(inner, job.connections[name]); }, "/connections/" + name);
    }
}

void writeConnections(Settings& settings, Job& job)
{
    Json all = Json::object();
    for (auto entry = job.connections.begin(); entry != job.connections.end(); ++entry) {
        all[entry.key().toStdString()] =
            entry->production || entry->readOnly
                ? Settings::write({false, {}}, [&](Settings& inner) { describeConnection(inner, *entry); })
                : Json(entry->url.toStdString());
    }
    if (!all.empty())
        settings.keep("connections", all);
}

void refusePasswords(const Job& job)
{
    // A password may come from a parameter at run time; only a literal one in the file is a leak.
    static const QRegularExpression password(
        uR"(^\s*\w+\s*:\s*//[^/:]*:(?!\$\{[^}]*\}@)[^/]*@|)"
        uR"([?&;:]\s*(\w*password|\w*pwd|token)\s*=(?!\$\{[^}]*\}([;&]|$))[^;&])"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression barePercent(u"%(?![0-9A-Fa-f]{2})"_s);
    for (auto entry = job.connections.begin(); entry != job.connections.end(); ++entry) {
        const QString& url = entry->url;
        const QString decoded = QUrl::fromPercentEncoding(QString(url).replace(barePercent, u"%25"_s).toUtf8());
        // In an ODBC string an ampersand ends no value.
        const bool odbc = url.trimmed().startsWith(u"odbc", Qt::CaseInsensitive);
        const QString plain = odbc ? QString(url).replace(u'&', u'+') : url;
        if (!url.startsWith(u"sqlite:") && (plain.contains(password) || decoded.contains(password)))
            throw InvalidError(Tr::tr("The URL of connection %1 holds a password, which a job must not. Keep it in the "
                                      "keychain or in the variable MERGEDESK_PASSWORD_<NAME>.")
                                   .arg(quotedValue(entry.key())));
    }
}

void describeJob(Settings& settings, Job& job)
{
    int format = jobFormat;
    settings.count("format", format);
    if (format != jobFormat)
        throw InvalidError(ErrorCode::NewerFormat,
                           Tr::tr("This job has format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.")
                               .arg(QString::number(format), QString::number(jobFormat)));
    // For editors. It means nothing here, and is saved as it came.
    const QString schemaPlace = u"/$schema"_s;
    QString schema = job.placeholders.value(schemaPlace);
    settings.sql("$schema", schema);
    if (!schema.isEmpty())
        job.placeholders[schemaPlace] = schema;
    if (settings.reading()) {
        readParameters(settings, job);
        readConnections(settings, job);
    } else {
        writeParameters(settings, job);
        writeConnections(settings, job);
    }
    refusePasswords(job);
    describeJobOptions(settings, job);
    settings.pairs("templates", job.templates);

    Json steps = Json::array();
    for (const Step& step : job.steps)
        steps.push_back(stepJson(step));
    settings.keep("steps", steps);
    if (const Json* listed = settings.take("steps")) {
        if (!listed->is_array())
            settings.refuse("steps", Tr::tr("this must be a list."));
        for (const Json& step : *listed)
            job.steps.push_back(stepFromJson(step, Tr::tr("Step %1").arg(job.steps.size() + 1), nullptr));
    }
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InvalidError(ErrorCode::FileError, Tr::tr("Cannot read %1: %2").arg(path, file.errorString()));
    if (file.size() > largestJobFile)
        throw InvalidError(ErrorCode::LimitExceeded,
                           Tr::tr("%1 is larger than the limit of 64 MB. Is it the correct file?").arg(path));
    return file.readAll();
}

} // namespace

Job parseJob(const QByteArray& json)
{
    Job job;
    Settings::read(parseJson(json), {true, {}, &job.placeholders}, [&](Settings& all) { describeJob(all, job); });
    return job;
}

QByteArray jobJson(const Job& job)
{
    Job copy = job;
    return printJson(Settings::write({false, {}, &copy.placeholders}, [&](Settings& all) { describeJob(all, copy); }));
}

QMap<QString, QString> loadValues(const QString& path)
{
    const Json all = parseJson(contentsOf(path));
    if (!all.is_object())
        throw InvalidError(Tr::tr("%1 must be a JSON object.").arg(path));
    QMap<QString, QString> values;
    for (const auto& item : all.items()) {
        const QString name = QString::fromStdString(item.key());
        if (!item.value().is_null())
            values[name] = constantOf(item.value(), Tr::tr("Parameter %1").arg(quotedValue(name))).text;
    }
    return values;
}

Job loadJob(const QString& path)
{
    return parseJob(contentsOf(path));
}

void saveJob(const Job& job, const QString& path)
{
    const QByteArray json = jobJson(job);
    QSaveFile file(path); // Its commit() overlooks a failed flush, and would put an empty file in place.
    if (!file.open(QIODevice::WriteOnly) || file.write(json) != json.size() || !file.flush() || !file.commit())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(path, file.errorString()));
}

} // namespace mergedesk

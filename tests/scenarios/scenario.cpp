#include "scenarios/scenario.h"

#include <QDirIterator>
#include <QJsonDocument>

namespace mergedesk::test {
namespace {

QDir scenarioFolder()
{
    return {MERGEDESK_SOURCE_DIR "/tests/scenarios"};
}

QJsonObject readObject(const QString& name)
{
    QFile file(scenarioFolder().filePath(name + ".json"));
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::Other, name + ": " + file.errorString());
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll(), &error);
    if (!document.isObject())
        throw Error(ErrorCode::Other, name + ": " + error.errorString());
    return document.object();
}

/// Objects merge key by key; any other value replaces the old one.
QJsonObject overlaid(QJsonObject base, const QJsonObject& changes)
{
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        if (change->isObject())
            base[change.key()] = overlaid(base[change.key()].toObject(), change->toObject());
        else
            base[change.key()] = *change;
    }
    return base;
}

/// Lays those of `byKind`'s entries that apply to the server over `base`, the most particular last.
QJsonObject forServer(QJsonObject base, const QJsonObject& byKind, const Server& server)
{
    const QStringList kinds = server.kinds();
    for (auto kind = kinds.rbegin(); kind != kinds.rend(); ++kind)
        base = overlaid(base, byKind[*kind].toObject());
    return base;
}

/// Hands out an object's values, so that a misspelt key fails the case instead of going unchecked.
class Settings {
public:
    explicit Settings(QJsonObject object) : m_left(std::move(object)) {}

    QJsonValue take(const QString& key) { return m_left.take(key); }
    QStringList texts(const QString& key) { return take(key).toVariant().toStringList(); }
    template <typename T>
    QMap<QString, T> map(const QString& key)
    {
        QMap<QString, T> values;
        const QVariantMap object = take(key).toObject().toVariantMap();
        for (auto entry = object.begin(); entry != object.end(); ++entry)
            values.insert(entry.key(), entry->value<T>());
        return values;
    }
    void finish() const
    {
        if (!m_left.isEmpty())
            throw Error(ErrorCode::Other, "Unknown in a scenario: " + m_left.keys().join(", "));
    }

private:
    QJsonObject m_left;
};

QStringList withTypes(QStringList statements, const Server& server)
{
    static const QJsonObject byKind = readObject("types");
    const QJsonObject types = forServer({}, byKind, server);
    for (auto type = types.begin(); type != types.end(); ++type)
        statements.replaceInStrings('{' + type.key() + '}', type->toString());
    return statements;
}

Expectation readExpectation(const QJsonObject& object)
{
    Settings settings(object);
    Expectation expected{.exitCode = settings.take("exit").toInt(),
                         .missing = settings.take("missing").toInt(),
                         .says = settings.texts("says"),
                         .sqlHas = settings.texts("sqlHas"),
                         .sqlLacks = settings.texts("sqlLacks")};
    if (const QJsonValue matched = settings.take("matched"); matched.isDouble())
        expected.matched = matched.toInt();
    if (object["rows"].isArray())
        expected.rows.emplace();
    for (const QString& row : settings.texts("rows"))
        expected.rows->append({row.section(": ", 0, 0), row.section(": ", 1).split(", ", Qt::SkipEmptyParts)});
    settings.finish();
    return expected;
}

/// A step without a type is a merge of in.csv into the connection "db", but for what it says itself.
QJsonObject completedStep(QJsonObject step)
{
    if (step.contains("type"))
        return step;
    const QJsonObject target{{"connection", "db"}, {"table", step.take("table")}};
    if (!step.contains("source"))
        step["source"] = QJsonObject{{"file", "in.csv"}};
    return overlaid({{"type", "merge"}, {"target", target}}, step);
}

QJsonObject readJob(Settings& settings)
{
    QJsonArray steps;
    if (const QJsonValue only = settings.take("step"); only.isObject())
        steps.append(completedStep(only.toObject()));
    for (const auto& step : settings.take("steps").toArray())
        steps.append(completedStep(step.toObject()));
    return overlaid({{"format", 1}, {"steps", steps}}, settings.take("job").toObject());
}

} // namespace

QStringList Scenario::names()
{
    QStringList found;
    for (QDirIterator files(scenarioFolder().path(), {"*.json"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        found.append(scenarioFolder().relativeFilePath(files.next()).chopped(5));
    found.removeAll("types");
    found.sort();
    return found;
}

std::optional<Scenario> Scenario::load(const QString& name, const Server& server)
{
    QJsonObject file = readObject(name);
    const QJsonObject overrides = file.take("on").toObject();
    Settings settings(forServer(file, overrides, server));
    const QStringList only = settings.texts("servers");
    if (!only.isEmpty() && std::ranges::none_of(only, [&](const QString& kind) { return server.is(kind); }))
        return std::nullopt;

    const QJsonObject excepted = settings.take("except").toObject();
    if (std::ranges::any_of(server.kinds(), [&](const QString& kind) { return excepted.contains(kind); }))
        return std::nullopt;

    Scenario scenario;
    settings.take("about");
    scenario.setUp = withTypes(settings.texts("setup") + settings.texts("moreSetup"), server);
    scenario.otherServer = settings.take("otherServer").toString();
    scenario.otherSetUp = withTypes(settings.texts("otherSetup"),
                                    scenario.otherServer.isEmpty() ? server : test::server(scenario.otherServer));
    scenario.files = settings.map<QByteArray>("files");
    if (const QStringList lines = settings.texts("csv"); !lines.isEmpty())
        scenario.files.insert("in.csv", (lines.join(u'\n') + u'\n').toUtf8());
    scenario.job = readJob(settings);
    scenario.flags = settings.texts("flags");
    scenario.environment = settings.map<QString>("environment");

    const QJsonObject expected = settings.take("expect").toObject();
    scenario.run = readExpectation(expected);
    scenario.dryRun = readExpectation(overlaid(expected, settings.take("dryRun").toObject()));
    scenario.tables = settings.map<QStringList>("tables");
    scenario.script = settings.take("script").toString();
    scenario.repeatable = settings.take("repeatable").toBool(true);
    scenario.probe = settings.texts("probe");
    scenario.probedTables = settings.map<QStringList>("probedTables");
    settings.finish();
    return scenario;
}

} // namespace mergedesk::test

#include "job/settings.h"

#include "values/error.h"
#include "values/names.h"

#include <QLocale>

namespace mergedesk {
namespace {

QString stringOf(const Json& json)
{
    return QString::fromStdString(json.get<std::string>());
}

QString settingName(const Settings::Scope& scope, const QString& place)
{
    const QString name = quotedValue(place.mid(1).replace(u'/', u'.'));
    return scope.owner.isEmpty() ? name : scope.owner + ", " + name;
}

/// What a parameter's text means in a setting that takes a number, a switch or a choice.
Json scalarOf(const QString& text)
{
    const Json parsed = Json::parse(text.toStdString(), nullptr, false);
    return parsed.is_number() || parsed.is_boolean() ? parsed : Json(text.toStdString());
}

bool isCount(const Json& json)
{
    return json.is_number_integer() && json >= 0 && json <= std::numeric_limits<int>::max();
}

} // namespace

void Settings::read(const Json& json, const Scope& scope, const Describe& describe, const QString& place)
{
    if (!json.is_object()) {
        const QString whole = scope.owner.isEmpty() ? Tr::tr("A job") : scope.owner;
        throw InvalidError(
            Tr::tr("%1 must be a JSON object.").arg(place.isEmpty() ? whole : settingName(scope, place)));
    }
    Settings settings(scope, &json, place);
    describe(settings);
    for (const auto& item : json.items()) {
        const QString key = QString::fromStdString(item.key());
        if (!settings.m_known.contains(key))
            throw InvalidError(Tr::tr("%1: there is no such setting.").arg(settingName(scope, place + u'/' + key)) +
                               didYouMean(settings.m_known, key));
    }
}

Json Settings::write(const Scope& scope, const Describe& describe, const QString& place)
{
    Settings settings(scope, nullptr, place);
    describe(settings);
    return std::move(settings.m_out);
}

void Settings::refuse(const char* key, const QString& complaint) const
{
    throw InvalidError(settingName(m_scope, placeOf(key)) + ": " + complaint);
}

const Json* Settings::take(const char* key)
{
    m_known << QLatin1String(key);
    return m_in != nullptr && m_in->contains(key) ? &m_in->at(key) : nullptr;
}

void Settings::keep(const char* key, Json json)
{
    if (!reading())
        m_out[key] = std::move(json);
}

QString Settings::filledIn(const QString& text) const
{
    return m_scope.parameters == nullptr ? text : substitute(text, *m_scope.parameters);
}

QString Settings::textOf(const char* key, const Json& json, bool isSql) const
{
    if (isNumber(json))
        return numberText(json);
    if (!json.is_string())
        refuse(key, Tr::tr("this must be text."));
    return isSql ? stringOf(json) : filledIn(stringOf(json));
}

void Settings::text(const char* key, QString& member, const QString& standard)
{
    std::optional<QString> value = member == standard ? std::nullopt : std::optional(member);
    text(key, value);
    member = value.value_or(standard);
}

void Settings::text(const char* key, std::optional<QString>& member)
{
    if (const Json* json = take(key); json != nullptr && !json->is_null())
        member = textOf(key, *json, false);
    else if (member)
        keep(key, member->toStdString());
}

void Settings::sql(const char* key, QString& member)
{
    if (const Json* json = take(key))
        member = textOf(key, *json, true);
    else if (!member.isEmpty())
        keep(key, member.toStdString());
}

void Settings::scalar(const char* key, const Json& current, const Json& standard, const QString& wanted,
                      const std::function<bool(const Json&)>& assign)
{
    if (!reading()) {
        if (m_scope.placeholders->contains(placeOf(key)))
            keep(key, m_scope.placeholders->value(placeOf(key)).toStdString());
        else if (current != standard)
            keep(key, current);
        return;
    }
    const Json* json = take(key);
    if (json == nullptr)
        return;
    Json value = json->is_binary() ? scalarOf(numberText(*json)) : *json;
    if (json->is_string() && stringOf(*json).contains(u"${")) {
        if (m_scope.parameters == nullptr) {
            m_scope.placeholders->insert(placeOf(key), stringOf(*json));
            return;
        }
        value = scalarOf(substitute(stringOf(*json), *m_scope.parameters));
    }
    if (!assign(value))
        refuse(key, Tr::tr("this must be %1, not %2.").arg(wanted, QString::fromUtf8(printJson(value).trimmed())));
}

void Settings::flag(const char* key, bool& member, bool standard)
{
    std::optional<bool> value = member == standard ? std::nullopt : std::optional(member);
    flag(key, value);
    member = value.value_or(standard);
}

void Settings::flag(const char* key, std::optional<bool>& member)
{
    scalar(key, member ? Json(*member) : Json(), Json(), Tr::tr("true or false"), [&](const Json& json) {
        if (json.is_boolean())
            member = json.get<bool>();
        return json.is_boolean();
    });
}

void Settings::count(const char* key, int& member)
{
    std::optional<int> value = member == 0 ? std::nullopt : std::optional(member);
    count(key, value);
    member = value.value_or(0);
}

void Settings::count(const char* key, std::optional<int>& member)
{
    scalar(key, member ? Json(*member) : Json(), Json(), Tr::tr("a whole number from 0 up"), [&](const Json& json) {
        if (isCount(json))
            member = json.get<int>();
        return isCount(json);
    });
}

void Settings::countOrAuto(const char* key, int& member, int automatic)
{
    const Json current = member == automatic ? Json("auto") : Json(member);
    scalar(key, current, 0, Tr::tr(R"("auto" or a whole number from 0 up)"), [&](const Json& json) {
        const bool isAuto = json.is_string() && stringOf(json).compare(u"auto", Qt::CaseInsensitive) == 0;
        if (isAuto || isCount(json))
            member = isAuto ? automatic : json.get<int>();
        return isAuto || isCount(json);
    });
}

void Settings::amount(const char* key, double& member, double standard, double most)
{
    const auto jsonOf = [](double number) {
        return numberJson(QString::number(number, 'f', QLocale::FloatingPointShortest));
    };
    scalar(key, jsonOf(member), jsonOf(standard), Tr::tr("a number from 0 to %1").arg(most), [&](const Json& json) {
        const bool fits = json.is_number() && json >= 0 && json <= most;
        if (fits)
            member = json.get<double>();
        return fits;
    });
}

void Settings::choose(const char* key, int& index, const QStringList& names)
{
    QStringList named = names;
    named.removeAll(QString());
    const QString wanted = Tr::tr("one of %1").arg(named.join(u", "));
    scalar(key, names[index].toStdString(), names[0].toStdString(), wanted, [&](const Json& json) {
        const auto found = std::ranges::find_if(names, [&](const QString& name) {
            return json.is_string() && name.compare(stringOf(json), Qt::CaseInsensitive) == 0;
        });
        if (found != names.end())
            index = int(found - names.begin());
        return found != names.end();
    });
}

void Settings::constant(const char* key, std::optional<Constant>& member)
{
    const Json* json = take(key);
    if (json == nullptr) {
        if (member)
            keep(key, constantJson(*member));
        return;
    }
    Constant value = constantOf(*json, settingName(m_scope, placeOf(key)));
    if (m_scope.parameters != nullptr && value.type == Constant::Text) {
        const QString name = value.text.mid(2, value.text.size() - 3);
        if (value.text == "${" + name + u'}' && m_scope.parameters->contains(name))
            value = m_scope.parameters->value(name);
        else
            value.text = substitute(value.text, *m_scope.parameters);
    }
    member = value;
}

Json Settings::listed(const char* key)
{
    const Json* json = take(key);
    if (json == nullptr)
        return Json::array();
    if (!json->is_array() && !json->is_string())
        refuse(key, Tr::tr("this must be a list."));
    return json->is_array() ? *json : Json::array({*json});
}

void Settings::texts(const char* key, QStringList& member, bool isSql)
{
    Json items = Json::array();
    for (const QString& text : std::as_const(member))
        items.push_back(text.toStdString());
    if (!items.empty())
        keep(key, items);
    for (const Json& item : listed(key))
        member << textOf(key, item, isSql);
}

void Settings::pairs(const char* key, std::vector<std::pair<QString, QString>>& member)
{
    Json entries = Json::object();
    for (const auto& [name, text] : member)
        entries[name.toStdString()] = text.toStdString();
    if (!entries.empty())
        keep(key, entries);
    if (const Json* json = take(key)) {
        if (!json->is_object())
            refuse(key, Tr::tr("this must be a JSON object."));
        for (const auto& item : json->items()) {
            const bool word = item.value().is_boolean() || item.value().is_null();
            member.emplace_back(QString::fromStdString(item.key()),
                                word ? QString::fromStdString(item.value().dump()) : textOf(key, item.value(), true));
        }
    }
}

void Settings::pairs(const char* key, QMap<QString, QString>& member)
{
    std::vector<std::pair<QString, QString>> entries(member.keyValueBegin(), member.keyValueEnd());
    pairs(key, entries);
    for (const auto& [name, text] : entries)
        member.insert(name, text);
}

Json Settings::nested(const Json* json, const QString& key, const Describe& describe) const
{
    if (!reading())
        return write(m_scope, describe, m_place + u'/' + key);
    if (json != nullptr)
        read(*json, m_scope, describe, m_place + u'/' + key);
    return {};
}

void Settings::object(const char* key, const Describe& describe)
{
    if (Json json = nested(take(key), QLatin1String(key), describe); !json.empty())
        keep(key, std::move(json));
}

void Settings::toggle(const char* key, bool& enabled, bool standard, const Describe& describe)
{
    const Describe whole = [&](Settings& inner) {
        describe(inner);
        inner.flag("enabled", enabled, true);
    };
    const Json* json = take(key);
    const bool isObject = reading() ? json != nullptr && json->is_object()
                                    : !nested(nullptr, QLatin1String(key), describe).empty() ||
                                          m_scope.placeholders->contains(placeOf(key) + "/enabled");
    if (!isObject) {
        flag(key, enabled, standard);
        return;
    }
    enabled = enabled || reading();
    object(key, whole);
}

void Settings::eachItem(const char* key, std::size_t size, const char* shortKey,
                        const std::function<void(Settings&, std::size_t)>& describe)
{
    Json items = listed(key);
    for (std::size_t i = 0; i < size; ++i) {
        if (reading() && shortKey != nullptr && items[i].is_string())
            items[i] = Json::object({{shortKey, items[i]}});
        const Json item = nested(reading() ? &items[i] : nullptr, QLatin1String(key) + u'/' + QString::number(i),
                                 [&](Settings& inner) { describe(inner, i); });
        if (!reading())
            items.push_back(shortKey != nullptr && item.size() == 1 && item.contains(shortKey) ? item[shortKey] : item);
    }
    if (size > 0)
        keep(key, items);
}

Constant constantOf(const Json& json, const QString& what)
{
    if (json.is_string())
        return {stringOf(json), Constant::Text};
    if (isNumber(json))
        return {numberText(json), Constant::Number};
    if (json.is_boolean())
        return {QString::fromStdString(json.dump()), Constant::Boolean};
    if (json.is_null())
        return {{}, Constant::Null};
    throw InvalidError(Tr::tr("%1 must be text, a number, true, false or null.").arg(what));
}

Json constantJson(const Constant& constant)
{
    if (constant.type == Constant::Null)
        return nullptr;
    if (constant.type == Constant::Boolean)
        return constant.text == u"true";
    const bool number = constant.type == Constant::Number && scalarOf(constant.text).is_number();
    return number ? numberJson(constant.text.trimmed()) : Json(constant.text.toStdString());
}

} // namespace mergedesk

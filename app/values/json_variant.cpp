#include "values/json_variant.h"

#include <nlohmann/json.hpp>

namespace mergedesk {
namespace {

/// Deeper values are dropped, so that a damaged file cannot overflow the stack.
constexpr int deepestVariant = 64;

QVariant toVariant(const nlohmann::json& json, int depth)
{
    if (depth > deepestVariant)
        return {};
    if (json.is_object()) {
        QVariantMap members;
        for (auto member = json.begin(); member != json.end(); ++member)
            members.insert(QString::fromStdString(member.key()), toVariant(member.value(), depth + 1));
        return members;
    }
    if (json.is_array()) {
        QVariantList items;
        for (const nlohmann::json& item : json)
            items.append(toVariant(item, depth + 1));
        return items;
    }
    if (json.is_string())
        return QString::fromStdString(json.get_ref<const std::string&>());
    if (json.is_boolean())
        return json.get<bool>();
    if (json.is_number())
        return json.is_number_float() ? QVariant(json.get<double>()) : QVariant(json.get<qlonglong>());
    return json.is_null() ? QVariant::fromValue(nullptr) : QVariant();
}

nlohmann::json fromVariant(const QVariant& value)
{
    switch (value.typeId()) {
    case QMetaType::QVariantMap: {
        nlohmann::json members = nlohmann::json::object();
        for (const auto& [key, member] : value.toMap().toStdMap())
            members[key.toStdString()] = fromVariant(member);
        return members;
    }
    case QMetaType::QVariantList:
    case QMetaType::QStringList: {
        nlohmann::json items = nlohmann::json::array();
        for (const QVariant& item : value.toList())
            items.push_back(fromVariant(item));
        return items;
    }
    case QMetaType::Bool:
        return value.toBool();
    case QMetaType::Int:
    case QMetaType::Long:
    case QMetaType::LongLong:
        return value.toLongLong();
    case QMetaType::Double:
        return value.toDouble();
    default:
        return value.isNull() ? nlohmann::json() : nlohmann::json(value.toString().toStdString());
    }
}

} // namespace

QVariant variantFromJson(QByteArrayView text)
{
    return toVariant(nlohmann::json::parse(text.begin(), text.end(), nullptr, false), 0);
}

QByteArray indentedJson(const QVariant& value)
{
    return QByteArray::fromStdString(fromVariant(value).dump(4) + '\n');
}

QByteArray compactJson(const QVariant& value)
{
    return QByteArray::fromStdString(fromVariant(value).dump());
}

} // namespace mergedesk

#include "profiles/connection_list.h"

#include "values/error.h"
#include "values/json_variant.h"

#include <QLockFile>
#include <QSaveFile>
#include <QStandardPaths>

#include <algorithm>

namespace mergedesk {
namespace {

constexpr int listFormat = 1;

QString listPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/mergedesk/connections.json";
}

[[noreturn]] void refuseList(const QString& reason, ErrorCode code = ErrorCode::FileError)
{
    throw Error(code, Tr::tr("The saved connections in %1 cannot be used. %2").arg(listPath(), reason));
}

SavedConnection savedFromJson(const QVariantMap& json)
{
    SavedConnection saved;
    try {
        saved.spec = ConnectionSpec::parse(json["url"].toString());
    } catch (const InvalidError& error) {
        refuseList(json["name"].toString() + ": " + error.message());
    }
    saved.spec.name = json["name"].toString();
    saved.spec.password.reset();
    saved.spec.production = json["production"].toBool();
    saved.spec.readOnly = json["readOnly"].toBool();
    saved.inKeychain = json["keychain"].toBool();
    return saved;
}

QByteArray listToJson(const ConnectionList& list)
{
    QVariantList connections;
    for (const auto& [spec, inKeychain] : list)
        connections << QVariantMap{{"name", spec.name},
                                   {"url", spec.url()},
                                   {"production", spec.production},
                                   {"readOnly", spec.readOnly},
                                   {"keychain", inKeychain}};
    return indentedJson(QVariantMap{{"format", listFormat}, {"connections", connections}});
}

} // namespace

ConnectionList readConnectionList()
{
    QFile file(listPath());
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        refuseList(file.errorString());
    const QVariantMap document = variantFromJson(file.readAll()).toMap();
    const int format = document["format"].toInt();
    if (format > listFormat)
        refuseList(Tr::tr("The file has format %1, from a newer MergeDesk; this one reads format %2.")
                       .arg(QString::number(format), QString::number(listFormat)),
                   ErrorCode::NewerFormat);
    if (format != listFormat || document["connections"].typeId() != QMetaType::QVariantList)
        refuseList(Tr::tr("The file is damaged."));
    ConnectionList list;
    for (const QVariant& json : document["connections"].toList())
        list.push_back(savedFromJson(json.toMap()));
    return list;
}

void editConnectionList(const std::function<void(ConnectionList&)>& edit)
{
    QDir().mkpath(QFileInfo(listPath()).path());
    QLockFile lock(listPath() + ".lock");
    if (!lock.tryLock(std::chrono::seconds(10)))
        refuseList(Tr::tr("The file is in use, or its folder cannot be written."));
    ConnectionList list = readConnectionList();
    edit(list);
    std::ranges::sort(list, {}, [](const SavedConnection& saved) { return saved.spec.name.toCaseFolded(); });
    QSaveFile file(listPath());
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(listToJson(list)) < 0 || !file.flush() || !file.commit())
        refuseList(file.errorString());
}

} // namespace mergedesk

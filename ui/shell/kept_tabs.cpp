#include "shell/kept_tabs.h"

#include "document/job_document.h"
#include "history/private_files.h"
#include "job/job_file.h"
#include "values/json_variant.h"
#include "work/worker.h"

#include <QDir>
#include <QUuid>

namespace mergedesk {

namespace {

constexpr int keptTabsFormat = 1;

/// Null if a running window holds the lock.
std::unique_ptr<QLockFile> lockTabs(const QString& path)
{
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

std::optional<std::vector<KeptTab>> readTabs(const QString& path)
{
    QFile file(path);
    const QVariantMap json = file.open(QIODevice::ReadOnly) ? variantFromJson(file.readAll()).toMap() : QVariantMap();
    if (json["format"].toInt() != keptTabsFormat)
        return std::nullopt;
    std::vector<KeptTab> tabs;
    for (const QVariant& item : json["tabs"].toList()) {
        const QVariantMap entry = item.toMap();
        KeptTab& tab = tabs.emplace_back();
        tab.path = entry["path"].toString();
        tab.layout = QByteArray::fromBase64(entry["layout"].toString().toLatin1());
        tab.current = entry["current"].toBool();
        const bool edited = !entry["edited"].isNull();
        tab.digest = edited ? entry["digest"].toString().toLatin1() : fileDigest(tab.path);
        tab.saved = attempt([&] { return loadJob(tab.path); }).value;
        if (edited)
            tab.edited = parseJob(entry["edited"].toString().toUtf8());
    }
    return tabs;
}

} // namespace

void KeptTabs::save(const std::vector<KeptTab>& tabs)
{
    QVariantList entries;
    for (const KeptTab& tab : tabs) {
        entries << QVariantMap{{"path", tab.path},
                               {"edited", tab.edited ? QVariant(QString::fromUtf8(jobJson(*tab.edited))) : QVariant()},
                               {"layout", QString::fromLatin1(tab.layout.toBase64())},
                               {"digest", QString::fromLatin1(tab.digest)},
                               {"current", tab.current}};
    }
    if (!m_lock) {
        makePrivateFolder(dataFolder("tabs"));
        m_path = dataFolder("tabs/" + QUuid::createUuid().toString(QUuid::Id128) + ".json");
        m_lock = lockTabs(m_path);
    }
    writePrivateFile(m_path, indentedJson(QVariantMap{{"format", keptTabsFormat}, {"tabs", entries}}));
    for (; m_adopted && !m_taken.empty(); m_taken.pop_back())
        QFile::remove(m_taken.back().first);
}

std::vector<KeptTab> KeptTabs::takeOver()
{
    std::vector<KeptTab> tabs;
    for (const QFileInfo& file : QDir(dataFolder("tabs")).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto lock = lockTabs(file.filePath());
        // Leave an unreadable file alone: a newer MergeDesk may have written it.
        const auto found =
            lock ? attempt([&] { return readTabs(file.filePath()); }).value.value_or(std::nullopt) : std::nullopt;
        if (!found)
            continue;
        tabs.insert(tabs.end(), found->begin(), found->end());
        m_taken.emplace_back(file.filePath(), std::move(lock));
    }
    return tabs;
}

} // namespace mergedesk

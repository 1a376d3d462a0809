#include "shell/preferences.h"

#include <QSettings>

namespace mergedesk {

namespace {

QSettings windowSettings()
{
    return {QSettings::IniFormat, QSettings::UserScope, "mergedesk", "window"};
}

const QStringList themeKeys{"system", "light", "dark"};

} // namespace

Preferences Preferences::load()
{
    const QSettings settings = windowSettings();
    return {Theme(std::max(qsizetype(0), themeKeys.indexOf(settings.value("theme").toString()))),
            settings.value("recentJobs").toStringList(), settings.value("geometry").toByteArray(),
            settings.value("sideWidth").toByteArray(), settings.value("sideHeights").toByteArray()};
}

void Preferences::save(const Preferences& before) const
{
    QSettings settings = windowSettings();
    if (theme != before.theme)
        settings.setValue("theme", themeKeys.at(int(theme)));
    if (recentJobs != before.recentJobs) {
        QStringList others = settings.value("recentJobs").toStringList();
        others.removeIf(
            [&](const QString& path) { return recentJobs.contains(path) || before.recentJobs.contains(path); });
        settings.setValue("recentJobs", recentJobs.mid(0, 1) + others + recentJobs.mid(1));
    }
    settings.setValue("geometry", geometry);
    settings.setValue("sideWidth", sideWidth);
    settings.setValue("sideHeights", sideHeights);
}

} // namespace mergedesk

#pragma once

#include "widgets/theme.h"

#include <QByteArray>
#include <QStringList>

namespace mergedesk {

/// What the window remembers between starts. Loading and saving wait on a file.
struct Preferences {
    Theme theme = Theme::System;
    /// The latest first.
    QStringList recentJobs;
    QByteArray geometry;
    /// The state of the side panel's two splitters.
    QByteArray sideWidth;
    QByteArray sideHeights;

    static Preferences load();
    /// Saves the preferences. A theme or recent jobs that still equal `before` keep the value that another window
    /// saved.
    void save(const Preferences& before) const;
};

} // namespace mergedesk

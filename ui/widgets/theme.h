#pragma once

#include <QColor>
#include <QFont>
#include <QVariant>

#include <cstdint>

class QWidget;

namespace mergedesk {

enum class Theme : std::uint8_t { System, Light, Dark };

struct Colors {
    bool dark = false;
    QColor window;
    QColor base;
    QColor line;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor green;
    QColor amber;
    QColor red;
    QColor purple;
    /// Replaces amber in backgrounds, where a tint of amber looks brown.
    QColor yellow = 0xf0a91e;
};

/// Gives the whole application its style, palette and icons.
void applyTheme(Theme theme);
const Colors& colors();
/// The base colour with a share of `color` mixed in, to lie behind text.
QColor tint(const QColor& color, double share = 0.12);
QFont codeFont();

/// Sets a property that the style sheet selects on.
void setStyleProperty(QWidget* widget, const char* name, const QVariant& value);

} // namespace mergedesk

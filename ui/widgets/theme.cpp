#include "widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIcon>
#include <QPainter>
#include <QProxyStyle>
#include <QStandardPaths>
#include <QWidget>

namespace mergedesk {

namespace {

const Colors lightColors{.dark = false,
                         .window = 0xf5f6f8,
                         .base = 0xffffff,
                         .line = 0xe3e5ea,
                         .border = 0xc7cbd4,
                         .text = 0x1f232a,
                         .muted = 0x68707d,
                         .accent = 0x2f6bdc,
                         .selection = 0xd9e5fc,
                         .green = 0x1a7f45,
                         .amber = 0xa86200,
                         .red = 0xc9302c,
                         .purple = 0x8a3fb8};

const Colors darkColors{.dark = true,
                        .window = 0x292b30,
                        .base = 0x1e1f23,
                        .line = 0x393c43,
                        .border = 0x50545d,
                        .text = 0xdfe1e6,
                        .muted = 0x969ca8,
                        .accent = 0x4d86f0,
                        .selection = 0x2c4370,
                        .green = 0x5fc486,
                        .amber = 0xe3aa4e,
                        .red = 0xf27a73,
                        .purple = 0xc792ea};

Colors& currentColors()
{
    static Colors current = lightColors;
    return current;
}

class QuietStyle : public QProxyStyle {
public:
    QuietStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        // The wheel scrolls a form; it must not change the setting that happens to pass under the pointer.
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
            hint == SH_ComboBox_AllowWheelScrolling || hint == SH_EtchDisabledText)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }

    /// Fades disabled icons, because Qt's default leaves a light icon as bright as before.
    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* /*option*/) const override
    {
        if (mode != QIcon::Disabled)
            return pixmap;
        QPixmap faded = pixmap;
        faded.fill(Qt::transparent);
        QPainter painter(&faded);
        painter.setOpacity(0.35);
        painter.drawPixmap(0, 0, pixmap);
        return faded;
    }
};

QPalette paletteOf(const Colors& c)
{
    QPalette palette(c.window, c.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, c.text);
        palette.setColor(QPalette::Disabled, role, tint(c.muted, 0.7));
    }
    palette.setColor(QPalette::Base, c.base);
    palette.setColor(QPalette::AlternateBase, c.window);
    palette.setColor(QPalette::ToolTipBase, c.base);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::Highlight, c.selection);
    palette.setColor(QPalette::Link, c.accent);
    return palette;
}

QString styleSheetOf(const Colors& c)
{
    QFile file(QStringLiteral(":/style/window.qss"));
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<const char*, QColor> names[] = {{"@window", c.window},
                                                    {"@base", c.base},
                                                    {"@line", c.line},
                                                    {"@border", c.border},
                                                    {"@text", c.text},
                                                    {"@muted", c.muted},
                                                    {"@accent", c.accent},
                                                    {"@selection", c.selection},
                                                    {"@green", c.green},
                                                    {"@amber", c.amber},
                                                    {"@red", c.red},
                                                    {"@purple", c.purple},
                                                    {"@faint", tint(c.muted, 0.7)},
                                                    {"@tintRed", tint(c.red)},
                                                    {"@tintAmber", tint(c.yellow, 0.16)},
                                                    {"@tintGreen", tint(c.green)},
                                                    {"@tintAccent", tint(c.accent, 0.09)}};
    for (const auto& [name, color] : names)
        sheet.replace(QLatin1String(name), color.name());
    return sheet;
}

} // namespace

void applyTheme(Theme theme)
{
    // Read once: afterwards the application's palette is no longer the desktop's.
    static const bool desktopIsDark = [] {
        const bool dark = QApplication::palette().window().color().lightnessF() < 0.5F;
        QApplication::setStyle(new QuietStyle);
        return dark;
    }();
    currentColors() = (theme == Theme::System ? desktopIsDark : theme == Theme::Dark) ? darkColors : lightColors;
    QIcon::setThemeSearchPaths(
        QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, "icons", QStandardPaths::LocateDirectory));
    QIcon::setThemeName(colors().dark ? "breeze-dark" : "breeze");
    QApplication::setPalette(paletteOf(colors()));
    qApp->setStyleSheet(styleSheetOf(colors()));
}

const Colors& colors()
{
    return currentColors();
}

QColor tint(const QColor& color, double share)
{
    const auto mix = [share](int over, int under) { return qRound(over * share + under * (1 - share)); };
    const QColor& base = colors().base;
    return {mix(color.red(), base.red()), mix(color.green(), base.green()), mix(color.blue(), base.blue())};
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

void setStyleProperty(QWidget* widget, const char* name, const QVariant& value)
{
    if (widget->property(name) == value)
        return;
    widget->setProperty(name, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

} // namespace mergedesk

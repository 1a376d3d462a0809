#pragma once

#include "widgets/binding.h"
#include "widgets/rows_editor.h"

#include <QMap>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace mergedesk {

class SqlEdit;

/// A row of a form. `name` is the setting's place in the job file, such as "delete/where", and the widget's name.
struct Setting {
    QString name;
    QString label;
    /// What an empty box means, or else a tooltip.
    QString hint;
};

/// Labelled editors, each bound to a value. An edit writes its value at once; refresh() reads them all again.
class Form : public QWidget {
    Q_OBJECT
public:
    using Condition = std::function<bool()>;

    explicit Form(Qt::Orientation orientation = Qt::Vertical);

    void heading(const QString& text);
    void note(const QString& text);
    void add(const QString& label, QWidget* widget);

    QLineEdit* text(const Setting& setting, const Binding<QString>& value);
    /// Text with a button that picks a file.
    void path(const Setting& setting, const Binding<QString>& value, const QString& filter);
    /// Text with a list of proposals. It is written when it is picked, or when the box is left.
    QComboBox* pick(const Setting& setting, const Binding<QString>& value, const Names& proposals);
    QCheckBox* check(const Setting& setting, const Binding<bool>& value);
    QComboBox* choice(const Setting& setting, const Binding<int>& value, const QStringList& labels);
    /// One of `options`, which are values with their labels. Another value is kept, and shown as it is.
    QComboBox* choice(const Setting& setting, const Binding<QString>& value,
                      const QList<std::pair<QString, QString>>& options);
    void number(const Setting& setting, const Binding<double>& value, double maximum, int decimals,
                const QString& unit = {});
    SqlEdit* sql(const Setting& setting, const Binding<QString>& value, const Names& completions, int lines = 1);
    /// For SQL that runs as soon as it is set. Half-typed SQL must not run, so it is set on Ctrl+Enter or on leaving
    /// the box.
    SqlEdit* query(const Setting& setting, const Binding<QString>& value, const Names& completions, int lines);
    RowsEditor* rows(const Setting& setting, const Binding<Rows>& value, const QList<RowsColumn>& columns);

    /// The rows added from now on are shown, or enabled, only while the condition holds. An empty one ends that.
    void shownIf(Condition condition) { m_shownIf = std::move(condition); }
    void enabledIf(Condition condition) { m_enabledIf = std::move(condition); }
    /// Settings that the job gives as "${name}" cannot be edited here, and say so.
    void setPlaceholders(std::function<QMap<QString, QString>()> read) { m_placeholders = std::move(read); }
    void onRefresh(std::function<void()> task) { m_refreshers.push_back(std::move(task)); }

    void refresh();

signals:
    void edited();

private:
    struct Row {
        QWidget* widget;
        QWidget* label;
        Condition shown;
        Condition enabled;
        QString tip;
    };

    void addRow(const Setting& setting, QWidget* widget);
    SqlEdit* addSql(const Setting& setting, const Binding<QString>& value, const Names& completions, int lines,
                    bool live);
    /// Keeps an editor showing its value, and returns the function by which the editor writes it.
    template <typename T>
    std::function<void(const T&)> link(const Setting& setting, const QWidget* typedIn, const Binding<T>& value,
                                       std::function<void(const T&)> show);

    QFormLayout* m_layout = nullptr;
    std::vector<Row> m_rows;
    std::vector<std::function<void()>> m_refreshers;
    Condition m_shownIf;
    Condition m_enabledIf;
    std::function<QMap<QString, QString>()> m_placeholders;
    bool m_refreshing = false;
};

} // namespace mergedesk

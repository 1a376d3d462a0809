#include "widgets/form.h"

#include "sqlview/sql_edit.h"
#include "widgets/dialogs.h"
#include "widgets/name_box.h"
#include "widgets/parts.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace mergedesk {

namespace {

/// Shows 50 and 0.5, not 50.00 and 0.50, and lets the mouse wheel scroll the page instead of changing the value.
class NumberBox : public QDoubleSpinBox {
public:
    QString textFromValue(double number) const override
    {
        return locale().toString(number, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

Form::Form(Qt::Orientation orientation)
{
    if (orientation == Qt::Horizontal) {
        rowIn(this, {})->setSpacing(10);
        return;
    }
    m_layout = new QFormLayout(this);
    m_layout->setContentsMargins({});
    m_layout->setHorizontalSpacing(12);
    m_layout->setVerticalSpacing(7);
    m_layout->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_layout->setFieldGrowthPolicy(QFormLayout::ExpandingFieldsGrow);
}

void Form::addRow(const Setting& setting, QWidget* widget)
{
    QLabel* label = nullptr;
    if (!setting.name.isEmpty()) {
        widget->setObjectName(setting.name);
        widget->setAccessibleName(setting.label);
    }
    if (!setting.label.isEmpty() && !qobject_cast<QCheckBox*>(widget)) {
        label = plainLabel(setting.label);
        label->setBuddy(widget);
    }
    if (!m_layout) {
        if (label)
            layout()->addWidget(label);
        layout()->addWidget(widget);
    } else if (label) {
        m_layout->addRow(label, widget);
    } else {
        m_layout->addRow(widget);
    }
    m_rows.push_back({widget, label, m_shownIf, m_enabledIf, plainTip(setting.hint)});
}

template <typename T>
std::function<void(const T&)> Form::link(const Setting& setting, const QWidget* typedIn, const Binding<T>& value,
                                         std::function<void(const T&)> show)
{
    // Reset an editor only when its value changes from outside. Half-typed text, such as "a," on the way to "a, b",
    // would be lost by reading it back.
    struct State {
        std::optional<T> seen;
        bool writing = false;
    };
    const auto state = std::make_shared<State>();
    onRefresh([state, value, show] {
        const T now = value.get();
        if (std::exchange(state->seen, now) != now && !state->writing)
            show(now);
    });
    return [this, state, value, typedIn, what = setting.label](const T& given) {
        if (m_refreshing)
            return;
        const QScopedValueRollback writing(state->writing, true);
        value.set(given, {what, typedIn});
        refresh();
        emit edited();
    };
}

void Form::heading(const QString& text)
{
    QLabel* label = plainLabel(text, "heading");
    label->setContentsMargins(0, m_rows.empty() ? 0 : 10, 0, 0);
    addRow({}, label);
}

void Form::note(const QString& text)
{
    addRow({}, paragraph(text, "muted"));
}

void Form::add(const QString& label, QWidget* widget)
{
    addRow({{}, label}, widget);
}

QLineEdit* Form::text(const Setting& setting, const Binding<QString>& value)
{
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(setting.hint);
    connect(edit, &QLineEdit::textChanged, this,
            link<QString>(setting, edit, value, [edit](const QString& text) { edit->setText(text); }));
    addRow(setting, edit);
    return edit;
}

void Form::path(const Setting& setting, const Binding<QString>& value, const QString& filter)
{
    QLineEdit* edit = text(setting, value);
    QAction* browse = edit->addAction(QIcon::fromTheme("document-open"), QLineEdit::TrailingPosition);
    browse->setText(tr("Browse"));
    connect(browse, &QAction::triggered, this, [this, edit, filter, title = setting.label] {
        chooseFileToOpen(this, title, filter, [edit](const QString& chosen) { edit->setText(chosen); });
    });
}

QComboBox* Form::pick(const Setting& setting, const Binding<QString>& value, const Names& proposals)
{
    auto* box = new NameBox(setting.hint);
    onRefresh([box, proposals] { box->setNames(proposals()); });
    connect(box, &NameBox::chosen, this,
            link<QString>(setting, nullptr, value, [box](const QString& name) { box->setName(name); }));
    addRow(setting, box);
    return box;
}

QCheckBox* Form::check(const Setting& setting, const Binding<bool>& value)
{
    auto* box = new QCheckBox(setting.label);
    connect(box, &QCheckBox::toggled, this,
            link<bool>(setting, nullptr, value, [box](bool on) { box->setChecked(on); }));
    addRow(setting, box);
    return box;
}

QComboBox* Form::choice(const Setting& setting, const Binding<int>& value, const QStringList& labels)
{
    auto* box = new QComboBox;
    box->addItems(labels);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(box, &QComboBox::currentIndexChanged, this,
            link<int>(setting, nullptr, value, [box](int index) { box->setCurrentIndex(index); }));
    addRow(setting, box);
    return box;
}

QComboBox* Form::choice(const Setting& setting, const Binding<QString>& value,
                        const QList<std::pair<QString, QString>>& options)
{
    const auto holder = std::make_shared<QComboBox*>();
    const auto indexOf = [holder](const QString& option) {
        QComboBox* box = *holder;
        if (box->findData(option) < 0)
            box->addItem(option, option);
        return box->findData(option);
    };
    const auto write = [holder](QString& option, int index) { option = (*holder)->itemData(index).toString(); };
    QComboBox* box = *holder = choice(setting, value.as<int>(indexOf, write), {});
    const QSignalBlocker quiet(box);
    for (const auto& [option, label] : options)
        box->addItem(label, option);
    return box;
}

void Form::number(const Setting& setting, const Binding<double>& value, double maximum, int decimals,
                  const QString& unit)
{
    auto* box = new NumberBox;
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setDecimals(decimals);
    box->setRange(0, maximum);
    box->setSuffix(unit);
    box->setFixedWidth(box->fontMetrics().averageCharWidth() * 18);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            link<double>(setting, box, value, [box](double number) { box->setValue(number); }));
    addRow(setting, box);
}

SqlEdit* Form::addSql(const Setting& setting, const Binding<QString>& value, const Names& completions, int lines,
                      bool live)
{
    auto* edit = new SqlEdit(completions, lines);
    edit->setPlaceholderText(setting.hint);
    connect(edit, live ? &SqlEdit::typed : &SqlEdit::finished, this,
            link<QString>(setting, live ? edit : nullptr, value, [edit](const QString& sql) { edit->setSql(sql); }));
    addRow(setting, edit);
    return edit;
}

SqlEdit* Form::sql(const Setting& setting, const Binding<QString>& value, const Names& completions, int lines)
{
    return addSql(setting, value, completions, lines, true);
}

SqlEdit* Form::query(const Setting& setting, const Binding<QString>& value, const Names& completions, int lines)
{
    return addSql(setting, value, completions, lines, false);
}

RowsEditor* Form::rows(const Setting& setting, const Binding<Rows>& value, const QList<RowsColumn>& columns)
{
    auto* editor = new RowsEditor(columns);
    connect(editor, &RowsEditor::edited, this,
            link<Rows>(setting, nullptr, value, [editor](const Rows& rows) { editor->setRows(rows); }));
    // It takes the form's whole width, so the label goes above it.
    addRow({}, plainLabel(setting.label));
    addRow({setting.name, {}, setting.hint}, editor);
    editor->setName(setting.name, setting.label);
    return editor;
}

void Form::refresh()
{
    const QScopedValueRollback refreshing(m_refreshing, true);
    for (const auto& refresher : m_refreshers)
        refresher();
    const QMap<QString, QString> placeholders = m_placeholders ? m_placeholders() : QMap<QString, QString>();
    for (const Row& row : m_rows) {
        const QString placeholder = placeholders.value(u'/' + row.widget->objectName());
        const bool enabled = placeholder.isEmpty() && (!row.enabled || row.enabled());
        row.widget->setEnabled(enabled);
        row.widget->setToolTip(placeholder.isEmpty() ? row.tip : plainTip(tr("Set by %1").arg(placeholder)));
        if (row.label)
            row.label->setEnabled(enabled);
        if (row.shown)
            m_layout->setRowVisible(row.widget, row.shown());
    }
}

} // namespace mergedesk

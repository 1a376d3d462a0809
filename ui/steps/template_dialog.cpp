#include "steps/template_dialog.h"

#include "plan/bind/templates.h"
#include "sqlview/sql_edit.h"
#include "values/names.h"
#include "widgets/form.h"
#include "widgets/item_list.h"
#include "widgets/parts.h"

#include <QLineEdit>

namespace mergedesk {

TemplateDialog::TemplateDialog(QWidget* parent, StepInspector& inspector)
    : Dialog(parent, tr("Templates"), tr("Apply")), m_document(inspector.document()),
      m_list(new ItemList("templateList", tr("Templates"))), m_form(new Form)
{
    const QMap<QString, QString>& own = m_document.job().templates;
    const QStringList& listed = m_document.step().templates;
    const Dialect* dialect = inspector.dialect();
    const QStringList builtIn = dialect ? builtInTemplates(*dialect) : QStringList();
    QStringList names = listed + builtIn + own.keys();
    names.removeDuplicates();
    for (const QString& name : std::as_const(names)) {
        const bool given = !own.contains(name);
        const QString sql = given && builtIn.contains(name) ? builtInTemplate(name, *dialect) : own.value(name);
        m_entries.push_back({name, sql, given, listed.contains(name), name});
    }

    addForm();
    m_list->setFixedWidth(240);
    m_list->addButton()->setToolTip(tr("Make a copy that can be edited"));
    auto* body = new QWidget;
    rowIn(body, {m_list, m_form})->setSpacing(14);
    add(body, 1);
    setMinimumWidth(860);
    connect(m_form, &Form::edited, this, &TemplateDialog::refresh);
    connect(m_list, &ItemList::currentChanged, this, &TemplateDialog::refresh);
    connect(m_list, &ItemList::addAsked, this, &TemplateDialog::copyCurrent);
    connect(m_list, &ItemList::removeAsked, this, [this](int row) {
        if (m_entries[std::size_t(row)].builtIn)
            m_entries[std::size_t(row)].used = false;
        else
            m_entries.erase(m_entries.begin() + row);
        refresh();
    });
    connect(m_list, &ItemList::swapAsked, this, [this](int row, int other) {
        std::swap(m_entries[std::size_t(row)], m_entries[std::size_t(other)]);
        m_list->setCurrent(other);
    });
    refresh();
}

void TemplateDialog::addForm()
{
    const Binding<Entry> entry{
        [this] { return m_list->current() < 0 ? Entry{.builtIn = true} : m_entries[std::size_t(m_list->current())]; },
        [this](const Entry& edited, const Change&) { m_entries[std::size_t(m_list->current())] = edited; }};
    QStringList placeholders;
    for (const QString& name : templatePlaceholders())
        placeholders << "{{" + name + "}}";
    m_form->enabledIf([this] { return m_list->current() >= 0; });
    QLineEdit* name = m_form->text({"templateName", tr("Name")}, entry[&Entry::name]);
    m_form->check({"templateUsed", tr("This step runs it")}, entry[&Entry::used]);
    SqlEdit* sql = m_form->sql(
        {"templateSql"}, entry[&Entry::sql],
        [this, placeholders] { return placeholders + parameterCompletions(m_document); }, 13);
    sql->setAccessibleName(tr("SQL"));
    m_form->onRefresh([entry, name, sql] {
        name->setReadOnly(entry.get().builtIn);
        sql->setReadOnly(entry.get().builtIn);
    });
    m_form->note(placeholders.join("  "));
    m_form->shownIf([entry] { return entry.get().builtIn; });
    m_form->note(tr("A built-in template cannot be changed. Press + for a copy that can."));
    m_form->shownIf([entry] { return !entry.get().builtIn; });
    m_form->note(
        tr("It is saved with the job. Compare cannot predict what your own SQL does, and it cannot be undone."));
}

void TemplateDialog::copyCurrent()
{
    Entry copy{.name = tr("Template")};
    if (m_list->current() >= 0) {
        // The copy takes the original's place in the step.
        Entry& original = m_entries[std::size_t(m_list->current())];
        copy = {original.name, original.sql, false, std::exchange(original.used, false)};
    }
    const QString stem = copy.name;
    for (int number = 2; namesOf(m_entries).contains(copy.name); ++number)
        copy.name = stem + QString::number(number);
    const int row = m_list->current() + 1;
    m_entries.insert(m_entries.begin() + row, copy);
    refresh();
    m_list->setCurrent(row);
}

bool TemplateDialog::hasSoundNames() const
{
    QStringList names = namesOf(m_entries);
    return !names.contains(QString()) && names.removeDuplicates() == 0;
}

void TemplateDialog::refresh()
{
    QStringList titles;
    for (const Entry& entry : m_entries)
        titles << (entry.used ? "✓ " : "") + (entry.builtIn ? tr("%1 · built in").arg(entry.name) : entry.name);
    m_list->setItems(titles);
    m_form->refresh();
    acceptButton()->setEnabled(hasSoundNames());
    acceptButton()->setToolTip(hasSoundNames() ? QString() : tr("Each template needs a name of its own."));
}

void TemplateDialog::accept()
{
    Job job = m_document.job();
    QMap<QString, QString> renamed;
    QStringList used;
    job.templates.clear();
    for (const Entry& entry : m_entries) {
        renamed.insert(entry.formerName, entry.name);
        if (!entry.builtIn)
            job.templates.insert(entry.name, entry.sql);
        if (entry.used)
            used << entry.name;
    }
    for (Step& step : job.steps) {
        for (QString& name : step.templates)
            name = renamed.value(name, name);
    }
    job.steps[m_document.stepIndex()].templates = used;
    m_document.edit(job, {windowTitle()});
    Dialog::accept();
}

} // namespace mergedesk

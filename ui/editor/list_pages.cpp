#include "editor/pages.h"

#include "connections/table_picker.h"
#include "document/job_parts.h"
#include "document/placeholders.h"
#include "sqlview/sql_edit.h"
#include "values/names.h"
#include "widgets/banner.h"
#include "widgets/item_list.h"
#include "widgets/parts.h"

#include <QSplitter>
#include <QStackedWidget>

namespace mergedesk {

namespace {

/// One of a step's lists, beside a form for its current item.
template <typename Items>
class ListPage : public QSplitter {
public:
    using Item = typename Items::value_type;

    /// `name` is the list's key in the job file.
    ListPage(StepInspector& inspector, Items Step::*items, const QString& name, const QString& title)
        : m_step(inspector.document().stepBinding()), m_items(items), m_name(name), m_title(title),
          m_list(new ItemList(name, title)), m_form(stepForm(inspector))
    {
    }

    Form& form() const { return *m_form; }

    Binding<Item> item() const
    {
        const auto has = [list = m_list](const Items& items) {
            return list->current() >= 0 && list->current() < int(items.size());
        };
        return m_step[m_items].template as<Item>(
            [has, list = m_list](const Items& items) { return has(items) ? items.begin()[list->current()] : Item(); },
            [has, list = m_list](Items& items, const Item& edited) {
                if (has(items))
                    items.begin()[list->current()] = edited;
            });
    }

    /// Call it once the form is filled.
    void finish(QString (*titleOf)(const Item&), const QString& emptyText, const QString& addText)
    {
        auto* empty = new EmptyState(m_name + "Empty");
        empty->say({}, emptyText, {addText, [this] { add(); }});
        auto* details = new QStackedWidget;
        details->addWidget(empty);
        details->addWidget(pageOf(m_form));
        setHandleWidth(1);
        setChildrenCollapsible(false);
        addWidget(m_list);
        addWidget(details);
        setStretchFactor(1, 1);
        setSizes({200, 800});
        m_form->onRefresh([this, details, titleOf] {
            QStringList titles;
            for (const Item& entry : m_step[m_items].get())
                titles << titleOf(entry);
            const int shown = m_list->current();
            m_list->setItems(titles);
            details->setCurrentIndex(titles.isEmpty() ? 0 : 1);
            if (m_list->current() != shown)
                m_form->refresh();
        });
        connect(m_list, &ItemList::currentChanged, m_form, &Form::refresh);
        connect(m_list, &ItemList::addAsked, this, [this] { add(); });
        connect(m_list, &ItemList::removeAsked, this,
                [this](int row) { m_step.edit(m_title, [&](Step& step) { removeItem(step, m_items, m_name, row); }); });
        connect(m_list, &ItemList::swapAsked, this, [this](int row, int other) {
            m_step.edit(m_title, [&](Step& step) {
                std::swap((step.*m_items).begin()[row], (step.*m_items).begin()[other]);
                movePlaceholders(step, m_name, [&](int at) { return at == row ? other : at == other ? row : at; });
            });
            m_list->setCurrent(other);
        });
        m_form->refresh();
    }

private:
    void add()
    {
        m_step.edit(m_title, [this](Step& step) { (step.*m_items).emplace_back(); });
        m_list->setCurrent(int(m_step[m_items].get().size()) - 1);
        m_form->setFocus();
    }

    Binding<Step> m_step;
    Items Step::*m_items;
    QString m_name;
    QString m_title;
    ItemList* m_list;
    Form* m_form;
};

Binding<Rows> pairRows(const Binding<std::vector<LookupPair>>& pairs)
{
    return asRows<LookupPair>(
        pairs,
        [](const LookupPair& pair) {
            return QStringList{pair.column, pair.field};
        },
        [](const QStringList& row) {
            return LookupPair{row[0], row[1].isEmpty() ? row[0] : row[1]};
        });
}

/// The columns of the table that a lookup names, fetched whenever the form shows another.
Names lookupColumns(Form& form, JobDocument& document, const Binding<Lookup>& lookup)
{
    struct Columns {
        std::optional<std::pair<ConnectionSpec, TableName>> of;
        QStringList names;
        Request request;
    };
    const auto columns = std::make_shared<Columns>();
    form.onRefresh([columns, &document, lookup] {
        const Lookup shown = lookup.get();
        const auto spec = document.locate(shown.connection).value;
        if (!spec || !document.mayContact(*spec) || shown.table.name.isEmpty() ||
            columns->of == std::pair(*spec, shown.table))
            return;
        columns->of = {*spec, shown.table};
        columns->names.clear();
        document.connections().ask(
            columns->request, *spec,
            [name = shown.table](Connection& connection) { return namesOf(connection.table(name).columns); },
            [names = &columns->names](const Answer<QStringList>& answer) {
                *names = answer.value.value_or(QStringList());
            });
    });
    return [columns] { return columns->names; };
}

} // namespace

QWidget* lookupsPage(StepInspector& inspector)
{
    auto* page = new ListPage(inspector, &Step::lookups, "lookups", Tr::tr("Lookups"));
    const Binding<Lookup> lookup = page->item();
    Form& form = page->form();
    auto* picker = new TablePicker("lookup", Tr::tr("Lookup table"), inspector.document(), asPlace(lookup));
    form.add(Tr::tr("Table"), picker);
    form.onRefresh([picker] { picker->refresh(); });
    form.setFocusProxy(picker);
    const Names columns = lookupColumns(form, inspector.document(), lookup);
    form.rows({"lookup/on", Tr::tr("Find the row where")}, pairRows(lookup[&Lookup::on]),
              {{Tr::tr("Its column"), RowsColumn::Name, columns},
               {Tr::tr("Equals the field"), RowsColumn::Name, [&inspector] { return inspector.fieldNames(); }}});
    form.rows({"lookup/output", Tr::tr("Add to each row (every column while this is empty)")},
              pairRows(lookup[&Lookup::output]),
              {{Tr::tr("Its column"), RowsColumn::Name, columns}, {Tr::tr("As the field")}});
    form.choice({"lookup/noMatch", Tr::tr("If there is none")}, asIndex(lookup[&Lookup::passNoMatch]),
                {Tr::tr("The row fails"), Tr::tr("The row passes")});
    form.choice({"lookup/guidCase", Tr::tr("GUIDs")}, asIndex(lookup[&Lookup::guidCase]),
                {Tr::tr("As they are"), Tr::tr("In lower case"), Tr::tr("In upper case")});
    page->finish(
        [](const Lookup& shown) { return shown.table.name.isEmpty() ? Tr::tr("New lookup") : shown.table.name; },
        Tr::tr("A lookup adds fields from another table to each row, such as the id that belongs to a code."),
        Tr::tr("Add a lookup"));
    return page;
}

QWidget* statementsPage(StepInspector& inspector)
{
    auto* page = new ListPage(inspector, &Step::statements, "statements", Tr::tr("Statements"));
    SqlEdit* edit = page->form().sql(
        {"statement", {}, exampleHint("UPDATE stock SET checked = ${today} WHERE code = $code")}, page->item(),
        [&inspector] { return inspector.variableCompletions(); }, 9);
    edit->setAccessibleName(Tr::tr("Statement"));
    page->form().setFocusProxy(edit);
    page->form().note(Tr::tr("The statements run in order: once, or once for each source row with $field as its value. "
                             "Compare does not run them. Ctrl+Space completes."));
    page->finish(
        [](const QString& sql) { return sql.isEmpty() ? Tr::tr("New statement") : sql.left(100).simplified(); },
        Tr::tr("This step runs SQL of your own, such as a clean-up before a merge or a procedure after it."),
        Tr::tr("Add a statement"));
    return page;
}

} // namespace mergedesk

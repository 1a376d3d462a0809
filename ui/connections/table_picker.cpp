#include "connections/table_picker.h"

#include "document/job_parts.h"
#include "widgets/name_box.h"
#include "widgets/parts.h"

#include <QAbstractItemView>
#include <QCheckBox>

namespace mergedesk {

TablePicker::TablePicker(const QString& name, const QString& label, JobDocument& document, Binding<Place> place,
                         QString none)
    : m_document(document), m_place(std::move(place)), m_label(label), m_none(std::move(none)),
      m_connection(new QComboBox), m_database(new NameBox(tr("(default)"))), m_schema(new NameBox(tr("(default)"))),
      m_table(new NameBox(tr("table"))), m_only(new QCheckBox(tr("Only this table"))),
      m_production(plainLabel(tr("PROD"), "production")), m_readOnly(plainLabel(tr("read-only"), "badge"))
{
    const auto title = [&](QComboBox* box, const char* part, const QString& text) {
        box->setObjectName(name + u'/' + part);
        box->setAccessibleName(label + ": " + text);
        box->setToolTip(box->accessibleName());
    };
    title(m_connection, "connection", tr("connection"));
    title(m_database, "database", tr("database"));
    title(m_schema, "schema", tr("schema"));
    title(m_table, "table", tr("table"));
    m_only->setObjectName(name + "/only");
    m_only->setToolTip(tr("Exclude the rows of the tables that inherit from it"));
    m_connection->setPlaceholderText(tr("Connection"));
    m_connection->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_connection->setMinimumContentsLength(8);
    m_connection->view()->setMinimumWidth(200);
    QHBoxLayout* layout = rowIn(this, {m_connection, m_database, m_schema, m_table, m_only, m_production, m_readOnly});
    layout->setSpacing(4);
    for (const auto& [box, share] : {std::pair(0, 3), {1, 3}, {2, 3}, {3, 5}})
        layout->setStretch(box, share);
    for (QLabel* mark : {m_production, m_readOnly})
        layout->setAlignment(mark, Qt::AlignVCenter);
    setFocusProxy(m_connection);

    connect(m_connection, &QComboBox::activated, this, [this] {
        if (const QString chosen = m_connection->currentData().toString(); chosen != m_place.get().connection)
            choose({chosen, {}});
    });
    const std::pair<NameBox*, QString TableName::*> parts[] = {
        {m_database, &TableName::database}, {m_schema, &TableName::schema}, {m_table, &TableName::name}};
    for (const auto& [box, part] : parts) {
        connect(box, &NameBox::chosen, this, [this, member = part, list = box](const QString& chosen) {
            Place edited = m_place.get();
            edited.table.*member = list->findText(chosen) < 0 ? chosen : literalSetting(chosen);
            edited.table.only = edited.table.only && edited == m_place.get();
            choose(edited);
        });
    }
    connect(m_only, &QCheckBox::clicked, this, [this](bool only) {
        Place edited = m_place.get();
        edited.table.only = only;
        choose(edited);
    });
}

void TablePicker::choose(const Place& place)
{
    m_place.set(place, {m_label});
    refresh();
    emit edited();
}

void TablePicker::setDepth(Depth depth)
{
    m_depth = depth;
}

void TablePicker::reload()
{
    m_listed.reset();
    refresh();
}

void TablePicker::refresh()
{
    const Place place = m_place.get();
    showConnections(place.connection);
    m_database->setName(place.table.database);
    m_schema->setName(place.table.schema);
    m_table->setName(place.table.name);

    const auto spec = place.connection.isEmpty() ? std::nullopt : m_document.locate(place.connection).value;
    m_connection->setToolTip(spec ? plainTip(spec->url()) : QString());
    m_production->setVisible(spec && spec->production);
    m_readOnly->setVisible(spec && spec->readOnly);
    const Parameters parameters = m_document.parameters();
    list(m_depth != ConnectionOnly && spec && m_document.mayContact(*spec) ? spec : std::nullopt,
         {filledIn(place.table.database, parameters), filledIn(place.table.schema, parameters), {}});
    showLists();
}

void TablePicker::showConnections(const QString& chosen)
{
    QStringList names = m_document.connectionNames();
    if (!chosen.isEmpty() && !names.contains(chosen))
        names << chosen;
    if (!m_none.isEmpty())
        names.prepend({});
    if (m_connection->property("names").toStringList() != names) {
        m_connection->setProperty("names", names);
        m_connection->clear();
        for (const QString& name : std::as_const(names))
            m_connection->addItem(name.isEmpty() ? m_none : name, name);
    }
    m_connection->setCurrentIndex(int(names.indexOf(chosen)));
}

TablePicker::Lists TablePicker::listsOf(Connection& connection, const TableName& within)
{
    // If the chosen database or schema does not exist, still list the ones that do.
    Lists lists{.databases = connection.databases()};
    if (!within.database.isEmpty() && !lists.databases.contains(within.database, Qt::CaseInsensitive))
        return lists;
    lists.schemas = connection.schemas(within.database);
    for (const TableEntry& entry : connection.tables(within.database, within.schema)) {
        lists.tables << entry.name;
        if (!entry.isPartition)
            lists.parents += entry.ancestors;
    }
    return lists;
}

void TablePicker::list(const std::optional<ConnectionSpec>& spec, const TableName& within)
{
    const auto wanted = spec ? std::optional(std::pair(*spec, within)) : std::nullopt;
    if (wanted == m_listed)
        return;
    if (!wanted || !m_listed || m_listed->first != wanted->first)
        m_lists = {};
    m_lists.tables.clear();

    m_error.clear();
    m_listed = wanted;
    if (!wanted)
        return m_request.drop();
    m_document.connections().ask(
        m_request, *spec, [within](Connection& connection) { return listsOf(connection, within); },
        [this](const Answer<Lists>& answer) {
            m_lists = answer.value.value_or(m_lists);
            m_error = answer.error;
            showLists();
        });
}

void TablePicker::showLists()
{
    const Place place = m_place.get();
    const bool deep = m_depth != ConnectionOnly;
    m_database->setNames(m_lists.databases);
    m_schema->setNames(m_lists.schemas);
    m_table->setNames(m_lists.tables);
    m_database->setVisible(deep && (!m_lists.databases.isEmpty() || !place.table.database.isEmpty()));
    m_schema->setVisible(deep && (!m_lists.schemas.isEmpty() || !place.table.schema.isEmpty()));
    m_table->setVisible(m_depth == DownToTable);
    m_only->setVisible(m_depth == DownToTable && (place.table.only || m_lists.parents.contains(place.table.name)));
    m_only->setChecked(place.table.only);
    m_table->setEnabled(!place.connection.isEmpty());
    m_table->setToolTip(plainTip(m_error));
}

} // namespace mergedesk

#include "connections/table_preview.h"

#include "system/language.h"
#include "widgets/banner.h"
#include "widgets/parts.h"
#include "widgets/sample_view.h"

namespace mergedesk {

TablePreview::TablePreview(Connections& connections, ConnectionSpec spec, TableName table)
    : m_connections(connections), m_spec(std::move(spec)), m_table(std::move(table)), m_count(plainLabel({}, "muted")),
      m_view(new SampleView("tableRows"))
{
    QLabel* production = plainLabel(tr("PROD"), "production");
    QFrame* bar = barOf({plainLabel(m_spec.name + " › " + m_table.display(), "heading"), production, m_count, nullptr,
                         iconButton("reloadRows", "view-refresh", tr("Refresh"), [this] { reload(); }),
                         pushButton("mergeInto", tr("Merge into this table"), [this] { emit mergeAsked(); })});
    bar->layout()->setContentsMargins(10, 6, 8, 6);
    bar->layout()->setAlignment(production, Qt::AlignVCenter);
    bar->setProperty("production", m_spec.production);
    production->setVisible(m_spec.production);
    stackIn(this, {bar, m_view});
    reload();
}

void TablePreview::reload()
{
    static constexpr int shownRows = 500;
    m_count->clear();
    m_view->say(tr("Reading…"), {}, {});
    m_connections.ask(
        m_request, m_spec,
        [table = m_table](Connection& connection) {
            return std::make_shared<const Sample>(sampleTable(connection, connection.table(table), shownRows));
        },
        [this](const Answer<std::shared_ptr<const Sample>>& answer) {
            if (!answer.value)
                return m_view->say(tr("The table cannot be read"), answer.error,
                                   {tr("Try again"), [this] { reload(); }});
            m_count->setText(tr("Rows shown: %1").arg(numberText(std::int64_t((*answer.value)->batch.rows.rows()))));
            m_view->showSample(*answer.value);
        });
}

} // namespace mergedesk

#include "sqlview/sql_panel.h"

#include "sqlview/sql_edit.h"
#include "widgets/banner.h"
#include "widgets/parts.h"

#include <QApplication>
#include <QClipboard>
#include <QStackedWidget>

namespace mergedesk {

SqlPanel::SqlPanel(StepInspector& inspector)
    : m_inspector(inspector), m_sql(new SqlEdit), m_empty(new EmptyState("noSql")), m_problems(paragraph({}, "error")),
      m_notices(new Banner("notices")), m_offline(plainLabel(tr("offline"), "badge")), m_pages(new QStackedWidget)
{
    m_sql->setObjectName("sql");
    m_sql->setAccessibleName(tr("SQL"));

    m_problems->setObjectName("problems");
    m_offline->setToolTip(tr("Made from the table's definition as the job saved it"));
    auto* problemPage = new QWidget;
    QVBoxLayout* layout = stackIn(problemPage, {plainLabel(tr("The step cannot run yet"), "heading"), m_problems});
    layout->setContentsMargins(12, 12, 12, 12);
    layout->setSpacing(10);
    layout->addStretch();
    m_pages->addWidget(m_empty);
    m_pages->addWidget(scrolling(problemPage));
    m_pages->addWidget(m_sql);
    QFrame* bar = barOf({plainLabel(tr("SQL"), "heading"), m_offline, nullptr,
                         iconButton("copySql", "edit-copy", tr("Copy the SQL"),
                                    [this] { QApplication::clipboard()->setText(m_sql->sql()); })});
    bar->layout()->setAlignment(m_offline, Qt::AlignVCenter);
    stackIn(this, {bar, m_pages, m_notices});
    connect(&inspector, &StepInspector::changed, this, &SqlPanel::refresh);
    refresh();
}

void SqlPanel::refresh()
{
    const Preview& preview = m_inspector.preview();
    QStringList problems;
    for (const Diagnostic& problem : preview.problems)
        problems << "✕  " + problem.message();
    m_problems->setText(problems.join("\n\n"));
    m_sql->setSql(preview.sql);
    m_offline->setVisible(m_inspector.isOffline());
    // The editor's banner already reports how the table differs from its saved definition.
    QStringList notices = preview.notices;
    notices.removeIf([this](const QString& notice) { return m_inspector.drift().contains(notice); });
    m_notices->say(Banner::Plain, notices.join(u'\n'));
    if (m_inspector.isLoadingTarget() || m_inspector.source().state() == Sampler::Loading)
        m_empty->say({}, tr("Reading…"));
    else if (!m_inspector.document().step().target.tableFrom.isEmpty())
        m_empty->say({}, tr("Compare shows each table's SQL under Messages."));
    else
        m_empty->say({}, tr("The SQL appears here once the step has a source and a target."));
    m_pages->setCurrentIndex(!problems.isEmpty() ? 1 : preview.sql.isEmpty() ? 0 : 2);
}

} // namespace mergedesk

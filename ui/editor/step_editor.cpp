#include "editor/step_editor.h"

#include "connections/table_picker.h"
#include "document/job_runner.h"
#include "editor/pages.h"
#include "editor/retarget.h"
#include "editor/source_picker.h"
#include "mapping/mapping_panel.h"
#include "sqlview/sql_panel.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace mergedesk {

StepEditor::StepEditor(StepInspector& inspector)
    : m_inspector(inspector), m_type(inspector.document().step().type), m_news(new Banner("news")),
      m_tabs(new QTabWidget), m_otherSteps(plainLabel(tr("PROD in other steps"), "production"))
{
    const bool comparing = m_type == StepType::Compare;
    const std::array destinationNames{tr("Target"), tr("Runs on"), tr("Output"), tr("Output")};
    QList<QWidget*> parts{plainLabel(tr("Source"), "muted"), sourcePicker("source", tr("Source"), &Step::source)};
    if (comparing)
        parts << plainLabel(tr("Reference"), "muted") << sourcePicker("reference", tr("Reference"), &Step::reference);
    parts << plainLabel(" →  " + destinationNames.at(std::size_t(m_type)), "muted") << destination();
    m_header = barOf(parts);
    auto* header = static_cast<QHBoxLayout*>(m_header->layout());
    header->setContentsMargins(10, 7, 10, 7);
    for (int part = 1; part < parts.size(); part += 2)
        header->setStretch(part, part == 3 && m_type == StepType::Merge ? 6 : 5);
    m_otherSteps->setObjectName("otherSteps");
    header->addWidget(m_otherSteps, 0, Qt::AlignVCenter);

    m_tabs->setObjectName("pages");
    addPages();
    auto* body = new QSplitter;
    body->setHandleWidth(1);
    body->setChildrenCollapsible(false);
    body->addWidget(m_tabs);
    if (m_type == StepType::Merge) {
        auto* sql = new SqlPanel(inspector);
        body->addWidget(sql);
        body->setSizes({5800, 4200});
        sql->findChild<QFrame*>("bar")->setFixedHeight(m_tabs->tabBar()->sizeHint().height());
        // These pages have panes of their own, and need the width.
        connect(m_tabs, &QTabWidget::currentChanged, this, [this, sql] {
            sql->setVisible(m_tabs->currentWidget() != m_sourcePages.value("source") &&
                            m_tabs->currentWidget() != m_lookupsPage);
        });
    }
    // The banner appears and disappears with edits. Above the pages, it would move the controls under the pointer.
    stackIn(this, {m_header, body, m_news})->setStretch(1, 1);
    m_source = parts[1];
    connect(&inspector, &StepInspector::changed, this, &StepEditor::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &StepEditor::showNews);
    refresh();
}

void StepEditor::takeFocus()
{
    // On a list of connections, a stray arrow key would change a source that is already chosen.
    (m_inspector.document().step().source.isSet() ? m_tabs : m_source)->setFocus();
}

void StepEditor::addPages()
{
    const auto addSource = [this](const QString& name, const QString& title, SourceSpec Step::*source,
                                  const Sampler& sampler) {
        m_sourcePages.insert(name, sourcePage(m_inspector, name, source, sampler));
        m_tabs->addTab(m_sourcePages.value(name), title);
    };
    if (m_type == StepType::Merge)
        m_tabs->addTab(new MappingPanel(m_inspector), tr("Mapping"));
    if (m_type == StepType::Execute)
        m_tabs->addTab(statementsPage(m_inspector), tr("Statements"));
    if (m_type == StepType::Compare)
        m_tabs->addTab(comparisonPage(m_inspector), tr("Matching"));
    addSource("source", tr("Source"), &Step::source, m_inspector.source());
    if (m_type == StepType::Compare)
        addSource("reference", tr("Reference"), &Step::reference, m_inspector.reference());
    if (m_type == StepType::Merge) {
        m_tabs->addTab(actionsPage(m_inspector), tr("Actions"));
        m_tabs->addTab(matchingPage(m_inspector), tr("Matching"));
    }
    if (m_type == StepType::Merge || m_type == StepType::Lookup) {
        m_lookupsPage = lookupsPage(m_inspector);
        m_tabs->addTab(m_lookupsPage, tr("Lookups"));
    }
    m_tabs->addTab(optionsPage(m_inspector), tr("Options"));
}

QWidget* StepEditor::sourcePicker(const QString& name, const QString& label, SourceSpec Step::*source)
{
    auto* picker = new SourcePicker(name, label, m_inspector.document(), source);
    connect(&m_inspector, &StepInspector::changed, picker, &SourcePicker::refresh);
    connect(picker, &SourcePicker::queryAsked, this,
            [this, name] { m_tabs->setCurrentWidget(m_sourcePages.value(name)); });
    picker->refresh();
    return picker;
}

QWidget* StepEditor::destination()
{
    JobDocument& document = m_inspector.document();
    const Binding<Step> step = document.stepBinding();
    if (m_type == StepType::Lookup || m_type == StepType::Compare) {
        Form* form = stepForm(m_inspector, Qt::Horizontal);
        form->text({"output", {}, tr("A .csv or .jsonl file to write")}, step[&Step::output])
            ->setAccessibleName(tr("Output"));
        form->refresh();
        return form;
    }
    const bool merging = m_type == StepType::Merge;
    auto* picker = new TablePicker("target", tr("Target"), document, targetPlace(this, document));
    picker->setDepth(merging ? TablePicker::DownToTable : TablePicker::ConnectionOnly);
    connect(&m_inspector, &StepInspector::changed, picker, &TablePicker::refresh);
    picker->refresh();
    return picker;
}

void StepEditor::refresh()
{
    const JobDocument& document = m_inspector.document();
    Step step = document.step();
    step.mode = StepMode::ValidateAndExecute;
    const bool here = writesToProduction(document, step);
    const bool anywhere = here || writesToProduction(document);
    setStyleProperty(m_header, "production", anywhere);
    m_otherSteps->setVisible(anywhere && !here);
    if (m_lookupsPage) {
        m_tabs->setTabText(m_tabs->indexOf(m_lookupsPage),
                           step.lookups.empty() ? tr("Lookups") : tr("Lookups (%1)").arg(step.lookups.size()));
    }
    showNews();
}

void StepEditor::showNews()
{
    JobDocument& document = m_inspector.document();
    const auto reload = [this] { m_inspector.reload(); };
    const QStringList unset = unsetParameters(document.job(), document.values());
    if (!document.isTrusted() && document.connections().isLoaded()) {
        QStringList held;
        if (document.hasSqlToRead())
            held << tr("This job reads through SQL of its own, which has not been run.");
        if (const QStringList servers = document.unknownServers(); !servers.isEmpty())
            held << tr("This job names servers that you have not saved, and none was contacted: %1.")
                        .arg(servers.join(", "));
        m_news->say(Banner::Note, held.join(u' '), {tr("Connect and read"), reload});
    } else if (document.conflict()) {
        m_news->clear(); // The results panel's banner names the cause of the errors below.
    } else if (!unset.isEmpty()) {
        m_news->say(Banner::Note, tr("Parameters without a value: %1").arg(unset.join(", ")),
                    {tr("Give values…"), [this] { emit valuesAsked(); }});
    } else if (m_inspector.source().state() == Sampler::Failed &&
               m_tabs->currentWidget() != m_sourcePages.value("source")) {
        m_news->say(Banner::Failure, m_inspector.source().error(),
                    {tr("Show the source"), [this] { m_tabs->setCurrentWidget(m_sourcePages.value("source")); }});
    } else if (m_inspector.isOffline() && !m_inspector.targetError().isEmpty()) {
        m_news->say(Banner::Warning, tr("Showing the table as the job last saw it.\n%1").arg(m_inspector.targetError()),
                    {tr("Try again"), reload});
    } else if (!m_inspector.drift().isEmpty()) {
        m_news->say(Banner::Warning, m_inspector.drift().join(u' '));
    } else if (document.step().mode == StepMode::Disabled) {
        m_news->say(Banner::Note, tr("This step is disabled, so runs skip it."));
    } else if (const auto& sample = m_inspector.source().sample()) {
        m_news->say(Banner::Note, sample->notices.join(u'\n'));
    } else {
        m_news->clear();
    }
}

} // namespace mergedesk

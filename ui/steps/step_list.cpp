#include "steps/step_list.h"

#include "document/job_parts.h"
#include "editor/pages.h"
#include "widgets/parts.h"

#include <QListWidget>
#include <QMenu>

namespace mergedesk {

StepList::StepList() : ItemList("steps", tr("Steps")), m_addMenu(new QMenu(tr("&Add a step"), this))
{
    setFewest(1);
    const std::tuple<StepType, const char*, QString> types[] = {
        {StepType::Merge, "addMerge", tr("&Merge into a table")},
        {StepType::Execute, "addExecute", tr("Run &SQL statements")},
        {StepType::Lookup, "addLookup", tr("&Look up fields")},
        {StepType::Compare, "addCompare", tr("&Compare two sources")}};
    for (const auto& [type, name, text] : types)
        m_addMenu->addAction(text, this, [this, added = type] { addStep(added); })->setObjectName(name);
    m_addMenu->addSeparator();
    m_addMenu->addAction(tr("Merge many &tables…"), this, &StepList::pairingAsked)->setObjectName("addMany");
    addButton()->setMenu(m_addMenu);
    addButton()->setPopupMode(QToolButton::InstantPopup);
    addContextActions();

    connect(this, &ItemList::currentChanged, this, [this](int row) {
        if (m_document && row >= 0)
            m_document->selectStep(std::size_t(row));
    });
    connect(this, &ItemList::removeAsked, this, [this](int row) {
        m_document->jobBinding().edit(tr("Remove a step"),
                                      [row](Job& job) { job.steps.erase(job.steps.begin() + row); });
    });
    connect(this, &ItemList::swapAsked, this, [this](int row, int other) {
        Job job = m_document->job();
        std::swap(job.steps[std::size_t(row)], job.steps[std::size_t(other)]);
        m_document->edit(job, {tr("Move a step")}, std::size_t(other));
    });
    setDocument(nullptr);
}

void StepList::addContextActions()
{
    view()->setContextMenuPolicy(Qt::ActionsContextMenu);
    const QStringList modes = stepModeNames();
    for (int mode = 0; mode < modes.size(); ++mode) {
        QAction* action = view()->addAction(modes[mode], this, [this, mode] {
            m_document->stepBinding()[&Step::mode].set(StepMode(mode), {tr("Mode")});
            refresh();
        });
        action->setCheckable(true);
        action->setData(mode);
    }
    view()->addAction(QString())->setSeparator(true);
    view()->addAction(tr("Duplicate"), this, [this] {
        Job job = m_document->job();
        Step copy = m_document->step();
        copy.name.clear();
        const std::size_t place = m_document->stepIndex() + 1;
        job.steps.insert(job.steps.begin() + std::ptrdiff_t(place), copy);
        m_document->edit(job, {tr("Add a step")}, place);
    });
}

void StepList::setDocument(JobDocument* document)
{
    if (m_document)
        m_document->disconnect(this);
    m_document = document;
    setVisible(document);
    m_addMenu->setEnabled(document);
    if (!document)
        return;
    connect(document, &JobDocument::changed, this, &StepList::refresh);
    refresh();
}

void StepList::addStep(StepType type)
{
    // The next step most often works on the same database.
    const Step& shown = m_document->step();
    const QString& connection = writtenName(shown);
    Step step{.type = type};
    if (type == StepType::Merge)
        step.target.connection = connection;
    if (type == StepType::Execute)
        step.connection = connection;
    Job job = m_document->job();
    // Replace a new job's blank step with the first real one.
    if (job.steps == std::vector<Step>(1) && type != StepType::Merge)
        job.steps.clear();
    job.steps.push_back(step);
    m_document->edit(job, {tr("Add a step")}, job.steps.size() - 1);
}

void StepList::refresh()
{
    static const std::array icons{"table", "code-context", "edit-find", "vcs-diff"};
    const std::vector<Step>& steps = m_document->job().steps;
    QStringList titles;
    for (const Step& step : steps) {
        const QString title = QString::number(titles.size() + 1) + "  " + step.title();
        titles << (step.mode == StepMode::ValidateAndExecute ? title
                                                             : title + " · " + stepModeNames().at(int(step.mode)));
    }
    setItems(titles);
    setCurrent(int(m_document->stepIndex()));
    for (int row = 0; row < titles.size(); ++row) {
        const Step& step = steps[std::size_t(row)];
        QListWidgetItem* item = view()->item(row);
        QFont font = item->font();
        font.setStrikeOut(step.mode == StepMode::Disabled);
        item->setFont(font);
        item->setIcon(QIcon::fromTheme(icons.at(std::size_t(step.type))));
    }
    for (QAction* action : view()->actions())
        action->setChecked(action->data() == int(m_document->step().mode));
}

} // namespace mergedesk

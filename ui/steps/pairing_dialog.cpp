#include "steps/pairing_dialog.h"

#include "document/job_parts.h"
#include "plan/bind/preview.h"
#include "widgets/banner.h"
#include "widgets/form.h"
#include "widgets/grid.h"
#include "widgets/parts.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace mergedesk {

namespace {

enum PairSection : std::uint8_t { PairCheckbox, PairSource, PairTarget };

} // namespace

PairingDialog::PairingDialog(QWidget* parent, JobDocument& document)
    : Dialog(parent, tr("Merge many tables"), tr("Add the steps")), m_document(document),
      m_source(new TablePicker("from", tr("From"), document, Binding<Place>::to(m_from), tr("Folder"))),
      m_target(new TablePicker("into", tr("Into"), document, Binding<Place>::to(m_into))),
      m_pairs(new QStandardItemModel(this)), m_news(new Banner("pairing"))
{
    m_folderButton = pushButton("from/folder", tr("Choose a folder…"), [this] {
        chooseFolder(this, tr("Folder of source files"), [this](const QString& folder) {
            m_folder = folder;
            m_folderButton->setText(plainCaption(folder));
            refresh();
        });
    });
    m_folderButton->setProperty("tone", "field");
    m_folderButton->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* from = new QWidget;
    QHBoxLayout* fromLayout = rowIn(from, {m_source, m_folderButton});
    fromLayout->setStretch(0, 1);
    fromLayout->setStretch(1, 2);
    m_target->setDepth(TablePicker::DownToSchema);
    for (QWidget* picker : std::initializer_list<QWidget*>{from, m_target})
        picker->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* places = new Form;
    places->add(tr("From"), from);
    places->add(tr("Into"), m_target);

    auto* grid = new Grid("pairs");
    m_pairs->setHorizontalHeaderLabels({tr("Merge"), tr("Source"), tr("Target")});
    grid->setProperty("boxed", true);
    grid->setAccessibleName(tr("Pairs"));
    grid->setModel(m_pairs);
    grid->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    grid->horizontalHeader()->setSectionResizeMode(PairCheckbox, QHeaderView::ResizeToContents);
    auto* options = new Form;
    options->check({"delete", tr("Delete the rows that the source lacks")}, Binding<bool>::to(m_delete));
    options->note(tr("The tables are written in the order of their foreign keys, in one transaction."));

    add(places);
    add(grid, 1);
    add(m_news);
    add(options);
    resize(680, 520);
    for (TablePicker* picker : {m_source, m_target})
        connect(picker, &TablePicker::edited, this, &PairingDialog::refresh);
    connect(m_pairs, &QStandardItemModel::itemChanged, this, &PairingDialog::count);
    refresh();
}

void PairingDialog::refresh()
{
    m_source->setDepth(m_from.connection.isEmpty() ? TablePicker::ConnectionOnly : TablePicker::DownToSchema);
    m_folderButton->setVisible(m_from.connection.isEmpty());
    m_source->refresh();
    m_target->refresh();
    m_listing.drop();
    m_found = {};
    m_pairs->setRowCount(0);
    acceptButton()->setEnabled(false);
    const SourceSpec from = m_from.connection.isEmpty()
                                ? SourceSpec{.file = m_folder}
                                : SourceSpec{.connection = m_from.connection, .table = m_from.table};
    if (!from.isSet() || m_into.connection.isEmpty())
        return m_news->say(Banner::Note,
                           tr("Choose where the rows come from and where they go. Tables are paired by name."));
    if (m_from == m_into)
        return m_news->say(Banner::Warning, tr("The source and the target are the same."));
    m_news->say(Banner::Note, tr("Pairing…"));
    // Copy only what resolves connections: the parameters' queries must not run for this.
    Job job{.parameters = m_document.job().parameters, .connections = m_document.job().connections};
    job.parameters.removeIf([](const auto& entry) { return !entry.value().query.isEmpty(); });
    m_listing.start(
        m_lister,
        [job, from, into = TargetSpec{m_into.connection, m_into.table}, environment = m_document.environment()](
            Canceller& canceller) { return pairTables(job, from, into, environment, canceller); },
        [this](const Answer<TablePairs>& answer) { showPairs(answer); });
}

void PairingDialog::showPairs(const Answer<TablePairs>& answer)
{
    if (!answer.value)
        return m_news->say(Banner::Failure, answer.error);
    const auto addRow = [this](const QString& source, const QString& target, const QString& remark,
                               std::optional<bool> checked) {
        const QList<QStandardItem*> row{new QStandardItem, new QStandardItem(source), new QStandardItem(target)};
        row[source.isEmpty() ? PairSource : PairTarget]->setData(remark, AsideRole);
        if (checked) {
            row[PairCheckbox]->setCheckable(true);
            row[PairCheckbox]->setCheckState(*checked ? Qt::Checked : Qt::Unchecked);
        }
        m_pairs->appendRow(row);
    };
    m_found = *answer.value;
    for (const Step& step : m_found.steps) {
        const QString& table = step.target.table.name;
        addRow(pairedSource(step), table,
               m_found.keyless.contains(table) ? tr("no key, so rows match whole") : QString(), true);
    }
    for (const Step& step : m_found.newSteps) {
        const QString& table = step.target.table.name;
        addRow(pairedSource(step), table,
               m_found.keyless.contains(table) ? tr("new; no key, so rows match whole") : tr("new"),
               m_found.steps.empty());
    }
    for (const QString& table : std::as_const(m_found.tablesLeft))
        addRow({}, table, tr("none of this name"), std::nullopt);
    count();
}

void PairingDialog::count()
{
    const std::size_t created = chosenSteps(true).size();
    const std::size_t chosen = chosenSteps(false).size() + created;
    acceptButton()->setEnabled(chosen > 0);
    m_news->say(Banner::Note, created == 0 ? tr("Tables to merge: %1").arg(chosen)
                                           : tr("Tables to merge: %1, of which new: %2. You see their SQL next.")
                                                 .arg(QString::number(chosen), QString::number(created)));
}

std::vector<Step> PairingDialog::chosenSteps(bool isNew) const
{
    std::vector<Step> steps;
    int row = isNew ? int(m_found.steps.size()) : 0;
    for (const Step& step : isNew ? m_found.newSteps : m_found.steps) {
        if (m_pairs->item(row++, PairCheckbox)->checkState() == Qt::Checked)
            steps.emplace_back(step).remove.enabled = m_delete;
    }
    return steps;
}

void PairingDialog::accept()
{
    const auto spec = m_document.locate(m_into.connection).value;
    if (!spec)
        return;
    acceptButton()->setEnabled(false);
    m_news->say(Banner::Note, tr("Reading the tables' definitions…"));
    m_document.connections().ask(
        m_reading, *spec,
        [chosen = chosenSteps(false)](Connection& connection) {
            std::vector<Step> steps = chosen;
            for (Step& step : steps) {
                TableName name = step.target.table;
                name.name = filledIn(name.name, {});
                step.target.definition = definitionOf(connection.table(name));
            }
            return steps;
        },
        [this, created = chosenSteps(true)](const Answer<std::vector<Step>>& answer) {
            acceptButton()->setEnabled(true);
            if (!answer.value)
                return m_news->say(Banner::Failure, answer.error);
            Job job = m_document.job();
            std::erase(job.steps, Step());
            const std::size_t shown = job.steps.size() + (created.empty() ? 0 : answer.value->size());
            job.steps.insert(job.steps.end(), answer.value->begin(), answer.value->end());
            job.steps.insert(job.steps.end(), created.begin(), created.end());
            job.foreignKeyOrder = true;
            m_document.edit(job, {windowTitle()}, shown);
            Dialog::accept();
            if (!created.empty())
                emit tablesMissing();
        });
}

} // namespace mergedesk

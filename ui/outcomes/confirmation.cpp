#include "outcomes/confirmation.h"

#include "connections/connection_line.h"
#include "outcomes/counts_grid.h"
#include "outcomes/outcome_looks.h"
#include "system/language.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"

#include <QHeaderView>
#include <QLineEdit>

namespace mergedesk {

namespace {

/// Makes the user type the table's name before rows are deleted in production.
void demandName(Dialog& dialog, const QString& table)
{
    auto* edit = new QLineEdit;
    edit->setObjectName("typedName");
    edit->setAccessibleName(Tr::tr("The table's name"));
    dialog.add(paragraph(Tr::tr("Rows will be deleted in production. Type “%1” to go on.").arg(table), "error"));
    dialog.add(edit);
    dialog.acceptButton()->setEnabled(false);
    QObject::connect(
        edit, &QLineEdit::textChanged, &dialog,
        [button = dialog.acceptButton(), table](const QString& text) { button->setEnabled(text == table); });
    edit->setFocus();
}

bool writesOrFails(const StepReport& step)
{
    return step.counts.merged() > 0 || step.counts.failed > 0 || !step.error.isEmpty();
}

/// The steps that write or fail, those with the most deletes first.
Report changingSteps(const Report& report)
{
    Report changing;
    std::ranges::copy_if(report.steps, std::back_inserter(changing.steps), writesOrFails);
    std::ranges::stable_sort(changing.steps, std::greater(), [](const StepReport& step) {
        return std::pair(step.counts.deleted, step.counts.merged());
    });
    return changing;
}

QString tableOrName(const StepReport& step)
{
    return step.target.isEmpty() ? step.name : step.target;
}

QString firstFew(const QStringList& tables)
{
    constexpr qsizetype namedTables = 3;
    const QString named = tables.mid(0, namedTables).join(", ");
    return tables.size() > namedTables ? Tr::tr("%1 and %2 more").arg(named, numberText(tables.size() - namedTables))
                                       : named;
}

void addTotals(Dialog& dialog, const Report& changing)
{
    QStringList totals;
    for (const Outcome outcome : {Outcome::Inserted, Outcome::Updated, Outcome::Deleted})
        totals << outcomeLabel(outcome, Tense::Planned) + ": " + numberText(changing.total().of(outcome));
    QLabel* line = paragraph(totals.join("      "), "heading");
    line->setObjectName("totals");
    dialog.add(line);

    QStringList tables;
    for (const StepReport& step : changing.steps) {
        if (step.counts.deleted > 0)
            tables << tableOrName(step) + " (" + numberText(step.counts.deleted) + u')';
    }
    if (tables.isEmpty())
        return;
    QLabel* deletes = paragraph(Tr::tr("Rows will be deleted from %1.").arg(firstFew(tables)), "error");
    deletes->setObjectName("deletes");
    dialog.add(deletes);
}

QWidget* countsOf(const Report& changing)
{
    constexpr int visibleSteps = 8;
    auto* counts = new CountsGrid("approvedCounts", false);
    counts->setProperty("boxed", true);
    counts->setSelectionMode(QAbstractItemView::NoSelection);
    counts->setFocusPolicy(changing.steps.size() > visibleSteps ? Qt::StrongFocus : Qt::NoFocus);
    counts->showReport(changing);
    counts->setFixedHeight(counts->horizontalHeader()->sizeHint().height() + 2 +
                           counts->verticalHeader()->defaultSectionSize() *
                               std::min(int(changing.steps.size()), visibleSteps));
    return counts;
}

/// Adds the parts, in a scroll area if the dialog would outgrow a screen 768 pixels high.
void addDetails(Dialog& dialog, const QList<QWidget*>& parts)
{
    constexpr int mostHeight = 380;
    auto* details = new QWidget;
    stackIn(details, parts)->setSpacing(10);
    dialog.add(details);
    details->ensurePolished();
    if (details->heightForWidth(dialog.minimumWidth()) <= mostHeight)
        return;
    details->layout()->setContentsMargins(8, 8, 8, 8);
    QWidget* area = scrolling(details);
    area->setFixedHeight(mostHeight);
    area->setFocusPolicy(Qt::TabFocus);
    area->setAccessibleName(Tr::tr("Details"));
    dialog.add(area);
}

} // namespace

QString locksText(const Report& report)
{
    QStringList sentences;
    QMap<QString, QStringList> tables;
    qsizetype lockingSteps = 0;
    for (const StepReport& step : report.steps) {
        QStringList own = step.locks;
        own.removeDuplicates();
        lockingSteps += own.isEmpty() ? 0 : 1;
        sentences += own;
        for (const QString& sentence : std::as_const(own))
            tables[sentence] << tableOrName(step);
    }
    sentences.removeDuplicates();
    for (QString& sentence : sentences) {
        if (const QStringList concerned = tables[sentence]; concerned.size() < lockingSteps)
            sentence = firstFew(concerned) + ": " + sentence;
    }
    return sentences.join(u'\n');
}

void confirmAndExecute(QWidget* parent, const JobDocument& document, JobRunner& runner)
{
    if (!runner.obstacle().isEmpty())
        return;
    const Report& report = *runner.report();
    const Report changing = changingSteps(report);
    auto* dialog = new Dialog(parent, Tr::tr("Execute"), Tr::tr("Execute"));
    dialog->setMinimumWidth(620);
    dialog->add(plainLabel(Tr::tr("Write these changes?"), "title"));
    addTotals(*dialog, changing);

    QList<QWidget*> details;
    std::vector<ConnectionSpec> written;
    QString guardedTable;
    bool runsStatements = false;
    int unchanged = 0;
    for (std::size_t index = 0; index < report.steps.size(); ++index) {
        const Step& step = runner.ranJob().steps[index];
        const StepReport& compared = report.steps[index];
        const auto spec = writtenConnection(document, step);
        if (!spec)
            continue;
        if (std::ranges::count(written, *spec) == 0) {
            written.push_back(*spec);
            details << connectionLine(*spec);
        }
        runsStatements = runsStatements || step.type == StepType::Execute ||
                         std::ranges::any_of(step.templates, [&](const QString& name) {
                             return runner.ranJob().templates.contains(name);
                         });
        unchanged += int(step.type == StepType::Merge && !writesOrFails(compared));
        if (spec->production && compared.counts.deleted > 0 && guardedTable.isEmpty())
            guardedTable = compared.target.isEmpty() ? spec->name : compared.target.section(u'.', -1);
    }
    if (report.total().failed > 0)
        dialog->add(paragraph(Tr::tr("The failed rows are excluded."), "error"));
    if (runsStatements)
        dialog->add(
            paragraph(Tr::tr("The job's own SQL statements run too. Compare cannot predict what they do."), "error"));
    if (!changing.steps.empty())
        details << countsOf(changing);
    if (unchanged > 0)
        details << paragraph(Tr::tr("Tables with no changes: %1").arg(numberText(unchanged)), "muted");
    if (const QString locks = locksText(report); !locks.isEmpty()) {
        details << paragraph(locks);
        details.back()->setObjectName("locks");
    }
    QStringList notices = runner.cautions() + report.notices;
    notices.removeDuplicates();
    if (!notices.isEmpty()) {
        details << paragraph("⚠ " + notices.join("\n⚠ "));
        details.back()->setObjectName("notices");
    }
    details << paragraph(Tr::tr("The rows are written as you reviewed them. One whose target has changed since fails "
                                "as a conflict. Where a run can be undone, History keeps its undo."),
                         "muted");
    addDetails(*dialog, details);

    if (std::ranges::any_of(written, &ConnectionSpec::production)) {
        dialog->acceptButton()->setProperty("tone", "danger");
        dialog->acceptButton()->setText(Tr::tr("Execute in production"));
    }
    dialog->acceptButton()->setFocus();
    if (!guardedTable.isEmpty())
        demandName(*dialog, guardedTable);
    QObject::connect(dialog, &QDialog::accepted, &runner, &JobRunner::execute);
    dialog->open();
}

} // namespace mergedesk

#include "plan/bind/temp_tables.h"

#include "plan/bind/operands.h"
#include "plan/sql/end_state.h"
#include "plan/sql/writes.h"

#include <QCryptographicHash>

#include <algorithm>

namespace mergedesk {
namespace {

Column rowColumn()
{
    return tempColumn(bookkeeping::row, ColumnType::of(Kind::Integer));
}

/// The columns whose values after the write some check needs, in this step or in one that refers to its table.
QStringList checkedColumns(const MergePlan& plan, bool hasPeers)
{
    QStringList names;
    const auto add = [&](const QStringList& columns) {
        if (!actionsToCheck(plan, columns).isEmpty())
            names += columns;
    };
    for (const Check& check : plan.table.checks)
        add(check.columns);
    for (const Index& index : plan.table.indexes) {
        if (needsUniqueCheck(plan, index))
            add(index.columns);
    }
    for (const ForeignKey& key : plan.table.foreignKeys)
        add(key.columns);
    for (const ForeignKey& key : plan.table.referencedBy) {
        if (hasPeers || plan.isSelf(key) || updatesAny(plan, key.parentColumns))
            names += key.parentColumns;
    }
    return names;
}

/// The staged field that every written row leaves in the column, or -1.
int plainField(const MergePlan& plan, const PlannedColumn& planned)
{
    const auto fieldOf = [](const std::optional<Operand>& operand) {
        return operand && operand->absent.isEmpty() ? operand->staged : -1;
    };
    const int inserted = fieldOf(planned.insert);
    const int updated = fieldOf(planned.update ? planned.update : planned.key);
    if (!plan.inserts())
        return updated;
    return !plan.updates() || inserted == updated ? inserted : -1;
}

void layOutStage(MergePlan& plan)
{
    TempTable& stage = plan.stage;
    stage.rowColumn = bookkeeping::row;
    stage.kindColumn = bookkeeping::state;
    stage.probed = plan.step.remove.enabled || plan.fearsCascades || plan.dialect->joins().probesSource(plan.joinKey());
    int marks = 0;
    for (const StagedField& staged : plan.staged) {
        stage.columns.push_back(staged.column);
        marks = std::max(marks, staged.mark);
        if (staged.key)
            stage.joinColumns << staged.column.name;
    }
    if (marks > 0)
        stage.columns.push_back(tempColumn(bookkeeping::marks, {.length = marks}));
    stage.columns.push_back(rowColumn());
    stage.columns.push_back(tempColumn(bookkeeping::state, ColumnType::of(Kind::Integer)));
}

void layOutChanges(MergePlan& plan, bool hasPeers)
{
    TempTable& changes = plan.changes;
    changes = plan.stage;
    changes.columns.back() = tempColumn(bookkeeping::action, {.length = 8});
    changes.kindColumn = bookkeeping::action;
    changes.rowsAreUnique = plan.matchesOneRow;
    if (plan.hasCopies())
        changes.columns.push_back(tempColumn(bookkeeping::copy, ColumnType::of(Kind::Integer)));
    for (const std::size_t index : plan.locator) {
        const Column& column = plan.table.columns[index];
        changes.columns.push_back(tempColumn(bookkeeping::locator(index), column.type, column.collation));
    }

    const QStringList checked = checkedColumns(plan, hasPeers);
    for (std::size_t i = 0; i < plan.columns.size(); ++i) {
        PlannedColumn& planned = plan.columns[i];
        const Column& column = planned.column;
        // A later step may look a new row's identity up.
        if (!planned.mapped() && !(column.identity && hasPeers) && !checked.contains(column.name))
            continue;
        // An undo restores every column of a deleted row, and few of an updated one.
        planned.keptByUpdate = plan.step.verbatim && planned.insert && planned.insert->staged >= 0 &&
                               planned.insert->absent.isEmpty() && !planned.update && !planned.key &&
                               !checked.contains(column.name);
        const int field = planned.keptByUpdate ? planned.insert->staged : plainField(plan, planned);
        planned.derived = field < 0;
        planned.endName = planned.derived ? "mergedesk_new_" + QString::number(i + 1) : plan.staged[field].column.name;
        if (planned.derived)
            changes.columns.push_back(tempColumn(planned.endName, endType(plan, planned), column.collation));
    }
}

void layOutMissing(MergePlan& plan)
{
    QStringList related;
    for (const ForeignKey& key : plan.table.referencedBy)
        related += key.parentColumns + (plan.isSelf(key) ? key.columns : QStringList());

    TempTable& missing = plan.missing;
    missing = {
        .columns = {rowColumn()}, .rowColumn = bookkeeping::row, .rowsAreUnique = !plan.hasCopies(), .probed = true};
    // The prefix keeps an unqualified column in a delete's filter from being ambiguous.
    ColumnNamer namer(*plan.dialect);
    for (std::size_t i = 0; i < plan.columns.size(); ++i) {
        PlannedColumn& planned = plan.columns[i];
        const Column& column = planned.column;
        const bool locates = plan.inLocator(i);
        if (!locates && !planned.mapped() && !related.contains(column.name))
            continue;
        planned.missingName = namer.name("missing_" + column.name);
        missing.columns.push_back(tempColumn(planned.missingName, column.type, column.collation));
        if (locates) {
            missing.joinColumns << planned.missingName;
            plan.candidates.columns.emplace_back(missing.columns.back()).verbatim = true;
        }
    }
    plan.candidates.columns.push_back(rowColumn());
    plan.candidates.probed = plan.dialect->joins().probesKeyList(plan.joinKey());
    plan.candidates.rowColumn = bookkeeping::row;
    plan.candidates.joinColumns = missing.joinColumns;
}

} // namespace

Column tempColumn(const QString& name, const ColumnType& type, const QString& collation)
{
    return {.name = name, .type = type, .collation = collation};
}

void nameTempTable(TempTable& table, const Dialect& dialect, const QString& name)
{
    QCryptographicHash shape(QCryptographicHash::Sha256);
    for (const Column& column : table.columns)
        shape.addData(
            QString(column.name + u'\n' + dialect.types().typeName(column.type) + column.collation + u'\n').toUtf8());
    table.name = dialect.tempTables().name("mergedesk_" + name, QString::fromLatin1(shape.result().toHex().left(8)));
}

void planTempTables(MergePlan& plan, const PlanInput& input)
{
    const Dialect& dialect = *plan.dialect;
    const QString& suffix = plan.suffix = input.index == 0 ? QString() : u'_' + QString::number(input.index + 1);
    const bool hasPeers = input.job.steps.size() > 1 || !plan.step.target.tableFrom.isEmpty();
    layOutStage(plan);
    layOutChanges(plan, hasPeers);
    layOutMissing(plan);
    for (const StagedField& field : plan.expectedFields)
        plan.expected.columns.push_back(field.column);
    plan.expected.columns.push_back(rowColumn());
    plan.expected.rowColumn = bookkeeping::row;
    plan.rejected = {.columns = {rowColumn()}, .rowColumn = bookkeeping::row, .joinColumns = {bookkeeping::row}};
    plan.stale = plan.rejected;
    nameTempTable(plan.stale, dialect, "stale" + suffix);
    nameTempTable(plan.expected, dialect, "expected" + suffix);
    nameTempTable(plan.stage, dialect, "source" + suffix);
    nameTempTable(plan.changes, dialect, "changes" + suffix);
    nameTempTable(plan.missing, dialect, "missing" + suffix);
    nameTempTable(plan.candidates, dialect, "unseen" + suffix);
    nameTempTable(plan.rejected, dialect, "rejected" + suffix);

    const bool refersToItself = plan.refersToItself();
    const bool checksUnique =
        std::ranges::any_of(plan.table.indexes, [&](const Index& each) { return needsUniqueCheck(plan, each); });
    // Where the target has no index on the key, an UPDATE must search from the other side.
    const bool related = !plan.table.referencedBy.empty() || !plan.table.foreignKeys.empty();
    plan.changes.probed = !plan.matchesOneRow || checksUnique || refersToItself || (related && hasPeers) ||
                          !countMovingSql(plan, {}).isEmpty();
    plan.changesAgain = plan.changes;
    plan.missingAgain = plan.missing;
    if (!dialect.features().rereadsTempTables && (refersToItself || checksUnique))
        nameTempTable(plan.changesAgain, dialect, "changes_b" + suffix);
    if (!dialect.features().rereadsTempTables && refersToItself)
        nameTempTable(plan.missingAgain, dialect, "missing_b" + suffix);
}

} // namespace mergedesk

#include "run/rights.h"

#include "plan/classification.h"
#include "plan/rule_scope.h"
#include "plan/writes.h"

#include <algorithm>

namespace mergedesk {
namespace {

void refuseMasked(const Table& table, const std::function<bool(const Column&)>& isRead)
{
    QStringList names;
    for (const Column& column : table.columns) {
        if (column.masked && isRead(column))
            names << column.name;
    }
    if (!names.isEmpty())
        throw InvalidError(ErrorCode::PermissionDenied,
                           Tr::tr("The step reads columns of %1 that are masked for this user: %2. Ask for the UNMASK "
                                  "permission, or exclude them.")
                               .arg(table.name.display(), names.join(u", ")));
}

} // namespace

void requireRights(const MergeWork& work)
{
    const MergePlan& plan = work.plan;
    if (!plan.templates.isEmpty())
        return;
    const bool inserts = work.writes.value(verdict::insert) + work.writes.value(verdict::generate) > 0;
    const bool updates = work.writes.value(verdict::update) > 0;
    const bool removes = work.missingRows + work.flaggedRows > 0;
    // A MERGE needs the rights of both its halves, whichever has rows.
    const bool merges = plan.usesMerge && (inserts || updates);
    QStringList notInsertable;
    QStringList notUpdatable;
    for (const PlannedColumn& planned : plan.columns) {
        const Column& column = planned.column;
        if (!column.mayInsert && planned.insert && plan.inserts() && (inserts || merges))
            notInsertable << column.name;
        const bool marked = removes && std::ranges::count(plan.marks, column.name, &Assignment::column) > 0;
        if (!column.mayUpdate && (marked || (planned.update && plan.updates() && (updates || merges))))
            notUpdatable << column.name;
    }
    const QString table = plan.table.name.display();
    QStringList lacking;
    if (!notInsertable.isEmpty())
        lacking << Tr::tr("INSERT on %1 (%2)").arg(table, notInsertable.join(u", "));
    if (!notUpdatable.isEmpty())
        lacking << Tr::tr("UPDATE on %1 (%2)").arg(table, notUpdatable.join(u", "));
    if (removes && plan.marks.empty() && !plan.table.mayDelete)
        lacking << Tr::tr("DELETE on %1").arg(table);
    QStringList written = work.writes.keys();
    written.removeIf([&](const QString& action) { return work.writes.value(action) == 0; });
    for (const Column& column : sequencesPassed(plan, written)) {
        if (!column.mayMoveSequence)
            lacking << Tr::tr("reading and setting the sequence %1, to move it past the source's values of %2")
                           .arg(column.sequence, column.name);
    }
    if (!lacking.isEmpty())
        throw GuardError(ErrorCode::PermissionDenied,
                         Tr::tr("This user lacks privileges that the step needs: %1.").arg(lacking.join(u"; ")));
}

void requireUnmasked(const Table& table, const QStringList& columns)
{
    refuseMasked(table, [&](const Column& column) { return columns.contains(column.name, Qt::CaseInsensitive); });
}

void requireUnmasked(const StepSource& source, const Step& step, QStringList usedFields)
{
    for (const Lookup& lookup : step.lookups) {
        for (const LookupPair& pair : lookup.on)
            usedFields << pair.field;
    }
    if (const Table* table = source.table())
        requireUnmasked(*table, usedFields);
}

void requireUnmasked(const StepSource& source, const MergePlan& plan)
{
    QStringList used{plan.step.target.tableFrom};
    for (const StagedField& staged : plan.staged)
        used << plan.fields[staged.conversion.field].name;
    if (plan.flagField >= 0)
        used << plan.fields[plan.flagField].name;
    requireUnmasked(source, plan.step, used);

    refuseMasked(plan.table, [&](const Column& column) {
        // The server masks every selected or stored expression that names the column.
        QStringList expressions{classifySql(plan, {}, false)};
        for (const PlannedColumn& planned : plan.columns)
            expressions << (planned.update ? planned.update->sql : QString());
        for (const Assignment& mark : plan.marks)
            expressions << mark.value;
        return expressions.join(u' ').contains(SqlText(plan).target(column.name)) ||
               (plan.deletes() && !plan.column(column.name).missingName.isEmpty());
    });
}

} // namespace mergedesk

#include "apply/validation.h"

#include "diff/change_results.h"
#include "diff/executor.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Names the privileges that the writes need, and that the catalog says the user lacks.
QStringList missingPrivileges(const Writes& writes)
{
    const MergePlan& plan = writes.changes->plan();
    const bool inserts = writes.count({RowAction::Insert, RowAction::Generate}) > 0;
    const bool updates = writes.count({RowAction::Update}) > 0;
    const bool removes = writes.changes->hasDeletes();
    // A MERGE needs the privileges of both its halves, whichever has rows.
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
    for (const Column& column : sequencesPassed(plan, writes.due())) {
        if (!column.mayMoveSequence)
            lacking << Tr::tr("reading and setting the sequence %1, to move it past the source's values of %2")
                           .arg(column.sequence, column.name);
    }
    return plan.templates.isEmpty() ? lacking : QStringList();
}

} // namespace

void countOutcomes(const std::vector<ChangeSet*>& sets)
{
    for (ChangeSet* changes : sets)
        recordCounts(changes->merge(), changes->counts());
    // Not sooner: a run that stops before the count knows nothing of the rows that are not listed.
    for (const ChangeSet* changes : sets)
        changes->merge().results.presume(Outcome::Unchanged);
}

std::int64_t Writes::count(const RowActions& actions) const
{
    std::int64_t total = 0;
    for (const RowAction action : actions)
        total += rows.value(action);
    return total;
}

RowActions Writes::due(RowActions actions) const
{
    actions.removeIf([this](RowAction action) { return rows.value(action) == 0; });
    return actions;
}

Writes writesIn(ChangeSet& changes)
{
    Writes writes{&changes, {}};
    const ActionCounts counts = changes.counts();
    for (const auto [action, count] : counts.asKeyValueRange())
        writes.rows[action] = count.targetRows;
    return writes;
}

void EarlierMerges::add(const std::vector<ChangeSet*>& sets, bool written)
{
    for (const ChangeSet* changes : sets) {
        validated[&changes->session()].push_back(&changes->plan());
        if (!written)
            unwritten[&changes->session()].push_back(&changes->plan());
    }
}

std::vector<ProgramTable> EarlierMerges::beside(const std::vector<ChangeSet*>& sets) const
{
    EarlierMerges all = *this;
    all.add(sets, false);
    std::vector<ProgramTable> tables;
    for (const ChangeSet* changes : sets) {
        ProgramTable& table = tables.emplace_back(changes->forProgram());
        table.locking = changes->merge().locksReads() || changes->rowsAreLocked;
        table.peers = all.unwritten[&changes->session()];
        table.exposed = all.validated[&changes->session()];
    }
    return tables;
}

void findDeletes(const std::vector<ChangeSet*>& sets)
{
    std::vector<ProgramTable> tables(sets.size());
    std::ranges::transform(sets, tables.begin(), &ChangeSet::forProgram);
    Executor(sets).run(deletesProgram(tables));
}

std::vector<Writes> validate(const std::vector<ChangeSet*>& sets, const EarlierMerges& earlier)
{
    const std::vector<ProgramTable> tables = earlier.beside(sets);
    try {
        Executor(sets).run(validationProgram(tables));
    } catch (const GuardError&) {
        countOutcomes(sets); // What is known by now is reported all the same.
        throw;
    }
    countOutcomes(sets);

    std::vector<Writes> all;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const Merge& merge = sets[i]->merge();
        merge.monitor.workOn(merge.step);
        if (const QStringList lacking = missingPrivileges(all.emplace_back(writesIn(*sets[i]))); !lacking.isEmpty())
            throw GuardError(ErrorCode::PermissionDenied,
                             Tr::tr("This user lacks privileges that the step needs: %1.").arg(lacking.join(u"; ")));
        if (merge.options.dryRun && sets[i]->hasDeletes() && !deleteOperation(tables[i]).held.isEmpty())
            merge.monitor.notice(
                {Tr::tr("A comparison follows a cascade from %1 for one step only. A delete that would "
                        "reach a source's row by more steps fails in the real run.")
                     .arg(merge.plan.table.name.display())});
    }
    return all;
}

} // namespace mergedesk

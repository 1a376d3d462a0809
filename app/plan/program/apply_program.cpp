#include "plan/program/program.h"
#include "plan/sql/classification.h"
#include "plan/sql/end_state.h"

#include <algorithm>

namespace mergedesk {
namespace {

bool writesByLevel(const MergePlan& plan)
{
    return plan.dialect->features().checksKeysPerRow && plan.refersToItself();
}

std::vector<WriteStatement> statementsOf(const ProgramTable& table)
{
    if (!table.scripted)
        return writesOf(*table.plan);
    MergePlan plan = *table.plan;
    const auto freesValues = [&](const Index& index) {
        return needsUniqueCheck(plan, index) && actionsToCheck(plan, index.columns).contains(RowAction::Update);
    };
    // A MERGE may insert a unique value before the update that frees it, and a script cannot try the row again.
    if (std::ranges::any_of(plan.table.indexes, freesValues) && !plan.refersToItself())
        plan.usesMerge = false;
    std::vector<WriteStatement> statements = writesOf(plan);
    // Drop the statements that the server would refuse even if they had no rows.
    std::erase_if(statements, [&](const WriteStatement& statement) {
        const bool inserts = statement.kind == WriteStatement::Insert || statement.kind == WriteStatement::Generate;
        return (inserts && failsEveryInsert(plan)) || !refusalOf(plan, statement.kind).isEmpty();
    });
    return statements;
}

op::Write writeOperation(const ProgramTable& table, WriteStatement statement)
{
    const MergePlan& plan = *table.plan;
    statement.fromTarget = statement.kind == WriteStatement::Update && !countMovingSql(plan, {}).isEmpty();
    op::Write write{.statement = statement,
                    .before = allowIdentitySql(plan, statement.kind, true),
                    .after = allowIdentitySql(plan, statement.kind, false),
                    .byLevel = statement.kind == WriteStatement::Insert && writesByLevel(plan)};
    // Another step's update may have cascaded here first. And a hash tells only that a row's bytes differ, where
    // locking the row has not compared its values.
    if ((table.facts.classifiedRows > 0 && plan.locksTable()) ||
        std::ranges::any_of(plan.table.foreignKeys, &ForeignKey::updateActs))
        write.unfinished = [&plan, statement, shared = !table.scripted && !plan.locksTable()](const RowChoice& rows) {
            return countUnwrittenSql(plan, statement.actions(), rows, shared);
        };
    return write;
}

/// The number of rows that refer to a row to delete, and will not once the updates have run.
void addMovedChildren(std::vector<op::Term>& terms, const ProgramTable& table)
{
    for (const ForeignKey& key : table.plan->table.referencedBy) {
        if (!table.plan->removesRows() || !key.readable)
            continue;
        const QString now = countOrphansSql(*table.plan, key, table.peers, false);
        if (const QString later = countOrphansSql(*table.plan, key, table.peers, true); later != now)
            terms.insert(terms.end(), {{table.plan, now}, {table.plan, later, true}});
    }
}

} // namespace

op::Write deleteOperation(const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    op::Write write{.statement = {WriteStatement::Delete},
                    .byLevel = plan.marks.empty() && writesByLevel(plan),
                    .held = sourceRowsHeldSql(plan, table.exposed)};
    // A cascade, or an earlier delete with the same key, may have got to some rows first.
    if (plan.marks.empty() || !plan.unmarked.isEmpty())
        write.unfinished = [&plan](const RowChoice& rows) { return countRemainingSql(plan, rows); };
    return write;
}

op::Apply applyProgram(std::span<const ProgramTable> tables)
{
    op::Apply apply;
    for (const ProgramTable& table : tables) {
        addMovedChildren(apply.deletesWait, table);
        for (const WriteStatement& statement : statementsOf(table))
            apply.writes.push_back({table.plan, writeOperation(table, statement)});
    }
    for (std::size_t i = tables.size(); i-- > 0;) {
        const MergePlan& plan = *tables[i].plan;
        if (!plan.deletes() || !refusalOf(plan, WriteStatement::Delete).isEmpty())
            continue;
        // Validation counted on other writes, which the server may have refused since.
        if (tables.size() > 1 || !apply.deletesWait.empty())
            std::ranges::move(cascadeProgram(tables[i], {&plan}, false), std::back_inserter(apply.deletes));
        apply.deletes.push_back({.plan = &plan, .operation = deleteOperation(tables[i]), .needsDeletes = true});
    }
    return apply;
}

} // namespace mergedesk

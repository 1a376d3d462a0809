#include "plan/program/program.h"
#include "plan/sql/classification.h"
#include "plan/sql/duplicates.h"

#include <algorithm>

namespace mergedesk {
namespace {

void addChecks(Program& program, const ProgramTable& table, const std::vector<RowCheck>& checks, bool joins = false)
{
    const std::vector<bool>& neverNull = table.facts.neverNull;
    const auto isNeverNull = [&](std::size_t field) { return field < neverNull.size() && neverNull[field]; };
    for (const RowCheck& check : checks) {
        if (!check.nullsIn || !std::ranges::all_of(*check.nullsIn, isNeverNull))
            program.push_back({.plan = table.plan, .operation = op::Reject{check}, .joinsTarget = joins});
    }
}

Instruction classification(const ProgramTable& table, bool again, const QString& onlyAsNew = {})
{
    const RowSql sql = [plan = table.plan, locking = table.locking, asNew = !onlyAsNew.isEmpty()](
                           const RowChoice& rows) { return classifySql(*plan, rows, locking, asNew); };
    return {.plan = table.plan, .operation = op::Classify{sql, again, onlyAsNew}, .joinsTarget = !again};
}

void addKeyFormatGuards(Program& program, const MergePlan& plan)
{
    const SqlText sql(plan);
    for (const PlannedColumn& planned : plan.columns) {
        const QString test = isKeyInOtherFormat(plan, planned);
        if (test.isEmpty())
            continue;
        const auto first = [&](const QString& value) {
            return sql.dialect.queries().firstRows(selectSql({value}, sql.targetTable(), {test}), 1);
        };
        const QString& name = planned.column.name;
        const QString complaint =
            Tr::tr("The key column %1 of %2 holds values in another format than MergeDesk writes, and no "
                   "source row would match them.")
                .arg(name, plan.table.name.display());
        const auto describe = [complaint, name](std::int64_t /*found*/, const Batch& value) {
            return complaint + u' ' + Tr::tr("One of them: %1").arg(namedValues({name}, value, 0, 0));
        };
        const Diagnostic why{ErrorCode::KeyFormat, complaint, {name}, Remedy::KeyExpression};
        program.push_back({&plan, op::AbortIf{first(u"1"_s), why, describe, first(sql.target(name))}});
    }
}

/// A run may have given a deleted row's key to a new row. Its undo deletes the one, which makes room for the other.
void addSuccessors(Program& program, const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    if (plan.step.verbatim && plan.step.operation && plan.matchesOneRow)
        program.emplace_back(classification(table, true, successorsSql(plan))).needsActions = {RowAction::Delete};
}

void addDuplicateChecks(Program& program, const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    const StagingFacts& facts = table.facts;
    program.push_back({&plan, op::Heading{Tr::tr("Rows that share a key or a target row")}});
    addSuccessors(program, table);
    if (facts.stagedRows > 1 && !facts.keysAreDistinct && !plan.step.verbatim && !plan.combinesRows())
        addChecks(program, table, {duplicateKeyCheck(plan)});
    if (facts.stagedRows > 0 && plan.mayMatchTooMany())
        addChecks(program, table, {multipleMatchCheck(plan)}, true);
    if (!plan.matchesByEquality())
        addChecks(program, table, {sharedTargetCheck(plan)});
}

/// Leaves only the rows to write in the changes table, and judges each by itself.
void addRowChecks(Program& program, const ProgramTable& table)
{
    using enum RowAction;
    const MergePlan& plan = *table.plan;
    program.push_back({&plan, op::Heading{Tr::tr("Keep only the rows to write")}});
    program.push_back({&plan, op::Analyse{&plan.changes}});
    program.push_back({&plan, op::Record{}});
    for (const auto& [actions, check] : actionChecks(plan))
        program.push_back({&plan, op::Reject{check}, actions});
    if (plan.step.operation)
        program.push_back({&plan, op::FindDeletes{findFlaggedSql(plan, table.rows, table.locking)}, {Delete}});
    if (!plan.writesEveryChange()) {
        const RowSql sql = [&plan](const RowChoice& rows) { return keepWritesSql(plan, rows); };
        program.push_back({&plan, op::KeepWrites{sql}, {Delete, Skip, Pass, Exists, Absent, Conflict}});
    }
    program.push_back({&plan, op::Heading{Tr::tr("Check the table's rules")}});
    addChecks(program, table, valueChecks(plan));
}

} // namespace

Program sourceKeyProgram(const ProgramTable& table)
{
    Program program{{table.plan, op::Analyse{&table.plan->stage}}};
    addChecks(program, table, sourceKeyChecks(*table.plan));
    return program;
}

Program diffProgram(const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    Program program{{&plan, op::Heading{Tr::tr("Find the rows that are new or differ")}}};
    addKeyFormatGuards(program, plan);
    if (table.facts.stagedRows > 0 || table.facts.classifiedRows == 0) {
        program.push_back({&plan, op::Analyse{&plan.stage}});
        program.push_back(classification(table, false));
        addChecks(program, table, targetKeyChecks(plan), true);
        if (!plan.combinesRows()) // Not sooner, since classification removes the rows whose key's expression fails.
            addChecks(program, table, sourceKeyChecks(plan));
    }
    addDuplicateChecks(program, table);
    addRowChecks(program, table);
    return program;
}

Program diffAgainProgram(const ProgramTable& table, bool alone)
{
    const MergePlan& plan = *table.plan;
    Program program;
    if (table.facts.classifiedRows > 0)
        program.push_back({&plan, op::Run{restageSql(plan, table.rows)}});
    if (plan.step.operation)
        program.push_back({&plan, op::Run{{deleteRowsSql(plan, plan.missing, table.rows & RowChoice::sourceRows())}}});
    program.push_back(classification(table, true));
    addChecks(program, table, targetKeyChecks(plan), true);
    addSuccessors(program, table);
    if (!alone && !plan.matchesByEquality())
        addChecks(program, table, {sharedTargetCheck(plan)});
    addRowChecks(program, table);
    return program;
}

} // namespace mergedesk

#include "plan/program/program.h"
#include "plan/sql/classification.h"
#include "plan/sql/duplicates.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

Instruction ifDeleting(const MergePlan& plan, decltype(Instruction::operation) operation)
{
    return {.plan = &plan, .operation = std::move(operation), .needsDeletes = true};
}

op::AbortIf unknownDeletes(const MergePlan& plan, std::int64_t unreadableKey)
{
    const QString table = plan.table.name.display();
    const auto describe = [table](std::int64_t row, const Batch& /*detail*/) {
        return Tr::tr("The key of source row %1 cannot be read, so no row of %2 can be known to be missing.")
            .arg(QString::number(row), table);
    };
    op::AbortIf abort{.why = {ErrorCode::UnreadableKey, describe(unreadableKey, Batch()), {}, Remedy::NoDelete},
                      .deletesAreUnknown = true};
    if (unreadableKey == 0) {
        abort.sql = nullKeySql(plan);
        abort.why.text = Tr::tr("A source row has no key, so no row of %1 can be known to be missing.").arg(table);
        abort.describe = describe;
    }
    return abort;
}

op::AbortIf tooManyDeletes(const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    const bool countsFlagged = table.facts.flagsAreMissing;
    // Under locks, the scope is counted only as far as it takes to clear the limit.
    const double enough = std::ceil(double(table.targetOnlyRows) * 100 / plan.step.remove.maxPercent) + 1;
    const int most = table.rowsAreLocked && !countsFlagged && enough < 1e9 ? int(enough) : 0;
    const SqlText sql(plan);
    const QString name = plan.table.name.display();
    const QString limit = QString::number(plan.step.remove.maxPercent, 'f', QLocale::FloatingPointShortest);
    const QString going =
        countRowsSql(sql.asSource(plan.missing.name), countsFlagged ? QStringList() : QStringList{sql.row() + " < 0"});
    const auto describe = [name, limit](std::int64_t rows, const Batch& inScope) {
        return Tr::tr("The source lacks %1 of the %2 rows in scope of %3, which is more than the limit of %4%.",
                      nullptr, int(inScope.integerAt(0, 0)))
            .arg(QString::number(rows), QString::number(inScope.integerAt(0, 0)), name, limit);
    };
    return {going + " HAVING COUNT(*) * 100.0 > " + limit + " * 1.0 * (" + countScopeSql(plan, most) + u')',
            {ErrorCode::MaxPercent,
             Tr::tr("The source lacks more of the rows in scope of %1 than the limit of %2%.").arg(name, limit),
             {},
             Remedy::MaxPercent},
            describe,
            countScopeSql(plan)};
}

void addDeleteGuards(Program& program, const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    if (const QString misfits = countMisfitMarksSql(plan); !misfits.isEmpty()) {
        const QString text = Tr::tr("A value that marks missing rows would not be stored exactly in its column of %1.");
        program.push_back(ifDeleting(
            plan,
            op::AbortIf{misfits,
                        {ErrorCode::PrecisionLoss, text.arg(plan.table.name.display()), {}, Remedy::DeleteMarks}}));
    }
    if ((plan.step.remove.enabled || table.facts.flagsAreMissing) && plan.step.remove.maxPercent < 100)
        program.push_back(ifDeleting(plan, tooManyDeletes(table)));
}

void addDeletes(Program& program, const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    const StagingFacts& facts = table.facts;
    if (plan.step.remove.enabled && !facts.partial) {
        program.push_back({&plan, op::Heading{Tr::tr("Find the rows that the source lacks")}});
        if (facts.unreadableKey != 0 || !nullKeySql(plan).isEmpty())
            program.push_back({&plan, unknownDeletes(plan, facts.unreadableKey)});
        program.push_back({.plan = &plan,
                           .operation = op::FindDeletes{findMissingSql(plan, table.locking, facts.filtered), true},
                           .needsKnownDeletes = true});
    }
    program.push_back(ifDeleting(plan, op::Analyse{&plan.missing}));
    program.push_back(ifDeleting(plan, op::Record{true}));
    addDeleteGuards(program, table);
}

void addRelations(Program& program, std::span<const ProgramTable> tables)
{
    Program body;
    for (const ProgramTable& table : tables) {
        const MergePlan& plan = *table.plan;
        for (const RowCheck& check : relationChecks(plan, table.peers)) {
            const bool onDeletes = check.table == &plan.missing;
            if (!onDeletes || !table.inBatch)
                body.push_back({.plan = &plan,
                                .operation = op::Reject{check},
                                .needsDeletes = onDeletes,
                                .needsKnownDeletes = check.awaitsDeletes,
                                .readsCopies = true});
        }
        if (const std::vector<RowCheck> waits = waitChecks(plan); !waits.empty())
            body.push_back({&plan, op::RejectSwaps{waits}});
    }
    if (body.empty())
        return;
    program.push_back({body[0].plan, op::Heading{Tr::tr("Check unique indexes and foreign keys")}});
    if (std::ranges::any_of(tables, [](const auto& table) { return failuresSpread(*table.plan, table.peers); }))
        program.push_back({body[0].plan, op::Repeat{body}});
    else
        std::ranges::move(body, std::back_inserter(program));
}

void addRefusedStatements(Program& program, const MergePlan& plan)
{
    for (const auto kind : {WriteStatement::Update, WriteStatement::Delete}) {
        const QString refusal = refusalOf(plan, kind);
        if (!refusal.isEmpty() && (kind == WriteStatement::Update ? plan.updates() : plan.deletes()))
            program.push_back({&plan, op::AbortIf{countDueSql(plan, {kind}), {ErrorCode::Rejected, refusal}}});
    }
}

} // namespace

Program cascadeProgram(const ProgramTable& table, const Peers& peers, bool afterUpdates)
{
    const MergePlan& plan = *table.plan;
    const QString parent = plan.table.name.display();
    Program program;
    for (const ForeignKey& key : plan.table.referencedBy) {
        // A user who may not delete at all is told that instead.
        if (!key.deleteActs || plan.step.remove.cascade || !plan.removesRows() ||
            (!key.shownBy.isEmpty() && !plan.table.mayDelete))
            continue;
        op::AbortIf abort{countDueSql(plan, {WriteStatement::Delete}), {ErrorCode::Cascade, {}, {}, Remedy::Cascade}};
        const QString child = key.child.display();
        if (!key.shownBy.isEmpty()) {
            abort.why.text = Tr::tr("Deleting from %1 may cascade to tables that the server hides from a user without "
                                    "the privilege %2.")
                                 .arg(parent, key.shownBy);
        } else if (!key.readable) {
            abort.why.text =
                Tr::tr("Deleting from %1 may delete or change rows of %2 that cannot be counted.").arg(parent, child);
        } else {
            if (table.locking && !table.rowsAreLocked)
                program.push_back(ifDeleting(plan, op::Run{lockMissingSql(plan)}));
            abort.sql = countOrphansSql(plan, key, peers, afterUpdates, table.locking, table.rows);
            abort.why.text =
                Tr::tr("Deleting from %1 would cascade to rows of %2 that are not listed.").arg(parent, child);
            abort.describe = [parent, child, &key](std::int64_t rows, const Batch& /*detail*/) {
                return Tr::tr("Deleting from %1 would also delete or change rows of %2 that are not listed (%3 of "
                              "them), through the foreign key on %4.")
                    .arg(parent, child, QString::number(rows), key.columns.join(u", "));
            };
        }
        program.emplace_back(ifDeleting(plan, abort)).readsCopies = true;
    }
    return program;
}

Program deletesProgram(std::span<const ProgramTable> tables)
{
    Program program;
    for (const ProgramTable& table : tables) {
        if (table.plan->deletes())
            addDeletes(program, table);
    }
    return program;
}

Program deletesAgainProgram(const ProgramTable& table)
{
    const MergePlan& plan = *table.plan;
    const RowChoice rows = table.rows & RowChoice::targetOnlyRows();
    return {{&plan, op::Run{relistCandidatesSql(plan, rows) << deleteRowsSql(plan, plan.missing, rows)}},
            {&plan, op::Analyse{&plan.candidates}},
            {&plan, op::FindDeletes{findMissingSql(plan, table.locking, true, table.targetOnlyRows), true}},
            {&plan, op::Record{true}}};
}

Program validationProgram(std::span<const ProgramTable> tables)
{
    Program program;
    for (const ProgramTable& table : tables) {
        if (table.plan->deletes() && table.rowsAreLocked)
            addDeleteGuards(program, table);
    }
    addRelations(program, tables);
    for (const ProgramTable& table : tables)
        program.push_back({table.plan, op::EndChecks{}});
    for (const ProgramTable& table : tables) {
        std::ranges::move(cascadeProgram(table, table.peers, true), std::back_inserter(program));
        addRefusedStatements(program, *table.plan);
    }
    return program;
}

Program batchProgram(const ProgramTable& table)
{
    Program program;
    addRelations(program, {&table, 1});
    return program;
}

} // namespace mergedesk

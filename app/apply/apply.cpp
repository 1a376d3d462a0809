#include "apply/apply.h"

#include "apply/batches.h"
#include "apply/row_locks.h"
#include "apply/undo_recorder.h"
#include "diff/change_results.h"
#include "diff/diff_again.h"
#include "diff/executor.h"

#include <QScopeGuard>

#include <algorithm>

namespace mergedesk {
namespace {

/// Statements that check the table's deferred constraints. Running them after each write names the rows at fault.
QStringList deferredChecks(const ChangeSet& changes, const std::vector<ChangeSet*>& sets)
{
    const auto placeOf = [&](const ChangeSet& beside, const TableName& table) {
        return std::ranges::find_if(sets, [&](const ChangeSet* other) {
            return &other->session() == &beside.session() && other->plan().table.name == table;
        });
    };
    // Where tables refer to each other in a cycle, no order of writes keeps every key whole until the last of them.
    const bool cycle = std::ranges::any_of(sets, [&](const ChangeSet* each) {
        return std::ranges::any_of(each->plan().table.foreignKeys, [&](const ForeignKey& key) {
            return placeOf(*each, key.parent) != sets.end() && placeOf(*each, key.parent) > placeOf(*each, key.child);
        });
    });
    const Table& table = changes.plan().table;
    QList<TableName> constraints;
    for (const QString& name : table.deferredConstraints)
        constraints.append({{}, table.name.schema, name});
    for (const auto* keys : {&table.foreignKeys, &table.referencedBy}) {
        for (const ForeignKey& key : *keys) {
            const bool inCycle = cycle && !changes.plan().isSelf(key) && placeOf(changes, key.child) != sets.end() &&
                                 placeOf(changes, key.parent) != sets.end();
            if (key.deferred && !inCycle && (key.readable || key.child.schema == table.name.schema))
                constraints.append({{}, key.child.schema, key.name});
        }
    }
    Session& session = changes.session();
    const QStringList checks = session.dialect().transactions().checkDeferred(constraints);
    // An earlier step may have left one broken, for a later step to fix.
    const bool broken = !checks.isEmpty() && session.hasUncommittedWrites() &&
                        session.attempt(false, [&] { session.connection().executeAll(checks); });
    return broken ? QStringList() : checks;
}

void applyAtOnce(std::vector<Writer>& writers, const std::vector<ChangeSet*>& sets, const ApplyContext& context)
{
    for (const Writer& writer : context.undo != nullptr ? std::span(writers) : std::span<Writer>())
        context.undo->beforeWriting(writer.writes());
    const auto write = [&](ChangeSet& changes, const op::Write& operation) {
        writers[std::ranges::find(sets, &changes) - sets.begin()].write(operation);
    };
    Executor(sets, write).run({{&sets.front()->plan(), applyProgram(context.earlier.beside(sets))}});
    for (bool again = true; std::exchange(again, false);) {
        for (Writer& writer : writers)
            again = writer.retry() || again;
    }
    for (Writer& writer : writers)
        finishWrites(writer, context);
    context.requireNoFailures();
    for (const Writer& writer : context.undo != nullptr ? std::span(writers) : std::span<Writer>())
        context.undo->afterWriting(writer.writes());
}

} // namespace

void finishWrites(Writer& writer, const ApplyContext& context)
{
    ChangeSet& changes = *writer.writes().changes;
    const MergePlan& plan = changes.plan();
    // Under another condition than "=", the row that it matches could be one of the step's own.
    const RowLocks::Rows raced = plan.locksTable() || !plan.matchesByEquality()
                                     ? RowLocks::Rows()
                                     : RowLocks(changes, {}).lockMatchesOf(writer.refusedInserts());
    writer.withdraw(raced);
    writer.finish();
    if (raced.empty())
        return;

    Writes total = writer.writes();
    const auto chooseAll = qScopeGuard([&] { changes.chooseStale({}); });
    diffAgain(changes, raced, true);
    recordCounts(changes.merge(), changes.counts());
    writer.restart(writesIn(changes));
    if (context.undo != nullptr)
        context.undo->beforeMoreUpdates(changes);
    const ProgramTable table = changes.forProgram();
    Executor({&changes}, [&](ChangeSet& /*changes*/, const op::Write& write) {
        writer.write(write);
    }).run(applyProgram({&table, 1}).writes);
    writer.finish();
    for (const auto [action, rows] : writer.writes().rows.asKeyValueRange())
        total.rows[action] += rows;
    writer.restart(total);
}

void apply(const std::vector<Writes>& validated, const ApplyContext& context)
{
    std::vector<ChangeSet*> sets(validated.size());
    std::ranges::transform(validated, sets.begin(), &Writes::changes);
    std::vector<Writer> writers;
    writers.reserve(validated.size());
    for (const Writes& writes : validated) {
        Writer& writer = writers.emplace_back(writes, deferredChecks(*writes.changes, sets),
                                              context.memories[writes.changes->merge().step]);
        if (context.undo != nullptr)
            context.undo->follow(writer);
    }

    if (!sets.empty() && !sets.front()->plan().step.commitsInBatches())
        return applyAtOnce(writers, sets, context);
    for (Writer& writer : writers)
        applyInBatches(writer, context);
}

} // namespace mergedesk

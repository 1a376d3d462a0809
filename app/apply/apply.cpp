#include "apply/apply.h"

#include "apply/batches.h"
#include "apply/undo_recorder.h"
#include "diff/executor.h"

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
        writer.finish();
    context.requireNoFailures();
    for (const Writer& writer : context.undo != nullptr ? std::span(writers) : std::span<Writer>())
        context.undo->afterWriting(writer.writes());
}

} // namespace

void lockTarget(const Merge& merge)
{
    if (merge.locksReads())
        merge.session.connection().executeAll(merge.session.dialect().locks().lock(merge.plan.table));
}

void apply(const std::vector<Writes>& validated, const ApplyContext& context)
{
    std::vector<ChangeSet*> sets(validated.size());
    std::ranges::transform(validated, sets.begin(), &Writes::changes);
    std::vector<Writer> writers;
    writers.reserve(validated.size());
    for (const Writes& writes : validated)
        writers.emplace_back(writes, deferredChecks(*writes.changes, sets),
                             context.memories[writes.changes->merge().step]);

    if (!sets.empty() && !sets.front()->plan().step.commitsInBatches())
        return applyAtOnce(writers, sets, context);
    for (Writer& writer : writers)
        applyInBatches(writer, context);
}

} // namespace mergedesk

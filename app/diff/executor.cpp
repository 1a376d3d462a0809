#include "diff/executor.h"

#include "diff/change_results.h"
#include "diff/dependent_rows.h"
#include "plan/sql/classification.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Each pass of the checks fails one more level below a bad row. After so many, the rest are traced instead.
constexpr int fewPasses = 2;

/// Runs a statement over the chosen rows of a temporary table. Where the server cannot evaluate it for some rows, it is
/// run for the others, and `onFailure` is called for each of those.
void overRows(ChangeSet& changes, const TempTable& table, bool onlyQueries,
              const std::function<void(const RowChoice&)>& run,
              const std::function<void(std::int64_t, const Diagnostic&)>& onFailure)
{
    Session& session = changes.session();
    const auto attempt = [&](const RowChoice& rows) {
        const auto work = [&] { run(rows); };
        return onlyQueries ? session.attemptQueries(work) : session.attempt(true, work);
    };
    const std::optional<Diagnostic> refusal = attempt(changes.chosen());
    if (!refusal)
        return;
    if (const std::optional<Diagnostic> withoutRows = attempt(RowChoice::range(0, 0)))
        throw InvalidError(*withoutRows);
    session.indexRows(table);
    const auto [first, last] = changes.bounds(table);
    if (first > last)
        throw Error(*refusal);
    splitFailures(
        first, last, *refusal,
        [&](std::int64_t from, std::int64_t to) { return attempt(changes.narrowed(RowChoice::range(from, to))); },
        onFailure);
}

/// Names the column whose expression the server could not evaluate for the row.
Diagnostic blameExpression(const ChangeSet& changes, std::int64_t row, const Diagnostic& refusal)
{
    for (const PlannedColumn& planned : changes.plan().columns) {
        const QString& name = planned.column.name;
        for (const std::optional<Operand>& operand : {planned.key, planned.update, planned.insert}) {
            const auto probe = [&] {
                changes.session().connection().fetch(probeSql(changes.plan(), operand->sql, row));
            };
            if (operand && operand->expression && !operand->drawsSequence && changes.session().attempt(true, probe))
                return {.code = ErrorCode::ExpressionFailed,
                        .text = Tr::tr("%1: %2 fails for this row: %3").arg(name, operand->sql, refusal.text),
                        .columns = {name},
                        .server = refusal.server};
        }
    }
    return refusal;
}

void classifySome(const op::Classify& classify, ChangeSet& changes)
{
    std::vector<std::int64_t> rows;
    changes.session().forEachRow(classify.only,
                                 [&](const Batch& found, std::size_t at) { rows.push_back(found.integerAt(at, 0)); });
    for (auto first = rows.begin(), last = first; first != rows.end(); first = last) {
        changes.session().indexRows(changes.plan().stage);
        changes.session().indexRows(changes.plan().changes);
        last += std::min<std::ptrdiff_t>(RowChoice::longestList, rows.end() - first);
        changes.alter(deleteRowsSql(changes.plan(), changes.plan().changes, RowChoice::list({first, last})));
        changes.alter(classify.sql(RowChoice::list({first, last})));
    }
}

} // namespace

Executor::Executor(std::vector<ChangeSet*> sets, Writing write) : m_sets(std::move(sets)), m_write(std::move(write)) {}

ChangeSet& Executor::setOf(const MergePlan* plan) const
{
    ChangeSet& changes = **std::ranges::find(m_sets, plan, [](const ChangeSet* each) { return &each->plan(); });
    changes.merge().monitor.workOn(changes.merge().step);
    return changes;
}

bool Executor::isNeeded(const Instruction& instruction, ChangeSet& changes)
{
    if ((instruction.needsDeletes && !changes.hasDeletes()) ||
        (instruction.needsKnownDeletes && changes.unknownDeletes))
        return false;
    if (instruction.needsActions.isEmpty())
        return true;
    const ActionCounts counts = changes.counts();
    return std::ranges::any_of(instruction.needsActions, [&](RowAction action) { return counts.contains(action); });
}

bool Executor::isCleared(const RowCheck& check, ChangeSet& changes)
{
    if (!check.suspects)
        return false;
    const QString sql = check.suspects(changes.chosen());
    if (!m_cleared.contains(sql)) {
        bool& cleared = m_cleared[sql]; // Where the query fails for some row, the check itself will name that row.
        changes.joining(
            [&] { changes.session().attemptQueries([&] { cleared = changes.session().fetchInteger(sql) == 0; }); });
    }
    return m_cleared[sql];
}

void Executor::run(const Program& program)
{
    for (const Instruction& instruction : program) {
        ChangeSet& changes = setOf(instruction.plan);
        const auto* reject = std::get_if<op::Reject>(&instruction.operation);
        if (!isNeeded(instruction, changes) || (reject != nullptr && isCleared(reject->check, changes)))
            continue;
        if (instruction.readsCopies)
            changes.refreshCopies();
        const auto perform = [&] {
            std::visit([&](const auto& operation) { this->run(operation, changes); }, instruction.operation);
        };
        if (instruction.joinsTarget)
            changes.joining(perform);
        else
            perform();
        m_passHasRejected = changes.purge() || m_passHasRejected;
    }
}

void Executor::run(const op::Run& run, ChangeSet& changes)
{
    changes.session().connection().executeAll(run.statements);
}

void Executor::run(const op::Analyse& analyse, ChangeSet& changes)
{
    changes.session().analyse(*analyse.table);
}

void Executor::run(const op::Classify& classify, ChangeSet& changes)
{
    if (!classify.only.isEmpty())
        return classifySome(classify, changes);
    const MergePlan& plan = changes.plan();
    if (classify.again)
        changes.alter(deleteRowsSql(plan, plan.changes, changes.chosen()));
    const bool keyMayFail = std::ranges::any_of(
        plan.match, [](const MatchTerm& term) { return !term.equality || term.operands[0].expression; });
    const auto onFailure = [&](std::int64_t row, const Diagnostic& refusal) {
        changes.fail(row, blameExpression(changes, row, refusal));
        if (keyMayFail) // Every later statement that reads the key would fail as well.
            changes.unstage(row);
    };
    overRows(
        changes, plan.stage, false, [&](const RowChoice& rows) { changes.alter(classify.sql(rows)); }, onFailure);
    changes.purgeAgain();
}

void Executor::run(const op::FindDeletes& find, ChangeSet& changes)
{
    if (const std::optional<Diagnostic> refusal = changes.session().attempt(true, [&] { changes.addDeletes(find); }))
        throw GuardError(refusal->withText(Tr::tr("The rows to delete cannot be found: %1").arg(refusal->text)));
}

void Executor::run(const op::Record& record, ChangeSet& changes)
{
    const Merge& merge = changes.merge();
    if (record.deletes && merge.options.keepRows)
        recordDeletes(changes);
    if (!record.deletes && merge.listsChanges())
        changes.joining([&] { recordChanges(changes); });
    merge.monitor.progress(Progress::Checking);
}

void Executor::run(const op::KeepWrites& keep, ChangeSet& changes)
{
    ActionCounts dropped = changes.counts();
    dropped.removeIf([](const auto& entry) { return insertsAndUpdates.contains(entry.key()); });
    recordCounts(changes.merge(), dropped);
    changes.alter(keep.sql(changes.chosen()));
}

void Executor::run(const op::Reject& reject, ChangeSet& changes)
{
    const RowCheck& check = reject.check;
    std::int64_t failed = 0;
    const auto rejectRow = [&](const Batch& found, std::size_t at) {
        const std::int64_t row = found.integerAt(at, 0);
        const Rule& rule = check.rules.at(found.integerAt(at, 1));
        if (rule.skips)
            return changes.reject(row, Outcome::Skipped,
                                  changes.merge().options.keepRows ? check.diagnose(found, at) : Diagnostics());
        changes.reject(row, Outcome::Failed, check.diagnose(found, at));
        ++failed;
    };
    overRows(
        changes, *check.table, true,
        [&](const RowChoice& rows) { changes.session().forEachRow(check.sql(rows), rejectRow); },
        [&](std::int64_t row, const Diagnostic& refusal) { changes.fail(row, refusal); });
    if (check.dependents && failed > 0 && m_pass > fewPasses)
        failDescendants(changes, check);
}

void Executor::run(const op::RejectSwaps& swaps, ChangeSet& changes)
{
    if (m_pass > 0 && m_passHasRejected) // The next pass has the rows that remain.
        return;
    std::vector<RowCheck> waits = swaps.waits;
    std::erase_if(waits, [&](const RowCheck& check) { return isCleared(check, changes); });
    failSwaps(changes, waits);
}

void Executor::run(const op::AbortIf& abort, ChangeSet& changes)
{
    Session& session = changes.session();
    const std::int64_t number = abort.sql.isEmpty() ? 1 : session.fetchInteger(abort.sql);
    if (number <= 0)
        return;
    Diagnostic why = abort.why;
    if (abort.describe)
        why.text =
            abort.describe(number, abort.detailSql.isEmpty() ? Batch() : session.connection().fetch(abort.detailSql));
    if (!abort.deletesAreUnknown)
        throw GuardError(why);
    changes.unknownDeletes = why;
}

void Executor::run(const op::Repeat& repeat, ChangeSet& /*changes*/)
{
    do {
        ++m_pass;
        m_passHasRejected = false;
        run(repeat.body);
    } while (m_passHasRejected);
    m_pass = 0;
}

void Executor::run(const op::EndChecks& /*end*/, ChangeSet& changes)
{
    if (changes.unknownDeletes)
        throw GuardError(changes.unknownDeletes);
}

std::int64_t Executor::sum(const std::vector<op::Term>& terms)
{
    std::int64_t total = 0;
    for (const op::Term& term : terms) {
        if (ChangeSet& changes = setOf(term.plan); changes.hasDeletes()) {
            changes.refreshCopies();
            total += (term.negative ? -1 : 1) * changes.session().fetchInteger(term.sql);
        }
    }
    return total;
}

void Executor::run(const op::Apply& apply, ChangeSet& /*changes*/)
{
    const bool deletesWait = sum(apply.deletesWait) > 0;
    run(deletesWait ? apply.writes : apply.deletes);
    run(deletesWait ? apply.deletes : apply.writes);
}

} // namespace mergedesk

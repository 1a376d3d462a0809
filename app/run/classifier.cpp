#include "run/classifier.h"

#include "plan/classification.h"
#include "plan/key_spelling.h"
#include "plan/rivals_sql.h"
#include "run/combined_rows.h"
#include "run/lineage.h"
#include "run/rivals.h"
#include "run/swaps.h"
#include "run/verdicts.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Each pass of the checks fails one more generation below a bad row. After so many, the rest are traced instead.
constexpr int fewGenerations = 2;

/// Names the column whose expression the server could not work out for the row.
Diagnostic blameExpression(MergeWork& work, std::int64_t row, const Diagnostic& refusal)
{
    for (const PlannedColumn& planned : work.plan.columns) {
        for (const std::optional<Operand>& operand : {planned.key, planned.update, planned.insert}) {
            const auto probe = [&] {
                work.session.connection().fetch(probeSql(work.plan, operand->sql, row));
                return std::nullopt;
            };
            if (operand && operand->expression && !operand->drawsSequence && work.session.attempt(true, probe))
                return {
                    .code = ErrorCode::ExpressionFailed,
                    .text =
                        Tr::tr("%1: %2 fails for this row: %3").arg(planned.column.name, operand->sql, refusal.text),
                    .columns = {planned.column.name},
                    .server = refusal.server};
        }
    }
    return refusal;
}

void fillChanges(MergeWork& work)
{
    const MergePlan& plan = work.plan;
    const bool keyMayFail = std::ranges::any_of(
        plan.match, [](const MatchTerm& term) { return !term.equality || term.operands[0].expression; });
    const auto classify = [&](const RowChoice& rows) { work.alterChanges(classifySql(plan, rows, work.locksReads())); };
    work.overRows(plan.stage, false, classify, [&](std::int64_t row, const Diagnostic& refusal) {
        work.fail(row, blameExpression(work, row, refusal));
        if (keyMayFail) { // Every later statement that reads the key would fail as well.
            const QString number = work.session.dialect().quote(bookkeeping::row);
            work.session.execute("DELETE FROM " + plan.stage.name + " WHERE " +
                                 allOf(RowChoice::range(row, row).conditions(number)));
            work.unreadableKey = work.unreadableKey == 0 ? row : work.unreadableKey;
        }
    });
}

void runCheck(MergeWork& work, const RowCheck& check)
{
    const auto judge = [&](const RowChoice& rows) {
        work.session.forEachRow(check.sql(rows), [&](const Batch& found, std::size_t at) {
            work.fail(found.integerAt(at, 0), refusalBy(check.rules.at(found.integerAt(at, 1)), found, at));
        });
    };
    work.overRows(*check.table, true, judge,
                  [&](std::int64_t row, const Diagnostic& refusal) { work.fail(row, refusal); });
}

bool mayBreak(const MergeWork& work, const RowCheck& check)
{
    return !check.nullsIn || std::ranges::any_of(*check.nullsIn, [&](auto field) { return work.mayHoldNull[field]; });
}

/// Tells which checks can be spared. Its answers hold for as long as rows only leave the changes table.
class Suspicion {
public:
    explicit Suspicion(MergeWork& work) : m_work(work) {}

    bool clears(const RowCheck& check)
    {
        if (!check.suspects)
            return false;
        const QString sql = check.suspects(m_work.chosen());
        if (!m_clear.contains(sql)) {
            m_clear[sql] = false; // Where it fails for some row, the check itself will name that row.
            m_work.joining([&] {
                m_work.session.attemptQueries([&] {
                    m_clear[sql] = m_work.session.fetchInteger(sql) == 0;
                    return std::nullopt;
                });
            });
        }
        return m_clear[sql];
    }

private:
    MergeWork& m_work;
    QHash<QString, bool> m_clear;
};

void checkValues(MergeWork& work)
{
    work.purge();
    work.session.analyse(work.plan.changes);
    recordVerdicts(work);
    work.context.progress(Progress::Checking);
    for (const RowCheck& check : valueChecks(work.plan)) {
        if (!mayBreak(work, check))
            continue;
        runCheck(work, check);
        work.purge();
    }
}

void guardShare(MergeWork& work, std::int64_t going)
{
    const double limit = work.plan.step.remove.maxPercent;
    if (going == 0 || limit >= 100)
        return;
    const std::int64_t inScope = work.session.fetchInteger(countScopeSql(work.plan));
    if (double(going) * 100 > limit * double(inScope))
        throw GuardError(
            ErrorCode::MaxPercent,
            Tr::tr("The source lacks %1 of the %2 rows in scope of %3, which is more than the limit of %4%.", nullptr,
                   int(inScope))
                .arg(QString::number(going), QString::number(inScope), work.plan.table.name.display(),
                     QString::number(limit)),
            Remedy::MaxPercent);
}

bool deletesAreUnknown(const MergeWork& work)
{
    return work.plan.step.remove.enabled && !work.mayLackRows && work.unreadableKey != 0;
}

bool removesRows(const MergeWork& work)
{
    return work.missingRows + work.flaggedRows > 0 && work.plan.marks.empty();
}

} // namespace

void settleSourceKeys(MergeWork& work)
{
    for (const RowCheck& check : sourceKeyChecks(work.plan)) {
        if (mayBreak(work, check))
            runCheck(work, check);
    }
    combineDuplicates(work);
}

void classifyRows(MergeWork& work)
{
    for (const KeySpelling& check : keySpellingChecks(work.plan)) {
        if (const Batch found = work.session.connection().fetch(check.sql); !found.empty())
            throw GuardError(
                {ErrorCode::KeyFormat,
                 check.complaint + u' ' + Tr::tr("One of them: %1").arg(namedValues({check.column}, found, 0, 0)),
                 {check.column},
                 Remedy::KeyExpression});
    }
    work.context.progress(Progress::Comparing, work.ledger.read());
    if (work.stagedRows > 0 || work.foreseenRows == 0) {
        work.session.analyse(work.plan.stage);
        if (work.plan.combinesRows())
            settleSourceKeys(work);
        work.joining([&] {
            fillChanges(work);
            for (const RowCheck& check : targetKeyChecks(work.plan))
                runCheck(work, check);
        });
        if (!work.plan.combinesRows()) // By now, the rows whose key's expression fails have gone.
            settleSourceKeys(work);
    }
    settleRivals(work);
    checkValues(work);
}

void reclassifyBatch(MergeWork& work)
{
    const QStringList inBatch = work.chosen().conditions(work.session.dialect().quote(bookkeeping::row));
    work.alterChanges("DELETE FROM " + work.plan.changes.name + " WHERE " + allOf(inBatch));
    fillChanges(work);
    checkValues(work);
}

void guardMissing(MergeWork& work)
{
    const MergePlan& plan = work.plan;
    if (plan.step.remove.enabled && work.mayLackRows)
        work.context.notice({Tr::tr("The source holds only the failed rows of an earlier run, so no row of %1 is "
                                    "deleted as missing.")
                                 .arg(plan.table.name.display())});
    if (deletesAreUnknown(work))
        throw GuardError(ErrorCode::UnreadableKey,
                         Tr::tr("The key of source row %1 cannot be read, so no row of %2 can be known to be missing.")
                             .arg(QString::number(work.unreadableKey), plan.table.name.display()),
                         Remedy::NoDelete);
}

void findMissing(MergeWork& work)
{
    const MergePlan& plan = work.plan;
    if (const QString sql = nullKeySql(plan); plan.step.remove.enabled && work.unreadableKey == 0 && !sql.isEmpty())
        work.unreadableKey = work.session.fetchInteger(sql);
    if (plan.step.remove.enabled && !work.mayLackRows && work.unreadableKey == 0) {
        const auto find = [&] {
            work.missingRows = work.session.execute(findMissingSql(plan, work.locksReads(), work.sieved));
            return std::nullopt;
        };
        if (const std::optional<Diagnostic> refusal = work.session.attempt(true, find))
            throw GuardError(refusal->withText(Tr::tr("The rows to delete cannot be found: %1").arg(refusal->text)));
        work.targetRowsBefore = work.ledger.addTargetRows(work.missingRows);
    }
    if (work.missingRows + work.flaggedRows == 0)
        return;
    work.session.analyse(plan.missing);
    if (work.context.options.keepRows)
        recordMissing(work);
    if (const QString sql = countMisfitMarksSql(plan); !sql.isEmpty() && work.session.fetchInteger(sql) > 0)
        throw GuardError(ErrorCode::PrecisionLoss,
                         Tr::tr("A value that marks missing rows would not be stored exactly in its column of %1.")
                             .arg(plan.table.name.display()),
                         Remedy::DeleteMarks);
    const std::int64_t spared = work.unpurged();
    work.purge();
    guardShare(work, work.missingRows + (work.flagsAreMissing ? work.flaggedRows : 0) - spared);
}

bool checkRelations(MergeWork& work, const Peers& peers)
{
    Suspicion suspicion(work);
    bool anyFailed = false;
    for (const RowCheck& check : relationChecks(work.plan, peers)) {
        if ((check.table == &work.plan.missing && (work.batch || !removesRows(work))) ||
            (check.awaitsDeletes && deletesAreUnknown(work)) || suspicion.clears(check))
            continue;
        work.refreshCopies();
        runCheck(work, check);
        if (check.dependents && work.unpurged() > 0 && ++work.failedGenerations > fewGenerations)
            failDescendants(work, check);
        anyFailed = work.purge() || anyFailed;
    }
    if (!anyFailed) {
        std::vector<RowCheck> waits = waitChecks(work.plan);
        std::erase_if(waits, [&](const RowCheck& check) { return suspicion.clears(check); });
        failSwaps(work, waits);
    }
    return work.purge() || anyFailed;
}

void guardCascades(MergeWork& work, const Peers& peers, bool afterUpdates)
{
    const MergePlan& plan = work.plan;
    for (const ForeignKey& key : plan.table.referencedBy) {
        if (!key.deleteActs || plan.step.remove.cascade || !removesRows(work))
            continue;
        if (!key.shownBy.isEmpty() && !plan.table.mayDelete)
            continue; // The missing right is the thing to name.
        if (!key.shownBy.isEmpty())
            throw GuardError(ErrorCode::Cascade,
                             Tr::tr("Deleting from %1 may cascade to tables that the server hides from a user without "
                                    "the privilege %2.")
                                 .arg(plan.table.name.display(), key.shownBy),
                             Remedy::Cascade);
        if (!key.readable)
            throw GuardError(ErrorCode::Cascade,
                             Tr::tr("Deleting from %1 may delete or change rows of %2 that cannot be counted.")
                                 .arg(plan.table.name.display(), key.child.display()),
                             Remedy::Cascade);
        work.refreshCopies();
        const bool locking = !work.context.options.dryRun;
        if (locking)
            work.session.connection().executeAll(lockMissingSql(plan));
        if (const std::int64_t rows =
                work.session.fetchInteger(countOrphansSql(plan, key, peers, afterUpdates, locking)))
            throw GuardError(
                ErrorCode::Cascade,
                Tr::tr("Deleting from %1 would also delete or change rows of %2 that are not listed (%3 of "
                       "them), through the foreign key on %4.")
                    .arg(plan.table.name.display(), key.child.display(), QString::number(rows),
                         key.columns.join(u", ")),
                Remedy::Cascade);
    }
}

bool deletesMustWait(MergeWork& work, const Peers& peers)
{
    return removesRows(work) && std::ranges::any_of(work.plan.table.referencedBy, [&](const ForeignKey& key) {
               const QString now = countOrphansSql(work.plan, key, peers, false);
               const QString later = countOrphansSql(work.plan, key, peers, true);
               if (!key.readable || now == later)
                   return false;
               work.refreshCopies();
               return work.session.fetchInteger(now) > work.session.fetchInteger(later);
           });
}

void countWrites(MergeWork& work)
{
    work.writes.clear();
    const MergeWork::Tally tally = work.tallied();
    for (const auto [verdict, rows] : tally.asKeyValueRange()) {
        work.writes[verdict] = rows.second;
        if (const Meaning meaning = meaningOf(verdict, work.plan); !work.listsChanges)
            work.ledger.countUnlisted(meaning.outcome, meaning.matched, rows.first);
    }
}

} // namespace mergedesk

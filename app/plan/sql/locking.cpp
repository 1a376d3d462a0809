#include "plan/sql/locking.h"

#include "plan/sql/sieve_plan.h"
#include "plan/sql/undo_plan.h"
#include "plan/sql/writes.h"
#include "system/language.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// A predicate: the target row is still to be deleted, and holds the values that the missing table has of it.
QString isAsListed(const SqlText& sql)
{
    const MergePlan& plan = sql.plan;
    QStringList differences;
    for (const PlannedColumn& planned : plan.columns) {
        if (!planned.missingName.isEmpty())
            differences << sql.differs(planned.column, sql.source(planned.missingName));
    }
    return allOf(nonEmpty({plan.deleteScope, plan.unmarked, oneIf(anyOf(differences)) + " = 0"}));
}

QString keyOrder(const SqlText& sql, bool deletes)
{
    QStringList terms;
    for (const std::size_t index : sql.plan.locator) {
        const PlannedColumn& planned = sql.plan.columns[index];
        // Without an index, the type may have no order.
        if (sql.plan.keyIsUnique || planned.column.type.isNumber() || planned.column.type.isTime() ||
            (planned.column.type.kind == Kind::Text && planned.column.type.length > 0))
            terms << sql.source(deletes ? planned.missingName : bookkeeping::locator(index));
    }
    return terms.isEmpty() ? QString() : " ORDER BY " + terms.join(u", ");
}

QString noteOnNewKeys(const MergePlan& plan)
{
    if (plan.dialect->features().gapLocks)
        return Tr::tr("No unique index protects the key, so inserting locks the gaps that the new keys go into.");
    if (!plan.table.lockable)
        return Tr::tr("No unique index protects the key, and the table cannot be locked, so another session could "
                      "insert the same key.");
    return Tr::tr("No unique index protects the key, so inserting locks the whole table against other writers.");
}

} // namespace

bool locksTableToWrite(const MergePlan& plan, const LockNeeds& needs)
{
    return (needs.rows && !plan.dialect->locks().locksRows(plan.table)) ||
           (needs.newKeys && !plan.dialect->features().gapLocks) || needs.numbers;
}

QStringList lockNotes(const MergePlan& plan, const LockNeeds& needs)
{
    const SqlLocks& locks = plan.dialect->locks();
    const bool batched = plan.step.commitsInBatches();
    if (plan.locksTable() || !plan.dialect->features().rowLocks)
        return locks.lockNote(plan.table, batched);

    const bool lockable = !locks.lockTable(plan.table, true).isEmpty();
    QStringList notes{batched ? Tr::tr("Locks: the rows that each batch writes, until that batch commits.")
                              : Tr::tr("Locks: the rows that are written, until the commit.")};
    if (needs.rows && lockable && !locks.locksRows(plan.table))
        notes << Tr::tr("Single rows cannot be locked, so writing locks the whole table against other writers.");
    if ((needs.rows || needs.newKeys) && plan.dialect->features().gapLocks && !plan.joinKey().isIndexed())
        notes << Tr::tr("No index serves the key, so writing can lock every row of the table.");
    else if (needs.newKeys)
        notes << noteOnNewKeys(plan);
    if (needs.numbers && lockable)
        notes << Tr::tr(
            "Recording an undo of rows that the server numbers locks the whole table against other writers.");
    return notes;
}

QString lockPreview(const MergePlan& plan)
{
    const InEnglish english;
    const LockNeeds needs{.rows = plan.updates() || plan.deletes(),
                          .newKeys = plan.mayRepeatNewKeys(),
                          .numbers = !planUndo(plan).highestIdSql.isEmpty()};
    QStringList lines{"-- " + lockNotes(plan, needs).join(u"\n-- ")};
    if (plan.locksTable())
        lines << textsOf(plan.dialect->locks().lock(plan.table), terminated);
    return lines.join(u'\n');
}

QString countNullKeysSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList nulls;
    for (const MatchTerm& term : plan.match) {
        if (term.nullSafe)
            nulls << term.operands[0].sql + " IS NULL";
    }
    return countRowsSql(sql.asSource(plan.changes.name), rows.conditions(sql.row())
                                                             << sql.actionIn({RowAction::Insert, RowAction::Generate})
                                                             << anyOf(nulls));
}

bool tellsStaleRows(const MergePlan& plan, RowAction action)
{
    if (action == RowAction::Delete)
        return plan.matchesOneRow && !plan.step.operation;
    return action == RowAction::Update && plan.matchesOneRow && predictWrite(plan, false) == RowAction::Update;
}

QString lockRowsSql(const MergePlan& plan, RowAction action, const RowChoice& rows, const std::optional<RowLock>& lock)
{
    const SqlText sql(plan);
    const SqlLocks& locks = sql.dialect.locks();
    const bool deletes = action == RowAction::Delete;
    const Write write = writeParts(plan, deletes ? WriteStatement::Delete : WriteStatement::Update, rows);
    const RowActions actions =
        action == RowAction::Insert ? RowActions{action, RowAction::Generate} : RowActions{action};
    QString stale = u"1"_s;
    if (tellsStaleRows(plan, action))
        stale = either(deletes ? isAsListed(sql) : anyOf(sql.differences()), u"0"_s, u"1"_s);

    const QStringList values{sql.row(), stale};
    const QString from = sql.asSource(write.source) + " JOIN " + sql.targetByKey() +
                         (lock ? locks.rowLockHint(*lock) : QString()) + " ON " + allOf(write.match);
    const QStringList conditions = deletes ? QStringList() : QStringList{sql.actionIn(actions)};
    if (!lock)
        return selectSql(values, from, conditions);
    return selectSql(sql.targetLast(values), from, conditions) + keyOrder(sql, deletes) +
           locks.rowLockSuffix(plan.table, *lock);
}

} // namespace mergedesk

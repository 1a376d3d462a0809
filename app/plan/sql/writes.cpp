#include "plan/sql/writes.h"

#include "plan/bind/templates.h"
#include "plan/sql/classification.h"
#include "plan/sql/end_state.h"
#include "plan/sql/locking.h"

#include <algorithm>

namespace mergedesk {
namespace {

Write deleteParts(const SqlText& sql, const RowChoice& rows)
{
    const MergePlan& plan = sql.plan;
    const SqlJoins& joins = sql.dialect.joins();
    const auto chosen = [&](const QString& alias) { return rows.conditions(sql.of(alias, bookkeeping::row)); };
    // Target rows with one key are listed once each, and must be joined once in all.
    const JoinedRows source = plan.matchesOneRow
                                  ? joins.narrowed(plan.missing, chosen)
                                  : joins.oncePerKey(plan.joinKey(), plan.missing, u"source"_s, chosen, true);
    const bool flagged = plan.step.operation && !plan.deleteScope.isEmpty();
    Write write;
    write.source = source.from;
    write.match = sql.isMissing(u"source"_s) + source.conditions;
    if (!plan.deleteScope.isEmpty())
        write.updateWhen << (flagged ? u'(' + sql.row() + " > 0 OR " + plan.deleteScope + u')' : plan.deleteScope);
    if (!plan.unmarked.isEmpty() && !plan.matchesOneRow)
        write.updateWhen << plan.unmarked;
    write.set = plan.marks;
    return write;
}

void addUpdate(const SqlText& sql, Write& write, bool byAction)
{
    for (const PlannedColumn& planned : sql.plan.columns) {
        if (planned.update)
            write.set.push_back({planned.column.name, sql.updateValue(planned)});
    }
    if (byAction)
        write.updateWhen << sql.actionIn({RowAction::Update});
    if (!sql.plan.updateFilter.isEmpty())
        write.updateWhen << sql.plan.updateFilter;
    write.updateWhen << anyOf(sql.differences());
}

void addInsert(const SqlText& sql, Write& write, bool byAction, bool generated)
{
    const MergePlan& plan = sql.plan;
    for (const PlannedColumn& planned : plan.columns) {
        if (planned.insert && !(generated && planned.column.identity))
            write.values.push_back({planned.column.name, sql.insertValue(planned)});
    }
    if (byAction || plan.generates())
        write.insertWhen << sql.actionIn({generated ? RowAction::Generate : RowAction::Insert});
    if (!plan.insertFilter.isEmpty())
        write.insertWhen << plan.insertFilter;
    write.identityInsert = !plan.identities.empty() && !generated;
    write.order = sql.row();
}

bool hasOtherValues(const MergePlan& plan)
{
    return std::ranges::any_of(plan.columns, [](const auto& each) { return each.insert && !each.column.identity; });
}

QString statementSql(const MergePlan& plan, const WriteStatement& statement, const Write& write)
{
    const Dialect& dialect = *plan.dialect;
    switch (statement.kind) {
    case WriteStatement::Delete:
        return write.set.empty() ? dialect.writes().remove(write) : dialect.writes().update(write);
    case WriteStatement::Merge:
        return dialect.writes().merge(write);
    case WriteStatement::Update:
        return dialect.writes().update(write);
    case WriteStatement::Insert:
    case WriteStatement::Generate:
        return dialect.writes().insert(write);
    case WriteStatement::Template:
        break;
    }
    return fillTemplate(plan.templates.value(statement.name), plan, write);
}

} // namespace

RowActions WriteStatement::actions() const
{
    switch (kind) {
    case Delete:
        return {RowAction::Delete};
    case Merge:
        return {RowAction::Update, RowAction::Insert};
    case Update:
        return {RowAction::Update};
    case Insert:
        return {RowAction::Insert};
    case Generate:
        return {RowAction::Generate};
    case Template:
        break;
    }
    return {RowAction::Update, RowAction::Insert, RowAction::Generate};
}

std::vector<WriteStatement> writesOf(const MergePlan& plan)
{
    std::vector<WriteStatement> writes = listedWrites(plan);
    if (plan.step.templates.isEmpty() && plan.usesMerge) {
        writes = {{WriteStatement::Merge}};
    } else if (plan.step.templates.isEmpty()) {
        writes = {{WriteStatement::Update}, {WriteStatement::Insert}};
        // Updates go first, to free unique values, unless they may point at a row that is new.
        if (plan.refersToItself() && plan.matchesByEquality())
            std::swap(writes[0], writes[1]);
    }
    std::erase_if(writes, [&](const WriteStatement& write) {
        return (write.kind == WriteStatement::Update && !plan.updates()) ||
               (write.kind == WriteStatement::Insert && !plan.inserts()) ||
               (write.kind == WriteStatement::Merge && !plan.updates() && !plan.inserts());
    });
    if (plan.generates() && hasOtherValues(plan) && plan.templates.isEmpty())
        writes.push_back({WriteStatement::Generate});
    return writes;
}

Write writeParts(const MergePlan& plan, WriteStatement::Kind kind, const RowChoice& rows)
{
    const SqlText sql(plan);
    Write write;
    if (kind == WriteStatement::Delete) {
        write = deleteParts(sql, rows);
    } else {
        const auto chosen = [&](const QString& alias) {
            return rows.conditions(sql.of(alias, bookkeeping::row)) + sql.isFirstCopy(alias);
        };
        const SqlJoins& joins = sql.dialect.joins();
        const JoinedRows source = kind == WriteStatement::Update
                                      ? joins.updateSource(plan.joinKey(), plan.changes, chosen)
                                      : joins.narrowed(plan.changes, chosen);
        write.source = source.from;
        write.match = sql.match() + source.conditions;
        // A MERGE on plain keys needs no action column to tell new rows from old, as long as nobody else can add one
        // meanwhile. An undo's new row may have the key of a row whose delete has failed.
        const bool byAction = kind != WriteStatement::Merge || !plan.matchesByEquality() || !plan.locksTable() ||
                              plan.step.verbatim || (plan.combinesRows() && plan.step.operation);
        const bool both = kind == WriteStatement::Merge || kind == WriteStatement::Template;
        if (plan.updates() && (both || kind == WriteStatement::Update))
            addUpdate(sql, write, byAction);
        if (plan.inserts() && kind != WriteStatement::Update)
            addInsert(sql, write, byAction, kind == WriteStatement::Generate);
    }
    write.table = &plan.table;
    write.hints = plan.hints;
    write.fromSource = plan.joinKey().isIndexed();
    write.keyHint = sql.dialect.joins().keyHint(plan.joinKey());
    return write;
}

QString writeSql(const MergePlan& plan, const WriteStatement& statement, const RowChoice& rows)
{
    Write write = writeParts(plan, statement.kind, rows);
    write.fromTarget = statement.fromTarget;
    write.returning = statement.returning;
    const QString sql = statementSql(plan, statement, write);
    const bool zoned = plan.dialect->features().localTimestamps && statement.kind != WriteStatement::Template &&
                       std::ranges::any_of(plan.changes.columns, &ColumnType::hasZone, &Column::type);
    return plan.step.verbatim || zoned ? plan.dialect->types().copying(sql) : sql;
}

QString countDivertedSql(const MergePlan& plan, const WriteStatement& statement, const RowChoice& rows)
{
    const Table& table = plan.table;
    if (statement.fromTarget) // The server may still have buffered the rows, and altered their timestamps.
        return countAlteredSql(plan, rows, true);
    if (!table.hasTriggers || table.mergeable)
        return {};
    if (statement.kind == WriteStatement::Delete && (plan.marks.empty() || !plan.unmarked.isEmpty()))
        return countRemainingSql(plan, rows);
    if (statement.kind == WriteStatement::Update &&
        (table.isView || std::ranges::all_of(table.columns, &Column::rewritten)))
        return countAlteredSql(plan, rows);
    return statement.kind == WriteStatement::Insert ? countUninsertedSql(plan, rows) : QString();
}

QString countDueSql(const MergePlan& plan, const WriteStatement& statement)
{
    const SqlText sql(plan);
    return statement.kind == WriteStatement::Delete
               ? countRowsSql(plan.missing.name)
               : countRowsSql(sql.asSource(plan.changes.name), {sql.actionIn(statement.actions())});
}

QString countMovingSql(const MergePlan& plan, const RowChoice& rows)
{
    const SqlText sql(plan);
    QStringList tests;
    for (const PlannedColumn& planned : plan.columns) {
        if (plan.updates() && planned.update)
            tests << sql.dialect.types().movesInJoin(sql.source(planned.endName), endType(plan, planned));
    }
    const QString moves = anyGiven(tests);
    return moves.isEmpty() ? QString() : sql.countChanges(rows, RowAction::Update, moves);
}

QStringList allowIdentitySql(const MergePlan& plan, WriteStatement::Kind kind, bool allow)
{
    const bool mayWriteIt =
        kind == WriteStatement::Merge || kind == WriteStatement::Insert || kind == WriteStatement::Template;
    return mayWriteIt && !plan.identities.empty() ? plan.dialect->writes().allowIdentity(plan.table, allow)
                                                  : QStringList();
}

std::vector<Column> sequencesPassed(const MergePlan& plan, const RowActions& actions)
{
    std::vector<Column> columns;
    for (const PlannedColumn& planned : plan.columns) {
        const Column& column = planned.column;
        const bool inserted =
            plan.inserts() && planned.insert &&
            (actions.contains(RowAction::Insert) || (actions.contains(RowAction::Generate) && !column.identity));
        const bool updated = plan.updates() && planned.update && actions.contains(RowAction::Update);
        if ((column.identity || !column.sequence.isEmpty()) && (inserted || updated))
            columns.push_back(column);
    }
    return columns;
}

QStringList advanceSequencesSql(const MergePlan& plan, const RowActions& actions)
{
    return textsOf(sequencesPassed(plan, actions),
                   [&](const Column& column) { return plan.dialect->writes().advanceIdentity(plan.table, column); });
}

QString refusalOf(const MergePlan& plan, WriteStatement::Kind kind)
{
    const bool deletes = kind == WriteStatement::Delete && plan.marks.empty();
    const bool updates = kind == WriteStatement::Update || (kind == WriteStatement::Delete && !deletes);
    if (!(deletes && plan.table.refusesDeletes) && !(updates && plan.table.refusesUpdates))
        return {};
    return Tr::tr("%1 is published for replication and has no replica identity, so the server refuses to update or "
                  "delete its rows. Give it a primary key, or set its REPLICA IDENTITY.")
        .arg(plan.table.name.display());
}

QString terminated(const QString& statement)
{
    return statement.endsWith(u';') ? statement : statement + u';';
}

QString previewSql(const MergePlan& plan)
{
    const auto script = [](const QStringList& statements) { return textsOf(statements, terminated).join(u'\n'); };
    QStringList blocks{lockPreview(plan)};
    if (plan.deletes())
        blocks << "-- " + plan.missing.name + " holds the keys of the rows to remove.\n" +
                      terminated(writeSql(plan, {WriteStatement::Delete}));
    QString comment =
        "-- " + plan.changes.name + " holds the source rows that are new or differ, and passed every check.\n";
    for (const WriteStatement& write : writesOf(plan)) {
        if (write.kind == WriteStatement::Generate)
            comment += u"-- New rows that bring no number of their own get one from the server.\n"_s;
        blocks << script(allowIdentitySql(plan, write.kind, true));
        blocks << std::exchange(comment, {}) + terminated(writeSql(plan, write));
        blocks << script(allowIdentitySql(plan, write.kind, false) + advanceSequencesSql(plan, write.actions()));
    }
    return nonEmpty(blocks).join(u"\n\n");
}

} // namespace mergedesk

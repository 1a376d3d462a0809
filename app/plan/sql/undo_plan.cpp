#include "plan/sql/undo_plan.h"

#include "plan/bind/temp_tables.h"
#include "plan/sql/end_state.h"
#include "plan/sql/writes.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

bool isChanged(const MergePlan& plan, const QString& name)
{
    const PlannedColumn& planned = plan.column(name);
    return (plan.updates() && planned.update) || (planned.column.stamped && (plan.updates() || !plan.marks.empty())) ||
           std::ranges::find(plan.marks, name, &Assignment::column) != plan.marks.end();
}

/// Columns that tell the written rows apart, before the write and after it. With `mayChange`, an update may give them
/// values that are known beforehand.
QStringList undoKey(const MergePlan& plan, bool mayChange)
{
    const auto isTraceable = [&](const QString& name) {
        const PlannedColumn& planned = plan.column(name);
        const bool known = planned.update && !planned.update->readsClock && !planned.column.rewritten &&
                           std::ranges::count(plan.marks, name, &Assignment::column) == 0;
        return !planned.column.computed && (!isChanged(plan, name) || (mayChange && known && !plan.hasCopies()));
    };
    const auto serves = [&](const QStringList& names) {
        return !names.isEmpty() && std::ranges::all_of(names, [&](const QString& name) {
            return isTraceable(name) && (!plan.column(name).column.nullable || plan.table.primaryKey.contains(name));
        });
    };
    if (serves(plan.table.primaryKey) && !plan.table.hasHeirs)
        return plan.table.primaryKey;
    for (const Index& index : plan.table.indexes) {
        if (index.unique && index.isPlain() && serves(index.columns))
            return index.columns;
    }
    QStringList locator = plan.locatorNames();
    // Without a unique index, a changed key may be another row's too.
    const bool whole = std::ranges::none_of(
        locator, [&](const QString& name) { return plan.column(name).column.computed || isChanged(plan, name); });
    if (whole && plan.matchesByEquality() && !plan.hasCopies() && !plan.insertsNullKeys())
        return locator;
    return mayChange ? QStringList() : undoKey(plan, true);
}

/// The identity column, where new rows can be found only by their numbers in it.
const Column* numberedColumn(const MergePlan& plan, const QStringList& key)
{
    const auto identity = std::ranges::find_if(plan.table.columns, &Column::identity);
    const bool keyIsKnown = std::ranges::all_of(
        key, [&](const QString& name) { return plan.column(name).insert && knownOnInsert(plan.column(name)); });
    const bool needed = plan.inserts() && (plan.generates() || (!plan.findsInsertsByMatch() && !keyIsKnown));
    return needed && identity != plan.table.columns.end() ? &*identity : nullptr;
}

QString obstacleOf(const MergePlan& plan, const QStringList& key)
{
    const QString table = plan.table.name.display();
    if (!plan.templates.isEmpty())
        return Tr::tr("A custom template writes %1, so what it changes is not known.").arg(table);
    for (const Column& column : plan.table.columns) {
        if (column.masked && !column.computed)
            return Tr::tr("The column %1 of %2 is masked for this user, so its values cannot be saved.")
                .arg(column.name, table);
    }
    if (key.isEmpty())
        return Tr::tr("%1 has no primary or unique key that tells the changed rows apart.").arg(table);
    if ((plan.table.isView || plan.table.hasHeirs) && plan.removesRows())
        return Tr::tr("%1 shows rows of other tables, so a deleted row could not be put back whole.").arg(table);
    for (const ForeignKey& child : plan.table.referencedBy) {
        if (plan.inserts() && child.deleteActs && !child.readable && child.shownBy.isEmpty())
            return Tr::tr("Taking new rows out of %1 again may cascade to rows of %2 that cannot be counted.")
                .arg(table, child.child.display());
    }
    return {};
}

QStringList cautionsOf(const MergePlan& plan)
{
    const QString table = plan.table.name.display();
    QStringList cautions;
    if (plan.table.hasTriggers)
        cautions << Tr::tr("An undo does not reverse what the triggers of %1 did elsewhere, and fires them again.")
                        .arg(table);
    for (const ForeignKey& key : plan.table.referencedBy) {
        if (key.deleteActs && plan.removesRows() && plan.step.remove.cascade)
            cautions << Tr::tr("An undo does not bring back what deleting from %1 cascades to in %2.")
                            .arg(table, key.child.display());
        if (plan.inserts() && !key.shownBy.isEmpty())
            cautions << Tr::tr("Only a user with the privilege %1 can undo inserts into %2, since deleting them may "
                               "cascade to hidden tables.")
                            .arg(key.shownBy, table);
    }
    return cautions;
}

class UndoPlanner {
public:
    UndoPlanner(const MergePlan& plan, const UndoScope& scope, QStringList key, UndoPlan& undo)
        : m_sql(plan), m_plan(plan), m_scope(scope), m_key(std::move(key)), m_undo(undo)
    {
        std::ranges::copy_if(plan.table.columns, std::back_inserter(m_columns),
                             [](const Column& column) { return !column.computed; });
    }

    void planStep() const
    {
        Step& step = m_undo.step;
        const TableName& table = m_plan.table.name;
        step.target.table = {literalSetting(table.database), literalSetting(table.schema), literalSetting(table.name),
                             m_plan.table.only};
        step.target.allowNoRollback = m_plan.step.target.allowNoRollback;
        step.source.settings.separator = u","_s;
        step.source.settings.headerRow = 1;
        step.verbatim = true;
        step.identityInsert = true;
        step.operation = Operation{u"undo"_s, u"insert"_s, u"restore"_s, u"delete"_s, u"none"_s, true};
        m_undo.fields.resize(1 + 2 * m_columns.size());
        m_undo.fields[0].name = step.operation->field;
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const Column& column = m_columns[i];
            // The number keeps apart names that differ only in ways that a header does not keep.
            const QString field = QString::number(i + 1) + u' ' + column.name.simplified();
            m_undo.fields[1 + i].name = field;
            m_undo.fields[1 + m_columns.size() + i].name = "now " + field;
            ColumnMapping& entry = step.columns.emplace_back();
            entry.target = literalSetting(column.name);
            entry.source = literalSetting(field);
            entry.update = isChanged(m_plan, column.name);
            // A trigger may touch its column on every write, those of other steps too.
            if (!m_key.contains(column.name) && (entry.update || !column.rewritten))
                entry.expect = "now " + entry.source;
        }
        for (const QString& name : m_key) {
            const auto entry = std::ranges::find(step.columns, literalSetting(name), &ColumnMapping::target);
            step.key.push_back({.target = entry->target, .source = entry->update ? "now " + entry->source : QString()});
        }
    }

    void planUpdates() const
    {
        TempTable& before = m_undo.before;
        before.rowColumn = bookkeeping::row;
        before.rowsAreUnique = false;
        before.probed = m_sql.dialect.joins().probesSource(m_plan.joinKey());
        before.columns = {tempColumn(bookkeeping::row, ColumnType::of(Kind::Integer))};
        QStringList updated{m_sql.row()};
        QStringList marked = updated;
        QStringList listed = current(m_sql.row());
        std::vector<std::size_t> places = placesOfCurrent({}, true);
        QStringList same;
        const auto remember = [&](const Column& column, const QString& inUpdate) {
            const QString name = "old_" + QString::number(before.columns.size());
            before.columns.push_back(tempColumn(name, column.type, column.collation));
            marked << m_sql.target(column.name);
            updated << inUpdate;
            return name;
        };
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const Column& column = m_columns[i];
            if (!m_key.contains(column.name) && !isChanged(m_plan, column.name))
                continue;
            QString name = remember(column, m_sql.target(column.name));
            places[i] = listed.size();
            listed << m_sql.selectable(m_sql.source(name), column.type);
            if (!m_key.contains(column.name))
                continue;
            if (isChanged(m_plan, column.name))
                name = remember(column, m_sql.updateValue(m_plan.column(column.name)));
            before.joinColumns << name;
            same << m_sql.equals(column, m_sql.source(name), column.nullable);
        }
        nameTempTable(before, m_sql.dialect, "undo" + m_plan.suffix);
        if (records(WriteStatement::Update))
            m_undo.rememberSql << insertSql(m_sql.dialect, before, written(WriteStatement::Update, updated));
        if (m_scope.removals && !m_plan.marks.empty())
            m_undo.rememberSql << insertSql(m_sql.dialect, before, written(WriteStatement::Delete, marked));
        if (!m_undo.rememberSql.isEmpty())
            m_undo.updated = {selectSql(listed, m_sql.innerJoin(before.name, same)), places};
    }

    void planDeletes() const
    {
        if (!m_scope.removals || !m_plan.removesRows())
            return;
        std::vector<std::size_t> places = placesOfCurrent(namesOf(m_columns), false);
        for (std::size_t i = 0; i < m_columns.size(); ++i) { // The undo matches such a key by its present value.
            if (m_key.contains(m_columns[i].name) && isChanged(m_plan, m_columns[i].name))
                places[m_columns.size() + i] = places[i];
        }
        m_undo.deleted = {written(WriteStatement::Delete, current(m_sql.row())), places};
    }

    void planInserts() const
    {
        if (!m_scope.writes || !m_plan.inserts())
            return;
        const std::vector<std::size_t> places = placesOfCurrent(m_key, true);

        QStringList same = m_sql.match();
        if (!m_plan.findsInsertsByMatch()) {
            same.clear();
            for (const QString& name : m_key) {
                const PlannedColumn& planned = m_plan.column(name);
                if (planned.insert && knownOnInsert(planned))
                    same << m_sql.equals(planned.column, m_sql.source(planned.endName), planned.column.nullable);
            }
        }
        const bool findable = m_plan.findsInsertsByMatch() || same.size() == m_key.size();
        const QStringList isInsert = m_scope.rows.conditions(m_sql.row()) << m_sql.actionIn({RowAction::Insert});
        if (findable)
            m_undo.inserted = {selectSql(current(m_sql.row()), m_sql.innerJoin(m_plan.changes.name, same), isInsert),
                               places};

        const Column* numbered = numberedColumn(m_plan, m_key);
        if (numbered == nullptr) {
            if (!findable)
                m_undo.obstacle =
                    Tr::tr("The rows inserted into %1 could not be found again: the source does not give their key.")
                        .arg(m_plan.table.name.display());
            return;
        }
        m_undo.numbered =
            findable ? RowActions{RowAction::Generate} : RowActions{RowAction::Insert, RowAction::Generate};
        if (m_sql.dialect.writes().returnsInserts(m_plan.table) && (findable || !m_plan.usesMerge))
            planReturnedNumbers(*numbered, places);
        else
            planNumbersByRange(*numbered, places, findable ? same : QStringList());
    }

    void planAmbiguity() const
    {
        const bool nullable =
            std::ranges::any_of(m_key, [&](const QString& name) { return m_plan.column(name).column.nullable; });
        if (!records(WriteStatement::Delete) || (isUniqueIn(m_plan.table, m_key) && !nullable))
            return;
        const Write write = writeParts(m_plan, WriteStatement::Delete, m_scope.rows);
        const QString from = m_sql.innerJoin(write.source, write.match);
        if (!m_plan.marks.empty())
            m_undo.ambiguousSql = selectSql({m_sql.row()}, from) + " GROUP BY " + m_sql.row() + " HAVING COUNT(*) > 1";
        else if (!write.updateWhen.isEmpty())
            m_undo.ambiguousSql = selectSql({m_sql.row()}, from, {oneIf(allOf(write.updateWhen)) + " = 0"});
    }

    void planExactness() const
    {
        const QStringList tests = textsOf(m_plan.table.columns, [&](const Column& column) {
            return column.computed ? QString() : m_sql.dialect.types().unrestorable(m_sql.target(column.name), column);
        });
        const QString first = firstTrue(tests);
        for (const auto kind : {WriteStatement::Update, WriteStatement::Delete}) {
            if (!records(kind) || nonEmpty(tests).isEmpty())
                continue;
            const Write write = writeParts(m_plan, kind, m_scope.rows);
            m_undo.inexactSql << selectSql({first}, m_sql.innerJoin(write.source, write.match),
                                           write.updateWhen + QStringList{first + " IS NOT NULL"});
        }
    }

private:
    void planReturnedNumbers(const Column& id, const std::vector<std::size_t>& places) const
    {
        m_undo.returning = id.name;
        TempTable& numbers = m_undo.numbers;
        numbers = {.columns = {tempColumn(bookkeeping::row, id.type)}, .joinColumns = {bookkeeping::row}};
        nameTempTable(numbers, m_sql.dialect, "numbers" + m_plan.suffix);
        const QString from = m_sql.innerJoin(numbers.name, {m_sql.target(id.name) + " = " + m_sql.row()});
        m_undo.generated = [query = UndoQuery{selectSql(current(u"0"_s), from), places}](const QString& /*highest*/) {
            return query;
        };
    }

    /// `known` matches the target rows that can be found by their keys, or is empty.
    void planNumbersByRange(const Column& column, const std::vector<std::size_t>& places, QStringList known) const
    {
        const QString id = m_sql.target(column.name);
        const QStringList byKey = m_scope.rows.conditions(m_sql.row())
                                  << m_sql.actionIn({RowAction::Insert, RowAction::Update});
        const QString others =
            known.isEmpty() ? allOf({}) : "NOT " + existsSql(m_sql.asSource(m_plan.changes.name), known << byKey);
        m_undo.highestIdSql = selectSql({"MAX(" + id + u')'}, m_sql.targetTable());
        m_undo.generated = [places, select = selectSql(current(u"0"_s), m_sql.targetTable(), {others}),
                            id](const QString& highest) {
            return UndoQuery{highest.isEmpty() ? select : select + " AND " + id + " > " + highest, places};
        };
    }

    bool records(WriteStatement::Kind kind) const
    {
        return kind == WriteStatement::Update ? m_scope.writes && m_plan.updates()
                                              : m_scope.removals && m_plan.deletes();
    }

    /// UndoQuery::places for a query of current(). Its values fill the "before" fields of the columns in `asBefore`
    /// and, with `asNow`, all the "now" fields.
    std::vector<std::size_t> placesOfCurrent(const QStringList& asBefore, bool asNow) const
    {
        std::vector<std::size_t> places(2 * m_columns.size());
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            places[i] = asBefore.contains(m_columns[i].name) ? i + 1 : 0;
            places[m_columns.size() + i] = asNow ? i + 1 : 0;
        }
        return places;
    }

    /// A row's number, then the target row's values.
    QStringList current(const QString& row) const
    {
        QStringList values{row};
        for (const Column& column : m_columns)
            values << m_sql.selectable(m_sql.target(column.name), column.type);
        return values;
    }

    /// The target rows that the statement is about to write.
    QString written(WriteStatement::Kind kind, const QStringList& values) const
    {
        const Write write = writeParts(m_plan, kind, m_scope.rows);
        // A plain read may see an older snapshot than the write will.
        const QString from =
            m_sql.asSource(write.source) + " JOIN " + m_sql.targetByKey() + " ON " + allOf(write.match);
        return m_sql.lookUp(values, from, write.updateWhen, true);
    }

    SqlText m_sql;
    const MergePlan& m_plan;
    const UndoScope& m_scope;
    QStringList m_key;
    UndoPlan& m_undo;
    std::vector<Column> m_columns;
};

} // namespace

UndoPlan planUndo(const MergePlan& plan, const UndoScope& scope)
{
    const QStringList key = undoKey(plan, false);
    if (const QString obstacle = obstacleOf(plan, key); !obstacle.isEmpty())
        return {.obstacle = obstacle};
    UndoPlan undo;
    const UndoPlanner planner(plan, scope, key, undo);
    planner.planStep();
    planner.planUpdates();
    planner.planDeletes();
    planner.planInserts();
    planner.planAmbiguity();
    planner.planExactness();
    undo.cautions = cautionsOf(plan);
    return undo.obstacle.isEmpty() ? undo : UndoPlan{.obstacle = undo.obstacle};
}

} // namespace mergedesk

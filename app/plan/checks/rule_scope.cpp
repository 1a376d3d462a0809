#include "plan/checks/rule_scope.h"

#include <algorithm>

namespace mergedesk {

bool knownOnInsert(const PlannedColumn& planned)
{
    const Column& column = planned.column;
    if (!planned.insert)
        return !column.identity && !column.computed && !column.volatileDefault;
    return !planned.insert->drawsSequence && (planned.insert->absent.isEmpty() || !column.volatileDefault);
}

bool knownOnUpdate(const PlannedColumn& planned)
{
    return !planned.column.computed && !(planned.update && planned.update->drawsSequence);
}

RowActions actionsToCheck(const MergePlan& plan, const QStringList& columns)
{
    bool inserts = plan.inserts();
    bool generates = plan.generates();
    bool updates = plan.updates();
    bool anyUpdated = false;
    for (const QString& name : columns) {
        const PlannedColumn& planned = plan.column(name);
        if (planned.column.rewritten)
            return {};
        inserts = inserts && knownOnInsert(planned);
        generates = generates && inserts && !planned.column.identity;
        updates = updates && knownOnUpdate(planned);
        anyUpdated = anyUpdated || planned.update;
    }
    RowActions actions;
    if (inserts)
        actions << RowAction::Insert;
    if (generates)
        actions << RowAction::Generate;
    if (updates && anyUpdated)
        actions << RowAction::Update;
    return actions;
}

bool isUniqueIn(const Table& table, const QStringList& columns)
{
    return std::ranges::any_of(table.indexes, [&](const Index& index) {
        return index.unique && index.isPlain() &&
               std::ranges::all_of(index.columns, [&](const QString& name) { return columns.contains(name); });
    });
}

bool needsUniqueCheck(const MergePlan& plan, const Index& index)
{
    const bool coversKey = index.parts.isEmpty() && std::ranges::all_of(plan.match, [&](const MatchTerm& term) {
                               if (!term.equality)
                                   return false;
                               const PlannedColumn& planned = plan.columns[term.columns[0]];
                               const bool insertsKey =
                                   !plan.inserts() || (planned.insert && planned.insert->sql == term.operands[0].sql);
                               return insertsKey && !planned.update && index.columns.contains(planned.column.name);
                           });
    const bool implied =
        coversKey && index.where.isEmpty() && !plan.hasCopies() && !(index.nullsCollide && plan.insertsNullKeys());
    return index.unique && !implied && !actionsToCheck(plan, index.columns).isEmpty();
}

ColumnType endType(const MergePlan& plan, const PlannedColumn& planned)
{
    const ColumnType& type = planned.column.type;
    return planned.hasExpression() || type.kind == Kind::Other ? plan.dialect->types().looseType(type) : type;
}

} // namespace mergedesk

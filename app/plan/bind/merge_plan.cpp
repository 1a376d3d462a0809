#include "plan/bind/merge_plan.h"

#include <algorithm>
#include <functional>

namespace mergedesk {

bool MergePlan::setsAnyColumn() const
{
    return std::ranges::any_of(columns, [](const auto& each) { return each.update.has_value(); });
}

bool MergePlan::generates() const
{
    const auto isStaged = [this](std::size_t index) {
        const std::optional<Operand>& value = columns[index].insert;
        return value && value->staged >= 0;
    };
    return inserts() && !identities.empty() && std::ranges::all_of(identities, isStaged);
}

bool MergePlan::actionsMayFail() const
{
    return step.operation || std::ranges::any_of(columns, [](const auto& each) { return each.expected.has_value(); });
}

bool MergePlan::combinesRows() const
{
    const auto isPartial = [](const StagedField& field) { return !field.key && (field.mark > 0 || field.keepsOnNull); };
    return step.duplicates == Duplicates::Last && !step.verbatim && matchesByEquality() &&
           (step.operation || std::ranges::any_of(staged, isPartial));
}

QStringList MergePlan::locatorNames() const
{
    QStringList names;
    for (const std::size_t index : locator)
        names << table.columns[index].name;
    return names;
}

bool MergePlan::insertsKeyOf(const MatchTerm& term) const
{
    const std::optional<Operand>& inserted = columns[term.columns[0]].insert;
    return term.equality && inserted && inserted->sql == term.operands[0].sql;
}

bool MergePlan::findsInsertsByMatch() const
{
    return !insertsNullKeys() && std::ranges::all_of(match, std::bind_front(&MergePlan::insertsKeyOf, this));
}

bool MergePlan::locksTable() const
{
    return !step.commitsInBatches() &&
           (step.lock == LockScope::Table || !dialect->features().rowLocks || !table.transactional);
}

bool MergePlan::mayRepeatNewKeys() const
{
    // A unique index lets keys repeat only where they have a NULL, and a key that is nothing but NULL matches no row.
    const bool onlyWholeNulls =
        keyIsUnique && !keyIsNull.isEmpty() && std::ranges::count_if(match, &MatchTerm::nullSafe) == 1;
    return inserts() && !matchesOneRow && !onlyWholeNulls;
}

bool MergePlan::refersToItself() const
{
    return std::ranges::any_of(table.foreignKeys, [this](const ForeignKey& key) { return isSelf(key); });
}

JoinKey MergePlan::joinKey() const
{
    JoinKey key{.table = table, .unique = matchesOneRow};
    for (const std::size_t index : locator)
        key.columns.push_back(&table.columns[index]);
    for (const MatchTerm& term : match) {
        if (!term.equality)
            continue;
        const QString& name = table.columns[term.columns[0]].name;
        (term.operands[0].isConstant() ? key.constantColumns : key.equalColumns) << name;
        if (!term.nullSafe && key.nonNullColumn.isEmpty())
            key.nonNullColumn = name;
    }
    return key;
}

const PlannedColumn& MergePlan::column(const QString& name) const
{
    const Column* found = table.column(name);
    if (found == nullptr)
        throw Error(ErrorCode::UnknownColumn,
                    Tr::tr("The catalog names a column %1 that %2 does not have.").arg(name, table.name.display()));
    return columns[found - table.columns.data()];
}

std::vector<const TempTable*> MergePlan::tempTables() const
{
    std::vector<const TempTable*> tables{&stage, &changes, &rejected};
    if (!locksTable())
        tables.push_back(&stale);
    if (!expectedFields.empty())
        tables.push_back(&expected);
    if (changesAgain.name != changes.name)
        tables.push_back(&changesAgain);
    if (deletes())
        tables.push_back(&missing);
    if (step.remove.enabled)
        tables.push_back(&candidates);
    if (deletes() && missingAgain.name != missing.name)
        tables.push_back(&missingAgain);
    return tables;
}

} // namespace mergedesk

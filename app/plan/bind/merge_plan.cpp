#include "plan/bind/merge_plan.h"

#include <algorithm>

namespace mergedesk {

bool MergePlan::inserts() const
{
    return step.insert.enabled;
}

bool MergePlan::updates() const
{
    return step.update.enabled &&
           std::ranges::any_of(columns, [](const auto& each) { return each.update.has_value(); });
}

bool MergePlan::generates() const
{
    if (!inserts() || identity < 0)
        return false;
    const std::optional<Operand>& value = columns[identity].insert;
    return value && value->staged >= 0;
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

bool MergePlan::matchesByEquality() const
{
    return std::ranges::all_of(match, &MatchTerm::equality);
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

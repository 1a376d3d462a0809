#include "diff/merge.h"

#include "plan/sql/classification.h"

#include <algorithm>

namespace mergedesk {

void Merge::prepare() const
{
    for (const std::size_t index : shownColumns(plan)) {
        const PlannedColumn& planned = plan.columns[index];
        int field = -1;
        for (const std::optional<Operand>& operand : {planned.insert, planned.update, planned.key}) {
            if (operand && operand->staged >= 0)
                field = plan.staged[operand->staged].conversion.field;
        }
        const bool key = std::ranges::find(plan.locator, index) != plan.locator.end();
        results.addColumn({planned.column.name, planned.column.type, field, key, plan.updates() && planned.update});
    }
    session.create(plan.tempTables());
    if (plan.locksTable() || plan.mayRepeatNewKeys())
        session.requireGapLocks();
    if (plan.dialect->features().mayKeepWrites && session.access() == Access::Write &&
        (plan.table.hasTriggers || plan.table.isView || !plan.templates.isEmpty()))
        session.awaitAnswers();
}

} // namespace mergedesk

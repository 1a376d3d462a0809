#include "run/masks.h"

#include "plan/bind/notices.h"
#include "plan/sql/classification.h"

namespace mergedesk {
namespace {

void refuseMasked(const Table& table, const std::function<bool(const Column&)>& isRead)
{
    QStringList names;
    for (const Column& column : table.columns) {
        if (column.masked && isRead(column))
            names << column.name;
    }
    if (!names.isEmpty())
        throw InvalidError(ErrorCode::PermissionDenied,
                           Tr::tr("The step reads columns of %1 that are masked for this user: %2. Ask for the UNMASK "
                                  "permission, or exclude them.")
                               .arg(table.name.display(), names.join(u", ")));
}

} // namespace

void requireUnmasked(const Table& table, const QStringList& columns)
{
    refuseMasked(table, [&](const Column& column) { return columns.contains(column.name, Qt::CaseInsensitive); });
}

void requireUnmasked(const StepSource& source, const Step& step, const QStringList& fields)
{
    if (const Table* table = source.table())
        requireUnmasked(*table, fields + lookupFields(step, &Lookup::on));
}

void requireUnmasked(const StepSource& source, const MergePlan& plan)
{
    requireUnmasked(source, plan.step, usedFields(plan));
    refuseMasked(plan.table, [&](const Column& column) {
        // The server masks every selected or stored expression that names the column.
        QStringList expressions{classifySql(plan, {}, false)};
        for (const PlannedColumn& planned : plan.columns)
            expressions << (planned.update ? planned.update->sql : QString());
        for (const Assignment& mark : plan.marks)
            expressions << mark.value;
        return expressions.join(u' ').contains(SqlText(plan).target(column.name)) ||
               (plan.deletes() && !plan.column(column.name).missingName.isEmpty());
    });
}

} // namespace mergedesk

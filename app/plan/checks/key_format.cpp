#include "plan/checks/key_format.h"

#include "plan/sql/sql_text.h"

namespace mergedesk {

namespace {

/// A predicate: the source, whose keys are copied as they are stored, has the target row's only in another format.
QString isInAnotherFormat(const SqlText& sql, const PlannedColumn& planned)
{
    const QString target = sql.target(planned.column.name);
    const QString& source = planned.key->sql;
    const auto meant = [&](const QString& value) {
        return sql.dialect.comparison().meaning(value, planned.column.type);
    };
    const auto staged = [&](const QString& value) {
        return u'(' + selectSql({value}, sql.asSource(sql.plan.stage.name), {source + " IS NOT NULL"}) + u')';
    };
    return meant(target).isEmpty()
               ? QString()
               : target + " NOT IN " + staged(source) + " AND " + meant(target) + " IN " + staged(meant(source));
}

} // namespace

std::vector<KeyFormatCheck> keyFormatChecks(const MergePlan& plan)
{
    const SqlText sql(plan);
    std::vector<KeyFormatCheck> checks;
    for (const PlannedColumn& planned : plan.columns) {
        // An undo's keys and an expression's values are not in the canonical format, so the check does not apply.
        if (!planned.key || planned.key->expression || plan.step.verbatim)
            continue;
        const QString& name = planned.column.name;
        const bool copied = planned.key->staged >= 0 && plan.staged[planned.key->staged].column.verbatim;
        const QString test = copied ? isInAnotherFormat(sql, planned)
                                    : sql.dialect.comparison().unmatchable(sql.target(name), planned.column.type);
        if (test.isEmpty())
            continue;
        const auto first = [&](const QString& value) {
            return sql.dialect.queries().firstRows(selectSql({value}, sql.targetTable(), {test}), 1);
        };
        checks.push_back({name, first(u"1"_s), first(sql.target(name)),
                          Tr::tr("The key column %1 of %2 holds values in another format than MergeDesk writes, and no "
                                 "source row would match them.")
                              .arg(name, plan.table.name.display())});
    }
    return checks;
}

} // namespace mergedesk

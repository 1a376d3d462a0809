#include "plan/checks.h"
#include "plan/rivals_sql.h"

#include <numeric>

namespace mergedesk {
namespace {

/// A check of the staging table, whose query has the key's values from the column `first` on.
RowCheck keyCheck(const MergePlan& plan, std::size_t first, const Diagnostic& violation,
                  std::function<QString(const RowChoice&)> sql)
{
    Rule rule{violation, {}};
    rule.violation.columns = keyLabels(plan);
    rule.values.resize(rule.violation.columns.size());
    std::iota(rule.values.begin(), rule.values.end(), first);
    return {std::move(sql), {rule}, &plan.stage};
}

RowCheck liveRowsWhere(const MergePlan& plan, const QString& from, const QString& test, const Diagnostic& violation)
{
    return keyCheck(plan, 2, violation, [&plan, from, test](const RowChoice& rows) {
        const SqlText sql(plan);
        return selectSql(QStringList{sql.row(), u"0"_s} + keyValuesSql(plan), from,
                         rows.conditions(sql.row()) << sql.isLive() << test);
    });
}

RowCheck nullKeyCheck(const MergePlan& plan)
{
    RowCheck check = liveRowsWhere(plan, SqlText(plan).asSource(plan.stage.name), plan.keyIsNull,
                                   {ErrorCode::NullKey, Tr::tr("identifies no row"), {}, Remedy::NullKey});
    for (const MatchTerm& term : plan.match) {
        if (term.nullSafe && term.operands[0].staged >= 0)
            check.nullsIn = {std::size_t(term.operands[0].staged)};
    }
    return check;
}

} // namespace

std::vector<RowCheck> sourceKeyChecks(const MergePlan& plan)
{
    std::vector<RowCheck> checks;
    if (plan.step.nullKey == NullKey::Fail && !plan.keyIsNull.isEmpty())
        checks.push_back(nullKeyCheck(plan));
    if (plan.step.duplicates != Duplicates::Fail && !falseDuplicatesSql(plan, {}).isEmpty())
        checks.push_back(keyCheck(
            plan, 3,
            {ErrorCode::KeyCollation, Tr::tr("differs from another source row's key by more than case, accents and "
                                             "padding, but the column's collation calls them equal")},
            [&plan](const RowChoice& rows) { return falseDuplicatesSql(plan, rows); }));
    return checks;
}

std::vector<RowCheck> targetKeyChecks(const MergePlan& plan)
{
    const SqlText sql(plan);
    if (sql.isAnotherKey().isEmpty())
        return {};
    return {liveRowsWhere(plan, sql.innerJoin(plan.stage.name), sql.isAnotherKey(),
                          {ErrorCode::KeyCollation,
                           Tr::tr("differs from a key of the table by more than case, accents and padding, but the "
                                  "column's collation calls them equal")})};
}

} // namespace mergedesk

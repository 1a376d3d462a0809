#include "plan/checks.h"
#include "plan/rivals_sql.h"

#include <numeric>

namespace mergedesk {
namespace {

/// A check of the staging table, whose query has the key's values from the column `first` on.
RowCheck keyCheck(const MergePlan& plan, std::size_t first, const QString& complaint,
                  std::function<QString(const RowChoice&)> sql)
{
    Rule rule{keyLabels(plan), {}, complaint};
    rule.values.resize(rule.columns.size());
    std::iota(rule.values.begin(), rule.values.end(), first);
    return {std::move(sql), {rule}, &plan.stage};
}

RowCheck liveRowsWhere(const MergePlan& plan, const QString& from, const QString& test, const QString& complaint)
{
    return keyCheck(plan, 2, complaint, [&plan, from, test](const RowChoice& rows) {
        const SqlText sql(plan);
        return selectSql(QStringList{sql.row(), u"0"_s} + keyValuesSql(plan), from,
                         rows.conditions(sql.row()) << sql.isLive() << test);
    });
}

RowCheck nullKeyCheck(const MergePlan& plan)
{
    RowCheck check = liveRowsWhere(plan, SqlText(plan).asSource(plan.stage.name), plan.keyIsNull,
                                   Tr::tr("identifies no row. To accept a NULL key, set \"nullKey\" to \"insert\" or "
                                          "\"match\""));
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
        checks.push_back(keyCheck(plan, 3,
                                  Tr::tr("differs from another source row's key by more than case, accents and "
                                         "padding, but the column's collation calls them equal"),
                                  [&plan](const RowChoice& rows) { return falseDuplicatesSql(plan, rows); }));
    return checks;
}

std::vector<RowCheck> targetKeyChecks(const MergePlan& plan)
{
    const SqlText sql(plan);
    if (sql.isAnotherKey().isEmpty())
        return {};
    return {liveRowsWhere(plan, sql.innerJoin(plan.stage.name), sql.isAnotherKey(),
                          Tr::tr("differs from a key of the table by more than case, accents and padding, but the "
                                 "column's collation calls them equal"))};
}

} // namespace mergedesk

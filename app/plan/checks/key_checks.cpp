#include "plan/checks/checks.h"
#include "plan/sql/classification.h"
#include "plan/sql/duplicates.h"

#include <numeric>

namespace mergedesk {
namespace {

/// A check of the staging table, whose query has the key's values from the column `first` on.
RowCheck keyCheck(const MergePlan& plan, std::size_t first, const Diagnostic& violation, RowSql sql)
{
    Rule rule{violation, {}};
    rule.violation.columns = keyLabels(plan);
    rule.values.resize(rule.violation.columns.size());
    std::iota(rule.values.begin(), rule.values.end(), first);
    return {.sql = std::move(sql), .rules = {rule}, .table = &plan.stage, .leastWidth = first};
}

/// The rows of `from` that pass the tests break the rule.
RowCheck rowsWhere(const MergePlan& plan, const QString& from, const QStringList& tests, const Diagnostic& violation)
{
    return keyCheck(plan, 2, violation, [&plan, from, tests](const RowChoice& rows) {
        const SqlText sql(plan);
        return selectSql(QStringList{sql.row(), u"0"_s} + keyValuesSql(plan), from, rows.conditions(sql.row()) + tests);
    });
}

RowCheck nullKeyCheck(const MergePlan& plan)
{
    const SqlText sql(plan);
    RowCheck check = rowsWhere(plan, sql.asSource(plan.stage.name), {sql.isLive(), plan.keyIsNull},
                               {ErrorCode::NullKey, Tr::tr("identifies no row"), {}, Remedy::NullKey});
    for (const MatchTerm& term : plan.match) {
        if (term.nullSafe && term.operands[0].staged >= 0)
            check.nullsIn = {std::size_t(term.operands[0].staged)};
    }
    return check;
}

/// `phrase` has a place for the other row.
RowCheck duplicateCheck(const MergePlan& plan, const QString& select, const QString& phrase)
{
    const Diagnostic violation{ErrorCode::DuplicateKey, phrase.arg(Tr::tr("another source row"))};
    RowCheck check = keyCheck(plan, DuplicateKey, violation, [select](const RowChoice& /*rows*/) { return select; });
    Rule tie = check.rules[0];
    tie.violation.text = Tr::tr("is a duplicate key, and none of its rows is first in the order");
    tie.violation.remedy = Remedy::OrderBy;
    Rule& rule = check.rules[0];
    rule.skips = plan.step.duplicates != Duplicates::Fail;
    rule.detail = [general = rule.violation, phrase](const Batch& found, std::size_t at) {
        const bool isLowest = found.integerAt(at, DuplicateRow) == found.integerAt(at, DuplicateLowest);
        const std::int64_t other = found.integerAt(at, isLowest ? DuplicateHighest : DuplicateLowest);
        return general.withText(phrase.arg(Tr::tr("source row %1").arg(other)));
    };
    if (duplicatesMayTie(plan))
        check.rules.push_back(tie);
    return check;
}

/// Names the columns that do not hold what was expected.
RowCheck conflictCheck(const MergePlan& plan, const QStringList& columns)
{
    const Diagnostic violation{ErrorCode::Conflict,
                               Tr::tr("is in conflict: its target row no longer holds the values that were expected")};
    RowCheck check = keyCheck(plan, 2 + columns.size(), violation,
                              [&plan](const RowChoice& rows) { return listConflictsSql(plan, rows); });
    check.table = &plan.changes;
    check.rules[0].detail = [columns, violation](const Batch& found, std::size_t at) {
        QStringList changed;
        for (qsizetype i = 0; i < columns.size(); ++i) {
            if (found.integerAt(at, 2 + i) != 0)
                changed << columns[i];
        }
        const QString text = Tr::tr(
            "is in conflict: its target row has changed in %1, and no longer holds the values that were expected");
        return changed.isEmpty() ? violation : Diagnostic{ErrorCode::Conflict, text.arg(changed.join(u", ")), changed};
    };
    return check;
}

} // namespace

QString isKeyInOtherFormat(const MergePlan& plan, const PlannedColumn& planned)
{
    // An undo's keys and an expression's values are not in the canonical format, so the check does not apply.
    if (!planned.key || planned.key->expression || plan.step.verbatim)
        return {};
    const SqlText sql(plan);
    const QString target = sql.target(planned.column.name);
    if (planned.key->staged < 0 || !plan.staged[planned.key->staged].column.verbatim)
        return sql.dialect.comparison().unmatchable(target, planned.column.type);

    // The source's keys are copied as they are stored, so look for one that means the same in another format.
    const QString& source = planned.key->sql;
    const auto meant = [&](const QString& value) {
        return sql.dialect.comparison().meaning(value, planned.column.type);
    };
    const auto staged = [&](const QString& value) {
        return u'(' + selectSql({value}, sql.asSource(plan.stage.name), {source + " IS NOT NULL"}) + u')';
    };
    if (meant(target).isEmpty())
        return {};
    return target + " NOT IN " + staged(source) + " AND " + meant(target) + " IN " + staged(meant(source));
}

RowCheck duplicateKeyCheck(const MergePlan& plan)
{
    RowCheck check = duplicateCheck(plan, duplicatesSql(plan), Tr::tr("is a duplicate key: %1 has it too"));
    check.suspects = [&plan](const RowChoice& /*rows*/) { return anyDuplicateSql(plan); }; // It needs no sort.
    return check;
}

RowCheck sharedTargetCheck(const MergePlan& plan)
{
    RowCheck check = duplicateCheck(plan, overlapsSql(plan), Tr::tr("is a duplicate: %1 matches the same target row"));
    check.readsRejected = true;
    return check;
}

RowCheck multipleMatchCheck(const MergePlan& plan)
{
    const Diagnostic violation{
        ErrorCode::MultipleMatches, Tr::tr("matches several rows of the table"), {}, Remedy::MultipleMatches};
    RowCheck check =
        keyCheck(plan, 3, violation, [&plan](const RowChoice& /*rows*/) { return multipleMatchesSql(plan); });
    check.rules[0].detail = [general = check.rules[0].violation](const Batch& found, std::size_t at) {
        return general.withText(Tr::tr("matches %1 rows of the table").arg(found.integerAt(at, 2)));
    };
    return check;
}

std::vector<std::pair<RowActions, RowCheck>> actionChecks(const MergePlan& plan)
{
    std::vector<std::pair<RowActions, RowCheck>> checks;
    const auto add = [&](RowAction action, const Diagnostic& violation) {
        const SqlText sql(plan);
        RowCheck check = rowsWhere(plan, sql.asSource(plan.changes.name), {sql.actionIn({action})}, violation);
        check.table = &plan.changes;
        checks.emplace_back(RowActions{action}, check);
    };
    QStringList expected;
    for (const PlannedColumn& planned : plan.columns) {
        if (planned.expected)
            expected << planned.column.name;
    }
    if (!expected.isEmpty()) {
        checks.emplace_back(RowActions{RowAction::Conflict}, conflictCheck(plan, expected));
        // A comparison takes no lock, so the target row may have gone since.
        add(RowAction::Conflict, Diagnostic(checks.back().second.rules[0].violation));
    }
    if (plan.step.operation)
        add(RowAction::Exists, {ErrorCode::RowExists, Tr::tr("is flagged as new, but the table has its key already")});
    if (plan.step.operation && plan.step.operation->lookup)
        add(RowAction::Absent, {ErrorCode::RowNotFound,
                                Tr::tr("is flagged as changed or deleted, but the table has no row with its key")});
    return checks;
}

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
    return {rowsWhere(plan, sql.innerJoin(plan.stage.name), {sql.isLive(), sql.isAnotherKey()},
                      {ErrorCode::KeyCollation,
                       Tr::tr("differs from a key of the table by more than case, accents and padding, but the "
                              "column's collation calls them equal")})};
}

} // namespace mergedesk

#include "plan/sql/end_state.h"

#include <utility>

namespace mergedesk {
namespace {

/// Many rules judged in one pass.
struct RuleList {
    QStringList columns;
    QStringList tests;
    std::vector<Rule> rules;
    std::optional<std::vector<std::size_t>> nullsIn{std::in_place};

    /// `nullIn` is the staged field whose NULL is the only way to break the rule, or -1.
    void add(const QString& test, const QStringList& about, ErrorCode code, const QString& complaint, int nullIn = -1)
    {
        if (nullIn < 0)
            nullsIn.reset();
        if (nullsIn)
            nullsIn->push_back(nullIn);
        columns += about;
        columns.removeDuplicates();
        tests << test;
        rules.push_back(ruleOn({code, complaint, about}, columns));
    }

    /// For RowCheck::brokenRules. No test may raise an error for a row that breaks another.
    QStringList allBroken() const
    {
        QStringList sums;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            const std::size_t bit = i % RowCheck::rulesPerColumn;
            const QString term = either(tests[qsizetype(i)], QString::number(1 << bit), u"0"_s);
            if (bit == 0)
                sums << term;
            else
                sums.back() += " + " + term;
        }
        return sums;
    }
};

/// A predicate: writing the operand leaves NULL. Where it is absent, `absentIsNull` says what is left.
QString writesNull(const SqlText& sql, const PlannedColumn& planned, const Operand& operand, bool absentIsNull)
{
    if (operand.neverNull || operand.drawsSequence)
        return {};
    if (operand.expression && !operand.absent.isEmpty() && planned.column.volatileDefault)
        return {};
    if (operand.expression)
        return sql.source(planned.endName) + " IS NULL";
    const QString isNull = operand.sql + " IS NULL";
    return operand.absent.isEmpty() || absentIsNull ? isNull : isNull + " AND NOT (" + operand.absent + u')';
}

bool needsValue(const Column& column)
{
    return !column.nullable && !column.rewritten && !column.computed && !column.identity;
}

bool staysUnfilled(const PlannedColumn& planned)
{
    const Column& column = planned.column;
    return needsValue(column) && !planned.insert && column.defaultSql.isEmpty() && !column.volatileDefault;
}

/// One statement inserts all rows, so it needs SQL for the default of those that lack a value.
void addDefaultRule(const SqlText& sql, const PlannedColumn& planned, RuleList& list)
{
    const Column& column = planned.column;
    if (sql.plan.inserts() && planned.insert && !planned.insert->absent.isEmpty() && column.volatileDefault &&
        column.defaultSql.isEmpty() && !column.identity)
        list.add(sql.actionIn({RowAction::Insert, RowAction::Generate}) + " AND " + planned.insert->absent,
                 {column.name}, ErrorCode::MissingValue,
                 Tr::tr("stands for the column's default, which the catalog does not show in a usable form. Give a "
                        "value, or exclude the column from inserts"));
}

void addNullRules(const SqlText& sql, const PlannedColumn& planned, RuleList& list)
{
    const Column& column = planned.column;
    if (!needsValue(column))
        return;
    const auto addWrite = [&](const Operand& operand, const RowActions& actions, bool absentIsNull) {
        if (const QString test = writesNull(sql, planned, operand, absentIsNull); !test.isEmpty())
            list.add(sql.actionIn(actions) + " AND " + test, {column.name}, ErrorCode::NotNull,
                     Tr::tr("is not allowed: the column is NOT NULL"), operand.staged);
    };
    const RowActions inserts{RowAction::Insert, RowAction::Generate};
    if (sql.plan.inserts() && planned.insert)
        addWrite(*planned.insert, inserts, column.defaultSql.isEmpty());
    if (sql.plan.inserts() && staysUnfilled(planned))
        list.add(sql.actionIn(inserts), {column.name}, ErrorCode::NotNull,
                 Tr::tr("is not allowed: the column is NOT NULL, and nothing fills it in a new row"));
    if (sql.plan.updates() && planned.update)
        addWrite(*planned.update, {RowAction::Update}, false);
}

/// Converters have checked that fields and constants fit, except in types that only the server reads.
void addFitRule(const SqlText& sql, const PlannedColumn& planned, RuleList& list)
{
    const ColumnType& type = planned.column.type;
    const auto needsCheck = [&](const std::optional<Operand>& operand) {
        return operand && (operand->expression || type.kind == Kind::Other) && !(operand->readsClock && type.isTime());
    };
    RowActions actions;
    if (needsCheck(planned.insert))
        actions << RowAction::Insert << RowAction::Generate;
    if (needsCheck(planned.update))
        actions << RowAction::Update;
    const QString misfit =
        actions.isEmpty() ? QString() : sql.dialect.types().misfit(sql.source(planned.endName), type);
    if (!misfit.isEmpty())
        list.add(sql.actionIn(actions) + " AND (" + misfit + u')', {planned.column.name}, ErrorCode::PrecisionLoss,
                 Tr::tr("would not be stored exactly in %1").arg(sql.dialect.types().typeName(type)));
}

void addIdentityRules(const SqlText& sql, RuleList& list)
{
    const MergePlan& plan = sql.plan;
    const auto inserted = std::ranges::count_if(plan.columns, [](const auto& each) { return each.insert.has_value(); });
    for (const std::size_t index : plan.identities) {
        const PlannedColumn& planned = plan.columns[index];
        if (plan.generates() && std::cmp_equal(inserted, plan.identities.size()))
            list.add(sql.actionIn({RowAction::Generate}), {planned.column.name}, ErrorCode::MissingValue,
                     Tr::tr("leaves nothing to insert"));
        // One statement cannot leave an identity to the server in some of its rows only.
        if (plan.identities.size() > 1 && planned.insert && planned.insert->staged >= 0)
            list.add(sql.actionIn({RowAction::Insert}) + " AND " + planned.insert->sql + " IS NULL",
                     {planned.column.name}, ErrorCode::NotNull, Tr::tr("is not allowed: the column is NOT NULL"));
    }
}

RowCheck columnCheck(const MergePlan& plan)
{
    const SqlText sql(plan);
    RuleList list;
    for (const PlannedColumn& planned : plan.columns) {
        addDefaultRule(sql, planned, list);
        addNullRules(sql, planned, list);
        addFitRule(sql, planned, list);
    }
    addIdentityRules(sql, list);
    const auto render = [&plan, list](const RowChoice& rows) {
        const SqlText sql(plan);
        QStringList values{sql.row(), firstTrue(list.tests)};
        for (const QString& name : list.columns) {
            const PlannedColumn& planned = plan.column(name);
            values << (planned.endName.isEmpty()
                           ? sql.dialect.types().literal(std::nullopt, ColumnType::of(Kind::Integer))
                           : sql.selectable(sql.source(planned.endName), endType(plan, planned)));
        }
        return selectSql(values + list.allBroken(), sql.asSource(plan.changes.name),
                         rows.conditions(sql.row()) << firstTrue(list.tests) + " IS NOT NULL");
    };
    return {.sql = render,
            .rules = list.rules,
            .table = &plan.changes,
            .nullsIn = list.nullsIn,
            .brokenRules = 2 + std::size_t(list.columns.size())};
}

RowCheck constraintCheck(const MergePlan& plan)
{
    const SqlText sql(plan);
    const QString alias = sql.dialect.quote(plan.table.name.name);
    RuleList list;
    for (const Check& check : plan.table.checks) {
        const RowActions actions = actionsToCheck(plan, check.columns);
        if (actions.isEmpty())
            continue;
        const QString rule = check.sql.simplified();
        list.add(sql.actionIn(actions, alias) + " AND NOT (" + check.sql + u')', check.columns,
                 ErrorCode::CheckViolation,
                 check.name.isEmpty() ? Tr::tr("breaks the check %1").arg(rule)
                                      : Tr::tr("breaks the check %1: %2").arg(check.name, rule));
    }
    const auto render = [&plan, list, alias](const RowChoice& rows) {
        return selectSql(checkResult(plan, alias, firstTrue(list.tests), list.columns),
                         endStateTable(plan, list.columns, insertsAndUpdates, rows),
                         {firstTrue(list.tests) + " IS NOT NULL"});
    };
    return {render, list.rules, &plan.changes};
}

} // namespace

bool failsEveryInsert(const MergePlan& plan)
{
    return std::ranges::any_of(plan.columns, staysUnfilled);
}

std::vector<RowCheck> valueChecks(const MergePlan& plan)
{
    std::vector<RowCheck> checks{columnCheck(plan), constraintCheck(plan)};
    std::erase_if(checks, [](const RowCheck& check) { return check.rules.empty(); });
    return checks;
}

} // namespace mergedesk

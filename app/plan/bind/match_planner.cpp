#include "plan/bind/match_planner.h"

#include "plan/bind/mapping.h"
#include "plan/sql/sql_text.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Where a key part's value comes from: its own field, else the mapping, else the field of its name.
ColumnMapping keySource(const MergePlan& plan, const Column& column, const QString& field)
{
    const QString exact = field.isEmpty() ? field : plan.fields[requireField(plan.fields, field)].name;
    for (const ColumnMapping& entry : plan.mapping) {
        if (entry.target == column.name && givesValue(entry) && (exact.isEmpty() || entry.source == exact))
            return entry;
    }
    const int namesake = findName(namesOf(plan.fields), column.name);
    if (exact.isEmpty() && namesake < 0)
        throw InvalidError(ErrorCode::NoKey, Tr::tr("The key column %1 has no source.").arg(quotedValue(column.name)),
                           Remedy::KeySource);
    ColumnMapping entry;
    entry.target = column.name;
    entry.source = exact.isEmpty() ? plan.fields[namesake].name : exact;
    return entry;
}

Operand keyOperand(MergePlan& plan, Operands& operands, const ColumnMapping& entry, const Column& column)
{
    Operand operand = operands.of(entry, column);
    if (operand.readsTarget || operand.drawsSequence)
        throw InvalidError(
            Tr::tr("The key column %1 must come from the source row alone.").arg(quotedValue(column.name)));
    operand.absent.clear();
    for (const int field : operand.reads)
        plan.staged[field].key = true;
    if (operand.staged >= 0)
        plan.staged[operand.staged].key = true;
    else if (operand.expression)
        operand.sql = plan.dialect->comparison().collated(operand.sql, column);
    return operand;
}

MatchTerm equalityTerm(MergePlan& plan, Operands& operands, const KeyPart& part, std::size_t index)
{
    const Column& column = plan.table.columns[index];
    const ColumnMapping entry = keySource(plan, column, part.source);
    // A row inserted without its key would be inserted again by every run.
    if (!column.computed && std::ranges::none_of(plan.mapping, [&](const ColumnMapping& listed) {
            return listed.target == column.name && givesValue(listed);
        }))
        plan.mapping.push_back(entry);

    const Operand operand = keyOperand(plan, operands, entry, column);
    const bool nullSafe = column.nullable && !column.identity && !operand.neverNull;
    if (operand.staged >= 0) {
        plan.staged[operand.staged].generated = column.identity;
        plan.staged[operand.staged].required = !column.nullable && !column.identity && !column.rewritten;
    }
    plan.columns[index].key = operand;
    return {SqlText(plan).equals(column, operand.sql, nullSafe), {index}, {operand}, true, nullSafe};
}

MatchTerm comparisonTerm(MergePlan& plan, Operands& operands, const KeyPart& part, std::size_t index)
{
    // A bound or a pattern need not be a value that the column could hold.
    Column column = plan.table.columns[index];
    if (part.op == Comparator::Like && column.type.kind != Kind::Text && column.type.kind != Kind::Any)
        throw InvalidError(
            Tr::tr("LIKE needs a text column, and %1 is %2.").arg(quotedValue(column.name), column.type.sql));
    if (part.op == Comparator::Like)
        column.type = ColumnType::of(Kind::Text);
    else if (column.type.isNumber() || (column.type.kind == Kind::Text && column.type.labels.isEmpty()))
        column.type = plan.dialect->types().looseType(column.type);
    if (part.op == Comparator::Between && part.source2.isEmpty())
        throw InvalidError(Tr::tr("BETWEEN on %1 needs its upper bound in source2.").arg(quotedValue(column.name)));

    MatchTerm term{SqlText(plan).target(column.name) + u' ' + comparatorText(part.op), {index}, {}};
    const int count = part.op == Comparator::Between ? 2 : int(part.op < Comparator::Between);
    for (int i = 0; i < count; ++i) {
        term.operands.push_back(
            keyOperand(plan, operands, keySource(plan, column, i == 0 ? part.source : part.source2), column));
        term.sql += (i == 0 ? " " : " AND ") + term.operands.back().sql;
    }
    return term;
}

MatchTerm freeTerm(MergePlan& plan, Operands& operands, const UserSql& sql)
{
    MatchTerm term{operands.render(sql), {}, {}};
    for (const UserSql::Reference& reference : sql.references()) {
        if (reference.target) {
            term.columns.push_back(requireColumn(plan.table, reference.name));
        } else {
            term.operands.push_back(operands.named(reference.name, sql.usageOf(reference)));
            plan.staged[term.operands.back().staged].key = true;
        }
    }
    if (term.columns.empty())
        throw InvalidError(
            Tr::tr("This part of the condition names no column of %1: %2").arg(plan.table.name.display(), sql.text()));
    return term;
}

Condition conditionOf(const MergePlan& plan, const Operands& operands)
{
    const Step& step = plan.step;
    if (!step.condition.isEmpty() && !step.key.empty())
        throw InvalidError(Tr::tr("Give either a key or a condition, not both."));
    if (!step.condition.isEmpty())
        return parseCondition(operands.parse(step.condition), plan.table);
    Condition condition{step.key, {}};
    for (const QString& name : step.key.empty() ? plan.table.primaryKey : QStringList())
        condition.parts.push_back({name, Comparator::Equal, {}, {}});
    if (condition.parts.empty())
        throw InvalidError(ErrorCode::NoKey, Tr::tr("The table %1 has no primary key.").arg(plan.table.name.display()),
                           Remedy::Key);
    return condition;
}

/// Whether a unique index lets a source row match one target row at most; with `ofNulls`, even if its key has a NULL.
bool rulesOutSecondMatch(const MergePlan& plan, bool ofNulls)
{
    const auto rulesOut = [&](const Index& index) {
        const auto isMatched = [&](const QString& name) {
            return std::ranges::any_of(plan.match, [&](const MatchTerm& term) {
                return term.equality && plan.table.columns[term.columns[0]].name == name &&
                       (!ofNulls || !term.nullSafe || index.nullsCollide);
            });
        };
        return index.unique && index.isPlain() && std::ranges::all_of(index.columns, isMatched);
    };
    return !plan.dialect->features().ignoresKeys && std::ranges::any_of(plan.table.indexes, rulesOut);
}

/// Keeps a source row whose whole key is NULL from matching. The key's constants say nothing of the row.
void planNullKey(MergePlan& plan)
{
    if (plan.step.nullKey == NullKey::Match || plan.step.verbatim)
        return;
    QStringList nulls;
    MatchTerm* last = nullptr;
    for (MatchTerm& term : plan.match) {
        if (!term.equality || !term.operands[0].readsSource())
            continue;
        if (!term.nullSafe)
            return;
        nulls << term.operands[0].sql + " IS NULL";
        last = &term;
    }
    if (last == nullptr)
        return;
    plan.keyIsNull = u'(' + nulls.join(u" AND ") + u')';
    const Column& column = plan.table.columns[last->columns[0]];
    last->sql = nulls.size() > 1 ? last->sql + " AND NOT " + plan.keyIsNull
                                 : SqlText(plan).equals(column, last->operands[0].sql, false);
}

} // namespace

void planMatch(MergePlan& plan, Operands& operands)
{
    Condition condition;
    collectProblem(plan.problems, {}, [&] { condition = conditionOf(plan, operands); });
    for (const KeyPart& part : condition.parts) {
        QString column = part.target;
        collectProblem(plan.problems, column, [&] {
            const std::size_t index = requireColumn(plan.table, part.target);
            column = plan.table.columns[index].name;
            plan.locator.push_back(index);
            plan.match.push_back(
                (part.op == Comparator::Equal ? equalityTerm : comparisonTerm)(plan, operands, part, index));
        });
    }
    for (const UserSql& sql : condition.others) {
        collectProblem(plan.problems, {}, [&] {
            plan.match.push_back(freeTerm(plan, operands, sql));
            std::ranges::copy(plan.match.back().columns, std::back_inserter(plan.locator));
        });
    }
    planNullKey(plan);
    std::ranges::sort(plan.locator);
    plan.locator.erase(std::unique(plan.locator.begin(), plan.locator.end()), plan.locator.end());
    plan.matchesOneRow = rulesOutSecondMatch(plan, true);
    plan.keyIsUnique = rulesOutSecondMatch(plan, false);
    // Where a column holds any type, 1 matches both the number and the text, which an index keeps apart.
    for (const std::size_t index : plan.locator)
        plan.keyIsUnique = plan.keyIsUnique && plan.table.columns[index].type.kind != Kind::Any;
}

} // namespace mergedesk

#include "plan/bind/mapping.h"
#include "plan/bind/match_planner.h"
#include "plan/bind/notices.h"
#include "plan/bind/temp_tables.h"
#include "plan/bind/templates.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

void assignOnce(std::optional<Operand>& slot, const Operand& operand, const Column& column)
{
    if (slot)
        throw InvalidError(Tr::tr("The column %1 is mapped twice. It may stand once to insert and once to update.")
                               .arg(quotedValue(column.name)));
    slot = operand;
}

/// Whether the job itself lists the key column for updates, with another value than the one that it is matched with.
bool replacesKey(const MergePlan& plan, Operands& operands, const ColumnMapping& entry, const PlannedColumn& planned)
{
    const bool listed = std::ranges::any_of(plan.step.columns, [&](const ColumnMapping& each) {
        return !each.isRest() && findName(namesOf(plan.table.columns), each.target) == &planned - plan.columns.data();
    });
    if (!listed || !entry.update || !plan.step.update.enabled)
        return false;
    const Operand operand = operands.of(entry, planned.column);
    return planned.key->sql != operand.sql &&
           planned.key->sql != plan.dialect->comparison().collated(operand.sql, planned.column);
}

void planColumn(MergePlan& plan, Operands& operands, const ColumnMapping& entry)
{
    const std::size_t index = requireColumn(plan.table, entry.target);
    PlannedColumn& planned = plan.columns[index];
    const Column& column = planned.column;
    if (!entry.expect.isEmpty())
        planned.expected = operands.expected(entry.expect, column);

    const bool inKey = plan.inLocator(index);
    const bool inserted =
        entry.insert && plan.inserts() && (!column.identity || plan.step.identityInsert.value_or(inKey));
    const bool changeable = planned.key ? replacesKey(plan, operands, entry, planned) : !column.identity;
    if (!inserted && !(changeable && (entry.update || entry.compare.value_or(false))))
        return;

    const Operand operand = operands.of(entry, column);
    if (inserted && operand.readsTarget)
        throw InvalidError(
            Tr::tr("The expression for %1 reads the target, and a new row has none.").arg(quotedValue(column.name)),
            Remedy::NoColumnInsert);
    if (inserted) {
        assignOnce(planned.insert, operand, column);
        if (column.identity)
            plan.identities.push_back(index);
    }
    if (changeable && entry.update)
        assignOnce(planned.update, operand, column);
    if (changeable && entry.compare.value_or(entry.update && !operand.readsClock)) {
        if (operand.drawsSequence)
            throw InvalidError(
                Tr::tr("%1 cannot be compared, as that would use up its sequence.").arg(quotedValue(column.name)));
        planned.compared.push_back(operand);
    }
}

QString filterOf(Operands& operands, const Action& action, bool hasTarget)
{
    if (!action.enabled || action.where.isEmpty())
        return {};
    const UserSql sql = operands.parse(action.where);
    if (!hasTarget && sql.readsTarget())
        throw InvalidError(Tr::tr("The filter for inserts reads the target, and a new row has none."));
    return operands.render(sql);
}

QString aboutTargetOnly(Operands& operands, const UserSql& sql)
{
    if (!std::ranges::all_of(sql.references(), &UserSql::Reference::target))
        throw InvalidError(Tr::tr("A missing row has no source, so a delete cannot read one: %1").arg(sql.text()));
    return operands.render(sql);
}

void planMarks(MergePlan& plan, Operands& operands)
{
    QStringList differences;
    for (auto entry = plan.step.remove.set.cbegin(); entry != plan.step.remove.set.cend(); ++entry) {
        const Column& column = plan.table.columns[requireColumn(plan.table, entry.key())];
        if (column.computed || column.identity)
            throw InvalidError(
                Tr::tr("The server computes %1, so it cannot be written.").arg(quotedValue(column.name)));
        const UserSql sql = operands.parse(entry.value());
        plan.marks.push_back({column.name, aboutTargetOnly(operands, sql)});
        if (!sql.readsClock())
            differences << SqlText(plan).differs(column, plan.marks.back().value);
    }
    if (!differences.isEmpty())
        plan.unmarked = u'(' + differences.join(u" OR ") + u')';
}

void planDelete(MergePlan& plan, Operands& operands)
{
    const DeleteAction& remove = plan.step.remove;
    if (plan.deletes())
        planMarks(plan, operands);
    if (!remove.enabled)
        return;
    if (!remove.where.isEmpty()) {
        plan.deleteScope = aboutTargetOnly(operands, operands.parse(remove.where));
        return;
    }
    const bool narrowed = std::ranges::any_of(
        plan.match, [](const MatchTerm& term) { return std::ranges::none_of(term.operands, &Operand::readsSource); });
    if (narrowed || !plan.step.source.where.isEmpty())
        throw InvalidError(
            Tr::tr("The source is only a slice of the table, so every other row would be deleted as missing."),
            Remedy::DeleteScope);
}

void planDuplicateOrder(MergePlan& plan, Operands& operands)
{
    const Step& step = plan.step;
    if (step.duplicates != Duplicates::Fail && !step.source.isFile() && step.orderBy.isEmpty())
        throw InvalidError(Tr::tr("A table or query has no order, so no duplicate is the first or the last."),
                           Remedy::OrderBy);
    static const QRegularExpression termPattern(uR"(^\s*(?:source\.)?["`\[]?(.*?)["`\]]?(?:\s+(ASC|DESC))?\s*$)"_s,
                                                QRegularExpression::CaseInsensitiveOption);
    const bool last = step.duplicates == Duplicates::Last;
    const QStringList fieldNames = namesOf(plan.fields);
    for (const QString& entry : step.duplicates == Duplicates::Fail ? QStringList() : step.orderBy) {
        for (const QString& term : fieldNames.contains(entry) ? QStringList{entry} : entry.split(u',')) {
            const QRegularExpressionMatch parts = termPattern.match(term);
            const Operand operand = operands.named(parts.captured(1), {true, false, {}});
            const StagedField& staged = plan.staged[operand.staged];
            if (staged.column.type.kind == Kind::Text && !plan.fields[staged.conversion.field].typed &&
                plan.table.column(staged.conversion.column) == nullptr)
                throw InvalidError(Tr::tr("Map %1 to a column, or its type and so its order are not known.")
                                       .arg(quotedValue(parts.captured(1))));
            const QString direction = (parts.captured(2).size() == 4) != last ? u" DESC"_s : QString();
            // Servers disagree on where NULL goes; here it is the lowest value.
            plan.duplicateOrder << "CASE WHEN " + operand.sql + " IS NULL THEN 0 ELSE 1 END" + direction
                                << operand.sql + direction;
        }
    }
    if (step.source.isFile() || plan.duplicateOrder.isEmpty())
        plan.duplicateOrder << "source." + plan.dialect->quote(bookkeeping::row) + (last ? " DESC" : "");
}

void planMethod(MergePlan& plan, Operands& operands)
{
    const bool possible = plan.dialect->features().merge && plan.table.mergeable;
    if (plan.step.method == Method::Merge && !possible)
        throw InvalidError(Tr::tr("%1 has no MERGE for %2.").arg(plan.dialect->name(), plan.table.name.display()),
                           Remedy::Method);
    // Not every MERGE may change a column that it matches on.
    const bool movesMatch =
        std::ranges::any_of(plan.locator, [&](std::size_t i) { return plan.columns[i].update.has_value(); });
    // An undo needs the numbers of new rows that it cannot find by their key, and only an INSERT returns them.
    const bool returnsNumbers = plan.inserts() && plan.matchesByEquality() && !plan.findsInsertsByMatch() &&
                                std::ranges::any_of(plan.table.columns, &Column::identity) &&
                                plan.dialect->writes().returnsInserts(plan.table);
    plan.usesMerge = plan.step.method == Method::Merge ||
                     (plan.step.method == Method::Best && possible && !movesMatch && !returnsNumbers);
    if (!plan.step.target.hints.isEmpty())
        plan.hints = operands.parse(plan.step.target.hints).text();
}

void planOperation(MergePlan& plan)
{
    if (const std::optional<Operation>& flags = plan.step.operation) {
        plan.flagField = int(requireField(plan.fields, flags->field));
        if (QStringList{flags->insert, flags->update, flags->remove, flags->skip}.removeDuplicates() > 0)
            throw InvalidError(Tr::tr("Each operation needs a flag of its own."));
    }
}

/// Gives the table its row id as a column, where the step names that.
void addRowId(MergePlan& plan)
{
    Table& table = plan.table;
    for (const QString& name : std::as_const(table.rowIdNames)) {
        if (findName(namesOf(table.columns), name) >= 0)
            continue;
        const auto namesIt = [&](const auto& entry) { return entry.target.compare(name, Qt::CaseInsensitive) == 0; };
        if (const auto alias = std::ranges::find_if(table.columns, &Column::identity); alias != table.columns.end()) {
            for (KeyPart& part : plan.step.key) {
                if (namesIt(part))
                    part = {alias->name, part.op, part.source.isEmpty() ? name : part.source, part.source2};
            }
        } else if (std::ranges::any_of(plan.step.key, namesIt) || std::ranges::any_of(plan.step.columns, namesIt) ||
                   plan.step.condition.contains(
                       QRegularExpression("\\b" + name + "\\b", QRegularExpression::CaseInsensitiveOption))) {
            table.columns.push_back({.name = name,
                                     .type = plan.dialect->types().parseType(u"INTEGER"_s),
                                     .nullable = false,
                                     .identity = true,
                                     .bytesDecide = true});
            table.indexes.push_back({.name = name, .columns = {name}, .unique = true});
        }
    }
}

void requireSoundTarget(const MergePlan& plan)
{
    if (!plan.table.transactional && !plan.step.target.allowNoRollback)
        throw InvalidError(ErrorCode::NoRollback,
                           Tr::tr("A write to %1 cannot be rolled back, so a run that fails would leave it half "
                                  "merged.")
                               .arg(plan.table.name.display()),
                           Remedy::AllowNoRollback);
    if (plan.step.lock == LockScope::Table && plan.step.commitsInBatches())
        throw InvalidError(Tr::tr("A step that commits in batches cannot keep its table locked."),
                           Remedy::NoCommitSize);
    const auto inserted = std::ranges::count_if(plan.columns, [](const auto& each) { return each.insert.has_value(); });
    if (plan.problems.empty() && plan.inserts() && inserted == 0)
        throw InvalidError(Tr::tr("No column is mapped for new rows."), Remedy::NoInsert);
}

} // namespace

MergePlan planMerge(const Step& step, const PlanInput& input)
{
    MergePlan plan{input.dialect, step, input.table, input.fields};
    addRowId(plan);
    for (const Column& column : plan.table.columns)
        plan.columns.push_back({column});

    const auto part = [&](const std::function<void()>& work) { collectProblem(plan.problems, {}, work); };
    Operands operands(plan, input);
    part([&] { planTemplates(plan, input); });
    plan.mapping = expandMapping(step.columns, plan.table, plan.fields, plan.problems);
    planMatch(plan, operands);
    for (const ColumnMapping& entry : plan.mapping)
        collectProblem(plan.problems, entry.target, [&] { planColumn(plan, operands, entry); });
    part([&] { plan.insertFilter = filterOf(operands, plan.step.insert, false); });
    part([&] { plan.updateFilter = filterOf(operands, plan.step.update, true); });
    part([&] { planDelete(plan, operands); });
    part([&] { planDuplicateOrder(plan, operands); });
    part([&] { planOperation(plan); });
    part([&] { planMethod(plan, operands); });
    part([&] { requireSoundTarget(plan); });
    const auto cascades = [](const Step& each) {
        return each.remove.cascade || each.placeholders.contains(u"/delete/cascade"_s);
    };
    plan.fearsCascades = std::ranges::any_of(plan.table.foreignKeys, &ForeignKey::deleteActs) &&
                         (cascades(step) || std::ranges::any_of(input.job.steps, cascades));
    if (plan.problems.empty())
        planTempTables(plan, input);
    plan.notices = noticesOf(plan);
    return plan;
}

Preview previewMerge(const Step& step, const PlanInput& input)
{
    const MergePlan plan = planMerge(step, input);
    const QString sql = plan.problems.empty() ? previewSql(plan) : QString();
    return {sql, plan.problems, plan.notices, plan.mapping, plan.locatorNames()};
}

} // namespace mergedesk

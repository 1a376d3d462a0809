#include "plan/bind/notices.h"

#include "plan/bind/user_sql.h"
#include "plan/sql/end_state.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Whether an index of the target starts with a column that is matched with "=".
bool isKeyIndexed(const MergePlan& plan)
{
    return std::ranges::any_of(plan.table.indexes, [&](const Index& index) {
        return index.isPlain() && !index.columns.isEmpty() && plan.column(index.columns.front()).key;
    });
}

} // namespace

QStringList usedFields(const MergePlan& plan)
{
    QStringList used = lookupFields(plan.step, &Lookup::on) << plan.step.target.tableFrom;
    for (const StagedField& staged : plan.staged)
        used << plan.fields[staged.conversion.field].name;
    if (plan.flagField >= 0)
        used << plan.fields[plan.flagField].name;
    return used;
}

QStringList noticesOf(const MergePlan& plan)
{
    const QString table = plan.table.name.display();
    QStringList notices;
    QStringList unused = namesOf(plan.fields);
    unused.removeIf([used = usedFields(plan)](const QString& name) { return used.contains(name); });
    if (!unused.isEmpty() && !plan.step.verbatim)
        notices << Tr::tr("Source fields that %1 does not use: %2.").arg(table, unused.join(u", "));

    QStringList unfilled;
    bool compares = false;
    for (const PlannedColumn& planned : plan.columns) {
        const Column& column = planned.column;
        compares = compares || !planned.compared.empty();
        const bool offered = std::ranges::any_of(
            plan.mapping, [&](const ColumnMapping& entry) { return entry.target == column.name && entry.insert; });
        if (column.identity && offered && plan.inserts() && !planned.insert)
            notices << withAdvice(
                Tr::tr("The server numbers %1 itself, so the source's values are dropped.").arg(column.name),
                Remedy::IdentityInsert);
        else if (!planned.mapped() && !column.computed && !column.identity)
            unfilled << column.name;
    }
    for (const PlannedColumn& planned : plan.columns) {
        const Column& column = planned.column;
        const auto drawsUnknownSequence = [&] {
            return column.sequence.isEmpty() && column.volatileDefault &&
                   UserSql(tokenize(column.defaultSql, plan.dialect->features().lexicon)).drawsSequence();
        };
        if (planned.insert && planned.insert->staged >= 0 &&
            (column.identity ? !plan.dialect->features().advancesIdentity : drawsUnknownSequence()))
            notices << Tr::tr(
                           "%1 cannot move the counter of %2 past the source's values, so it may give them out again.")
                           .arg(plan.dialect->name(), column.name);
    }
    if (!unfilled.isEmpty())
        notices << Tr::tr("Columns of %1 that nothing fills: %2.").arg(table, unfilled.join(u", "));
    if (plan.updates() && !compares)
        notices << Tr::tr("No column of %1 is compared, so no row will differ and none will be updated.").arg(table);

    const bool hasIndexes = !plan.table.isView && !plan.dialect->features().ignoresKeys;
    if (plan.problems.empty() && hasIndexes && plan.matchesByEquality() && !isKeyIndexed(plan))
        notices << Tr::tr("No index of %1 serves the key, so every run reads the whole table.").arg(table);
    for (const ForeignKey& key : plan.table.referencedBy) {
        if (key.updateActs && updatesAny(plan, key.parentColumns))
            notices << Tr::tr("An update of %1 in %2 also changes the rows of %3 that refer to it. An undo does not "
                              "restore them where it sets them to NULL or their default.")
                           .arg(key.parentColumns.join(u", "), table, key.child.display());
    }
    if (!plan.templates.isEmpty())
        notices << Tr::tr("A custom template writes %1. Its rows' outcomes are what the built-in statements would do, "
                          "not what it did, and the run cannot be undone.")
                       .arg(table);
    if (const std::optional<Definition>& saved = plan.step.target.definition)
        notices += driftOf(*saved, plan.table);
    return notices;
}

QString unpredictedNotice(const MergePlan& plan)
{
    QStringList causes = plan.table.unpredictable;
    if (plan.table.hasTriggers)
        causes << Tr::tr("triggers");
    const auto isComputed = [&](const QString& name) { return plan.column(name).column.computed; };
    const auto onComputed = [&](const auto& rule) { return std::ranges::any_of(rule.columns, isComputed); };
    if (std::ranges::any_of(plan.table.checks, onComputed) ||
        std::ranges::any_of(plan.table.indexes, [&](const Index& index) { return index.unique && onComputed(index); }))
        causes << Tr::tr("rules on computed columns");
    if (!std::ranges::all_of(plan.table.foreignKeys, &ForeignKey::readable))
        causes << Tr::tr("foreign keys to tables that you cannot read");
    if (plan.table.isView)
        causes << Tr::tr("the rules of the tables under the view");
    if (causes.isEmpty())
        return {};
    return Tr::tr("A comparison cannot predict these for %1, so more rows may fail: %2.")
        .arg(plan.table.name.display(), causes.join(u", "));
}

} // namespace mergedesk

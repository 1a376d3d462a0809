#include "plan/sql/action.h"

#include "plan/sql/sql_text.h"
#include "values/batch.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

constexpr auto actionWords = std::to_array<std::string_view>(
    {"insert", "generate", "update", "delete", "same", "skip", "pass", "exists", "absent", "conflict", "doubtful"});

/// SQL for an action, and the action itself where no condition is left to evaluate.
struct Decision {
    QString sql;
    std::optional<RowAction> action;
};

Decision always(RowAction action)
{
    return {word(action), action};
}

Decision when(const QString& condition, const Decision& then, const Decision& otherwise)
{
    if (condition.isEmpty() || condition == allOf({}))
        return then;
    return condition == anyOf({}) ? otherwise : Decision{either(condition, then.sql, otherwise.sql), {}};
}

Decision decideNewRow(const SqlText& sql, bool hasKey)
{
    using enum RowAction;
    const MergePlan& plan = sql.plan;
    bool mayLackIdentity = plan.generates();
    QStringList lacksIdentity;
    for (const std::size_t index : plan.identities) {
        mayLackIdentity = mayLackIdentity && !(hasKey && plan.columns[index].key);
        lacksIdentity << sql.insertValue(plan.columns[index]) + " IS NULL";
    }
    const Decision inserted =
        mayLackIdentity ? when(lacksIdentity.join(u" AND "), always(Generate), always(Insert)) : always(Insert);
    Decision decision = plan.inserts() ? when(plan.insertFilter, inserted, always(Pass)) : always(Pass);
    if (!plan.step.operation)
        return decision;
    if (!plan.combinesRows())
        return when(sql.stateIs(RowState::Insert), decision, always(Absent));
    const QString mayInsert = sql.source(bookkeeping::state) + " <= " + QString::number(int(RowState::Insert));
    return when(sql.stateIs(RowState::DeleteIfThere), always(Pass), when(mayInsert, decision, always(Absent)));
}

Decision decideMatchedRow(const SqlText& sql, const QString& differs)
{
    using enum RowAction;
    const MergePlan& plan = sql.plan;
    QStringList conflicts;
    QStringList unlikeInsert;
    bool comparesExpression = false;
    for (const PlannedColumn& planned : plan.columns) {
        if (planned.expected)
            conflicts << conflictSql(plan, planned);
        if (plan.step.verbatim && planned.insert && !planned.key && !planned.column.rewritten)
            unlikeInsert << sql.differs(planned.column, planned.insert->sql);
        comparesExpression = comparesExpression || std::ranges::any_of(planned.compared, &Operand::expression);
    }
    const auto unlessInConflict = [&](RowAction action) {
        return when(anyOf(conflicts), always(Conflict), always(action));
    };
    const QString mayUpdate = plan.updates() ? plan.updateFilter : anyOf({});
    // The filter may be there to keep a compared expression from failing, and then it must come first.
    Decision decision = comparesExpression
                            ? when(mayUpdate, when(differs, unlessInConflict(Update), always(Same)), always(Skip))
                            : when(differs, when(mayUpdate, unlessInConflict(Update), always(Skip)), always(Same));
    if (!plan.step.operation)
        return decision;
    // An undo that runs a second time finds the rows that it has already reinserted.
    const bool mayBeBack = plan.step.verbatim && plan.matchesOneRow;
    const Decision existing = mayBeBack ? when(anyOf(unlikeInsert), always(Exists), always(Same)) : always(Exists);
    return when(sql.stateIs(RowState::Insert), existing,
                when(sql.isFlaggedAsDeleted(), unlessInConflict(Delete), decision));
}

} // namespace

std::string_view actionWord(RowAction action)
{
    return actionWords.at(std::size_t(action));
}

RowAction actionOfWord(std::string_view text)
{
    const auto* const found = std::ranges::find(actionWords, text);
    if (found == actionWords.end())
        throw InternalError(Tr::tr("the server gave a row the unknown action %1").arg(quotedValue(toQString(text))));
    return RowAction(found - actionWords.begin());
}

QString word(RowAction action)
{
    return u'\'' + toQString(actionWord(action)) + u'\'';
}

QString words(const RowActions& actions)
{
    return u'(' + textsOf(actions, word).join(u", ") + u')';
}

QString actionSql(const MergePlan& plan, const QString& unmatched)
{
    const SqlText sql(plan);
    const QString differs = anyOf(plan.setsAnyColumn() ? sql.differences() : QStringList());
    return when(unmatched, decideNewRow(sql, false), decideMatchedRow(sql, differs)).sql;
}

std::optional<RowAction> predictAction(const MergePlan& plan, bool isNew)
{
    const SqlText sql(plan);
    return (isNew ? decideNewRow(sql, true) : decideMatchedRow(sql, plan.setsAnyColumn() ? allOf({}) : anyOf({})))
        .action;
}

QString conflictSql(const MergePlan& plan, const PlannedColumn& planned)
{
    const Operand& expected = *planned.expected;
    const QString isGiven = expected.absent.isEmpty() ? QString() : "NOT (" + expected.absent + ") AND ";
    return u'(' + isGiven + SqlText(plan).differs(planned.column, expected.sql) + u')';
}

} // namespace mergedesk

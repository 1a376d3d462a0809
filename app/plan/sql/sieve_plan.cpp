#include "plan/sql/sieve_plan.h"

#include "plan/sql/end_state.h"
#include "sql/types.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Whether only the key is needed of a row that is not to be written.
bool knowsRowsByKey(const MergePlan& plan)
{
    // A dropped duplicate is staged by its key alone, so it could not be put in order by other fields.
    const bool ordersByFields = plan.step.duplicates != Duplicates::Fail && !plan.step.orderBy.isEmpty();
    const auto hashable = [](const PlannedColumn& planned) {
        return !planned.key || (!planned.key->expression && planned.column.type.kind != Kind::Any);
    };
    return !plan.fearsCascades && !ordersByFields && !plan.combinesRows() && plan.matchesByEquality() &&
           plan.match.size() == plan.locator.size() && std::ranges::all_of(plan.columns, hashable);
}

bool canProveEqual(const MergePlan& plan, const SievePlan& sieve)
{
    const auto provable = [&](const PlannedColumn& planned) {
        // Equal text does not make equal values in a column that holds any type. And the scan omits a row that
        // differs from a constant, so it would not show that row's key to be repeated.
        return !planned.expected && std::ranges::none_of(planned.compared, [&](const Operand& operand) {
            return operand.expression || planned.column.type.kind == Kind::Any ||
                   (operand.isConstant() && !plan.keyIsUnique);
        });
    };
    const bool seesRepeats = sieve.bytesDecide && !plan.table.isView && !plan.dialect->features().ignoresKeys;
    return (plan.keyIsUnique || seesRepeats) && std::ranges::all_of(plan.columns, provable);
}

/// Whether the server takes two values for different whenever their bytes are.
bool bytesDiffer(const ColumnType& type)
{
    return hasOneRepresentation(type) && type.tick == ColumnType::Tick::Scale &&
           !(type.kind == Kind::Binary && type.padded);
}

void planPredictions(const MergePlan& plan, SievePlan& sieve)
{
    if (sieve.bytesDecide)
        sieve.newRow = predictWrite(plan, true);
    // A stored value that breaks its type gets a hash that equals nothing, yet a copied value may equal it.
    if (std::ranges::none_of(plan.stage.columns, &Column::verbatim))
        sieve.changedRow = predictWrite(plan, false);
    for (const std::size_t index : plan.locator)
        sieve.locatorFields.push_back(plan.columns[index].key->staged);
}

/// Sets `oddKeysSql`, and returns a predicate for the target rows that it lists. Empty where there can be none.
QString planOddKeys(const SqlText& sql, SievePlan& sieve)
{
    const QString odd = anyGiven(textsOf(sql.plan.locator, [&](std::size_t index) {
        const Column& column = sql.plan.table.columns[index];
        return sql.dialect.types().unrestorable(sql.target(column.name), column);
    }));
    const QStringList values = sql.targetKey() << "-1 * " + sql.dialect.queries().rowNumber();
    if (!odd.isEmpty())
        sieve.oddKeysSql = insertSql(sql.dialect, sql.plan.candidates, selectSql(values, sql.targetTable(), {odd}));
    return odd;
}

} // namespace

std::optional<RowAction> predictWrite(const MergePlan& plan, bool isNew)
{
    const auto needsServer = [&](const PlannedColumn& planned) {
        const bool derived =
            planned.derived && (!isNew || (knownOnInsert(planned) && !SqlText(plan).insertValue(planned).isEmpty()));
        return derived || (planned.key && planned.key->staged < 0) ||
               std::ranges::any_of(planned.compared, &Operand::isConstant);
    };
    if (plan.hasCopies() || std::ranges::any_of(plan.columns, needsServer))
        return std::nullopt;
    const std::optional<RowAction> action = predictAction(plan, isNew);
    return action && insertsAndUpdates.contains(*action) ? action : std::nullopt;
}

std::optional<SievePlan> planSieve(const MergePlan& plan, bool locking)
{
    if (!knowsRowsByKey(plan))
        return std::nullopt;
    const SqlText sql(plan);
    SievePlan sieve;
    QStringList values;
    QStringList constants;
    QMap<QString, std::size_t> places;
    const auto select = [&](const Column& column) {
        places[column.name] = values.size();
        values << sql.selectable(sql.target(column.name), column.type);
    };
    for (const MatchTerm& term : plan.match) {
        const Column& column = plan.table.columns[term.columns[0]];
        if (term.operands[0].isConstant()) {
            constants << term.sql;
            continue;
        }
        sieve.fields.push_back(term.operands[0].staged);
        // The scan omits a key that would not be read back exactly, and a server with strict types may still match it.
        const bool mayHide = sql.dialect.features().enforcesTypes &&
                             !sql.dialect.types().unrestorable(sql.target(column.name), column).isEmpty();
        sieve.bytesDecide = sieve.bytesDecide && column.bytesDecide && !mayHide;
        select(column);
    }
    if (sieve.fields.empty())
        return std::nullopt;
    sieve.keyFields = sieve.fields.size();
    sieve.indexFindsNulls = plan.keyIsUnique && std::ranges::count_if(plan.match, &MatchTerm::nullSafe) <= 1;
    if (plan.step.operation) // Only the staged rows would keep their target rows from being missing.
        return sieve.bytesDecide && !plan.step.remove.enabled && !plan.step.verbatim ? std::optional(sieve)
                                                                                     : std::nullopt;
    if (!canProveEqual(plan, sieve))
        return std::nullopt;
    sieve.matchedKeysSql = selectSql(values, sql.innerJoin(plan.stage.name));

    for (const PlannedColumn& planned : plan.columns) {
        for (const Operand& operand : planned.compared) {
            if (operand.isConstant()) {
                constants << "NOT (" + sql.differs(planned.column, operand.sql) + u')';
            } else {
                sieve.fields.push_back(operand.staged);
                select(planned.column);
            }
        }
    }
    planPredictions(plan, sieve);
    for (std::size_t place = sieve.keyFields; place < sieve.fields.size(); ++place) {
        const StagedField& staged = plan.staged[sieve.fields[place]];
        const bool parsed = staged.column.type.kind == Kind::Json &&
                            sql.dialect.features().parsedJsonType == sql.dialect.types().typeName(staged.column.type);
        if (parsed)
            sieve.parsedJson.push_back(place);
        if (parsed || staged.mark > 0 || (sieve.changedRow && !bytesDiffer(staged.column.type)))
            sieve.unsure.push_back(place);
    }
    // To find what is missing, every row must be seen.
    const QString odd = planOddKeys(sql, sieve);
    // Where the server does not enforce types, Cursor::spoilOddValues() marks such keys instead.
    if (!plan.step.remove.enabled && !odd.isEmpty() && sql.dialect.features().enforcesTypes)
        constants << oneIf(odd) + " = 0";
    sieve.scanHasFlag = plan.step.remove.enabled && !(constants.isEmpty() && odd.isEmpty());
    if (sieve.scanHasFlag) {
        const QString differs =
            constants.isEmpty() ? u"0"_s : either(allOf(std::exchange(constants, {})), u"0"_s, u"1"_s);
        values << (odd.isEmpty() ? differs : either(odd, u"2"_s, differs));
    }
    for (const std::size_t index : plan.step.remove.enabled ? plan.locator : std::vector<std::size_t>()) {
        const Column& column = plan.table.columns[index];
        if (!places.contains(column.name))
            select(column);
        sieve.locatorPlaces.push_back(places[column.name]);
    }
    sieve.scanSql =
        selectSql(values, sql.dialect.locks().targetRead(plan.table, locking), constants) + sql.lockingSuffix(locking);
    return sieve;
}

} // namespace mergedesk

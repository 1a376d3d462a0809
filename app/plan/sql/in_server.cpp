#include "plan/sql/in_server.h"

#include "plan/sql/end_state.h"
#include "plan/sql/sieve_plan.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Whether the server, given a value of one type, stores in the other what a converter would make of it, or else
/// misfit() says so.
bool convertsInServer(const ColumnType& from, const Conversion& conversion, const Features& features)
{
    const ColumnType& to = conversion.type;
    const auto isExactNumber = [](const ColumnType& type) {
        return type.kind == Kind::Integer || type.kind == Kind::Decimal;
    };
    if (!conversion.format.isEmpty())
        return false;
    if (from == to || (isExactNumber(from) && isExactNumber(to)))
        return true;
    if (from.kind == Kind::TimestampTz && features.localTimestamps) // It may convert by way of local time.
        return false;
    if (from.kind == Kind::Other) // A query's field has only its type's name.
        return from.sql == to.sql;
    if (from.kind == Kind::Text)
        return to.kind == Kind::Text && from.padded == to.padded && from.labels.isEmpty() && to.labels.isEmpty() &&
               from.unit == to.unit && (to.encoding.isEmpty() || from.encoding == to.encoding);
    return from.kind == to.kind && (from.isTime() || from.kind == Kind::Binary) && from.keepsOffset == to.keepsOffset;
}

/// A bracketed SELECT with its columns named as the staging table names them.
QString renamed(const SqlText& sql, const QString& table)
{
    QStringList values;
    for (const StagedField& staged : sql.plan.staged)
        values << sql.named(sql.source(sql.plan.fields[staged.conversion.field].name), staged.column.name);
    return u'(' + selectSql(values, sql.asSource(table)) + u')';
}

/// The rows of renamed(), as `source`, in the staging table's types.
struct FittedRows {
    /// The fields, then the row's number.
    QStringList values;
    /// A predicate: some value may not fit, and is NULL among the values.
    QString doubtful;
};

FittedRows fittedRows(const SqlText& sql)
{
    QStringList values;
    QStringList doubts;
    for (const StagedField& staged : sql.plan.staged) {
        const QString value = sql.source(staged.column.name);
        const bool trusted =
            staged.column.verbatim || (sql.plan.fields[staged.conversion.field].type == staged.conversion.type &&
                                       sql.dialect.features().enforcesTypes);
        const QString misfit = trusted ? QString() : sql.dialect.types().misfit(value, staged.conversion.type);
        values << (misfit.isEmpty() ? value : either(misfit, u"NULL"_s, value));
        doubts << misfit << (staged.required ? QString(value + " IS NULL") : QString());
    }
    return {values << sql.dialect.queries().rowNumber(), anyOf(nonEmpty(doubts))};
}

/// Inserts under the session's strict settings: if the server refuses a value, the run converts the rows itself and
/// reports it. Only zoned timestamps need the settings that copy values exactly.
QString fillSql(const SqlText& sql, const TempTable& table, const QString& select)
{
    const bool zoned = sql.dialect.features().localTimestamps &&
                       std::ranges::any_of(table.columns, &ColumnType::hasZone, &Column::type);
    return (zoned ? insertSql : plainInsertSql)(sql.dialect, table, select);
}

QString stagingSql(const SqlText& sql, const QString& from, const QStringList& conditions)
{
    auto [values, doubtful] = fittedRows(sql);
    values << either(doubtful, QString::number(int(RowState::Inert)), QString::number(int(RowState::Merge)));
    return fillSql(sql, sql.plan.stage, selectSql(values, from, conditions));
}

/// For a source without duplicates or NULL keys, joined with the target.
QString changesSql(const SqlText& sql, const OuterJoin& join, const QStringList& conditions)
{
    const MergePlan& plan = sql.plan;
    const std::optional<RowAction> newRow = predictWrite(plan, true);
    const std::optional<RowAction> changedRow = predictWrite(plan, false);
    if (!newRow || !changedRow)
        return {};
    auto [values, doubtful] = fittedRows(sql);
    values << either(anyOf(nonEmpty({doubtful, sql.isAnotherKey()})), word(RowAction::Doubtful),
                     either(join.unmatched, word(*newRow), word(*changedRow)));
    return fillSql(sql, plan.changes, selectSql(values + sql.targetKey(), join.from, conditions));
}

} // namespace

bool canStayInServer(const MergePlan& plan)
{
    return !plan.step.verbatim && !plan.step.operation &&
           std::ranges::all_of(plan.staged, [&](const StagedField& staged) {
               const Field& field = plan.fields[staged.conversion.field];
               return field.typed && !field.optional &&
                      (staged.column.verbatim ||
                       convertsInServer(field.type, staged.conversion, plan.dialect->features()));
           });
}

std::vector<std::size_t> stagedPlaces(const MergePlan& plan)
{
    std::vector<std::size_t> places;
    for (std::size_t field = 0; field < plan.fields.size(); ++field) {
        const auto staged =
            std::ranges::find(plan.staged, int(field), [](const auto& each) { return each.conversion.field; });
        if (staged == plan.staged.end())
            return {};
        places.push_back(staged - plan.staged.begin());
    }
    return places;
}

QString stagedValuesSql(const MergePlan& plan, const TempTable& table, const std::vector<std::size_t>& places)
{
    const SqlText sql(plan);
    const QStringList values = textsOf(places, [&](std::size_t place) {
        return sql.selectable(sql.source(plan.stage.columns[place].name), plan.stage.columns[place].type);
    });
    return selectSql(values, sql.asSource(table.name)) + " ORDER BY " + sql.row();
}

QString anyDoubtfulSql(const MergePlan& plan)
{
    const SqlText sql(plan);
    return sql.dialect.queries().firstRows(
        selectSql({u"1"_s}, sql.asSource(plan.stage.name), {sql.source(bookkeeping::state) + " <> 0"}), 1);
}

QString stageInServerSql(const MergePlan& plan, const QString& select)
{
    const SqlText sql(plan);
    const NestedQuery query = sql.dialect.queries().nested(select);
    return query.with + stagingSql(sql, sql.asSource(renamed(sql, query.table)), {});
}

std::optional<ServerSieve> planServerSieve(const MergePlan& plan, const Table& source, const QString& select,
                                           bool locking)
{
    if (!canStayInServer(plan) || !plan.keyIsUnique || plan.dialect->joins().probesSource(plan.joinKey()) ||
        !planSieve(plan, locking) || source.isView)
        return std::nullopt;
    const SqlText sql(plan);
    QStringList keyFields;
    QStringList keys;
    bool keyMayBeNull = false;
    QStringList nulls;
    for (const StagedField& staged : plan.staged) {
        const Column* column = source.column(plan.fields[staged.conversion.field].name);
        // The values are compared before they are in the target's types, so they must compare alike.
        if (column == nullptr || column->type.kind != staged.column.type.kind ||
            column->collation != staged.column.collation || (staged.key && column->type != staged.column.type))
            return std::nullopt;
        if (staged.key) {
            // The check of the keys' format needs every row staged.
            if (!sql.dialect.comparison().meaning(column->name, column->type).isEmpty())
                return std::nullopt;
            keyMayBeNull = keyMayBeNull || (column->nullable && !column->identity && !staged.required);
            keyFields << column->name;
            keys << sql.source(staged.column.name);
            nulls << keys.back() + " IS NULL";
        }
    }
    const QString rows = renamed(sql, u'(' + select + u')');
    const QString suffix = sql.lockingSuffix(locking);
    const bool distinct = isUniqueIn(source, keyFields);
    if (plan.step.remove.enabled && !distinct) // Without an index, each target row would search the whole source.
        return std::nullopt;
    const QString count = u"COUNT(*)"_s;
    // A NULL key may match several rows, so it counts as a repeated one.
    const auto most = [&](const QString& copies) {
        return plan.matchesOneRow ? copies : either(anyOf(nulls), u"2"_s, copies);
    };
    const QString groups =
        sql.grouped({sql.named(count, u"n"_s), sql.named(most(count), u"m"_s)}, sql.asSource(rows), {}, keys);
    const QString one = plan.matchesOneRow ? u"1"_s : "MAX(" + most(u"1"_s) + u')';

    ServerSieve sieve;
    sieve.countSql = distinct ? selectSql({count, one}, sql.asSource(rows))
                              : selectSql({"SUM(" + sql.source(u"n"_s) + u')', "MAX(" + sql.source(u"m"_s) + u')'},
                                          sql.subquery(groups, u"source"_s));
    const OuterJoin join = sql.outerJoin(rows, locking);
    QStringList differs{
        anyOf(QStringList{join.unmatched} + sql.differences() + nulls + nonEmpty({sql.isAnotherKey()}))};
    // Outside a CASE, a zero date in a NOT NULL column passes for NULL.
    if (std::ranges::any_of(plan.table.columns, &ColumnType::allowsZero, &Column::type))
        differs = {oneIf(differs[0]) + " = 1"};
    sieve.stageSql = stagingSql(sql, join.from, differs) + suffix;
    if (const QString changes = changesSql(sql, join, differs);
        !changes.isEmpty() && (!keyMayBeNull || !plan.matchesOneRow))
        sieve.changesSql = changes + suffix;
    if (plan.step.remove.enabled) {
        const QString absent = "NOT " + existsSql(sql.asSource(rows), sql.match());
        const QString unseen = selectSql(sql.targetKey() << sql.dialect.queries().rowNumber(),
                                         sql.dialect.locks().targetRead(plan.table, locking), {absent});
        sieve.candidatesSql = insertSql(sql.dialect, plan.candidates, unseen) + suffix;
    }
    return sieve;
}

} // namespace mergedesk

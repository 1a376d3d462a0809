#include "plan/sql/lookups.h"

#include "plan/sql/end_state.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

QString keyColumn(const Dialect& dialect, std::size_t index)
{
    return dialect.quote(u'k' + QString::number(index));
}

/// When the clocks go back, a local-time literal is ambiguous, so such keys are compared as text in UTC.
bool isAskedAsText(const Column& column, const Dialect& dialect)
{
    return column.type.kind == Kind::TimestampTz && dialect.features().localTimestamps;
}

/// Gives a column's SQL in a query's FROM clause.
using ValueOf = std::function<QString(const Column&)>;

QString allRowsSql(const LookupQuery& query, const Dialect& dialect, const QString& from, QStringList conditions,
                   const ValueOf& valueOf)
{
    QStringList values;
    for (const Column& column : query.on) {
        values << dialect.types().selectable(valueOf(column), column.type);
        // Such a value would be read as a key that it does not match.
        if (const QString odd = dialect.types().unrestorable(valueOf(column), column); !odd.isEmpty())
            conditions << oneIf(odd) + " = 0";
    }
    for (const Column& column : query.fetched)
        values << dialect.types().selectable(valueOf(column), column.type);
    return selectSql(values, from, conditions);
}

QString matchesSql(const LookupQuery& query, const Dialect& dialect, const QString& from, QStringList conditions,
                   const ValueOf& valueOf)
{
    if (query.keys.empty())
        return allRowsSql(query, dialect, from, conditions, valueOf);
    QStringList names{keyColumn(dialect, 0)};
    QStringList collated;
    for (const Column& column : query.on) {
        names << keyColumn(dialect, names.size());
        collated << dialect.comparison().collated("wanted." + names.back(), column);
    }
    // Where the table has no index on these columns, the join must be able to search the keys instead.
    const auto wanted =
        dialect.joins().searchableBy(dialect.queries().rowsTable(names, query.keys), u"wanted"_s, collated);
    for (qsizetype i = 0; i < collated.size(); ++i) {
        const Column& column = query.on[i];
        const QString& asked = wanted.values[i];
        if (isAskedAsText(column, dialect))
            conditions << dialect.types().selectable(valueOf(column), column.type) + " = " + asked;
        else
            conditions << dialect.comparison().keyEquals(valueOf(column), asked, column, false);
        if (const QString another = differsBeyondCase(dialect, valueOf(column), asked, column); !another.isEmpty())
            conditions << "NOT (" + another + u')';
        // A collation's character set may lack a character, and put a question mark in its place.
        if (Column exact = column; !column.collation.isEmpty() && column.type.kind == Kind::Text) {
            exact.type.padded = false;
            conditions << "NOT (" + dialect.comparison().differs(collated[i], "wanted." + names[i + 1], exact) + u')';
        }
    }
    QStringList values{"wanted." + names.front()};
    for (const Column& column : query.fetched)
        values << dialect.types().selectable(valueOf(column), column.type);
    return selectSql(values, wanted.from + ", " + from, conditions);
}

const PlannedColumn* identityOf(const MergePlan& plan)
{
    const auto found =
        std::ranges::find_if(plan.columns, [](const PlannedColumn& each) { return each.column.identity; });
    return found == plan.columns.end() || found->endName.isEmpty() || !plan.inserts() ? nullptr : &*found;
}

} // namespace

QString lookupLiteral(const Value& value, const Column& column, const Dialect& dialect)
{
    return dialect.types().literal(value, isAskedAsText(column, dialect) ? ColumnType() : column.type);
}

QStringList lookupSql(const LookupQuery& query, const Dialect& dialect, const Peers& unwritten)
{
    QStringList queries;
    QStringList stays;
    for (const MergePlan* peer : peersOn(unwritten, query.table.name)) {
        const SqlText sql(*peer);
        if (peer->removesRows())
            stays << survives(*peer, peer->missing);
        stays << staysPut(*peer, peer->changes);
        const QString from = sql.outerJoin(peer->changes.name, false).from;
        queries << matchesSql(query, dialect, from, {}, [&](const Column& column) {
            const QString& endName = peer->column(column.name).endName;
            return endName.isEmpty() ? sql.target(column.name) : sql.source(endName);
        });
    }
    return queries << matchesSql(query, dialect, dialect.locks().targetRead(query.table, false), stays,
                                 [&](const Column& column) { return "target." + dialect.quote(column.name); });
}

bool canMatchInClient(const LookupQuery& query, const Dialect& dialect, const Peers& unwritten)
{
    const auto hasOneForm = [&](const Column& column) {
        const Kind kind = column.type.kind;
        const auto worksItOut = [&](const MergePlan* peer) { return peer->column(column.name).hasExpression(); };
        return (kind == Kind::Integer || kind == Kind::Uuid || (kind == Kind::Text && !column.type.padded)) &&
               std::ranges::none_of(peersOn(unwritten, query.table.name), worksItOut);
    };
    // A view may be slow to read whole, and nothing tells its size.
    return !query.table.isView && std::ranges::all_of(query.on, hasOneForm) &&
           (std::ranges::all_of(query.on, &Column::bytesDecide) ||
            (!dialect.features().ignoresKeys && isUniqueIn(query.table, namesOf(query.on))));
}

QString highestIdSql(const MergePlan& plan)
{
    const PlannedColumn* identity = identityOf(plan);
    if (identity == nullptr)
        return {};
    const SqlText sql(plan);
    const auto highest = [&](const QString& value, const QString& from) {
        return selectSql({sql.named("MAX(" + value + u')', u"n"_s)}, from);
    };
    const QString both = highest(sql.target(identity->column.name), sql.targetTable()) + " UNION ALL " +
                         highest(sql.source(identity->endName), sql.asSource(plan.changes.name));
    return highest(sql.source(u"n"_s), sql.subquery(both, u"source"_s));
}

QString standInIdsSql(const MergePlan& plan, std::int64_t highest)
{
    const PlannedColumn* identity = identityOf(plan);
    if (identity == nullptr)
        return {};
    const Dialect& dialect = *plan.dialect;
    const QString id = dialect.quote(identity->endName);
    return "UPDATE " + plan.changes.name + " SET " + id + " = " + QString::number(highest) + " + " +
           dialect.quote(bookkeeping::row) + " WHERE " + id + " IS NULL";
}

} // namespace mergedesk

#include "plan/sql/lookups.h"

#include "plan/sql/end_state.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// When the clocks go back, a local-time literal is ambiguous, so such keys are compared as text in UTC.
bool isAskedAsText(const Column& column, const Dialect& dialect)
{
    return column.type.kind == Kind::TimestampTz && dialect.features().localTimestamps;
}

/// Gives a column's SQL in a query's FROM clause.
using ValueOf = std::function<QString(const Column&)>;

QString matchesSql(const LookupQuery& query, const Dialect& dialect, const QString& from, QStringList conditions,
                   const ValueOf& valueOf)
{
    const auto selectable = [&](const Column& each) { return dialect.types().selectable(valueOf(each), each.type); };
    const QStringList fetched = textsOf(query.fetched, selectable);
    if (query.keys.empty()) {
        for (const Column& column : query.on) {
            // Such a value would be read as a key that it does not match.
            if (const QString odd = dialect.types().unrestorable(valueOf(column), column); !odd.isEmpty())
                conditions << oneIf(odd) + " = 0";
        }
        return selectSql(textsOf(query.on, selectable) + fetched, from, conditions);
    }
    QStringList names{dialect.quote(u"k0"_s)};
    QStringList collated;
    for (const Column& column : query.on) {
        names << dialect.quote(u'k' + QString::number(names.size()));
        collated << dialect.comparison().collated("wanted." + names.back(), column);
    }
    // Where the table has no index on these columns, the join must be able to search the keys instead.
    const auto wanted =
        dialect.joins().searchableBy(dialect.queries().rowsTable(names, query.keys), u"wanted"_s, collated);
    for (qsizetype i = 0; i < collated.size(); ++i) {
        const Column& column = query.on[i];
        const QString& asked = wanted.values[i];
        if (isAskedAsText(column, dialect))
            conditions << selectable(column) + " = " + asked;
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
    return selectSql(QStringList{"wanted." + names.front()} + fetched, wanted.from + ", " + from, conditions);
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

std::optional<StandInIds> standInIds(const MergePlan& plan)
{
    const auto identity = std::ranges::find_if(plan.columns, &Column::identity, &PlannedColumn::column);
    if (identity == plan.columns.end() || identity->endName.isEmpty() || !plan.inserts())
        return std::nullopt;
    const SqlText sql(plan);
    const auto highest = [&](const QString& value, const QString& from) {
        return selectSql({sql.named("MAX(" + value + u')', u"n"_s)}, from);
    };
    const QString both = highest(sql.target(identity->column.name), sql.targetTable()) + " UNION ALL " +
                         highest(sql.source(identity->endName), sql.asSource(plan.changes.name));
    const auto update = [sql, id = sql.dialect.quote(identity->endName)](std::int64_t above) -> QString {
        return "UPDATE " + sql.plan.changes.name + " SET " + id + " = " + QString::number(above) + " + " +
               sql.dialect.quote(bookkeeping::row) + " WHERE " + id + " IS NULL";
    };
    return StandInIds{highest(sql.source(u"n"_s), sql.subquery(both, u"source"_s)), update};
}

} // namespace mergedesk

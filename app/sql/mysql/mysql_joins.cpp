#include "sql/mysql/mysql_dialect.h"
#include "sql/select.h"

#include <algorithm>

namespace mergedesk {
namespace {

// Three limits on a key's length, in characters.
/// A sort reads only max_sort_length bytes of each value.
constexpr std::int64_t longestSortedKey = 1000;
/// InnoDB indexes 3,072 bytes. A unique index on a longer column is on a prefix or a hash, which serves no join.
constexpr std::int64_t longestIndexedKey = 768;
/// From this length of all its columns together, MariaDB may give a materialized subquery no index on the key.
constexpr std::int64_t tooLongForSubquery = 200;

bool isStringLongerThan(const ColumnType& type, std::int64_t length)
{
    return (type.kind == Kind::Text || type.kind == Kind::Binary) &&
           (type.length == ColumnType::unlimited || type.length > length);
}

class MySqlJoins : public SqlJoins {
public:
    using SqlJoins::SqlJoins;

    QString inListedOrder() const override { return "STRAIGHT_JOIN "; }

    QString grouped(const JoinKey& key, const QStringList& values, const QString& from, const QStringList& conditions,
                    const QStringList& groups) const override
    {
        // SQL_BIG_RESULT groups by sorting. Otherwise the server hashes, and its hash of collated text often collides.
        const bool sorts = std::ranges::none_of(
            key.columns, [](const Column* column) { return isStringLongerThan(column->type, longestSortedKey); });
        return SqlJoins::grouped(key, {(sorts ? "SQL_BIG_RESULT " : "") + values.join(u", ")}, from, conditions,
                                 groups);
    }
};

/// MariaDB's hash joins miss rows, and so are switched off. A join therefore needs an index on one side, or it takes
/// quadratic time. The server does index a subquery that it has materialized, if the key is short.
class MariaDbJoins final : public MySqlJoins {
public:
    using MySqlJoins::MySqlJoins;

    /// Only the primary key has a name that is the same in every copy of the table, and cannot be switched off.
    QString keyHint(const JoinKey& key) const override
    {
        const QStringList matched = key.equalColumns + key.constantColumns;
        const bool primary =
            std::ranges::all_of(key.table.primaryKey, [&](const QString& name) { return matched.contains(name); });
        return primary && !key.table.primaryKey.isEmpty() ? " FORCE INDEX (PRIMARY)" : "";
    }

    bool probesSource(const JoinKey& key) const override { return !key.equalColumns.isEmpty() && !key.isIndexed(); }

    /// No subquery would have an index on so long a key, so the join must use the temporary table itself.
    bool probesKeyList(const JoinKey& key) const override
    {
        std::int64_t length = 0;
        for (const Column* column : key.columns) {
            if (const ColumnType& type = column->type; !type.isNumber() && !type.isTime())
                length += type.length == ColumnType::unlimited ? tooLongForSubquery : type.length;
        }
        return probesSource(key) && length >= tooLongForSubquery;
    }

    OuterJoin outerJoin(const JoinKey& key, const JoinSource& source, bool locking) const override
    {
        if (!probesSource(key))
            return SqlJoins::outerJoin(key, source, locking);
        // An outer join cannot start from the target, but an inner one can. Its pairs are then joined by row number.
        const QString finder = dialect.quote("mergedesk_finder");
        QStringList values{source.row + " AS " + finder};
        for (const Column& column : key.table.columns)
            values << "target." + dialect.quote(column.name);
        const QString rows = dialect.aliased(source.from, "source");
        const QString inner =
            rows + " JOIN " + dialect.locks().targetRead(key.table, locking) + " ON " + source.match.join(u" AND ");
        const QString pairs = materialized(selectSql(values, inner, source.chosen)) +
                              (locking ? dialect.locks().lockingSuffix() : QString());
        return {rows + " LEFT JOIN " + dialect.aliased(u'(' + pairs + u')', "target") + " ON target." + finder + " = " +
                    source.row,
                "target." + finder + " IS NULL"};
    }

    JoinedRows updateSource(const JoinKey& key, const TempTable& table, const RowFilter& filter) const override
    {
        return probesKeyList(key) ? JoinedRows{table.name, filter("source")} : narrowed(table, filter);
    }

    JoinedRows oncePerKey(const JoinKey& key, const TempTable& table, const QString& alias, const RowFilter& filter,
                          bool numbered) const override
    {
        if (!probesKeyList(key))
            return SqlJoins::oncePerKey(key, table, alias, filter, numbered);
        const QString lastRows = grouped(key, {highestChosenRow(table)}, dialect.aliased(table.name, chosen),
                                         filter(chosen), joinColumns(table, chosen + u'.'));
        return {table.name, {alias + u'.' + dialect.quote(table.rowColumn) + " IN (" + lastRows + u')'}};
    }

    Searchable searchableBy(const QString& from, const QString& alias, const QStringList& expressions) const override
    {
        // Only a column can be indexed, so each expression becomes one.
        QStringList columns{expressions.isEmpty() ? QString("*") : alias + ".*"};
        QStringList values;
        for (const QString& expression : expressions) {
            const QString name = dialect.quote(u'c' + QString::number(columns.size()));
            columns << expression + " AS " + name;
            values << alias + u'.' + name;
        }
        return {dialect.aliased(u'(' + materialized(selectSql(columns, dialect.aliased(from, alias))) + u')', alias),
                values};
    }

    /// The server cannot merge a subquery with a LIMIT into the outer query.
    QString materialized(const QString& select) const override { return select + " LIMIT 18446744073709551615"; }

    QString searchPrefix(const Table& table, const Index& index, const QString& sql) const override
    {
        const Column* first = table.column(index.columns.value(0));
        // An index with `parts` is on a prefix, however short its column.
        const std::int64_t longest = index.parts.isEmpty() ? longestIndexedKey : -1;
        return first != nullptr && !index.nullsCollide && isStringLongerThan(first->type, longest)
                   ? "left(" + sql + ", 100)"
                   : QString();
    }

    /// The server computes MIN and MAX over a window anew for each of its rows.
    std::pair<QString, QString> windowRange(const QString& sql, const QString& partitionBy) const override
    {
        const QString over = u'(' + sql + ") OVER (" + partitionBy + " ORDER BY " + sql +
                             " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)";
        return {"FIRST_VALUE" + over, "LAST_VALUE" + over};
    }
};

} // namespace

std::unique_ptr<SqlJoins> mySqlJoins(const MySqlDialect& dialect)
{
    return dialect.isMariaDb() ? std::make_unique<MariaDbJoins>(dialect) : std::make_unique<MySqlJoins>(dialect);
}

} // namespace mergedesk

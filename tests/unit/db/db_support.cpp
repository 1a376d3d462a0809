#include "db_support.h"

#include <QTest>

namespace mergedesk::test {

Server currentServer()
{
    QFETCH_GLOBAL(Server, server);
    return server;
}

TempTable stageLike(Connection& connection, std::vector<Column> columns)
{
    columns.insert(columns.begin(), Column{"n", ColumnType::of(Kind::Integer)});
    TempTable stage{connection.dialect()->tempTables().name("stage", "0"), columns, "n", true, {columns[1].name}, true};
    connection.createTemp({stage});
    return stage;
}

Batch numbered(const std::vector<QList<Value>>& rows)
{
    Batch batch(rows[0].size() + 1);
    for (const QList<Value>& row : rows) {
        batch.addInteger(std::int64_t(batch.rows()) + 1);
        for (const Value& value : row)
            batch.addValue(value);
    }
    return batch;
}

std::optional<Cause> causeOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const ServerError& error) {
        return error.cause();
    }
    return std::nullopt;
}

QString rewrittenColumns(const Table& table)
{
    QStringList names;
    for (const Column& column : table.columns) {
        if (column.rewritten)
            names << column.name;
    }
    return names.join(u' ');
}

} // namespace mergedesk::test

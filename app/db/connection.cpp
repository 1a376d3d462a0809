#include "db/connection.h"

#include "values/names.h"

namespace mergedesk {
namespace {

ErrorCode errorCodeOfCause(Cause cause)
{
    switch (cause) {
    case Cause::Row:
        return ErrorCode::Rejected;
    case Cause::Statement:
        return ErrorCode::InvalidSql;
    case Cause::Transient:
        return ErrorCode::LockTimeout;
    case Cause::Disconnected:
        return ErrorCode::ConnectionFailed;
    case Cause::Other:
        break;
    }
    return ErrorCode::ServerError;
}

} // namespace

ServerError::ServerError(const QString& message, Cause cause, const QString& column, const ServerDetails& details,
                         ErrorCode code)
    : Error({.code = code != ErrorCode::None ? code
                                             : errorCodeOfSqlState(details.sqlState).value_or(errorCodeOfCause(cause)),
             .text = message,
             .columns = column.isEmpty() ? QStringList() : QStringList{column},
             .server = details}),
      m_cause(cause)
{
}

void refuseConnection(const QString& message, Cause cause, const ServerDetails& details)
{
    throw ServerError(message, cause, {}, details, ErrorCode::ConnectionFailed);
}

Returned allRowsOf(Cursor& cursor)
{
    Returned all{namesOf(cursor.fields()), Batch(cursor.fields().size())};
    for (Batch batch; cursor.next(batch);) {
        for (std::size_t row = 0; row < batch.rows(); ++row)
            all.rows.addCells(batch, row);
    }
    return all;
}

void Connection::executeAll(const QStringList& statements)
{
    for (const QString& statement : statements)
        execute(statement);
}

void Connection::createTemp(const std::vector<TempTable>& tables)
{
    try {
        if (const QStringList tuning = dialect()->tempTables().beforeStaging();
            !tuning.isEmpty() && !std::exchange(m_isStaging, true))
            executeWritable(tuning);
    } catch (const ServerError& error) {
        if (error.cause() == Cause::Disconnected)
            throw;
    }
    QStringList statements;
    for (const TempTable& table : tables)
        statements += dialect()->tempTables().create(table);
    executeWritable(statements);
}

void Connection::dropTemp(const std::vector<TempTable>& tables)
{
    QStringList statements;
    for (const TempTable& table : tables)
        statements += dialect()->tempTables().drop(table);
    executeWritable(statements);
}

void Connection::executeWritable(const QStringList& statements)
{
    if (!spec().readOnly) {
        executeAll(statements);
        return;
    }
    executeAll(dialect()->transactions().readOnlySession(false));
    try {
        executeAll(statements);
    } catch (const Error&) {
        executeAll(dialect()->transactions().readOnlySession(true));
        throw;
    }
    executeAll(dialect()->transactions().readOnlySession(true));
}

void Connection::startSession(double lockTimeoutSeconds)
{
    QStringList statements = dialect()->transactions().startSession(lockTimeoutSeconds);
    if (spec().readOnly)
        statements << dialect()->transactions().readOnlySession(true);
    executeAll(statements);
}

Batch Connection::fetch(const QString& sql)
{
    return allRowsOf(*stream(sql)).rows;
}

std::int64_t Connection::fetchInteger(const QString& sql)
{
    const Batch rows = fetch(sql);
    return rows.empty() ? 0 : rows.integerAt(0, 0);
}

Query Connection::asker()
{
    return [this](const QString& sql) { return fetch(sql); };
}

QStringList Connection::databases()
{
    return dialect()->catalog().databases(asker());
}

QStringList Connection::schemas(const QString& database)
{
    return dialect()->catalog().schemas(asker(), database);
}

std::vector<TableEntry> Connection::tables(const QString& database, const QString& schema)
{
    return dialect()->catalog().tables(asker(), database, schema);
}

Table Connection::table(const TableName& name)
{
    Table table = dialect()->catalog().table(asker(), name);
    if (std::ranges::any_of(table.columns, &ColumnType::hasZone, &Column::type))
        table.zone = zone();
    return table;
}

const SessionZone& Connection::zone()
{
    return m_zone ? *m_zone : m_zone.emplace(dialect()->catalog().sessionZone(asker()));
}

} // namespace mergedesk

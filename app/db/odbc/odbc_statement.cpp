#include "db/odbc/odbc_statement.h"

#include "db/connection.h"

#include <algorithm>

namespace mergedesk {

OdbcStatement::OdbcStatement(const OdbcHandle& connection, const OdbcProduct& product,
                             std::shared_ptr<const Dialect> dialect)
    : m_connection(connection), m_handle(SQL_HANDLE_STMT, connection), m_product(product), m_dialect(std::move(dialect))
{
    // Braces in SQL are no escape sequences.
    SQLSetStmtAttrW(get(), SQL_ATTR_NOSCAN, numberAttribute(SQL_NOSCAN_ON), 0);
}

void OdbcStatement::interrupt()
{
    m_interruption.request([this] { SQLCancel(get()); });
}

void OdbcStatement::start(const QString& sql)
{
    if (m_interruption.requested())
        throw Cancelled();
    // Drivers end a statement at a NUL, and would run the part before it.
    if (sql.contains(QChar()))
        throw ServerError(Tr::tr("A statement cannot carry the NUL character over ODBC."), Cause::Row);
    m_sql = sql;
    check(SQLExecDirectW(get(), wideText(sql), SQLINTEGER(sql.size())));
}

void OdbcStatement::startPrepared(const QString& sql)
{
    m_sql = sql;
    check(SQLPrepareW(get(), wideText(sql), SQLINTEGER(sql.size())));
    if (m_interruption.requested())
        throw Cancelled();
    check(SQLExecute(get()));
}

bool OdbcStatement::nextResult()
{
    return check(SQLMoreResults(get()));
}

void OdbcStatement::drain()
{
    while (nextResult()) {
    }
}

void OdbcStatement::reset()
{
    for (const SQLUSMALLINT what : {SQL_CLOSE, SQL_UNBIND, SQL_RESET_PARAMS})
        SQLFreeStmt(get(), what);
    for (const SQLINTEGER size : {SQL_ATTR_ROW_ARRAY_SIZE, SQL_ATTR_PARAMSET_SIZE})
        SQLSetStmtAttrW(get(), size, numberAttribute(1), 0);
    for (const SQLINTEGER pointer : {SQL_ATTR_ROWS_FETCHED_PTR, SQL_ATTR_PARAM_STATUS_PTR})
        SQLSetStmtAttrW(get(), pointer, nullptr, 0);
}

int OdbcStatement::columns()
{
    SQLSMALLINT count = 0;
    check(SQLNumResultCols(get(), &count));
    return count;
}

std::int64_t OdbcStatement::rowCount()
{
    SQLLEN count = 0;
    return SQL_SUCCEEDED(SQLRowCount(get(), &count)) ? std::max<std::int64_t>(count, 0) : 0;
}

bool OdbcStatement::check(SQLRETURN result)
{
    const std::vector<OdbcDiagnostic> errors = m_handle.errors(result);
    if (errors.empty())
        return result != SQL_NO_DATA;

    m_failed = true;
    const ServerError error = errorOf(errors, m_sql);
    if (m_interruption.requested() && error.cause() != Cause::Disconnected)
        throw Cancelled();
    throw ServerError(error);
}

Cause OdbcStatement::causeOf(const OdbcDiagnostic& error) const
{
    const Cause cause = m_dialect->causeOf(error.state, error.code);
    // The driver has stopped waiting for the answer, so a commit may have gone through.
    if (cause == Cause::Other && (error.state.startsWith(u"HYT") || error.state == u"40003"))
        return Cause::Disconnected;
    return m_product.causeOfMessage(messageOf({error})).value_or(cause);
}

ServerError OdbcStatement::errorOf(const std::vector<OdbcDiagnostic>& errors, const QString& sql) const
{
    // One call can report a bad row, and then an error that is no fault of any row. The graver one counts.
    auto gravest = errors.begin();
    for (const Cause cause : {Cause::Statement, Cause::Transient, Cause::Disconnected}) {
        const auto found =
            std::ranges::find(errors, cause, [this](const OdbcDiagnostic& each) { return causeOf(each); });
        gravest = found == errors.end() ? gravest : found;
    }
    // A driver may have no SQLSTATE for a socket that the server has closed.
    SQLULEN dead = SQL_CD_FALSE;
    SQLGetConnectAttrW(m_connection.get(), SQL_ATTR_CONNECTION_DEAD, &dead, SQL_IS_UINTEGER, nullptr);
    const ServerDetails details{gravest->state, m_product.hasErrorNumbers ? gravest->code : 0, sql};
    if (dead == SQL_CD_TRUE)
        return {messageOf(errors), Cause::Disconnected, {}, details, ErrorCode::ConnectionFailed};
    return {messageOf(errors), causeOf(*gravest), {}, details, m_dialect->errorCodeOf(details.number)};
}

void OdbcStatement::setAttribute(SQLINTEGER attribute, SQLPOINTER value)
{
    check(SQLSetStmtAttrW(get(), attribute, value, 0));
}

} // namespace mergedesk

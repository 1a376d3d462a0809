#include "db/odbc/odbc_connection.h"

#include "db/odbc/odbc_drivers.h"
#include "db/odbc/odbc_fields.h"
#include "db/odbc/odbc_load.h"
#include "db/odbc/odbc_login.h"
#include "db/odbc/odbc_rows.h"
#include "sql/layout.h"
#include "sql/select.h"
#include "values/names.h"

#include <QScopeGuard>
#include <QVersionNumber>

#include <algorithm>

namespace mergedesk {
namespace {

int versionOfServer(const OdbcHandle& connection, const OdbcProduct& product)
{
    const QString text = odbcInfo(connection, SQL_DBMS_VER);
    const QVersionNumber number = QVersionNumber::fromString(text);
    const int version = number.majorVersion() * 100 + std::min(number.minorVersion(), 99);
    if (version < product.oldestVersion)
        throw InvalidError(
            Tr::tr("MergeDesk needs %1 or later, and this server has version %2.").arg(product.oldestName, text));
    return version;
}

std::vector<Token> wordsOfStatement(const QString& sql, const Lexicon& lexicon)
{
    std::vector<Token> tokens = tokenize(sql, lexicon);
    std::erase_if(tokens, [](const Token& token) { return token.isBlank(); });
    return tokens;
}

bool writesRows(const std::vector<Token>& words)
{
    return !words.empty() && std::ranges::any_of(std::array{u"INSERT", u"UPDATE", u"DELETE", u"MERGE", u"WITH"},
                                                 [&](const char16_t* verb) { return words[0].is(verb); });
}

/// A semicolon inside a write ends it, where one inside a block or a definition need not.
bool holdsTwoWrites(const std::vector<Token>& words)
{
    return writesRows(words) &&
           std::any_of(words.begin(), words.end() - 1, [](const Token& token) { return token.is(u";"); });
}

/// The query with its times and unsized numbers as text. Its columns are taken by place, since their names may repeat.
QString withTimesAsText(const Dialect& dialect, const QString& select, const std::vector<Field>& fields)
{
    QStringList names;
    QStringList values;
    for (const Field& field : fields) {
        names << u'c' + QString::number(names.size());
        const bool unsized = field.type.kind == Kind::Decimal && field.type.precision == ColumnType::unlimited;
        values << (unsized               ? layout::cast(names.back(), "text")
                   : field.type.isTime() ? layout::cast(names.back(), "varchar(64)")
                                         : dialect.types().selectable(names.back(), field.type));
    }
    return "SELECT " + values.join(u", ") + " FROM " +
           dialect.aliased(dialect.queries().nested(select).table, "fetched (" + names.join(u", ") + u')');
}

/// Whether the query can stand in brackets, and give the same rows in the same order.
bool canBeNested(const QString& select, const std::vector<Field>& fields, const Lexicon& lexicon)
{
    int depth = 0;
    for (const Token& token : tokenize(select, lexicon)) {
        depth += int(token.is(u"(")) - int(token.is(u")"));
        if (depth == 0 && (token.is(u"ORDER") || token.is(u"OPTION") || token.is(u"FOR")))
            return false;
    }
    QStringList names = namesOf(fields);
    return !names.contains(QString()) && names.removeDuplicates() == 0;
}

} // namespace

OdbcConnection::OdbcConnection(ConnectionSpec spec, double lockTimeoutSeconds)
    : m_spec(std::move(spec)), m_product(logInOverOdbc(m_handle, m_spec)),
      m_version(versionOfServer(m_handle, m_product)),
      m_dialect(makeDialect(m_product.scheme, m_version, lockTimeoutSeconds)),
      m_statement(m_handle, m_product, m_dialect)
{
}

QString OdbcConnection::serverVersion() const
{
    return m_dialect->name() + u' ' + QString::number(m_version / 100) + u'.' + QString::number(m_version % 100);
}

std::int64_t OdbcConnection::execute(const QString& sql)
{
    const Interruption::Call call(m_statement.interruption());
    recover();
    if (m_dialect->transactions().commit().contains(sql) || m_dialect->transactions().rollback().contains(sql)) {
        endTransaction(sql);
        return 0;
    }
    const auto begins = [&](Access access) { return m_dialect->transactions().begin(access).first() == sql; };
    if (std::ranges::any_of(std::array{Access::Read, Access::Compare, Access::WriteRows, Access::Write}, begins)) {
        setAutocommit(false);
        m_begun = true;
    }
    return run(sql);
}

std::int64_t OdbcConnection::run(const QString& sql)
{
    const std::vector<Token> words = wordsOfStatement(sql, m_dialect->features().lexicon);
    if (holdsTwoWrites(words))
        throw ServerError(Tr::tr("These are several statements. List each by itself."), Cause::Statement);
    const bool writes = writesRows(words);
    const bool asksCount = writes && !m_product.rowCountQuery.isEmpty();
    const auto close = qScopeGuard([this] { m_statement.reset(); });
    m_statement.start(asksCount ? sql + u'\n' + m_product.rowCountQuery : sql);

    // Triggers report first, so the last count is the statement's own.
    std::int64_t count = 0;
    do {
        const bool hasRows = m_statement.columns() > 0;
        if (!asksCount && (writes || !hasRows))
            count = m_statement.rowCount();
        // An error may wait behind any of the rows.
        while (hasRows && m_statement.check(SQLFetch(m_statement.get()))) {
            SQLLEN size = 0;
            if (asksCount) // A trigger's own rows may hold anything, and come earlier.
                SQLGetData(m_statement.get(), 1, SQL_C_SBIGINT, &count, sizeof(count), &size);
        }
    } while (m_statement.nextResult());
    return count;
}

void OdbcConnection::recover()
{
    if (m_statement.takeFailure() && !m_begun && m_product.manualCommit)
        run(m_dialect->transactions().rollback().first());
}

void OdbcConnection::endTransaction(const QString& sql)
{
    if (m_begun && m_dialect->transactions().commit().contains(sql) && !m_product.beforeCommit.isEmpty())
        run(m_product.beforeCommit);
    run(sql);
    // After a failure autocommit stays off, since switching it on commits.
    m_begun = false;
    setAutocommit(true);
}

void OdbcConnection::setAutocommit(bool on)
{
    if (!m_product.manualCommit)
        return;
    const SQLPOINTER value = numberAttribute(on ? SQL_AUTOCOMMIT_ON : SQL_AUTOCOMMIT_OFF);
    const auto errors = m_handle.errors(SQLSetConnectAttrW(m_handle.get(), SQL_ATTR_AUTOCOMMIT, value, 0));
    // After a commit, an error here would look like a failed commit. The next statement will report it.
    if (!errors.empty() && !on)
        throw m_statement.errorOf(errors, {});
}

std::vector<Field> OdbcConnection::open(const QString& select)
{
    auto close = qScopeGuard([this] { m_statement.reset(); });
    m_statement.start(select);
    while (m_statement.columns() == 0) {
        if (!m_statement.nextResult())
            refuseQuery(select);
    }
    std::vector<Field> fields = odbcFields(m_statement, *m_dialect, m_product);
    close.dismiss();
    return fields;
}

std::unique_ptr<Cursor> OdbcConnection::query(const QString& sql)
{
    const Interruption::Call call(m_statement.interruption());
    recover();
    if (m_product.rewritesTimes) {
        const std::vector<Field> fields = fieldsOf(sql);
        return std::make_unique<OdbcRows>(m_statement, fields, open(withTimesAsText(*m_dialect, sql, fields)));
    }
    // A source is described before it is read, so it need not be started just to learn which columns need a cast.
    if (const std::vector<Field> known = m_described.value(sql);
        !known.empty() && canBeNested(sql, known, m_dialect->features().lexicon)) {
        if (const QString exact = exactSelect(*m_dialect, known, sql); exact != sql)
            return std::make_unique<OdbcRows>(m_statement, known, open(exact));
    }
    // Some catalogs list keys only with SHOW, which is no SELECT.
    const bool lists = sql.startsWith(u"SHOW ");
    const std::vector<Field> fields = open(lists ? sql : soleSelect(sql, m_dialect->features().lexicon));
    auto rows = std::make_unique<OdbcRows>(m_statement, fields, fields);
    // Text columns do not justify running the query again: generated SQL has cast it already, and nesting would drop an
    // ORDER BY.
    std::vector<Field> doubtful = fields;
    for (Field& field : doubtful) {
        if (field.type.kind == Kind::Text)
            field.type = ColumnType::of(Kind::Text);
    }
    const QString exact = lists ? sql : exactSelect(*m_dialect, doubtful, sql);
    if (exact == sql)
        return rows;
    // The driver would lose something of a column, such as its offset, so the server is asked for it as text.
    rows.reset();
    return std::make_unique<OdbcRows>(m_statement, fields, open(exact));
}

Returned OdbcConnection::fetchReturned(const QString& sql)
{
    const Interruption::Call call(m_statement.interruption());
    recover();
    const std::vector<Field> fields = open(sql);
    OdbcRows rows(m_statement, fields, fields);
    return allRowsOf(rows);
}

std::vector<Field> OdbcConnection::describe(const QString& sql)
{
    const Interruption::Call call(m_statement.interruption());
    recover();
    return m_described[sql] = fieldsOf(sql);
}

std::vector<Field> OdbcConnection::fieldsOf(const QString& sql)
{
    std::vector<Field> fields = open(m_dialect->queries().firstRows(sql, 0));
    Batch none;
    OdbcRows(m_statement, fields, fields).next(none);
    return fields;
}

void OdbcConnection::load(const TempTable& table, const Batch& rows)
{
    const Interruption::Call call(m_statement.interruption());
    recover();
    const OdbcDriver driver{.library = odbcInfo(m_handle, SQL_DRIVER_NAME)};
    loadOverOdbc(m_statement, *m_dialect, m_product.longValues(driver), table, rows);
}

bool OdbcConnection::inTransaction()
{
    return m_begun && (m_product.transactionQuery.isEmpty() || fetchInteger(m_product.transactionQuery) == 1);
}

} // namespace mergedesk

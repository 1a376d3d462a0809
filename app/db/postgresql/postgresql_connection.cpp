#include "db/postgresql/postgresql_connection.h"

#include "db/forms.h"
#include "db/postgresql/postgresql_binary.h"
#include "db/postgresql/postgresql_copy.h"
#include "sql/postgresql/postgresql_dialect.h"
#include "sql/select.h"

#include <array>

namespace mergedesk {
namespace {

QString diagnostic(const PGresult* result, int field)
{
    return QString::fromUtf8(PQresultErrorField(result, field));
}

QString columnAtFault(const PGresult* result, const std::vector<Column>& loaded)
{
    const QString context = diagnostic(result, PG_DIAG_CONTEXT);
    for (const Column& column : loaded) {
        if (context.contains(", column " + column.name + ": ") || context.endsWith(", column " + column.name))
            return column.name;
    }
    return diagnostic(result, PG_DIAG_COLUMN_NAME);
}

QString typeKey(const PGresult* result, int column)
{
    return QString::number(PQftype(result, column)) + ", " + QString::number(PQfmod(result, column));
}

[[noreturn]] void refuseNul()
{
    throw ServerError(Tr::tr("PostgreSQL cannot take the NUL character."), Cause::Row);
}

/// Tells apart only the types whose text is not canonical. Their identifiers never change.
std::vector<Field> roughFields(const PGresult* shape)
{
    static const QHash<Oid, QString> names{
        {16, "boolean"}, {700, "real"}, {701, "double precision"}, {1042, "bpchar"}, {1184, "timestamptz"}};
    static const std::shared_ptr<const Dialect> dialect = makeDialect("postgresql");
    std::vector<Field> fields(PQnfields(shape));
    for (int i = 0; i < std::ssize(fields); ++i) {
        if (const auto name = names.find(PQftype(shape, i)); name != names.end())
            fields[i].type = dialect->types().parseType(*name);
    }
    return fields;
}

} // namespace

/// Streams by COPY, which is several times quicker than single-row mode. It runs read-only, and inside a transaction
/// under a savepoint, so that stopping it early harms nothing.
class PostgreSqlConnection::Rows : public Cursor {
public:
    /// Without `fields`, the same round trip tells enough of the types to bring the values into canonical text.
    Rows(PostgreSqlConnection& connection, const QString& sql, std::vector<Field> fields)
        : m_connection(connection), m_handle(connection.m_handle), m_call(connection.m_interruption), m_sql(sql),
          m_fields(std::move(fields)), m_nested(connection.inTransaction())
    {
        if (sql.contains(QChar()))
            refuseNul();
        const Dialect& dialect = *connection.m_dialect;
        const QString select = soleSelect(sql, dialect.features().lexicon);
        const QString formatted = connection.inStandardFormats(select);
        QString script = "SET LOCAL transaction_read_only = on; " +
                         (m_fields.empty() ? dialect.queries().firstRows(sql, 0) + "; " : QString()) + "COPY (" +
                         formatted + ") TO STDOUT";
        if (m_nested)
            script = "SAVEPOINT mergedesk_cursor; " + script +
                     (formatted == select ? "" : "; ROLLBACK TO mergedesk_cursor") + "; RELEASE mergedesk_cursor";
        if (PQsendQuery(m_handle, script.toUtf8().constData()) == 0)
            connection.checked(nullptr, sql);
        for (;;) {
            Result result(PQgetResult(m_handle), PQclear);
            const ExecStatusType status = PQresultStatus(result.get());
            if (status == PGRES_COPY_OUT)
                break;
            if (status == PGRES_TUPLES_OK) {
                m_fields = roughFields(result.get());
            } else if (status != PGRES_COMMAND_OK) {
                PQclear(connection.drain());
                finish(result.release());
            }
        }
        m_reader.emplace(m_fields);
        m_streaming = true;
    }

    ~Rows() override
    {
        if (!m_streaming)
            return;
        m_connection.cancelOnServer();
        for (char* line = nullptr; PQgetCopyData(m_handle, &line, 0) > 0;)
            PQfreemem(line);
        PQclear(m_connection.drain());
        recover();
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    const std::vector<Field>& fields() const override { return m_fields; }

    bool next(Batch& batch) override
    {
        batch.reset(m_fields.size());
        if (m_connection.m_interruption.requested())
            throw Cancelled();
        while (m_streaming && !batch.full()) {
            char* line = nullptr;
            const int size = PQgetCopyData(m_handle, &line, 0);
            const std::unique_ptr<char, void (*)(void*)> owner(line, PQfreemem);
            m_streaming = size > 0;
            if (m_streaming)
                m_reader->addLine({line, std::size_t(size - 1)}, batch);
            else
                finish(m_connection.drain());
        }
        return !batch.empty();
    }

private:
    void recover()
    {
        if (m_nested && PQtransactionStatus(m_handle) == PQTRANS_INERROR)
            PQclear(PQexec(m_handle, "ROLLBACK TO mergedesk_cursor; RELEASE mergedesk_cursor"));
    }

    void finish(PGresult* result)
    {
        recover();
        m_connection.checked(result, m_sql);
    }

    PostgreSqlConnection& m_connection;
    PGconn* m_handle;
    Interruption::Call m_call;
    QString m_sql;
    std::vector<Field> m_fields;
    std::optional<CopyReader> m_reader;
    bool m_nested;
    bool m_streaming = false;
};

PostgreSqlConnection::PostgreSqlConnection(ConnectionSpec spec)
    : m_spec(std::move(spec)), m_owner(openPostgreSql(m_spec)), m_handle(m_owner.get())
{
    const int major = PQserverVersion(m_handle) / 10000;
    if (major < 13)
        throw InvalidError(
            Tr::tr("MergeDesk needs PostgreSQL 13 or later, and this server has version %1.").arg(major));
    m_isPooled = checkPooling(m_handle, m_spec);
    m_cancel.reset(PQgetCancel(m_handle), PQfreeCancel);
    m_lifeline.emplace(PQsocket(m_handle));
    m_dialect = std::make_shared<PostgreSqlDialect>(
        major * 100, qstrcmp(PQparameterStatus(m_handle, "standard_conforming_strings"), "off") == 0);
}

PostgreSqlConnection::~PostgreSqlConnection()
{
    // A pooler may be set up to hand the session on as it is.
    if (m_isPooled && PQtransactionStatus(m_handle) == PQTRANS_IDLE)
        PQclear(PQexec(m_handle, "DISCARD ALL"));
}

void PostgreSqlConnection::startSession(double lockTimeoutSeconds)
{
    Connection::startSession(lockTimeoutSeconds);
    // Otherwise the session of a client that has vanished keeps its locks until its statement ends, or for hours.
    // Version 13 lacks the first setting, and servers on some systems refuse it.
    const Result result =
        runOne("SELECT current_setting('bytea_output'), count(set_config(name, wanted, false)) FROM pg_settings JOIN "
               "(VALUES ('client_connection_check_interval', '1000'), ('tcp_keepalives_idle', '30'), "
               "('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '4')) AS v (name, wanted) USING (name) "
               "WHERE version() LIKE '%linux%'");
    m_escapesBytes = qstrcmp(PQgetvalue(result.get(), 0, 0), "hex") != 0;
}

QString PostgreSqlConnection::inStandardFormats(const QString& select) const
{
    if (!m_escapesBytes && QByteArrayView(PQparameterStatus(m_handle, "DateStyle")).startsWith("ISO") &&
        qstrcmp(PQparameterStatus(m_handle, "IntervalStyle"), "postgres") == 0)
        return select;
    // The query may turn a date into text, so the formats change only after it has given its last row.
    return "WITH mergedesk_rows AS MATERIALIZED (" + select +
           ") SELECT * FROM mergedesk_rows WHERE (SELECT set_config('DateStyle', 'ISO', true) || "
           "set_config('IntervalStyle', 'postgres', true) || set_config('bytea_output', 'hex', true) || count(*) "
           "FROM mergedesk_rows) IS NOT NULL";
}

QString PostgreSqlConnection::serverVersion() const
{
    const int version = PQserverVersion(m_handle);
    return "PostgreSQL " + QString::number(version / 10000) + u'.' + QString::number(version % 10000);
}

PostgreSqlConnection::Result PostgreSqlConnection::checked(PGresult* result, const QString& sql,
                                                           const std::vector<Column>& loaded)
{
    Result owner(result, PQclear);
    const ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_FATAL_ERROR && status != PGRES_BAD_RESPONSE)
        return owner;

    const QString state = diagnostic(result, PG_DIAG_SQLSTATE);
    const bool lost = PQstatus(m_handle) == CONNECTION_BAD;
    if (lost)
        m_lifeline->cut();
    if (m_interruption.requested() && !lost)
        throw Cancelled();
    QStringList words{diagnostic(result, PG_DIAG_MESSAGE_PRIMARY), diagnostic(result, PG_DIAG_MESSAGE_DETAIL),
                      diagnostic(result, PG_DIAG_MESSAGE_HINT)};
    words.removeAll(QString());
    if (words.isEmpty())
        words << QString::fromUtf8(PQerrorMessage(m_handle)).simplified();

    Cause cause = lost ? Cause::Disconnected : m_dialect->causeOf(state, 0);
    // A row policy's refusal has the code of a missing privilege, a trigger may raise any code, and some types report
    // a value that they cannot read as a syntax error.
    const QString origin = diagnostic(result, PG_DIAG_SOURCE_FUNCTION);
    const bool inValue = !loaded.empty() && cause == Cause::Statement;
    if ((cause == Cause::Statement || cause == Cause::Other) &&
        (origin == u"ExecWithCheckOptions" || origin == u"exec_stmt_raise" || inValue))
        cause = Cause::Row;
    throw ServerError(words.join(u". ").replace(".. ", ". "), cause, columnAtFault(result, loaded), {state, 0, sql});
}

PostgreSqlConnection::Result PostgreSqlConnection::runOne(const QString& sql)
{
    if (sql.contains(QChar()))
        refuseNul();
    return checked(PQexecParams(m_handle, sql.toUtf8().constData(), 0, nullptr, nullptr, nullptr, nullptr, 0), sql);
}

PGresult* PostgreSqlConnection::drain()
{
    PGresult* kept = nullptr;
    while (PGresult* result = PQgetResult(m_handle)) {
        const bool failed = kept != nullptr && PQresultStatus(kept) == PGRES_FATAL_ERROR;
        PQclear(failed ? result : std::exchange(kept, result));
        if (PQstatus(m_handle) == CONNECTION_BAD)
            break;
    }
    return kept;
}

void PostgreSqlConnection::refuseFailedCommit(const QString& statement)
{
    // The server would roll back and report success.
    if (PQtransactionStatus(m_handle) == PQTRANS_INERROR && m_dialect->transactions().commit().contains(statement))
        throw ServerError(Tr::tr("The transaction cannot commit after an error."), Cause::Other);
}

std::int64_t PostgreSqlConnection::execute(const QString& sql)
{
    const Interruption::Call call(m_interruption);
    refuseFailedCommit(sql);
    const Result result = runOne(sql);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_COPY_IN || status == PGRES_COPY_OUT) {
        PQclear(PQexec(m_handle, "")); // libpq ends a COPY before it sends anything else.
        throw ServerError(Tr::tr("COPY from or to the client cannot run here."), Cause::Statement);
    }
    const bool onlyRead = status == PGRES_TUPLES_OK && QByteArrayView(PQcmdStatus(result.get())).startsWith("SELECT");
    return onlyRead ? 0 : QByteArray(PQcmdTuples(result.get())).toLongLong();
}

void PostgreSqlConnection::executeAll(const QStringList& statements)
{
    if (statements.size() <= 1) {
        Connection::executeAll(statements);
        return;
    }
    const Interruption::Call call(m_interruption);
    refuseFailedCommit(statements.first());
    const QString batch = statements.join(u"\n;");
    checked(PQexec(m_handle, batch.toUtf8().constData()), batch);
}

std::unique_ptr<Cursor> PostgreSqlConnection::query(const QString& sql)
{
    return std::make_unique<Rows>(*this, sql, describe(sql));
}

std::unique_ptr<Cursor> PostgreSqlConnection::stream(const QString& sql)
{
    return std::make_unique<Rows>(*this, sql, std::vector<Field>());
}

Returned PostgreSqlConnection::fetchReturned(const QString& sql)
{
    const Interruption::Call call(m_interruption);
    const Result result = runOne(sql);
    const int width = PQnfields(result.get());
    Returned all{{}, Batch(width)};
    for (int column = 0; column < width; ++column)
        all.columns << QString::fromUtf8(PQfname(result.get(), column));
    for (int row = 0, rows = PQntuples(result.get()); row < rows; ++row) {
        for (int column = 0; column < width; ++column)
            all.rows.add(Cell{PQgetvalue(result.get(), row, column),
                              PQgetisnull(result.get(), row, column) != 0 ? Cell::Null : Cell::Given});
    }
    return all;
}

std::vector<Field> PostgreSqlConnection::describe(const QString& sql)
{
    const Interruption::Call call(m_interruption);
    // The server refuses a subquery that writes.
    const Result shape = runOne(m_dialect->queries().firstRows(sql, 0));
    const int width = PQnfields(shape.get());

    QStringList unknown;
    for (int i = 0; i < width; ++i) {
        if (!m_types.contains(typeKey(shape.get(), i)))
            unknown << typeKey(shape.get(), i);
    }
    if (!unknown.isEmpty()) {
        const Result types =
            runOne("SELECT id || ', ' || modifier, format_type(t.oid, modifier), typtype FROM (VALUES (" +
                   unknown.join(u"), (") + ")) AS v (id, modifier) JOIN pg_type t ON t.oid = id::oid");
        for (int row = 0; row < PQntuples(types.get()); ++row) {
            ColumnType type = m_dialect->types().parseType(QString::fromUtf8(PQgetvalue(types.get(), row, 1)));
            if (*PQgetvalue(types.get(), row, 2) == 'e')
                type.kind = Kind::Text;
            m_types.insert(QString::fromLatin1(PQgetvalue(types.get(), row, 0)), type);
        }
    }
    std::vector<Field> fields;
    fields.reserve(width);
    for (int i = 0; i < width; ++i)
        fields.push_back({QString::fromUtf8(PQfname(shape.get(), i)), m_types.value(typeKey(shape.get(), i)), true});
    return fields;
}

std::size_t PostgreSqlConnection::copyIn(const TempTable& table, const char* options, std::string start,
                                         std::size_t first, std::size_t end,
                                         const std::function<bool(std::string&, std::size_t)>& append)
{
    const QString copy = "COPY " + table.name + " FROM STDIN" + options;
    checked(PQexec(m_handle, copy.toUtf8().constData()), copy);
    // Sent in pieces, so that the server works on one while the next is written.
    constexpr std::size_t pieceBytes = std::size_t(64) << 10;
    std::string piece = std::move(start);
    bool sent = true;
    for (bool more = true; more && sent; piece.clear()) {
        while (piece.size() < pieceBytes && (more = first < end && append(piece, first)))
            ++first;
        // libpq keeps a buffer as large as the largest piece, and a long row makes a long one.
        for (std::size_t at = 0; at < piece.size() && sent; at += 2 * pieceBytes)
            sent = PQputCopyData(m_handle, piece.data() + at, int(std::min(piece.size() - at, 2 * pieceBytes))) == 1;
    }
    PQputCopyEnd(m_handle, sent ? nullptr : "the rows could not be sent");
    checked(drain(), copy, table.columns);
    return first;
}

void PostgreSqlConnection::load(const TempTable& table, const Batch& rows)
{
    const Interruption::Call call(m_interruption);
    std::size_t done = 0;
    if (const std::optional<BinaryCopy> binary = BinaryCopy::of(table, *m_dialect)) {
        done = copyIn(table, " (FORMAT binary)", BinaryCopy::header(), 0, rows.rows(),
                      [&](std::string& out, std::size_t row) { return binary->appendRow(out, rows, row); });
    }
    if (done == rows.rows())
        return;
    copyIn(table, "", {}, done, rows.rows(), [&](std::string& out, std::size_t row) {
        appendTabbedRow(out, rows, row, [](std::string_view text, std::size_t /*column*/) { return text; });
        return true;
    });
}

bool PostgreSqlConnection::inTransaction()
{
    // After an error a savepoint can still recover the transaction.
    const PGTransactionStatusType status = PQtransactionStatus(m_handle);
    return status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
}

void PostgreSqlConnection::cancelOnServer()
{
    m_lifeline->cancel([request = m_cancel] {
        std::array<char, 256> ignored{};
        PQcancel(request.get(), ignored.data(), int(ignored.size()));
    });
}

void PostgreSqlConnection::hangUp()
{
    if (m_interruption.running())
        m_lifeline->cut();
}

void PostgreSqlConnection::interrupt()
{
    m_interruption.request([this] { cancelOnServer(); });
}

} // namespace mergedesk

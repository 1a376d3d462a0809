#include "db/mysql/mysql_connection.h"

#include "db/mysql/mysql_deletes.h"
#include "db/mysql/mysql_load.h"
#include "db/mysql/mysql_result.h"
#include "db/mysql/mysql_zones.h"
#include "sql/select.h"
#include "values/file_error.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryFile>

#include <mysqld_error.h>

namespace mergedesk {
namespace {

/// An INSERT that loads rows may be megabytes long, so an error keeps only its start.
QString failedStatement(std::string_view sql)
{
    return toQString(sql.substr(0, std::size_t(64) << 10));
}

} // namespace

/// Reads by the binary protocol, which describes a query without running it and gives a FLOAT all its digits.
class MySqlConnection::Rows : public Cursor {
public:
    Rows(MySqlConnection& connection, const QString& sql)
        : m_connection(connection), m_call(connection.m_interruption),
          m_select(soleSelect(sql, connection.m_dialect->features().lexicon).toUtf8()),
          m_statement(mysql_stmt_init(connection.m_handle.get()), mysql_stmt_close)
    {
    }

    ~Rows() override
    {
        // Closing the statement reads whatever is still to come.
        if (m_streaming)
            m_connection.killQuery();
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    /// Refuses a SELECT that gives no rows, as one that writes them to a file does.
    void prepare()
    {
        if (mysql_stmt_prepare(m_statement.get(), m_select.constData(), m_select.size()) != 0)
            fail();
        if (mysql_stmt_field_count(m_statement.get()) == 0)
            refuseQuery(QString::fromUtf8(m_select));
        m_result.emplace(m_statement.get(), *m_connection.m_dialect);
    }

    /// Without prepare(), it saves a round trip on MariaDB.
    void start()
    {
        if (m_result ? mysql_stmt_execute(m_statement.get()) != 0
                     : mariadb_stmt_execute_direct(m_statement.get(), m_select.constData(), m_select.size()) != 0)
            fail();
        m_result.emplace(m_statement.get(), *m_connection.m_dialect); // Executing can change a column's reported type.
        m_streaming = true;
    }

    const std::vector<Field>& fields() const override { return m_fields.empty() ? m_result->fields() : m_fields; }
    /// For a query that gives some of these fields as canonical text.
    void standFor(std::vector<Field> fields) { m_fields = std::move(fields); }
    bool hasStarted() const { return m_streaming; }

    bool next(Batch& batch) override
    {
        batch.reset(fields().size());
        while (m_streaming && !batch.full()) {
            const int status = m_result->fetch(batch);
            m_streaming = status == 0;
            if (status == 1)
                fail();
        }
        // Some functions answer a KILL with a value instead of an error.
        if (m_connection.m_interruption.requested())
            throw Cancelled();
        return !batch.empty();
    }

private:
    [[noreturn]] void fail() const
    {
        MYSQL_STMT* statement = m_statement.get();
        m_connection.fail(mysql_stmt_errno(statement), mysql_stmt_sqlstate(statement), mysql_stmt_error(statement),
                          {m_select.constData(), std::size_t(m_select.size())});
    }

    MySqlConnection& m_connection;
    Interruption::Call m_call;
    QByteArray m_select;
    std::optional<MySqlResult> m_result;
    std::vector<Field> m_fields;
    std::unique_ptr<MYSQL_STMT, my_bool (*)(MYSQL_STMT*)> m_statement;
    bool m_streaming = false;
};

MySqlConnection::MySqlConnection(ConnectionSpec spec)
    : m_spec(std::move(spec)), m_handle(openMySql(m_spec)), m_sessionId(mysql_thread_id(m_handle.get()))
{
    const bool mariaDb = mariadb_connection(m_handle.get()) != 0;
    m_dialect = std::make_shared<MySqlDialect>(mariaDb);
    if (mysql_get_server_version(m_handle.get()) < (mariaDb ? 100600 : 80023))
        throw InvalidError(Tr::tr("MergeDesk needs MySQL 8.0.23 or MariaDB 10.6, or later, and this is %1.")
                               .arg(MySqlConnection::serverVersion()));
    m_dialect = std::make_shared<MySqlDialect>(mariaDb, readSession(mariaDb));
    serveUploads(m_handle.get(), m_upload);
}

MySqlSession MySqlConnection::readSession(bool mariaDb)
{
    const QStringList settings =
        run("SELECT @@local_infile, @@sql_mode, IF(@@time_zone = 'SYSTEM', @@system_time_zone, @@time_zone), "
            "IF(@@log_bin AND @@sql_log_bin, @@binlog_format, NULL), @@max_allowed_packet, " +
            std::string(mariaDb ? "@@innodb_force_primary_key" : "1"))
            .firstRow;
    m_loadsFiles = settings.value(0) == u"1";
    m_maxAllowedPacket = settings.value(4).toULongLong();
    return {.modes = settings.value(1).split(u',', Qt::SkipEmptyParts),
            .inUtc = settings.value(2) == u"UTC" || settings.value(2) == u"+00:00",
            .logsStatements = settings.value(3) == u"STATEMENT",
            .logsMixed = settings.value(3) == u"MIXED",
            .requiresPrimaryKey = settings.value(5) == u"1"};
}

void MySqlConnection::keepToComparing()
{
    if (!m_dialect->session().logsStatements || std::exchange(m_onlyCompares, true))
        return;
    try {
        run("SET sql_log_bin = 0");
    } catch (const ServerError& error) {
        if (error.cause() != Cause::Other)
            throw;
        // The temporary tables will be logged. That harms only a server whose log should hold its primary's alone.
        const bool follows =
            run(mariadb_connection(m_handle.get()) != 0
                    ? "SELECT NOT @@read_only AND @@gtid_binlog_pos REGEXP CONCAT('(^|,)', @@gtid_domain_id, '-(?!', "
                      "@@server_id, '-)') AND @@gtid_slave_pos REGEXP '.'"
                    : "SELECT 0")
                .firstRow.value(0) == u"1";
        if (follows)
            throw InvalidError(Tr::tr("The connection %1 leads to a replica that would log a comparison's temporary "
                                      "tables as its own writes, which can stop replication. Set read_only there, or "
                                      "grant this user BINLOG ADMIN.")
                                   .arg(m_spec.name));
    }
}

QString MySqlConnection::serverVersion() const
{
    return m_dialect->name() + u' ' + QString::fromUtf8(mysql_get_server_info(m_handle.get())).section(u'-', 0, 0);
}

void MySqlConnection::fail(unsigned code, const char* state, const char* message, std::string_view sql)
{
    const Cause cause = m_dialect->causeOf(QString::fromLatin1(state), int(code));
    if (cause == Cause::Disconnected)
        m_lifeline.cut();
    if (m_interruption.requested() && cause != Cause::Disconnected)
        throw Cancelled();
    const ServerDetails details{QString::fromLatin1(state), int(code), failedStatement(sql)};
    const QString text =
        code == ER_NO_DB_ERROR
            ? Tr::tr("Name a database in the connection's URL. MergeDesk keeps its temporary tables there.")
            : QString::fromUtf8(message);
    throw ServerError(text, cause, cause == Cause::Row ? mySqlColumnIn(text) : QString(), details,
                      m_dialect->errorCodeOf(details.number));
}

void MySqlConnection::failForWarning(const QStringList& warning, std::string_view sql) const
{
    const int number = warning.value(1).toInt();
    throw ServerError(warning.value(2), Cause::Row, mySqlColumnIn(warning.value(2)), {{}, number, failedStatement(sql)},
                      m_dialect->errorCodeOf(number));
}

MySqlConnection::Answer MySqlConnection::run(std::string_view sql, Returned* returned)
{
    MYSQL* handle = m_handle.get();
    Answer answer;
    // A CALL can give several results, and an error after any of them.
    for (int status = mysql_real_query(handle, sql.data(), sql.size()) == 0 ? 0 : 1; status == 0;
         status = mysql_next_result(handle)) {
        const std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)> result(mysql_use_result(handle), mysql_free_result);
        answer.written = result ? 0 : std::int64_t(mysql_affected_rows(handle));
        const unsigned width = result ? mysql_num_fields(result.get()) : 0;
        for (unsigned i = 0; returned != nullptr && i < width; ++i) {
            returned->columns << QString::fromUtf8(mysql_fetch_field_direct(result.get(), i)->name);
            returned->rows.reset(width);
        }
        while (MYSQL_ROW row = result ? mysql_fetch_row(result.get()) : nullptr) {
            for (qsizetype i = answer.firstRow.size(); i < width; ++i)
                answer.firstRow << QString::fromUtf8(row[i]);
            for (unsigned i = 0; returned != nullptr && i < width; ++i)
                returned->rows.add(row[i] != nullptr ? Cell{row[i]} : Cell{{}, Cell::Null});
        }
        if (mysql_errno(handle) != 0)
            break;
    }
    if (mysql_errno(handle) != 0)
        fail(mysql_errno(handle), mysql_sqlstate(handle), mysql_error(handle), sql);
    return answer;
}

std::int64_t MySqlConnection::execute(const QString& sql)
{
    static const QRegularExpression fill(R"(\A.*?INSERT (?:/\*.*\*/ )?INTO (`mergedesk_.*)\n)");
    if (const QRegularExpressionMatch head = m_relays ? fill.match(sql) : QRegularExpressionMatch(); head.hasMatch()) {
        if (const std::optional<std::int64_t> rows = relay(head.captured(1), sql.mid(head.capturedEnd())))
            return *rows;
    }
    const Interruption::Call call(m_interruption);
    const Answer answer = run(sql.toStdString());
    if (!answer.firstRow.isEmpty() && m_interruption.requested())
        throw Cancelled();
    if (sql.startsWith(MySqlDialect::lockQuery) && answer.firstRow.value(0) != u"1")
        throw ServerError(Tr::tr("Lock timeout: another run is still writing to the table."), Cause::Transient, {},
                          {.statement = sql});
    if (sql.startsWith(u"ROLLBACK") && mysql_warning_count(m_handle.get()) > 0)
        m_keptWrites |= run("SHOW WARNINGS LIMIT 1").firstRow.value(1).toInt() == ER_WARNING_NOT_COMPLETE_ROLLBACK;
    return answer.written;
}

std::optional<std::int64_t> MySqlConnection::relay(const QString& table, const QString& select)
{
    QTemporaryFile file;
    QDataStream statements(&file);
    if (!file.open())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot use a temporary file: %1").arg(writeError(file)));
    {
        Rows rows(*this, m_dialect->copyingRead(select));
        std::optional<Zone> local;
        if (!m_dialect->session().inUtc) {
            rows.prepare();
            if (std::ranges::any_of(rows.fields(), &ColumnType::hasZone, &Field::type))
                local.emplace(zone());
        }
        rows.start();
        TempTable shape{table};
        for (const Field& field : rows.fields())
            shape.columns.push_back({field.name, field.type});
        std::string sql;
        bool ambiguous = false;
        for (Batch batch; rows.next(batch);) {
            ambiguous = ambiguous || (local && hasRepeatedHour(rows.fields(), batch, *local));
            for (std::size_t first = 0; first < batch.rows();) {
                first += writeInsert(sql, shape, batch, first, m_maxAllowedPacket);
                statements << QByteArray::fromStdString(sql);
            }
        }
        if (ambiguous)
            return std::nullopt;
    }
    if (statements.status() != QDataStream::Ok || !file.seek(0))
        throw Error(ErrorCode::FileError, Tr::tr("Cannot use a temporary file: %1").arg(writeError(file)));
    const Interruption::Call call(m_interruption);
    // In an INSERT, strict mode would have made an error of it.
    if (mysql_warning_count(m_handle.get()) > 0) {
        const QStringList warning = run("SHOW WARNINGS LIMIT 1").firstRow;
        if (warning.value(0) == u"Warning")
            failForWarning(warning, select.toStdString());
    }
    std::int64_t written = 0;
    loading(false, [&] {
        for (QByteArray sql; !(statements >> sql, sql.isEmpty());)
            written += run({sql.constData(), std::size_t(sql.size())}).written;
    });
    return written;
}

std::unique_ptr<Cursor> MySqlConnection::inUtc(std::unique_ptr<Rows> rows, const QString& sql)
{
    if (const QString exact = selectInUtc(*m_dialect, rows->fields(), sql); !exact.isEmpty()) {
        const std::vector<Field> fields = rows->fields();
        rows.reset();
        rows = std::make_unique<Rows>(*this, exact);
        rows->standFor(fields);
    }
    if (!rows->hasStarted())
        rows->start();
    return rows;
}

std::unique_ptr<Cursor> MySqlConnection::query(const QString& sql)
{
    auto rows = std::make_unique<Rows>(*this, sql.contains(u"/*") ? sql : m_dialect->copyingRead(sql));
    rows->prepare();
    return inUtc(std::move(rows), sql);
}

std::unique_ptr<Cursor> MySqlConnection::stream(const QString& sql)
{
    // WITH may lead to a DELETE, and the server runs some comments.
    if (!sql.startsWith(u"SELECT") || sql.contains(u"/*"))
        return query(sql);
    auto rows = std::make_unique<Rows>(*this, m_dialect->copyingRead(sql));
    rows->start();
    return inUtc(std::move(rows), sql);
}

Returned MySqlConnection::fetchReturned(const QString& sql)
{
    const Interruption::Call call(m_interruption);
    Returned all;
    run(sql.toStdString(), &all);
    if (m_interruption.requested())
        throw Cancelled();
    return all;
}

std::vector<Field> MySqlConnection::describe(const QString& sql)
{
    Rows rows(*this, sql);
    rows.prepare();
    return rows.fields();
}

void MySqlConnection::loading(bool inUtc, const std::function<void()>& work)
{
    const std::string restore = MySqlDialect::endLoading().toStdString();
    run(MySqlDialect::startLoading(true, inUtc).toStdString());
    try {
        work();
    } catch (const Error&) {
        mysql_query(m_handle.get(), restore.c_str());
        throw;
    }
    run(restore);
}

void MySqlConnection::load(const TempTable& table, const Batch& rows)
{
    const bool localises = !m_dialect->session().inUtc &&
                           std::ranges::any_of(table.columns, MySqlDialect::isHeldAsLocalTime, &Column::type);
    const Batch local = localises ? inLocalTime(table, rows, zone()) : Batch();
    const Interruption::Call call(m_interruption);
    if (m_dialect->misreadsRows(table))
        loading(true, [&] { send(table, localises ? local : rows); });
    else
        send(table, rows);
}

void MySqlConnection::send(const TempTable& table, const Batch& rows)
{
    if (m_loadsFiles) {
        const std::string file = loadDataFile(table, rows);
        m_upload = file;
        const auto withdraw = qScopeGuard([this] { m_upload = {}; });
        runLoad(loadDataSql(table, *m_dialect).toStdString(), rows.rows());
        return;
    }
    std::string sql;
    for (std::size_t first = 0, count = 0; first < rows.rows(); first += count) {
        count = writeInsert(sql, table, rows, first, m_maxAllowedPacket);
        runLoad(sql, count);
    }
}

void MySqlConnection::runLoad(std::string_view sql, std::size_t rows)
{
    const std::int64_t written = run(sql).written;
    // LOAD DATA LOCAL only warns of a value that it alters or a row that it skips, and rounding is a mere note
    // anywhere.
    if (mysql_warning_count(m_handle.get()) > 0)
        failForWarning(run("SHOW WARNINGS LIMIT 1").firstRow, sql);
    if (written != std::int64_t(rows))
        throw ServerError(Tr::tr("Rows sent: %1. Rows that the server took: %2.")
                              .arg(QString::number(rows), QString::number(written)),
                          Cause::Other);
}

bool MySqlConnection::inTransaction()
{
    // An error's packet does not carry the session's status.
    return mysql_query(m_handle.get(), "DO 0") == 0 && (m_handle->server_status & SERVER_STATUS_IN_TRANS) != 0;
}

Table MySqlConnection::table(const TableName& name)
{
    Table table = Connection::table(name);
    const Interruption::Call call(m_interruption);
    const auto ask = [this](const QString& sql) { return run(sql.toStdString()).firstRow; };
    learnAboutDeletes(*this, ask, mariadb_connection(m_handle.get()) != 0, table);
    return table;
}

void MySqlConnection::killQuery()
{
    m_lifeline.cancel([spec = m_spec, session = m_sessionId] {
        try {
            mysql_query(openMySql(spec).get(), ("KILL QUERY " + std::to_string(session)).c_str());
        } catch (const Error&) {
            return; // With no second connection to be had, the statement runs to its end.
        }
    });
}

void MySqlConnection::hangUp()
{
    if (m_interruption.running())
        m_lifeline.cut();
}

void MySqlConnection::interrupt()
{
    m_interruption.request([this] { killQuery(); });
}

} // namespace mergedesk

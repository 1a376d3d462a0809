#include "db/sqlite/sqlite_connection.h"

#include "db/sqlite/sqlite_values.h"
#include "sql/select.h"
#include "values/names.h"

#include <QFileInfo>
#include <QSqlError>
#include <QThread>
#include <QUrl>

#include <sqlite3.h>

namespace mergedesk {
namespace {

/// SQLite never mistakes a name in backticks for a string.
QString withBackticks(const QString& sql, const Lexicon& lexicon)
{
    QString result;
    for (const Token& token : tokenize(sql, lexicon))
        result += token.text.startsWith(u'"') ? u'`' + QString(token.name).replace(u'`', "``") + u'`' : token.text;
    return result;
}

} // namespace

class SqliteConnection::Rows : public Cursor {
public:
    Rows(SqliteConnection& connection, const QString& sql)
        : m_connection(connection), m_call(connection.m_interruption), m_statement(connection.prepareSelect(sql)),
          m_fields(connection.fieldsOf(m_statement.get()))
    {
    }

    const std::vector<Field>& fields() const override { return m_fields; }

    void spoilOddValues() override { m_spoils = true; }

    bool next(Batch& batch) override
    {
        batch.reset(m_fields.size());
        if (m_connection.m_interruption.requested())
            throw Cancelled();
        while (m_statement && !batch.full()) {
            if (m_connection.step(m_statement.get()))
                addSqliteRow(m_statement.get(), m_fields, m_spoils, batch);
            else
                m_statement.reset();
        }
        return !batch.empty();
    }

private:
    SqliteConnection& m_connection;
    Interruption::Call m_call;
    Statement m_statement;
    std::vector<Field> m_fields;
    bool m_spoils = false;
};

SqliteConnection::SqliteConnection(ConnectionSpec spec) : m_spec(std::move(spec))
{
    // Counting its memory takes a lock for each allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    const QFileInfo file(m_spec.database);
    if (!file.isFile())
        throw InvalidError(Tr::tr("There is no SQLite file \"%1\".").arg(m_spec.database));
    // Unlike a plain path, this never creates the file.
    const QString uri = QUrl::fromLocalFile(file.absoluteFilePath()).toString(QUrl::FullyEncoded);
    m_database->setDatabaseName(uri + (m_spec.readOnly ? "?mode=ro" : "?mode=rw"));
    m_database->setConnectOptions("QSQLITE_OPEN_URI");
    if (!m_database->open())
        refuseConnection(m_spec.database + ": " + m_database->lastError().databaseText(), Cause::Other);
    m_handle = m_database.handle<sqlite3>();
}

void SqliteConnection::startSession(double lockTimeoutSeconds)
{
    Connection::startSession(lockTimeoutSeconds);
    // sqlite3_interrupt() neither ends a wait for a lock nor keeps to one call, so SQLite is made to ask instead.
    m_lockTimeout = std::chrono::milliseconds(fetchInteger("SELECT timeout FROM pragma_busy_timeout"));
    sqlite3_busy_handler(
        m_handle,
        [](void* self, int attempts) { return int(static_cast<SqliteConnection*>(self)->waitForLock(attempts)); },
        this);
    constexpr int instructionsBetweenChecks = 10000;
    sqlite3_progress_handler(
        m_handle, instructionsBetweenChecks,
        [](void* interruption) { return int(static_cast<Interruption*>(interruption)->requested()); }, &m_interruption);
}

bool SqliteConnection::waitForLock(int attempts)
{
    if (attempts == 0)
        m_lockDeadline.setRemainingTime(m_lockTimeout);
    if (m_interruption.requested() || m_lockDeadline.hasExpired())
        return false;
    QThread::msleep(std::min(attempts + 1, 20));
    return true;
}

QString SqliteConnection::serverVersion() const
{
    return "SQLite " + QString::fromLatin1(sqlite3_libversion());
}

SqliteConnection::Statement SqliteConnection::prepare(const QString& sql)
{
    Statement statement(nullptr, sqlite3_finalize);
    QString rest;
    const auto compile = [&](const QString& text, bool quotedStrings) {
        sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DQS_DML, int(quotedStrings), nullptr);
        const QByteArray utf8 = text.toUtf8();
        sqlite3_stmt* prepared = nullptr;
        const char* tail = nullptr;
        const int code = sqlite3_prepare_v2(m_handle, utf8.constData(), -1, &prepared, &tail);
        statement.reset(prepared);
        if (code == SQLITE_OK)
            rest = QString::fromUtf8(tail, utf8.constEnd() - tail);
        return code;
    };
    // A mistyped "name" must be an error and not a string, yet the file's own views and triggers may hold such strings.
    const Lexicon& lexicon = m_dialect->features().lexicon;
    int code = compile(sql, false);
    if (code == SQLITE_ERROR && QByteArrayView(sqlite3_errmsg(m_handle)).startsWith("no such column"))
        code = compile(withBackticks(sql, lexicon), true);
    if (code != SQLITE_OK)
        fail(m_dialect->causeOf({}, code), sql);
    for (const Token& token : tokenize(rest, lexicon)) {
        if (!token.isBlank() && !token.is(u";"))
            throw ServerError(Tr::tr("Only one statement can run at a time: %1").arg(quotedValue(sql)),
                              Cause::Statement);
    }
    return statement;
}

SqliteConnection::Statement SqliteConnection::prepareComplete(const QString& sql)
{
    Statement statement = prepare(sql);
    if (sqlite3_bind_parameter_count(statement.get()) > 0)
        throw ServerError(Tr::tr("The statement has a placeholder with no value: %1").arg(quotedValue(sql)),
                          Cause::Statement);
    return statement;
}

SqliteConnection::Statement SqliteConnection::prepareSelect(const QString& sql)
{
    Statement statement = prepareComplete(soleSelect(sql, m_dialect->features().lexicon));
    if (sqlite3_stmt_readonly(statement.get()) == 0)
        refuseQuery(sql);
    return statement;
}

std::vector<Field> SqliteConnection::fieldsOf(sqlite3_stmt* statement) const
{
    std::vector<Field> fields;
    for (int i = 0; i < sqlite3_column_count(statement); ++i)
        fields.push_back({QString::fromUtf8(sqlite3_column_name(statement, i)),
                          m_dialect->types().parseType(QString::fromUtf8(sqlite3_column_decltype(statement, i))),
                          true});
    return fields;
}

bool SqliteConnection::step(sqlite3_stmt* statement)
{
    const int code = sqlite3_step(statement);
    if (code == SQLITE_ROW || code == SQLITE_DONE)
        return code == SQLITE_ROW;
    // The SQL has compiled, so a plain error now comes from a value, such as malformed JSON.
    const bool controlsTransaction = sqlite3_stmt_readonly(statement) != 0 && sqlite3_column_count(statement) == 0;
    const Cause plainError = controlsTransaction ? Cause::Other : Cause::Row;
    fail(code == SQLITE_ERROR ? plainError : m_dialect->causeOf({}, code), QString::fromUtf8(sqlite3_sql(statement)));
}

void SqliteConnection::fail(Cause cause, const QString& sql) const
{
    if (m_interruption.requested())
        throw Cancelled();
    const QString message = QString::fromUtf8(sqlite3_errmsg(m_handle));
    const int code = sqlite3_extended_errcode(m_handle);
    // These end in "table.column".
    const bool namesColumn =
        (code == SQLITE_CONSTRAINT_NOTNULL || code == SQLITE_CONSTRAINT_UNIQUE) && message.count(u'.') == 1;
    throw ServerError(message, cause, namesColumn ? message.section(u'.', 1) : QString(), {{}, code, sql},
                      m_dialect->errorCodeOf(code));
}

std::int64_t SqliteConnection::execute(const QString& sql)
{
    // Some errors roll back by themselves.
    if (!inTransaction() && m_dialect->transactions().rollback().contains(sql))
        return 0;
    const Interruption::Call call(m_interruption);
    const Statement statement = prepareComplete(sql);
    if (!statement)
        return 0;
    const std::int64_t before = sqlite3_total_changes64(m_handle);
    std::int64_t returned = 0;
    while (step(statement.get()))
        ++returned;
    // After a statement that writes nothing, the count is still that of an earlier one.
    return sqlite3_total_changes64(m_handle) == before ? 0
                                                       : std::max<std::int64_t>(sqlite3_changes64(m_handle), returned);
}

std::unique_ptr<Cursor> SqliteConnection::query(const QString& sql)
{
    return std::make_unique<Rows>(*this, sql);
}

std::vector<Field> SqliteConnection::describe(const QString& sql)
{
    return Rows(*this, sql).fields();
}

void SqliteConnection::load(const TempTable& table, const Batch& rows)
{
    const Interruption::Call call(m_interruption);
    // Starting a statement costs as much as a row does, so each takes several.
    constexpr std::size_t valuesAtOnce = 500;
    const QString row = u'(' + QStringList(qsizetype(rows.width()), "?").join(u',') + u')';
    for (std::size_t done = 0; done < rows.rows();) {
        const std::size_t atOnce = std::clamp<std::size_t>(valuesAtOnce / rows.width(), 1, rows.rows() - done);
        // The caller undoes a load that fails, so SQLite need keep no journal for each statement.
        const Statement insert =
            prepare("INSERT OR FAIL INTO " + table.name + " VALUES " + QStringList(qsizetype(atOnce), row).join(u','));
        SqliteBinder binder(insert.get(), table);
        for (; done + atOnce <= rows.rows(); done += atOnce) {
            binder.bind(rows, done, atOnce);
            step(insert.get());
            sqlite3_reset(insert.get());
        }
    }
}

bool SqliteConnection::inTransaction()
{
    return sqlite3_get_autocommit(m_handle) == 0;
}

void SqliteConnection::interrupt()
{
    m_interruption.request([] {});
}

} // namespace mergedesk

#pragma once

#include "db/connection.h"
#include "db/interruption.h"
#include "db/qt_database.h"

#include <QDeadlineTimer>

struct sqlite3;
struct sqlite3_stmt;

namespace mergedesk {

class SqliteConnection : public Connection {
public:
    explicit SqliteConnection(ConnectionSpec spec);

    const ConnectionSpec& spec() const override { return m_spec; }
    std::shared_ptr<const Dialect> dialect() const override { return m_dialect; }
    QString serverVersion() const override;

    std::int64_t execute(const QString& sql) override;
    std::unique_ptr<Cursor> query(const QString& sql) override;
    std::vector<Field> describe(const QString& sql) override;
    void load(const TempTable& table, const Batch& rows) override;
    bool guardsQueries() const override { return true; }
    /// The server drops them when the session ends, which is quicker.
    void dropTemp(const std::vector<TempTable>& /*tables*/) override {}
    bool inTransaction() override;
    void interrupt() override;

protected:
    void startSession(double lockTimeoutSeconds) override;

private:
    class Rows;
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    /// Null for SQL that holds no statement.
    Statement prepare(const QString& sql);
    /// Refuses a placeholder, which SQLite would read as NULL.
    Statement prepareComplete(const QString& sql);
    Statement prepareSelect(const QString& sql);
    std::vector<Field> fieldsOf(sqlite3_stmt* statement) const;
    /// True where there is a row.
    bool step(sqlite3_stmt* statement);
    [[noreturn]] void fail(Cause cause, const QString& sql) const;
    bool waitForLock(int attempts);

    ConnectionSpec m_spec;
    std::shared_ptr<const Dialect> m_dialect = makeDialect("sqlite");
    Interruption m_interruption;
    std::chrono::milliseconds m_lockTimeout{0};
    QDeadlineTimer m_lockDeadline;
    QtDatabase m_database{"QSQLITE", "libqt6sql6-sqlite"};
    sqlite3* m_handle = nullptr;
};

} // namespace mergedesk

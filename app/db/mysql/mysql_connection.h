#pragma once

#include "db/connection.h"
#include "db/interruption.h"
#include "db/lifeline.h"
#include "db/mysql/mysql_login.h"
#include "sql/mysql/mysql_dialect.h"

namespace mergedesk {

/// MySQL and MariaDB through libmariadb. Qt's driver buffers whole results, allows several statements in one call and
/// cannot verify a certificate.
class MySqlConnection : public Connection {
public:
    explicit MySqlConnection(ConnectionSpec spec);

    const ConnectionSpec& spec() const override { return m_spec; }
    std::shared_ptr<const Dialect> dialect() const override { return m_dialect; }
    QString serverVersion() const override;

    std::int64_t execute(const QString& sql) override;
    std::unique_ptr<Cursor> query(const QString& sql) override;
    std::unique_ptr<Cursor> stream(const QString& sql) override;
    Returned fetchReturned(const QString& sql) override;
    std::vector<Field> describe(const QString& sql) override;
    void load(const TempTable& table, const Batch& rows) override;
    bool guardsQueries() const override { return true; }
    /// The server drops them when the session ends, which is quicker.
    void dropTemp(const std::vector<TempTable>& /*tables*/) override {}
    bool inTransaction() override;
    bool keptWrites() const override { return m_keptWrites; }
    void interrupt() override;
    void hangUp() override;
    Table table(const TableName& name) override;
    void keepToComparing() override;
    void relayCopies(bool on) override { m_relays = on; }

private:
    class Rows;

    struct Answer {
        std::int64_t written = 0;
        /// Of the first result set.
        QStringList firstRow;
    };

    /// Where `returned` is given, it gets all the rows.
    Answer run(std::string_view sql, Returned* returned = nullptr);
    MySqlSession readSession(bool mariaDb);
    /// A cursor in place of `rows`, where those have timestamps in the session's local time.
    std::unique_ptr<Cursor> inUtc(std::unique_ptr<Rows> rows, const QString& sql);
    /// Runs an INSERT … SELECT into a temporary table as a SELECT and INSERTs of its rows. It does nothing where a
    /// timestamp would not survive its way through local time.
    std::optional<std::int64_t> relay(const QString& table, const QString& select);
    /// Runs `work` between the dialect's startLoading() and endLoading().
    void loading(bool inUtc, const std::function<void()>& work);
    void send(const TempTable& table, const Batch& rows);
    /// Runs a statement that loads so many rows, and takes any warning for an error.
    void runLoad(std::string_view sql, std::size_t rows);
    [[noreturn]] void fail(unsigned code, const char* state, const char* message, std::string_view sql);
    /// Throws the first row of SHOW WARNINGS as a row's error.
    [[noreturn]] void failForWarning(const QStringList& warning, std::string_view sql) const;
    void killQuery();

    ConnectionSpec m_spec;
    MySqlHandle m_handle;
    unsigned long m_sessionId;
    Lifeline m_lifeline{int(mysql_get_socket(m_handle.get()))};
    std::shared_ptr<const MySqlDialect> m_dialect;
    Interruption m_interruption;
    bool m_loadsFiles = false;
    std::size_t m_maxAllowedPacket = 0;
    bool m_keptWrites = false;
    bool m_relays = false;
    bool m_onlyCompares = false;
    /// What the server gets when it asks for a file, whichever it names.
    std::string_view m_upload;
};

} // namespace mergedesk

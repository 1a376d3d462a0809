#pragma once

#include "db/connection.h"
#include "db/interruption.h"
#include "db/lifeline.h"
#include "db/mysql/mysql_login.h"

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
    std::vector<Field> describe(const QString& sql) override;
    void load(const TempTable& table, const Batch& rows) override;
    bool guardsQueries() const override { return true; }
    /// They go with the session, and more quickly.
    void dropTemp(const std::vector<TempTable>& /*tables*/) override {}
    bool inTransaction() override;
    bool keptWrites() const override { return m_keptWrites; }
    void interrupt() override;
    void hangUp() override;
    Table table(const TableName& name) override;

protected:
    void startSession(double lockTimeoutSeconds) override;

private:
    class Rows;

    struct Answer {
        std::int64_t written = 0;
        /// Of the first result set.
        QStringList firstRow;
    };

    Answer run(std::string_view sql);
    /// Runs a statement that loads so many rows, and takes any warning for an error.
    void runLoad(std::string_view sql, std::size_t rows);
    [[noreturn]] void fail(unsigned code, const char* state, const char* message);
    void killQuery();

    ConnectionSpec m_spec;
    MySqlHandle m_handle;
    unsigned long m_sessionId;
    Lifeline m_lifeline{int(mysql_get_socket(m_handle.get()))};
    std::shared_ptr<const Dialect> m_dialect;
    Interruption m_interruption;
    bool m_loadsFiles = false;
    std::size_t m_maxAllowedPacket = 0;
    bool m_keptWrites = false;
    /// What the server gets when it asks for a file, whichever it names.
    std::string_view m_upload;
};

} // namespace mergedesk

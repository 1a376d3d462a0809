#pragma once

#include "db/connection.h"
#include "db/odbc/odbc_product.h"
#include "db/odbc/odbc_statement.h"

#include <QHash>

namespace mergedesk {

/// Any server that has an OdbcProduct, through unixODBC.
class OdbcConnection : public Connection {
public:
    OdbcConnection(ConnectionSpec spec, double lockTimeoutSeconds);

    const ConnectionSpec& spec() const override { return m_spec; }
    std::shared_ptr<const Dialect> dialect() const override { return m_dialect; }
    QString serverVersion() const override;

    std::int64_t execute(const QString& sql) override;
    std::unique_ptr<Cursor> query(const QString& sql) override;
    Returned fetchReturned(const QString& sql) override;
    std::vector<Field> describe(const QString& sql) override;
    void load(const TempTable& table, const Batch& rows) override;
    bool inTransaction() override;
    void interrupt() override { m_statement.interrupt(); }

private:
    /// Runs a statement to its last result, and returns its row count.
    std::int64_t run(const QString& sql);
    /// Ends the transaction that a driver opened by itself for a query that then failed.
    void recover();
    void endTransaction(const QString& sql);
    void setAutocommit(bool on);
    /// Starts a query, and returns its fields as the server sends them.
    std::vector<Field> open(const QString& select);
    std::vector<Field> fieldsOf(const QString& sql);

    ConnectionSpec m_spec;
    OdbcHandle m_environment;
    OdbcHandle m_handle{SQL_HANDLE_DBC, m_environment};
    const OdbcProduct& m_product;
    /// As major * 100 + minor.
    int m_version;
    std::shared_ptr<const Dialect> m_dialect;
    OdbcStatement m_statement;
    /// What describe() has answered, by query.
    QHash<QString, std::vector<Field>> m_described;
    bool m_begun = false;
};

} // namespace mergedesk

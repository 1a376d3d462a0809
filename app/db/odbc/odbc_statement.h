#pragma once

#include "db/interruption.h"
#include "db/odbc/odbc_product.h"
#include "sql/dialect.h"

#include <utility>

namespace mergedesk {

/// A connection's one statement handle. Calls throw ServerError, or Cancelled after interrupt().
class OdbcStatement {
public:
    OdbcStatement(const OdbcHandle& connection, const OdbcProduct& product, std::shared_ptr<const Dialect> dialect);

    SQLHSTMT get() const { return m_handle.get(); }
    Interruption& interruption() { return m_interruption; }
    void interrupt();

    /// Sends the SQL as it is. Without parameters it is a plain batch, so what it creates or sets outlives it.
    void start(const QString& sql);
    /// Runs it for each row of the bound arrays. FreeTDS would paste them into the text of one that is not prepared.
    void startPrepared(const QString& sql);
    /// Moves to the next result. False after the last.
    bool nextResult();
    /// Passes over the remaining results, in which an error may still be waiting.
    void drain();
    /// Gives up what is left, and unbinds everything.
    void reset();

    /// Whether a call has failed since this was last asked.
    bool takeFailure() { return std::exchange(m_failed, false); }

    int columns();
    std::int64_t rowCount();
    /// Throws for the errors of a call on this handle. Returns whether it had data.
    bool check(SQLRETURN result);
    void setAttribute(SQLINTEGER attribute, SQLPOINTER value);
    /// The errors of one call on this connection as an exception.
    ServerError errorOf(const std::vector<OdbcDiagnostic>& errors, const QString& sql) const;

private:
    Cause causeOf(const OdbcDiagnostic& error) const;

    const OdbcHandle& m_connection;
    OdbcHandle m_handle;
    const OdbcProduct& m_product;
    std::shared_ptr<const Dialect> m_dialect;
    /// The statement that was last started.
    QString m_sql;
    Interruption m_interruption;
    bool m_failed = false;
};

} // namespace mergedesk

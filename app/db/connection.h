#pragma once

#include "db/connection_spec.h"
#include "sql/dialect.h"
#include "values/error.h"

#include <memory>

namespace mergedesk {

/// An error that the server or its driver reported, in its own words.
class ServerError : public Error {
public:
    ServerError(Diagnostic diagnostic, Cause cause) : Error(std::move(diagnostic)), m_cause(cause) {}
    /// `column` is the one that the server names, if any. Without a `code`, that follows from the SQLSTATE where it is
    /// a specific one, and otherwise from the cause.
    ServerError(const QString& message, Cause cause, const QString& column = {}, const ServerDetails& details = {},
                ErrorCode code = ErrorCode::None);

    Cause cause() const { return m_cause; }

private:
    Cause m_cause;
};

/// For a login that fails for another reason than its password. Only a Disconnected `cause` is worth a retry.
[[noreturn]] void refuseConnection(const QString& message, Cause cause, const ServerDetails& details = {});

/// The server wants a password, or another one.
class PasswordError : public Error {
public:
    explicit PasswordError(const QString& message, const ServerDetails& details = {})
        : Error({.code = ErrorCode::AuthenticationFailed, .text = message, .server = details})
    {
    }
};

/// Streams a query's rows, each value as canonical text. While it lives its connection can do nothing else; destroying
/// it early leaves the connection and its transaction usable.
class Cursor {
public:
    virtual ~Cursor() = default;
    virtual const std::vector<Field>& fields() const = 0;
    /// Replaces the batch's contents with the next rows, until it is full. False, with no rows, at the end.
    virtual bool next(Batch& batch) = 0;
    /// From now on, a value that loading its text would not bring back, such as bytes in a text column, is given as
    /// text that no source can hold.
    virtual void spoilOddValues() {}
};

/// The rows that a statement has returned, in the server's own text.
struct Returned {
    QStringList columns;
    Batch rows;
};

Returned allRowsOf(Cursor& cursor);

/// One session on a server, outside any transaction until the dialect's begin() runs. One thread uses it at a time.
/// Calls throw ServerError, or Cancelled after interrupt(). SQL is sent as it is: nothing in it is a placeholder.
class Connection {
public:
    virtual ~Connection() = default;

    virtual const ConnectionSpec& spec() const = 0;
    /// Fits the server's version.
    virtual std::shared_ptr<const Dialect> dialect() const = 0;
    /// The product's name and version, for messages.
    virtual QString serverVersion() const = 0;

    /// Runs one statement and returns the number of rows that it matched and wrote, without those of triggers.
    virtual std::int64_t execute(const QString& sql) = 0;
    /// Runs one SELECT.
    virtual std::unique_ptr<Cursor> query(const QString& sql) = 0;
    /// The fields of a SELECT, with lengths and scales where the server tells them, without running it.
    virtual std::vector<Field> describe(const QString& sql) = 0;
    /// Adds rows, as canonical text, by the server's quickest way. Absent cells are NULL. A value that the server
    /// refuses, or would alter, is a ServerError with Cause::Row; some of the rows may be in by then.
    virtual void load(const TempTable& table, const Batch& rows) = 0;
    /// False once an error has ended the transaction, or left it fit only for a full rollback.
    virtual bool inTransaction() = 0;
    /// Some rollback has left writes in a table that has no transactions.
    virtual bool keptWrites() const { return false; }
    /// Stops the running call on the server, or a wait for a lock. Any thread may call it. It does nothing to a later
    /// call.
    virtual void interrupt() = 0;
    /// If a call is running, ends the session without waiting for the server, which then rolls back by itself. Any
    /// thread may call it.
    virtual void hangUp() {}

    /// Runs a dialect's statements in order, in one round trip where the transport can.
    virtual void executeAll(const QStringList& statements);
    /// As query(), for a caller that knows the types: only the number of the fields counts, which can save a round
    /// trip.
    virtual std::unique_ptr<Cursor> stream(const QString& sql) { return query(sql); }
    /// Runs a statement that returns rows and is more than a query: a locking SELECT, a write with RETURNING, or SHOW.
    /// Use it for numbers and plain text, since it does not bring values into canonical text.
    virtual Returned fetchReturned(const QString& sql) { return allRowsOf(*stream(sql)); }
    /// A SELECT that fails leaves the transaction as it was, without a savepoint around it.
    virtual bool guardsQueries() const { return false; }
    /// From now on it is used for nothing but a comparison, which must leave no trace on the server.
    virtual void keepToComparing() {}
    /// While it is on, an INSERT … SELECT into a temporary table goes by way of the client. It is for a transaction in
    /// which SqlTransactions::copyingLocks().
    virtual void relayCopies(bool /*on*/) {}
    /// Runs the dialect's statements for temporary tables, which a read-only connection would otherwise refuse. Call
    /// them outside a transaction.
    void createTemp(const std::vector<TempTable>& tables);
    /// Call it last, since a transport may leave the tables for the end of the session to remove.
    virtual void dropTemp(const std::vector<TempTable>& tables);
    /// All rows of a SELECT with a small result.
    Batch fetch(const QString& sql);
    /// The first value of a SELECT as a whole number; 0 where there is none.
    std::int64_t fetchInteger(const QString& sql);

    QStringList databases();
    QStringList schemas(const QString& database = {});
    std::vector<TableEntry> tables(const QString& database, const QString& schema);
    virtual Table table(const TableName& name);
    virtual const SessionZone& zone();

protected:
    /// Runs once, before anything else.
    virtual void startSession(double lockTimeoutSeconds);

private:
    friend std::unique_ptr<Connection> openConnection(const ConnectionSpec& spec, double lockTimeoutSeconds);

    void executeWritable(const QStringList& statements);
    Query asker();

    std::optional<SessionZone> m_zone;
    bool m_isStaging = false;
};

/// The dialect of a URL scheme. `version` is major * 100 + minor, or 0 for a current server. Throws InvalidError for a
/// scheme that names none.
std::shared_ptr<const Dialect> makeDialect(const QString& scheme, int version = 0, double lockTimeoutSeconds = 30);

/// Connects and runs the dialect's startSession(). Throws PasswordError, ServerError, or InvalidError for a missing
/// database file or driver. Destroy the connection on the thread that opened it.
std::unique_ptr<Connection> openConnection(const ConnectionSpec& spec, double lockTimeoutSeconds = 30);

} // namespace mergedesk

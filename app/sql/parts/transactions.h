#pragma once

#include "sql/parts/part.h"

namespace mergedesk {

enum class Access : std::uint8_t {
    Read,      ///< One snapshot, and nothing can be written.
    Compare,   ///< Writes temporary tables only, and takes no lock that holds up others.
    WriteRows, ///< As Write, but a locking read need not lock the gaps between rows.
    Write,
};

/// Sets up a session, and begins and ends its transactions.
class SqlTransactions : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// Runs first on each connection. It adds strictness and the limit on lock waits, and leaves alone the settings
    /// that defaults, triggers, views and the job's SQL depend on.
    virtual QStringList startSession(double lockTimeoutSeconds) const = 0;
    /// Makes the server refuse every write in this session, or accept them again. Empty where it has no such switch.
    virtual QStringList readOnlySession(bool /*readOnly*/) const { return {}; }

    virtual QStringList begin(Access access) const = 0;
    /// Whether an INSERT … SELECT in such a transaction locks the rows that it reads.
    virtual bool copyingLocks(Access /*access*/) const { return false; }
    /// The first statement commits. Any others release locks that outlive a transaction.
    virtual QStringList commit() const { return {"COMMIT"}; }
    virtual QStringList rollback() const { return {"ROLLBACK"}; }
    /// Checks the deferred constraints of these names now, and leaves them deferred.
    QStringList checkDeferred(const QList<TableName>& constraints) const;

    /// With `readOnly`, only temporary tables can be written until the savepoint ends, where the server can enforce
    /// that.
    virtual QStringList savepoint(const QString& name, bool /*readOnly*/) const { return {"SAVEPOINT " + name}; }
    virtual QStringList releaseSavepoint(const QString& name) const { return {"RELEASE SAVEPOINT " + name}; }
    /// Undoes the savepoint's work and ends it.
    virtual QStringList rollbackToSavepoint(const QString& name) const;

    /// A SELECT of one text that identifies the open transaction. Empty where the server cannot be asked about it
    /// later.
    virtual QString commitReceipt() const { return {}; }
    /// A SELECT, for another session, of that transaction's state: "committed", "aborted" or "in progress", or NULL
    /// where the server cannot tell.
    virtual QString commitOutcome(const QString& /*receipt*/) const { return {}; }
};

} // namespace mergedesk

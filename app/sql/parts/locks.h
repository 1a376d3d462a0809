#pragma once

#include "sql/parts/part.h"
#include "sql/table.h"

namespace mergedesk {

/// How a SELECT locks the rows called `target`.
struct RowLock {
    /// What it does about a row that another session has locked.
    enum Mode : std::uint8_t { Skip, NoWait, Wait };

    Mode mode = Wait;
    /// The rows are to be deleted, so nothing new may refer to them.
    bool removes = false;
    /// Keys that are not there are locked too. It needs Features::gapLocks.
    bool gaps = false;
    /// The session's limit on a wait, for a server that takes it in the statement.
    double seconds = 0;
};

/// Keeps other sessions from changing what a run writes. A lock lasts until the transaction ends, unless it says
/// otherwise.
class SqlLocks : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// Makes other MergeDesk runs on the table wait, where the server has such a lock. It holds up nobody else.
    virtual QStringList takeTurn(const Table& /*table*/) const { return {}; }
    /// As takeTurn(), but it waits `seconds`, and lasts until endTurn() or the end of the session.
    virtual QStringList holdTurn(const Table& /*table*/, double /*seconds*/) const { return {}; }
    virtual QStringList endTurn(const Table& /*table*/) const { return {}; }

    /// Blocks other writers, where the server can do so without blocking readers. Without `waits` it fails at once if
    /// the table is in use.
    virtual QStringList lockTable(const Table& /*table*/, bool /*waits*/) const { return {}; }
    QStringList lock(const Table& table) const { return takeTurn(table) + lockTable(table, true); }
    /// Sentences on what lock() and locking reads hold: until the commit, or with `batched` during each batch.
    virtual QStringList lockNote(const Table& table, bool batched) const;

    /// The target table with the alias `target`, for a FROM clause. With `locking`, the rows that are read stay as they
    /// are, given lock() and lockingSuffix().
    virtual QString targetRead(const Table& table, bool locking) const;
    /// Follows a SELECT that uses targetRead() with `locking`.
    virtual QString lockingSuffix() const { return {}; }
    /// Blocks new references to the rows called `target` in a SELECT, where a locking read of the children would not.
    virtual QStringList lockParents(const QString& /*select*/) const { return {}; }

    /// Whether this user can lock single rows of the table.
    virtual bool locksRows(const Table& /*table*/) const { return false; }
    /// They follow the alias `target`, and the whole SELECT.
    virtual QString rowLockHint(const RowLock& /*lock*/) const { return {}; }
    virtual QString rowLockSuffix(const Table& /*table*/, const RowLock& /*lock*/) const { return {}; }
    /// Sets the session's limit on each wait for a lock, as nearly as the server can.
    virtual QStringList limitWaits(double /*seconds*/) const { return {}; }

    /// A SELECT of the number by which other sessions know this one. Empty where blockers cannot be found.
    virtual QString sessionId() const { return {}; }
    /// A SELECT of the session that this one is waiting for: its number, user, state and statement. `table` is the one
    /// whose turn is awaited, or null.
    virtual QString blocker(std::int64_t /*session*/, const Table* /*table*/) const { return {}; }
    /// A SELECT of the sessions that keep lockTable() from its lock, oldest first: as blocker(), then a text that
    /// identifies the transaction, and 1 if it only maintains the table.
    virtual QString tableWriters(const Table& /*table*/) const { return {}; }
    /// Waits for such maintenance to end, and blocks no writer meanwhile.
    virtual QStringList lockAgainstMaintenance(const Table& /*table*/) const { return {}; }

protected:
    /// What follows FOR UPDATE.
    static QString standardWait(const RowLock& lock);
};

} // namespace mergedesk

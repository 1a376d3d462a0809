#pragma once

#include "sql/parts/part.h"

namespace mergedesk {

/// Keeps other sessions from changing what a run has read. Every lock lasts until the transaction ends.
class SqlLocks : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// Makes other MergeDesk runs on the table wait, where the server has such a lock. It holds up nobody else.
    virtual QStringList takeTurn(const Table& /*table*/) const { return {}; }
    /// As takeTurn(), and blocks other writers too, where the server can do so without blocking readers.
    virtual QStringList lock(const Table& table) const { return takeTurn(table); }
    /// Lines of an SQL comment, without their dashes, on what a run locks: in one transaction, or `batched`.
    virtual QStringList lockNote(const Table& table, bool batched) const;

    /// The target table with the alias `target`, for a FROM clause. With `locking`, the rows that are read stay as they
    /// are, given lock() and lockingSuffix().
    virtual QString targetRead(const Table& table, bool locking) const;
    /// Follows a SELECT that uses targetRead() with `locking`.
    virtual QString lockingSuffix() const { return {}; }
    /// Blocks new references to the rows called `target` in a SELECT, where a locking read of the children would not.
    virtual QStringList lockParents(const QString& /*select*/) const { return {}; }
};

} // namespace mergedesk

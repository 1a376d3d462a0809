#include "sql/parts/locks.h"

#include "sql/dialect.h"
#include "values/error.h"

namespace mergedesk {

QString SqlLocks::targetRead(const Table& table, bool /*locking*/) const
{
    return dialect.aliased(dialect.relation(table), "target");
}

QString SqlLocks::standardWait(const RowLock& lock)
{
    return lock.mode == RowLock::Skip ? " SKIP LOCKED" : lock.mode == RowLock::NoWait ? " NOWAIT" : "";
}

QStringList SqlLocks::lockNote(const Table& table, bool batched) const
{
    if (!table.lockable)
        return {Tr::tr("Locks: the rows that are written, until the commit. The table as a whole cannot be locked.")};
    return {batched ? Tr::tr("Locks: the whole table against other writers, during each batch.")
                    : Tr::tr("Locks: the whole table against other writers, until the commit.")};
}

} // namespace mergedesk

#include "sql/parts/locks.h"

#include "sql/dialect.h"

namespace mergedesk {

QString SqlLocks::targetRead(const Table& table, bool /*locking*/) const
{
    return dialect.aliased(dialect.relation(table), "target");
}

QStringList SqlLocks::lockNote(const Table& table, bool batched) const
{
    if (batched)
        return {"Locks: the rows that each batch writes, until that batch commits."};
    if (!table.lockable)
        return {"Locks: the rows that are written, until the commit. The table as a whole cannot be locked."};
    return {"Locks: the whole table against other writers, until the commit."};
}

} // namespace mergedesk

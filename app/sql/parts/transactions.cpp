#include "sql/parts/transactions.h"

#include "sql/dialect.h"

namespace mergedesk {

QStringList SqlTransactions::rollbackToSavepoint(const QString& name) const
{
    return QStringList("ROLLBACK TO SAVEPOINT " + name) + releaseSavepoint(name);
}

QStringList SqlTransactions::checkDeferred(const QList<TableName>& constraints) const
{
    QStringList names;
    for (const TableName& constraint : constraints)
        names << dialect.qualified(constraint);
    if (names.isEmpty() || !dialect.features().defersConstraints)
        return {};
    const QString set = "SET CONSTRAINTS " + names.join(u", ");
    return {set + " IMMEDIATE", set + " DEFERRED"};
}

} // namespace mergedesk

#include "sql/layout.h"
#include "sql/sqlite/sqlite_dialect.h"
#include "values/names.h"

namespace mergedesk {
namespace {

/// Otherwise the table's own ON CONFLICT clause could skip a row, or replace another, silently.
QString conflictRule(const Write& write)
{
    return write.table->resolvesConflicts ? "OR ABORT " : "";
}

/// SQLite does not count the rows that a view's triggers take, but it does return them. With RETURNING it would also
/// accept a write to a view that has none, and do nothing.
QString countedRows(const Write& write)
{
    return write.table->isView && write.table->hasTriggers ? "\nRETURNING 1" : "";
}

class SqliteWrites final : public SqlWrites {
public:
    using SqlWrites::SqlWrites;

    QString update(const Write& write) const override
    {
        return "UPDATE " + conflictRule(write) + updateFrom(write) + countedRows(write);
    }

    QString insert(const Write& write) const override
    {
        return "INSERT " + conflictRule(write) + "INTO " + writeTarget(write) + insertRows(write) + countedRows(write);
    }

    QString remove(const Write& write) const override
    {
        using namespace layout;
        const Table& table = *write.table;
        const QString target = dialect.aliased(writeTarget(write), "target");
        const QString source = dialect.aliased(write.source, "source");
        const QString conditions = where(write.match + write.updateWhen, 1) + "\n)";

        // DELETE takes no join. Finding the rows by their primary key or rowid keeps it from searching the source for
        // each of them.
        QStringList address = dialect.quoted(table.primaryKey);
        for (const char* rowid : {"rowid", "_rowid_", "oid"}) {
            if (address.isEmpty() && !table.isView && !namesOf(table.columns).contains(rowid, Qt::CaseInsensitive))
                address << rowid;
        }
        if (address.isEmpty()) {
            // A view loses its alias in a DELETE, so its row is given that name inside.
            QStringList row;
            for (const QString& column : dialect.quoted(namesOf(table.columns)))
                row << writeTarget(write) + u'.' + column + " AS " + column;
            return "DELETE FROM " + writeTarget(write) + "\nWHERE EXISTS (" + newLine(1) + "SELECT 1 FROM " + source +
                   ", " + dialect.aliased("(SELECT " + row.join(u", ") + u')', "target") + conditions +
                   countedRows(write);
        }
        return "DELETE FROM " + writeTarget(write) + "\nWHERE " +
               (address.size() == 1 ? address[0] : u'(' + address.join(u", ") + u')') + " IN (" + newLine(1) +
               "SELECT target." + address.join(u", target.") + newLine(1) + "FROM " + source + ", " + target +
               conditions;
    }
};

} // namespace

std::unique_ptr<SqlWrites> sqliteWrites(const Dialect& dialect)
{
    return std::make_unique<SqliteWrites>(dialect);
}

} // namespace mergedesk

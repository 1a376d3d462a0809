#include "sql/sqlite/sqlite_dialect.h"

#include "sql/layout.h"
#include "values/names.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

/// Otherwise the table's own ON CONFLICT clause could skip a row, or replace another, without a word.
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

} // namespace

SqliteDialect::SqliteDialect()
{
    m_features.enforcesTypes = false;
    m_features.lexicon.bracketNames = true;
    m_features.lexicon.backtickNames = true;
    m_features.longestName = 255;
    m_features.identity.clear();
    m_features.addsForeignKeys = false;
}

Cause SqliteDialect::causeOf(const QString& /*sqlState*/, int nativeCode) const
{
    enum Code : std::uint8_t { Generic = 1, Busy = 5, Locked = 6, TooBig = 18, Constraint = 19, Mismatch = 20 };
    switch (nativeCode & 0xff) {
    case Generic:
        return Cause::Statement;
    case Busy:
    case Locked:
        return Cause::Transient;
    case TooBig:
    case Constraint:
    case Mismatch:
        return Cause::Row;
    default:
        return Cause::Other;
    }
}

QString SqliteDialect::qualified(const TableName& table) const
{
    return quote(table.name);
}

QString SqliteDialect::tempName(const QString& name, const QString& /*shape*/) const
{
    return quote(name);
}

QStringList SqliteDialect::createTemp(const TempTable& table) const
{
    return {"CREATE TEMP TABLE " + table.name + " (" + layout::lines(tempColumns(table), 1) + "\n)"};
}

QString SqliteDialect::tempColumn(const TempTable& table, const Column& column) const
{
    if (table.rowsAreUnique && column.name == table.rowColumn)
        return quote(column.name) + " INTEGER PRIMARY KEY";
    return Dialect::tempColumn(table, column);
}

QString SqliteDialect::tempIndex(const TempTable& table, const QString& suffix, const QStringList& columns) const
{
    return "CREATE INDEX IF NOT EXISTS temp." + table.name.chopped(1) + suffix + "\" ON " + table.name + " (" +
           quoted(columns).join(u", ") + u')';
}

QString SqliteDialect::rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const
{
    // The limit keeps a join from being run once for each row.
    return Dialect::rowsTable(columns, rows).chopped(1) + " LIMIT -1)";
}

QStringList SqliteDialect::afterFilling(const TempTable& table) const
{
    QStringList statements;
    if (table.probed && !table.joinColumns.isEmpty())
        statements << tempIndex(table, "_key", table.joinColumns);
    return statements << "ANALYZE temp." + table.name;
}

QStringList SqliteDialect::indexRows(const TempTable& table) const
{
    return table.rowsAreUnique ? QStringList() : QStringList(tempIndex(table, "_row", {table.rowColumn}));
}

QStringList SqliteDialect::dropTemp(const TempTable& table) const
{
    return {"DROP TABLE IF EXISTS temp." + table.name};
}

QStringList SqliteDialect::startSession(double lockTimeoutSeconds) const
{
    return {"PRAGMA busy_timeout = " + QString::number(std::llround(std::clamp(lockTimeoutSeconds * 1000, 0.0, 2e9))),
            "PRAGMA foreign_keys = ON", "PRAGMA analysis_limit = 1000", "PRAGMA cache_size = -98304",
            "PRAGMA temp.cache_size = -32768"};
}

QStringList SqliteDialect::begin(Access access) const
{
    return {access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN"};
}

QStringList SqliteDialect::lock(const Table& /*table*/) const
{
    return {};
}

QStringList SqliteDialect::lockNote(const Table& /*table*/, bool batched) const
{
    return {batched ? "Locks: the whole file against other writers, while comparing and then during each batch."
                    : "Locks: the whole file against other writers, until the commit.",
            "Unless it is in WAL mode, readers also wait while it is written."};
}

QString SqliteDialect::update(const Write& write) const
{
    return "UPDATE " + conflictRule(write) + updateFrom(write) + countedRows(write);
}

QString SqliteDialect::insert(const Write& write) const
{
    return "INSERT " + conflictRule(write) + "INTO " + writeTarget(write) + insertRows(write) + countedRows(write);
}

QString SqliteDialect::remove(const Write& write) const
{
    using namespace layout;
    const Table& table = *write.table;
    const QString target = aliased(writeTarget(write), "target");
    const QString source = aliased(write.source, "source");
    const QString conditions = where(write.match + write.updateWhen, 1) + "\n)";

    // DELETE takes no join. Finding the rows by their address keeps it from searching the source for each of them.
    QStringList address = quoted(table.primaryKey);
    for (const char* rowid : {"rowid", "_rowid_", "oid"}) {
        if (address.isEmpty() && !table.isView && !namesOf(table.columns).contains(rowid, Qt::CaseInsensitive))
            address << rowid;
    }
    if (address.isEmpty()) {
        // A view loses its alias in a DELETE, so its row is given that name inside.
        QStringList row;
        for (const QString& column : quoted(namesOf(table.columns)))
            row << writeTarget(write) + u'.' + column + " AS " + column;
        return "DELETE FROM " + writeTarget(write) + "\nWHERE EXISTS (" + newLine(1) + "SELECT 1 FROM " + source +
               ", " + aliased("(SELECT " + row.join(u", ") + u')', "target") + conditions + countedRows(write);
    }
    return "DELETE FROM " + writeTarget(write) + "\nWHERE " +
           (address.size() == 1 ? address[0] : u'(' + address.join(u", ") + u')') + " IN (" + newLine(1) +
           "SELECT target." + address.join(u", target.") + newLine(1) + "FROM " + source + ", " + target + conditions;
}

} // namespace mergedesk

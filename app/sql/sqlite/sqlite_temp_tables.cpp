#include "sql/layout.h"
#include "sql/sqlite/sqlite_dialect.h"

namespace mergedesk {
namespace {

class SqliteTempTables final : public SqlTempTables {
public:
    using SqlTempTables::SqlTempTables;

    QStringList create(const TempTable& table) const override
    {
        return {"CREATE TEMP TABLE " + table.name + " (" + layout::lines(columnDefinitions(table), 1) + "\n)"};
    }

    QStringList afterFilling(const TempTable& table) const override
    {
        QStringList statements;
        if (table.probed && !table.joinColumns.isEmpty())
            statements << tempIndex(table, "_key", table.joinColumns);
        return statements << "ANALYZE temp." + table.name;
    }

    QStringList indexRows(const TempTable& table) const override
    {
        return table.rowsAreUnique ? QStringList() : QStringList(tempIndex(table, "_row", {table.rowColumn}));
    }

    QStringList drop(const TempTable& table) const override { return {"DROP TABLE IF EXISTS temp." + table.name}; }

private:
    QString columnDefinition(const TempTable& table, const Column& column) const override
    {
        if (table.rowsAreUnique && column.name == table.rowColumn)
            return dialect.quote(column.name) + " INTEGER PRIMARY KEY";
        return SqlTempTables::columnDefinition(table, column);
    }

    QString tempIndex(const TempTable& table, const QString& suffix, const QStringList& columns) const
    {
        return "CREATE INDEX IF NOT EXISTS temp." + table.name.chopped(1) + suffix + "\" ON " + table.name + " (" +
               dialect.quoted(columns).join(u", ") + u')';
    }
};

} // namespace

std::unique_ptr<SqlTempTables> sqliteTempTables(const Dialect& dialect)
{
    return std::make_unique<SqliteTempTables>(dialect);
}

} // namespace mergedesk

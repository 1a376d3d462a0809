#include "sql/postgresql/postgresql_dialect.h"

namespace mergedesk {
namespace {

class PostgreSqlTempTables final : public SqlTempTables {
public:
    using SqlTempTables::SqlTempTables;

    QStringList beforeStaging() const override
    {
        return {
            "SET temp_buffers = '256MB'"}; // Refused once any client of a pooled session has used a temporary table.
    }

    QStringList afterFilling(const TempTable& table) const override
    {
        QStringList columns = table.joinColumns + QStringList{table.rowColumn, table.kindColumn};
        columns.removeAll(QString());
        columns.removeDuplicates();
        // A tenth of the usual sample tells the planner enough about a key.
        return {"SET LOCAL default_statistics_target = 10",
                "ANALYZE " + table.name +
                    (columns.isEmpty() ? QString() : " (" + dialect.quoted(columns).join(u", ") + u')'),
                "SET LOCAL default_statistics_target TO DEFAULT"};
    }

    QStringList indexRows(const TempTable& table) const override
    {
        return {"CREATE INDEX ON " + table.name + " (" + dialect.quote(table.rowColumn) + u')'};
    }

    /// Nothing vacuums a temporary table, so deleted rows would slow each later scan.
    QString clear(const TempTable& table) const override { return "TRUNCATE " + table.name; }

    QStringList drop(const TempTable& table) const override { return {"DROP TABLE IF EXISTS pg_temp." + table.name}; }
};

} // namespace

std::unique_ptr<SqlTempTables> postgreSqlTempTables(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlTempTables>(dialect);
}

} // namespace mergedesk

#include "sql/sqlite/sqlite_dialect.h"

namespace mergedesk {
namespace {

class SqliteQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override
    {
        // The limit keeps a join from being run once for each row.
        return SqlQueries::rowsTable(columns, rows).chopped(1) + " LIMIT -1)";
    }
};

} // namespace

std::unique_ptr<SqlQueries> sqliteQueries(const Dialect& dialect)
{
    return std::make_unique<SqliteQueries>(dialect);
}

} // namespace mergedesk

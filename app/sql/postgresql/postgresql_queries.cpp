#include "sql/layout.h"
#include "sql/postgresql/postgresql_dialect.h"

namespace mergedesk {
namespace {

class PostgreSqlQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override
    {
        return layout::valuesTable(columns, rows); // A long UNION takes far longer to plan than to run.
    }
};

} // namespace

std::unique_ptr<SqlQueries> postgreSqlQueries(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlQueries>(dialect);
}

} // namespace mergedesk

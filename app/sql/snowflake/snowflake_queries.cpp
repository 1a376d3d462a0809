#include "sql/snowflake/snowflake_dialect.h"

namespace mergedesk {
namespace {

class SnowflakeQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString rowNumber() const override { return "ROW_NUMBER() OVER (ORDER BY NULL)"; }
};

} // namespace

std::unique_ptr<SqlQueries> snowflakeQueries(const Dialect& dialect)
{
    return std::make_unique<SnowflakeQueries>(dialect);
}

} // namespace mergedesk

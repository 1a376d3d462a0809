#include "sql/postgresql/postgresql_dialect.h"

namespace mergedesk {
namespace {

class PostgreSqlJoins final : public SqlJoins {
public:
    using SqlJoins::SqlJoins;

    QStringList preferLookups(bool prefer) const override
    {
        const QString setting = prefer ? " = off" : " TO DEFAULT";
        return {"SET LOCAL enable_hashjoin" + setting, "SET LOCAL enable_mergejoin" + setting};
    }
};

} // namespace

std::unique_ptr<SqlJoins> postgreSqlJoins(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlJoins>(dialect);
}

} // namespace mergedesk

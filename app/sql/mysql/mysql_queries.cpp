#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"
#include "sql/select.h"

namespace mergedesk {
namespace {

class MySqlQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString firstRows(const QString& select, int count) const override
    {
        // As a derived table it could not have two columns of one name, and MariaDB would drop its ORDER BY.
        return u'(' + soleSelect(select, dialect.features().lexicon) + ") LIMIT " + QString::number(count);
    }

    QString rowNumber() const override { return layout::cast(SqlQueries::rowNumber(), "SIGNED"); }
};

} // namespace

std::unique_ptr<SqlQueries> mySqlQueries(const Dialect& dialect)
{
    return std::make_unique<MySqlQueries>(dialect);
}

} // namespace mergedesk

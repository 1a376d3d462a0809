#include "sql/layout.h"
#include "sql/oracle/oracle_dialect.h"

namespace mergedesk {
namespace {

class OracleQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString firstRows(const QString& select, int count) const override
    {
        return "SELECT * FROM " + dialect.aliased(nested(select).table, "first_rows") +
               " WHERE ROWNUM <= " + QString::number(count);
    }

    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override
    {
        QStringList names;
        for (qsizetype i = 0; i < columns.size(); ++i)
            names << rows.front()[i] + " AS " + columns[i];
        QStringList selects;
        for (const QStringList& row : rows)
            selects << "SELECT " + (selects.isEmpty() ? names : row).join(u", ") + " FROM dual";
        return u'(' + selects.join(layout::newLine(1) + "UNION ALL ") + u')';
    }

    QString rowNumber() const override { return "ROWNUM"; }
};

} // namespace

std::unique_ptr<SqlQueries> oracleQueries(const Dialect& dialect)
{
    return std::make_unique<OracleQueries>(dialect);
}

} // namespace mergedesk

#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"
#include "sql/select.h"
#include "values/error.h"

namespace mergedesk {
namespace {

class MySqlQueries final : public MySqlPart<SqlQueries> {
public:
    using MySqlPart::MySqlPart;

    QString firstRows(const QString& select, int count) const override
    {
        // As a derived table it could not have two columns of one name, and MariaDB would drop its ORDER BY.
        return u'(' + soleSelect(select, dialect.features().lexicon) + ") LIMIT " + QString::number(count);
    }

    QString rowNumber() const override { return layout::cast(SqlQueries::rowNumber(), "SIGNED"); }

    std::optional<LagQuery> replicaLag() const override
    {
        const QString needs = Tr::tr("The connection must lead to the replica, and replication must be running.");
        return mySql.isMariaDb() ? LagQuery{u"SHOW ALL REPLICAS STATUS"_s, u"Seconds_Behind_Master"_s, needs}
                                 : LagQuery{u"SHOW REPLICA STATUS"_s, u"Seconds_Behind_Source"_s, needs};
    }
};

} // namespace

std::unique_ptr<SqlQueries> mySqlQueries(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlQueries>(dialect);
}

} // namespace mergedesk

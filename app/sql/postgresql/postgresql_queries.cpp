#include "sql/layout.h"
#include "sql/postgresql/postgresql_dialect.h"
#include "values/error.h"

namespace mergedesk {
namespace {

class PostgreSqlQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override
    {
        return layout::valuesTable(columns, rows); // A long UNION takes far longer to plan than to run.
    }

    std::optional<LagQuery> replicaLag() const override
    {
        // Positions tell whether a standby has caught up; its times go stale while the primary is idle. A standby that
        // is stuck reports only every ten seconds, so the age of its report counts too. Without pg_monitor, a user
        // sees the rows of both views with NULL in these columns.
        return LagQuery{uR"(SELECT CASE
    WHEN replay_lsn >= pg_current_wal_flush_lsn() THEN 0
    WHEN state = 'streaming' THEN coalesce(extract(epoch FROM replay_lag), 0)
        + greatest(extract(epoch FROM clock_timestamp() - reply_time), 0)
    END AS lag
FROM pg_stat_replication
WHERE NOT pg_is_in_recovery() AND (state IS NULL OR replay_lsn IS NOT NULL)
UNION ALL
SELECT CASE
    WHEN NOT EXISTS (SELECT 1 FROM pg_stat_wal_receiver WHERE coalesce(status, 'streaming') = 'streaming') THEN NULL
    WHEN pg_last_wal_replay_lsn() >= pg_last_wal_receive_lsn() THEN 0
    ELSE extract(epoch FROM clock_timestamp() - coalesce(pg_last_xact_replay_timestamp(), pg_postmaster_start_time()))
    END
WHERE pg_is_in_recovery())"_s,
                        u"lag"_s,
                        Tr::tr("A standby must be streaming, and on the primary the user needs the role pg_monitor.")};
    }
};

} // namespace

std::unique_ptr<SqlQueries> postgreSqlQueries(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlQueries>(dialect);
}

} // namespace mergedesk

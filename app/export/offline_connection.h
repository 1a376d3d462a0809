#pragma once

#include "db/connection.h"
#include "db/odbc/odbc_drivers.h"
#include "plan/bind/preview.h"
#include "values/names.h"

namespace mergedesk {

/// Stands in for a server that is not to be reached. It knows one table, `target`, as that is at the time of asking,
/// from its saved definition. Writes do nothing, and queries throw InvalidError.
class OfflineConnection final : public Connection {
public:
    OfflineConnection(ConnectionSpec spec, const TargetSpec& target) : m_spec(std::move(spec)), m_target(target) {}

    const ConnectionSpec& spec() const override { return m_spec; }
    std::shared_ptr<const Dialect> dialect() const override { return m_dialect; }
    QString serverVersion() const override { return m_dialect->name(); }
    std::int64_t execute(const QString& /*sql*/) override { return 0; }
    std::unique_ptr<Cursor> query(const QString& /*sql*/) override { refuse(); }
    std::vector<Field> describe(const QString& /*sql*/) override { refuse(); }
    void load(const TempTable& /*table*/, const Batch& /*rows*/) override {}
    bool inTransaction() override { return true; }
    void interrupt() override {}
    const SessionZone& zone() override { return m_zone; }

    Table table(const TableName& name) override
    {
        if (name != m_target.table)
            refuse();
        if (!m_target.definition)
            throw InvalidError(Tr::tr("Without a connection, the target %1 needs its \"definition\". The window saves "
                                      "it with the job.")
                                   .arg(name.display()));
        Table table = tableFromDefinition(name, *m_target.definition, *m_dialect);
        for (Column& column : table.columns)
            column.volatileDefault = true; // It may have a default, which only the write will show.
        table.zone = m_zone;
        return table;
    }

private:
    [[noreturn]] void refuse() const
    {
        throw InvalidError(ErrorCode::NotScriptable,
                           Tr::tr("The job reads from the connection %1, so its script cannot be written offline.")
                               .arg(quotedValue(m_spec.name)));
    }

    ConnectionSpec m_spec;
    const TargetSpec& m_target;
    std::shared_ptr<const Dialect> m_dialect = makeDialect(dialectScheme(m_spec));
    const SessionZone m_zone{.known = !m_dialect->features().hasSessionZone};
};

} // namespace mergedesk

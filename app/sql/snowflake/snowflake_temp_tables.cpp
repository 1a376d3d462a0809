#include "sql/snowflake/snowflake_dialect.h"

namespace mergedesk {
namespace {

class SnowflakeTempTables final : public SqlTempTables {
public:
    using SqlTempTables::SqlTempTables;

    QString name(const QString& name, const QString& /*shape*/) const override { return name.toUpper(); }

    QStringList drop(const TempTable& /*table*/) const override
    {
        // Temporary tables end with the session. DROP cannot say "temporary", so it could hit a permanent table of the
        // same name.
        return {};
    }
};

} // namespace

std::unique_ptr<SqlTempTables> snowflakeTempTables(const Dialect& dialect)
{
    return std::make_unique<SnowflakeTempTables>(dialect);
}

} // namespace mergedesk

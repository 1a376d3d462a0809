#include "sql/postgresql/postgresql_dialect.h"

#include "sql/postgresql/postgresql_catalog.h"

#include <algorithm>

namespace mergedesk {

PostgreSqlDialect::PostgreSqlDialect(int version, bool backslashEscapes) : Dialect("PostgreSQL")
{
    m_features.lexicon.backslashEscapes = backslashEscapes;
    m_features.inherits = true;
    m_features.defersConstraints = true;
    m_features.hasSessionZone = true;
    m_features.lexicon.escapeStrings = true;
    m_features.lexicon.dollarStrings = true;
    m_features.lexicon.nestedComments = true;
    m_features.parsedJsonType = "jsonb";
    m_features.merge = version == 0 || version >= 1500;
    m_parts = {.types = postgreSqlTypes(*this),
               .comparison = postgreSqlComparison(*this),
               .queries = postgreSqlQueries(*this),
               .joins = postgreSqlJoins(*this),
               .tempTables = postgreSqlTempTables(*this),
               .transactions = postgreSqlTransactions(*this),
               .locks = postgreSqlLocks(*this),
               .writes = postgreSqlWrites(*this),
               .catalog = std::make_unique<PostgreSqlCatalog>(*this)};
}

Cause PostgreSqlDialect::causeOf(const QString& sqlState, int /*nativeCode*/) const
{
    const auto among = [&](std::initializer_list<QStringView> starts) {
        return std::ranges::any_of(starts, [&](QStringView start) { return sqlState.startsWith(start); });
    };
    if (among({u"40001", u"40P01", u"55P03"}))
        return Cause::Transient;
    if (among({u"08", u"57P"}))
        return Cause::Disconnected;
    // Data, constraints, a view's check option, what triggers and functions raise, a value too large for its index.
    if (among({u"21", u"22", u"23", u"27", u"44", u"09", u"2F", u"38", u"39", u"P0", u"54000"}))
        return Cause::Row;
    if (among({u"42", u"0A", u"3F", u"54"}) && sqlState != u"42501") // A missing privilege is no fault of the SQL.
        return Cause::Statement;
    return Cause::Other;
}

QString PostgreSqlDialect::qualified(const TableName& table) const
{
    return Dialect::qualified({{}, table.schema, table.name});
}

} // namespace mergedesk

#include "sql/sqlserver/sqlserver_dialect.h"

#include "sql/sqlserver/sqlserver_catalog.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {

SqlServerDialect::SqlServerDialect() : Dialect("SQL Server")
{
    m_features.lexicon.bracketNames = true;
    m_features.lexicon.nestedComments = true;
    m_features.lexicon.unseparatedStatements = true;
    m_features.longestName = 128;
    m_features.merge = true;
    m_features.gapLocks = true;
    m_features.identity = "IDENTITY";
    // 547 is not here, since it stands for both a foreign key and a check.
    m_errorNumbers = {{ErrorCode::NotNull, {515}},
                      {ErrorCode::UniqueViolation, {2601, 2627}},
                      {ErrorCode::TooLong, {2628, 8152}},
                      {ErrorCode::OutOfRange, {220, 8115}},
                      {ErrorCode::PermissionDenied, {229, 230, 262}},
                      {ErrorCode::LockTimeout, {1222}},
                      {ErrorCode::Deadlock, {1205}}};
    m_parts = {.types = sqlServerTypes(*this),
               .comparison = sqlServerComparison(*this),
               .queries = sqlServerQueries(*this),
               .joins = std::make_unique<SqlJoins>(*this),
               .tempTables = sqlServerTempTables(*this),
               .transactions = sqlServerTransactions(*this),
               .locks = sqlServerLocks(*this),
               .writes = sqlServerWrites(*this),
               .catalog = std::make_unique<SqlServerCatalog>(*this)};
}

Cause SqlServerDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    // Drivers give most errors the state 42000, so the server's own number decides.
    const auto among = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, nativeCode) > 0; };
    const auto between = [&](int first, int last) { return nativeCode >= first && nativeCode <= last; };
    if (among({1205, 1222, 3960, 10928, 10929, 40501, 41302, 41305, 41325}) || between(49918, 49920))
        return Cause::Transient;
    if (sqlState.startsWith(u"08") || among({596, 6005, 40197, 40613}))
        return Cause::Disconnected;
    // Conversions, constraints, a trigger's refusal, spatial and XML values, and row policies.
    if (among({210, 220, 232, 235, 237, 241, 242, 244, 245, 248, 295, 296, 298, 511, 512, 513, 515, 517, 535, 537}) ||
        among({547, 550, 1946, 2601, 2627, 2628, 3609, 3616, 3623, 6522, 8114, 8115, 8134, 8152, 8169, 8672}) ||
        among({13609, 33504}) || between(6900, 6999) || between(9400, 9499))
        return Cause::Row;
    // A missing permission, a file's size, and Babelfish's one number for every error that it does not map.
    if (among({1088, 5146, 33557097}))
        return Cause::Other;
    // FreeTDS gives some of these the states of bad values and broken constraints.
    if (between(100, 214) || between(1000, 1099) || between(4100, 4199) || between(8101, 8156) ||
        between(10700, 10799) || between(11700, 11799) ||
        among({243, 249, 256, 257, 264, 271, 273, 305, 306, 319, 321, 402, 409, 446, 451, 457, 468, 518, 529, 544}) ||
        among({1505, 1508, 2715, 2812, 3725, 3726, 4415, 4712, 5316}))
        return Cause::Statement;
    constexpr int firstUserError = 50000;
    const bool ofRow = sqlState.startsWith(u"22") || sqlState.startsWith(u"23") || nativeCode >= firstUserError;
    return ofRow ? Cause::Row : Cause::Other;
}

QString SqlServerDialect::quote(const QString& name) const
{
    return u'[' + QString(name).replace(u']', "]]") + u']';
}

QString SqlServerDialect::qualified(const TableName& table) const
{
    if (!table.database.isEmpty() && table.schema.isEmpty())
        return quote(table.database) + ".." + quote(table.name);
    return Dialect::qualified(table);
}

QString SqlServerDialect::textLiteral(const QString& text) const
{
    // The server drops a backslash before a line break, and the break with it, so it is given a pair to drop.
    static const QRegularExpression continuation(R"((\\)(\r?\n))");
    return u'N' + Dialect::textLiteral(text).replace(continuation, R"(\1\1\2\2)");
}

} // namespace mergedesk

#include "sql/sqlite/sqlite_dialect.h"

#include "sql/sqlite/sqlite_catalog.h"

namespace mergedesk {

SqliteDialect::SqliteDialect() : Dialect("SQLite")
{
    m_features.enforcesTypes = false;
    m_features.rowLocks = false;
    m_features.lexicon.bracketNames = true;
    m_features.lexicon.backtickNames = true;
    m_features.longestName = 255;
    m_features.identity.clear();
    m_features.addsForeignKeys = false;
    // Extended result codes.
    m_errorNumbers = {{ErrorCode::NotNull, {1299}},
                      {ErrorCode::UniqueViolation, {1555, 2067, 2579}},
                      {ErrorCode::ForeignKeyViolation, {787}},
                      {ErrorCode::CheckViolation, {275}},
                      {ErrorCode::TooLong, {18}}};
    m_parts = {.types = sqliteTypes(*this),
               .comparison = sqliteComparison(*this),
               .queries = sqliteQueries(*this),
               .joins = std::make_unique<SqlJoins>(*this),
               .tempTables = sqliteTempTables(*this),
               .transactions = sqliteTransactions(*this),
               .locks = sqliteLocks(*this),
               .writes = sqliteWrites(*this),
               .catalog = std::make_unique<SqliteCatalog>(*this)};
}

Cause SqliteDialect::causeOf(const QString& /*sqlState*/, int nativeCode) const
{
    enum Code : std::uint8_t { Generic = 1, Busy = 5, Locked = 6, TooBig = 18, Constraint = 19, Mismatch = 20 };
    switch (nativeCode & 0xff) {
    case Generic:
        return Cause::Statement;
    case Busy:
    case Locked:
        return Cause::Transient;
    case TooBig:
    case Constraint:
    case Mismatch:
        return Cause::Row;
    default:
        return Cause::Other;
    }
}

QString SqliteDialect::qualified(const TableName& table) const
{
    return quote(table.name);
}

QString SqliteDialect::textLiteral(const QString& text) const
{
    QString literal = Dialect::textLiteral(text);
    return text.contains(QChar()) ? u'(' + literal.replace(QChar(), "' || char(0) || '") + u')' : literal;
}

} // namespace mergedesk

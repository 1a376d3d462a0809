#include "sql/oracle/oracle_dialect.h"

#include "sql/layout.h"
#include "sql/oracle/oracle_catalog.h"

#include <algorithm>

namespace mergedesk {

OracleDialect::OracleDialect(double lockTimeoutSeconds) : Dialect("Oracle")
{
    m_features.lexicon.delimitedStrings = true;
    m_features.longestName = 128;
    m_features.merge = true;
    m_features.ddlCommits = true;
    m_features.tempTablesCommit = true;
    m_features.hasSessionZone = true;
    m_errorNumbers = {{ErrorCode::NotNull, {1400, 1407}},
                      {ErrorCode::UniqueViolation, {1}},
                      {ErrorCode::ForeignKeyViolation, {2291, 2292}},
                      {ErrorCode::CheckViolation, {2290}},
                      {ErrorCode::TooLong, {12899}},
                      {ErrorCode::OutOfRange, {1438}},
                      {ErrorCode::PermissionDenied, {1031}},
                      {ErrorCode::LockTimeout, {54, 30006}},
                      {ErrorCode::Deadlock, {60}}};
    m_parts = {.types = oracleTypes(*this),
               .comparison = oracleComparison(*this),
               .queries = oracleQueries(*this),
               .joins = std::make_unique<SqlJoins>(*this),
               .tempTables = oracleTempTables(*this),
               .transactions = oracleTransactions(*this),
               .locks = oracleLocks(*this, lockTimeoutSeconds),
               .writes = oracleWrites(*this),
               .catalog = std::make_unique<OracleCatalog>(*this)};
}

Cause OracleDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    const auto among = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, nativeCode) > 0; };
    const auto between = [&](int first, int last) { return nativeCode >= first && nativeCode <= last; };
    if (among({54, 60, 1466, 4021, 8177, 30006}))
        return Cause::Transient;
    if (sqlState.startsWith(u"08") || among({28, 1012, 1089, 1092, 2396, 3113, 3114, 3135}) || between(12150, 12699) ||
        among({25402, 25405, 25408}))
        return Cause::Disconnected;
    if (between(900, 999) || among({1733, 1747, 1779, 1790, 1870, 1898, 1899, 2287, 6550, 12704, 32795, 38104, 54013}))
        return Cause::Statement;
    // Constraints, conversions, dates, partition bounds, row policies, and what triggers raise.
    if (among({1, 1400, 1402, 1403, 1407, 1426, 1427, 1428, 1438, 1461, 1476, 1722, 2290, 2291, 2292, 6502}) ||
        among({12899, 14400, 14402, 28115, 30926, 31011, 40441}) || between(1830, 1883) || between(20000, 20999))
        return Cause::Row;
    return Cause::Other;
}

QString OracleDialect::aliased(const QString& from, const QString& alias) const
{
    return from + u' ' + alias;
}

QString OracleDialect::textLiteral(const QString& text) const
{
    constexpr qsizetype longestBytes = 4000;
    if (text.toUtf8().size() <= longestBytes)
        return Dialect::textLiteral(text);
    QStringList pieces;
    for (qsizetype start = 0, size = 0; start < text.size(); start += size) {
        size = std::min(longestBytes / 4, text.size() - start);
        size += int(text[start + size - 1].isHighSurrogate());
        pieces << layout::call("TO_CLOB", {Dialect::textLiteral(text.mid(start, size))});
    }
    return u'(' + pieces.join(u" || ") + u')';
}

} // namespace mergedesk

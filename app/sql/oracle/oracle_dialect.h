#pragma once

#include "sql/dialect.h"

namespace mergedesk {

/// Oracle 12.2 and later.
class OracleDialect : public Dialect {
public:
    explicit OracleDialect(double lockTimeoutSeconds);

    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;
    QString aliased(const QString& from, const QString& alias) const override;
    QString textLiteral(const QString& text) const override;
};

std::unique_ptr<SqlTypes> oracleTypes(const Dialect& dialect);
std::unique_ptr<SqlComparison> oracleComparison(const Dialect& dialect);
std::unique_ptr<SqlQueries> oracleQueries(const Dialect& dialect);
std::unique_ptr<SqlTempTables> oracleTempTables(const Dialect& dialect);
std::unique_ptr<SqlTransactions> oracleTransactions(const Dialect& dialect);
std::unique_ptr<SqlLocks> oracleLocks(const Dialect& dialect, double timeoutSeconds);
std::unique_ptr<SqlWrites> oracleWrites(const Dialect& dialect);

} // namespace mergedesk

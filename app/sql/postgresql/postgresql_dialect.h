#pragma once

#include "sql/dialect.h"

namespace mergedesk {

/// PostgreSQL 13 and later.
class PostgreSqlDialect : public Dialect {
public:
    /// `backslashEscapes` says that the session has standard_conforming_strings off.
    explicit PostgreSqlDialect(int version, bool backslashEscapes = false);

    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;
    QString qualified(const TableName& table) const override;
};

std::unique_ptr<SqlTypes> postgreSqlTypes(const Dialect& dialect);
std::unique_ptr<SqlComparison> postgreSqlComparison(const Dialect& dialect);
std::unique_ptr<SqlQueries> postgreSqlQueries(const Dialect& dialect);
std::unique_ptr<SqlJoins> postgreSqlJoins(const Dialect& dialect);
std::unique_ptr<SqlTempTables> postgreSqlTempTables(const Dialect& dialect);
std::unique_ptr<SqlTransactions> postgreSqlTransactions(const Dialect& dialect);
std::unique_ptr<SqlLocks> postgreSqlLocks(const Dialect& dialect);
std::unique_ptr<SqlWrites> postgreSqlWrites(const Dialect& dialect);

} // namespace mergedesk

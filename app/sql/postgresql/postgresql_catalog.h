#pragma once

#include "sql/dialect.h"

namespace mergedesk {

class PostgreSqlCatalog : public Catalog {
public:
    explicit PostgreSqlCatalog(const Dialect& dialect) : m_dialect(dialect) {}

    QStringList databases(const Query& query) const override;
    QStringList schemas(const Query& query, const QString& database) const override;
    std::vector<TableEntry> tables(const Query& query, const QString& database, const QString& schema) const override;
    Table table(const Query& query, const TableName& name) const override;
    SessionZone sessionZone(const Query& query) const override;

private:
    /// A predicate: the relation `c` in the namespace `n` is a table or view of that schema, or on the search path.
    QString inSchema(const QString& schema) const;
    /// The table's oid.
    QString find(const Query& query, const TableName& name) const;

    const Dialect& m_dialect;
};

} // namespace mergedesk

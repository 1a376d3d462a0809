#pragma once

#include "sql/catalog_reading.h"
#include "sql/dialect.h"

namespace mergedesk {

class SnowflakeCatalog : public Catalog {
public:
    explicit SnowflakeCatalog(const Dialect& dialect) : m_dialect(dialect) {}

    QStringList databases(const Query& query) const override;
    QStringList schemas(const Query& query, const QString& database) const override;
    std::vector<TableEntry> tables(const Query& query, const QString& database, const QString& schema) const override;
    Table table(const Query& query, const TableName& name) const override;
    SessionZone sessionZone(const Query& query) const override;

private:
    /// A SELECT, less its ORDER BY, of the permanent tables of a schema, or of the current one.
    QString tablesOf(const QString& views, const QString& schema) const;
    /// What stands before the name of an information view of that database, in whatever letter case it is given.
    QString viewsOf(const Query& query, const QString& database) const;
    Column readColumn(const CatalogRow& row) const;
    void readKeys(const Query& query, Table& table) const;

    const Dialect& m_dialect;
};

} // namespace mergedesk

#pragma once

#include "sql/catalog_reading.h"
#include "sql/dialect.h"

namespace mergedesk {

class OracleCatalog : public Catalog {
public:
    explicit OracleCatalog(const Dialect& dialect) : m_dialect(dialect) {}

    QStringList databases(const Query& query) const override;
    QStringList schemas(const Query& query, const QString& database) const override;
    std::vector<TableEntry> tables(const Query& query, const QString& database, const QString& schema) const override;
    Table table(const Query& query, const TableName& name) const override;
    SessionZone sessionZone(const Query& query) const override;

private:
    /// A predicate on ALL_OBJECTS: a table or view of that schema, or of the current one.
    QString inSchema(const QString& database, const QString& schema) const;
    /// A predicate: the row is about this table.
    QString isAbout(const TableName& table, const QString& owner, const QString& name) const;
    Column readColumn(const CatalogRow& row, const Table& table, const QString& characterSet) const;
    void readKeys(const Query& query, Table& table) const;

    const Dialect& m_dialect;
};

} // namespace mergedesk

#pragma once

#include "sql/dialect.h"

namespace mergedesk {

class CatalogRow;

/// Reads information_schema, which shows a user only the objects that they have some privilege on.
class MySqlCatalog : public Catalog {
public:
    MySqlCatalog(const Dialect& dialect, bool mariaDb) : m_dialect(dialect), m_mariaDb(mariaDb) {}

    QStringList databases(const Query& query) const override;
    QStringList schemas(const Query& query, const QString& database) const override;
    std::vector<TableEntry> tables(const Query& query, const QString& database, const QString& schema) const override;
    Table table(const Query& query, const TableName& name) const override;
    SessionZone sessionZone(const Query& query) const override;

private:
    QString databaseSql(const QString& database, const QString& schema) const;
    /// A predicate: these two columns hold the table's name.
    QString names(const TableName& table, const QString& databaseColumn = "table_schema",
                  const QString& tableColumn = "table_name") const;
    /// An expression as the catalog gives it. Empty where the catalog may have garbled its text.
    QString expression(const QString& stored) const;

    /// The catalog writes backslash escapes, whether or not the session reads them.
    QString inSessionEscapes(const QString& stored) const;

    /// Whether a rollback undoes writes to the table, or to all that a view reads.
    bool isTransactional(const Query& query, const TableName& name) const;
    /// Whether this user has a privilege on every table of the server, and so is shown all foreign keys.
    bool seesEveryTable(const Query& query) const;

    Column readColumn(const CatalogRow& row) const;
    void readDefault(const QString& stored, bool isExpression, Column& column) const;
    void readSequences(const Query& query, Table& table) const;
    void readIndexes(const Query& query, Table& table) const;
    void readChecks(const Query& query, Table& table) const;
    void readForeignKeys(const Query& query, Table& table) const;
    void readRules(const Query& query, ForeignKey& key) const;

    const Dialect& m_dialect;
    bool m_mariaDb;
};

} // namespace mergedesk

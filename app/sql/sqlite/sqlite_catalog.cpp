#include "sql/sqlite/sqlite_catalog.h"

#include "sql/catalog_reading.h"
#include "sql/sqlite/sqlite_ddl.h"
#include "sql/types.h"

#include <QMap>

#include <algorithm>

namespace mergedesk {

QStringList SqliteCatalog::databases(const Query& /*query*/) const
{
    return {};
}

QStringList SqliteCatalog::schemas(const Query& /*query*/, const QString& /*database*/) const
{
    return {};
}

std::vector<TableEntry> SqliteCatalog::tables(const Query& query, const QString& /*database*/,
                                              const QString& /*schema*/) const
{
    // A full-text table with a content option only indexes another table.
    const Batch rows = query("SELECT s.name, s.type = 'view', NULL, t.type = 'shadow' OR (t.type = 'virtual' AND "
                             "replace(lower(s.sql), ' ', '') GLOB '*[,(]content=*') FROM sqlite_schema AS s "
                             "JOIN pragma_table_list AS t ON t.name = s.name AND t.schema = 'main' WHERE s.type IN "
                             "('table', 'view') AND s.name NOT GLOB 'sqlite_*' ORDER BY s.name COLLATE NOCASE");
    std::vector<TableEntry> entries = tableEntries(rows);
    for (std::size_t i = 0; i < entries.size(); ++i)
        entries[i].isDerived = CatalogRow(rows, i).flag(3);
    return entries;
}

Table SqliteCatalog::table(const Query& query, const TableName& name) const
{
    const Batch found =
        query("SELECT name, type = 'view', sql, (SELECT wr FROM pragma_table_list(s.name) WHERE schema = 'main') "
              "FROM sqlite_schema AS s WHERE type IN ('table', 'view') AND name = " +
              m_dialect.textLiteral(name.name) + " COLLATE NOCASE");
    const auto isMain = [](const QString& part) { return part.isEmpty() || part.toLower() == u"main"; };
    if (found.empty() || !isMain(name.database) || !isMain(name.schema))
        noSuchTable(name, tables(query, {}, {}));

    const CatalogRow row(found, 0);
    Table table;
    table.name.name = row.text(0);
    table.isView = row.flag(1);
    table.mergeable = !table.isView;
    if (!table.isView && !row.flag(3))
        table.rowIdNames = QStringList{"rowid", "_rowid_", "oid"};
    readColumns(query, table);
    readCreateTable(row.text(2), table, m_dialect);
    readIndexes(query, table);
    readForeignKeys(query, table);
    readTriggers(query, table);
    if (!table.isView)
        table.estimatedRows = estimateRows(query, table);
    return table;
}

std::int64_t SqliteCatalog::estimateRows(const Query& query, const Table& table) const
{
    constexpr std::int64_t mostCounted = 100000;
    const QString name = m_dialect.qualified(table.name);
    const Batch counted =
        query("SELECT count(*) FROM (SELECT 1 FROM " + name + " LIMIT " + QString::number(mostCounted) + u')');
    if (counted.integerAt(0, 0) < mostCounted)
        return counted.integerAt(0, 0);
    if (table.rowIdNames.isEmpty())
        return -1;
    // Rowids can have wide gaps, so extrapolate from the density of the first rows.
    const QString first = "(SELECT min(_rowid_) FROM " + name + u')';
    return query("SELECT CAST(" + QString::number(mostCounted) + ".0 * ((SELECT max(_rowid_) FROM " + name + ") - " +
                 first + " + 1) / (_rowid_ - " + first + " + 1) AS INTEGER) FROM " + name +
                 " ORDER BY _rowid_ LIMIT 1 OFFSET " + QString::number(mostCounted - 1))
        .integerAt(0, 0);
}

void SqliteCatalog::readColumns(const Query& query, Table& table) const
{
    const QString name = m_dialect.textLiteral(table.name.name);
    // A primary key without an index of its own is the rowid.
    const Batch rows = query("SELECT name, type, \"notnull\", dflt_value, pk, hidden, pk > 0 AND NOT EXISTS "
                             "(SELECT 1 FROM pragma_index_list(" +
                             name + ", 'main') WHERE origin = 'pk') FROM pragma_table_xinfo(" + name +
                             ", 'main') WHERE hidden <> 1 ORDER BY cid");
    QMap<std::int64_t, QString> key;
    forEachRow(rows, [&](const CatalogRow& row) {
        Column column;
        column.name = row.text(0);
        column.type = m_dialect.types().parseType(row.text(1));
        // SQLite lets NULL into most primary keys; MergeDesk holds to the declaration.
        column.nullable = !row.flag(2) && !row.flag(4);
        column.computed = row.flag(5);
        column.identity = row.flag(6);
        column.bytesDecide = column.type.kind == Kind::Text || column.type.kind == Kind::Integer;
        if (column.identity)
            table.indexes.push_back({"PRIMARY KEY", {column.name}, {}, {}, true});
        else
            readDefault(row.text(3), column, m_dialect);
        if (row.flag(4))
            key[row.integer(4)] = column.name;
        table.columns.push_back(column);
    });
    table.primaryKey = key.values();
}

void SqliteCatalog::readIndexes(const Query& query, Table& table) const
{
    const Batch rows = query("SELECT i.name, i.\"unique\", i.partial, s.sql, part.seqno, part.name, upper(part.coll), "
                             "count(*) OVER (PARTITION BY i.name) FROM pragma_index_list(" +
                             m_dialect.textLiteral(table.name.name) +
                             ", 'main') AS i JOIN pragma_index_xinfo(i.name, 'main') AS part ON part.key "
                             "LEFT JOIN sqlite_schema AS s ON s.type = 'index' AND s.name = i.name "
                             "ORDER BY i.origin <> 'pk', i.name, part.seqno");
    Index index;
    bool ownCollations = true;
    forEachRow(rows, [&](const CatalogRow& row) {
        const Column* column = table.column(row.text(5));
        const QString collation = m_dialect.quote(row.text(6));
        index.columns << row.text(5);
        index.parts << m_dialect.quote(row.text(5)) + " COLLATE " + collation;
        ownCollations = ownCollations && column && column->collation == (row.text(6) == u"BINARY" ? "" : collation);
        if (row.integer(4) + 1 < row.integer(7))
            return;

        index.name = row.text(0);
        index.unique = row.flag(1);
        index.checkedPerRow = true;
        if (row.flag(2) || index.columns.contains(QString()))
            readCreateIndex(row.text(3), table, index, m_dialect);
        else if (ownCollations)
            index.parts.clear();
        table.indexes.push_back(std::exchange(index, {}));
        ownCollations = true;
    });
}

void SqliteCatalog::readForeignKeys(const Query& query, Table& table) const
{
    // A key may name its parent in another letter case, and omit the parent's columns to mean its primary key.
    const Batch rows = query(R"(
        SELECT child.name, parent.name, k.seq, k."from", part.name, k.on_delete, k.on_update
        FROM sqlite_schema AS child
        JOIN pragma_foreign_key_list(child.name, 'main') AS k
        JOIN sqlite_schema AS parent ON parent.type = 'table' AND parent.name = k."table" COLLATE NOCASE
        LEFT JOIN pragma_table_xinfo(parent.name, 'main') AS part
            ON CASE WHEN k."to" IS NULL THEN part.pk = k.seq + 1 ELSE part.name = k."to" COLLATE NOCASE END
        WHERE child.type = 'table' AND )" +
                             m_dialect.textLiteral(table.name.name) +
                             " IN (child.name, parent.name) ORDER BY child.name, k.id DESC, k.seq");
    std::vector<ForeignKey> keys;
    forEachRow(rows, [&](const CatalogRow& row) {
        if (row.integer(2) == 0)
            keys.emplace_back();
        ForeignKey& key = keys.back();
        key.child.name = row.text(0);
        key.parent.name = row.text(1);
        key.columns << row.text(3);
        key.parentColumns << row.text(4);
        key.deleteActs = ruleActs(row.text(5));
        key.deleteClears = row.text(5).startsWith(u"SET");
        key.updateActs = ruleActs(row.text(6));
    });
    for (const ForeignKey& key : keys) {
        // SQLite accepts a key to columns that do not exist, and then refuses every write in its own words.
        if (!key.parentColumns.contains(QString()))
            addForeignKey(table, key);
    }
}

void SqliteCatalog::readTriggers(const Query& query, Table& table) const
{
    const Batch rows = query("SELECT sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = " +
                             m_dialect.textLiteral(table.name.name) + " COLLATE NOCASE");
    for (const QString& ddl : firstColumn(rows))
        readCreateTrigger(ddl, table, m_dialect);
}

} // namespace mergedesk

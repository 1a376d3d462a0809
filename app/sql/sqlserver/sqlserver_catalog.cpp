#include "sql/sqlserver/sqlserver_catalog.h"

#include "sql/catalog_keys.h"
#include "sql/layout.h"
#include "sql/types.h"
#include "values/error.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

// In these, %1 stands before the catalog's views and %2 is the table's id. Where an older server's view lacks a column,
// the name resolves to the fallback column of `older`.

// %3 is the database's name and %4 the table's. Before SQL Server 2022, UNMASK is granted on a whole database only, and
// asking about a column gives NULL. A definition is NULL to those who may not view it.
constexpr auto sqlServerColumns = R"(SELECT known.*
FROM (SELECT 0 AS generated_always_type, 0 AS is_masked) AS older CROSS APPLY (
    SELECT c.name, t.name AS type_name, c.max_length, c.precision, c.scale, c.is_nullable, c.is_identity,
        CASE WHEN c.is_computed = 1 OR c.is_column_set = 1 OR t.name = 'timestamp' OR generated_always_type <> 0
            THEN 1 ELSE 0 END AS is_generated,
        c.collation_name, CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int) AS code_page,
        c.default_object_id, d.definition, c.column_id,
        CASE WHEN is_masked = 0 OR HAS_PERMS_BY_NAME(%3, 'DATABASE', 'CONTROL') = 1
            OR COALESCE(HAS_PERMS_BY_NAME(%4, 'OBJECT', 'UNMASK', QUOTENAME(c.name), 'COLUMN'),
                HAS_PERMS_BY_NAME(%3, 'DATABASE', 'UNMASK')) = 1 THEN 0 ELSE 1 END AS shows_mask,
        c.is_computed, (SELECT e.definition FROM %1computed_columns AS e
            WHERE e.object_id = c.object_id AND e.column_id = c.column_id) AS formula
    FROM %1columns AS c
    JOIN %1types AS t ON t.user_type_id = CASE c.system_type_id WHEN 240 THEN c.user_type_id ELSE c.system_type_id END
    LEFT JOIN %1default_constraints AS d ON d.object_id = c.default_object_id
    WHERE c.object_id = %2) AS known
ORDER BY known.column_id)";

constexpr auto sqlServerTraits = R"(SELECT
    (SELECT COUNT(*) FROM %1tables WHERE object_id = %2 AND is_memory_optimized = 1),
    (SELECT COUNT(*) FROM %1triggers WHERE parent_id = %2 AND is_disabled = 0),
    (SELECT COUNT(*) FROM %1triggers WHERE parent_id = %2 AND is_disabled = 0 AND is_instead_of_trigger = 1)
FROM (SELECT 0 AS is_memory_optimized) AS older)";

// A filter is hidden from those who may not view definitions, and then the index cannot be checked.
constexpr auto sqlServerIndexes = R"(SELECT i.name, k.key_ordinal,
    CASE WHEN i.has_filter = 0 OR i.filter_definition IS NOT NULL THEN i.is_unique END, i.is_primary_key, c.name, NULL,
    i.filter_definition
FROM %1indexes AS i
JOIN %1index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
JOIN %1columns AS c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE i.object_id = %2 AND i.type IN (1, 2, 7) AND i.is_disabled = 0 AND i.is_hypothetical = 0 AND k.key_ordinal > 0
ORDER BY i.is_primary_key DESC, i.index_id, k.key_ordinal)";

constexpr auto sqlServerChecks =
    "SELECT name, definition FROM %1check_constraints WHERE parent_object_id = %2 AND is_disabled = 0 ORDER BY name";

// %3 is the database's name.
constexpr auto sqlServerForeignKeys = R"(SELECT f.name, k.constraint_column_id,
    %3, cs.name, child.name, cc.name, %3, ps.name, parent.name, pc.name,
    f.delete_referential_action, f.update_referential_action,
    HAS_PERMS_BY_NAME(QUOTENAME(%3) + '.' + QUOTENAME(cs.name) + '.' + QUOTENAME(child.name), 'OBJECT', 'SELECT')
        * HAS_PERMS_BY_NAME(QUOTENAME(%3) + '.' + QUOTENAME(ps.name) + '.' + QUOTENAME(parent.name), 'OBJECT', 'SELECT')
FROM %1foreign_keys AS f
JOIN %1foreign_key_columns AS k ON k.constraint_object_id = f.object_id
JOIN %1objects AS child ON child.object_id = f.parent_object_id
JOIN %1schemas AS cs ON cs.schema_id = child.schema_id
JOIN %1columns AS cc ON cc.object_id = k.parent_object_id AND cc.column_id = k.parent_column_id
JOIN %1objects AS parent ON parent.object_id = f.referenced_object_id
JOIN %1schemas AS ps ON ps.schema_id = parent.schema_id
JOIN %1columns AS pc ON pc.object_id = k.referenced_object_id AND pc.column_id = k.referenced_column_id
WHERE %2 IN (f.parent_object_id, f.referenced_object_id) AND f.is_disabled = 0
ORDER BY f.object_id, k.constraint_column_id)";

// The server hides a foreign key from those who have no permission on its table, but tells whether there is any, in the
// session's own database. %1 is the database's name.
constexpr auto sqlServerHiddenKeys = R"(SELECT 1
WHERE (%1 <> DB_NAME() OR OBJECTPROPERTY(%2, 'TableHasForeignRef') = 1)
    AND HAS_PERMS_BY_NAME(QUOTENAME(%1), 'DATABASE', 'VIEW DEFINITION') = 0
    AND HAS_PERMS_BY_NAME(QUOTENAME(%1), 'DATABASE', 'SELECT') = 0)";

QString sqlServerDeclaration(const CatalogRow& row)
{
    const QString name = row.text(1);
    const std::int64_t bytes = row.integer(2);
    if (name.endsWith(u"char") || name.endsWith(u"binary"))
        return name + u'(' + (bytes < 0 ? "max" : QString::number(name.startsWith(u'n') ? bytes / 2 : bytes)) + u')';
    if (name == u"decimal" || name == u"numeric")
        return name + u'(' + row.text(3) + u',' + row.text(4) + u')';
    const bool hasFraction = name == u"time" || name == u"datetime2" || name == u"datetimeoffset";
    return hasFraction ? name + u'(' + row.text(4) + u')' : name;
}

/// The server also masks what is computed from a masked column. A formula that is hidden may read any column.
void maskComputedColumns(Table& table, const Batch& rows, const Dialect& dialect)
{
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const CatalogRow row(rows, i);
        if (!row.flag(14))
            continue;
        table.columns[i].masked = std::ranges::any_of(table.columns, [&](const Column& input) {
            return input.masked && (row.isNull(15) || row.text(15).contains(dialect.quote(input.name)));
        });
    }
}

} // namespace

QStringList SqlServerCatalog::databases(const Query& query) const
{
    return firstColumn(query("SELECT name FROM sys.databases WHERE name = DB_NAME() "
                             "OR database_id > 4 AND state = 0 AND HAS_DBACCESS(name) = 1 ORDER BY name"));
}

QStringList SqlServerCatalog::schemas(const Query& query, const QString& database) const
{
    // Schemas from id 16384 on belong to the fixed roles.
    return firstColumn(query("SELECT name FROM " + viewsOf(database) +
                             "schemas WHERE schema_id < 16384 AND name NOT IN ('sys', 'INFORMATION_SCHEMA', 'guest') "
                             "ORDER BY name"));
}

std::vector<TableEntry> SqlServerCatalog::tables(const Query& query, const QString& database,
                                                 const QString& schema) const
{
    const QString name = schema.isEmpty() ? "SCHEMA_NAME()" : m_dialect.textLiteral(schema);
    return tableEntries(query(objects(database, "o.is_ms_shipped = 0 AND s.name = " + name) + " ORDER BY o.name"));
}

Table SqlServerCatalog::table(const Query& query, const TableName& name) const
{
    const auto isCalled = [&](const QString& column, const QString& text) {
        return "LOWER(" + column + ") = LOWER(" + m_dialect.textLiteral(text) + u')';
    };
    // As the server looks for a bare name: in the user's own schema, then in dbo.
    const QString schema = name.schema.isEmpty() ? "s.name IN (SCHEMA_NAME(), 'dbo')" : isCalled("s.name", name.schema);
    const Batch found = query(objects(name.database, isCalled("o.name", name.name) + " AND " + schema) +
                              " ORDER BY CASE s.name WHEN 'dbo' THEN 1 ELSE 0 END");
    QStringList names;
    forEachRow(found, [&](const CatalogRow& row) {
        if (!name.schema.isEmpty() || row.text(3) == CatalogRow(found, 0).text(3))
            names << TableName{{}, name.schema.isEmpty() ? QString() : row.text(3), row.text(0)}.display();
    });
    const int index = findName(names, TableName{{}, name.schema, name.name}.display());
    if (index < 0)
        noSuchTable(name, tables(query, name.database, name.schema));

    const CatalogRow row(found, index);
    const QString id = QString::number(row.integer(5));
    Table table;
    table.name = {row.text(4), row.text(3), row.text(0)};
    table.isView = row.flag(1);
    table.estimatedRows = row.isNull(2) ? -1 : row.integer(2);
    const QString views = viewsOf(table.name.database);
    const Batch columns = query(QString(sqlServerColumns)
                                    .arg(views, id, m_dialect.textLiteral(m_dialect.quote(table.name.database)),
                                         m_dialect.textLiteral(m_dialect.qualified(table.name))));
    forEachRow(columns, [&](const CatalogRow& column) { table.columns.push_back(readColumn(column)); });
    maskComputedColumns(table, columns, m_dialect);
    readKeys(query, table, id);

    const Batch traits = query(QString(sqlServerTraits).arg(views, id));
    const bool diverted = CatalogRow(traits, 0).flag(2);
    table.lockable = !CatalogRow(traits, 0).flag(0);
    table.hasTriggers = CatalogRow(traits, 0).flag(1);
    // MERGE needs an INSTEAD OF trigger for all its actions or none, and reports false duplicates in filtered indexes.
    table.mergeable = table.lockable && !diverted && std::ranges::none_of(table.indexes, [](const Index& each) {
                          return each.unique && !each.where.isEmpty();
                      });
    if (diverted)
        markRewritten(table, std::nullopt, m_dialect.features().lexicon);
    if (table.isView) {
        addUnseenChildren(table, {.name = Tr::tr("other tables")});
        table.unpredictable << Tr::tr("the tables behind the view");
    }
    return table;
}

QString SqlServerCatalog::viewsOf(const QString& database) const
{
    return database.isEmpty() ? QString("sys.") : m_dialect.quote(database) + ".sys.";
}

QString SqlServerCatalog::objects(const QString& database, const QString& condition) const
{
    const QString spelt =
        database.isEmpty() ? QString("DB_NAME()")
                           : "(SELECT name FROM sys.databases WHERE name = " + m_dialect.textLiteral(database) + u')';
    return QString(R"(SELECT o.name, CASE o.type WHEN 'V' THEN 1 ELSE 0 END,
    (SELECT SUM(p.[rows]) FROM %1partitions AS p WHERE p.object_id = o.object_id AND p.index_id IN (0, 1)),
    s.name, %2, o.object_id
FROM %1objects AS o JOIN %1schemas AS s ON s.schema_id = o.schema_id
WHERE o.type IN ('U', 'V') AND %3)")
        .arg(viewsOf(database), spelt, condition);
}

Column SqlServerCatalog::readColumn(const CatalogRow& row) const
{
    Column column;
    column.name = row.text(0);
    column.type = m_dialect.types().parseType(sqlServerDeclaration(row));
    column.nullable = row.flag(5);
    column.identity = row.flag(6);
    column.computed = row.flag(7);
    column.collation = row.text(8);
    column.masked = row.flag(13);
    // Even a binary collation takes no notice of trailing spaces, nor varbinary of trailing zeros.
    column.bytesDecide = hasOneRepresentation(column.type) && column.type.kind != Kind::Text &&
                         (column.type.kind != Kind::Binary || column.type.padded);

    constexpr std::int64_t utf8 = 65001;
    constexpr std::int64_t firstOfWindows = 874;
    const std::int64_t page = column.type.unit == ColumnType::Unit::Utf16Units ? 0 : row.integer(9);
    if (page == utf8)
        column.type.unit = ColumnType::Unit::Utf8Bytes;
    else if (page != 0)
        column.type.encoding = (page < firstOfWindows ? "cp" : "windows-") + QString::number(page);

    if (!row.flag(10) || column.computed)
        return column;
    // Sequences and NEWSEQUENTIALID can stand in a default, but not in a CASE.
    const QString sql = row.text(11).replace("(newsequentialid())", "(newid())");
    const bool usable = !sql.isEmpty() && !sql.startsWith(u"(NEXT VALUE FOR");
    // As a branch of a CASE, it would otherwise give its own type to the other.
    const bool isString = column.type.kind == Kind::Text || column.type.kind == Kind::Binary;
    if (usable)
        column.defaultSql = layout::cast(sql, (isString ? m_dialect.types().looseType(column.type) : column.type).sql);
    column.volatileDefault = !usable || mayVary(sql, m_dialect.features().lexicon);
    return column;
}

void SqlServerCatalog::readKeys(const Query& query, Table& table, const QString& id) const
{
    const Lexicon& lexicon = m_dialect.features().lexicon;
    const QString views = viewsOf(table.name.database);
    const QString database = m_dialect.textLiteral(table.name.database);
    addIndexes(table, query(QString(sqlServerIndexes).arg(views, id)), lexicon);
    for (Index& index : table.indexes)
        index.nullsCollide = index.unique;
    addChecks(table, query(QString(sqlServerChecks).arg(views, id)), lexicon);
    addForeignKeys(table, query(QString(sqlServerForeignKeys).arg(views, id, database)));
    if (!table.isView && !query(QString(sqlServerHiddenKeys).arg(database, id)).empty())
        addHiddenChildren(table, "VIEW DEFINITION");
}

} // namespace mergedesk

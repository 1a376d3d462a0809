#include "sql/snowflake/snowflake_catalog.h"

#include "sql/catalog_keys.h"
#include "sql/types.h"
#include "values/error.h"
#include "values/names.h"

namespace mergedesk {
namespace {

// Only SHOW lists the columns of keys. These read its answer by name, and put it in order.

constexpr auto snowflakeKeys = R"(SELECT "constraint_name", "key_sequence", TRUE, %1, "column_name", NULL, NULL
FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))
ORDER BY 1, 2)";

// No action follows a delete or an update, whatever a key declares.
constexpr auto snowflakeForeignKeys = R"(SELECT "fk_name", "key_sequence",
    "fk_database_name", "fk_schema_name", "fk_table_name", "fk_column_name",
    "pk_database_name", "pk_schema_name", "pk_table_name", "pk_column_name", FALSE, FALSE, TRUE
FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))%1
ORDER BY 3, 4, 5, 1, 2)";

QString snowflakeDeclaration(const CatalogRow& row)
{
    const QString name = row.text(1) == u"TEXT" ? "VARCHAR" : row.text(1);
    if (name == u"NUMBER")
        return name + u'(' + row.text(3) + u',' + row.text(4) + u')';
    if (!row.isNull(2))
        return name + u'(' + row.text(2) + u')';
    return name.startsWith(u"TIME") && !row.isNull(5) ? name + u'(' + row.text(5) + u')' : name;
}

} // namespace

QStringList SnowflakeCatalog::databases(const Query& query) const
{
    // SHOW needs no warehouse.
    QStringList names;
    forEachRow(query("SHOW TERSE DATABASES"), [&](const CatalogRow& row) { names << row.text(1); });
    return names;
}

QStringList SnowflakeCatalog::schemas(const Query& query, const QString& database) const
{
    return firstColumn(query("SELECT schema_name FROM " + viewsOf(query, database) +
                             "schemata WHERE schema_name <> 'INFORMATION_SCHEMA' ORDER BY schema_name"));
}

std::vector<TableEntry> SnowflakeCatalog::tables(const Query& query, const QString& database,
                                                 const QString& schema) const
{
    return tableEntries(query(tablesOf(viewsOf(query, database), schema) + " ORDER BY table_name"));
}

SessionZone SnowflakeCatalog::sessionZone(const Query& query) const
{
    SessionZone zone;
    forEachRow(query("SHOW PARAMETERS LIKE 'TIMEZONE'"), [&](const CatalogRow& row) { zone.name = row.text(1); });
    return zone;
}

Table SnowflakeCatalog::table(const Query& query, const TableName& name) const
{
    const QString views = viewsOf(query, name.database);
    // As the server looks for it: a database named without a schema means its PUBLIC.
    const QString schema = name.schema.isEmpty() && !name.database.isEmpty() ? "PUBLIC" : name.schema;
    const Batch found =
        query(tablesOf(views, schema) + " AND UPPER(table_name) = UPPER(" + m_dialect.textLiteral(name.name) + u')');
    const int index = findName(firstColumn(found), name.name);
    if (index < 0)
        noSuchTable(name, tables(query, name.database, schema));

    const CatalogRow row(found, index);
    Table table;
    table.name = {row.text(3), row.text(4), row.text(0)};
    table.isView = row.flag(1);
    table.estimatedRows = row.isNull(2) ? -1 : row.integer(2);
    const auto about = [&](const QString& schemaColumn, const QString& tableColumn) {
        return " WHERE " + schemaColumn + " = " + m_dialect.textLiteral(table.name.schema) + " AND " + tableColumn +
               " = " + m_dialect.textLiteral(table.name.name);
    };
    forEachRow(query("SELECT column_name, data_type, character_maximum_length, numeric_precision, numeric_scale, "
                     "datetime_precision, is_nullable, is_identity, expression, collation_name, column_default FROM " +
                     views + "columns" + about("table_schema", "table_name") + " ORDER BY ordinal_position"),
               [&](const CatalogRow& column) { table.columns.push_back(readColumn(column)); });
    if (table.isView)
        return table;
    readKeys(query, table);
    addChecks(table,
              query("SELECT constraint_name, check_clause FROM " + views + "check_constraints" +
                    about("constraint_schema", "constraint_table") + " ORDER BY constraint_name"),
              m_dialect.features().lexicon);
    return table;
}

QString SnowflakeCatalog::viewsOf(const Query& query, const QString& database) const
{
    if (database.isEmpty())
        return "information_schema.";
    const QStringList all = databases(query);
    const int index = findName(all, database);
    if (index < 0)
        throw InvalidError(Tr::tr("There is no database %1.").arg(quotedValue(database)) + didYouMean(all, database));
    return m_dialect.quote(all[index]) + ".information_schema.";
}

QString SnowflakeCatalog::tablesOf(const QString& views, const QString& schema) const
{
    const QString name = m_dialect.textLiteral(schema);
    return "SELECT table_name, table_type LIKE '%VIEW', row_count, table_catalog, table_schema FROM " + views +
           "tables WHERE table_type NOT LIKE '%TEMPORARY%' AND table_schema IN (" +
           (schema.isEmpty() ? QString("CURRENT_SCHEMA()") : name + ", UPPER(" + name + u')') + u')';
}

Column SnowflakeCatalog::readColumn(const CatalogRow& row) const
{
    const Lexicon& lexicon = m_dialect.features().lexicon;
    Column column;
    column.name = row.text(0);
    column.type = m_dialect.types().parseType(snowflakeDeclaration(row));
    column.nullable = row.text(6) == u"YES";
    column.identity = row.text(7) == u"YES";
    column.computed = !row.text(8).isEmpty();
    column.collation = row.text(9).isEmpty() ? QString() : m_dialect.textLiteral(row.text(9));
    column.bytesDecide = hasOneRepresentation(column.type) && column.collation.isEmpty();
    if (!column.identity && !column.computed) {
        column.defaultSql = storedOperand(row.text(10), lexicon);
        column.volatileDefault = mayVary(column.defaultSql, lexicon);
    }
    return column;
}

void SnowflakeCatalog::readKeys(const Query& query, Table& table) const
{
    const auto shown = [&](const QString& keys, const QString& select) {
        const Batch raw = query("SHOW " + keys + " KEYS IN TABLE " + m_dialect.qualified(table.name));
        return raw.empty() ? raw : query(select);
    };
    addIndexes(table, shown("PRIMARY", QString(snowflakeKeys).arg("TRUE")), m_dialect.features().lexicon);
    addIndexes(table, shown("UNIQUE", QString(snowflakeKeys).arg("FALSE")), m_dialect.features().lexicon);
    addForeignKeys(table, shown("IMPORTED", QString(snowflakeForeignKeys).arg("")));
    // A key from the table to itself is in both lists.
    const QString others = R"( WHERE "fk_database_name" <> "pk_database_name" OR "fk_schema_name" <> "pk_schema_name")"
                           R"( OR "fk_table_name" <> "pk_table_name")";
    addForeignKeys(table, shown("EXPORTED", QString(snowflakeForeignKeys).arg(others)));
}

} // namespace mergedesk

#include "sql/oracle/oracle_catalog.h"

#include "sql/catalog_keys.h"
#include "sql/layout.h"
#include "sql/types.h"
#include "values/error.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

constexpr auto oracleObjects = R"(SELECT o.object_name, DECODE(o.object_type, 'VIEW', 1, 0),
    (SELECT t.num_rows FROM all_tables t WHERE t.owner = o.owner AND t.table_name = o.object_name), o.owner,
    (SELECT COUNT(*) FROM all_part_tables p WHERE p.owner = o.owner AND p.table_name = o.object_name)
FROM all_objects o
WHERE )";

// In these, %1 picks the table. A LONG column stands last, and its query uses no JOIN keyword, which can fail on one.

constexpr auto oracleColumns = R"(SELECT c.column_name, c.data_type, c.data_length, c.char_length, c.char_used,
    c.data_precision, c.data_scale, c.nullable, c.virtual_column, c.identity_column, c.default_on_null, c.collation,
    (SELECT i.sequence_name FROM all_tab_identity_cols i WHERE i.owner = c.owner AND i.table_name = c.table_name
        AND i.column_name = c.column_name AND i.identity_options NOT LIKE '%INCREMENT BY: -%'),
    c.data_default
FROM all_tab_cols c
WHERE %1 AND c.user_generated = 'YES'
ORDER BY c.column_id, c.internal_column_id)";

// A key may rest on an index that is not unique, or that has more columns.
constexpr auto oracleKeys = R"(SELECT k.constraint_name, c.position, 1, DECODE(k.constraint_type, 'P', 1, 0),
    c.column_name, NULL, NULL
FROM all_constraints k
JOIN all_cons_columns c ON c.owner = k.owner AND c.constraint_name = k.constraint_name
WHERE %1 AND k.constraint_type IN ('P', 'U') AND k.status = 'ENABLED'
ORDER BY k.constraint_type, k.constraint_name, c.position)";

constexpr auto oracleIndexes = R"(SELECT i.index_name, c.column_position, DECODE(i.uniqueness, 'UNIQUE', 1, 0), 0,
    c.column_name, e.column_expression, NULL
FROM all_indexes i, all_ind_columns c, all_ind_expressions e
WHERE %1 AND c.index_owner = i.owner AND c.index_name = i.index_name
    AND e.index_owner (+) = c.index_owner AND e.index_name (+) = c.index_name
    AND e.column_position (+) = c.column_position AND i.index_type LIKE '%NORMAL%'
    AND NOT EXISTS (SELECT 1 FROM all_constraints k
        WHERE k.owner = i.table_owner AND k.table_name = i.table_name AND k.index_name = i.index_name)
ORDER BY i.owner, i.index_name, c.column_position)";

constexpr auto oracleChecks = R"(SELECT k.constraint_name,
    CASE WHEN LENGTHB(k.search_condition_vc) < 3990 THEN k.search_condition_vc END
FROM all_constraints k
WHERE %1 AND k.constraint_type = 'C' AND k.status = 'ENABLED'
ORDER BY k.constraint_name)";

constexpr auto oracleForeignKeys = R"(SELECT k.constraint_name, kc.position,
    NULL, k.owner, k.table_name, kc.column_name, NULL, p.owner, p.table_name, pc.column_name,
    DECODE(k.delete_rule, 'NO ACTION', 0, 'CASCADE', 1, 2), 0, 1
FROM all_constraints k
JOIN all_cons_columns kc ON kc.owner = k.owner AND kc.constraint_name = k.constraint_name
JOIN all_constraints p ON p.owner = k.r_owner AND p.constraint_name = k.r_constraint_name
JOIN all_cons_columns pc ON pc.owner = p.owner AND pc.constraint_name = p.constraint_name AND pc.position = kc.position
WHERE k.constraint_type = 'R' AND k.status = 'ENABLED' AND (%1)
ORDER BY k.owner, k.constraint_name, kc.position)";

// Another schema can refer to a table only by a grant, and only the table's owner is shown all of those. %2 is the
// owner.
constexpr auto oracleHiddenKeys = R"(SELECT 1 FROM dual
WHERE NOT EXISTS (SELECT 1 FROM session_privs s WHERE s.privilege IN ('SELECT ANY TABLE', 'READ ANY TABLE'))
    AND (USER <> %2 OR EXISTS (SELECT 1 FROM all_tab_privs g WHERE %1 AND g.privilege = 'REFERENCES')
        OR EXISTS (SELECT 1 FROM all_col_privs g WHERE %1 AND g.privilege = 'REFERENCES')))";

constexpr auto oracleTriggers = R"(SELECT CASE WHEN t.trigger_type IN ('BEFORE EACH ROW', 'COMPOUND', 'INSTEAD OF')
    AND t.triggering_event <> 'DELETE' THEN 1 ELSE 0 END, t.trigger_body
FROM all_triggers t
WHERE %1 AND t.status = 'ENABLED')";

QString oracleDeclaration(const CatalogRow& row)
{
    const QString name = row.text(1);
    if (name == u"VARCHAR2" || name == u"CHAR")
        return name + u'(' + row.text(3) + (row.text(4) == u"C" ? " CHAR)" : " BYTE)");
    if (name == u"NVARCHAR2" || name == u"NCHAR")
        return name + u'(' + row.text(3) + u')';
    if (name == u"RAW" || name == u"FLOAT")
        return name + u'(' + row.text(name == u"RAW" ? 2 : 5) + u')';
    if (name == u"NUMBER" && !row.isNull(6))
        return name + u'(' + (row.isNull(5) ? "38" : row.text(5)) + u',' + row.text(6) + u')';
    return name;
}

/// The branches of a CASE must be of one type and character set.
QString inTypeOf(const QString& sql, const ColumnType& type)
{
    if (type.sql.endsWith(u"LOB"))
        return layout::call("TO_" + type.sql, {sql});
    if (type.kind == Kind::Text)
        return layout::call(type.unit == ColumnType::Unit::Utf16Units ? "TO_NCHAR" : "TO_CHAR", {sql});
    return type.isNumber() || type.isTime() ? layout::cast(sql, type.sql) : sql;
}

} // namespace

QStringList OracleCatalog::databases(const Query& /*query*/) const
{
    return {};
}

QStringList OracleCatalog::schemas(const Query& query, const QString& /*database*/) const
{
    return firstColumn(query("SELECT username FROM all_users WHERE oracle_maintained = 'N' "
                             "OR username = SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA') ORDER BY username"));
}

std::vector<TableEntry> OracleCatalog::tables(const Query& query, const QString& database, const QString& schema) const
{
    return tableEntries(query(oracleObjects + inSchema(database, schema) +
                              " AND o.secondary = 'N' AND o.generated = 'N' AND o.object_name NOT LIKE 'BIN$%' AND NOT "
                              "(o.temporary = 'Y' AND o.object_name LIKE 'MERGEDESK%') ORDER BY o.object_name"));
}

SessionZone OracleCatalog::sessionZone(const Query& query) const
{
    return {firstColumn(query("SELECT SESSIONTIMEZONE FROM dual")).value(0).trimmed()};
}

Table OracleCatalog::table(const Query& query, const TableName& name) const
{
    const Batch found = query(oracleObjects + inSchema(name.database, name.schema) +
                              " AND UPPER(o.object_name) = UPPER(" + m_dialect.textLiteral(name.name) + u')');
    const int index = findName(firstColumn(found), name.name);
    if (index < 0)
        noSuchTable(name, tables(query, name.database, name.schema));

    const CatalogRow row(found, index);
    Table table;
    table.name = {{}, row.text(3), row.text(0)};
    table.isView = row.flag(1);
    table.estimatedRows = row.isNull(2) ? -1 : row.integer(2);
    if (table.isView) {
        addUnseenChildren(table, {.name = Tr::tr("other tables")});
        table.unpredictable << Tr::tr("the tables behind the view");
    }
    if (row.flag(4))
        table.unpredictable << Tr::tr("partition bounds");

    const QString characterSet =
        firstColumn(query("SELECT UTL_I18N.MAP_CHARSET(p.value) FROM nls_database_parameters p "
                          "WHERE p.parameter = 'NLS_CHARACTERSET'"))
            .value(0);
    forEachRow(query(QString(oracleColumns).arg(isAbout(table.name, "c.owner", "c.table_name"))),
               [&](const CatalogRow& column) { table.columns.push_back(readColumn(column, table, characterSet)); });
    readKeys(query, table);
    forEachRow(query(QString(oracleTriggers).arg(isAbout(table.name, "t.table_owner", "t.table_name"))),
               [&](const CatalogRow& trigger) {
                   table.hasTriggers = true;
                   table.mergeable = !table.isView;
                   if (trigger.flag(0))
                       markRewritten(table, trigger.text(1), m_dialect.features().lexicon);
               });
    return table;
}

QString OracleCatalog::inSchema(const QString& database, const QString& schema) const
{
    if (!database.isEmpty())
        throw InvalidError(
            Tr::tr("An Oracle connection reaches one database, so a job names a schema and no database."));
    const QString name = m_dialect.textLiteral(schema);
    return "o.object_type IN ('TABLE', 'VIEW') AND o.owner IN (" +
           (schema.isEmpty() ? QString("SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')") : name + ", UPPER(" + name + u')') +
           u')';
}

QString OracleCatalog::isAbout(const TableName& table, const QString& owner, const QString& name) const
{
    return owner + " = " + m_dialect.textLiteral(table.schema) + " AND " + name + " = " +
           m_dialect.textLiteral(table.name);
}

Column OracleCatalog::readColumn(const CatalogRow& row, const Table& table, const QString& characterSet) const
{
    const Lexicon& lexicon = m_dialect.features().lexicon;
    const QString fill = storedOperand(row.text(13), lexicon);
    Column column;
    column.name = row.text(0);
    ColumnType& type = column.type = m_dialect.types().parseType(oracleDeclaration(row));
    column.nullable = row.text(7) == u"Y";
    column.computed = row.text(8) == u"YES" && !fill.isEmpty(); // An XMLTYPE is listed as virtual, too.
    column.identity = row.text(9) == u"YES";
    column.rewritten = row.text(10) == u"YES" && !column.identity; // DEFAULT ON NULL
    column.collation = row.text(11) == u"USING_NLS_COMP" ? QString() : row.text(11);
    column.bytesDecide = hasOneRepresentation(type) && column.collation.isEmpty();
    const bool isUnicode = characterSet.isEmpty() || characterSet.endsWith(u"UTF-8") || characterSet == u"CESU-8";
    if (type.kind == Kind::Text && type.unit != ColumnType::Unit::Utf16Units && !isUnicode) {
        type.encoding = characterSet;
        type.unit = ColumnType::Unit::Characters;
    }
    if (!row.isNull(12))
        column.sequence = m_dialect.qualified({{}, table.name.schema, row.text(12)});
    if (!column.identity && !column.computed && !fill.isEmpty() && fill.compare(u"NULL", Qt::CaseInsensitive) != 0) {
        column.defaultSql = inTypeOf(fill, type);
        column.volatileDefault = mayVary(fill, lexicon);
    }
    return column;
}

void OracleCatalog::readKeys(const Query& query, Table& table) const
{
    const Lexicon& lexicon = m_dialect.features().lexicon;
    const QString own = isAbout(table.name, "k.owner", "k.table_name");
    addIndexes(table, query(QString(oracleKeys).arg(own)), lexicon);
    addIndexes(table, query(QString(oracleIndexes).arg(isAbout(table.name, "i.table_owner", "i.table_name"))), lexicon);
    // Rows collide despite NULLs unless all their parts are NULL, which a required column rules out.
    for (Index& index : table.indexes)
        index.nullsCollide =
            index.unique && index.isPlain() && std::ranges::any_of(index.columns, [&](const auto& each) {
                return table.column(each) != nullptr && !table.column(each)->nullable;
            });
    addChecks(table, query(QString(oracleChecks).arg(own)), lexicon);
    std::erase_if(table.checks, [&](const Check& check) { // The catalog lists NOT NULL as a check.
        return check.columns.size() == 1 && !table.column(check.columns[0])->nullable &&
               check.sql == u'(' + m_dialect.quote(check.columns[0]) + " IS NOT NULL)";
    });
    addForeignKeys(
        table, query(QString(oracleForeignKeys).arg(own + " OR " + isAbout(table.name, "p.owner", "p.table_name"))));
    const QString grants = isAbout(table.name, "g.table_schema", "g.table_name");
    if (!table.isView &&
        !query(QString(oracleHiddenKeys).arg(grants, m_dialect.textLiteral(table.name.schema))).empty())
        addHiddenChildren(table, "READ ANY TABLE");
}

} // namespace mergedesk

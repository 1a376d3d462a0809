#include "sql/postgresql/postgresql_table_query.h"

// Catalog columns that only newer servers have are read through to_jsonb(), which gives NULL on the older ones.
namespace mergedesk {
namespace {

// A column's type is followed through its domains down to the base type. A view's column without a default has that
// of the column that it shows, which only the view's parse tree names.
constexpr auto columnsQuery = R"(
    WITH RECURSIVE layer AS (
        SELECT attnum, atttypid AS type, atttypmod AS modifier FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0
        UNION ALL
        SELECT attnum, typbasetype, typtypmod FROM layer JOIN pg_type t ON t.oid = type AND typtype = 'd')
    SELECT attname AS name, format_type(base.oid, layer.modifier) AS type, base.typname AS "typeName",
        base.oid::text AS "typeId",
        ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = base.oid ORDER BY enumsortorder) AS labels,
        attnotnull OR EXISTS (SELECT FROM layer l JOIN pg_type t ON t.oid = l.type
                              WHERE l.attnum = a.attnum AND t.typnotnull) AS required,
        attidentity <> '' AS identity, attgenerated <> '' AS computed,
        pg_get_expr(fill.tree, c.oid) AS "default",
        EXISTS (SELECT FROM regexp_matches(fill.tree::text, 'funcid ([0-9]+)', 'g') AS used
                JOIN pg_proc p ON p.oid = used[1]::oid WHERE provolatile = 'v') AS volatile,
        d.oid IS NULL AND c.relkind = 'v' AS borrowed, d.oid IS NULL AND origin.unclear AS "unclearDefault",
        counter.oid::regclass::text AS sequence,
        has_sequence_privilege(counter.oid, 'SELECT') AND has_sequence_privilege(counter.oid, 'UPDATE') AS "mayMove",
        has_column_privilege(c.oid, attnum, 'INSERT') AS "mayInsert",
        has_column_privilege(c.oid, attnum, 'UPDATE') AS "mayUpdate",
        CASE WHEN attcollation <> base.typcollation THEN attcollation::regcollation::text END AS collation,
        (SELECT NOT collisdeterministic FROM pg_collation WHERE oid = attcollation) AS inexact,
        (SELECT json_agg(json_build_object('name', conname, 'sql', pg_get_expr(conbin, 0, true)) ORDER BY conname)
         FROM layer l JOIN pg_constraint ON contypid = l.type AND contype = 'c' WHERE l.attnum = a.attnum) AS checks
    FROM pg_attribute a
    JOIN layer USING (attnum)
    JOIN pg_type base ON base.oid = layer.type AND base.typtype <> 'd'
    JOIN pg_type own ON own.oid = atttypid
    LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
    LEFT JOIN LATERAL (
        SELECT s.oid FROM pg_depend e
        JOIN pg_class s ON s.oid IN (e.objid, e.refobjid) AND s.relkind = 'S'
        WHERE e.refclassid = 'pg_class'::regclass
            AND (e.classid = 'pg_attrdef'::regclass AND e.objid = d.oid
                 OR e.classid = 'pg_class'::regclass AND e.deptype = 'i' AND e.refobjid = c.oid
                    AND e.refobjsubid = a.attnum)
        LIMIT 1) AS counter ON true
    CROSS JOIN LATERAL (
        SELECT min(od.oid) AS fill,
            bool_or(o.attidentity <> '' OR oc.relkind = 'v') OR count(*) > 1 AND bool_or(o.atthasdef) AS unclear
        FROM pg_rewrite
        CROSS JOIN regexp_matches(ev_action::text,
            ':resno ([0-9]+) :resname [^:]* :ressortgroupref [0-9]+ :resorigtbl ([0-9]+) :resorigcol ([0-9]+)', 'g') AS m
        JOIN pg_attribute o ON o.attrelid = m[2]::oid AND o.attnum = m[3]::int
        JOIN pg_class oc ON oc.oid = o.attrelid
        LEFT JOIN pg_attrdef od ON od.adrelid = o.attrelid AND od.adnum = o.attnum AND o.attgenerated = ''
        WHERE ev_class = c.oid AND ev_type = '1' AND m[1]::int = a.attnum) AS origin
    CROSS JOIN LATERAL (SELECT coalesce(d.adbin, (SELECT adbin FROM pg_attrdef WHERE oid = origin.fill), own.typdefaultbin) AS tree) AS fill
    WHERE attrelid = c.oid AND NOT attisdropped
    ORDER BY attnum)";

// What each domain, record, array and range is made of, at any depth in the columns' types.
constexpr auto nestedTypesQuery = R"(
    WITH RECURSIVE part (whole, nesting, place, id, modifier) AS (
        SELECT 0::oid, '', 0, atttypid, -1 FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0
        UNION
        SELECT t.oid, member.* FROM part JOIN pg_type t ON t.oid = part.id, LATERAL (
            SELECT 'domain', 0, typbasetype, typtypmod WHERE typtype = 'd'
            UNION ALL
            SELECT 'array', 0, typelem, -1 WHERE typtype = 'b' AND typcategory = 'A' AND typlen = -1
            UNION ALL
            SELECT 'record', attnum, atttypid, atttypmod FROM pg_attribute
            WHERE typtype = 'c' AND attrelid = typrelid AND attnum > 0 AND NOT attisdropped
            UNION ALL
            SELECT 'range', 0, rngsubtype, -1 FROM pg_range r
            WHERE typtype IN ('r', 'm') AND t.oid::text IN (rngtypid::text, to_jsonb(r) ->> 'rngmultitypid')) AS member)
    SELECT whole::text, nesting, id::text, format_type(id, modifier) AS type FROM part WHERE nesting <> ''
    ORDER BY place)";

constexpr auto indexesQuery = R"(
    SELECT x.relname AS name, indisprimary AS "primary", indisunique AND NOT indisexclusion AS "unique",
        indimmediate AS immediate,
        indisexclusion AS exclusion, to_jsonb(i) -> 'indnullsnotdistinct' AS "nullsCollide",
        pg_get_expr(indpred, indrelid, true) AS "where",
        (SELECT json_agg(json_build_object(
                    'column', attname, 'sql', pg_get_indexdef(indexrelid, k + 1, true),
                    'collation', CASE WHEN indcollation[k] NOT IN (0, coalesce(attcollation, 100))
                                      THEN indcollation[k]::regcollation::text END) ORDER BY k)
         FROM generate_series(0, indnkeyatts - 1) AS k
         LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[k]) AS parts
    FROM pg_index i JOIN pg_class x ON x.oid = indexrelid
    WHERE indrelid = c.oid AND indisready
    ORDER BY indisprimary DESC, x.relname)";

constexpr auto checksQuery = R"(
    SELECT conname AS name, pg_get_expr(conbin, conrelid, true) AS sql, 0 >= ANY (conkey) AS "wholeRow",
        convalidated AS validated,
        ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = conrelid AND attnum = ANY (conkey)
              ORDER BY attnum) AS columns
    FROM pg_constraint k
    WHERE conrelid = c.oid AND contype = 'c' AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
    ORDER BY conname)";

// A key that has a partitioned table at its other end is listed again for each partition; those copies are excluded.
constexpr auto foreignKeysQuery = R"(
    SELECT conname AS name, cn.nspname AS "childSchema", child.relname AS child,
        pn.nspname AS "parentSchema", parent.relname AS parent,
        ARRAY(SELECT attname FROM unnest(conkey) WITH ORDINALITY AS part (number, place)
              JOIN pg_attribute ON attrelid = conrelid AND attnum = number ORDER BY place) AS columns,
        ARRAY(SELECT attname FROM unnest(confkey) WITH ORDINALITY AS part (number, place)
              JOIN pg_attribute ON attrelid = confrelid AND attnum = number ORDER BY place) AS "parentColumns",
        confdeltype NOT IN ('a', 'r') AS "deleteActs", confupdtype NOT IN ('a', 'r') AS "updateActs",
        confdeltype IN ('n', 'd') AS "deleteClears",
        to_jsonb(k) -> 'conperiod' AS period, confmatchtype = 'f' AS "matchFull",
        (SELECT bool_and(condeferred) FROM pg_constraint namesake
         WHERE namesake.conname = k.conname AND namesake.connamespace = k.connamespace) AS deferred,
        has_table_privilege(other.oid, 'SELECT') AND has_schema_privilege(other.relnamespace, 'USAGE')
            AND NOT row_security_active(other.oid) AS readable
    FROM pg_constraint k
    JOIN pg_class child ON child.oid = conrelid JOIN pg_namespace cn ON cn.oid = child.relnamespace
    JOIN pg_class parent ON parent.oid = confrelid JOIN pg_namespace pn ON pn.oid = parent.relnamespace
    JOIN pg_class other ON other.oid = CASE WHEN conrelid = c.oid THEN confrelid ELSE conrelid END
    WHERE contype = 'f' AND c.oid IN (conrelid, confrelid)
        AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
        AND NOT EXISTS (SELECT FROM pg_constraint whole
                        WHERE whole.oid = k.conparentid AND c.oid IN (whole.conrelid, whole.confrelid))
    ORDER BY conname, child.relname)";

// The tables that a delete cascades to from the partitions, child tables or base tables of this one.
constexpr auto unseenChildrenQuery = R"(
    WITH RECURSIVE below (id) AS (
        SELECT c.oid
        UNION
        SELECT next.id FROM below, LATERAL (
            SELECT inhrelid FROM pg_inherits WHERE inhparent = below.id
            UNION ALL
            SELECT refobjid FROM pg_rewrite r
            JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass
            WHERE ev_class = below.id AND ev_type = '1') AS next (id))
    SELECT DISTINCT cn.nspname AS schema, child.relname AS name
    FROM pg_constraint k JOIN pg_class child ON child.oid = conrelid JOIN pg_namespace cn ON cn.oid = child.relnamespace
    WHERE contype = 'f' AND confdeltype NOT IN ('a', 'r') AND confrelid IN (SELECT id FROM below WHERE id <> c.oid)
        AND NOT EXISTS (SELECT FROM pg_constraint whole
                        WHERE whole.oid = k.conparentid AND whole.confrelid IN (SELECT id FROM below)))";

// tgtype's bits: 1 for each row, 2 before, 4 insert, 16 update, 64 instead of.
constexpr auto triggersQuery = R"(
    SELECT DISTINCT tgtype & 1 <> 0 AND tgtype & 66 <> 0 AND tgtype & 20 <> 0 AS early,
        CASE WHEN lanname = 'plpgsql' THEN prosrc END AS body, encode(tgargs, 'hex') AS arguments
    FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid JOIN pg_language l ON l.oid = prolang
    WHERE tgrelid IN (SELECT c.oid UNION SELECT relid FROM pg_partition_tree(c.oid))
        AND NOT tgisinternal AND tgenabled IN ('O', 'A'))";

// The table's size now, at the density last measured, or else at a guess from the number of columns.
constexpr auto rowsQuery = R"(
    SELECT sum(pg_relation_size(part.oid) * CASE
        WHEN reltuples > 0 AND relpages > 0 THEN reltuples / relpages / current_setting('block_size')::int
        ELSE 1.0 / (28 + 10 * relnatts) END)::bigint
    FROM pg_class part
    WHERE part.oid IN (SELECT c.oid UNION SELECT relid FROM pg_partition_tree(c.oid)) AND relkind = 'r')";

// SET CONSTRAINTS takes a name for every constraint of the schema that has it.
constexpr auto deferredQuery = R"(
    SELECT conname FROM pg_constraint k WHERE conrelid = c.oid AND contype IN ('p', 'u', 'x') AND condeferred
        AND NOT EXISTS (SELECT FROM pg_constraint namesake
                        WHERE namesake.conname = k.conname AND namesake.connamespace = k.connamespace
                            AND NOT namesake.condeferred))";

constexpr auto foreignPartsQuery = R"(
    WITH RECURSIVE below (id) AS (SELECT c.oid UNION SELECT inhrelid FROM pg_inherits JOIN below ON inhparent = id)
    SELECT FROM below JOIN pg_class part ON part.oid = id WHERE part.relkind = 'f')";

// The statements that a publication replicates, where the table or a partition has no replica identity for them.
constexpr auto unreplicableQuery = R"(
    SELECT string_agg(concat(CASE WHEN pubupdate THEN 'update' END, CASE WHEN pubdelete THEN 'delete' END), '')
    FROM pg_class part, pg_publication publication
    WHERE part.oid IN (SELECT c.oid UNION SELECT relid FROM pg_partition_tree(c.oid)) AND part.relkind = 'r'
        AND part.relreplident <> 'f'
        AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = part.oid AND indimmediate AND CASE part.relreplident
                        WHEN 'd' THEN indisprimary WHEN 'i' THEN indisreplident END)
        AND EXISTS (SELECT FROM pg_get_publication_tables(pubname::text) AS published
                    WHERE published.relid IN (SELECT part.oid UNION SELECT relid FROM pg_partition_ancestors(part.oid))))";

QString listOf(const char* select)
{
    return "(SELECT json_agg(item) FROM (" + QString(select) + ") AS item)";
}

} // namespace

QString postgreSqlTableQuery(const QString& oid)
{
    return R"(SELECT json_build_object(
    'schema', nspname, 'name', relname, 'kind', relkind, 'rows', ()" +
           QString(rowsQuery) + R"(),
    'partitioned', relkind = 'p' OR relispartition, 'policies', row_security_active(c.oid),
    'rules', EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid AND ev_type <> '1'),
    'updatable', relkind NOT IN ('v', 'm') OR pg_relation_is_updatable(c.oid, false) <> 0,
    'lockable', relkind IN ('r', 'p', 'v') AND has_table_privilege(c.oid, 'UPDATE, DELETE, TRUNCATE'),
    'moneyScale', scale(0::money::numeric), 'moneyComma', 1.5::money::text ~ '1,5' OR 1000::money::text ~ '1[.]000',
    'mayDelete', has_table_privilege(c.oid, 'DELETE'),
    'heirs', relkind <> 'p' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid),
    'columns', )" +
           listOf(columnsQuery) + ", 'indexes', " + listOf(indexesQuery) + ", 'checks', " + listOf(checksQuery) +
           ", 'foreignKeys', " + listOf(foreignKeysQuery) + ", 'triggers', " + listOf(triggersQuery) +
           ", 'deferred', ARRAY(" + deferredQuery + "), 'foreignParts', EXISTS (" + foreignPartsQuery +
           "), 'unreplicable', (" + unreplicableQuery + "), 'nestedTypes', " + listOf(nestedTypesQuery) +
           ", 'unseenChildren', " + listOf(unseenChildrenQuery) +
           ")\nFROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = " + oid;
}

} // namespace mergedesk

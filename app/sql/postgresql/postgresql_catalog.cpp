#include "sql/postgresql/postgresql_catalog.h"

#include "sql/catalog_reading.h"
#include "sql/postgresql/postgresql_table_query.h"
#include "sql/types.h"
#include "values/error.h"
#include "values/json_variant.h"
#include "values/names.h"
#include "values/nested_text.h"

#include <QRegularExpression>
#include <QTimeZone>

namespace mergedesk {
namespace {

/// Fills a Table from the answer to postgreSqlTableQuery().
class PostgreSqlTableReader {
public:
    explicit PostgreSqlTableReader(const Dialect& dialect) : m_dialect(dialect), m_lexicon(dialect.features().lexicon)
    {
    }

    Table read(const QVariantMap& json, bool only)
    {
        const QString kind = json["kind"].toString();
        m_table.name = {{}, json["schema"].toString(), json["name"].toString()};
        m_table.isView = kind == u"v" || kind == u"m";
        m_table.only = only && json["heirs"].toBool();
        m_table.hasHeirs = !only && json["heirs"].toBool();
        const QString unreplicable = json["unreplicable"].toString();
        m_table.refusesUpdates = unreplicable.contains(u"update");
        m_table.refusesDeletes = unreplicable.contains(u"delete");
        m_table.hasRules = json["rules"].toBool();
        // The server judges a MERGE by its branches and its partitions, whichever of them get rows.
        m_table.mergeable = (kind == u"r" || kind == u"p") && !m_table.hasRules && !m_table.refusesUpdates &&
                            (m_table.only || !json["foreignParts"].toBool());
        m_table.updatable = json["updatable"].toBool();
        m_table.lockable = json["lockable"].toBool();
        m_table.mayDelete = json["mayDelete"].toBool();
        m_table.deferredConstraints = json["deferred"].toStringList();
        m_table.estimatedRows = json["rows"].isNull() ? -1 : json["rows"].toLongLong();
        unpredictableIf(json["partitioned"].toBool(), Tr::tr("partition bounds"));
        unpredictableIf(json["policies"].toBool(), Tr::tr("row policies"));
        unpredictableIf(m_table.hasRules, Tr::tr("rules"));
        unpredictableIf(m_table.isView, Tr::tr("the tables behind the view"));
        unpredictableIf(m_table.hasHeirs, Tr::tr("unique indexes and the tables that inherit from it"));
        unpredictableIf(kind == u"f", Tr::tr("the remote table"));

        m_money = m_dialect.types().parseType(u"money"_s);
        m_money.scale = json["moneyScale"].toInt();
        m_money.decimalComma = json["moneyComma"].toBool();
        m_nestedTypes = objects(json["nestedTypes"]);
        readEach(json["columns"], &PostgreSqlTableReader::readColumn);
        readEach(json["indexes"], &PostgreSqlTableReader::readIndex);
        readEach(json["checks"], &PostgreSqlTableReader::readCheck);
        readEach(json["foreignKeys"], &PostgreSqlTableReader::readForeignKey);
        readEach(json["triggers"], &PostgreSqlTableReader::readTrigger);
        for (const QVariantMap& child : m_table.only ? QList<QVariantMap>() : objects(json["unseenChildren"]))
            addUnseenChildren(m_table, {{}, child["schema"].toString(), child["name"].toString()});
        return m_table;
    }

private:
    static QList<QVariantMap> objects(const QVariant& array)
    {
        QList<QVariantMap> items;
        for (const QVariant& item : array.toList())
            items << item.toMap();
        return items;
    }

    void readEach(const QVariant& list, void (PostgreSqlTableReader::*readOne)(const QVariantMap&))
    {
        for (const QVariantMap& item : objects(list))
            (this->*readOne)(item);
    }

    void unpredictableIf(bool holds, const QString& what)
    {
        if (holds && !m_table.unpredictable.contains(what))
            m_table.unpredictable << what;
    }

    /// A column's type, with its nested types where any of those may round a value.
    ColumnType readType(const QString& id, const QString& declared) const
    {
        using Nesting = ColumnType::Nesting;
        ColumnType type = m_dialect.types().parseType(declared);
        std::vector<ColumnType> members;
        QString nesting;
        for (const QVariantMap& member : m_nestedTypes) {
            if (member["whole"].toString() != id)
                continue;
            nesting = member["nesting"].toString();
            // An array's length or scale is that of its elements.
            const bool sized = nesting == u"array" && declared.endsWith(u"[]");
            members.push_back(
                readType(member["id"].toString(), sized ? declared.chopped(2) : member["type"].toString()));
        }
        if (nesting == u"domain")
            return members.front();
        std::ranges::replace_if(
            members, [](const ColumnType& member) { return member.sql == u"money"; }, m_money);
        if (std::ranges::any_of(members, mayBeRounded)) {
            type.nesting = nesting == u"record"  ? Nesting::Record
                           : nesting == u"array" ? Nesting::Array
                                                 : Nesting::Range;
            type.members = members;
        }
        return type;
    }

    void readColumn(const QVariantMap& json)
    {
        Column column;
        column.name = json["name"].toString();
        column.type = readType(json["typeId"].toString(), json["type"].toString());
        column.type.labels = json["labels"].toStringList();
        if (!column.type.labels.isEmpty())
            column.type.kind = Kind::Text;
        column.nullable = !json["required"].toBool();
        column.computed = json["computed"].toBool();
        column.mayInsert = json["mayInsert"].toBool();
        column.mayUpdate = json["mayUpdate"].toBool();
        column.collation = json["collation"].toString();
        column.bytesDecide =
            hasOneRepresentation(column.type) && !json["inexact"].toBool() && json["typeName"].toString() != u"citext";

        static const QRegularExpression serial(R"(\Anextval\('([^']|'')+'::regclass\)\z)");
        const QString fill = json["default"].toString();
        column.identity = json["identity"].toBool() ||
                          (column.type.isNumber() && !json["borrowed"].toBool() && serial.match(fill).hasMatch());
        if (column.identity) {
            column.sequence = json["sequence"].toString();
            column.mayMoveSequence = json["mayMove"].isNull() || json["mayMove"].toBool();
        } else if (json["unclearDefault"].toBool()) {
            column.volatileDefault = true;
        } else if (!column.computed && !fill.isEmpty()) {
            column.defaultSql = fill;
            column.volatileDefault = json["volatile"].toBool();
        }
        m_table.columns.push_back(column);

        for (const QVariantMap& check : objects(json["checks"])) {
            QString sql;
            for (const Token& token : tokenize(check["sql"].toString(), m_lexicon))
                sql += token.text == u"VALUE" ? m_dialect.quote(column.name) : token.text;
            m_table.checks.push_back({check["name"].toString(), sql, {column.name}});
        }
    }

    void readIndex(const QVariantMap& json)
    {
        Index index;
        index.name = json["name"].toString();
        index.unique = json["unique"].toBool() && !m_table.hasHeirs;
        index.nullsCollide = json["nullsCollide"].toBool();
        index.checkedPerRow = json["immediate"].toBool();
        index.where = json["where"].toString();
        bool plain = true;
        for (const QVariantMap& part : objects(json["parts"])) {
            const QString collation = part["collation"].toString();
            QString sql = part["sql"].toString();
            if (!part["column"].isNull()) {
                index.columns << part["column"].toString();
            } else {
                index.columns << columnsNamedIn(sql, m_table, m_lexicon);
                sql = u'(' + sql + u')';
            }
            index.parts << (collation.isEmpty() ? sql : sql + " COLLATE " + collation);
            plain = plain && !part["column"].isNull() && collation.isEmpty();
        }
        if (json["primary"].toBool())
            m_table.primaryKey = index.columns;
        if (plain && index.where.isEmpty())
            index.parts.clear();
        index.columns << columnsNamedIn(index.where, m_table, m_lexicon);
        index.columns.removeDuplicates();
        m_table.indexes.push_back(index);
        unpredictableIf(json["exclusion"].toBool(), Tr::tr("exclusion constraints"));
    }

    void readCheck(const QVariantMap& json)
    {
        const bool wholeRow = json["wholeRow"].toBool();
        unpredictableIf(wholeRow, Tr::tr("checks on the whole row"));
        unpredictableIf(!json["validated"].toBool(), Tr::tr("checks that older rows may break"));
        if (!wholeRow)
            m_table.checks.push_back({json["name"].toString(), json["sql"].toString(), json["columns"].toStringList()});
    }

    void readForeignKey(const QVariantMap& json)
    {
        const bool period = json["period"].toBool();
        unpredictableIf(period, Tr::tr("foreign keys with a period"));
        if (period)
            return;
        addForeignKey(m_table, {.name = json["name"].toString(),
                                .child = {{}, json["childSchema"].toString(), json["child"].toString()},
                                .columns = json["columns"].toStringList(),
                                .parent = {{}, json["parentSchema"].toString(), json["parent"].toString()},
                                .parentColumns = json["parentColumns"].toStringList(),
                                .deleteActs = json["deleteActs"].toBool(),
                                .updateActs = json["updateActs"].toBool(),
                                .readable = json["readable"].toBool(),
                                .deferred = json["deferred"].toBool(),
                                .deleteClears = json["deleteClears"].toBool()});
        const TableName child{{}, json["childSchema"].toString(), json["child"].toString()};
        if (!json["matchFull"].toBool() || child != m_table.name)
            return;
        const QStringList columns = json["columns"].toStringList();
        QStringList quoted;
        for (const QString& column : columns)
            quoted << m_dialect.quote(column);
        m_table.checks.push_back(
            {json["name"].toString(),
             "num_nulls(" + quoted.join(u", ") + ") IN (0, " + QString::number(columns.size()) + u')', columns});
    }

    void readTrigger(const QVariantMap& json)
    {
        m_table.hasTriggers = true;
        if (!json["early"].toBool())
            return;
        // A compiled trigger, such as moddatetime, is told its columns as arguments.
        QStringList columns;
        for (const QByteArray& argument : QByteArray::fromHex(json["arguments"].toString().toLatin1()).split('\0')) {
            if (m_table.column(QString::fromUtf8(argument)))
                columns << m_dialect.quote(QString::fromUtf8(argument));
        }
        markRewritten(m_table, json["body"].toString() + u'\n' + columns.join(u' '), m_lexicon);
    }

    const Dialect& m_dialect;
    const Lexicon& m_lexicon;
    Table m_table;
    QList<QVariantMap> m_nestedTypes;
    /// As the server's lc_monetary has it.
    ColumnType m_money;
};

} // namespace

QStringList PostgreSqlCatalog::databases(const Query& /*query*/) const
{
    return {};
}

QStringList PostgreSqlCatalog::schemas(const Query& query, const QString& /*database*/) const
{
    return firstColumn(query("SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)' "
                             "AND has_schema_privilege(oid, 'USAGE') ORDER BY nspname"));
}

std::vector<TableEntry> PostgreSqlCatalog::tables(const Query& query, const QString& /*database*/,
                                                  const QString& schema) const
{
    const QString scope = schema.isEmpty() ? "nspname !~ '^pg_'" : "nspname = " + m_dialect.textLiteral(schema);
    const Batch rows = query(R"(
        SELECT relname, relkind IN ('v', 'm'), CASE WHEN relkind <> 'v' THEN reltuples::bigint END, relispartition, (
            WITH RECURSIVE above (id) AS (
                SELECT inhparent FROM pg_inherits WHERE inhrelid = c.oid
                UNION SELECT inhparent FROM pg_inherits JOIN above ON inhrelid = id)
            SELECT json_agg(a.relname)::text FROM above JOIN pg_class a ON a.oid = id
            WHERE a.relnamespace = c.relnamespace OR )" +
                             QString(schema.isEmpty() ? "pg_table_is_visible(a.oid)" : "false") + R"()
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE )" +
                             inSchema(schema) + " AND " + scope + " ORDER BY relname");
    std::vector<TableEntry> entries = tableEntries(rows);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const CatalogRow row(rows, i);
        entries[i].isPartition = row.flag(3);
        entries[i].ancestors = variantFromJson(row.text(4).toUtf8()).toStringList();
    }
    return entries;
}

SessionZone PostgreSqlCatalog::sessionZone(const Query& query) const
{
    // Any other name may be a POSIX rule, in which UTC+3 lies west of Greenwich.
    const QString name = firstColumn(query("SELECT current_setting('TimeZone')")).value(0);
    if (name == u"UTC" || (name.contains(u'/') && QTimeZone::isTimeZoneIdAvailable(name.toUtf8())))
        return {name};
    const QString from1840To2440 =
        "SELECT generate_series(-4102444800, 14831769600, " + QString::number(zoneSpan) + ") AS n";
    return surveyZone(query, name, from1840To2440, [](const QString& seconds) {
        return "extract(timezone FROM to_timestamp(" + seconds + "))::int";
    });
}

Table PostgreSqlCatalog::table(const Query& query, const TableName& name) const
{
    const QStringList answer = firstColumn(query(postgreSqlTableQuery(find(query, name))));
    if (answer.isEmpty())
        noSuchTable(name, {});
    return PostgreSqlTableReader(m_dialect).read(variantFromJson(answer[0].toUtf8()).toMap(), name.only);
}

QString PostgreSqlCatalog::inSchema(const QString& schema) const
{
    return "relkind IN ('r', 'p', 'v', 'm', 'f') AND " +
           (schema.isEmpty()
                ? "pg_table_is_visible(c.oid)"
                : "lower(nspname::text COLLATE \"default\") = lower(" + m_dialect.textLiteral(schema) + u')');
}

QString PostgreSqlCatalog::find(const Query& query, const TableName& name) const
{
    const Batch found = query("SELECT c.oid::bigint, nspname, relname, current_database() "
                              "FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
                              "WHERE lower(relname::text COLLATE \"default\") = lower(" +
                              m_dialect.textLiteral(name.name) + ") AND " + inSchema(name.schema));
    QStringList names;
    forEachRow(found, [&](const CatalogRow& row) {
        if (!name.database.isEmpty() && name.database != row.text(3))
            throw InvalidError(Tr::tr("A PostgreSQL connection reaches one database, and this one reaches %1, not %2.")
                                   .arg(quotedValue(row.text(3)), quotedValue(name.database)));
        names << TableName{{}, name.schema.isEmpty() ? QString() : row.text(1), row.text(2)}.display();
    });
    const int index = findName(names, TableName{{}, name.schema, name.name}.display());
    if (index < 0)
        noSuchTable(name, tables(query, {}, name.schema));
    return CatalogRow(found, index).text(0);
}

} // namespace mergedesk

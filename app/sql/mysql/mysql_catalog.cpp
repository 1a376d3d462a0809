#include "sql/mysql/mysql_catalog.h"

#include "sql/catalog_reading.h"
#include "sql/types.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

constexpr auto systemDatabases = "('information_schema', 'mysql', 'performance_schema', 'sys')";

constexpr auto lacksTransactions =
    "(SELECT transactions <> 'YES' FROM information_schema.engines e WHERE e.engine = t.engine)";

} // namespace

QStringList MySqlCatalog::databases(const Query& query) const
{
    return firstColumn(query("SELECT schema_name FROM information_schema.schemata WHERE schema_name NOT IN " +
                             QString(systemDatabases) + " OR schema_name = database() ORDER BY schema_name"));
}

QStringList MySqlCatalog::schemas(const Query& /*query*/, const QString& /*database*/) const
{
    return {};
}

std::vector<TableEntry> MySqlCatalog::tables(const Query& query, const QString& database, const QString& schema) const
{
    return tableEntries(query("SELECT table_name, table_type LIKE '%VIEW', table_rows FROM information_schema.tables "
                              "WHERE table_type NOT IN ('SEQUENCE', 'TEMPORARY') AND table_schema = " +
                              databaseSql(database, schema) + " ORDER BY table_name"));
}

Table MySqlCatalog::table(const Query& query, const TableName& name) const
{
    const Batch found =
        query("SELECT table_name, table_schema, table_type LIKE '%VIEW', table_rows, " + QString(lacksTransactions) +
              ", create_options LIKE '%partitioned%' FROM information_schema.tables t WHERE table_schema = " +
              databaseSql(name.database, name.schema) + " AND lower(table_name) = lower(" +
              m_dialect.textLiteral(name.name) + u')');
    const int index = findName(firstColumn(found), name.name);
    if (index < 0)
        noSuchTable(name, tables(query, name.database, name.schema));

    const CatalogRow row(found, index);
    Table table;
    table.name = {row.text(1), {}, row.text(0)};
    table.isView = row.flag(2);
    table.estimatedRows = row.isNull(3) ? -1 : row.integer(3);
    table.transactional = table.isView ? isTransactional(query, table.name) : !row.flag(4);
    if (table.isView)
        table.unpredictable << Tr::tr("the tables behind the view");
    if (row.flag(5))
        table.unpredictable << Tr::tr("partition bounds");

    forEachRow(query("SELECT column_name, column_type, is_nullable = 'YES', collation_name, extra, column_default, "
                     "privileges FROM information_schema.columns WHERE " +
                     names(table.name) + " ORDER BY ordinal_position"),
               [&](const CatalogRow& column) { table.columns.push_back(readColumn(column)); });
    readSequences(query, table);
    readIndexes(query, table);
    readChecks(query, table);
    readForeignKeys(query, table);
    if (table.isView)
        addUnseenChildren(table, {.name = Tr::tr("other tables")});
    else if (table.transactional && !seesEveryTable(query))
        addHiddenChildren(table, "REFERENCES ON *.*");
    forEachRow(query("SELECT action_timing = 'BEFORE' AND event_manipulation <> 'DELETE', action_statement "
                     "FROM information_schema.triggers WHERE " +
                     names(table.name, "event_object_schema", "event_object_table")),
               [&](const CatalogRow& trigger) {
                   table.hasTriggers = true;
                   if (trigger.flag(0))
                       markRewritten(table, trigger.text(1), m_dialect.features().lexicon);
               });
    return table;
}

SessionZone MySqlCatalog::sessionZone(const Query& query) const
{
    if (!m_dialect.features().localTimestamps)
        return {};
    // Most servers use their machine's time zone, and report only its abbreviation.
    const QString name =
        firstColumn(query("SELECT IF(@@time_zone = 'SYSTEM', @@system_time_zone, @@time_zone)")).value(0);
    QStringList digits;
    for (int digit = 0; digit < 16; ++digit)
        digits << "SELECT " + QString::number(digit) + " AS d";
    const QString table = u'(' + digits.join(u" UNION ALL ") + ") AS ";
    const QString from1970To2038 = "SELECT 1 + (a.d * 256 + b.d * 16 + c.d) * " + QString::number(zoneSpan) +
                                   " AS n FROM " + table + "a, " + table + "b, " + table + u'c';
    return surveyZone(query, name, from1970To2038, [](const QString& seconds) {
        return "TIMESTAMPDIFF(SECOND, TIMESTAMP '1970-01-01 00:00:00' + INTERVAL (" + seconds +
               ") SECOND, FROM_UNIXTIME(" + seconds + "))";
    });
}

bool MySqlCatalog::isTransactional(const Query& query, const TableName& name) const
{
    const Batch found = query("SELECT " + QString(lacksTransactions) +
                              ", (SELECT view_definition FROM information_schema.views WHERE " + names(name) +
                              ") FROM information_schema.tables t WHERE " + names(name));
    if (found.empty())
        return true;
    const CatalogRow row(found, 0);
    static const QRegularExpression read(R"((?:from|join) \(*`([^`]+)`\.`([^`]+)`(?!\.))");
    for (const QRegularExpressionMatch& table : read.globalMatch(row.text(1))) {
        if (!isTransactional(query, {table.captured(1), {}, table.captured(2)}))
            return false;
    }
    return !row.flag(0);
}

bool MySqlCatalog::seesEveryTable(const Query& query) const
{
    if (!query("SELECT 1 FROM information_schema.user_privileges WHERE privilege_type IN ('SELECT', 'REFERENCES') "
               "AND replace(grantee, '''', '') = CAST(current_user() AS BINARY)")
             .empty())
        return true;
    // information_schema omits privileges that come from roles, so probe with a table that does not exist: only a user
    // who could read it is told so.
    const QString missing = "mergedesk_no_such_table";
    try {
        query("SELECT 1 FROM " + m_dialect.qualified({"mergedesk_no_such_database", {}, missing}));
    } catch (const Error& error) {
        if (!error.message().contains(u"mergedesk_no_such"))
            throw;
        return !error.message().contains(u'@'); // "Access denied" names the account as user@host.
    }
    return false;
}

QString MySqlCatalog::databaseSql(const QString& database, const QString& schema) const
{
    // To these servers, a database and a schema are the same thing.
    const QString name = database.isEmpty() ? schema : database;
    return name.isEmpty() ? "database()" : m_dialect.textLiteral(name);
}

QString MySqlCatalog::names(const TableName& table, const QString& databaseColumn, const QString& tableColumn) const
{
    return databaseColumn + " = " + m_dialect.textLiteral(table.database) + " AND " + tableColumn + " = " +
           m_dialect.textLiteral(table.name);
}

QString MySqlCatalog::expression(const QString& stored) const
{
    // MariaDB shows a four-byte character as a question mark. MySQL encodes all but ASCII twice, and escapes twice.
    if (m_mariaDb)
        return stored.contains(u'?') ? QString() : inSessionEscapes(stored);
    static const QRegularExpression escaped(R"(\\(.))");
    const bool ascii = std::ranges::all_of(stored, [](QChar letter) { return letter.unicode() < 0x80; });
    return ascii ? inSessionEscapes(QString(stored).replace(escaped, "\\1")) : QString();
}

QString MySqlCatalog::inSessionEscapes(const QString& stored) const
{
    if (m_dialect.features().lexicon.backslashEscapes)
        return stored;
    QString sql;
    for (const Token& token : tokenize(stored, {.backtickNames = true, .backslashEscapes = true})) {
        for (qsizetype at = 0; at < token.text.size(); ++at) {
            const bool escape = token.type == Token::String && token.text[at] == u'\\';
            const QChar letter = token.text[escape ? ++at : at];
            const qsizetype control = escape ? QStringView(u"0nrZ").indexOf(letter) : -1;
            sql += escape && letter == u'\'' ? u"''"_s : QString(control < 0 ? letter : QChar(u"\0\n\r\x1a"[control]));
        }
    }
    return sql;
}

Column MySqlCatalog::readColumn(const CatalogRow& row) const
{
    Column column;
    column.name = row.text(0);
    column.type = m_dialect.types().parseType(row.text(1));
    column.nullable = row.flag(2);
    column.collation = row.text(3);
    if (!column.collation.startsWith(u"utf8"))
        column.type.unit = ColumnType::Unit::Characters;
    column.bytesDecide =
        hasOneRepresentation(column.type) && (column.collation.isEmpty() || column.collation.endsWith(u"nopad_bin") ||
                                              column.collation.endsWith(u"0900_bin"));
    column.mayInsert = row.text(6).contains(u"insert");
    column.mayUpdate = row.text(6).contains(u"update");
    const QString extra = row.text(4);
    column.identity = extra.contains(u"auto_increment");
    column.computed = extra.contains(u" GENERATED");
    column.invisible = extra.contains(u"INVISIBLE");
    column.stamped = extra.contains(u"on update");
    if (!column.identity && !column.computed && !row.isNull(5))
        readDefault(row.text(5), m_mariaDb || extra.contains(u"DEFAULT_GENERATED"), column);
    return column;
}

void MySqlCatalog::readDefault(const QString& stored, bool isExpression, Column& column) const
{
    const bool isBits =
        column.type.sql.startsWith(u"bit") || (column.type.kind == Kind::Binary && stored.startsWith(u"0x"));
    if (stored.contains(u'?')) {
        column.volatileDefault = true; // A question mark may stand for a character that the catalog cannot show.
    } else if (isBits && !isExpression) {
        column.defaultSql = column.type.kind == Kind::Binary ? "X" + m_dialect.textLiteral(stored.mid(2)) : stored;
    } else if (!isExpression) {
        column.defaultSql = m_dialect.types().literal(stored, column.type.isNumber() ? column.type : ColumnType());
    } else if (stored.startsWith(u'\'') && stored.endsWith(u'\'')) {
        column.defaultSql = inSessionEscapes(stored);
    } else if (stored != u"NULL") {
        const QString sql = expression(stored);
        // A default that reads other columns cannot be evaluated outside its own row.
        const auto isName = [](const Token& token) { return token.type == Token::QuotedName; };
        if (!sql.isEmpty() &&
            (sql.startsWith(u"nextval(") || std::ranges::none_of(tokenize(sql, m_dialect.features().lexicon), isName)))
            column.defaultSql = u'(' + sql + u')';
        column.volatileDefault = column.defaultSql.isEmpty() || sql.contains(u'(') || sql.startsWith(u"CURRENT_");
    }
}

void MySqlCatalog::readSequences(const Query& query, Table& table) const
{
    for (Column& column : table.columns) {
        // (nextval(`database`.`sequence`))
        const std::vector<Token> tokens = tokenize(column.defaultSql, m_dialect.features().lexicon);
        if (tokens.size() != 8 || !tokens[1].is(u"nextval") || !column.type.isNumber())
            continue;
        const TableName sequence{tokens[3].name, {}, tokens[5].name};
        column.sequence = m_dialect.qualified(sequence);
        column.mayMoveSequence = !query("SELECT 1 FROM information_schema.columns WHERE " + names(sequence) +
                                        " AND privileges LIKE '%select%insert%'")
                                      .empty();
    }
}

void MySqlCatalog::readIndexes(const Query& query, Table& table) const
{
    // A system-versioned table's keys end in this column, which is the same in every current row.
    const QString withoutRowEnd =
        m_mariaDb ? " AND column_name NOT IN (SELECT column_name FROM information_schema.columns WHERE " +
                        names(table.name) + " AND generation_expression = 'ROW END')"
                  : QString();
    const Batch rows = query("SELECT index_name, non_unique, seq_in_index, column_name, sub_part, " +
                             QString(m_mariaDb ? "NULL" : "expression") + " FROM information_schema.statistics WHERE " +
                             names(table.name) + withoutRowEnd +
                             " AND index_type NOT IN ('FULLTEXT', 'SPATIAL', 'VECTOR') "
                             "ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index");
    forEachRow(rows, [&](const CatalogRow& row) {
        if (row.integer(2) == 1)
            table.indexes.push_back({.name = row.text(0), .unique = !row.flag(1), .checkedPerRow = true});
        Index& index = table.indexes.back();
        const QString column = m_dialect.quote(row.text(3));
        if (row.isNull(3)) {
            const QString sql = expression(row.text(5));
            index.unique = index.unique && !sql.isEmpty();
            index.parts << u'(' + sql + u')';
            index.columns << columnsNamedIn(sql, table, m_dialect.features().lexicon);
        } else {
            index.parts << (row.isNull(4) ? column : "left(" + column + ", " + row.text(4) + u')');
            index.columns << row.text(3);
        }
    });
    for (Index& index : table.indexes) {
        index.columns.removeDuplicates();
        if (index.name == u"PRIMARY")
            table.primaryKey = index.columns;
        if (std::ranges::all_of(index.parts, [](const QString& part) { return part.startsWith(u'`'); }))
            index.parts.clear();
    }
}

void MySqlCatalog::readChecks(const Query& query, Table& table) const
{
    const QString which = m_mariaDb ? " WHERE " + names(table.name, "constraint_schema")
                                    : " JOIN information_schema.table_constraints USING (constraint_schema, "
                                      "constraint_name) WHERE constraint_type = 'CHECK' AND enforced = 'YES' AND " +
                                          names(table.name);
    bool unreadable = false;
    forEachRow(
        query("SELECT constraint_name, check_clause FROM information_schema.check_constraints" + which +
              " ORDER BY constraint_name"),
        [&](const CatalogRow& row) {
            const QString sql = expression(row.text(1));
            unreadable = unreadable || sql.isEmpty();
            if (!sql.isEmpty())
                table.checks.push_back({row.text(0), sql, columnsNamedIn(sql, table, m_dialect.features().lexicon)});
        });
    if (unreadable)
        table.unpredictable << Tr::tr("checks that the catalog does not show exactly");
}

void MySqlCatalog::readForeignKeys(const Query& query, Table& table) const
{
    const Batch rows =
        query("SELECT constraint_name, table_schema, table_name, referenced_table_schema, referenced_table_name, "
              "ordinal_position, column_name, referenced_column_name FROM information_schema.key_column_usage "
              "WHERE table_schema NOT IN " +
              QString(systemDatabases) + " AND referenced_table_name IS NOT NULL AND (" + names(table.name) + " OR " +
              names(table.name, "referenced_table_schema", "referenced_table_name") +
              ") ORDER BY table_schema, CAST(table_name AS BINARY), constraint_name, ordinal_position");
    std::vector<ForeignKey> keys;
    forEachRow(rows, [&](const CatalogRow& row) {
        if (row.integer(5) == 1)
            keys.push_back({row.text(0), {row.text(1), {}, row.text(2)}, {}, {row.text(3), {}, row.text(4)}, {}});
        keys.back().columns << row.text(6);
        keys.back().parentColumns << row.text(7);
    });
    for (ForeignKey& key : keys) {
        readRules(query, key);
        const bool isChild = key.child == table.name;
        const QStringList readable =
            firstColumn(query("SELECT column_name FROM information_schema.columns WHERE " +
                              names(isChild ? key.parent : key.child) + " AND privileges LIKE '%select%'"));
        key.readable = std::ranges::all_of(isChild ? key.parentColumns : key.columns, [&](const QString& column) {
            return readable.contains(column, Qt::CaseInsensitive);
        });
        addForeignKey(table, key);
    }
}

void MySqlCatalog::readRules(const Query& query, ForeignKey& key) const
{
    // Asked for one table at a time: MariaDB would open every table on the server to serve a join.
    const Batch rules =
        query("SELECT delete_rule, update_rule FROM information_schema.referential_constraints WHERE " +
              names(key.child, "constraint_schema") + " AND constraint_name = " + m_dialect.textLiteral(key.name));
    // MariaDB hides the rules from a user who can only read the child, so the worst is assumed.
    key.deleteActs = rules.empty() || ruleActs(CatalogRow(rules, 0).text(0));
    key.deleteClears = !rules.empty() && CatalogRow(rules, 0).text(0).startsWith(u"SET");
    key.updateActs = rules.empty() || ruleActs(CatalogRow(rules, 0).text(1));
}

} // namespace mergedesk

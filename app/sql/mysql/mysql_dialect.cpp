#include "sql/mysql/mysql_dialect.h"

#include "sql/layout.h"
#include "sql/select.h"

#include <QCryptographicHash>

#include <algorithm>

namespace mergedesk {
namespace {

constexpr std::int64_t longestInline = 1000;

/// The server allows a row 65,535 bytes, and InnoDB about 8,000 for its short columns. Working tables may hold each of
/// the target's columns twice.
bool overflowsRow(const TempTable& table)
{
    constexpr std::int64_t otherColumn = 24;
    std::int64_t inRow = 0;
    std::int64_t inPage = 0;
    for (const Column& column : table.columns) {
        const ColumnType& type = column.type;
        const bool sized = (type.sql.startsWith(u"var") || type.padded) && type.length <= longestInline;
        const std::int64_t bytes = sized ? 4 * type.length + 2 : otherColumn;
        inRow += bytes;
        inPage += bytes <= 1024 && (type.length < 64 || !column.collation.startsWith(u"utf8mb4")) ? bytes : otherColumn;
    }
    return inRow > 60000 || inPage > 7500;
}

QString joinedOn(const Write& write)
{
    return layout::newLine(1) + "ON " + layout::allOf(write.match, 1);
}

} // namespace

MySqlDialect::MySqlDialect(bool mariaDb, MySqlSession session) : m_mariaDb(mariaDb), m_session(std::move(session))
{
    m_features.lexicon.backtickNames = true;
    m_features.lexicon.doubleQuotedStrings = !m_session.has(u"ANSI_QUOTES");
    m_features.lexicon.backslashEscapes = !m_session.has(u"NO_BACKSLASH_ESCAPES");
    m_features.lexicon.hashComments = true;
    m_features.longestName = 64;
    m_features.rereadsTempTables = mariaDb;
    m_features.parsedJsonType = mariaDb ? "" : "json";
    m_features.manyGroupsHint = "SQL_BIG_RESULT "; // Sorts them. Its hash of a collated text collides a lot.
    m_features.storingSuffix = mariaDb ? " LIMIT 18446744073709551615" : "";
    m_features.rescansWindows = mariaDb;
    m_features.ddlCommits = true;
    m_features.identity = "AUTO_INCREMENT";
    m_features.mayKeepWrites = true;
    m_features.qualifiesSetColumns = true;
    m_features.checksKeysPerRow = true;
    m_features.hasSessionZone = true;
    m_features.localTimestamps = !m_session.inUtc;
}

Cause MySqlDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    const auto among = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, nativeCode) > 0; };
    // A row changed since it was read, a lock timeout, a deadlock.
    if (among({1020, 1205, 1213}))
        return Cause::Transient;
    // The client library has codes of its own for a failure of TLS, and of a read or write on its socket.
    if (among({1053, 1927, 2002, 2003, 2005, 2006, 2013, 2026, 2055, 4031, 5013, 5014}) || sqlState.startsWith(u"08"))
        return Cause::Disconnected;
    // Missing privileges, whose state is that of a syntax error.
    if (among({1044, 1142, 1143, 1227, 1370}))
        return Cause::Other;
    // No database, an ambiguous name, too many columns, an operand's width, collations that do not mix.
    if (among({1046, 1052, 1117, 1241, 1267, 1270, 1271}))
        return Cause::Statement;
    // Bad values that have only a general state: a subquery's second row, a cut, no default, a wrong character, a
    // view's check, no partition, SIGNAL, CHECK.
    if (among({1242, 1265, 1300, 1364, 1366, 1369, 1411, 1423, 1526, 1643, 1644, 1977, 3819, 3854, 3988}) ||
        sqlState.startsWith(u"22") || sqlState.startsWith(u"23") || sqlState.startsWith(u"45"))
        return Cause::Row;
    return sqlState.startsWith(u"42") ? Cause::Statement : Cause::Other;
}

QString MySqlDialect::quote(const QString& name) const
{
    return u'`' + QString(name).replace(u'`', "``") + u'`';
}

QString MySqlDialect::textLiteral(const QString& text) const
{
    if (!m_features.lexicon.backslashEscapes)
        return Dialect::textLiteral(text);
    // The servers' own clients drop these from a script.
    return Dialect::textLiteral(text).replace(QChar(), "\\0").replace(u'\r', "\\r");
}

QString MySqlDialect::firstRows(const QString& select, int count) const
{
    // As a derived table it could not have two columns of one name, and MariaDB would drop its ORDER BY.
    return u'(' + soleSelect(select, m_features.lexicon) + ") LIMIT " + QString::number(count);
}

QString MySqlDialect::rowNumber() const
{
    return layout::cast(Dialect::rowNumber(), "SIGNED");
}

QString MySqlDialect::lockingSuffix() const
{
    return "\nFOR UPDATE";
}

QString MySqlDialect::tempName(const QString& name, const QString& /*shape*/) const
{
    return quote(name);
}

QStringList MySqlDialect::createTemp(const TempTable& table) const
{
    // Every index is made now, since ALTER TABLE would commit. Only InnoDB undoes a failed batch. Beside a column of
    // another collation, a binary one wins instead of being an error.
    QStringList parts = tempColumns(table);
    if (!table.rowColumn.isEmpty())
        parts << (table.rowsAreUnique ? "PRIMARY KEY (" : "KEY (") + quote(table.rowColumn) + u')';
    if (m_session.requiresPrimaryKey && (table.rowColumn.isEmpty() || !table.rowsAreUnique))
        parts << "`mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY";
    if (const QString index = joinIndex(table); table.probed && !index.isEmpty())
        parts << "KEY (" + index + u')';
    return {"CREATE TEMPORARY TABLE " + table.name + " (" + layout::lines(parts, 1) +
            "\n) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin"};
}

QString MySqlDialect::tempColumn(const TempTable& table, const Column& column) const
{
    Column staged = column;
    // A row holds 65,535 bytes, which the target may have used up, and LOAD DATA cannot spell bits.
    const auto mustMoveOut = [&] {
        return column.type.length > longestInline ||
               (column.type.length > 8 && !table.joinColumns.contains(column.name) && overflowsRow(table));
    };
    if (column.type.sql.startsWith(u"bit"))
        staged.type.sql = "bigint unsigned";
    else if (column.type.sql.startsWith(u"year")) // It would read the text 0 as 2000.
        staged.type.sql = "smallint";
    else if (m_session.has(u"ORACLE") && (column.type.kind == Kind::Date || column.type.sql == u"blob"))
        staged.type.sql = column.type.kind == Kind::Date ? "mariadb_schema.date" : "mediumblob";
    else if (typeName(column.type).startsWith(u"var") && mustMoveOut())
        staged.type.sql = column.type.kind == Kind::Binary ? "mediumblob" : "mediumtext";
    const bool isKey = table.rowsAreUnique && column.name == table.rowColumn;
    return Dialect::tempColumn(table, staged) + (isKey ? " NOT NULL" : " NULL");
}

QString MySqlDialect::joinIndex(const TempTable& table) const
{
    // An index has at most 16 parts and 3,072 bytes, and a character takes up to four.
    const QStringList names = table.joinColumns.mid(0, 16);
    const qsizetype prefix = 700 / std::max<qsizetype>(names.size(), 3);
    QStringList parts;
    for (const Column& column : table.columns) {
        const ColumnType& type = column.type;
        const QString sql = typeName(type);
        const bool large = sql.endsWith(u"text") || sql.endsWith(u"blob") || type.length > prefix;
        const bool indexable = type.kind != Kind::Json && (type.kind != Kind::Binary || large || type.length >= 0);
        if (names.contains(column.name) && indexable)
            parts << quote(column.name) + (large ? u'(' + QString::number(prefix) + u')' : QString());
    }
    return parts.join(u", ");
}

QStringList MySqlDialect::afterFilling(const TempTable& /*table*/) const
{
    return {}; // ANALYZE would commit, and InnoDB keeps count as it goes.
}

QStringList MySqlDialect::dropTemp(const TempTable& table) const
{
    return {"DROP TEMPORARY TABLE IF EXISTS " + table.name};
}

QStringList MySqlDialect::lock(const Table& table) const
{
    // LOCK TABLES would commit, and block readers. Locking reads hold off writers; this keeps two runs from
    // deadlocking in them.
    QString name = table.name.display();
    if (name.toUtf8().size() > 54)
        name = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha1).toHex();
    return {lockQuery.toString() + textLiteral("mergedesk " + name) + ", @@innodb_lock_wait_timeout)"};
}

QStringList MySqlDialect::lockNote(const Table& /*table*/, bool batched) const
{
    return {batched ? "Locks: the rows that each batch reads and the gaps between them, until that batch commits."
                    : "Locks: the rows that are compared and the gaps between them, until the commit.",
            "That can be the whole table. Writers and other runs wait; plain readers do not."};
}

bool MySqlDialect::readsAssignedColumn(const Write& write) const
{
    QStringList assigned;
    for (const Assignment& assignment : write.set) {
        const std::vector<Token> tokens = tokenize(assignment.value, m_features.lexicon);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (assigned.contains(tokens[i].name, Qt::CaseInsensitive) && !(i >= 2 && tokens[i - 2].is(u"source")))
                return true;
        }
        assigned << assignment.column;
    }
    return false;
}

QString MySqlDialect::update(const Write& write) const
{
    const QString target = aliased(writeTarget(write), "target");
    const QString source = aliased(write.source, "source");
    // In the join's first table, an assignment sees the ones before it.
    const bool reads = readsAssignedColumn(write);
    const QString mode =
        m_mariaDb && reads ? "SET STATEMENT sql_mode = CONCAT(@@sql_mode, ',SIMULTANEOUS_ASSIGNMENT') FOR\n" : "";
    const QString tables = !m_mariaDb && reads ? source + "\nSTRAIGHT_JOIN " + target
                                               : target + (write.fromTarget ? "\nSTRAIGHT_JOIN " : "\nJOIN ") + source;
    return mode + "UPDATE " + tables + joinedOn(write) + "\nSET" + layout::lines(assignments(write, "target."), 1) +
           layout::where(write.updateWhen);
}

QString MySqlDialect::insert(const Write& write) const
{
    // In an INSERT … SELECT, MariaDB misses a required column before the trigger that fills it has run.
    Write complete = write;
    for (const Column& column : write.table->columns) {
        const bool filled = column.nullable || column.identity || column.computed || column.volatileDefault ||
                            !column.defaultSql.isEmpty() ||
                            std::ranges::count(write.values, column.name, &Assignment::column) > 0;
        if (m_mariaDb && column.rewritten && !filled)
            complete.values.push_back({column.name, "NULL"});
    }
    return Dialect::insert(complete);
}

QString MySqlDialect::remove(const Write& write) const
{
    return "DELETE target\nFROM " + aliased(writeTarget(write), "target") + "\nJOIN " +
           aliased(write.source, "source") + joinedOn(write) + layout::where(write.updateWhen);
}

QStringList MySqlDialect::advanceIdentity(const Table& table, const Column& column) const
{
    if (column.sequence.isEmpty()) // AUTO_INCREMENT moves by itself.
        return {};
    // SETVAL takes only a literal, and never moves back. With a step of 0 the server's own step and offset apply.
    const auto extreme = [&](const QString& function) {
        return "(SELECT " + function + u'(' + quote(column.name) + ") FROM " + qualified(table.name) + u')';
    };
    const QString used = "LEAST(GREATEST(IF(increment < 0, " + extreme("MIN") + ", " + extreme("MAX") +
                         "), minimum_value), maximum_value)";
    const QString step = "IF(increment = 0, 1, increment)";
    return {"SET @mergedesk_used = (\n    SELECT next_not_cached_value + FLOOR((CAST(" + used +
                " AS DECIMAL(30))\n        - next_not_cached_value) * 1.00000000000000000000 / " + step + ") * " +
                step + "\n    FROM " + column.sequence + u')',
            "EXECUTE IMMEDIATE IF(@mergedesk_used IS NULL, 'DO 0', CONCAT(" +
                textLiteral("DO SETVAL(" + column.sequence + ", ") + ", @mergedesk_used, ')'))"};
}

} // namespace mergedesk

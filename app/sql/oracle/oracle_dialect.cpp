#include "sql/oracle/oracle_dialect.h"

#include "sql/layout.h"
#include "sql/select.h"

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

/// The job's hints, written with or without their comment marks, as they follow a statement's verb.
QString optimiserHints(const Write& write)
{
    const QString hints = QString(write.hints).remove("/*+").replace("*/", " ").trimmed();
    return hints.isEmpty() ? QString() : "/*+ " + hints + " */ ";
}

} // namespace

OracleDialect::OracleDialect(double lockTimeoutSeconds)
    : m_lockSeconds(int(std::ceil(std::clamp(lockTimeoutSeconds, 0.0, 100'000.0))))
{
    m_features.lexicon.delimitedStrings = true;
    m_features.longestName = 128;
    m_features.merge = true;
    m_features.ddlCommits = true;
    m_features.tempTablesCommit = true;
    m_features.hasSessionZone = true;
}

Cause OracleDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    const auto among = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, nativeCode) > 0; };
    const auto between = [&](int first, int last) { return nativeCode >= first && nativeCode <= last; };
    if (among({54, 60, 1466, 4021, 8177, 30006}))
        return Cause::Transient;
    if (sqlState.startsWith(u"08") || among({28, 1012, 1089, 1092, 2396, 3113, 3114, 3135}) || between(12150, 12699) ||
        among({25402, 25405, 25408}))
        return Cause::Disconnected;
    if (between(900, 999) || among({1733, 1747, 1779, 1790, 1870, 1898, 1899, 2287, 6550, 12704, 32795, 38104, 54013}))
        return Cause::Statement;
    // Constraints, conversions, dates, partition bounds, row policies, and what triggers raise.
    if (among({1, 1400, 1402, 1403, 1407, 1426, 1427, 1428, 1438, 1461, 1476, 1722, 2290, 2291, 2292, 6502}) ||
        among({12899, 14400, 14402, 28115, 30926, 31011, 40441}) || between(1830, 1883) || between(20000, 20999))
        return Cause::Row;
    return Cause::Other;
}

QString OracleDialect::aliased(const QString& from, const QString& alias) const
{
    return from + u' ' + alias;
}

QString OracleDialect::textLiteral(const QString& text) const
{
    constexpr qsizetype longestBytes = 4000;
    if (text.toUtf8().size() <= longestBytes)
        return Dialect::textLiteral(text);
    QStringList pieces;
    for (qsizetype start = 0, size = 0; start < text.size(); start += size) {
        size = std::min(longestBytes / 4, text.size() - start);
        size += int(text[start + size - 1].isHighSurrogate());
        pieces << layout::call("TO_CLOB", {Dialect::textLiteral(text.mid(start, size))});
    }
    return u'(' + pieces.join(u" || ") + u')';
}

QString OracleDialect::firstRows(const QString& select, int count) const
{
    return "SELECT * FROM " + aliased(nested(select).table, "first_rows") +
           " WHERE ROWNUM <= " + QString::number(count);
}

QString OracleDialect::rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const
{
    QStringList names;
    for (qsizetype i = 0; i < columns.size(); ++i)
        names << rows.front()[i] + " AS " + columns[i];
    QStringList selects;
    for (const QStringList& row : rows)
        selects << "SELECT " + (selects.isEmpty() ? names : row).join(u", ") + " FROM dual";
    return u'(' + selects.join(layout::newLine(1) + "UNION ALL ") + u')';
}

QString OracleDialect::rowNumber() const
{
    return "ROWNUM";
}

QString OracleDialect::tempName(const QString& name, const QString& shape) const
{
    return (name + u'_' + shape).toUpper();
}

QString OracleDialect::tolerating(const QString& ddl, const QString& codes)
{
    return "BEGIN\n    EXECUTE IMMEDIATE '" + QString(ddl).replace(u'\'', "''") +
           "';\nEXCEPTION WHEN OTHERS THEN\n    IF SQLCODE NOT IN (" + codes + ") THEN RAISE; END IF;\nEND;";
}

QStringList OracleDialect::createTemp(const TempTable& table) const
{
    // Sessions share the definition and keep their rows apart, so another run may have made it (955) or be using it.
    const QString create = "CREATE GLOBAL TEMPORARY TABLE " + table.name + " (" + layout::lines(tempColumns(table), 2) +
                           "\n    ) ON COMMIT PRESERVE ROWS";
    QStringList statements{tolerating(create, "-955")};
    if (!table.rowColumn.isEmpty())
        statements << tolerating("CREATE INDEX " + table.name + "_I ON " + table.name + " (" + quote(table.rowColumn) +
                                     u')',
                                 "-54, -955, -1408, -14452");
    // Having held a row, it is bound to this session, and no other can drop it.
    return statements << "INSERT INTO " + table.name + " (" + quote(table.columns.front().name) + ") VALUES (NULL)"
                      << "DELETE FROM " + table.name;
}

QStringList OracleDialect::dropTemp(const TempTable& table) const
{
    // The last session to use it drops it.
    return {"TRUNCATE TABLE " + table.name, tolerating("DROP TABLE " + table.name, "-54, -942, -14452")};
}

QStringList OracleDialect::startSession(double /*lockTimeoutSeconds*/) const
{
    return {"ALTER SESSION SET TIME_ZONE = DBTIMEZONE", // The client's library would bring its machine's zone.
            "ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,'",
            "ALTER SESSION SET NLS_CALENDAR = 'GREGORIAN'",
            "ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS'",
            "ALTER SESSION SET NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'",
            "ALTER SESSION SET NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FFTZH:TZM'",
            "ALTER SESSION SET NLS_COMP = 'BINARY'",
            "ALTER SESSION SET NLS_NCHAR_CONV_EXCP = 'TRUE'"};
}

QStringList OracleDialect::begin(Access access) const
{
    if (access == Access::Read)
        return {"SET TRANSACTION READ ONLY"};
    return {"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"};
}

QStringList OracleDialect::lock(const Table& table) const
{
    return {"LOCK TABLE " + qualified(table.name) + " IN SHARE ROW EXCLUSIVE MODE WAIT " +
            QString::number(m_lockSeconds)};
}

QString OracleDialect::merge(const Write& write) const
{
    using namespace layout;
    const QString target = aliased(writeTarget(write), "target");
    QString source = aliased(write.source, "source");
    QString match = allOf(write.match, 1);
    // A column that ON reads cannot be updated, so such rows are paired beforehand.
    if (std::ranges::any_of(write.set,
                            [&](const auto& each) { return match.contains("target." + quote(each.column)); })) {
        const QString address = quote("mergedesk_address");
        source = aliased("(SELECT source.*, target.ROWID AS " + address + newLine(1) + "FROM " + source + newLine(1) +
                             "LEFT JOIN " + target + " ON " + allOf(write.match, 2) + u')',
                         "source");
        match = "target.ROWID = source." + address;
    }
    QString sql =
        "MERGE " + optimiserHints(write) + "INTO " + target + "\nUSING " + source + newLine(1) + "ON (" + match + u')';
    if (!write.set.empty())
        sql += "\nWHEN MATCHED THEN" + newLine(1) + "UPDATE SET" + lines(assignments(write), 2) +
               where(write.updateWhen, 1);
    QStringList values;
    for (const Assignment& assignment : write.values)
        values << assignment.value;
    if (!values.isEmpty())
        sql += "\nWHEN NOT MATCHED THEN" + newLine(1) + "INSERT " + bracketed(insertColumns(write), 1) + newLine(1) +
               "VALUES " + bracketed(values, 1) + where(write.insertWhen, 1);
    return sql;
}

QString OracleDialect::update(const Write& write) const
{
    // UPDATE cannot join a second table before Oracle 23.
    Write matched = write;
    matched.values.clear();
    return merge(matched);
}

QString OracleDialect::insert(const Write& write) const
{
    // A sequence cannot be drawn from beside ORDER BY.
    Write unordered = write;
    if (std::ranges::any_of(
            write.values, [](const Assignment& each) { return each.value.contains(u"NEXTVAL", Qt::CaseInsensitive); }))
        unordered.order.clear();
    return "INSERT " + optimiserHints(write) + "INTO " + writeTarget(write) + insertRows(unordered);
}

QString OracleDialect::remove(const Write& write) const
{
    return "DELETE " + optimiserHints(write) + "FROM " + aliased(writeTarget(write), "target") + "\nWHERE EXISTS (" +
           layout::newLine(1) + "SELECT 1 FROM " + aliased(write.source, "source") +
           layout::where(write.match + write.updateWhen, 1) + "\n)";
}

QStringList OracleDialect::advanceIdentity(const Table& table, const Column& column) const
{
    if (column.sequence.isEmpty())
        return {};
    // Restarting it is DDL, which would commit, so its numbers are used up instead.
    return {QString(R"(DECLARE
    highest NUMBER;
    drawn NUMBER;
BEGIN
    SELECT MAX(%1) INTO highest FROM %2;
    drawn := %3.NEXTVAL;
    IF highest - drawn > 10000000 THEN
        RAISE_APPLICATION_ERROR(-20999, 'The identity is too far behind. Restart it with ALTER TABLE, at ' || highest);
    END IF;
    WHILE drawn < highest LOOP
        drawn := %3.NEXTVAL;
    END LOOP;
END;)")
                .arg(quote(column.name), qualified(table.name), column.sequence)};
}

} // namespace mergedesk

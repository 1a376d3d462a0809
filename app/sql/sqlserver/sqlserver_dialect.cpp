#include "sql/sqlserver/sqlserver_dialect.h"

#include "sql/layout.h"
#include "sql/select.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

/// A query's outermost clauses.
struct QueryParts {
    QString with;
    /// Up to where TOP would stand.
    QString head;
    QString body;
    QString order;
    QString option;
    bool limited = false;
    bool combined = false;
};

QueryParts partsOfQuery(const QString& select, const Lexicon& lexicon)
{
    QueryParts parts;
    QString* part = &parts.with;
    int depth = 0;
    bool named = false;
    for (const Token& token : tokenize(soleSelect(select, lexicon), lexicon)) {
        const auto is = [&](QStringView word) { return depth == 0 && token.is(word); };
        named = named || (part == &parts.with && is(u"WITH"));
        if (part == &parts.with && is(u"SELECT"))
            part = &parts.head;
        else if ((part == &parts.with && !named && is(u"(")) ||
                 (part == &parts.head && !token.isBlank() && !is(u"DISTINCT") && !is(u"ALL")))
            part = &parts.body;
        if (is(u"ORDER") || is(u"OPTION"))
            part = is(u"ORDER") ? &parts.order : &parts.option;
        parts.combined = parts.combined || is(u"UNION") || is(u"EXCEPT") || is(u"INTERSECT");
        // In a union, TOP belongs to one side and the order to the whole.
        parts.limited = (!parts.combined && (parts.limited || is(u"TOP"))) ||
                        (part != &parts.body && (parts.limited || (part == &parts.order && is(u"OFFSET"))));
        depth += int(token.is(u"(")) - int(token.is(u")"));
        *part += token.text;
    }
    return parts;
}

/// The job's hints, written with or without their WITH (…).
QStringList tableHints(const QString& hints)
{
    static const QRegularExpression whole(R"(\A(?:WITH\s*)?\((.*)\)\z)",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::DotMatchesEverythingOption);
    return hints.isEmpty() ? QStringList() : QStringList(QString(hints).replace(whole, "\\1"));
}

QString withHints(const QStringList& hints)
{
    return hints.isEmpty() ? QString() : " WITH (" + hints.join(u", ") + u')';
}

} // namespace

SqlServerDialect::SqlServerDialect()
{
    m_features.lexicon.bracketNames = true;
    m_features.lexicon.nestedComments = true;
    m_features.lexicon.unseparatedStatements = true;
    m_features.longestName = 128;
    m_features.merge = true;
    m_features.identity = "IDENTITY";
}

Cause SqlServerDialect::causeOf(const QString& sqlState, int nativeCode) const
{
    // Drivers give most errors the state 42000, so the server's own number decides.
    const auto among = [&](std::initializer_list<int> codes) { return std::ranges::count(codes, nativeCode) > 0; };
    const auto between = [&](int first, int last) { return nativeCode >= first && nativeCode <= last; };
    if (among({1205, 1222, 3960, 10928, 10929, 40501, 41302, 41305, 41325}) || between(49918, 49920))
        return Cause::Transient;
    if (sqlState.startsWith(u"08") || among({596, 6005, 40197, 40613}))
        return Cause::Disconnected;
    // Conversions, constraints, a trigger's refusal, spatial and XML values, and row policies.
    if (among({210, 220, 232, 235, 237, 241, 242, 244, 245, 248, 295, 296, 298, 511, 512, 513, 515, 517, 535, 537}) ||
        among({547, 550, 1946, 2601, 2627, 2628, 3609, 3616, 3623, 6522, 8114, 8115, 8134, 8152, 8169, 8672}) ||
        among({13609, 33504}) || between(6900, 6999) || between(9400, 9499))
        return Cause::Row;
    // A missing permission, a file's size, and Babelfish's one number for every error that it does not map.
    if (among({1088, 5146, 33557097}))
        return Cause::Other;
    // FreeTDS gives some of these the states of bad values and broken constraints.
    if (between(100, 214) || between(1000, 1099) || between(4100, 4199) || between(8101, 8156) ||
        between(10700, 10799) || between(11700, 11799) ||
        among({243, 249, 256, 257, 264, 271, 273, 305, 306, 319, 321, 402, 409, 446, 451, 457, 468, 518, 529, 544}) ||
        among({1505, 1508, 2715, 2812, 3725, 3726, 4415, 4712, 5316}))
        return Cause::Statement;
    constexpr int firstUserError = 50000;
    const bool ofRow = sqlState.startsWith(u"22") || sqlState.startsWith(u"23") || nativeCode >= firstUserError;
    return ofRow ? Cause::Row : Cause::Other;
}

QString SqlServerDialect::quote(const QString& name) const
{
    return u'[' + QString(name).replace(u']', "]]") + u']';
}

QString SqlServerDialect::qualified(const TableName& table) const
{
    if (!table.database.isEmpty() && table.schema.isEmpty())
        return quote(table.database) + ".." + quote(table.name);
    return Dialect::qualified(table);
}

QString SqlServerDialect::textLiteral(const QString& text) const
{
    // The server drops a backslash before a line break, and the break with it, so it is given a pair to drop.
    static const QRegularExpression continuation(R"((\\)(\r?\n))");
    return u'N' + Dialect::textLiteral(text).replace(continuation, R"(\1\1\2\2)");
}

QString SqlServerDialect::characterAt(const QString& sql, int position) const
{
    return layout::call("SUBSTRING", {sql, QString::number(position), "1"});
}

QString SqlServerDialect::firstRows(const QString& select, int count) const
{
    const QString top = "TOP (" + QString::number(count) + ") ";
    const QueryParts parts = partsOfQuery(select, m_features.lexicon);
    // In place, its columns need no names.
    if (!parts.head.isEmpty() && !parts.limited && !parts.combined)
        return parts.with + parts.head + (parts.head.back().isSpace() ? "" : " ") + top + parts.body + parts.order +
               parts.option;
    const NestedQuery query = nested(select);
    return query.with + "SELECT " + top + "* FROM " + aliased(query.table, "first_rows");
}

NestedQuery SqlServerDialect::nested(const QString& select) const
{
    // Brackets can hold neither WITH, nor OPTION, nor an order that picks no rows.
    const QueryParts parts = partsOfQuery(select, m_features.lexicon);
    return {parts.with, u'(' + parts.head + parts.body + (parts.limited ? parts.order : QString()) + u')'};
}

QString SqlServerDialect::rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const
{
    return layout::valuesTable(columns, rows);
}

QString SqlServerDialect::rowNumber() const
{
    return "ROW_NUMBER() OVER (ORDER BY (SELECT NULL))";
}

QString SqlServerDialect::targetRead(const Table& table, bool locking) const
{
    // UPDLOCK would grow into a lock that keeps readers out.
    return Dialect::targetRead(table, locking) + (locking && table.lockable ? " WITH (HOLDLOCK)" : "");
}

QString SqlServerDialect::tempName(const QString& name, const QString& /*shape*/) const
{
    return u'#' + name;
}

QStringList SqlServerDialect::createTemp(const TempTable& table) const
{
    QStringList statements{"CREATE TABLE " + table.name + " (" + layout::lines(tempColumns(table), 1) + "\n)"};
    if (!table.rowColumn.isEmpty())
        statements << "CREATE CLUSTERED INDEX by_row ON " + table.name + " (" + quote(table.rowColumn) + u')';
    return statements;
}

QStringList SqlServerDialect::dropTemp(const TempTable& table) const
{
    return {"IF OBJECT_ID(" + textLiteral("tempdb.." + table.name) + ") IS NOT NULL DROP TABLE " + table.name};
}

QStringList SqlServerDialect::startSession(double lockTimeoutSeconds) const
{
    // FreeTDS would leave a TEXTSIZE that cuts long values.
    return {"SET ANSI_NULLS, ANSI_PADDING, ANSI_WARNINGS, ARITHABORT, CONCAT_NULL_YIELDS_NULL, QUOTED_IDENTIFIER ON;\n"
            "SET IMPLICIT_TRANSACTIONS, NOCOUNT, NUMERIC_ROUNDABORT, XACT_ABORT OFF;\n"
            "SET TEXTSIZE 2147483647;\n"
            "SET LOCK_TIMEOUT " +
            QString::number(std::llround(std::clamp(lockTimeoutSeconds * 1000, 0.0, 2e9)))};
}

QStringList SqlServerDialect::begin(Access access) const
{
    QStringList statements{"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"};
    // A snapshot fails in a database that does not allow it, and a job may name any that its user can reach.
    if (access == Access::Read)
        statements << "IF NOT EXISTS (SELECT 1 FROM sys.databases WHERE snapshot_isolation_state <> 1\n"
                      "    AND (name = DB_NAME() OR database_id > 4 AND HAS_DBACCESS(name) = 1))\n"
                      "    SET TRANSACTION ISOLATION LEVEL SNAPSHOT";
    return statements << "BEGIN TRANSACTION";
}

QStringList SqlServerDialect::lock(const Table& table) const
{
    // A shared lock keeps writers out and lets readers in. Two runs that both held it would deadlock, so they queue.
    QStringList statements = takeTurn(table);
    if (table.lockable)
        statements << "SELECT TOP (1) 1 AS locked FROM " + qualified(table.name) + " WITH (TABLOCK, HOLDLOCK)";
    return statements;
}

QStringList SqlServerDialect::takeTurn(const Table& table) const
{
    constexpr qsizetype longestResource = 255;
    const QString resource = textLiteral(("MergeDesk " + table.name.display()).left(longestResource));
    return {"EXEC sys.sp_getapplock " + resource + ", 'Exclusive'",
            "IF APPLOCK_MODE('public', " + resource + ", 'Transaction') <> 'Exclusive'" + layout::newLine(1) +
                "RAISERROR('Lock request time out period exceeded.', 16, 1)"};
}

QStringList SqlServerDialect::savepoint(const QString& name, bool /*readOnly*/) const
{
    return {"SAVE TRANSACTION " + name};
}

QStringList SqlServerDialect::rollbackToSavepoint(const QString& name) const
{
    return {"ROLLBACK TRANSACTION " + name};
}

QString SqlServerDialect::merge(const Write& write) const
{
    // Without HOLDLOCK, two sessions can both find a key missing and both insert it.
    Write locking = write;
    if (!write.hints.contains(u"HOLDLOCK", Qt::CaseInsensitive))
        locking.hints = (QStringList("HOLDLOCK") + tableHints(write.hints)).join(u", ");
    return Dialect::merge(locking) + u';';
}

QString SqlServerDialect::update(const Write& write) const
{
    return "UPDATE target\nSET" + layout::lines(assignments(write), 1) + joined(write);
}

QString SqlServerDialect::insert(const Write& write) const
{
    // NEXT VALUE FOR cannot stand beside ORDER BY.
    Write unordered = write;
    for (const Assignment& assignment : write.values) {
        if (assignment.value.contains(u"NEXT VALUE FOR", Qt::CaseInsensitive))
            unordered.order.clear();
    }
    return Dialect::insert(unordered);
}

QString SqlServerDialect::remove(const Write& write) const
{
    return "DELETE target" + joined(write);
}

QString SqlServerDialect::joined(const Write& write) const
{
    return "\nFROM " + Dialect::targetRead(*write.table, false) + withHints(tableHints(write.hints)) + "\nJOIN " +
           aliased(write.source, "source") + layout::newLine(1) + "ON " + layout::allOf(write.match, 1) +
           layout::where(write.updateWhen);
}

QStringList SqlServerDialect::allowIdentity(const Table& table, bool allow) const
{
    return {"SET IDENTITY_INSERT " + qualified(table.name) + (allow ? " ON" : " OFF")};
}

QString SqlServerDialect::writeTarget(const Write& write) const
{
    return qualified(write.table->name) + withHints(tableHints(write.hints));
}

} // namespace mergedesk

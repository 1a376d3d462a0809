#include "sql/layout.h"
#include "sql/oracle/oracle_dialect.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// The job's hints, written with or without their comment marks, as they follow a statement's verb.
QString optimiserHints(const Write& write)
{
    const QString hints = QString(write.hints).remove("/*+").replace("*/", " ").trimmed();
    return hints.isEmpty() ? QString() : "/*+ " + hints + " */ ";
}

class OracleWrites final : public SqlWrites {
public:
    using SqlWrites::SqlWrites;

    QString merge(const Write& write) const override
    {
        using namespace layout;
        const QString target = dialect.aliased(writeTarget(write), "target");
        QString source = dialect.aliased(write.source, "source");
        QString match = allOf(write.match, 1);
        // A column that ON reads cannot be updated, so such rows are paired beforehand.
        if (std::ranges::any_of(
                write.set, [&](const auto& each) { return match.contains("target." + dialect.quote(each.column)); })) {
            const QString address = dialect.quote("mergedesk_address");
            source = dialect.aliased("(SELECT source.*, target.ROWID AS " + address + newLine(1) + "FROM " + source +
                                         newLine(1) + "LEFT JOIN " + target + " ON " + allOf(write.match, 2) + u')',
                                     "source");
            match = "target.ROWID = source." + address;
        }
        QString sql = "MERGE " + optimiserHints(write) + "INTO " + target + "\nUSING " + source + newLine(1) + "ON (" +
                      match + u')';
        if (!write.set.empty())
            sql += "\nWHEN MATCHED THEN" + newLine(1) + "UPDATE SET" + lines(assignments(write), 2) +
                   where(write.updateWhen, 1);
        QStringList values;
        for (const Assignment& assignment : write.values)
            values << assignment.value;
        if (!values.isEmpty())
            sql += "\nWHEN NOT MATCHED THEN" + newLine(1) + "INSERT " + bracketed(insertColumns(write), 1) +
                   newLine(1) + "VALUES " + bracketed(values, 1) + where(write.insertWhen, 1);
        return sql;
    }

    QString update(const Write& write) const override
    {
        // UPDATE cannot join a second table before Oracle 23.
        Write matched = write;
        matched.values.clear();
        return merge(matched);
    }

    QString insert(const Write& write) const override
    {
        // A sequence cannot be drawn from beside ORDER BY.
        Write unordered = write;
        if (std::ranges::any_of(write.values, [](const Assignment& each) {
                return each.value.contains(u"NEXTVAL", Qt::CaseInsensitive);
            }))
            unordered.order.clear();
        return "INSERT " + optimiserHints(write) + "INTO " + writeTarget(write) + insertRows(unordered);
    }

    QString remove(const Write& write) const override
    {
        return "DELETE " + optimiserHints(write) + "FROM " + dialect.aliased(writeTarget(write), "target") +
               "\nWHERE EXISTS (" + layout::newLine(1) + "SELECT 1 FROM " + dialect.aliased(write.source, "source") +
               layout::where(write.match + write.updateWhen, 1) + "\n)";
    }

    QStringList advanceIdentity(const Table& table, const Column& column) const override
    {
        if (column.sequence.isEmpty())
            return {};
        // Restarting the sequence is DDL, which would commit, so its numbers are used up instead.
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
                    .arg(dialect.quote(column.name), dialect.qualified(table.name), column.sequence)};
    }
};

} // namespace

std::unique_ptr<SqlWrites> oracleWrites(const Dialect& dialect)
{
    return std::make_unique<OracleWrites>(dialect);
}

} // namespace mergedesk

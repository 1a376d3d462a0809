#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"

#include <algorithm>

namespace mergedesk {
namespace {

QString joinedOn(const Write& write)
{
    return layout::newLine(1) + "ON " + layout::allOf(write.match, 1);
}

class MySqlWrites final : public MySqlPart<SqlWrites> {
public:
    using MySqlPart::MySqlPart;

    QString update(const Write& write) const override
    {
        const QString target = dialect.aliased(writeTarget(write), "target") + write.keyHint;
        const QString source = dialect.aliased(write.source, "source");
        // In the join's first table, an assignment reads the new values of earlier assignments, unlike standard SQL.
        const bool reads = readsAssignedColumn(write);
        const QString mode = mySql.isMariaDb() && reads
                                 ? "SET STATEMENT sql_mode = CONCAT(@@sql_mode, ',SIMULTANEOUS_ASSIGNMENT') FOR\n"
                                 : "";
        const QString tables = (write.fromSource && !write.fromTarget) || (!mySql.isMariaDb() && reads)
                                   ? source + "\nSTRAIGHT_JOIN " + target
                                   : target + (write.fromTarget ? "\nSTRAIGHT_JOIN " : "\nJOIN ") + source;
        return mode + "UPDATE " + tables + joinedOn(write) + "\nSET" + layout::lines(assignments(write), 1) +
               layout::where(write.updateWhen);
    }

    QString insert(const Write& write) const override
    {
        // In an INSERT … SELECT, MariaDB misses a required column before the trigger that fills it has run.
        Write complete = write;
        for (const Column& column : write.table->columns) {
            const bool filled = column.nullable || column.identity || column.computed || column.volatileDefault ||
                                !column.defaultSql.isEmpty() ||
                                std::ranges::count(write.values, column.name, &Assignment::column) > 0;
            if (mySql.isMariaDb() && column.rewritten && !filled)
                complete.values.push_back({column.name, "NULL"});
        }
        return SqlWrites::insert(complete);
    }

    QString remove(const Write& write) const override
    {
        const QString target = dialect.aliased(writeTarget(write), "target") + write.keyHint;
        const QString source = dialect.aliased(write.source, "source");
        return "DELETE target\nFROM " +
               (write.fromSource ? source + "\nSTRAIGHT_JOIN " + target : target + "\nJOIN " + source) +
               joinedOn(write) + layout::where(write.updateWhen);
    }

    bool returnsInserts(const Table& table) const override { return mySql.isMariaDb() && !table.isView; }

    QStringList assignments(const Write& write) const override
    {
        // Either table of the join could be updated, so a bare name would be ambiguous.
        QStringList items = SqlWrites::assignments(write);
        for (QString& item : items)
            item.prepend("target.");
        return items;
    }

    QStringList allowIdentity(const Table& /*table*/, bool allow) const override
    {
        return {allow ? "SET @mergedesk_own_modes = @@sql_mode, sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')"
                      : "SET sql_mode = @mergedesk_own_modes"};
    }

    QStringList advanceIdentity(const Table& table, const Column& column) const override
    {
        if (column.sequence.isEmpty()) // AUTO_INCREMENT moves by itself.
            return {};
        // SETVAL takes only a literal, and never moves back. With a step of 0 the server's own step and offset apply.
        const auto extreme = [&](const QString& function) {
            return "(SELECT " + function + u'(' + dialect.quote(column.name) + ") FROM " +
                   dialect.qualified(table.name) + u')';
        };
        const QString used = "LEAST(GREATEST(IF(increment < 0, " + extreme("MIN") + ", " + extreme("MAX") +
                             "), minimum_value), maximum_value)";
        const QString step = "IF(increment = 0, 1, increment)";
        return {"SET @mergedesk_used = (\n    SELECT next_not_cached_value + FLOOR((CAST(" + used +
                    " AS DECIMAL(30))\n        - next_not_cached_value) * 1.00000000000000000000 / " + step + ") * " +
                    step + "\n    FROM " + column.sequence + u')',
                "EXECUTE IMMEDIATE IF(@mergedesk_used IS NULL, 'DO 0', CONCAT(" +
                    dialect.textLiteral("DO SETVAL(" + column.sequence + ", ") + ", @mergedesk_used, ')'))"};
    }

private:
    bool readsAssignedColumn(const Write& write) const
    {
        QStringList assigned;
        for (const Assignment& assignment : write.set) {
            const std::vector<Token> tokens = tokenize(assignment.value, dialect.features().lexicon);
            for (std::size_t i = 0; i < tokens.size(); ++i) {
                if (assigned.contains(tokens[i].name, Qt::CaseInsensitive) && !(i >= 2 && tokens[i - 2].is(u"source")))
                    return true;
            }
            assigned << assignment.column;
        }
        return false;
    }
};

} // namespace

std::unique_ptr<SqlWrites> mySqlWrites(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlWrites>(dialect);
}

} // namespace mergedesk

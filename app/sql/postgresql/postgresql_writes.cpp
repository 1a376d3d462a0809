#include "sql/layout.h"
#include "sql/postgresql/postgresql_dialect.h"

namespace mergedesk {
namespace {

class PostgreSqlWrites final : public SqlWrites {
public:
    using SqlWrites::SqlWrites;

    QStringList advanceIdentity(const Table& table, const Column& column) const override
    {
        const QString target = dialect.qualified(table.name);
        const bool named = !column.sequence.isEmpty();
        const QString sequence = named ? dialect.textLiteral(column.sequence)
                                       : layout::call("pg_get_serial_sequence",
                                                      {dialect.textLiteral(target), dialect.textLiteral(column.name)});
        const auto extreme = [&](const QString& function) {
            return "(SELECT " + function + u'(' + dialect.quote(column.name) + ") FROM " + target + u')';
        };
        const QString drawn =
            named ? "(SELECT last_value FROM " + column.sequence + u')' : "nextval(" + sequence + u')';
        // Sites that share a table may each number its rows with the same step and another offset.
        return {"SELECT setval(" + sequence + ", (drawn + div(used - drawn, step) * step)::bigint)\nFROM (" +
                layout::newLine(1) + "SELECT seqincrement AS step, " + drawn + "::numeric AS drawn," +
                layout::newLine(2) + "CASE WHEN seqincrement > 0 THEN " + extreme("max") + " ELSE " + extreme("min") +
                " END AS furthest," + layout::newLine(2) + "seqmin, seqmax" + layout::newLine(1) +
                "FROM pg_sequence WHERE seqrelid = " + sequence +
                "::regclass\n) AS counter, least(greatest(furthest, seqmin), seqmax) AS used" +
                layout::where({"sign(furthest - drawn) IN (0, sign(step))"})};
    }

    bool returnsInserts(const Table& table) const override { return !table.hasRules; }

private:
    QString insertOption(const Write& write) const override
    {
        return write.identityInsert ? "OVERRIDING SYSTEM VALUE" : "";
    }
};

} // namespace

std::unique_ptr<SqlWrites> postgreSqlWrites(const Dialect& dialect)
{
    return std::make_unique<PostgreSqlWrites>(dialect);
}

} // namespace mergedesk

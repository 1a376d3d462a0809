#include "sql/layout.h"
#include "sql/select.h"
#include "sql/sqlserver/sqlserver_dialect.h"
#include "values/error.h"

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

class SqlServerQueries final : public SqlQueries {
public:
    using SqlQueries::SqlQueries;

    QString characterAt(const QString& sql, int position) const override
    {
        return layout::call("SUBSTRING", {sql, QString::number(position), "1"});
    }

    QString firstRows(const QString& select, int count) const override
    {
        const QString top = "TOP (" + QString::number(count) + ") ";
        const QueryParts parts = partsOfQuery(select, dialect.features().lexicon);
        // With TOP inside the query, and not around it, its columns need no names.
        if (!parts.head.isEmpty() && !parts.limited && !parts.combined)
            return parts.with + parts.head + (parts.head.back().isSpace() ? "" : " ") + top + parts.body + parts.order +
                   parts.option;
        const NestedQuery query = nested(select);
        return query.with + "SELECT " + top + "* FROM " + dialect.aliased(query.table, "first_rows");
    }

    NestedQuery nested(const QString& select) const override
    {
        // Brackets can hold neither WITH, nor OPTION, nor an order that picks no rows.
        const QueryParts parts = partsOfQuery(select, dialect.features().lexicon);
        return {parts.with, u'(' + parts.head + parts.body + (parts.limited ? parts.order : QString()) + u')'};
    }

    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override
    {
        return layout::valuesTable(columns, rows);
    }

    QString rowNumber() const override { return "ROW_NUMBER() OVER (ORDER BY (SELECT NULL))"; }

    std::optional<LagQuery> replicaLag() const override
    {
        // The lag reads as 0 while data movement is suspended.
        return LagQuery{u"SELECT CASE WHEN is_suspended = 0 AND synchronization_state <> 0 THEN secondary_lag_seconds "
                        "END AS seconds\n"
                        "FROM sys.dm_hadr_database_replica_states WHERE database_id = DB_ID() AND is_local = 0"_s,
                        u"seconds"_s,
                        Tr::tr("The connection must lead to the primary of an availability group, and data movement "
                               "must not be suspended.")};
    }
};

} // namespace

std::unique_ptr<SqlQueries> sqlServerQueries(const Dialect& dialect)
{
    return std::make_unique<SqlServerQueries>(dialect);
}

} // namespace mergedesk

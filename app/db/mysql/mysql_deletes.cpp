#include "db/mysql/mysql_deletes.h"

#include "sql/catalog_reading.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

/// "CASCADE", "SET NULL", or empty. The catalog hides it from a user who can only read the child.
QString deleteRule(const Dialect& dialect, const FirstRow& ask, const TableName& child, const QString& key)
{
    const bool ansi = !dialect.features().lexicon.doubleQuotedStrings;
    const QRegularExpression rule("\n  CONSTRAINT " +
                                  QRegularExpression::escape(ansi ? dialect.Dialect::quote(key) : dialect.quote(key)) +
                                  " FOREIGN KEY .*\\) ON DELETE (CASCADE|SET NULL)");
    return rule.match(ask("SHOW CREATE TABLE " + dialect.qualified(child)).value(1)).captured(1);
}

/// One for the table, and one for each table in sight that its keys would change, which may be itself again.
std::int64_t tablesInReach(Connection& connection, const FirstRow& ask, const TableName& table)
{
    const Batch keys = connection.fetch(
        "SELECT referenced_table_schema, referenced_table_name, table_schema, table_name, constraint_name "
        "FROM information_schema.key_column_usage WHERE referenced_table_name IS NOT NULL AND ordinal_position = 1");
    QList<TableName> reached;
    QList<TableName> deleted{table};
    for (qsizetype next = 0; next < deleted.size(); ++next) {
        forEachRow(keys, [&](const CatalogRow& key) {
            if (TableName{key.text(0), {}, key.text(1)} != deleted[next])
                return;
            const TableName child{key.text(2), {}, key.text(3)};
            const QString rule = deleteRule(*connection.dialect(), ask, child, key.text(4));
            if (!rule.isEmpty() && !reached.contains(child))
                reached << child;
            if (rule == u"CASCADE" && !deleted.contains(child))
                deleted << child;
        });
    }
    return 1 + reached.size();
}

} // namespace

void learnAboutDeletes(Connection& connection, const FirstRow& ask, bool mariaDb, Table& table)
{
    const auto isHidden = [](const ForeignKey& key) { return !key.shownBy.isEmpty(); };
    const bool counts = mariaDb && std::ranges::any_of(table.referencedBy, isHidden);
    const auto tablesOpened = [&] {
        return !counts ? 0
                       : ask("SELECT CAST(sum(variable_value) AS SIGNED) FROM information_schema.session_status "
                             "WHERE variable_name IN ('TABLE_OPEN_CACHE_HITS', 'TABLE_OPEN_CACHE_MISSES')")
                             .value(0)
                             .toLongLong();
    };
    const Dialect& dialect = *connection.dialect();
    try {
        // MariaDB opens every table that the statement could change, whoever may see it.
        const std::int64_t before = tablesOpened();
        ask("PREPARE mergedesk_probe FROM " + dialect.textLiteral("DELETE FROM " + dialect.qualified(table.name)));
        const std::int64_t opened = tablesOpened() - before;
        ask("DEALLOCATE PREPARE mergedesk_probe");
        if (counts && (opened == 1 || opened == tablesInReach(connection, ask, table.name)))
            std::erase_if(table.referencedBy, isHidden);
    } catch (const ServerError& error) {
        if (error.cause() == Cause::Disconnected || error.cause() == Cause::Transient)
            throw;
        table.mayDelete = !error.message().startsWith(u"DELETE command denied");
    }
}

} // namespace mergedesk

#include "sql/catalog_reading.h"

#include "values/error.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

bool namesColumn(const Token& token, const Column& column)
{
    return token.isName() && token.name.compare(column.name, Qt::CaseInsensitive) == 0;
}

/// Whether a trigger replaces the whole row: NEW := …, … INTO NEW, or RETURN of another row.
bool replacesRow(const std::vector<Token>& words)
{
    for (std::size_t i = 1; i + 1 < words.size(); ++i) {
        const Token& before = words[i - 1];
        const Token& word = words[i];
        const Token& after = words[i + 1];
        if (word.is(u"NEW") && !after.is(u".") &&
            (after.is(u":") || after.is(u"=") || before.is(u"INTO") || before.is(u"STRICT")))
            return true;
        if (before.is(u"RETURN") && !word.is(u"NEW") && !word.is(u"OLD") && !word.is(u"NULL") && !word.is(u"COALESCE"))
            return true;
    }
    return false;
}

} // namespace

void forEachRow(const Batch& rows, const std::function<void(const CatalogRow&)>& read)
{
    for (std::size_t row = 0; row < rows.rows(); ++row)
        read(CatalogRow(rows, row));
}

QStringList firstColumn(const Batch& rows)
{
    QStringList values;
    forEachRow(rows, [&](const CatalogRow& row) { values << row.text(0); });
    return values;
}

std::vector<TableEntry> tableEntries(const Batch& rows)
{
    std::vector<TableEntry> entries;
    forEachRow(rows, [&](const CatalogRow& row) {
        entries.push_back({row.text(0), row.flag(1), row.isNull(2) ? -1 : row.integer(2)});
    });
    return entries;
}

SessionZone surveyZone(const Query& query, const QString& name, const QString& starts,
                       const std::function<QString(const QString&)>& offsetAt)
{
    const QString span = QString::number(zoneSpan);
    const QString sql = "WITH RECURSIVE span (n, width) AS (SELECT n, " + span + " FROM (" + starts +
                        ") AS starts WHERE " + offsetAt("n") + " <> " + offsetAt("n + " + span) +
                        " UNION ALL SELECT CASE WHEN " + offsetAt("n") + " = " + offsetAt("n + (width >> 1)") +
                        " THEN n + (width >> 1) ELSE n END, width >> 1 FROM span WHERE width > 1) SELECT n + 1, " +
                        offsetAt("n + 1") + " FROM span WHERE width = 1 UNION ALL SELECT 0, " + offsetAt("86400") +
                        " UNION ALL SELECT n, " + offsetAt("n") + " FROM span WHERE width = 1 ORDER BY 1";
    SessionZone zone{name};
    forEachRow(query(sql), [&](const CatalogRow& row) { zone.offsets.append({row.integer(0), int(row.integer(1))}); });
    return zone;
}

void noSuchTable(const TableName& name, const std::vector<TableEntry>& others)
{
    throw InvalidError(ErrorCode::UnknownTable, Tr::tr("There is no table %1.").arg(quotedValue(name.display())) +
                                                    didYouMean(namesOf(others), name.name));
}

QStringList columnsNamedIn(const QString& sql, const Table& table, const Lexicon& lexicon)
{
    std::vector<Token> tokens = tokenize(sql, lexicon);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i].is(u"("))
            tokens[i - 1] = {}; // A function's name.
    }
    QStringList names;
    for (const Column& column : table.columns) {
        if (std::ranges::any_of(tokens, [&](const Token& token) { return namesColumn(token, column); }))
            names << column.name;
    }
    return names;
}

void markRewritten(Table& table, const Value& triggerBody, const Lexicon& lexicon)
{
    std::vector<Token> words;
    try {
        words = tokenize(triggerBody.value_or(QString()), lexicon);
    } catch (const InvalidError&) {
        words.clear(); // Written under other quoting rules, so it cannot be read.
    }
    std::erase_if(words, [](const Token& token) { return token.isBlank(); });
    const bool all = words.empty() || replacesRow(words);
    for (Column& column : table.columns)
        column.rewritten |= all || std::ranges::any_of(words, [&](const Token& t) { return namesColumn(t, column); });
}

void addForeignKey(Table& table, const ForeignKey& key)
{
    if (key.child == table.name)
        table.foreignKeys.push_back(key);
    if (key.parent == table.name)
        table.referencedBy.push_back(key);
}

void addUnseenChildren(Table& table, const TableName& children)
{
    table.referencedBy.push_back({.child = children, .parent = table.name, .deleteActs = true, .readable = false});
}

void addHiddenChildren(Table& table, const QString& privilege)
{
    addUnseenChildren(table, {.name = Tr::tr("other tables")});
    table.referencedBy.back().shownBy = privilege;
}

bool ruleActs(const QString& rule)
{
    return rule != u"NO ACTION" && rule != u"RESTRICT";
}

} // namespace mergedesk

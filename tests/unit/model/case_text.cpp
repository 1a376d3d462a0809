#include "unit/model/case_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace mergedesk::test {
namespace {

using model::Case;
using model::Type;

QString nameAt(std::size_t column)
{
    return 'c' + QString::number(column);
}

QString namesAt(const std::vector<std::size_t>& columns, const QString& separator = ", ")
{
    QStringList names;
    for (const std::size_t column : columns)
        names << nameAt(column);
    return names.join(separator);
}

QString typeText(Type type, const Server& server, bool wide)
{
    const bool mysql = server.is("mysql");
    switch (type) {
    case Type::Integer:
        return wide ? "bigint" : "smallint";
    case Type::Decimal:
        return wide ? "decimal(9,3)" : "decimal(5,2)";
    case Type::ExactText:
        return wide ? "varchar(9)" : mysql ? "varchar(3) COLLATE utf8mb4_bin" : "varchar(3)";
    case Type::AnyCaseText:
        return wide                  ? "varchar(9)"
               : mysql               ? "varchar(3) COLLATE utf8mb4_general_ci"
               : server.is("sqlite") ? "varchar(3) COLLATE NOCASE"
                                     : "varchar(3) COLLATE any_case";
    case Type::Boolean:
        return "boolean";
    case Type::Date:
        return "date";
    case Type::Timestamp:
        break;
    }
    return QString(mysql ? "datetime" : "timestamp") + (wide ? "(6)" : "(3)");
}

QString literalText(const model::Text& value, Type type, bool backslashes = false)
{
    if (!value)
        return "NULL";
    if (type == Type::Boolean)
        return value == "1" ? "TRUE" : "FALSE";
    if (type == Type::Integer || type == Type::Decimal)
        return *value;
    return '\'' + QString(*value).replace("'", "''").replace("\\", backslashes ? "\\\\" : "\\") + '\'';
}

QString tupleText(const Case& given, const model::Row& row, const Server& server)
{
    QStringList values;
    for (std::size_t at = 0; at < row.size(); ++at)
        values << literalText(row[at], given.columns[at].type, server.is("mysql"));
    return values.join(", ");
}

QStringList tableText(const QString& name, const QStringList& parts, const QStringList& tuples)
{
    QStringList statements{"CREATE TABLE " + name + " (" + parts.join(", ") + ')'};
    if (!tuples.isEmpty())
        statements << "INSERT INTO " + name + " VALUES (" + tuples.join("), (") + ')';
    return statements;
}

QStringList tupleTexts(const Case& given, const std::vector<model::Row>& rows, const Server& server)
{
    QStringList tuples;
    for (const model::Row& row : rows)
        tuples << tupleText(given, row, server);
    return tuples;
}

QJsonObject actionJson(const Case& given, bool enabled, const std::optional<model::Filter>& filter)
{
    QJsonObject action{{"enabled", enabled}};
    if (filter) {
        const QString test =
            filter->unlike ? " <> " + literalText(filter->unlike, given.columns[filter->column].type) : " IS NOT NULL";
        action["where"] = (filter->onTarget ? "target." : "source.") + nameAt(filter->column) + test;
    }
    return action;
}

QJsonObject sourceJson(const Case& given)
{
    if (given.isFile())
        return {{"file", "feed"}, {"format", given.origin == Case::Csv ? "csv" : "jsonl"}};
    if (given.origin == Case::Query)
        return {{"connection", "db"}, {"query", "SELECT * FROM feed WHERE seq > 0"}};
    return {{"connection", given.origin == Case::Table ? "db" : "other"}, {"table", "feed"}};
}

} // namespace

QStringList targetSetUp(const Case& given, const Server& server)
{
    QStringList statements{"DROP TABLE IF EXISTS child", "DROP TABLE IF EXISTS item", "DROP TABLE IF EXISTS parent"};
    QStringList columns;
    QStringList rules;
    QStringList childParts;
    for (std::size_t at = 0; at < given.columns.size(); ++at) {
        const model::Column& column = given.columns[at];
        const auto literal = [&](const model::Text& value) {
            return literalText(value, column.type, server.is("mysql"));
        };
        const QString declared = nameAt(at) + ' ' + typeText(column.type, server, false);
        columns << declared + (column.required ? " NOT NULL" : "") +
                       (column.fallback ? " DEFAULT " + literal(column.fallback) : "");
        if (at < given.keys)
            childParts << declared;
        if (column.forbidden)
            rules << "CHECK (" + nameAt(at) + " <> " + literal(column.forbidden) + ')';
        if (!column.parents)
            continue;
        QStringList parents;
        std::ranges::transform(*column.parents, std::back_inserter(parents), literal);
        statements += tableText("parent", {declared + " PRIMARY KEY"}, parents);
        rules << "FOREIGN KEY (" + nameAt(at) + ") REFERENCES parent (" + nameAt(at) + ')';
    }
    const QString key = '(' + namesAt(keyColumns(given)) + ')';
    if (given.index != Case::NoIndex)
        rules << (given.index == Case::Primary ? "PRIMARY KEY " : "UNIQUE ") + key;
    if (!given.unique.empty())
        rules << "UNIQUE (" + namesAt(given.unique) + ')';
    if (!given.oneOf.empty())
        rules << "CHECK (" + namesAt(given.oneOf, " IS NOT NULL OR ") + " IS NOT NULL)";
    statements += tableText("item", columns + rules, tupleTexts(given, given.table, server));
    childParts << "FOREIGN KEY " + key + " REFERENCES item " + key +
                      (given.childrenCascade ? " ON DELETE CASCADE" : "");
    if (!given.children.empty())
        statements += tableText("child", childParts, tupleTexts(given, given.children, server));
    return statements;
}

QString changeText(const Case& given, const model::AppWrite& change, const Server& server)
{
    if (!change.before)
        return "INSERT INTO item VALUES " + tupleText(given, change.after.value(), server);
    const auto terms = [&](const model::Row& row, std::size_t first, std::size_t end) {
        QStringList all;
        for (std::size_t at = first; at < end; ++at)
            all << nameAt(at) + " = " + literalText(row[at], given.columns[at].type, server.is("mysql"));
        return all;
    };
    const QString where = " WHERE " + terms(*change.before, 0, given.keys).join(" AND ");
    if (!change.after)
        return "DELETE FROM item" + where;
    return "UPDATE item SET " + terms(*change.after, 0, given.columns.size()).join(", ") + where;
}

QStringList sourceSetUp(const Case& given, const Server& server)
{
    QStringList columns{"seq int", "flagfield varchar(9)"};
    for (std::size_t at = 0; at < given.columns.size(); ++at)
        columns << nameAt(at) + ' ' + typeText(given.columns[at].type, server, true);
    QStringList tuples;
    for (const model::SourceRow& row : given.source) {
        model::Row fieldFormats;
        for (const model::Given& cell : row.cells)
            fieldFormats.push_back(cell.fieldFormat);
        // Backwards, since a table's own order must not count.
        tuples.prepend(QString::number(tuples.size() + 1) + ", '" + row.flag + "', " +
                       tupleText(given, fieldFormats, server));
    }
    return QStringList{"DROP TABLE IF EXISTS feed"} + tableText("feed", columns, tuples);
}

QByteArray sourceFile(const Case& given)
{
    QString csv = "seq,flagfield";
    QByteArray documents;
    for (std::size_t at = 0; at < given.columns.size(); ++at)
        csv += ',' + nameAt(at);
    int seq = 0;
    for (const model::SourceRow& row : given.source) {
        QJsonObject document{{"seq", ++seq}, {"flagfield", row.flag}};
        csv += '\n' + QString::number(seq) + ',' + row.flag;
        for (std::size_t at = 0; at < row.cells.size(); ++at) {
            const model::Text& text = row.cells[at].fieldFormat;
            csv += ',' + (text ? '"' + QString(*text).replace("\"", "\"\"") + '"' : QString());
            if (!row.cells[at].absent)
                document[nameAt(at)] = text ? QJsonValue(*text) : QJsonValue();
        }
        documents += QJsonDocument(document).toJson(QJsonDocument::Compact) + '\n';
    }
    return given.origin == Case::Csv ? csv.toUtf8() : documents;
}

QByteArray jobText(const Case& given)
{
    QJsonArray columns;
    for (std::size_t at = 0; at < given.columns.size(); ++at) {
        const model::Column& column = given.columns[at];
        if (at < given.keys)
            columns << nameAt(at);
        else if (column.isMapped())
            columns << QJsonObject{{"target", nameAt(at)},
                                   {"insert", column.inserted},
                                   {"update", column.updated},
                                   {"compare", column.compared},
                                   {"onNull", column.keptOnNull ? "keep" : "write"}};
    }
    QJsonObject remove = actionJson(given, given.deletes, given.deleteFilter);
    remove["maxPercent"] = given.maxPercent;
    QJsonObject step{{"source", sourceJson(given)},
                     {"target", QJsonObject{{"connection", "db"}, {"table", "item"}}},
                     {"key", QJsonArray::fromStringList(namesAt(keyColumns(given)).split(", "))},
                     {"columns", columns},
                     {"insert", actionJson(given, given.inserts, given.insertFilter)},
                     {"update", actionJson(given, given.updates, given.updateFilter)},
                     {"delete", remove},
                     {"onError", given.onError},
                     {"duplicates", given.duplicates},
                     {"nullKey", given.nullKey},
                     {"multipleMatches", given.updatesAllMatches ? "all" : "fail"},
                     {"commitSize", given.commitSize}};
    if (!given.isFile() && given.duplicates != "fail")
        step["orderBy"] = "seq";
    if (given.flagged)
        step["operation"] = QJsonObject{{"lookup", given.flagsMustMatch}};
    if (given.asStatements)
        step["method"] = "statements";
    return QJsonDocument(QJsonObject{{"steps", QJsonArray{step}}}).toJson(QJsonDocument::Compact);
}

QStringList rowTexts(const std::vector<model::Row>& table)
{
    QStringList rows;
    for (const model::Row& row : table) {
        QStringList cells;
        for (const model::Text& cell : row)
            cells << cell.value_or("<null>");
        rows << cells.join('|');
    }
    rows.sort();
    return rows;
}

} // namespace mergedesk::test

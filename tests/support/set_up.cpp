#include "support/set_up.h"

#include "sql/tokens.h"

#include <QMap>
#include <QRegularExpression>

namespace mergedesk::test {
namespace {

using Synonyms = QMap<QString, QString>;

QString respelled(const QString& statement, const Synonyms& words, const QString& beforeText)
{
    QString sql;
    for (const Token& token : tokenize(statement, {})) {
        const bool bare = token.type == Token::String && !sql.endsWith(u'N');
        sql += bare ? beforeText + token.text : words.value(token.text, token.text);
    }
    return sql;
}

/// Before version 23 an INSERT takes one row. A default stands before NOT NULL, and lengths count bytes.
QStringList forOracle(QString statement)
{
    statement.replace(QRegularExpression(R"(NOT NULL (DEFAULT [^,)]+))"), "\\1 NOT NULL");
    statement.replace(QRegularExpression(R"(\b(varchar2|char)\((\d+)\))"), "\\1(\\2 char)");
    const qsizetype values = statement.indexOf(u" VALUES (");
    if (values < 0)
        return {statement};
    QStringList inserts;
    const QString start = statement.left(values) + " VALUES (";
    for (const QString& row : statement.mid(start.size()).chopped(1).split("), ("))
        inserts << start + row + u')';
    return inserts;
}

} // namespace

QStringList spelledFor(const Server& server, const QStringList& statements)
{
    static const Synonyms sqlServer{{"varchar", "nvarchar"}, {"char", "nchar"}, {"true", "1"}, {"false", "0"}};
    static const Synonyms snowflake{
        {"smallint", "number(5)"}, {"int", "number(10)"}, {"bigint", "number(19)"}, {"sample", "\"SAMPLE\""}};
    Synonyms oracle{{"varchar", "varchar2"}, {"size", "\"SIZE\""}, {"true", "1"}, {"false", "0"}};
    oracle.insert(snowflake);
    QStringList spelled;
    for (const QString& statement : statements) {
        if (server.is("sqlserver"))
            spelled << respelled(statement, sqlServer, "N");
        else if (server.is("oracle"))
            spelled << forOracle(respelled(statement, oracle, {}));
        else
            spelled << (server.is("snowflake") ? respelled(statement, snowflake, {}) : statement);
    }
    return spelled;
}

} // namespace mergedesk::test

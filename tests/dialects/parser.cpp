#include "dialects/parser.h"

#include "db/connection.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace mergedesk::test {

Parser::Parser(const QString& scheme)
    : m_scheme(scheme), m_lexicon(makeDialect(scheme)->features().lexicon),
      m_helper(scheme == u"snowflake" ? systemPython : "node",
               scheme == u"snowflake" ? "parse_snowflake.py" : "parse.js", {scheme})
{
}

QString Parser::shapeOf(const QString& sql) const
{
    static const QRegularExpression plain(R"(\A.[\w ]*.\z)");
    static const QRegularExpression working(R"(\bMERGEDESK_\w+)");
    QString shape;
    for (const Token& token : tokenize(QString(sql).replace(working, "MERGEDESK"), m_lexicon)) {
        const bool quoted = token.type == Token::String || token.type == Token::QuotedName;
        shape += token.type == Token::Number ? "0"
                                             : (quoted && token.text.contains(plain) ? token.text.left(1) : token.text);
    }
    static const QRegularExpression repeated(R"(((?:,| AND|\s+OR)\s+[^,]{1,200}?)\1+(?=[,)\s]))");
    return shape.replace(repeated, "\\1");
}

QStringList Parser::faults(const QStringList& statements)
{
    QStringList found;
    for (const QString& statement : statements) {
        const QString shape = shapeOf(statement);
        if (m_shapes.contains(shape))
            continue;
        m_shapes << shape;
        QString sql;
        for (const Token& token : tokenize(statement, m_lexicon)) // As a driver names its parameters.
            sql += !token.is(u"?") ? token.text
                                   : (m_scheme == u"sqlserver" ? "@p" : (m_scheme == u"oracle" ? ":p" : "$p"));
        const QStringList errors = m_helper.ask({{"sql", sql}})["errors"].toVariant().toStringList();
        if (!errors.isEmpty())
            found << errors.first() + "\n    in " + sql;
    }
    return found;
}

} // namespace mergedesk::test

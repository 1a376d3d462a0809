#include "sql/script_client.h"

#include "sql/layout.h"
#include "values/error.h"
#include "values/names.h"

namespace mergedesk {
namespace {

constexpr qsizetype scriptWidth = 110;

/// Comments become spaces, except optimiser hints. A string's token includes its prefix.
std::vector<Token> scriptTokens(const QString& sql, const Lexicon& lexicon)
{
    std::vector<Token> tokens;
    for (Token& token : tokenize(sql, lexicon)) {
        const bool hint = token.text.startsWith(u"/*+") && token.text == token.text.simplified();
        if (token.type == Token::Comment && !hint)
            token = {Token::Space, u" "_s, {}};
        Token* last = tokens.empty() ? nullptr : &tokens.back();
        const bool prefixed =
            last && last->type == Token::Word && last->text.size() == 1 && token.type == Token::String;
        if (prefixed || (last && last->type == Token::Space && token.type == Token::Space))
            *last = {token.type, last->text + token.text, {}};
        else if (last || token.type != Token::Space)
            tokens.push_back(std::move(token));
    }
    while (!tokens.empty() && (tokens.back().type == Token::Space || tokens.back().is(u";")))
        tokens.pop_back();
    return tokens;
}

/// Servers limit the depth of an expression, and a flat chain is as deep as it is long.
QString joinedPieces(const QStringList& pieces, const QString& joiner)
{
    constexpr qsizetype longestChain = 40;
    if (pieces.size() <= longestChain)
        return u'(' + pieces.join(joiner) + u')';
    const qsizetype half = pieces.size() / 2;
    return u'(' + joinedPieces(pieces.first(half), joiner) + joiner + joinedPieces(pieces.sliced(half), joiner) + u')';
}

} // namespace

QString ScriptClient::guarded(const QString& sql) const
{
    const std::vector<Token> tokens = scriptTokens(sql, dialect.features().lexicon);
    // A client takes a line that starts with a symbol or with certain words for a command, and a "-" at the end of a
    // line may continue it.
    const auto mayStartLine = [&](std::size_t at) {
        const Token& token = tokens[at];
        if (at >= 2 && tokens[at - 2].is(u"-"))
            return false;
        if (token.type == Token::Word)
            return !isCommand(token.text.toLower(), at == 0);
        return token.is(u"(") || (at > 0 && (token.is(u")") || token.type == Token::QuotedName ||
                                             token.type == Token::String || token.type == Token::Number));
    };
    if (tokens.empty() || !mayStartLine(0))
        refuse(sql);
    QString text;
    qsizetype lineStart = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.is(u"\\"))
            refuse(sql);
        if (token.type != Token::Space) {
            text += printed(token);
            continue;
        }
        const qsizetype lineBreak = token.text.lastIndexOf(u'\n');
        const bool isLong = text.size() - lineStart + tokens[at + 1].text.size() > scriptWidth;
        if ((lineBreak < 0 && !isLong) || !mayStartLine(at + 1)) {
            text += u' ';
            continue;
        }
        lineStart = text.size();
        text += u'\n' + QString(lineBreak < 0 ? 8 : std::min<qsizetype>(token.text.size() - lineBreak - 1, 40), u' ');
    }
    return text;
}

void ScriptClient::refuse(const QString& sql) const
{
    throw InvalidError(
        Tr::tr("A script cannot hold %1, which %2 would misread.").arg(quotedValue(sql), usage().section(u' ', 0, 0)));
}

QString ScriptClient::statement(const QString& sql) const
{
    return guarded(sql) + ";\n";
}

QString ScriptClient::statements(const QStringList& sqls) const
{
    QString text;
    for (const QString& sql : sqls)
        text += statement(sql);
    return text;
}

QString ScriptClient::comment(const QString& text)
{
    QString line = text;
    std::ranges::replace_if(line, isControl, u' ');
    // A client may substitute variables even in a comment, or continue the comment after a closing dash.
    line.replace(u"$("_s, u"$ ("_s);
    QStringList lines{u"--"_s};
    for (const QString& word : line.simplified().split(u' ')) {
        if (lines.back().size() + word.size() > scriptWidth)
            lines << u"--"_s;
        lines.back() += u' ' + word.left(4 * scriptWidth);
    }
    for (QString& each : lines)
        each += each.endsWith(u'-') || each.endsWith(u';') ? u".\n"_s : u"\n"_s;
    return lines.join(QString());
}

QStringList ScriptClient::columnsOf(const TempTable& table) const
{
    QStringList names;
    for (const Column& column : table.columns)
        names << dialect.quote(column.name);
    return names;
}

QString ScriptClient::insertRows(const TempTable& table, const std::vector<QStringList>& rows) const
{
    QStringList tuples;
    for (const QStringList& row : rows)
        tuples << u'(' + row.join(u", ") + u')';
    return statement("INSERT INTO " + table.name + " (" + columnsOf(table).join(u", ") + ") VALUES" +
                     layout::lines(tuples, 1));
}

QString ScriptClient::renamed(const QString& select, const QString& alias, const QStringList& columns) const
{
    return dialect.aliased("(WITH mergedesk_found (" + columns.join(u", ") + ") AS (" + layout::newLine(1) + select +
                               "\n) SELECT * FROM mergedesk_found)",
                           alias);
}

QString ScriptClient::withEscapes(const QString& literal, const std::function<QString(QChar)>& escape)
{
    QString text;
    bool escaped = false;
    for (const QChar letter : literal) {
        if (isControl(letter) && escaped)
            text.chop(1);
        text += isControl(letter) ? escape(letter) : QString(letter);
        escaped = !escaped && letter == u'\\';
    }
    return text;
}

QString ScriptClient::textOf(const QString& literal)
{
    return literal.sliced(literal.indexOf(u'\'') + 1).chopped(1).replace(u"''"_s, u"'"_s);
}

QString ScriptClient::inPieces(const QString& text, const Pieces& pieces)
{
    constexpr qsizetype longestCoded = 100;
    QStringList parts;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        const bool coded = pieces.isCoded(text[start]);
        const qsizetype longest = coded ? longestCoded : pieces.longestPlain;
        while (end < text.size() && pieces.isCoded(text[end]) == coded &&
               (end - start < longest || text[end].isLowSurrogate()))
            ++end;
        parts << (coded ? pieces.coded : pieces.plain)(text.sliced(start, end - start));
    }
    return joinedPieces(parts, pieces.joiner);
}

} // namespace mergedesk

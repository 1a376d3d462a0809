#include "sql/select.h"

#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

/// Where statements need no separator, these words are reserved, and no query has them.
bool startsOtherStatement(const Token& token)
{
    static const QStringList verbs =
        u"add alter backup begin break checkpoint close commit continue create dbcc deallocate declare delete deny "
        "drop exec execute goto grant if insert kill open print raiserror readtext reconfigure restore return revert "
        "revoke rollback save set setuser shutdown trigger truncate update updatetext waitfor while writetext"_s.split(
            u' ');
    return token.type == Token::Word && verbs.contains(token.text, Qt::CaseInsensitive);
}

/// MERGE and USE may be hints, and the server reads 1DELETE as two words.
bool hidesOtherStatement(const std::vector<Token>& tokens)
{
    static const QRegularExpression number(R"(\A(0x[0-9a-f]*|[0-9.]+(e[-+]?[0-9]*)?)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    std::vector<Token> words;
    std::ranges::copy_if(tokens, std::back_inserter(words), [](const Token& token) { return !token.isBlank(); });
    words.emplace_back();
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        const Token& next = words[i + 1];
        const bool hint = next.is(u"JOIN") || next.is(u"UNION") || next.is(u"HINT");
        if (startsOtherStatement(words[i]) || ((words[i].is(u"MERGE") || words[i].is(u"USE")) && !hint) ||
            (words[i].type == Token::Number && !number.match(words[i].text).hasMatch()))
            return true;
    }
    return false;
}

} // namespace

QString soleSelect(const QString& sql, const Lexicon& lexicon)
{
    std::vector<Token> tokens = tokenize(sql, lexicon);
    while (!tokens.empty() && (tokens.back().isBlank() || tokens.back().is(u";")))
        tokens.pop_back();

    const auto first = std::ranges::find_if(tokens, [](const Token& t) { return !t.isBlank() && !t.is(u"("); });
    bool reads = first != tokens.end() &&
                 (first->is(u"SELECT") || first->is(u"WITH") || first->is(u"VALUES") || first->is(u"TABLE"));
    QString select;
    int depth = 0;
    for (const Token& token : tokens) {
        depth += int(token.is(u"(")) - int(token.is(u")"));
        reads = reads && depth >= 0 && !token.is(u";") && !(token.is(u"INTO") && !select.endsWith(u'.'));
        select += token.text;
    }
    if (!reads || (lexicon.unseparatedStatements && hidesOtherStatement(tokens)))
        refuseQuery(sql);
    return select;
}

QString exactSelect(const Dialect& dialect, const std::vector<Field>& fields, const QString& select)
{
    QStringList values;
    bool plain = true;
    for (const Field& field : fields) {
        const QString name = dialect.quote(field.name);
        const QString value = dialect.types().selectable(name, field.type);
        plain = plain && value == name;
        values << (value == name ? name : value + " AS " + name);
    }
    if (plain)
        return select;
    const NestedQuery query = dialect.queries().nested(select);
    return query.with + "SELECT " + values.join(u", ") + " FROM " + dialect.aliased(query.table, u"source"_s);
}

void refuseQuery(const QString& sql)
{
    throw InvalidError(Tr::tr("A query must be one SELECT that writes nothing: %1").arg(quotedValue(sql)));
}

QString selectSql(const QStringList& values, const QString& from, const QStringList& conditions)
{
    return "SELECT " + values.join(u", ") + " FROM " + from +
           (conditions.isEmpty() ? QString() : " WHERE " + conditions.join(u" AND "));
}

QStringList everyColumn(const Dialect& dialect, const Table& table, const QString& prefix)
{
    if (std::ranges::none_of(table.columns, &Column::invisible))
        return {prefix + u'*'};
    QStringList names;
    for (const Column& column : table.columns)
        names << prefix + dialect.quote(column.name);
    return names;
}

} // namespace mergedesk

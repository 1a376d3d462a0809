#include "plan/bind/user_sql.h"

#include "plan/sql/sql_text.h"
#include "sql/select.h"
#include "values/error.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

bool isOneOf(const Token& token, std::initializer_list<QStringView> words)
{
    return std::ranges::any_of(words, [&](QStringView word) { return token.is(word); });
}

/// The next token that is not blank, going by `step`; an empty one at either end.
Token stepOver(const std::vector<Token>& tokens, std::ptrdiff_t& at, int step)
{
    for (at += step; at >= 0 && at < std::ssize(tokens); at += step) {
        if (!tokens[at].isBlank())
            return tokens[at];
    }
    return {};
}

void refuseQuotedParameter(const Token& token, const Parameters& parameters)
{
    for (auto name = parameters.keyBegin(); name != parameters.keyEnd(); ++name) {
        if (token.text.contains("${" + *name + u'}'))
            throw InvalidError(Tr::tr("The parameter %1 stands inside quotes in %2. In SQL a parameter is a whole "
                                      "value and is quoted for you, so write it without them.")
                                   .arg(quotedValue(*name), token.text));
    }
}

/// Whether a literal keeps its meaning with no space between it and the token. E'...', for one, is an escape string.
bool standsApart(const Token& token)
{
    return token.type == Token::Space || (token.type == Token::Symbol && !isOneOf(token, {u".", u"$", u"&", u"@"}));
}

void requireSelfContained(const std::vector<Token>& tokens, const QString& text)
{
    int depth = 0;
    for (const Token& token : tokens) {
        if (token.is(u";"))
            throw InvalidError(ErrorCode::InvalidSql,
                               Tr::tr("There must be no semicolon inside %1.").arg(quotedValue(text)));
        depth += int(token.is(u"(")) - int(token.is(u")"));
        if (depth < 0)
            break;
    }
    if (depth != 0)
        throw InvalidError(ErrorCode::InvalidSql, Tr::tr("The brackets in %1 do not pair up.").arg(quotedValue(text)));
}

} // namespace

UserSql::UserSql(const QString& text, const Dialect& dialect, const Parameters& parameters, Form form)
{
    bool afterValue = false;
    for (Token& token : tokenize(text, dialect.features().lexicon)) {
        const bool isValue = token.type == Token::Parameter;
        // On some servers, two minus signs start a comment only once a space follows them.
        if (!m_tokens.empty() && ((isValue && !standsApart(m_tokens.back())) || (afterValue && !standsApart(token)) ||
                                  (token.is(u"-") && m_tokens.back().is(u"-"))))
            m_tokens.push_back({Token::Space, u" "_s, {}});
        afterValue = isValue;
        if (token.type == Token::String || token.type == Token::QuotedName)
            refuseQuotedParameter(token, parameters);
        if (isValue) {
            const Constant& value = parameterValue(parameters, token.name);
            token = {value.type == Constant::Number ? Token::Number : Token::String, constantSql(value, dialect), {}};
        } else if (token.type == Token::Comment && form == Form::Fragment && !token.text.startsWith(u"/*+")) {
            token = {Token::Space, u" "_s, {}};
        }
        if (!m_tokens.empty() || token.type != Token::Space)
            m_tokens.push_back(std::move(token));
    }
    const auto dropsOff = [form](const Token& last) {
        return last.isBlank() || (form == Form::Fragment && last.is(u";"));
    };
    while (!m_tokens.empty() && dropsOff(m_tokens.back()))
        m_tokens.pop_back();
    if (m_tokens.empty())
        throw InvalidError(ErrorCode::InvalidSql, Tr::tr("%1 holds no SQL.").arg(quotedValue(text)));
    if (form == Form::Fragment)
        requireSelfContained(m_tokens, text);
    findReferences();
}

UserSql::UserSql(std::vector<Token> tokens) : m_tokens(std::move(tokens))
{
    findReferences();
}

void UserSql::findReferences()
{
    for (std::size_t i = 0; i < m_tokens.size(); ++i) {
        const Token& token = m_tokens[i];
        const bool target = token.isName() && token.name.compare(u"target", Qt::CaseInsensitive) == 0;
        const bool source = token.isName() && token.name.compare(u"source", Qt::CaseInsensitive) == 0;
        if (token.type == Token::Variable) {
            m_references.push_back({false, token.name, i, i + 1});
        } else if ((target || source) && i + 2 < m_tokens.size() && m_tokens[i + 1].is(u".") &&
                   m_tokens[i + 2].isName() && (i == 0 || !m_tokens[i - 1].is(u"."))) {
            m_references.push_back({target, m_tokens[i + 2].name, i, i + 3});
            i += 2;
        }
    }
}

bool UserSql::readsTarget() const
{
    return std::ranges::any_of(m_references, &Reference::target);
}

bool UserSql::hasWord(std::initializer_list<QStringView> words) const
{
    for (std::size_t i = 0; i < m_tokens.size(); ++i) {
        const bool isColumn =
            std::ranges::any_of(m_references, [i](const Reference& name) { return name.end == i + 1; });
        if (!isColumn && isOneOf(m_tokens[i], words))
            return true;
    }
    return false;
}

bool UserSql::readsClock() const
{
    // clang-format off
    const bool call = hasWord({
        u"now", u"current_timestamp", u"current_date", u"current_time", u"localtime", u"localtimestamp",
        u"clock_timestamp", u"statement_timestamp", u"transaction_timestamp", u"timeofday", u"curdate", u"curtime",
        u"utc_timestamp", u"utc_date", u"utc_time", u"sysdate", u"systimestamp", u"getdate", u"getutcdate",
        u"sysdatetime", u"sysutcdatetime", u"sysdatetimeoffset", u"random", u"rand", u"randomblob", u"newid",
        u"gen_random_uuid", u"uuid_generate_v4", u"uuidv4", u"uuidv7", u"uuid_string", u"sys_guid"});
    // clang-format on
    // These read the clock only when they are called without arguments.
    const auto isBareCall = [this](const Token& token) {
        std::ptrdiff_t at = &token - m_tokens.data();
        return isOneOf(token,
                       {u"unix_timestamp", u"unixepoch", u"datetime", u"date", u"time", u"julianday", u"uuid"}) &&
               stepOver(m_tokens, at, 1).is(u"(") && stepOver(m_tokens, at, 1).is(u")");
    };
    return call || drawsSequence() || std::ranges::any_of(m_tokens, [&](const Token& token) {
               return token.text.compare(u"'now'", Qt::CaseInsensitive) == 0 || isBareCall(token);
           });
}

bool UserSql::drawsSequence() const
{
    return hasWord({u"nextval"}) || (hasWord({u"next"}) && hasWord({u"value"}) && hasWord({u"for"}));
}

UserSql::Usage UserSql::usageOf(const Reference& reference) const
{
    Usage usage;
    for (const int step : {1, -1}) {
        auto at = std::ptrdiff_t(step > 0 ? reference.end - 1 : reference.first);
        Token sign = stepOver(m_tokens, at, step);
        if (step < 0 && sign.is(u"(")) {
            usage.numeric |= isOneOf(stepOver(m_tokens, at, -1), {u"abs", u"round", u"ceil", u"ceiling", u"floor"});
            continue;
        }
        if (sign.is(u"not"))
            sign = stepOver(m_tokens, at, step);
        const bool arithmetic = isOneOf(sign, {u"+", u"-", u"*", u"/", u"%"});
        if (!arithmetic && !isOneOf(sign, {u"=", u"<>", u"!=", u"<", u"<=", u">", u">=", u"between", u"in"}))
            continue;
        Token other = stepOver(m_tokens, at, step);
        while (step > 0 && isOneOf(other, {u"(", u"-"}))
            other = stepOver(m_tokens, at, step);
        usage.operand = true;
        usage.numeric |= other.type == Token::Number || (arithmetic && other.type != Token::String);
        for (const Reference& neighbour : m_references) {
            if (neighbour.target && std::size_t(at) >= neighbour.first && std::size_t(at) < neighbour.end)
                usage.column = neighbour.name;
        }
    }
    return usage;
}

QString UserSql::text() const
{
    return textsOf(m_tokens, &Token::text).join(QString());
}

QString UserSql::operand(const std::function<QString(const Reference&)>& replace) const
{
    QString sql;
    auto reference = m_references.begin();
    for (std::size_t i = 0; i < m_tokens.size();) {
        if (reference != m_references.end() && reference->first == i) {
            sql += replace(*reference);
            i = reference++->end;
        } else {
            sql += m_tokens[i++].text;
        }
    }
    int depth = 0;
    const bool single = std::ranges::all_of(m_tokens, [&](const Token& token) {
        depth += int(token.is(u"("));
        const bool part = depth > 0 || token.is(u".") || (token.type != Token::Space && token.type != Token::Symbol);
        depth -= int(token.is(u")"));
        return part && (depth > 0 || !isOneOf(token, {u"not", u"and", u"or"}));
    });
    return single ? sql : u'(' + sql + u')';
}

QString constantSql(const Constant& constant, const Dialect& dialect)
{
    switch (constant.type) {
    case Constant::Number:
        // After a minus sign, a second one would start a comment.
        return constant.text.startsWith(u'-') ? u'(' + constant.text + u')' : constant.text;
    case Constant::Boolean:
        return dialect.types().literal(constant.text, ColumnType::of(Kind::Boolean));
    case Constant::Null:
        return u"NULL"_s;
    case Constant::Text:
        break;
    }
    const ColumnType type = ColumnType::of(constant.kind);
    const bool typed = type.isTime() || type.kind == Kind::Binary || type.kind == Kind::Boolean;
    return typed ? dialect.types().literal(constant.text, type) : dialect.textLiteral(constant.text);
}

QString sourceSelect(const SourceSpec& source, const Table& definition, const Dialect& dialect,
                     const Parameters& parameters)
{
    const QString alias = u"source"_s;
    const QString query = source.query.isEmpty() ? QString()
                                                 : soleSelect(UserSql(source.query, dialect, parameters).text(),
                                                              dialect.features().lexicon);
    const QString table = dialect.relation(definition);
    const QString select = "SELECT " + everyColumn(dialect, definition).join(u", ") + " FROM ";
    if (source.where.isEmpty())
        return query.isEmpty() ? select + table : query;
    // The filter may name the table, or call it "source".
    const UserSql where(source.where, dialect, parameters);
    const NestedQuery nested = query.isEmpty() ? NestedQuery() : dialect.queries().nested(query);
    const QString from = !query.isEmpty()             ? dialect.aliased(nested.table, alias)
                         : where.references().empty() ? table
                                                      : dialect.aliased(table, alias);
    return nested.with + select + from + " WHERE " + where.text();
}

} // namespace mergedesk

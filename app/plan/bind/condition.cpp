#include "plan/bind/match_planner.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

using Tokens = std::vector<Token>;

int depthChange(const Token& token)
{
    return int(token.is(u"(") || token.is(u"case")) - int(token.is(u")") || token.is(u"end"));
}

Tokens unwrapped(Tokens tokens)
{
    while (!tokens.empty() && tokens.back().isBlank())
        tokens.pop_back();
    tokens.erase(tokens.begin(), std::ranges::find_if_not(tokens, &Token::isBlank));
    int depth = 0;
    const auto firstOutside =
        std::ranges::find_if(tokens, [&](const Token& token) { return (depth += depthChange(token)) == 0; });
    if (tokens.size() > 2 && tokens.front().is(u"(") && firstOutside == tokens.end() - 1)
        return unwrapped({tokens.begin() + 1, tokens.end() - 1});
    return tokens;
}

void splitAtAnds(const Tokens& whole, std::vector<Tokens>& terms)
{
    const Tokens tokens = unwrapped(whole);
    std::vector<Tokens> pieces(1);
    int depth = 0;
    bool inBetween = false;
    bool hasOr = false;
    for (const Token& token : tokens) {
        depth += depthChange(token);
        hasOr = hasOr || (depth == 0 && token.is(u"or"));
        inBetween = inBetween || (depth == 0 && token.is(u"between"));
        if (depth == 0 && token.is(u"and") && !std::exchange(inBetween, false))
            pieces.emplace_back();
        else
            pieces.back().push_back(token);
    }
    if (hasOr || pieces.size() == 1) {
        terms.push_back(tokens);
        return;
    }
    for (const Tokens& piece : pieces)
        splitAtAnds(piece, terms);
}

/// A term as a pattern, with C for a column, F for a field and its other words as they are.
std::optional<KeyPart> asKeyPart(const Tokens& term)
{
    const UserSql sql(term);
    QStringList pattern;
    QStringList columns;
    QStringList fields;
    auto reference = sql.references().begin();
    for (std::size_t i = 0; i < term.size(); ++i) {
        const Token& token = term[i];
        if (reference != sql.references().end() && reference->first == i) {
            pattern << (reference->target ? u"C"_s : u"F"_s);
            (reference->target ? columns : fields) << reference->name;
            i = reference++->end - 1;
        } else if (token.isName() && (pattern.isEmpty() || pattern.front() == u"F")) {
            pattern << u"C"_s;
            columns << token.name;
        } else if (!token.isBlank()) {
            pattern << (token.is(u"!=") ? u"<>"_s : token.text.toLower());
        }
    }
    const QString shape = pattern.join(u' ');
    for (int index = 0; index <= int(Comparator::IsNotNull); ++index) {
        const auto op = Comparator(index);
        const QString sign = comparatorText(op).toLower();
        QString mirrored = sign;
        if (op != Comparator::NotEqual)
            mirrored.replace(u'<', u'\0').replace(u'>', u'<').replace(QChar(), u'>');
        const QString operands = op == Comparator::Between ? u" F and F"_s : op > Comparator::Between ? u""_s : u" F"_s;
        if (shape == "C " + sign + operands || (op < Comparator::Like && shape == "F " + mirrored + " C"))
            return KeyPart{columns.front(), op, fields.value(0), fields.value(1)};
    }
    return std::nullopt;
}

Tokens withColumnsQualified(const Tokens& term, const Table& table)
{
    const QStringList names = namesOf(table.columns);
    Tokens tokens;
    for (std::size_t i = 0; i < term.size(); ++i) {
        const auto next =
            std::find_if_not(term.begin() + std::ptrdiff_t(i) + 1, term.end(), std::mem_fn(&Token::isBlank));
        const bool leads = next != term.end() && (next->is(u"(") || next->is(u".") || next->type == Token::String);
        const bool follows = i > 0 && (term[i - 1].is(u".") || term[i - 1].is(u"::"));
        if (term[i].isName() && !leads && !follows && names.contains(term[i].name, Qt::CaseInsensitive)) {
            tokens.push_back({Token::Word, u"target"_s, u"target"_s});
            tokens.push_back({Token::Symbol, u"."_s, {}});
        }
        tokens.push_back(term[i]);
    }
    return tokens;
}

} // namespace

Condition parseCondition(const UserSql& condition, const Table& table)
{
    std::vector<Tokens> terms;
    splitAtAnds(condition.tokens(), terms);
    Condition parsed;
    for (const Tokens& term : terms) {
        if (term.empty())
            throw InvalidError(ErrorCode::InvalidSql, Tr::tr("An AND in the condition has nothing beside it."));
        if (const std::optional<KeyPart> part = asKeyPart(term))
            parsed.parts.push_back(*part);
        else
            parsed.others.emplace_back(withColumnsQualified(term, table));
    }
    return parsed;
}

} // namespace mergedesk

#include "values/nested_text.h"

#include "values/ascii.h"
#include "values/dates/smallest_step.h"

#include <optional>
#include <string>

namespace mergedesk {
namespace {

using Nesting = ColumnType::Nesting;

/// Takes one value off the front of `text`, up to a comma or a closing bracket. No value means NULL.
std::optional<std::string> takeNested(std::string_view& text, Nesting nesting)
{
    const std::string_view ends = nesting == Nesting::Array ? ",}" : nesting == Nesting::Record ? ",)" : ",)]";
    std::string value;
    // An array drops the spaces around an element, unless they are quoted or escaped.
    std::optional<std::size_t> kept;
    for (bool quoted = false; !text.empty() && (quoted || ends.find(text.front()) == std::string_view::npos);) {
        const bool escapes = text.size() > 1 && (text.front() == '\\' || (quoted && text.starts_with("\"\"")));
        const bool quotes = !escapes && text.front() == '"';
        quoted = quoted != quotes;
        if (!quotes)
            value += text[escapes ? 1 : 0];
        if (escapes || quotes)
            kept = value.size();
        text.remove_prefix(escapes ? 2 : 1);
    }
    if (nesting == Nesting::Array)
        value.resize(std::max(kept.value_or(0), value.find_last_not_of(" \t\r\n") + 1));
    const bool null = !kept && (value.empty() || (nesting == Nesting::Array && isWord(value, "null")));
    return null ? std::nullopt : std::optional(value);
}

} // namespace

bool mayBeRounded(const ColumnType& type)
{
    return type.isTime() || (type.kind == Kind::Decimal && type.scale != ColumnType::unlimited) ||
           (type.kind == Kind::Text && type.length != ColumnType::unlimited) || !type.members.empty() ||
           hasSmallestStep(type);
}

void forEachNestedValue(std::string_view text, const ColumnType& type,
                        const std::function<void(std::string_view, const ColumnType&)>& visit)
{
    if (type.members.empty()) {
        visit(text, type);
        return;
    }
    const auto skipTo = [&](std::size_t place) { text.remove_prefix(std::min(place, text.size())); };
    const bool array = type.nesting == Nesting::Array;
    // A multirange opens again for each of its ranges.
    while (skipTo(text.find_first_of(array ? "{" : "([")), !text.empty()) {
        bool more = true;
        for (std::size_t index = 0; more; ++index) {
            skipTo(array ? text.find_first_not_of("{}, \t\r\n") : 1);
            if (const auto value = takeNested(text, type.nesting))
                forEachNestedValue(*value, type.members[std::min(index, type.members.size() - 1)], visit);
            more = array ? !text.empty() : text.starts_with(',');
        }
    }
}

} // namespace mergedesk

#include "values/json_text.h"

#include "values/ascii.h"

#include <simdjson.h>

namespace mergedesk {
namespace {

namespace json = simdjson::ondemand;

/// simdjson checks only what is visited, and would refuse numbers that do not fit 64 bits.
bool visitAll(json::value value, int depth)
{
    json::json_type type{};
    if (value.type().get(type) != simdjson::SUCCESS)
        return false;
    json::value inner;
    std::string_view text;
    if (type == json::json_type::array) {
        for (auto element : value.get_array()) {
            if (depth > deepestJson || element.get(inner) != simdjson::SUCCESS || !visitAll(inner, depth + 1))
                return false;
        }
        return true;
    }
    if (type == json::json_type::object) {
        for (auto member : value.get_object()) {
            if (depth > deepestJson || member.unescaped_key().get(text) != simdjson::SUCCESS ||
                member.value().get(inner) != simdjson::SUCCESS || !visitAll(inner, depth + 1))
                return false;
        }
        return true;
    }
    if (type == json::json_type::string)
        return value.get_string().get(text) == simdjson::SUCCESS;
    text = value.raw_json_token();
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    return isJsonScalar(text);
}

} // namespace

bool isJson(std::string_view text)
{
    // A parser allocates seven times its text's size, so it is reused only for small texts.
    constexpr std::size_t mostKept = 1 << 20;
    thread_local std::pair<json::parser, std::string> kept;
    std::pair<json::parser, std::string> passing;
    auto& [parser, padded] = text.size() <= mostKept ? kept : passing;
    // Wrapping the text in an array lets a lone number or string take the same code path.
    padded.reserve(text.size() + 2 + simdjson::SIMDJSON_PADDING);
    padded.assign(1, '[').append(text).append(1, ']').append(simdjson::SIMDJSON_PADDING, ' ');
    json::document document;
    const simdjson::error_code error = parser.iterate(padded.data(), text.size() + 2, padded.size()).get(document);
    if (error == simdjson::MEMALLOC)
        throw std::bad_alloc();
    if (error != simdjson::SUCCESS)
        return false;
    int count = 0;
    for (auto element : document.get_array()) {
        json::value value;
        if (element.get(value) != simdjson::SUCCESS || !visitAll(value, 1))
            return false;
        ++count;
    }
    return count == 1 && document.current_location().error() == simdjson::OUT_OF_BOUNDS;
}

bool isJsonNumber(std::string_view text)
{
    takePrefix(text, "-");
    const std::string_view whole = takeDigits(text);
    if (whole.empty() || (whole.size() > 1 && whole.front() == '0'))
        return false;
    if (takePrefix(text, ".") && takeDigits(text).empty())
        return false;
    if (!takePrefix(text, "e"))
        return text.empty();
    if (!takePrefix(text, "-"))
        takePrefix(text, "+");
    return !takeDigits(text).empty() && text.empty();
}

bool isJsonScalar(std::string_view text)
{
    return isJsonNumber(text) || text == "true" || text == "false" || text == "null";
}

bool isUtf8(std::string_view text)
{
    return simdjson::validate_utf8(text.data(), text.size());
}

void appendJsonString(std::string_view text, std::string& out)
{
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view escaped = "\"\\nrt";
    out += '"';
    const auto needsEscape = [](unsigned char letter) { return letter < ' ' || letter == '"' || letter == '\\'; };
    for (;;) {
        const auto plain = std::size_t(std::ranges::find_if(text, needsEscape) - text.begin());
        out.append(text.data(), plain);
        if (plain == text.size())
            break;
        const char letter = text[plain];
        if (const std::size_t index = special.find(letter); index != std::string_view::npos)
            out.append({'\\', escaped[index]});
        else
            out.append("\\u00").append({char('0' + letter / 16), "0123456789abcdef"[letter % 16]});
        text.remove_prefix(plain + 1);
    }
    out += '"';
}

} // namespace mergedesk

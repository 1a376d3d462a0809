#include "db/forms.h"

#include "values/dates/special_moments.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace mergedesk {
namespace {

template <typename Float>
void appendShortest(std::string& out, Float number)
{
    std::array<char, 32> text{};
    if (std::isnan(number))
        out += "NaN";
    else if (std::isinf(number))
        out += number < 0 ? "-Infinity" : "Infinity";
    else
        out.append(text.data(), std::to_chars(text.begin(), text.end(), number == 0 ? Float(0) : number).ptr);
}

} // namespace

void appendBinary(std::string& out, std::string_view bytes)
{
    constexpr std::string_view digits = "0123456789abcdef";
    out += "\\x";
    for (const unsigned char byte : bytes) {
        out += digits[byte >> 4];
        out += digits[byte & 15];
    }
}

bool appendBytes(std::string& out, std::string_view binary)
{
    if (!binary.starts_with("\\x") || binary.size() % 2 != 0)
        return false;
    const std::size_t start = out.size();
    for (const char* at = binary.data() + 2; at != binary.data() + binary.size(); at += 2) {
        unsigned char byte = 0;
        if (std::from_chars(at, at + 2, byte, 16).ptr != at + 2) {
            out.resize(start);
            return false;
        }
        out += char(byte);
    }
    return true;
}

void appendFloat(std::string& out, double number)
{
    appendShortest(out, number);
}

void appendFloat(std::string& out, float number)
{
    appendShortest(out, number);
}

std::string_view withoutTrailingZeros(std::string_view text)
{
    if (text.find('.') == std::string_view::npos)
        return text;
    text = text.substr(0, text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

void appendInUtc(std::string& out, std::string_view text)
{
    Moment moment;
    if (text.ends_with("+00") || text.ends_with("+00:00")) {
        out.append(text).append(text.ends_with("+00") ? ":00" : "");
    } else if (!readWideMoment(text, moment)) { // An infinity.
        out += text;
    } else {
        moment.advance(-moment.offset.value_or(0) * nanosPerSecond);
        moment.offset = 0;
        moment.write(out);
    }
}

void appendTabEscaped(std::string& out, std::string_view text)
{
    const auto special = [](char letter) { return letter == '\\' || (letter >= '\t' && letter <= '\r'); };
    for (;;) {
        const auto plain = std::size_t(std::ranges::find_if(text, special) - text.begin());
        out.append(text.data(), plain);
        if (plain == text.size())
            return;
        const char letter = text[plain];
        const std::size_t known = std::string_view("\\\t\n\r").find(letter);
        if (known != std::string_view::npos)
            out += '\\';
        out += known == std::string_view::npos ? letter : "\\tnr"[known];
        text.remove_prefix(plain + 1);
    }
}

} // namespace mergedesk

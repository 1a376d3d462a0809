#include "values/text.h"

#include "values/ascii.h"
#include "values/batch.h"
#include "values/type_name.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <algorithm>
#include <numeric>

namespace mergedesk {
namespace {

bool isHexDigit(char letter)
{
    return isDigit(letter) || (lowerCase(letter) >= 'a' && lowerCase(letter) <= 'f');
}

std::string_view withoutPadding(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Measures text in the type's unit. `fitting` becomes the bytes of the whole characters that fit.
std::int64_t measure(std::string_view text, const ColumnType& type, std::size_t& fitting)
{
    std::int64_t size = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const auto byte = static_cast<unsigned char>(text[place]);
        const bool starts = (byte & 0xc0) != 0x80;
        if (starts && size <= type.length)
            fitting = place;
        if (starts || type.unit == ColumnType::Unit::Utf8Bytes)
            size += type.unit == ColumnType::Unit::Utf16Units && byte >= 0xf0 ? 2 : 1;
    }
    return size;
}

/// Some servers put a question mark, or a similar letter, in place of one that they lack.
bool survivesEncoding(std::string_view text, const QString& encoding)
{
    if (encoding.isEmpty() || std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }))
        return true;
    const QByteArray name = encoding.toLatin1();
    QStringEncoder encoder(name.constData());
    const QString whole = toQString(text);
    return encoder.isValid() &&
           QString(QStringDecoder(name.constData()).decode(QByteArray(encoder.encode(whole)))) == whole;
}

Misfit tooLong(std::int64_t size, const ColumnType& type)
{
    const bool bytes = type.kind == Kind::Binary || type.unit == ColumnType::Unit::Utf8Bytes;
    return {ErrorCode::TooLong, (bytes ? Tr::tr("has %n bytes; %1 holds %2", nullptr, int(size))
                                       : Tr::tr("has %n characters; %1 holds %2", nullptr, int(size)))
                                    .arg(typeName(type), QString::number(type.length))};
}

} // namespace

Misfit storeText(std::string_view text, const ColumnType& type, Fit fit, std::string& out)
{
    if (type.padded)
        text = withoutPadding(text);
    if (!type.allowsNul && text.find('\0') != std::string_view::npos)
        return {ErrorCode::InvalidValue, Tr::tr("has a NUL character, which %1 cannot hold").arg(typeName(type))};
    if (!survivesEncoding(text, type.encoding))
        return {ErrorCode::InvalidValue,
                Tr::tr("has a character that %1 cannot hold in %2").arg(typeName(type), type.encoding)};
    if (!type.labels.isEmpty()) {
        const auto isIt = [&](const QString& label) { return QAnyStringView::equal(label, QUtf8StringView(text)); };
        if (std::ranges::none_of(type.labels, isIt))
            return {ErrorCode::InvalidValue, Tr::tr("is not one of the allowed values: %1")
                                                 .arg(type.labels.mid(0, 12).join(u", ") +
                                                      (type.labels.size() > 12 ? QStringLiteral(", …") : QString()))};
    } else if (type.length != ColumnType::unlimited && std::int64_t(text.size()) > type.length) {
        std::size_t fitting = 0;
        if (const std::int64_t size = measure(text, type, fitting); size > type.length) {
            if (fit == Fit::Exact)
                return tooLong(size, type);
            text = type.padded ? withoutPadding(text.substr(0, fitting)) : text.substr(0, fitting);
        }
    }
    out += text;
    return {};
}

Misfit storeBinary(std::string_view hex, const ColumnType& type, Fit fit, std::string& out)
{
    const auto size = std::int64_t(hex.size() / 2);
    const bool limited = type.length != ColumnType::unlimited;
    if (limited && size > type.length) {
        if (fit == Fit::Exact)
            return tooLong(size, type);
        hex = hex.substr(0, type.length * 2);
    }
    out += "\\x";
    std::ranges::transform(hex, std::back_inserter(out), lowerCase);
    if (limited && type.padded)
        out.append(type.length * 2 - hex.size(), '0');
    return {};
}

Misfit storeUuid(std::string_view text, std::string& out)
{
    if (text.starts_with('{') && text.ends_with('}'))
        text = text.substr(1, text.size() - 2);
    const bool hyphens = text.size() == 36;
    // Most UUIDs are canonical already. Counting avoids a branch for each character, which the CPU would mispredict.
    const auto isLowerHex = [](char letter) {
        return int(unsigned(letter - '0') < 10) + int(unsigned(letter - 'a') < 6);
    };
    if (hyphens && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' &&
        std::transform_reduce(text.begin(), text.end(), 0, std::plus(), isLowerHex) == 32) {
        out += text;
        return {};
    }
    bool valid = hyphens || text.size() == 32;
    for (const std::size_t size : {8, 4, 4, 4, 12}) {
        if (size != 8) {
            valid = valid && (!hyphens || takePrefix(text, "-"));
            out += '-';
        }
        const std::string_view group = text.substr(0, size);
        valid = valid && std::ranges::all_of(group, isHexDigit);
        out += group;
        std::transform(out.end() - qsizetype(group.size()), out.end(), out.end() - qsizetype(group.size()), lowerCase);
        text.remove_prefix(group.size());
    }
    return valid ? Misfit() : Misfit{ErrorCode::InvalidValue, Tr::tr("is not a UUID")};
}

std::optional<std::string_view> hexDigitsOf(std::string_view text)
{
    if ((takePrefix(text, "\\x") || takePrefix(text, "0x")) && text.size() % 2 == 0 &&
        std::ranges::all_of(text, isHexDigit))
        return text;
    return std::nullopt;
}

std::optional<bool> readBoolean(std::string_view text)
{
    // After the English words come those that spreadsheets in other languages save, and that people type there.
    using Pair = std::pair<std::string_view, std::string_view>;
    static constexpr std::array<Pair, 19> words{{{"true", "false"},
                                                 {"t", "f"},
                                                 {"1", "0"},
                                                 {"yes", "no"},
                                                 {"y", "n"},
                                                 {"on", "off"},
                                                 {"wahr", "falsch"},
                                                 {"vrai", "faux"},
                                                 {"verdadero", "falso"},
                                                 {"verdadeiro", "falso"},
                                                 {"vero", "falso"},
                                                 {"waar", "onwaar"},
                                                 {"ja", "nein"},
                                                 {"ja", "nee"},
                                                 {"oui", "non"},
                                                 {"sí", "no"},
                                                 {"sì", "no"},
                                                 {"si", "no"},
                                                 {"sim", "não"}}};
    for (const auto& [yes, no] : words) {
        if (isWord(text, yes))
            return true;
        if (isWord(text, no))
            return false;
    }
    return std::nullopt;
}

} // namespace mergedesk

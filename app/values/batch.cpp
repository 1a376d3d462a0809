#include "values/batch.h"

#include "values/error.h"

#include <QStringDecoder>
#include <QtEndian>

#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <span>

namespace mergedesk {

QString toQString(std::string_view utf8)
{
    // In a value, a byte-order mark at the start is a character like any other.
    return QStringDecoder(QStringDecoder::Utf8,
                          QStringDecoder::Flag::ConvertInitialBom | QStringDecoder::Flag::Stateless)
        .decode(QByteArrayView(utf8.data(), qsizetype(utf8.size())));
}

void Batch::addInteger(std::int64_t number)
{
    std::array<char, 24> digits{};
    add(std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr));
}

void Batch::addValue(const Value& value)
{
    if (value)
        add(value->toStdString());
    else
        addNull();
}

void Batch::addCells(const Batch& other, std::size_t row, std::size_t first, std::size_t count)
{
    const std::uint32_t* ends = &other.m_ends[row * other.m_width + first];
    const auto shift = std::uint32_t(m_bytes.size() - (ends[0] >> stateBits)) << stateBits;
    m_bytes.append(other.bytes(row, first, count));
    if (m_bytes.size() >= maxBytes)
        refuseSize();
    for (const std::uint32_t end : std::span(ends + 1, count))
        m_ends.push_back(end + shift);
}

std::size_t Batch::addSplit(std::string_view text, char separator, Cell::State empty)
{
    // Cells are short, so a library call to find each and another to copy it would be most of a reader's work. They
    // are copied a word at a time, past their ends, and that word is searched for the separator.
    using Word = std::uint64_t;
    constexpr Word ones = ~Word(0) / 0xff;
    const std::size_t start = m_bytes.size();
    const std::size_t before = cells();
    if (start + text.size() >= maxBytes)
        refuseSize();
    m_bytes.resize(start + text.size());
    char* const bytes = m_bytes.data();
    char* out = bytes + start;
    const char* at = text.data();
    const char* const end = at + text.size();
    const Word separators = ones * std::uint8_t(separator);
    for (bool more = true; more; at += more ? 1 : 0) {
        const char* const cell = out;
        Word found = 0;
        while (found == 0 && end - at >= std::ptrdiff_t(sizeof(Word))) {
            const Word word = qFromLittleEndian<Word>(at) ^ separators;
            std::memcpy(out, at, sizeof(Word));
            found = (word - ones) & ~word & (ones << 7);
            const std::size_t taken = found == 0 ? sizeof(Word) : std::countr_zero(found) / 8;
            at += taken;
            out += taken;
        }
        while (found == 0 && at != end && *at != separator)
            *out++ = *at++;
        m_ends.push_back(std::uint32_t(out - bytes) << stateBits | (out == cell ? empty : Cell::Given));
        more = at != end;
    }
    m_bytes.resize(out - bytes);
    return cells() - before;
}

Batch Batch::slice(std::size_t first, std::size_t end) const
{
    Batch part(m_width);
    for (std::size_t row = first; row < end; ++row)
        part.addCells(*this, row);
    return part;
}

std::int64_t Batch::integerAt(std::size_t row, std::size_t column) const
{
    const std::string_view text = at(row, column).text;
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

void Batch::refuseSize()
{
    throw Error(ErrorCode::LimitExceeded, Tr::tr("A row is larger than the limit of 1 GB."));
}

} // namespace mergedesk

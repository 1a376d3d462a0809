#include "diff/key_table.h"

#include <bit>

namespace mergedesk {

void KeyTable::add(const Fingerprint& print)
{
    if (m_size++ >> chunkBits == m_chunks.size())
        m_chunks.emplace_back().reserve(std::size_t(1) << chunkBits);
    m_chunks.back().push_back(print);
}

std::uint32_t& KeyTable::slotFor(const Fingerprint& print)
{
    const std::uint32_t mark = markOf(print);
    for (std::size_t slot = slotOf(print);; slot = slot + 1 == m_slots.size() ? 0 : slot + 1) {
        std::uint32_t& entry = m_slots[slot];
        if (entry == 0 || ((entry & ~m_placeBits) == mark && at((entry & m_placeBits) - 1).sameKey(print)))
            return entry;
    }
}

void KeyTable::index()
{
    if (4 * m_size >= 3 * m_slots.size()) {
        const std::size_t count = m_slots.empty() ? std::max(m_expected, m_size) * 3 / 2 : 2 * m_size;
        m_slots = std::vector<std::uint32_t>();
        m_slots.resize(count + 1);
        m_placeBits = std::uint32_t(std::bit_ceil(count + 2) - 1);
        m_indexed = 0;
    }
    constexpr std::size_t ahead = 16;
    for (; m_indexed < m_size; ++m_indexed) {
        if (m_indexed + ahead < m_size)
            __builtin_prefetch(&m_slots[slotOf(at(m_indexed + ahead))]);
        Fingerprint& print = at(m_indexed);
        if (print.key == 0)
            continue;
        std::uint32_t& slot = slotFor(print);
        if (slot == 0) {
            slot = markOf(print) | std::uint32_t(m_indexed + 1);
        } else if (m_repeatTag) {
            at((slot & m_placeBits) - 1).tag = print.tag = *m_repeatTag;
            m_firstRepeat = m_firstRepeat.value_or(m_indexed);
        }
    }
}

std::optional<std::size_t> KeyTable::tagRepeats(std::uint32_t tag)
{
    m_repeatTag = tag;
    index();
    return m_firstRepeat;
}

Fingerprint* KeyTable::find(const Fingerprint& print)
{
    if (print.key == 0)
        return nullptr;
    m_scattered = m_next >= m_size || !at(m_next).sameKey(print);
    if (!m_scattered)
        return &at(m_next++);
    index();
    const std::uint32_t slot = slotFor(print);
    if (slot == 0)
        return nullptr;
    m_next = slot & m_placeBits;
    return &at(m_next - 1);
}

} // namespace mergedesk

#include "run/key_table.h"

namespace mergedesk {

void KeyTable::add(const Fingerprint& print)
{
    if (m_size++ >> chunkBits == m_chunks.size())
        m_chunks.emplace_back().reserve(std::size_t(1) << chunkBits);
    m_chunks.back().push_back(print);
}

void KeyTable::index()
{
    if (4 * m_size >= 3 * m_slots.size()) {
        const std::size_t count = m_slots.empty() ? std::max(m_expected, m_size) * 3 / 2 : 2 * m_size;
        m_slots = std::vector<std::uint32_t>();
        m_slots.resize(count + 1);
        m_indexed = 0;
    }
    constexpr std::size_t ahead = 16;
    for (; m_indexed < m_size; ++m_indexed) {
        if (m_indexed + ahead < m_size)
            __builtin_prefetch(&m_slots[slotOf(at(m_indexed + ahead))]);
        if (at(m_indexed).key == 0)
            continue;
        std::size_t slot = slotOf(at(m_indexed));
        while (m_slots[slot] != 0 && !(m_repeatTag && at(m_slots[slot] - 1).sameKey(at(m_indexed))))
            slot = slot + 1 == m_slots.size() ? 0 : slot + 1;
        if (m_repeatTag && m_slots[slot] != 0) {
            at(m_slots[slot] - 1).tag = at(m_indexed).tag = *m_repeatTag;
            m_firstRepeat = m_firstRepeat.value_or(m_indexed);
        }
        m_slots[slot] = std::uint32_t(m_indexed + 1);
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
    for (std::size_t slot = slotOf(print); m_slots[slot] != 0; slot = slot + 1 == m_slots.size() ? 0 : slot + 1) {
        if (Fingerprint& found = at(m_slots[slot] - 1); found.sameKey(print)) {
            m_next = m_slots[slot];
            return &found;
        }
    }
    return nullptr;
}

} // namespace mergedesk

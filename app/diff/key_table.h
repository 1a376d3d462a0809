#pragma once

#include "diff/row_hashes.h"

#include <optional>

namespace mergedesk {

/// A row as the sieve knows it: 96 bits of its key's hash, and 64 of its values'.
struct Fingerprint {
    std::uint64_t key = 0;
    std::uint64_t values = 0;
    std::uint32_t keyRest = 0;
    /// Free for the code that owns the KeyTable.
    std::uint32_t tag = 0;

    static Fingerprint of(const RowHash& key, std::uint64_t values)
    {
        return {key.low | 1, values, std::uint32_t(key.high), 0};
    }
    /// A key with a NULL in it is 0, which is never found: such rows may repeat in spite of a unique index.
    static Fingerprint ofKey(RowHasher& key, const Batch& rows, std::size_t row)
    {
        return key.allGiven(rows, row) ? of(key(rows, row), 0) : Fingerprint();
    }
    bool sameKey(const Fingerprint& other) const { return key == other.key && keyRest == other.keyRest; }
};

/// Fingerprints in the order in which they were added, found by key. Each takes about 30 bytes.
class KeyTable {
public:
    explicit KeyTable(std::size_t expected) : m_expected(expected) {}

    std::size_t size() const { return m_size; }
    Fingerprint& at(std::size_t place) { return m_chunks[place >> chunkBits][place & ((1U << chunkBits) - 1)]; }
    /// One with the key 0 keeps its place in the order, and is never found.
    void add(const Fingerprint& print);
    /// Gives `tag` to all whose key stands more than once, and returns the place of one. Only after this call may a
    /// table with such keys be searched.
    std::optional<std::size_t> tagRepeats(std::uint32_t tag);
    /// Null where there is none. The place after the last find is tried first, as sources often have the table's order.
    Fingerprint* find(const Fingerprint& print);
    /// The place of the last one found.
    std::size_t lastPlace() const { return m_next - 1; }
    /// Prefetches the memory that a later find() will read.
    void expect(const Fingerprint& print) const
    {
        if (m_scattered && !m_slots.empty())
            __builtin_prefetch(&m_slots[slotOf(print)]);
    }

private:
    static constexpr unsigned chunkBits = 14;

    std::size_t slotOf(const Fingerprint& print) const { return (std::uint64_t(print.keyRest) * m_slots.size()) >> 32; }
    std::uint32_t markOf(const Fingerprint& print) const { return std::uint32_t(print.key >> 32) & ~m_placeBits; }
    /// The slot that has the key, or else the free one where it belongs.
    std::uint32_t& slotFor(const Fingerprint& print);
    void index();

    std::vector<std::vector<Fingerprint>> m_chunks;
    std::size_t m_size = 0;
    std::size_t m_expected;
    /// 0, or a place plus one beside a few bits of its key, which spare most looks at other keys. Only the first
    /// `m_indexed` are in, since a source in the table's order needs none.
    std::vector<std::uint32_t> m_slots;
    std::uint32_t m_placeBits = 0;
    std::size_t m_indexed = 0;
    std::optional<std::uint32_t> m_repeatTag;
    std::optional<std::size_t> m_firstRepeat;
    std::size_t m_next = 0;
    bool m_scattered = false;
};

} // namespace mergedesk

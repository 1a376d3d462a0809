#pragma once

#include "diff/key_table.h"
#include "plan/sql/sieve_plan.h"

namespace mergedesk {

/// Hashes rows for the sieve: the key, most of the compared fields together, and the rest one by one.
class Fingerprinter {
public:
    /// `columns` hold the plan's fields. With `apart`, those in SievePlan::unsure are hashed one by one.
    Fingerprinter(const SievePlan& plan, const std::vector<std::size_t>& columns, bool apart);

    Fingerprint operator()(const Batch& rows, std::size_t row, bool withValues);

    /// Adds a hash for each field that is hashed apart: 0 where the row lacks it.
    template <typename Hashes>
    void addFieldHashes(const Batch& rows, std::size_t row, Hashes& hashes)
    {
        for (const Apart& field : m_apart)
            hashes.push_back(hashOf(rows.at(row, field.column), field.byMeaning));
    }

private:
    struct Apart {
        std::size_t column = 0;
        /// It is JSON that the server parses, so its layout does not count.
        bool byMeaning = false;
    };

    static std::uint64_t hashOf(Cell cell, bool byMeaning);

    RowHasher m_hashKey;
    RowHasher m_hashValues;
    std::vector<Apart> m_apart;
};

} // namespace mergedesk

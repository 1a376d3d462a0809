#pragma once

#include "diff/key_table.h"
#include "plan/sql/lookups.h"
#include "run/lookup_source.h"

#include <span>

namespace mergedesk {

/// What a lookup's table holds for the keys met so far. It asks for new keys in lists, or reads the whole table once
/// that is quicker.
class LookupAnswers {
public:
    explicit LookupAnswers(const PlannedLookup& plan);

    /// One for each row of `keys`, which are in their columns' types, or null for no match. Its `tag` is the number of
    /// matches, and its `values` is the first one's row in values(). They last until the next call.
    std::vector<const Fingerprint*> answer(const Batch& keys);
    const Batch& values() const { return m_values; }

private:
    /// A key that has no answer yet: its row among the keys, and its place in `m_known`.
    struct Question {
        std::size_t row = 0;
        std::size_t place = 0;
    };

    std::vector<Question> newKeys(const std::vector<Fingerprint>& prints);
    bool readingAllPays() const;
    void readAll();
    void ask(const Batch& keys, std::span<const Question> questions);
    void fetch(const Batch& keys, std::span<const Question> questions);
    /// The row's fetched columns start at `first`.
    void addMatch(Fingerprint& known, const Batch& found, std::size_t row, std::size_t first);
    bool isFull() const;
    void forget();

    const PlannedLookup& m_plan;
    LookupQuery m_query;
    RowHasher m_hashKey;
    KeyTable m_known{0};
    Batch m_values;
    std::int64_t m_asked = 0;
    bool m_mayReadAll;
    /// A key that is not known matches nothing.
    bool m_knowsAll = false;
};

} // namespace mergedesk

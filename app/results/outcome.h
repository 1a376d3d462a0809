#pragma once

#include <QString>

#include <bitset>
#include <cstdint>
#include <initializer_list>

namespace mergedesk {

/// Done is for a good row of a step that is not a merge, and Unknown for a row whose commit may or may not have
/// succeeded.
enum class Outcome : std::uint8_t { Inserted, Updated, Unchanged, Deleted, Skipped, Failed, NotWritten, Done, Unknown };
constexpr std::size_t outcomeCount = 9;

/// As programs read it: "not-written".
QLatin1String outcomeKey(Outcome outcome);
/// As people read it: "Inserted", or "To insert" where it is only `planned`.
QString outcomeName(Outcome outcome, bool planned);

class OutcomeSet {
public:
    OutcomeSet(std::initializer_list<Outcome> outcomes)
    {
        for (const Outcome outcome : outcomes)
            m_members.set(std::size_t(outcome));
    }
    static OutcomeSet all()
    {
        OutcomeSet set{};
        set.m_members.set();
        return set;
    }
    bool has(Outcome outcome) const { return m_members[std::size_t(outcome)]; }
    bool operator==(const OutcomeSet&) const = default;

private:
    std::bitset<outcomeCount> m_members;
};

struct Counts {
    std::int64_t read = 0;
    std::int64_t inserted = 0;
    std::int64_t updated = 0;
    std::int64_t unchanged = 0;
    std::int64_t deleted = 0;
    std::int64_t skipped = 0;
    std::int64_t failed = 0;
    std::int64_t notWritten = 0;
    std::int64_t done = 0;
    std::int64_t unknown = 0;
    /// Rows that found a target row and did not fail.
    std::int64_t matched = 0;

    std::int64_t merged() const { return inserted + updated + deleted; }
    std::int64_t& of(Outcome outcome);
    std::int64_t of(Outcome outcome) const;
    Counts& operator+=(const Counts& other);
    bool operator==(const Counts&) const = default;
};

} // namespace mergedesk

#include "results/outcome.h"

#include <array>

namespace mergedesk {
namespace {

constexpr std::array<std::int64_t Counts::*, outcomeCount> countMembers{
    &Counts::inserted, &Counts::updated,    &Counts::unchanged, &Counts::deleted, &Counts::skipped,
    &Counts::failed,   &Counts::notWritten, &Counts::done,      &Counts::unknown};

} // namespace

QLatin1String outcomeKey(Outcome outcome)
{
    static constexpr std::array keys{"inserted", "updated",     "unchanged", "deleted", "skipped",
                                     "failed",   "not-written", "done",      "unknown"};
    return QLatin1String(keys.at(std::size_t(outcome)));
}

std::int64_t& Counts::of(Outcome outcome)
{
    return this->*countMembers.at(std::size_t(outcome));
}

std::int64_t Counts::of(Outcome outcome) const
{
    return this->*countMembers.at(std::size_t(outcome));
}

Counts& Counts::operator+=(const Counts& other)
{
    read += other.read;
    matched += other.matched;
    for (const auto member : countMembers)
        this->*member += other.*member;
    return *this;
}

} // namespace mergedesk

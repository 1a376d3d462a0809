#include "results/outcome.h"

#include "values/error.h"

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

QString outcomeName(Outcome outcome, bool planned)
{
    const std::array<QString, outcomeCount> names{planned ? Tr::tr("To insert") : Tr::tr("Inserted"),
                                                  planned ? Tr::tr("To update") : Tr::tr("Updated"),
                                                  Tr::tr("Unchanged"),
                                                  planned ? Tr::tr("To delete") : Tr::tr("Deleted"),
                                                  Tr::tr("Skipped"),
                                                  Tr::tr("Failed"),
                                                  Tr::tr("Not written"),
                                                  Tr::tr("Done"),
                                                  Tr::tr("Unknown")};
    return names.at(std::size_t(outcome));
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

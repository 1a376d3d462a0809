#include "cli/merge_advice.h"

#include "values/error.h"

namespace mergedesk {

QString mergeAdvice(Remedy remedy)
{
    switch (remedy) {
    case Remedy::RouteFailedRows:
        return Tr::tr("Fix them, or add --on-error route to write the valid rows.");
    case Remedy::LockTimeout:
        return Tr::tr(R"(In a job file, "lockTimeout" limits each wait for a lock, and "retries" tries again.)");
    case Remedy::AllowNoRollback:
        return Tr::tr(R"(Use a job file with "allowNoRollback" to accept that.)");
    case Remedy::Key:
        return Tr::tr("Name the columns to match rows on with --key.");
    case Remedy::KeySource:
        return Tr::tr("Give it one with --map, or choose another key with --key.");
    case Remedy::KeyExpression:
        return Tr::tr(R"(A job file can give the key an "expression" that produces the table's format.)");
    case Remedy::NullKey:
        return Tr::tr("To accept a NULL key, add --null-key insert or --null-key match.");
    case Remedy::OrderBy:
        return Tr::tr(R"(A job file can put the rows in order with "orderBy".)");
    case Remedy::MultipleMatches:
        return Tr::tr(R"(A job file can update them all with "multipleMatches".)");
    case Remedy::IdentityInsert:
        return Tr::tr(R"(A job file can keep them with "identityInsert".)");
    case Remedy::NoInsert:
        return Tr::tr("Map one with --map.");
    case Remedy::NoDelete:
        return Tr::tr("Fix the row, or omit --delete.");
    case Remedy::MaxPercent:
        return Tr::tr("Check the source, or raise --max-percent.");
    case Remedy::Cascade:
        return Tr::tr("Add --cascade to allow that.");
    case Remedy::HeaderRow:
        return Tr::tr("Set --header-row to choose another.");
    case Remedy::MapFields:
        return Tr::tr(
            "Map its fields with --map. If it is no header, set --header-row to 0 and map column1, column2 and so on.");
    case Remedy::TotalRow:
        return Tr::tr(R"(Set --total-row to "skip" to exclude it, or to "keep" if it is data.)");
    case Remedy::Sheet:
        return Tr::tr("Set --sheet to choose another.");
    case Remedy::Path:
        return Tr::tr("Set --path to say where the records are.");
    case Remedy::Encoding:
        return Tr::tr("Set --encoding to the one that it was saved in, such as windows-1252 or UTF-16LE.");
    case Remedy::DecimalMark:
        return Tr::tr(R"(Set --decimal to "." or ",".)");
    case Remedy::Trim:
        return Tr::tr("Add --trim to remove those spaces.");
    case Remedy::DateFormat:
        return Tr::tr("Set the column's --date-format.");
    case Remedy::TimeZone:
        return Tr::tr("Set --time-zone to the zone of its times.");
    case Remedy::CommitSize:
        return Tr::tr("Add --commit-size auto, or give it a number of rows.");
    case Remedy::Throttle:
        return Tr::tr("Check --throttle-connection and --throttle-query.");
    default: // `merge` cannot meet these, or the job's wording suits it.
        return jobAdvice(remedy);
    }
}

} // namespace mergedesk

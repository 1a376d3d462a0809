#pragma once

#include "system/language.h"

#include <QCoreApplication>

namespace mergedesk {

/// For `merge`, which has flags and no job file.
inline const Wording& mergeWording()
{
    static const Wording words{
        {QT_TRANSLATE_NOOP("Wording", R"(set "onError" to "route" to let)"),
         QT_TRANSLATE_NOOP("Wording", "add --on-error route to let")},
        {QT_TRANSLATE_NOOP("Wording", R"(name the columns to match rows on in "key")"),
         QT_TRANSLATE_NOOP("Wording", "name the columns to match rows on with --key")},
        {QT_TRANSLATE_NOOP("Wording", "Map a field onto it, or choose another key."),
         QT_TRANSLATE_NOOP("Wording", "Give it one with --map, or choose another key with --key.")},
        {QT_TRANSLATE_NOOP("Wording", "Map its fields by hand."),
         QT_TRANSLATE_NOOP("Wording", "Map its fields with --map.")},
        {QT_TRANSLATE_NOOP("Wording", R"(switch "delete" off)"), QT_TRANSLATE_NOOP("Wording", "leave --delete out")},
        {QT_TRANSLATE_NOOP("Wording", R"(Set "cascade" to true in "delete")"),
         QT_TRANSLATE_NOOP("Wording", "Add --cascade")},
        {QT_TRANSLATE_NOOP("Wording", R"(set "cascade" to true in "delete")"),
         QT_TRANSLATE_NOOP("Wording", "add --cascade")},
        {QT_TRANSLATE_NOOP("Wording", R"(set "nullKey" to "insert" or "match")"),
         QT_TRANSLATE_NOOP("Wording", "add --null-key insert or --null-key match")},
        {QT_TRANSLATE_NOOP("Wording", R"("maxPercent")"), QT_TRANSLATE_NOOP("Wording", "--max-percent")},
        {QT_TRANSLATE_NOOP("Wording", "headerRow"), QT_TRANSLATE_NOOP("Wording", "--header-row")},
        {QT_TRANSLATE_NOOP("Wording", "totalRow"), QT_TRANSLATE_NOOP("Wording", "--total-row")},
        {QT_TRANSLATE_NOOP("Wording", "Set path to"), QT_TRANSLATE_NOOP("Wording", "Set --path to")},
        {QT_TRANSLATE_NOOP("Wording", "Set sheet to"), QT_TRANSLATE_NOOP("Wording", "Set --sheet to")},
        {QT_TRANSLATE_NOOP("Wording", "the source's decimal"), QT_TRANSLATE_NOOP("Wording", "--decimal")},
        {QT_TRANSLATE_NOOP("Wording", "the source's encoding"), QT_TRANSLATE_NOOP("Wording", "--encoding")},
        {QT_TRANSLATE_NOOP("Wording", "the source's path"), QT_TRANSLATE_NOOP("Wording", "--path")},
        {QT_TRANSLATE_NOOP("Wording", "Set the source's trim"), QT_TRANSLATE_NOOP("Wording", "Add --trim")},
        {QT_TRANSLATE_NOOP("Wording", "the job's timeZone"), QT_TRANSLATE_NOOP("Wording", "--time-zone")},
        {QT_TRANSLATE_NOOP("Wording", "the column's format"),
         QT_TRANSLATE_NOOP("Wording", "the column's --date-format")},
        // These have no flag.
        {QT_TRANSLATE_NOOP("Wording", R"(Set "identityInsert" to keep them)"),
         QT_TRANSLATE_NOOP("Wording", R"(A job file can keep them with "identityInsert")")},
        {QT_TRANSLATE_NOOP("Wording", R"(Set "multipleMatches" to "all" to update them all)"),
         QT_TRANSLATE_NOOP("Wording", R"(A job file can update them all with "multipleMatches")")},
        {QT_TRANSLATE_NOOP("Wording", R"(Set "allowNoRollback" on the target)"),
         QT_TRANSLATE_NOOP("Wording", R"(Use a job file with "allowNoRollback")")},
        {QT_TRANSLATE_NOOP("Wording", R"("lockTimeout" limits)"),
         QT_TRANSLATE_NOOP("Wording", R"("lockTimeout" in a job file limits)")},
        {QT_TRANSLATE_NOOP("Wording", R"("retries" tries)"),
         QT_TRANSLATE_NOOP("Wording", R"("retries" in a job file tries)")},
    };
    return words;
}

} // namespace mergedesk
